"""Terra Incognita, with David Bruns's alternative rules."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from worldwalker_sim.engine.formation import Formation
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.plans import Knob
from worldwalker_sim.rulesets.contract.ruleset import Ruleset
from worldwalker_sim.scenario.model import Scenario
from .reading.battle import read_battle, read_fighters
from .reading.forms import CharacterForm, SettingsForm
from .reading.gear import book_gear


class TerraIncognita(Ruleset):
    name = "terra-incognita"
    title = "Terra Incognita"
    unit = "metre"
    character_form = CharacterForm
    settings_form = SettingsForm
    stand_ins = ("Thug", "Cultist")
    attack_keys = ("melee", "ranged", "throwing")

    def check(self, scenario: Scenario) -> None:
        read_fighters(scenario, scenario.characters)

    def formations(self, scenario: Scenario) -> Sequence[Formation]:
        return [read_battle(scenario).formation]

    def knobs(self, scenario: Scenario) -> Sequence[Knob]:
        return read_battle(scenario).rehearsing.knobs

    def compile(self, scenario: Scenario) -> Game:
        from .game import TerraGame

        return TerraGame(read_battle(scenario))

    @cached_property
    def changeable(self) -> Mapping[str, Sequence[str]]:
        weapons, armor = book_gear()
        return {"weapons": [*weapons.pieces, *weapons.aliases], "armor": list(armor.pieces)}


RULESET = TerraIncognita()
