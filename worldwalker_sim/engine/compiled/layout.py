"""Where everything is in a program's block of memory, and what must be put there before it runs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.batch import Count
from worldwalker_sim.engine.tables import Grid, LargeTable, Table

ENTRY = "play"
MOST_FIGHTS = 2**14
"""In one call."""
COUNT, KEEPS, SALTED, GIVEN_UP, CUTS_SHORT = range(5)
"""In the header: the fights to play, whether to keep each, the rounds with salts, the fights given up, and whether a
very long one is a stalemate rather than given up."""
SALTS = -1
"""The number of the question that asks for a round's salts."""
Source = Table | Grid | LargeTable


class Region(NamedTuple):
    offset: int
    dtype: str
    shape: tuple[int, ...]

    def of(self, block: ndarray) -> ndarray:
        return np.ndarray(self.shape, self.dtype, block.data, self.offset)


@dataclass(frozen=True)
class Layout:
    """Tables are given by their numbers in a list of sources, which each game brings."""

    size: int
    callback: Region
    header: Region
    arguments: Region
    keys: Region
    given_up: Region
    kept: Region
    constants: Sequence[tuple[Region, ndarray]]
    inputs: Sequence[tuple[int, Region]]
    assumptions: Sequence[tuple[int, int | None, int]]
    """A table, an index or None for all of it, and what it must have there."""
    tailored_to: Sequence[tuple[int, ndarray]]
    """A table, and all that it must have."""
    starts: Sequence[tuple[int, Region]]
    purposes: Sequence[str]
    salts: Region
    """For each round, it begins with the salt of each purpose and combatant, with `room_for` so many combatants."""
    sums: Region
    """All of `totals` and `counts`."""
    totals: Sequence[tuple[Region, str, int | None, int]]
    """Each with the line of a tally that it adds to, and where in that it begins."""
    counts: Sequence[tuple[Region, Count]]

    def serves(self, sources: Sequence[Source]) -> bool:
        """Whether these tables fit, and are as was assumed."""
        fits = all(np.less_equal(in_lineup(sources[at], 0).shape, place.shape).all() for at, place in self.inputs)
        fits = fits and all(np.array_equal(sources[at].array, values) for at, values in self.tailored_to)
        return fits and all(value_at(sources[at], index) == value for at, index, value in self.assumptions)


def in_lineup(source: Source, lineup: int) -> ndarray:
    return source.array[lineup :: source.lineups] if isinstance(source, Table) and source.lineups > 1 else source.array


def value_at(source: Source, index: int | None) -> int | None:
    """What all line-ups have there, or everywhere; None if they differ."""
    assert isinstance(source, Table)
    values = source.values if index is None else source.values[index * source.lineups : (index + 1) * source.lineups]
    return values[0] if len(set(values)) == 1 else None


def room_for(count: int, least: int = 1) -> int:
    """Lengths are powers of two, so that one `and` makes any index safe."""
    return max(least, 1 << (count - 1).bit_length())
