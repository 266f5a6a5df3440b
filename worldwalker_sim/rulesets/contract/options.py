"""What a game offers to `compare`, `sweep` and `tune`: its options, each as a few edits to a scenario.

`Options` knows no statistics. Its methods are called hundreds of times a command, so they play no fights: only an
option's `watch` does.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from worldwalker_sim.scenario.model import Scenario

#: What `Scenario.changed` takes: {"characters.Knight.weapon": "Mace"}. A path may also be a tuple of keys.
Edits = Mapping[Any, Any]


@dataclass(frozen=True)
class Setting:
    """Another fight in which to try an option. The character keeps its name there, on any side."""

    #: Ends a sentence about the fight: "with a bow", "against an undead foe", "over a three-fight day".
    name: str
    scenario: Scenario


@dataclass(frozen=True)
class Firing:
    """What some fights showed of an option that fired."""

    #: Names any part of it that did not: "its rule 2 never fired".
    note: str = ""


@dataclass(frozen=True)
class Option:
    """One row of a comparison: the fight with `edits` against the fight with `without`."""

    name: str
    edits: Edits = field(default_factory=dict)
    #: Empty for the scenario as it stands. An ability that the character already has is taken away here.
    without: Edits = field(default_factory=dict)
    #: Where both are played, if the scenario itself would not show what the option does.
    setting: Setting | None = None
    #: Further settings in which it is priced, by the field that gets the figure: "day", "stun", "tire".
    also: Mapping[str, Setting] = field(default_factory=dict)
    #: Why no fight can price it, such as "no combat effect". Such a row is listed without numbers.
    not_applicable: str = ""
    #: A few words for the row: "shield dropped", "costs 1 Hero Point".
    note: str = ""
    #: What it costs to acquire, in the `Kind.currency` of its kind.
    cost: float | None = None
    #: Why this fight cannot be altered to suit it, after "it": "needs another kind of fight". No claim about it passes.
    not_tried: str = ""
    #: For one that can go unused: plays so many fights of a scenario that has it, and gives None if it never fired.
    watch: Callable[[Scenario, int], Firing | None] | None = None
    #: Each makes the same option in a further setting, for when it does not come into play in its own.
    elsewhere: Sequence[Callable[[], Option]] = ()
    #: Whether its name, given without a kind, means an option of another kind.
    is_second_meaning: bool = False


def changed_in_place(scenario: Scenario, edits: Edits) -> Scenario:
    """`Scenario.changed`, but everyone starts as far apart as before unless the edits give a distance.

    An unstated distance follows the weapons and numbers, and an option must not be priced together with that move.
    """
    changed = scenario.changed(edits)
    if any(path in ("distance", ("distance",)) for path in edits) or not (scenario.members and changed.members):
        return changed
    before = [formation.gap for formation in scenario.formations]
    stated: dict[Any, int] = {}
    for number, formation in enumerate(changed.formations):
        gap = before[number if number < len(before) else 0]
        if formation.gap != gap and not formation.is_stated:
            stated[("day", number, "distance") if changed.day else ("distance",)] = gap
    return changed.changed(stated) if stated else changed


@dataclass(frozen=True)
class Kind:
    """One thing that can be compared, such as weapons."""

    #: True where a character can have several at once, so that `--pairs` means something.
    combines: bool = False
    #: What `Option.cost` is counted in, in the singular: "Fudge Point", "mojo".
    currency: str = ""
    #: Sentences that name the costs and uses that a fight does not show.
    unseen: Sequence[str] = ()
    #: True where everyone has them all, so that a change to one is felt though no sheet names it.
    is_everyones: bool = False
    #: For a change that nobody's tactics bring into play: the edits that do, and a few words for them.
    put_in_play: Callable[[Scenario], tuple[Edits, str]] | None = None
    #: What the options are measured against, to begin a sentence.
    before: str = "As things stand"
    #: Whether `audit` has a chapter on it.
    is_audited: bool = True


@dataclass(frozen=True)
class Panel:
    """The characters of a comparison that has no file."""

    #: Sheets as a scenario file would give them, for the subject and the opponents. Built-ins need no entry.
    characters: Mapping[str, Mapping[str, Any]]
    #: Who tries the options when the user names nobody.
    subject: str
    #: Each is fought alone, and counts equally. Written as in a side: "Brute" or "Bandit x2". About four to six,
    #: each of whom the subject beats 25-75% of the time.
    opponents: Sequence[str]


@dataclass(frozen=True)
class Scale:
    """The values that a path can take: what `all` means, and what `Fair..Superb` is cut from."""

    values: Sequence[Any]
    #: True for a ladder, worst first; False for a mere list, such as weapons.
    ordered: bool = False


class Options(Protocol):
    """What can be varied about a character, and what each variation takes."""

    #: By name: "weapons", "armor", "shields", "abilities", "items", "strategies", "advancement", "rules"...
    #: "rules" holds each alternative ruling as an option. "changes" needs nothing from the game: leave it out.
    kinds: Mapping[str, Kind]
    #: Varied opponents, for a comparison without a file.
    panel: Panel
    #: What one ladder step is: "one level of attack skill", "+1 to attack".
    step: str

    def of_kind(self, kind: str, scenario: Scenario, character: str, only: Sequence[str] = ()) -> Sequence[Option]:
        """Every option of one of `kinds` for a character who is on a side, homebrew included, in the book's order.

        With `only`, just the options of those names, in that order; an unknown name is refused with the nearest one.
        """

    def stepped(self, scenario: Scenario, character: str, steps: int) -> Edits | None:
        """Edits that move the character's attack skill up or down by whole steps; None past the ladder's end."""

    def scale(self, scenario: Scenario, path: Sequence[str]) -> Scale | None:
        """The values of a full path, such as ("characters", "Knight", "melee"); None if they have no list."""

    def made_legal(self, scenario: Scenario, edits: Edits) -> tuple[Edits, str]:
        """A sweep's edits (by tuple) with whatever else makes them legal, and a note of that: "shield dropped"."""
