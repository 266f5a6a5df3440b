"""Exact distributions of whole numbers, counted in ways so that nothing is rounded until it is printed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt


@dataclass(frozen=True)
class Distribution:
    """The number of equally likely ways in which each result can come up, in rising order of result."""

    ways: Mapping[int, int]

    @classmethod
    def of(cls, faces: Iterable[int] | Mapping[int, int]) -> Distribution:
        """From equally likely faces, or from a mapping of each result to its ways."""
        return cls({int(result): int(ways) for result, ways in sorted(Counter(faces).items()) if ways})

    @property
    def total(self) -> int:
        return sum(self.ways.values())

    @property
    def mean(self) -> float:
        return sum(result * ways for result, ways in self.ways.items()) / self.total

    @property
    def deviation(self) -> float:
        total, mean = self.total, self.mean
        return sqrt(sum((result - mean) ** 2 * (ways / total) for result, ways in self.ways.items()))

    def chance(self, holds: Callable[[int], bool]) -> float:
        return sum(ways for result, ways in self.ways.items() if holds(result)) / self.total

    def at_least(self, lowest: int) -> float:
        return self.chance(lambda result: result >= lowest)

    def map(self, change: Callable[[int], int]) -> Distribution:
        changed: Counter[int] = Counter()
        for result, ways in self.ways.items():
            changed[change(result)] += ways
        return Distribution.of(changed)

    def combine(self, other: Distribution, join: Callable[[int, int], int]) -> Distribution:
        """Of `join(this, other)`, when the two are rolled independently."""
        joined: Counter[int] = Counter()
        for mine, my_ways in self.ways.items():
            for theirs, their_ways in other.ways.items():
                joined[join(mine, theirs)] += my_ways * their_ways
        return Distribution.of(joined)

    def __add__(self, other: Distribution | int) -> Distribution:
        if isinstance(other, int):
            return self.map(lambda result: result + other)
        return self.combine(other, int.__add__)

    def __neg__(self) -> Distribution:
        return self.map(int.__neg__)

    def __sub__(self, other: Distribution | int) -> Distribution:
        return self + -other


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
