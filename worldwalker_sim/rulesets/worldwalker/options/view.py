"""One character in one fight, with everyone's sheets."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from worldwalker_sim.rulesets.common.options import CharacterView
from worldwalker_sim.rulesets.contract.options import changed_in_place
from worldwalker_sim.scenario.forms import as_list
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.scalars import as_one_item
from ..model.gear import Weapon
from ..model.sheet import Sheet
from ..reading.library import Library
from ..reading.sheets import SheetReader

#: Keyed by paths as tuples of keys, which no dot in a name can confuse.
Edits = dict[Any, Any]


class View(CharacterView):
    def __init__(self, scenario: Scenario, name: str, library: Library | None = None) -> None:
        super().__init__(scenario, name)
        self.library = library or Library(scenario)

    def of(self, name: str) -> View:
        """The same fight, as another sees it."""
        return View(self.scenario, name, self.library)

    def sheet_of(self, name: str) -> Sheet:
        """With the abilities that it cannot use, since a setting may give it what they lack."""
        sheet = SheetReader(name, self.scenario, self.library).sheet()
        return replace(sheet, abilities=(*sheet.abilities, *sheet.unusable), unusable=())

    @cached_property
    def me(self) -> Sheet:
        return self.sheet_of(self.name)

    @cached_property
    def allies(self) -> list[Sheet]:
        """Everyone else on its side, copies of itself included."""
        names = [member.character for member in self.scenario.members if member.side == self.side]
        names.remove(self.name)
        return [self.sheet_of(name) for name in dict.fromkeys(names)]

    @cached_property
    def foes(self) -> list[Sheet]:
        return [self.sheet_of(name) for name in self.foe_names if name != self.name]

    @property
    def distance(self) -> int:
        """In a day, the longest."""
        return max(each.gap for each in self.scenario.formations) if self.scenario.day else self.scenario.distance

    def changed(self, edits: Edits) -> View:
        """Of sheets, sides and rulings: the gear and the catalogue are taken to be as they were."""
        return View(changed_in_place(self.scenario, edits), self.name, self.library)


def taking_up(view: View, weapon: Weapon) -> tuple[dict[str, Any], list[str]]:
    """The keys of a sheet that put a weapon in its hand, and a few words on what has to make way."""
    spares = as_list(view.scenario.written(("characters", view.name, "weapon")))[1:]
    name = as_one_item(weapon.name)
    values: dict[str, Any] = {"weapon": [name, *spares] if spares else name}
    notes = []
    if magic := [own.entry.name for own in view.me.abilities if own.entry.form.weapon]:
        items = view.scenario.characters[view.name].items
        values["items"] = [text for text in items if view.library.catalogue.take(None, text).entry.name not in magic]
        notes.append(f"in place of {magic[0]}")
    if weapon.two_handed and view.me.shield:
        values["shield"] = "none"
        notes.append("shield dropped")
    return values, notes


def fitted(scenario: Scenario, edits: Mapping[Any, Any]) -> tuple[Edits, str]:
    """The edits, and the dropping of any shield that they leave beside a two-handed weapon."""
    view = View(scenario.changed(edits), "")
    sheets = [view.sheet_of(name) for name, form in view.scenario.characters.items() if form.shield]
    dropped = {("characters", s.name, "shield"): "none" for s in sheets if s.shield and s.weapons[0].two_handed}
    kept = {path: value for path, value in edits.items() if not dropped or scenario.path(path)[:3] not in dropped}
    return kept | dropped, "shield dropped" if dropped else ""
