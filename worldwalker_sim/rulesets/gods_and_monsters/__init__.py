"""Gods & Monsters, by Jerry Stratton: a d20 roll against 11, in simultaneous rounds."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from worldwalker_sim.engine.formation import Formation
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.plans import Knob
from worldwalker_sim.rulesets.contract.ruleset import Ruleset
from worldwalker_sim.scenario.model import Scenario
from .reading.battle import read_battle, read_characters
from .reading.forms import CharacterForm, SettingsForm
from .reading.gear import book_gear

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
    character_form = CharacterForm
    settings_form = SettingsForm
    stand_ins = ("Orc", "Goblin")
    weapon_keys = ("weapon", "damage")
    attack_keys = ("attack", "archetype", "creature")

    def displaced(self, sheet: Mapping[str, Any], change: Mapping[str, Any]) -> Iterable[str]:
        yield from (key for stated in change for key in _STANDS_IN_FOR.get(stated, ()))
        weapons = book_gear().weapons
        if weapon := weapons.pieces.get(weapons.match(str(change.get("weapon"))) or ""):
            yield from ["shield"] * (weapon.hands > 1) + ["sidearm"] * (weapon.use in ("close", "either"))

    def check(self, scenario: Scenario) -> None:
        read_characters(scenario, scenario.characters)

    def formations(self, scenario: Scenario) -> Sequence[Formation]:
        return [read_battle(scenario).formation]

    def knobs(self, scenario: Scenario) -> Sequence[Knob]:
        return read_battle(scenario).rehearsing.knobs

    def compile(self, scenario: Scenario) -> Game:
        from .game import GodsGame

        return GodsGame(read_battle(scenario))


RULESET = GodsAndMonsters()
