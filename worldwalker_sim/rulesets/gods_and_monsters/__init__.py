"""Gods & Monsters, by Jerry Stratton: a d20 roll against 11, in simultaneous rounds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from worldwalker_sim.rulesets.gods_and_monsters.forms import Character, Settings
from worldwalker_sim.rulesets.gods_and_monsters.gear import book_weapon, read_data
from worldwalker_sim.rulesets.ruleset import Ruleset

if TYPE_CHECKING:
    from worldwalker_sim.engine.game import Game
    from worldwalker_sim.rulesets.formation import Formation
    from worldwalker_sim.rulesets.stock import Stock
    from worldwalker_sim.rulesets.workshop import Workshop
    from worldwalker_sim.scenario.model import Scenario

#: For a key of a character, those that the rules refuse beside it.
_STANDS_IN_FOR = {
    "defense": ("armor", "shield", "helmet", "natural_defense"),
    "damage": ("weapon", "sidearm"),
    "weapon": ("damage",),
    "archetype": ("creature",),
    "creature": ("archetype",),
}


class GodsAndMonsters(Ruleset):
    name = "gods-and-monsters"
    title = "Gods & Monsters"
    unit = "yard"
    character_form = Character
    settings_form = Settings
    stand_ins = ("Orc", "Goblin")
    weapon_keys = ("weapon", "damage")
    attack_keys = ("attack", "archetype", "creature")

    def displaced(self, sheet: Mapping[str, Any], change: Mapping[str, Any]) -> Iterable[str]:
        yield from (key for stated in change for key in _STANDS_IN_FOR.get(stated, ()))
        if weapon := book_weapon(str(change.get("weapon"))):
            yield from ["shield"] * (weapon.hands > 1) + ["sidearm"] * (weapon.use in ("close", "either"))

    def built_in_characters(self) -> Mapping[str, Mapping[str, Any]]:
        return read_data("characters")

    def check(self, scenario: Scenario) -> None:
        from worldwalker_sim.rulesets.gods_and_monsters.building import sheets_of

        sheets_of(scenario, scenario.characters)

    def formations(self, scenario: Scenario) -> Sequence[Formation]:
        from worldwalker_sim.rulesets.gods_and_monsters.building import formation_of, sheets_of

        return [formation_of(scenario, sheets_of(scenario, dict.fromkeys(each.character for each in scenario.members)))]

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
