"""One thing that a condition can ask."""

from typing import Generic, NamedTuple, TypeVar

Read = TypeVar("Read")
"""The type of its function. That of a fact with brackets has a further argument for each word in them."""


class Fact(NamedTuple, Generic[Read]):
    about: str
    read: Read
    needs: str = ""
    """What the moment must know."""
    takes: str = ""
    """What goes in its brackets: `word`, `mark`, or `number` once or twice."""
