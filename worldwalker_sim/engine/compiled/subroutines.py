"""Tracing a subroutine once for all the calls that it would go the same way in.

It is given a stand-in for its context, which notes each question that it is asked. A later call can use the same
version if the answers to those differ only in their numbers.
"""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Any

from worldwalker_sim.engine import symbols
from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.compiled.leaves import Leaf, as_it_is, flattened, rebuilt
from worldwalker_sim.engine.compiled.rows import TracedRows
from worldwalker_sim.engine.compiled.trace import Function, Trace
from worldwalker_sim.engine.flow import Wording
from worldwalker_sim.engine.symbols import HIGHEST, LOWEST, Symbol
from worldwalker_sim.engine.values import Values

_MASK, _NUMBER, _WHO = "mask", "number", "who"
Kind = str | int
"""One of those, or the one plain value that will do."""
Answer = tuple[Hashable, list[Leaf]]


class Subroutines:
    def __init__(self, trace: Trace, are_inlined: bool) -> None:
        self._trace, self._are_inlined = trace, are_inlined
        self._versions: dict[Hashable, list[_Version]] = {}

    def call(self, function: Callable[..., Any], args: Sequence[Any], named: dict[str, Any]) -> Any:
        first = args[0]
        rows: Any = first if isinstance(first, Rows) else first.rows
        if not rows or self._are_inlined:
            return function(*args, **named)
        fixed, told, declared = _signature(function)
        kind = _kind_of_context(first, declared)
        forms, leaves = [], []
        for name, value in [*enumerate(args), *named.items()][kind is not None :]:
            form, own = _opened("" if name in told else value, may_vary=name not in fixed)
            forms.append((name, form))
            leaves += own
        versions = self._versions.setdefault((function, kind, *forms), [])
        for version in versions:
            if (arguments := version.arguments(first, leaves)) is not None:
                break
        else:
            version = _Version(self._trace, first, rows)
            arguments = version.traced(function, kind, forms, leaves)
            versions.append(version)
        return version.called(first, rows, arguments)


@cache
def _signature(function: Callable[..., Any]) -> tuple[set[int | str], set[int | str], Any]:
    """The positions and names of its plain numbers, and of its wording; and the class that its first is declared as."""
    parameters = list(inspect.signature(function).parameters.values())

    def annotated(*kinds: object) -> set[int | str]:
        return {key for n, each in enumerate(parameters) if each.annotation in kinds for key in (n, each.name)}

    declared = parameters[0].annotation
    declared = getattr(sys.modules[function.__module__], declared, None) if isinstance(declared, str) else declared
    return annotated(int, "int"), annotated(Wording, "Wording"), declared


def _kind_of_context(first: object, declared: Any) -> type | None:
    """A subroutine that takes any context is not traced again for each kind."""
    if isinstance(first, Who):
        return None
    return declared if "stand_in" in getattr(declared, "__dict__", ()) else type(first)


def _kind(leaf: Leaf, tells_apart: bool) -> Kind:
    """True and False are kinds of their own, as whole rules fall away for them. So may each combatant be."""
    if type(leaf.value) is bool or (tells_apart and leaf.is_who and type(leaf.value) is int):
        return leaf.value
    return _WHO if leaf.is_who else _MASK if symbols.is_mask(leaf.value) else _NUMBER


