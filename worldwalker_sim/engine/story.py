"""One fight, told as it is played."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Board = dict[str, tuple[int, int]]
"""The square of each combatant on the field."""


class Snapshot(NamedTuple):
    """How things stand after some of a story's lines."""

    lines: int
    board: Board
    map: Sequence[str]
    states: dict[int, tuple[int, int]]
    """By member of the encounter in hand, its level of harm and its fate."""


@dataclass
class Story:
    names: Sequence[str]
    before_a_step: Callable[[], None] | None = None
    """Called before each line that is no detail of the last."""
    snapshots: list[Snapshot] = field(default_factory=list)
    """After each turn or other step, if they were asked for."""
    lines: list[tuple[int, str]] = field(default_factory=list)
    """The round (0 is before the first) and what happened. A line that starts with spaces is a detail of the last."""
    boards: dict[int, Board] = field(default_factory=dict)
    """Where everyone stood as each round began, in games with a grid."""
    maps: dict[int, Sequence[str]] = field(default_factory=dict)
    """The same for the map's rows, if there is one."""
    decisive: list[tuple[int, str]] = field(default_factory=list)
    """Those of them that a short telling needs, since no wound or fate shows them."""
    blame: list[tuple[int, int, int]] = field(default_factory=list)
    """The round, and the numbers of one who helped to bring someone down and of that one."""
    states: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    """Each member's level of harm and fate after each round."""
    round: int = 0
    result: int = -1
    """The RESULT column, once the fight is over."""
