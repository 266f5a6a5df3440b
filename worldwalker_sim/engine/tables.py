"""A scenario's numbers, as rules read them. Compiled code is handed these, so it serves for other numbers too."""

from collections.abc import Iterable
from itertools import accumulate

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.symbols import TRACE
from worldwalker_sim.engine.values import Values, look_up


class Table:
    """A constant for each combatant (or each weapon, or side). If all are alike, reading it costs nothing.

    With several line-ups, each combatant has that many values in a row, and only `Who.of` can tell which is meant.
    One that `is_fixed` is compiled into the code: it says how the fight is laid out, such as who is on which side.
    """

    def __init__(self, values: Iterable[int | bool], lineups: int = 1, *, is_fixed: bool = False) -> None:
        self.written = tuple(values)
        first = self.written[::lineups]
        differ = any(self.written[lineup::lineups] != first for lineup in range(1, lineups))
        self.values, self.lineups = (self.written, lineups) if differ else (first, 1)
        self.is_fixed = is_fixed and not differ
        self.alike = len(set(self.values)) <= 1
        self._any = any(self.values)
        changes = (index > 0 and value != self.values[index - 1] for index, value in enumerate(self.values))
        self.runs = tuple(accumulate(changes))
        """Neighbours with equal values have the same number here."""
        if all(isinstance(value, bool) for value in self.values):
            self.array = np.array(self.values, dtype=bool)
        else:
            self.array = np.array(self.values, dtype=np.int8 if max(map(abs, self.values)) < 128 else np.int32)

    @property
    def any(self) -> bool:
        """Whether any is not 0. It is only for skipping what would do nothing."""
        if not self._any and (trace := TRACE.get()):
            trace.tables.assume(self, None, 0)
        return self._any

    def __getitem__(self, index: Values) -> Values:
        assert self.lineups == 1
        if type(index) is ndarray:
            return self.values[0] if self.alike else look_up(self.array, index)
        return trace.tables.read(self, index) if (trace := TRACE.get()) else self.values[index]


class Grid:
    """The same with several indices, such as a weapon and its target."""

    def __init__(self, array: ndarray) -> None:
        self.array = array

    def __getitem__(self, at: tuple[Values, ...]) -> Values:
        return trace.tables.read_grid(self, at) if (trace := TRACE.get()) else look_up(self.array, *at)


class LargeTable:
    """A table of millions, such as one of every two squares of a map. It keeps its type, and is never compiled in."""

    def __init__(self, array: ndarray) -> None:
        self.array = array

    def __getitem__(self, index: Values) -> Values:
        if trace := TRACE.get():
            return trace.tables.read_large(self, index)
        return (
            self.array.take(index, mode="clip")
            if type(index) is ndarray
            else self.array.item(min(index, len(self.array) - 1))
        )


def figure(number: int) -> Values:
    """A single number that a rule takes straight from a sheet."""
    return trace.tables.figure(number) if (trace := TRACE.get()) else number
