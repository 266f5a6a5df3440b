"""In a tailored program, several steps that all depend on one small number become a single look-up.

So it is with what a wound track takes off a roll, or with all that follows from which weapon is in hand.
"""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.compiled.layout import room_for
from worldwalker_sim.engine.compiled.tables import Tables
from worldwalker_sim.engine.symbols import Symbol
from worldwalker_sim.engine.values import Values

_MOST_VALUES, _STEPS_WORTH_A_TABLE = 256, 3
_WORKED_OUT: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "abs": abs,
    "min": np.minimum,
    "max": np.maximum,
    "and": operator.and_,
    "or": operator.or_,
    "ashr": operator.rshift,
    "select": np.where,
    "eq": operator.eq,
    "ne": operator.ne,
    "slt": operator.lt,
    "sle": operator.le,
    "both": operator.and_,
    "either": operator.or_,
    "not": operator.invert,
    "number": lambda mask: mask * 1,
}


class _Dependence(NamedTuple):
    on: Symbol
    values: ndarray
    """For each value that the other may have."""
    steps: int


class Composer:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._known = tables, dict[float, _Dependence]()
        self._with_lines: set[float] = set()

    def __call__(self, value: Symbol) -> Values:
        """What to use in place of a new symbol."""
        if any(
            type(each) is Symbol and (each.op == "load lines" or each.key in self._with_lines) for each in value.args
        ):
            self._with_lines.add(value.key)
            return value
        is_table = value.op == "load" and value.detail in self._tables.constants
        given = [self._dependence(each) if type(each) is Symbol else each for each in value.args]
        found = [each for each in given if isinstance(each, _Dependence)]
        if not (is_table or value.op in _WORKED_OUT) or any(each is None for each in given):
            return value
        if not found or any(each.on is not found[0].on for each in found):
            return value
        work: Any = self._tables.constants[value.detail].take if is_table else _WORKED_OUT[value.op]
        values = work(*(each.values if isinstance(each, _Dependence) else each for each in given))
        values = values if value.is_mask else values.astype(np.int64)
        on, steps = found[0].on, 1 + sum(each.steps for each in found)
        low, high = values.min().item(), values.max().item()
        if low == high or max(-low, high) >= 2**31:
            return low if low == high else value
        if steps >= _STEPS_WORTH_A_TABLE:
            value, steps = self._look_up(on, values, max(-low, high)), _STEPS_WORTH_A_TABLE - 1
        # The range of a symbol is a promise about all that it might be, so it is narrowed only by working that out.
        value.low, value.high = int(low), int(high)
        self._known[value.key] = _Dependence(on, values, steps)
        return value

    def _dependence(self, value: Symbol) -> _Dependence | None:
        if value.key in self._known:
            return self._known[value.key]
        if value.is_mask or value.high - value.low >= _MOST_VALUES or abs(value.low) >= 2**31:
            return None
        return _Dependence(value, np.arange(value.low, value.high + 1), 0)

    def _look_up(self, on: Symbol, values: ndarray, furthest: int) -> Symbol:
        length = room_for(len(values))
        table = np.full(length, values[0], bool if values.dtype == bool else np.int8 if furthest < 128 else np.int32)
        table[np.arange(on.low, on.high + 1) % length] = values
        array, index = self._tables.constant(table), Symbol("and", (on, length - 1), 0, length - 1, False, None)
        return Symbol("load", (index,), array.low, array.high, array.is_mask, array)
