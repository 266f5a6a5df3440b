"""What the engine needs from a game: one compiled scenario.

For the same rule code to be enumerated exactly, all chance goes through `rows.chance`, rows never affect each other,
and whatever outlives a step is a declared column, put back to its start when it lapses. So is any count of rounds.
"""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.batch import Column, Rows
from worldwalker_sim.engine.plans import Plans
from worldwalker_sim.engine.story import Board
from worldwalker_sim.engine.values import Values, both

Step = Callable[[Rows], None]

# The first word of a `Who.count` key says which table of a result shows it.
EFFECTS = "effects"
"""(EFFECTS, effect): Effect Points put into it."""
USED = "used"
"""(USED, ability or action): times used."""
COST = "cost"
"""(COST, ability, pool): what that ability took from the pool."""
SPENT = "spent"
"""(SPENT, pool): points or pips spent on anything."""
DEALT = "dealt"
"""(DEALT, what): wounds or damage dealt."""
BLAMED = "blamed"
"""(BLAMED, the number of a member of the first side): its part in bringing that one down."""

STANDING, WOUNDED, SPENT_OUT, MAD, SURRENDERED, FLED, ABSENT = range(7)
FATES = ("standing", "wounded", "spent", "mad", "surrendered", "fled", "absent")
"""How a combatant ends a fight. The wounded, the spent and the mad have dropped. The absent never joined it."""


@dataclass(frozen=True)
class Member:
    name: str
    """Unique. Copies of Bandit are `Bandit 1`, `Bandit 2`, ..., and a lone one is `Bandit`."""
    character: str
    side: int
    copy: int = 1
    encounter: int = 0
    """In a day, the encounter that a foe belongs to, from 0."""
    square: tuple[int, int] | None = None
    """Where it starts, if the scenario says."""
    arrives: int = 1
    """The round at whose start it joins the fight."""
    is_npc: bool = False
    """Whether what befalls it is left out of the first side's dangers."""
    leaves: int = 0
    """The round at whose start it has fled, if it still stands; 0 for never."""

    def is_in(self, encounter: int) -> bool:
        """The first side is in every encounter of a day."""
        return not self.side or self.encounter == encounter

    @property
    def roller(self) -> str:
        """Whose dice these are. It stays the same when more copies join, and however its accents were typed."""
        return f"{unicodedata.normalize('NFC', self.character)}/{self.copy}"


@dataclass(frozen=True)
class Summary:
    """What a result says about a combatant, in the game's own words."""

    traits: str = ""
    gear: str = ""
    tactics: str = ""
    start: str = ""
    """The state and pools that it begins with."""
    abilities: tuple[str, ...] = ()
    watched: tuple[str, ...] = ()
    """Those of its abilities that count (USED, name) when they fire, so that one that never did can be reported."""


@dataclass
class Ending:
    """How some fights stand. Each list has values for every member."""

    harm: Sequence[Values]
    """An index into `Game.harm_levels`."""
    fate: Sequence[Values]
    """An index into FATES."""
    dead: Sequence[Values]
    """Dead or dying."""
    how: Values = 0
    """For a fight that was won or drawn, an index into `Game.endings`."""
    encounter: Values = 0
    """In a day, the encounter reached, from 0."""
    got_up: Sequence[Values] = ()
    """Whether it dropped earlier and came back. A game in which nobody can leaves this empty."""


def is_out(fate: Values) -> Values:
    """Whether it joined the fight and is no longer in it, for any reason."""
    return both(fate > STANDING, fate < ABSENT)


def is_down(fate: Values) -> Values:
    return both(fate > STANDING, fate <= MAD)


@dataclass(frozen=True)
class WhatIf:
    """A variation that `encounter` also plays, such as ruthless foes: a label and the paths to set."""

    label: str
    changes: Mapping[Any, Any] = field(default_factory=dict)


class Costs(NamedTuple):
    """Roughly what a game takes, in seconds on one core. They choose the engine, and never touch a result."""

    hundred_fights: float
    """With numpy, which pays for each call however few the fights are."""
    each_fight: float
    """With numpy, in a long run."""
    compiling: float
    gain: float
    """How many times faster a long run is once compiled."""

    def with_numpy(self, fights: int) -> float:
        """More fights bring longer ones, and rarer rules."""
        return float(self.hundred_fights * min(fights / 100, 100) ** 0.25 + self.each_fight * fights)


