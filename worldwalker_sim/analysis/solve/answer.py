"""What `solve` finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.scenario.model import Scenario


@dataclass(frozen=True)
class Card:
    lines: Sequence[tuple[str, str]]
    """When, and what to do."""
    characters: Mapping[str, Mapping[str, Any]]
    """With their `tactics`, as a scenario would write them."""
    win: Interval
    first_hit: Sequence[tuple[int, str]] = ()
    """What it comes to with each number of points, as the fight begins."""
    besides: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By character, the keys that it keeps from rehearsal."""
    foes_rehearsed: bool | None = None
    """Whether `win` is against foes who have rehearsed against the card. None if they would not."""


@dataclass(frozen=True)
class Rival:
    """Another way to play, beside the best."""

    name: str
    win: Interval
    gives_away: Interval
    in_menu: bool = True


@dataclass(frozen=True)
class Ban:
    effect: str
    win: float
    """With best play, but never buying it."""
    worth: float
    bought: float
    """The share of hits on which best play buys it."""
    verdict: str


@dataclass(frozen=True)
class Searched:
    tried: int
    fights: int
    """Played in the search; the odds given come from others."""
    foe_lines: Sequence[tuple[str, str]] = ()
    was_sure: bool = False
    """Whether it stopped because a win was all but certain already."""


@dataclass(frozen=True)
class Answer:
    scenario: Scenario
    """With its plans."""
    name: str
    foe: str
    both: bool
    menu: Sequence[str]
    """Empty for a search that was free to buy anything."""
    win: Interval
    stated: Rival | None
    """Its tactics as the scenario states them."""
    card: Card
    strategies: Sequence[Rival]
    wound_levels: Sequence[str] = ()
    by_wounds: Sequence[Sequence[Interval]] = ()
    """The chance of winning, by its own starting wound and then the foe's."""
    bans: Sequence[Ban] = ()
    foe_win: float | None = None
    states: int = 0
    timed: bool = False
    """Whether the round limit is near enough to change what is best."""
    fights: int | None = None
    """Behind each simulated figure."""
    search: Searched | None = None
    why_searched: str = ""
    also_reached: Sequence[str] = ()
    """Other combatants whom the saved card would change too."""
