"""What a game offers to `optimize`: the traits, gear and abilities that a character can be built from."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from worldwalker_sim.scenario.model import Scenario

NONE = "none"
"""The piece of gear that is no piece."""


class TraitLevels(NamedTuple):
    """A trait's key on a sheet, and how each of its levels is written there. An ordinary person's level is 0."""

    key: str
    words: Mapping[int, Any]


@dataclass(frozen=True)
class Piece:
    """A piece of gear."""

    name: str
    #: Pieces with equal ones play alike, so that only the first is tried.
    figures: Hashable
    hands: int = 0
    #: Of a weapon: the trait that attacks with it.
    trait: str = ""


@dataclass(frozen=True)
class Talent:
    """An ability, or whatever a budget counts as one."""

    name: str
    #: Other talents that it cannot be used without.
    requires: tuple[str, ...] = ()


class Makeup(NamedTuple):
    """Some of what a character is built from. What is left out is as its sheet has it."""

    traits: Mapping[str, int]
    #: By a sheet's key for it. The weapon comes first.
    gear: Mapping[str, Piece]
    abilities: Sequence[str] | None
    #: The names of the weapons that it has besides. Either all those of its sheet, or none.
    spares: Sequence[str]


class Builder(Protocol):
    """For one character of one scenario, who need be on no side. A game's `options/builder.py` names its BUILDER."""

    combat_traits: Sequence[str]
    #: A sheet's key for its abilities, if it has any.
    abilities_key: str
    #: What level 0 is called: "Fair".
    zero: str
    #: What `optimize` takes for a budget where a file has none, as a file would write it.
    usual_budget: Mapping[str, Any]

    def trait(self, name: str) -> TraitLevels:
        """An unknown name is refused with the nearest one."""

    def level(self, written: str) -> int: ...

    def gear(self) -> Mapping[str, Sequence[Piece]]:
        """All there is, homebrew included, by a sheet's key for it. NONE is the first of each but the weapons."""

    def pieces_named(self, name: str) -> Sequence[tuple[str, str]]:
        """The key and the proper name of each piece of gear that a name stands for."""

    def talents(self, names: Sequence[str] | None = None) -> Sequence[Talent]:
        """Those named, refusing an unknown one; or all that a player can choose and that a fight can show."""

    def makeup(self, traits: Sequence[str], among: Sequence[str]) -> Makeup:
        """As its sheet has it. Anything that is `among` the talents on offer counts as an ability."""

    def keys(self, makeup: Makeup, among: Sequence[str]) -> dict[str, Any]:
        """The keys of the sheet that give it this make-up, with None for those to remove."""

    def unusable(self, scenario: Scenario) -> Sequence[str]:
        """The abilities whose prerequisites it lacks, in a scenario where it has another sheet.

        A sheet that the rules do not allow is refused.
        """
