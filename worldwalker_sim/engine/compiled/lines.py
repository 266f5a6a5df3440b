"""What `engine/lines.py` does, for one fight: everyone's values side by side in a vector of the processor's."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from worldwalker_sim.engine import symbols
from worldwalker_sim.engine.compiled.rows import TracedRows
from worldwalker_sim.engine.compiled.trace import Array, Trace
from worldwalker_sim.engine.lines import CombatantLines, PerCombatant, how_many
from worldwalker_sim.engine.symbols import Symbol
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, both, choose

_LOW, _HIGH = -(2**31), 2**31 - 1
"""A line has 32 bits."""


class TracedPerCombatant:
    def __init__(self, rows: TracedRows, lines: Sequence[Values], dtype: type) -> None:
        self.rows, self.array = rows, Array(dtype, rows.last_line + 1, is_local=True)
        if rows.last_line > 1:
            self.set_lines(0)
        for index, values in enumerate(lines):
            self[index] = values

    def __getitem__(self, index: Values) -> Values:
        return self.rows.load(self.array, index)

    def __setitem__(self, index: Values, values: Values) -> None:
        self.rows.store(self.array, index, values)

    def lines(self) -> Values:
        return self.rows.trace.load_lines(self.rows.guard, self.array)

    def set_lines(self, lines: Values) -> None:
        self.rows.trace.store_lines(self.rows.guard, self.array, lines)

    def clear(self, where: Values) -> None:
        self.set_lines(choose(where, 0, self.lines()))


class TracedLines(CombatantLines):
    rows: Any

    def __init__(self, rows: TracedRows, among: Sequence[int] | None) -> None:
        super().__init__(rows, range(rows.chance.combatants) if among is None else among)
        self.there = self._constant(np.isin(np.arange(rows.last_line + 1), np.array(self.among)))

    def column(self, name: str) -> Values:
        return self.rows.trace.load_lines(self.rows.guard, self.rows.fights.column(name))

    def table(self, table: Table) -> Values:
        if table.is_fixed:
            return self._constant(np.resize(table.array, self.rows.last_line + 1))
        values = [self.rows.who(index).of(table) for index in range(self.rows.chance.combatants)]
        return TracedPerCombatant(self.rows, values, bool if table.array.dtype == bool else np.int32).lines()

    def numbers(self) -> Values:
        return self._constant(np.arange(self.rows.last_line + 1, dtype=np.int8))

    def of(self, values: PerCombatant) -> Values:
        return values.traced.lines()

    def each(self, values: Values) -> Iterable[Values]:
        lines = symbols.as_number(values)
        found = [_one(lines, "line", index) for index in self.among or ()]
        return [each != 0 for each in found] if symbols.is_mask(values) else found

    def _constant(self, table: np.ndarray) -> Values:
        array = self.rows.trace.tables.constant(table)
        return symbols.made("load lines", (), array.low, array.high, array.is_mask, array)


class LineTracer:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace

    per_combatant, of = TracedPerCombatant, TracedLines

    def reduced(self, how: str, lines: Values) -> Values:
        """What does not differ by line is taken to be a single line, as in a duel."""
        return _one(lines, "reduce", how)

    def highest_first(self, rows: TracedRows, combatants: Sequence[Values], scores: Sequence[Values]) -> list[Values]:
        everyone = TracedLines(rows, range(len(scores)))
        theirs, order = TracedPerCombatant(rows, scores, np.int32).lines(), TracedPerCombatant(rows, [], np.int8)
        for combatant, score in zip(combatants, scores, strict=True):
            order[how_many(both(everyone.there, theirs > score))] = combatant
        return [order[place] for place in range(len(scores))]


def _one(lines: Values, op: str, detail: object) -> Values:
    return symbols.made(op, (lines,), _LOW, _HIGH, False, detail) if type(lines) is Symbol else lines
