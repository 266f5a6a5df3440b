"""One thing that a condition can ask."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from worldwalker_sim.engine.values import Values
from ...rules.context import C
from ...rules.happenings import Viewpoint

Read = TypeVar("Read")
"""The type of its function. That of a fact with brackets has a further argument for each word in them."""


class Fact(NamedTuple, Generic[Read]):
    about: str
    read: Read
    needs: str = ""
    """What the moment must know."""
    takes: str = ""
    """What goes in its brackets: `word`, `mark`, or `number` once or twice."""


MomentFact = Fact[Callable[[Viewpoint], Values]]


def of_context(kind: type[C], about: str, read: Callable[[C], Values], needs: str) -> MomentFact:
    """A fact of the innermost context of a kind."""
    return Fact(about, lambda s: read(s.the(kind)), needs)


def with_word(kind: type[C], about: str, read: Callable[[C, Any], Values], needs: str, takes: str) -> MomentFact:
    """The same, with something in brackets."""
    return Fact[Any](about, lambda s, word: read(s.the(kind), word), needs, takes)
