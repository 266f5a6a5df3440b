"""The chances that `odds` gives for each result of a roll."""

from collections.abc import Sequence
from dataclasses import dataclass

from worldwalker_sim.dice.distribution import Distribution


@dataclass(frozen=True)
class Chances:
    exactly: float
    at_least: float
    at_most: float


def chances(results: Distribution, span: Sequence[int] | None = None) -> dict[int, Chances]:
    """The three chances of each result in a rising span, which by default is every possible result."""
    total, below, found = results.total, 0, {}
    for result in results.ways if span is None else span:
        ways = results.ways.get(result, 0)
        found[result] = Chances(ways / total, (total - below) / total, (below + ways) / total)
        below += ways
    return found
