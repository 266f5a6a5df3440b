"""Two aids for running rules on a whole batch of fights."""

from collections.abc import Callable, Sequence
from functools import cache
from math import prod
from typing import Any

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.values import Values, look_up, number, varies


class PerCombatant:
    """An index may name a different combatant in each row."""

    def __init__(self, size: int, lines: Sequence[Values], dtype: type = np.int8) -> None:
        self.size, self.lines, self.dtype = size, list(lines), dtype
        self._grid: ndarray | None = None

    @property
    def grid(self) -> ndarray:
        """Combatants by rows. A duel never needs it."""
        if self._grid is None:
            self._grid = np.empty((len(self.lines), self.size), self.dtype)
            self._rows = np.arange(self.size)
            for line, values in zip(self._grid, self.lines, strict=True):
                line[:] = values
        return self._grid

    def __getitem__(self, index: Values) -> Values:
        if varies(index):
            return self.grid.take(self._flat(index))
        return self.lines[index] if self._grid is None else self._grid[index].copy()

    def __setitem__(self, index: Values, values: Values) -> None:
        if varies(index):
            self.grid.reshape(-1)[self._flat(index)] = values
        else:
            (self.lines if self._grid is None else self._grid)[index] = values

    def _flat(self, index: ndarray) -> Values:
        return index * np.intp(self.size) + self._rows


_MOST_CELLS = 2**20


class Tabulated:
    """A function of small whole numbers, none negative, that also takes a number for each row.

    Its table is filled in as arguments are met, so a rule can be plain Python and still cost one look-up.
    """

    def __init__(self, function: Callable[..., int], dtype: type[np.signedinteger[Any]] = np.int8) -> None:
        self.function = cache(function)
        self.dtype, self.blank = dtype, np.iinfo(dtype).min
        self.tables: dict[tuple[int | None, ...], ndarray] = {}

    def __call__(self, *given: Values) -> Values:
        at = [number(values) for values in given]
        if not any(map(varies, at)):
            return int(self.function(*at))
        # Arguments that are the same in every row pick a table, and the others index it.
        fixed, at = tuple(None if varies(values) else values for values in at), [*filter(varies, at)]
        table, shape = self.tables.get(fixed), tuple(int(values.max()) + 1 for values in at)
        if table is not None:
            shape = tuple(map(max, shape, table.shape))
        if prod(shape) > _MOST_CELLS:
            distinct, back = np.unique(np.ravel_multi_index(at, shape), return_inverse=True)
            return np.array(self._worked_out(fixed, distinct, shape), self.dtype)[back]
        if table is None or shape != table.shape:
            table = self.tables[fixed] = np.full(shape, self.blank, self.dtype)
        found = look_up(table, *at)
        if found.min() == self.blank:
            blank = found == self.blank
            distinct = np.unique(np.ravel_multi_index([values[blank] for values in at], shape))
            table.put(distinct, self._worked_out(fixed, distinct, shape))
            found = look_up(table, *at)
        return found

    def _worked_out(self, fixed: tuple[int | None, ...], cells: Values, shape: tuple[int, ...]) -> list[int]:
        axes = (axis.tolist() for axis in np.unravel_index(cells, shape))
        arguments: list[Any] = [next(axes) if value is None else [value] * len(cells) for value in fixed]
        return list(map(self.function, *arguments))
