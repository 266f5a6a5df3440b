"""Values with a line for each combatant, for what would take too long to ask of each in turn.

Those of `CombatantLines` go through the functions of `values.py` as any others do, until one of this file's brings
them down to a single line again.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.batch import Rows
from worldwalker_sim.engine.symbols import TRACE
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, number, varies


class PerCombatant:
    """Values to work with during a step. An index may name a different combatant in each row."""

    def __init__(self, rows: Rows, lines: Sequence[Values], dtype: type = np.int8) -> None:
        self.size, self.lines, self.dtype = rows.size, list(lines), dtype
        self._grid: Any = None
        self.traced: Any = trace.lines.per_combatant(rows, lines, dtype) if (trace := TRACE.get()) else None

    @property
    def grid(self) -> ndarray:
        """Combatants by rows. A duel never needs it."""
        if self._grid is None:
            self._grid = np.empty((len(self.lines), self.size), self.dtype)
            self._rows = np.arange(self.size)
            for line, values in zip(self._grid, self.lines, strict=True):
                line[:] = values
        return self._grid  # type: ignore[no-any-return]

    def __getitem__(self, index: Values) -> Values:
        if self.traced:
            return self.traced[index]
        if varies(index):
            return self.grid.take(self._flat(index))
        return self.lines[index] if self._grid is None else self._grid[index].copy()

    def __setitem__(self, index: Values, values: Values) -> None:
        if self.traced:
            self.traced[index] = values
        elif varies(index):
            self.grid.reshape(-1)[self._flat(index)] = values
        else:
            (self.lines if self._grid is None else self._grid)[index] = values

    def clear(self, where: Values) -> None:
        """Put everyone's to 0 in some rows."""
        if self.traced:
            self.traced.clear(where)
        else:
            self.grid[:] *= np.logical_not(where)

    def _flat(self, index: ndarray) -> Values:
        return index * np.intp(self.size) + self._rows


class CombatantLines:
    """Those of some combatants, or of all. Compiled code has others besides, so heed only those that are `there`."""

    there: Values = True

    def __init__(self, rows: Rows, among: Sequence[int] | None) -> None:
        self.rows, self.among = rows, among

    def column(self, name: str) -> Values:
        lines = self._among(self.rows.fights.column(name))
        return lines if self.rows.at is None else lines.take(self.rows.at, axis=1)

    def table(self, table: Table) -> Values:
        return self._among(table.array)[:, None]

    def numbers(self) -> Values:
        return self._among(np.arange(self.rows.chance.combatants, dtype=np.int8))[:, None]

    def of(self, values: PerCombatant) -> Values:
        return self._among(values.grid)

    def each(self, values: Values) -> Iterable[Values]:
        """One line after another."""
        return values  # type: ignore[no-any-return]

    def _among(self, lines: ndarray) -> ndarray:
        among = self.among
        if among is None:
            return lines
        return lines[among[0] : among[-1] + 1] if list(among) == [*range(among[0], among[-1] + 1)] else lines[[*among]]


def lines_of(rows: Rows, among: Sequence[int] | None = None) -> CombatantLines:
    return trace.lines.of(rows, among) if (trace := TRACE.get()) else CombatantLines(rows, among)


def anyone(mask: Values) -> Values:
    if trace := TRACE.get():
        return trace.lines.reduced("or", number(mask)) != 0
    return mask.any(axis=0) if np.ndim(mask) == 2 else mask


def how_many(mask: Values) -> Values:
    if trace := TRACE.get():
        return trace.lines.reduced("add", number(mask))
    return number(mask).sum(axis=0, dtype=np.int8) if np.ndim(mask) == 2 else number(mask)


def all_bits(bits: Values) -> Values:
    if trace := TRACE.get():
        return trace.lines.reduced("or", bits)
    return np.bitwise_or.reduce(bits) if np.ndim(bits) == 2 else bits


def lowest(values: Values) -> Values:
    if trace := TRACE.get():
        return trace.lines.reduced("smin", values)
    return values.min(axis=0) if np.ndim(values) == 2 else values


def highest_first(rows: Rows, combatants: Sequence[Values], scores: Sequence[Values]) -> list[Values]:
    """The combatants in the order of their scores, no two of which are equal."""
    if trace := TRACE.get():
        return trace.lines.highest_first(rows, combatants, scores)  # type: ignore[no-any-return]
    order = np.argsort(-PerCombatant(rows, scores, np.int16).grid, axis=0, kind="stable")
    return list(np.take_along_axis(PerCombatant(rows, combatants).grid, order, axis=0))
