"""What is noted while rules run on symbols: operations, in order, each under the conditions that lead to it.

Memory is reached only by `load`, `store` and their like, which hold every index inside its array.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from worldwalker_sim.engine import symbols
from worldwalker_sim.engine.compiled.layout import room_for
from worldwalker_sim.engine.symbols import Symbol, Uncompilable
from worldwalker_sim.engine.values import Values


class Array:
    """Part of the memory that compiled code has. One that `is_local` belongs to a single call of its function."""

    def __init__(self, dtype: Any, count: int = 1, *, is_local: bool = False) -> None:
        self.dtype, self.length, self.is_local = np.dtype(dtype), room_for(count), is_local
        self.is_mask = self.dtype == bool
        self.low, self.high = (0, 1) if self.is_mask else (-1 << self.bits - 1, (1 << self.bits - 1) - 1)
        self.is_constant = self.is_counter = False
        self.width = 1
        """How many fights have each place of it, where they are played side by side."""
        self.offset = -1
        self.last_store: float = 0
        self.latest: Symbol | None = None
        """For a variable that `paste` made, the symbol for what it holds now."""

    @property
    def bits(self) -> int:
        return 8 * int(self.dtype.itemsize)

    @property
    def size(self) -> int:
        return self.length * self.width * self.bits // 8

    def safe(self, index: Values) -> Values:
        return symbols.as_number(index) & (self.length - 1)


class Guard:
    """A condition within others. With none, it is the body of a loop or of a function."""

    __slots__ = ("chain", "condition", "depth", "first", "loop", "narrower", "opening", "parent", "time")

    def __init__(self, trace: Trace, parent: Guard | None, condition: Symbol | None) -> None:
        self.parent, self.condition, self.time = parent, condition, trace.add(self)
        self.chain: tuple[Guard, ...] = (*parent.chain, self) if parent else (self,)
        self.depth = len(self.chain) - 1
        self.loop: Guard = self if parent is None or condition is None else parent.loop
        self.narrower: dict[float, Guard] = {}
        self.first: Any = None
        self.opening = 0

    def holds(self, other: Guard) -> bool:
        """Whether the other is this, or within it."""
        return self.depth <= other.depth and other.chain[self.depth] is self


class Function:
    def __init__(self, name: str) -> None:
        self.name = name
        self.items: list[Any] = []
        self.parameters: list[Symbol] = []
        self.results = 0
        self.reads: set[Array] = set()
        self.writes: set[Array] = set()
        self.body: Guard


class Trace:
    def __init__(self, most_operations: int) -> None:
        self.clock, self._most = 0, most_operations
        self.function = Function("")
        self.composer: Callable[[Symbol], Values] | None = None
        self.tells_apart = False
        """Whether each of two duellists has code of its own, with only its own abilities in it."""
        self.functions: list[Function] = []
        self.known: dict[tuple[Any, ...], Symbol] = {}
        self.loaded: dict[Any, dict[Any, list[tuple[Guard, Values]]]] = {}
        self.loop: Guard = Guard(self, None, None)

    def add(self, item: object) -> int:
        self.function.items.append(item)
        self.clock += 1
        if self.clock > self._most:
            raise Uncompilable("It is too large.")
        return self.clock

    @property
    def frame(self) -> tuple[Any, ...]:
        """Where the tracing has got to."""
        return self.function, self.known, self.loaded, self.loop

    @contextmanager
    def in_frame(self, frame: tuple[Any, ...]) -> Iterator[None]:
        outer = self.frame
        self.function, self.known, self.loaded, self.loop = frame
        yield
        self.function, self.known, self.loaded, self.loop = outer

    @contextmanager
    def in_function(self, name: str) -> Iterator[Function]:
        with self.in_frame((function := Function(name), {}, {}, None)):
            self.loop = function.body = Guard(self, None, None)
            yield function
        self.functions.append(function)

    @contextmanager
    def in_loop(self, guard: Guard) -> Iterator[Guard]:
        """The body must end with the effect `again`."""
        known, loaded, outer, began = self.known, self.loaded, self.loop, self.clock
        self.known, self.loaded = dict(known), {}
        self.loop = Guard(self, self.inside(guard), None)
        yield self.loop
        self.known, self.loop = known, outer
        self.loaded = {key: each for key, each in loaded.items() if type(key) is not Array or key.last_store < began}

    def inside(self, guard: Guard) -> Guard:
        """What a loop's body does with rows from outside it happens within it all the same."""
        return guard if guard.time > self.loop.time else self.loop

    def narrowed(self, guard: Guard | None, mask: Values) -> Guard | None:
        """None if it can never hold. Of two conditions, the second is worked out only if the first holds."""
        if guard is None or (mask := symbols.as_mask(mask)) is False:
            return None
        guard = self.inside(guard)
        if mask is True:
            return guard
        if mask.op == "both":
            return self.narrowed(self.narrowed(guard, mask.args[0]), mask.args[1])
        if mask.op == "not" and mask.args[0].op == "either":
            first, second = map(symbols.negate, mask.args[0].args)
            return self.narrowed(self.narrowed(guard, first), second)
        if found := guard.narrower.get(mask.key):
            return found
        for wider in guard.chain:
            if (condition := wider.condition) is mask:
                return guard
            if condition is not None and _are_opposite(condition, mask):
                return None
        return guard.narrower.setdefault(mask.key, Guard(self, guard, mask))

    def effect(self, guard: Any, op: str, *args: Values, detail: Any = None) -> Symbol:
        """Something that must be done, at this very point."""
        done = Symbol(op, args, symbols.LOWEST, symbols.HIGHEST, False, detail)
        done.guard, done.first = self.inside(guard), done
        return done

    def given(self, low: int, high: int, is_mask: bool = False, is_who: bool = False) -> Symbol:
        """Another parameter of the function. Whoever calls it must keep to this range."""
        function = self.function
        value = Symbol("given", (), low, high, is_mask, (len(function.parameters), is_who))
        value.guard, value.first, value.time = function.body, value, function.body.time + 0.25
        function.parameters.append(value)
        return value

    def recall(self, guard: Guard, of: object, key: object) -> Values:
        """What was read, or stored, under this guard or a wider one; or None."""
        for wider, value in self.loaded.get(of, {}).get(key, ()):
            if wider.holds(guard):
                return value
        return None

    def remember(self, guard: Guard, of: object, key: object, value: Values) -> Values:
        self.loaded.setdefault(of, {}).setdefault(key, []).append((guard, value))
        return value

    def load(self, guard: Guard | None, array: Array, index: Values = 0) -> Values:
        return self._read(guard, array, "load", array.safe(index))

    def load_lines(self, guard: Guard | None, array: Array) -> Values:
        """The whole array at once."""
        return self._read(guard, array, "load lines")

    def _read(self, guard: Guard | None, array: Array, op: str, *index: Values) -> Values:
        if guard is None:
            return False if array.is_mask else 0
        guard, key = self.inside(guard), _key(*index) if index else op
        if (found := self.recall(guard, array, key)) is not None:
            return found
        if not (array.is_local or array.is_constant):
            self.function.reads.add(array)
        value = Symbol(op, index, array.low, array.high, array.is_mask, array)
        value.home = guard
        return self.remember(guard, array, key, value)

    def store(self, guard: Guard | None, array: Array, index: Values, value: Values) -> None:
        if guard is None:
            return
        index, (number, low, high) = array.safe(index), symbols.ranged(value)
        fits = array.low <= low and high <= array.high
        if not fits and array.high - array.low + 1 < 1 << array.bits:
            raise Uncompilable("A variable is given what is outside its range.")
        others = self.loaded.get(array, {}) if type(index) is int else {}
        self.wrote(array, self.effect(guard, "store", index, number, detail=array))
        self.loaded[array] = {key: each for key, each in others.items() if type(key) is int and key != index}
        if fits:
            self.remember(self.inside(guard), array, _key(index), symbols.as_mask(value) if array.is_mask else number)

    def store_lines(self, guard: Guard, array: Array, lines: Values) -> None:
        self.wrote(array, self.effect(guard, "store lines", symbols.as_number(lines), detail=array))

    def increase(self, guard: Guard | None, array: Array, index: Values, amount: Values) -> None:
        """For totals, which are never read back."""
        if guard is not None and (type(amount) is Symbol or amount):
            self.wrote(
                array, self.effect(guard, "increase", array.safe(index), symbols.as_number(amount), detail=array)
            )

    def call(self, guard: Any, function: Function, arguments: list[Values]) -> Symbol:
        """One that changes nothing is like a `load`: it is made only if its result is used, and only once."""
        guard = self.inside(guard)
        self.function.reads |= function.reads
        if function.writes:
            call = self.effect(guard, "call", *arguments, detail=function)
            for array in function.writes:
                self.wrote(array, call)
            return call
        key = max((array.last_store for array in function.reads), default=0), *map(_key, arguments)
        if (call := self.recall(guard, function, key)) is None:
            call = self.remember(guard, function, key, Symbol("call", tuple(arguments), 0, 0, False, function))
            call.home = guard
        return call  # type: ignore[no-any-return]

    def wrote(self, array: Array, effect: Symbol) -> None:
        array.last_store = effect.time
        self.loaded.pop(array, None)
        if not array.is_local:
            self.function.writes.add(array)


def _key(index: Values) -> float:
    return index.key if type(index) is Symbol else index  # type: ignore[no-any-return]


def _are_opposite(first: Symbol, second: Symbol) -> bool:
    if "not" in (first.op, second.op):
        return first.args[0] is second if first.op == "not" else second.args[0] is first
    if {first.op, second.op} == {"eq", "ne"}:
        return [*map(_key, first.args)] == [*map(_key, second.args)]
    return False
