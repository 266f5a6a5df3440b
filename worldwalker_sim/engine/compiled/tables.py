"""The tables that a traced program reads.

Those of the rules, and fixed ones, are its `constants`: it may rely on all that is in them. Those with a scenario's
numbers are its `inputs`, of which it knows only what it has noted among its `assumptions`. A program
that `is_tailored` takes those as constants too, and serves only for these very numbers.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine import symbols
from worldwalker_sim.engine.compiled.layout import Source, room_for, value_at
from worldwalker_sim.engine.compiled.trace import Array, Guard, Trace
from worldwalker_sim.engine.symbols import Symbol
from worldwalker_sim.engine.tables import Grid, LargeTable, Table
from worldwalker_sim.engine.values import Values, look_up

#: Room to spare, so that a few more weapons or characters need no other program.
_LEAST_ROOM = 32
_LEAST_SIDE = 8
_LEAST_LARGE = 2**17


class Tables:
    def __init__(self, trace: Trace, is_tailored: bool) -> None:
        self._trace, self.is_tailored = trace, is_tailored
        self.tailored_to: dict[Table | Grid, None] = {}
        self.constants: dict[Array, ndarray] = {}
        self.inputs: dict[Source, tuple[Array, tuple[int, ...]]] = {}
        """Each with where it goes, and the room that it has along each index."""
        self.assumptions: dict[tuple[Table, int | None], int] = {}
        """What a table has at an index, or everywhere."""
        self.requests: dict[object, tuple[object, str, tuple[object, ...], object]] = {}
        self._by_content: dict[object, Array] = {}
        self._by_identity: dict[int, tuple[ndarray, Array]] = {}

    def assume(self, table: Table, index: int | None, value: int) -> int:
        if not table.is_fixed:
            self.assumptions[table, index] = value
        return value

    def read(self, table: Table, index: Values, guard: Guard | None = None) -> Values:
        """A yes or a no that all have alike is assumed, so that a rule which nobody has is left out."""
        if table.is_fixed or (table.lineups == 1 and self._tailor_to(table)):
            return self.look_up(table.array, (index,)) if type(index) is Symbol else table.values[index]
        if table.array.dtype == bool:
            if table.alike:
                return self.assume(table, None, table.values[0])
            if type(index) is not Symbol and (value := value_at(table, index)) is not None:
                return self.assume(table, int(index), value)
        array = self._input(table, (room_for(len(table.values) // table.lineups, _LEAST_ROOM),))
        return self._trace.load(guard, array, index) if guard else _read(array, index)

    def read_grid(self, grid: Grid, at: Sequence[Values]) -> Values:
        if self._tailor_to(grid):
            return look_up(grid.array, *at)
        room = tuple(room_for(length, _LEAST_SIDE) for length in grid.array.shape)
        return _read(self._input(grid, room), _flat(room, at))

    def read_large(self, table: LargeTable, index: Values) -> Values:
        return _read(self._input(table, (room_for(len(table.array), _LEAST_LARGE),), table.array.dtype), index)

    def _tailor_to(self, source: Table | Grid) -> bool:
        if self.is_tailored:
            self.tailored_to[source] = None
        return self.is_tailored

    def _input(self, source: Source, room: tuple[int, ...], dtype: Any = np.int32) -> Array:
        if source not in self.inputs:
            array = Array(bool if source.array.dtype == bool else dtype, prod(room))
            array.is_constant, self.inputs[source] = True, (array, room)
        return self.inputs[source][0]

    def figure(self, number: int) -> Values:
        if self.is_tailored:
            return number
        array = Array(np.int32)
        array.is_constant, self.constants[array] = True, np.array([number], np.int32)
        return _read(array, 0)

    def look_up(self, table: ndarray, at: Sequence[Values]) -> Values:
        if any(type(index) is not Symbol for index in at):
            # The part that can be reached may have a narrower range.
            reached = tuple(slice(None) if type(index) is Symbol else int(index) for index in at)
            table, at = table[reached], [index for index in at if type(index) is Symbol]
        array = self.constant(table)
        return _read(array, _flat(table.shape, at)) if array.low < array.high else table.flat[0].item()

    def constant(self, table: ndarray) -> Array:
        if id(table) not in self._by_identity:
            if (array := self._by_content.get(content := (table.dtype, table.tobytes()))) is None:
                array = self._by_content[content] = Array(table.dtype, table.size)
                array.low, array.high, array.is_constant = int(table.min()), int(table.max()), True
                # The room that is left over must stay within the range too.
                self.constants[array] = np.resize(table, array.length)
            self._by_identity[id(table)] = table, array
        return self._by_identity[id(table)][1]


def _flat(shape: Sequence[int], at: Sequence[Values]) -> Values:
    flat: Values = 0
    for axis, index in enumerate(at):
        flat = flat + symbols.as_number(index) * prod(shape[axis + 1 :])
    return flat


def _read(array: Array, index: Values) -> Any:
    return symbols.made("load", (array.safe(index),), array.low, array.high, array.is_mask, array)
