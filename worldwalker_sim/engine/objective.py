"""What the first side must do to win an encounter, and what makes a side break. Combatants are given by number."""

from dataclasses import dataclass
from typing import NamedTuple


class Morale(NamedTuple):
    """The side breaks once so many of these are out of the fight."""

    side: int
    among: tuple[int, ...]
    losses: int
    is_leader: bool = False

    @staticmethod
    def half(side: int, among: tuple[int, ...]) -> "Morale":
        return Morale(side, among, -(-len(among) // 2))


@dataclass(frozen=True)
class Objective:
    """All that is given must be met. Whatever else is given, to be the last side standing is enough."""

    survive: int = 0
    """Rounds."""
    protect: tuple[int, ...] = ()
    defeat: tuple[int, ...] = ()
    escape: bool = False
    morale: tuple[Morale, ...] = ()

    @property
    def is_given(self) -> bool:
        return bool(self.survive or self.protect or self.defeat or self.escape)

    @property
    def named(self) -> set[int]:
        """Those whom it tells apart from the rest of their side."""
        return {*self.protect, *self.defeat, *(each for rule in self.morale if rule.is_leader for each in rule.among)}
