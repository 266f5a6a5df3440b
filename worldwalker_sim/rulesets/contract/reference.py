"""What a game provides for the commands that play no fight: `list`, `show`, `new`, `odds` and `table`.

Each function that takes a `scenario` gets one that may have no characters at all. It is there for the user's house
rules, changes and homebrew, which listings and tables must honour.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from worldwalker_sim.dice.distribution import Distribution
from worldwalker_sim.scenario.forms import Form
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

    @property
    def tags(self) -> list[str]:
        """A character's."""
        return [tag for tag in str(self.facts.get("tags") or "").split(", ") if tag]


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


@dataclass(frozen=True)
class Reference:
    """The game's built-in things, and the exact odds of its rolls."""

    #: Everything of each kind, such as "weapons", "characters" and "rules", in the rulebook's order.
    listings: Mapping[str, Callable[[Scenario], Iterable[BuiltIn]]]
    #: Reads a roll in the game's words, or refuses it.
    odds: Callable[[str, Scenario], Odds]
    #: Each table's function, which is given the user's unchecked text, and its assumptions with their defaults.
    tables: Mapping[str, tuple[Callable[[Mapping[str, str], Scenario], AttackTable], Mapping[str, str]]]
    #: Rolls to try, as `odds` reads them.
    sample_rolls: Sequence[str]
    #: For the kinds of homebrew whose form the game's `settings_form` does not give.
    forms: Mapping[str, type[Form]] = field(default_factory=dict)
    #: The words that homebrew is written in: by heading, each with its meaning.
    vocabulary: Callable[[], Mapping[str, Mapping[str, str]]] = dict
    #: The game's words for levels, each list from the lowest up.
    ladders: Sequence[Sequence[str]] = ()

    def entries(self, kind: str, scenario: Scenario) -> list[BuiltIn]:
        return list(self.listings[kind](scenario))
