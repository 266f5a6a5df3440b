"""Terra Incognita, with David Bruns's alternative rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from worldwalker_sim.rulesets.contract.ruleset import Ruleset
from worldwalker_sim.rulesets.terra_incognita.model.gear import charted_armor, charted_weapons, data
from worldwalker_sim.rulesets.terra_incognita.model.sheet import formation_of, muster
from worldwalker_sim.rulesets.terra_incognita.reading.forms import CharacterForm, SettingsForm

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
        return data("characters")

    def check(self, scenario: Scenario) -> None:
        muster(scenario, scenario.characters)

    def formations(self, scenario: Scenario) -> Sequence[Formation]:
        fighters = muster(scenario, (member.character for member in scenario.members))
        return [formation_of(scenario, [fighters[member.character] for member in scenario.members])]

    def compile(self, scenario: Scenario) -> Game:
        from worldwalker_sim.rulesets.terra_incognita.game import TerraGame

        return TerraGame(scenario)

    @cached_property
    def changeable(self) -> Mapping[str, Sequence[str]]:
        weapons = charted_weapons()
        return {"weapons": [*weapons.pieces, *weapons.aliases], "armor": list(charted_armor().pieces)}

    @property
    def reference(self) -> Reference:
        from worldwalker_sim.rulesets.terra_incognita.reference import TerraReference

        return TerraReference()

    @property
    def options(self) -> Options:
        from worldwalker_sim.rulesets.terra_incognita.options import TerraOptions

        return TerraOptions()


RULESET = TerraIncognita()