class _Version:
    def __init__(self, trace: Trace, context: Any, rows: TracedRows) -> None:
        self._trace, self._context, self._rows, self._caller = trace, context, rows, trace.frame
        self._kinds: list[Kind] = []
        self._asked: list[tuple[Hashable, Hashable, bool, list[Kind]]] = []
        self._now: dict[Hashable, Any] = {}
        self._updated: dict[Hashable, Any] = {}
        self._given: list[Values] = []
        self._function: Function

    def arguments(self, context: Any, leaves: list[Leaf]) -> list[Values] | None:
        """For a call that this version can serve."""
        found: list[Values] = []
        if not self._fits(self._kinds, leaves, found):
            return None
        for question, form, may_vary, kinds in self._asked:
            its_form, its_leaves = _opened(context.answer(question), may_vary)
            if its_form != form or not self._fits(kinds, its_leaves, found):
                return None
        return found

    def traced(self, body: Callable[..., Any], kind: Any, forms: list[Any], leaves: list[Leaf]) -> list[Values]:
        with self._trace.in_function(body.__qualname__) as self._function:
            self._rows = rows = self._rows.under(self._function.body)
            self._kinds = [_kind(leaf, self._trace.tells_apart) for leaf in leaves]
            values = iter(self._parameters(self._kinds, leaves))
            given = {name: rebuilt(form, values, rows) for name, form in forms}  # type: ignore[arg-type]
            context = [] if kind is None else [rows if kind is TracedRows else kind.stand_in(self._context, rows, self)]
            in_order = [given.pop(name) for name in list(given) if isinstance(name, int)]
            self._form, results = flattened((body(*context, *in_order, **given), *self._updated.values()))
            self._results = [leaf.value for leaf in results]
            returned = {id(value): value for value in self._results if type(value) is Symbol and value.op != "given"}
            self._function.results = len(returned)
            self._places = {key: place for place, key in enumerate(returned)}
            self._trace.effect(self._function.body, "return", *map(symbols.as_number, returned.values()))
        return self._given

    def ask(self, question: Hashable, may_vary: bool = False) -> Any:
        if question not in self._now:
            with self._trace.in_frame(self._caller):
                form, leaves = _opened(self._context.answer(question), may_vary)
            kinds = [_kind(leaf, self._trace.tells_apart) for leaf in leaves]
            self._asked.append((question, form, may_vary, kinds))
            self._now[question] = rebuilt(form, self._parameters(kinds, leaves), self._rows)
        return self._now[question]

    def update(self, question: Hashable, value: Any) -> None:
        self._now[question] = self._updated[question] = value

    def _fits(self, kinds: list[Kind], leaves: list[Leaf], arguments: list[Values]) -> bool:
        """Whether they are of these kinds. Those that are passed are added to the arguments."""
        for kind, leaf in zip(kinds, leaves, strict=True):
            value = leaf.value
            if not isinstance(kind, str):
                fits = type(value) is type(kind) and value == kind
            elif kind == _WHO:
                fits = type(value) is Symbol or not self._trace.tells_apart
            else:
                fits = symbols.is_mask(value) == (kind == _MASK)
            if not fits:
                return False
            if isinstance(kind, str):
                arguments.append(value)
        return True

    def _parameters(self, kinds: list[Kind], leaves: list[Leaf]) -> list[Values]:
        self._fits(kinds, leaves, self._given)
        return [self._parameter(kind) if isinstance(kind, str) else kind for kind in kinds]

    def _parameter(self, kind: str) -> Symbol:
        low, high = {_MASK: (0, 1), _NUMBER: (LOWEST, HIGHEST), _WHO: (0, self._rows.last_line)}[kind]
        return self._trace.given(low, high, kind == _MASK, kind == _WHO)

    def called(self, context: Any, rows: TracedRows, arguments: list[Values]) -> Any:
        function = self._function
        safe = [
            value & rows.last_line if parameter.detail[1] else symbols.as_number(value)
            for parameter, value in zip(function.parameters, arguments, strict=True)
        ]
        call = self._trace.call(rows.guard, function, safe)

        def result(value: Values) -> Values:
            if type(value) is not Symbol:
                return value
            if value.op == "given":
                return arguments[value.detail[0]]
            return symbols.made("result", (call,), value.low, value.high, value.is_mask, self._places[id(value)])

        returned, *updates = rebuilt(self._form, list(map(result, self._results)), rows)
        for question, value in zip(self._updated, updates, strict=True):
            context.accept(question, value)
        return returned


def _opened(answer: Any, may_vary: bool) -> Answer:
    return flattened(answer) if may_vary else (as_it_is(answer), [])
