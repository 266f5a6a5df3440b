"""Loops and variables in a traced program."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from typing import Any, cast

import numpy as np

from worldwalker_sim.engine import symbols
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.compiled.leaves import Leaf, flattened, rebuilt
from worldwalker_sim.engine.compiled.rows import TracedRows
from worldwalker_sim.engine.compiled.trace import Array, Trace
from worldwalker_sim.engine.flow import EVERY_LOOP, Nested, loop_name
from worldwalker_sim.engine.symbols import Symbol
from worldwalker_sim.engine.values import Values, both


class Variable:
    """For the engine's own routines. It is read and written in whichever rows are given."""

    def __init__(self, rows: TracedRows, start: Values, most: int | None = None) -> None:
        self.array = Array(bool if symbols.is_mask(start) else np.int64, is_local=True)
        if most is not None:
            self.array.low, self.array.high = 0, most
        self.set(rows, start)

    def get(self, rows: TracedRows) -> Values:
        return rows.load(self.array)

    def set(self, rows: TracedRows, value: Values) -> None:
        rows.store(self.array, 0, value)


class Pass:
    """One time round a loop. The next follows if the body leaves `again` true."""

    def __init__(self, rows: TracedRows, done: Values) -> None:
        self.rows, self.done = rows, done
        self.again: Values = True


def passes(rows: TracedRows, most: Values) -> Iterator[Pass]:
    """A `for` statement over this is a loop in the program. Its body runs once in Python, and must not `break`."""
    if (guard := rows.only(most > 0).guard) is None:
        return
    trace, counter = rows.trace, Array(np.int64, is_local=True)
    counter.low, counter.high, counter.is_counter = 0, symbols.ranged(most)[2], True
    trace.store(guard, counter, 0, 0)
    with trace.in_loop(guard) as body:
        done = trace.load(body, counter)
        # The test at the end keeps it below `most`.
        done.high = max(done.high - 1, 1)
        yield (this := Pass(rows.under(body), done))
        trace.store(body, counter, 0, symbols.smaller(done + 1, counter.high))
        trace.effect(body, "again", both(this.again, done + 1 < most))


class Loops:
    """A loop that never goes round again is no loop. Which do is found as with the columns that change."""

    def __init__(self, trace: Trace, changes: Any) -> None:
        self._trace, self._changes = trace, changes

    def until_settled(self, rows: TracedRows, most: int, body: Callable[[], Values]) -> None:
        for this in passes(rows, most):
            this.again = body()

    def repeat(self, s: Any, most: int, body: Callable[[Any, Values], Values]) -> None:
        name = loop_name(body)
        if not (self._changes.is_expected(EVERY_LOOP) or self._changes.is_expected(name)):
            if most and body(s, 0) is not False:
                self._changes.note(name)
            return
        carried = _Carried(s, self._trace, self._changes, name)
        for this in passes(s.rows, most):
            carried.rows = this.rows
            this.again = body(type(s).stand_in(s, this.rows, carried), this.done)
            carried.store()
        carried.give_back()


class _Carried:
    """The fields of a context that a loop uses, each in variables that get their first values before it begins."""

    def __init__(self, s: Nested, trace: Trace, changes: Any, name: str) -> None:
        self._s, self._tells_apart, self._changes, self._name = s, trace.tells_apart, changes, f"who is in {name}"
        self.rows: Any = cast(Any, s.rows)
        self._guard = trace.inside(self.rows.guard)
        self._before = trace.clock + 0.75
        self._variables: dict[Hashable, tuple[Any, list[Leaf], list[Array]]] = {}
        self._now: dict[Hashable, Any] = {}
        self._updated: dict[Hashable, None] = {}

    def ask(self, question: Hashable, may_vary: bool = False) -> Any:
        if question not in self._now:
            answer = self._s.answer(question)
            form, leaves = flattened(answer)
            is_one = self._tells_apart and isinstance(answer, Who) and type(answer.index) is int
            if may_vary and (not is_one or self._changes.is_expected(self._name)):
                self._variables[question] = form, leaves, (arrays := list(map(self._variable, leaves)))
                answer = rebuilt(form, list(map(self._at_the_top, arrays)), self.rows)
            self._now[question] = answer
        return self._now[question]

    def update(self, question: Hashable, value: Any) -> None:
        before = self.ask(question, may_vary=True)
        self._now[question] = value
        if question in self._variables:
            self._updated[question] = None
        elif not (isinstance(value, Who) and type(value.index) is int and value.index == before.index):
            self._changes.note(self._name)

    def _variable(self, leaf: Leaf) -> Array:
        array = Array(bool if symbols.is_mask(leaf.value) else np.int64, is_local=True)
        value = leaf.value
        if leaf.is_who:
            array.low, array.high = 0, self.rows.last_line
            value = Symbol("and", (value, array.high), 0, array.high, False, None)
            value.time = self._before - 0.125
        first = Symbol("store", (0, value), 0, 0, False, array)
        first.guard, first.first, first.time = self._guard, first, self._before
        return array

    def _at_the_top(self, array: Array) -> Symbol:
        """As a pass begins, however late it is first asked for."""
        value = Symbol("load", (0,), array.low, array.high, array.is_mask, array)
        value.home, value.time = self.rows.guard, self.rows.guard.time + 0.25
        return value

    def store(self) -> None:
        for question in self._updated:
            for array, leaf in zip(self._variables[question][2], flattened(self._now[question])[1], strict=True):
                self.rows.store(array, 0, leaf.value & array.high if leaf.is_who else leaf.value)

    def give_back(self) -> None:
        rows: Any = self._s.rows
        for question in self._updated:
            form, _, arrays = self._variables[question]
            self._s.accept(question, rebuilt(form, list(map(rows.load, arrays)), rows))
