"""Terra Incognita, with David Bruns's alternative rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from worldwalker_sim.rulesets.common.data_files import data_file
from worldwalker_sim.rulesets.contract.ruleset import Ruleset
from worldwalker_sim.rulesets.terra_incognita.reading.battle import read_battle, read_fighters
from worldwalker_sim.rulesets.terra_incognita.reading.forms import CharacterForm, SettingsForm
from worldwalker_sim.rulesets.terra_incognita.reading.gear import book_gear

if TYPE_CHECKING:
    from worldwalker_sim.engine.formation import Formation
    from worldwalker_sim.engine.game import Game
    from worldwalker_sim.rulesets.contract.options import Options
    from worldwalker_sim.rulesets.contract.reference import Reference
    from worldwalker_sim.scenario.model import Scenario


class TerraIncognita(Ruleset):
    name = "terra-incognita"
    title = "Terra Incognita"
    unit = "metre"
    character_form = CharacterForm
    settings_form = SettingsForm
    stand_ins = ("Thug", "Cultist")
    attack_keys = ("melee", "ranged", "throwing")

    def built_in_characters(self) -> Mapping[str, Mapping[str, Any]]:
        return data_file(self.name, "characters")

    def check(self, scenario: Scenario) -> None:
        read_fighters(scenario, scenario.characters)

    def formations(self, scenario: Scenario) -> Sequence[Formation]:
        return [read_battle(scenario).formation]

    def compile(self, scenario: Scenario) -> Game:
        from worldwalker_sim.rulesets.terra_incognita.game import TerraGame

        return TerraGame(read_battle(scenario))

    @cached_property
    def changeable(self) -> Mapping[str, Sequence[str]]:
        weapons, armor = book_gear()
        return {"weapons": [*weapons.pieces, *weapons.aliases], "armor": list(armor.pieces)}

    @property
    def reference(self) -> Reference:
        from worldwalker_sim.rulesets.terra_incognita.reference import TerraReference

        return TerraReference()

    @property
    def options(self) -> Options:
        from worldwalker_sim.rulesets.terra_incognita.options import TerraOptions

        return TerraOptions()


RULESET = TerraIncognita()