class Game(ABC):
    members: Sequence[Member]
    sides: Sequence[str]
    max_rounds: int
    columns: Mapping[str, Column]
    steps: Sequence[Step]
    """One round, in order. Each gets the fights still open. Enumeration merges equal states between steps."""
    harm_levels: Sequence[str]
    """From unhurt to the worst."""
    endings: Sequence[str]
    """The ways that a fight ends, such as `wounds` or `exhaustion`."""
    encounters: Sequence[str] = ()
    """The names of a day's encounters."""
    house_rules: Mapping[str, str] = {}
    """Those that differ from the default, with their values."""
    notes: Sequence[str] = ()
    """Warnings that every result should print."""
    footnotes: Mapping[str, str] = {}
    """Lesser remarks, each with the ability that it is about, if any."""
    what_ifs: Sequence[WhatIf] = ()
    new_effects: Mapping[str, bool] = {}
    """The scenario's own, which count (EFFECTS, name), each with whether anyone's tactics would buy it."""
    map_key: str = ""
    """What the signs of `drawn_map` mean."""
    has_slow_rounds: bool = False
    """Whether a round takes so long, however few its fights, that it pays to gather many first."""
    rolled_under: Collection[Die] = ()
    """The dice on which a low face is the lucky one."""
    copies: Collection[Sequence[int]] = ()
    """Groups of members whose order enumeration does not draw, as it only says which of them is which."""
    plans: Plans = Plans()
    """What is open to rehearsal, and what that found. A game with knobs declares their column, and draws in `begin`."""
    others: Sequence[Sequence[Member]] = ()
    """Further line-ups, played side by side with the first: who stands in the place of each of `members`."""

    @property
    def lineups(self) -> int:
        return 1 + len(self.others)

    @abstractmethod
    def begin(self, rows: Rows) -> None:
        """All that comes before the first round. It may end fights: those that can have no winner, as STALEMATE."""

    @abstractmethod
    def ending(self, rows: Rows) -> Ending:
        """Describe these fights without changing them."""

    @abstractmethod
    def summary(self, member: int) -> Summary: ...

    def play_round(self, rows: Rows) -> None:
        """Simulate one round of a batch. A game may know a faster way to the same result."""
        for step in self.steps:
            if going := rows.open():
                step(going)

    def play_round_alone(self, rows: Rows) -> None:
        """The same for a single fight, which is what is compiled. A game may know a shorter way to write it."""
        Game.play_round(self, rows)

    def shape(self) -> object:
        """All that rules read of the game besides its tables, if it can say. Games of one shape share a program unseen.

        With None, the rules are traced again for each game, and only the compiling is saved.
        """
        return None

    def likely_changes(self) -> set[str]:
        """A guess at the columns that change in a fight, and the loops that repeat. A good one saves a second trace."""
        return set()

    def costs(self) -> Costs:
        size = len(self.members)
        return Costs(0.006 * size, 5e-8 * size**2, 0.2 + 0.001 * size**2, gain=2)

    def fates(self, rows: Rows) -> Sequence[Values]:
        """As `ending` gives them, asked each round of a team fight. Override it if `ending` is slow."""
        return self.ending(rows).fate

    def sorting(self, rows: Rows) -> Values:
        """After `begin`, a small number for each fight. Like ones are batched together, such as by who goes first."""
        return 0

    def batch_key(self) -> Hashable:
        """Games with the same one, other than None, can be played `with_lineups` each other. It is only for speed."""
        return None

    def with_lineups(self, others: Sequence[Any]) -> "Game":
        """One game with a line-up for this and for each of the others, in which every fight goes as it would alone."""
        raise NotImplementedError

    def drawn_map(self, rows: Rows) -> Sequence[str]:
        """The rows of the map that the one fight being told is on, as it is now; none on open ground."""
        return ()

    def board(self, rows: Rows) -> Board | None:
        """Where everyone stands in the one fight being told."""
        return None
