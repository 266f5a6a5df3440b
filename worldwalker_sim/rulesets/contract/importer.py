"""What a game provides for `import`: characters read from pasted stat blocks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from worldwalker_sim.scenario.model import Scenario


class Unread(NamedTuple):
    """Something pasted that was not understood."""

    line: int
    text: str
    reason: str = ""


class PastedCharacter(NamedTuple):
    #: Empty if the block had none.
    name: str
    #: As a scenario would write them.
    keys: dict[str, Any]
    #: Where each key was first stated.
    lines: dict[str, int]


@dataclass
class Imported:
    """What a game made of pasted text."""

    sheets: list[PastedCharacter] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    #: Sentences on whatever had to be assumed.
    notes: list[str] = field(default_factory=list)


#: Reads the characters in pasted text. The scenario is there for its homebrew.
Importer = Callable[[str, Scenario], Imported]
