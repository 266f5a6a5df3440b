"""Everything that one scenario's characters can name."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from worldwalker_sim.rulesets.worldwalker.reading.armory import read_armory
from worldwalker_sim.rulesets.worldwalker.reading.house_rules import differences, read_rules, said
from worldwalker_sim.rulesets.worldwalker.reading.settings import Settings
from worldwalker_sim.scenario.model import Scenario

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import Catalogue

#: The keys, of a scenario and of a character alike, whose names the catalogue knows.
POWERS = ("abilities", "items", "rituals")


class Library:
    """The house rules, gear and catalogue. Mistakes gather in `problems`."""

    def __init__(self, scenario: Scenario) -> None:
        self.settings: Settings = scenario.settings
        self.problems = scenario.problems()
        self.rules = read_rules(self.settings.rules)
        self.armory = read_armory(self.settings, self.problems)
        if any(getattr(holder, kind) for holder in (self.settings, self.settings.changes) for kind in POWERS):
            _ = self.catalogue

    @cached_property
    def catalogue(self) -> Catalogue:
        """Read only when needed, so that a fight without abilities starts sooner."""
        from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import read_catalogue

        homebrew = {kind: getattr(self.settings, kind) for kind in POWERS}
        changes = {kind: getattr(self.settings.changes, kind) for kind in POWERS}
        return read_catalogue(homebrew, changes, self.problems)

    def house_rules(self) -> dict[str, str]:
        """All that differs from the book as ruled, for a result to print."""
        changed = {
            name: said(change) for kind in POWERS for name, change in getattr(self.settings.changes, kind).items()
        }
        return differences(self.rules) | self.armory.changes() | changed
