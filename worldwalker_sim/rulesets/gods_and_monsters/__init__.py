"""Gods & Monsters, by Jerry Stratton: a d20 roll against 11, in simultaneous rounds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from worldwalker_sim.rulesets.contract.ruleset import Ruleset
from worldwalker_sim.rulesets.gods_and_monsters.reading.forms import Character, Settings
from worldwalker_sim.rulesets.gods_and_monsters.reading.gear import book_weapon, read_data

if TYPE_CHECKING:
    from worldwalker_sim.engine.formation import Formation
    from worldwalker_sim.engine.game import Game
    from worldwalker_sim.rulesets.contract.options import Options
    from worldwalker_sim.rulesets.contract.reference import Reference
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
        from worldwalker_sim.rulesets.gods_and_monsters.reading.sheets import sheets_of

        sheets_of(scenario, scenario.characters)

    def formations(self, scenario: Scenario) -> Sequence[Formation]:
        from worldwalker_sim.rulesets.gods_and_monsters.reading.sheets import formation_of, sheets_of

        return [formation_of(scenario, sheets_of(scenario, dict.fromkeys(each.character for each in scenario.members)))]

    def compile(self, scenario: Scenario) -> Game:
        from worldwalker_sim.rulesets.gods_and_monsters.game import Conflict

        return Conflict(scenario)

    @property
    def reference(self) -> Reference:
        from worldwalker_sim.rulesets.gods_and_monsters.reference import Shelves

        return Shelves()

    @property
    def options(self) -> Options:
        from worldwalker_sim.rulesets.gods_and_monsters.options import GodsOptions

        return GodsOptions()


RULESET = GodsAndMonsters()
