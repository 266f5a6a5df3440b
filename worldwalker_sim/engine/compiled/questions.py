"""What compiled code asks Python for: the answers of a `Tabulated`, which it then remembers, and each round's salts."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from worldwalker_sim.engine import symbols
from worldwalker_sim.engine.compiled.loops import Variable
from worldwalker_sim.engine.compiled.rows import TracedRows
from worldwalker_sim.engine.compiled.trace import Array, Function
from worldwalker_sim.engine.flow import untraced
from worldwalker_sim.engine.values import Values, both, no

MOST_ARGUMENTS = 32
_BITS, _PER_WORD = 15, 4
_FEW_ANSWERS, _MANY_ANSWERS = 2**10, 2**14
_SCATTER = 0x9E3779B97F4A7C15 - 2**64


class Questions:
    def __init__(self, trace: Any) -> None:
        self._trace = trace
        self.functions: list[Callable[..., int]] = []
        self.arguments = Array(np.int64, MOST_ARGUMENTS)
        self._lookups: dict[tuple[Callable[..., int], int], Function] = {}

    def ask(self, rows: Any, number: int, arguments: Sequence[Values]) -> Values:
        for place, argument in enumerate(arguments):
            rows.store(self.arguments, place, argument)
        return self._trace.effect(rows.guard, "ask", number, len(arguments))

    def answer(self, function: Callable[..., int], at: Sequence[Values], dtype: Any) -> Values:
        if self._trace.tables.is_tailored and symbols.Symbol not in map(type, at):
            with untraced():
                return int(function(*at))
        if (key := (function, len(at))) not in self._lookups:
            self.functions.append(function)
            self._lookups[key] = self._lookup(len(self.functions) - 1, len(at), dtype)
        limits = np.iinfo(dtype)
        return symbols.made(
            "result", (self._trace.call_anywhere(self._lookups[key], at),), limits.min, limits.max, detail=0
        )

    def _lookup(self, number: int, count: int, dtype: Any) -> Function:
        """Each answer has one place, which a later one may take. What will not fit in a key is asked every time."""
        trace, places = self._trace, _FEW_ANSWERS if count < 3 else _MANY_ANSWERS
        with trace.in_function("answer") as function:
            rows, at = TracedRows(trace.fight, function.body), [trace.parameter() for _ in range(count)]
            words, fits, place = [1] * -(-count // _PER_WORD), 0, 0
            for position, argument in enumerate(at):
                words[position // _PER_WORD] = words[position // _PER_WORD] << _BITS | argument & (1 << _BITS) - 1
                fits = fits | argument
            for word in words:
                place = (place + word) * _SCATTER
            place, fits = place >> 48, fits >> _BITS == 0
            keys, answers = [Array(np.int64, places) for _ in words], Array(dtype, places)
            found = Variable(rows, rows.load(answers, place))
            new = rows.only(
                no(both(fits, *(rows.load(key, place) == word for key, word in zip(keys, words, strict=True))))
            )
            new.store(answers, place, self.ask(new, number, at))
            found.set(new, new.load(answers, place))
            for key, word in zip(keys, words, strict=True):
                new.store(key, place, word * fits)
            trace.effect(function.body, "return", found.get(rows))
        # Remembering changes nothing that a rule can see.
        function.results, function.reads, function.writes = 1, set(), set()
        return function  # type: ignore[no-any-return]
