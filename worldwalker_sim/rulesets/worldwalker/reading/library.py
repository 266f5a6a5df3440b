"""Everything that one scenario's characters can name."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from worldwalker_sim.rulesets.worldwalker.reading.gear import read_gear
from worldwalker_sim.rulesets.worldwalker.reading.house_rules import RULES
from worldwalker_sim.rulesets.worldwalker.reading.settings import SettingsForm
from worldwalker_sim.scenario.model import Scenario

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import Catalogue

#: The keys, of a scenario and of a character alike, whose names the catalogue knows.
POWERS = ("abilities", "items", "rituals")


class Library:
    """The house rules, gear and catalogue. Mistakes gather in `problems`."""

    def __init__(self, scenario: Scenario) -> None:
        self.settings: SettingsForm = scenario.settings
        self.problems = scenario.problems()
        self.rules = RULES.read(self.settings.rules)
        self.gear = read_gear(self.settings, self.problems)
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
        changed = [(kind, name) for kind in POWERS for name in getattr(self.settings.changes, kind)]
        found = RULES.differences(self.rules) | self.gear.changes()
        return found | dict(line for kind, name in changed for line in self._changes_to(kind, name))

    def _changes_to(self, kind: str, name: str) -> Iterator[tuple[str, str]]:
        """Each changed number, and the bare fact of any other change."""
        from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import read_catalogue

        unchanged = read_catalogue({each: getattr(self.settings, each) for each in POWERS}, {}, self.problems)
        new, old = self.catalogue.find(name, kind), unchanged.find(name, kind)
        yield from (
            (f"{new.name} {key}", value)
            for key, value in new.form.numbers.items()
            if value != old.form.numbers.get(key)
        )
        if new.form.model_copy(update={"numbers": old.form.numbers}).model_dump() != old.form.model_dump():
            yield new.name, "rewritten"
