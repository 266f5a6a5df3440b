"""Everything that one scenario's characters can name."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import match, quoted
from ..model.effects import CombatEffect, Effects
from . import effect_notes
from .gear import read_gear
from .house_rules import RULES
from .settings import SettingsForm

if TYPE_CHECKING:
    from ..abilities.catalogue import Catalogue

#: The keys, of a scenario and of a character alike, whose names the catalogue knows.
POWERS = ("abilities", "items", "rituals")


class Library:
    """The house rules, gear, catalogue and combat effects. Mistakes gather in `problems`."""

    def __init__(self, scenario: Scenario) -> None:
        settings: SettingsForm = scenario.settings
        self.problems = scenario.problems()
        self.rules = RULES.read(settings.rules)
        self.gear = read_gear(settings, self.problems)
        self._homebrew = {kind: getattr(settings, kind) for kind in POWERS}
        self._changes = {kind: getattr(settings.changes, kind) for kind in POWERS}
        if any(self._homebrew.values()) or any(self._changes.values()):
            _ = self.catalogue
        self._new_effects, self._effect_changes = settings.effects, settings.changes.effects
        if self._new_effects or self._effect_changes:
            _ = self.effects
        for name in self._new_effects:
            # Their marks would share a name, and `--set NAME.number` would mean either.
            if known := match(name, self.catalogue.entries(None)):
                self.problems.add(
                    ("effects", name), f"{quoted(known)} is an ability, item or ritual. Use another name."
                )

    @cached_property
    def catalogue(self) -> "Catalogue":
        """Read only when needed, so that a fight without abilities starts sooner."""
        from ..abilities.catalogue import read_catalogue

        return read_catalogue(self._homebrew, self._changes, self.problems)

    @cached_property
    def effects(self) -> Effects:
        return self._effects_with(self._effect_changes)

    def _effects_with(self, changes: Mapping[str, Any]) -> Effects:
        from .effects import read_effects

        return read_effects(self._new_effects, changes, self.rules.unconscious_cost, self.problems)

    def house_rules(self) -> dict[str, str]:
        """All that differs from the book as ruled, for a result to print."""
        found = RULES.differences(self.rules) | self.gear.changes()
        for kind, names in self._changes.items():
            for name in names:
                found.update(self._changes_to(kind, name))
        return found | {name: value for effect in self.effects for name, value in self.changes_to_effect(effect)}

    def changes_to_effect(self, effect: CombatEffect) -> list[tuple[str, str]]:
        return [] if effect.is_built_in else effect_notes.differences(effect, self._effects_with({}))

    def _changes_to(self, kind: str, name: str) -> Iterator[tuple[str, str]]:
        """Each changed number, and the bare fact of any other change."""
        from ..abilities.catalogue import read_catalogue

        new = self.catalogue.find(name, kind)
        old = read_catalogue(self._homebrew, {}, self.problems).find(name, kind)
        for key, value in new.form.numbers.items():
            if value != old.form.numbers.get(key):
                yield f"{new.name} {key}", value
        if new.form.model_copy(update={"numbers": old.form.numbers}).model_dump() != old.form.model_dump():
            yield new.name, "rewritten"
