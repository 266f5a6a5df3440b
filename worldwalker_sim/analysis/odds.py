"""The exact odds of rolls, and the exact tables of one attack."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from worldwalker_sim.dice.distribution import Distribution
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.reference import AttackTable, Odds
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find
from worldwalker_sim.scenario.scalars import read_text

MOST_ROLLS = 12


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


def odds_of(rolls: Sequence[object], scenario: Scenario) -> dict[str, Odds]:
    """Each roll, as it was written, with its odds."""
    if not 1 <= len(rolls) <= MOST_ROLLS:
        raise Refusal(f'Give from 1 to {MOST_ROLLS} rolls, each in quotes, such as "4dF+1" or "Great vs Good".')
    written = [read_text(roll) for roll in rolls]
    if stray := next((roll for roll in written if roll.lower() in ("v", "v.", "vs", "vs.", "versus")), None):
        raise Refusal(f"'{stray}' stands alone. Put the whole roll in quotes: \"{' '.join(written)}\".")
    return {roll: ruleset_of(scenario).reference.odds(roll, scenario) for roll in written}


def table_of(name: str, changed: Mapping[str, object], scenario: Scenario) -> tuple[str, AttackTable]:
    """A table under its proper name, with some of its assumptions changed."""
    reference = ruleset_of(scenario).reference
    if not reference.tables:
        raise Refusal(f"{scenario.ruleset.title} has no tables. Try `odds`.")
    name = find(name, reference.tables, "table")
    defaults = reference.tables[name]
    given: dict[str, str] = {}
    for written, value in changed.items():
        key = find(written, defaults, f"assumption of `table {name}`")
        if key in given:
            raise Refusal(f"The assumption '{key}' is given twice. Keep one.")
        given[key] = read_text(value)
    return name, reference.table(name, {**defaults, **given}, scenario)
