"""Loops and subroutines that numpy plays as they stand, and that keep a compiled program short."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Annotated, Any, ParamSpec, Protocol, Self, TypeVar

from worldwalker_sim.engine.batch import Rows
from worldwalker_sim.engine.symbols import TRACE
from worldwalker_sim.engine.values import Values, anywhere

P = ParamSpec("P")
T = TypeVar("T")
EVERY_LOOP = "every loop"
"""For `Game.likely_changes`, in place of each `loop_name`."""
Wording = Annotated[str, "wording"]
"""An argument that only a replay reads, so that calls which differ in it can share a subroutine."""


class Outside(Protocol):
    """What a traced loop or subroutine knows of the context that it was given. Every question is noted."""

    def ask(self, question: Hashable, may_vary: bool = False) -> Any: ...

    def update(self, question: Hashable, value: Any) -> None: ...


class Nested(Protocol):
    """Some fights and what is known in them, as a game keeps that."""

    @property
    def rows(self) -> Rows: ...

    def only(self, mask: Values) -> Self | None: ...

    @classmethod
    def stand_in(cls, like: Self, rows: Rows, outside: Outside) -> Self:
        """One that asks `outside` for all that differs from call to call."""

    def answer(self, question: Any) -> Any: ...

    def accept(self, question: Any, value: Any) -> None:
        """Take a new value for what the question reads."""


N = TypeVar("N", bound=Nested)


def subroutine(function: Callable[P, T]) -> Callable[P, T]:
    """Compile it once, however often it is called. Its first argument is a `Nested`, a `Who` or `Rows`.

    All that differs between fights must reach it through its arguments, and leave by its result, the context's fields
    or the columns. An argument that is annotated `int` is the same in every fight.
    """

    @wraps(function)
    def call(*args: P.args, **named: P.kwargs) -> T:
        if trace := TRACE.get():
            return trace.subroutines.call(function, args, named)  # type: ignore[no-any-return]
        return function(*args, **named)

    return call


def repeat(s: N, most: int, body: Callable[[N, Values], Values]) -> None:
    """Do it, and again in the fights where it says so, up to so many times. It is told how often it has been done.

    What one pass leaves for the next goes in the context's fields, or in columns.
    """
    if trace := TRACE.get():
        trace.loops.repeat(s, most, body)
        return
    going: N | None = s
    for done in range(most):
        going = going and going.only(body(going, done))
        if not going:
            break


def until_settled(rows: Rows, most: int, body: Callable[[], Values]) -> None:
    """The same in all the rows each time, for what does nothing where it has settled. It can use a `PerCombatant`."""
    if trace := TRACE.get():
        trace.loops.until_settled(rows, most, body)
        return
    for _ in range(most):
        if not anywhere(body()):
            break


@contextmanager
def untraced() -> Iterator[None]:
    """For working out a table in the middle of a rule."""
    token = TRACE.set(None)
    try:
        yield
    finally:
        TRACE.reset(token)


def worked_out(result: T, owner: object, method: str, *arguments: object) -> T:
    """Say where a table came from, so that a compiled program can ask another game for its own."""
    if trace := TRACE.get():
        trace.tables.requests.setdefault((id(owner), id(result), method), (owner, method, arguments, result))
    return result


def loop_name(body: Callable[..., Values]) -> str:
    """What `Game.likely_changes` calls a `repeat` that goes round more than once."""
    return f"the loop of {body.__qualname__}"
