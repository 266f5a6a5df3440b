"""Gods & Monsters, by Jerry Stratton: a d20 roll against 11, in simultaneous rounds."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from worldwalker_sim.rulesets.gods_and_monsters.forms import Character, Settings
from worldwalker_sim.rulesets.gods_and_monsters.gear import read_data
from worldwalker_sim.rulesets.ruleset import Ruleset

if TYPE_CHECKING:
    from worldwalker_sim.engine.game import Game
    from worldwalker_sim.rulesets.stock import Stock
    from worldwalker_sim.rulesets.workshop import Workshop
    from worldwalker_sim.scenario.model import Scenario


class GodsAndMonsters(Ruleset):
    name = "gods-and-monsters"
    title = "Gods & Monsters"
    character_form = Character
    settings_form = Settings
    stand_ins = ("Orc", "Goblin")

    def built_in_characters(self) -> Mapping[str, Mapping[str, Any]]:
        return read_data("characters")

    def check(self, scenario: Scenario) -> None:
        from worldwalker_sim.rulesets.gods_and_monsters.building import sheets_of

        sheets_of(scenario, scenario.characters)

    def compile(self, scenario: Scenario) -> Game:
        from worldwalker_sim.rulesets.gods_and_monsters.game import Conflict

        return Conflict(scenario)

    @property
    def stock(self) -> Stock:
        from worldwalker_sim.rulesets.gods_and_monsters.stock import Shelves

        return Shelves()

    @property
    def workshop(self) -> Workshop:
        from worldwalker_sim.rulesets.gods_and_monsters.workshop import Options

        return Options()


RULESET = GodsAndMonsters()
