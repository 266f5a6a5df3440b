"""Values for every combatant that need not be a column, as they last for only one step."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.values import Values, varies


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
