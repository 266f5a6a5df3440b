"""A rule that is written for plain numbers, and looked up in a fight."""

from collections.abc import Callable
from functools import cache
from math import prod
from typing import Any

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.symbols import TRACE
from worldwalker_sim.engine.values import Values, look_up, number, varies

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
        if trace := TRACE.get():
            return trace.questions.answer(self.function, at, self.dtype)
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
