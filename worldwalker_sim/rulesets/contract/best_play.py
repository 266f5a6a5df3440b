"""What a game offers to `solve`: a fight in which hits are decisions, the words for a card, and tactics to try."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from numpy import ndarray

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import Game
from worldwalker_sim.scenario.model import Scenario

Plan = tuple[str, ...]
"""What to buy on a hit, in order, each if the points suffice."""
Knobs = Mapping[str, Sequence[Any]]
Changes = Mapping[str, Any]
"""Keys of `tactics` with new values, as a scenario would write them."""


@dataclass(frozen=True)
class CardLine:
    """The lines of a card never overlap."""

    bounds: Mapping[str, tuple[int | None, int | None]]
    """The least and the most of each fact for which it holds. None is no bound."""
    plan: Plan


@dataclass(frozen=True)
class Strategy:
    name: str
    changes: Changes
    effect: str = ""
    """The one that it is built around, if any."""
    plan: Plan | None = None
    """What it does on every hit, if it is as simple as that."""
    promising: bool = True
    """Whether it is worth trying even in a fight that is slow to simulate."""


class DecisionModel(Protocol):
    """A duel whose rule code calls `decide` on a hit. An option's label is its place in one fixed list."""

    options: int
    """How many labels there are."""
    visible: Sequence[str]
    """The facts of a decision that a card may depend on."""

    @property
    def game(self) -> Game: ...

    @property
    def plans(self) -> Sequence[Plan]:
        """Those that a card may use, simplest first."""

    def buying(self, effect: str) -> ndarray:
        """For each label, whether it buys the effect."""

    def can_ban(self, effect: str) -> bool:
        """Whether every decision has an option that does not buy it."""

    def picks(self, plan: Plan, facts: Mapping[str, ndarray]) -> ndarray:
        """The label that the plan comes to in each decision with these facts."""

    def words(self, line: CardLine) -> tuple[str, str]:
        """When the line holds, and what to buy, as a player would say them."""

    def spelled_out(self, label: int, facts: Mapping[str, int]) -> tuple[int, str]:
        """The points of one hit, and where each of them goes."""

    def as_tactics(self, card: Sequence[CardLine]) -> Changes: ...


class BestPlay(Protocol):
    """The choices that `solve` may make for a combatant. It is pickled, to reach the workers."""

    wounds: Sequence[str]
    """The states in which one can still fight, from unhurt."""

    def wound(self, game: Game, who: Who, level: int) -> None:
        """Before the fight begins, make one of `wounds` this combatant's only wound."""

    def menu(self, scenario: Scenario, effects: Sequence[str]) -> tuple[str, ...]:
        """The effects that a user named, spelled properly, with the default first; the usual few if there are none.

        One that is banned is left out.
        """

    def decision_model(self, scenario: Scenario, deciders: Sequence[int], menu: Sequence[str]) -> DecisionModel: ...

    def strategies(self, scenario: Scenario) -> Sequence[Strategy]:
        """The named ways to spend a hit. The first is the default effect alone."""

    def knobs(self, scenario: Scenario, members: Sequence[int], menu: Sequence[str] | None) -> Knobs:
        """For a search: other values worth trying for each key of their `tactics`. No menu allows every effect."""

    def overrides(self, changes: Changes, key: str) -> bool:
        """Whether these changes to someone's tactics leave no room for what its plan has under a key."""

    def game(self, scenario: Scenario, changes: Mapping[int, Changes]) -> Game:
        """The fight with these members' tactics changed, and nobody else's, even another copy of the character."""
