"""One character in one fight, as the options see it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from worldwalker_sim.rulesets.contract.options import changed_in_place
from worldwalker_sim.rulesets.worldwalker.model.gear import Weapon
from worldwalker_sim.rulesets.worldwalker.model.sheet import Sheet
from worldwalker_sim.rulesets.worldwalker.reading.library import Library
from worldwalker_sim.rulesets.worldwalker.reading.sheets import SheetReader
from worldwalker_sim.scenario.forms import as_list
from worldwalker_sim.scenario.model import Scenario

#: Keyed by paths as tuples of keys, which no dot in a name can confuse.
Edits = dict[Any, Any]


class Bench:
    def __init__(self, scenario: Scenario, name: str, library: Library | None = None) -> None:
        self.scenario, self.name = scenario, name
        self.library = library or Library(scenario)

    def of(self, name: str) -> Bench:
        """The same fight, as another sees it."""
        return Bench(self.scenario, name, self.library)

    def sheet_of(self, name: str) -> Sheet:
        return SheetReader(name, self.scenario, self.library).sheet()

    @cached_property
    def me(self) -> Sheet:
        return self.sheet_of(self.name)

    @cached_property
    def side(self) -> int:
        return next((member.side for member in self.scenario.members if member.character == self.name), 0)

    @cached_property
    def allies(self) -> list[Sheet]:
        """Everyone else on its side, copies of itself included."""
        names = [member.character for member in self.scenario.members if member.side == self.side]
        names.remove(self.name)
        return [self.sheet_of(name) for name in dict.fromkeys(names)]

    @cached_property
    def foes(self) -> list[Sheet]:
        names = dict.fromkeys(member.character for member in self.scenario.members if member.side != self.side)
        return [self.sheet_of(name) for name in names if name != self.name]

    @property
    def distance(self) -> int:
        """In a day, the longest."""
        return max(each.gap for each in self.scenario.formations) if self.scenario.day else self.scenario.distance

    def written(self, *keys: str) -> Any:
        return self.scenario.written(("characters", self.name, *keys))

    def edits(self, values: Mapping[str, Any], name: str = "") -> Edits:
        """Edits to a sheet, its own by default, from keys such as `start.fudge_points`."""
        return {("characters", name or self.name, *key.split(".")): value for key, value in values.items()}

    def changed(self, edits: Edits) -> Bench:
        """Of sheets, sides and rulings: the gear and the catalogue are taken to be as they were."""
        return Bench(changed_in_place(self.scenario, edits), self.name, self.library)


def taking_up(bench: Bench, weapon: Weapon) -> tuple[dict[str, Any], list[str]]:
    """The keys of a sheet that put a weapon in its hand, and a few words on what has to make way."""
    values: dict[str, Any] = {"weapon": weapon.name}
    if spares := as_list(bench.written("weapon"))[1:]:
        values["weapon"] = [weapon.name, *spares]
    notes = []
    if magic := [own.entry.name for own in bench.me.abilities if own.entry.weapon]:
        items = bench.scenario.characters[bench.name].items
        values["items"] = [text for text in items if bench.library.catalogue.take(None, text).entry.name not in magic]
        notes.append(f"in place of {magic[0]}")
    if weapon.two_handed and bench.me.shield:
        values["shield"] = "none"
        notes.append("shield dropped")
    return values, notes


def fitted(scenario: Scenario, edits: Mapping[Any, Any]) -> tuple[Edits, str]:
    """The edits, and the dropping of any shield that they leave beside a two-handed weapon."""
    bench = Bench(scenario.changed(edits), "")
    sheets = [bench.sheet_of(name) for name, form in bench.scenario.characters.items() if form.shield]
    dropped = {("characters", s.name, "shield"): "none" for s in sheets if s.shield and s.weapons[0].two_handed}
    kept = {path: value for path, value in edits.items() if not dropped or scenario.path(path)[:3] not in dropped}
    return kept | dropped, "shield dropped" if dropped else ""
