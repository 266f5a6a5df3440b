"""One character in one fight, as the options see it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from worldwalker_sim.rulesets.worldwalker.reading.library import Library
from worldwalker_sim.rulesets.worldwalker.reading.sheets import SheetReader
from worldwalker_sim.rulesets.worldwalker.sheet import Sheet
from worldwalker_sim.scenario.model import Scenario

#: Keyed by paths as tuples of keys, which no dot in a name can confuse.
Edits = dict[Any, Any]


class Bench:
    def __init__(self, scenario: Scenario, name: str) -> None:
        self.scenario, self.name = scenario, name
        self.library = Library(scenario)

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

    def written(self, *keys: str) -> Any:
        return self.scenario.written(("characters", self.name, *keys))

    def edits(self, values: Mapping[str, Any], name: str = "") -> Edits:
        """Edits to a sheet, its own by default, from keys such as `start.fudge_points`."""
        return {("characters", name or self.name, *key.split(".")): value for key, value in values.items()}

    def changed(self, edits: Edits) -> Bench:
        return Bench(self.scenario.changed(edits), self.name)


def fitted(scenario: Scenario, edits: Mapping[Any, Any]) -> tuple[Edits, str]:
    """The edits, and the dropping of any shield that they leave beside a two-handed weapon."""
    bench = Bench(scenario.changed(edits), "")
    sheets = [bench.sheet_of(name) for name, form in bench.scenario.characters.items() if form.shield]
    dropped = {("characters", s.name, "shield"): "none" for s in sheets if s.shield and s.weapons[0].two_handed}
    kept = {path: value for path, value in edits.items() if not dropped or scenario.path(path)[:3] not in dropped}
    return kept | dropped, "shield dropped" if dropped else ""
