"""What a game provides for the commands that play no fight: `list`, `show`, `new`, `odds` and `table`.

Each method that takes a `scenario` gets one that may have no characters at all. It is there for the user's house
rules, changes and homebrew, which listings and tables must honour.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from worldwalker_sim.dice.distribution import Distribution
from worldwalker_sim.scenario.model import Scenario

Cell = str | int | float | bool | None


@dataclass(frozen=True)
class BuiltIn:
    """One built-in thing: a row of `list`, and what `show` prints."""

    name: str
    #: The rest of its row. Every entry of a kind has the same keys, in the same order.
    facts: Mapping[str, Cell]
    #: A scenario fragment that loads back, such as {"characters": {"Orc": {...}}}. `show` adds the `ruleset` key.
    fragment: Mapping[str, Any]
    #: Printed as a comment above the fragment.
    comment: str = ""
    #: Other names by which `show` finds it.
    aliases: Sequence[str] = ()


@dataclass(frozen=True)
class Odds:
    """The exact odds of one roll."""

    #: Of the result; for an opposed roll, of the margin.
    results: Distribution
    #: What the numbers are called on an axis: "Result" or "Margin".
    measure: str = "Result"
    #: The game's word for a result, where it has one: {0: "Fair", 1: "Good"}.
    words: Mapping[int, str] = field(default_factory=dict)
    #: Named chances, the headline first: {"Success": 0.74, "Critical": 0.02}.
    chances: Mapping[str, float] = field(default_factory=dict)
    #: What else a result brings, as further columns: {"effect_points": {0: 1, 1: 2}}. A missing result brings 0.
    extras: Mapping[str, Mapping[int, int]] = field(default_factory=dict)
    #: Sentences on how the roll was read, such as that it has no fixed value.
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class AttackTable:
    """An exact table of one attack. Its rows are tidy; it is printed and drawn as a grid of `down` by `across`."""

    title: str
    #: Flat rows in display order, all with the same keys. Floats are chances, unless named in `amounts`.
    rows: Sequence[Mapping[str, Cell]]
    down: str
    across: str
    #: The key whose chance fills the grid.
    measure: str
    #: Every assumption by name, as it was used: the defaults with the user's changes.
    assumptions: Mapping[str, str]
    amounts: Sequence[str] = ()
    notes: Sequence[str] = ()


class Reference(Protocol):
    """The game's built-in things, and the exact odds of its rolls."""

    @property
    def kinds(self) -> Sequence[str]:
        """What can be listed, such as "weapons", "armor", "characters" and "rules"."""

    @property
    def tables(self) -> Mapping[str, Mapping[str, str]]:
        """Each table ("hits", "wounds") with the names and defaults of its assumptions. May be empty."""

    def entries(self, kind: str, scenario: Scenario) -> Sequence[BuiltIn]:
        """Everything of one of `kinds`, in the rulebook's order."""

    def starter(self) -> str:
        """A commented scenario file that runs as it stands."""

    def odds(self, roll: str, scenario: Scenario) -> Odds:
        """Read a roll in the game's words, or raise `Refusal`.

        Plain dice are `Odds(dice.notation.distribution(roll))`, which also gives a fitting refusal for nonsense.
        """

    def table(self, name: str, assumptions: Mapping[str, str], scenario: Scenario) -> AttackTable:
        """One of `tables`. `assumptions` has every one of its names; the values are the user's unchecked text."""
