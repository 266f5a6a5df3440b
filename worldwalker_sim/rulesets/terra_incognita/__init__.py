"""Terra Incognita, with David Bruns's alternative rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from worldwalker_sim.rulesets.ruleset import Ruleset
from worldwalker_sim.rulesets.terra_incognita.fighter import formation_of, muster
from worldwalker_sim.rulesets.terra_incognita.forms import CharacterForm, SettingsForm
from worldwalker_sim.rulesets.terra_incognita.gear import charted_armor, charted_weapons, data

if TYPE_CHECKING:
    from worldwalker_sim.engine.game import Game
    from worldwalker_sim.rulesets.formation import Formation
    from worldwalker_sim.rulesets.stock import Stock
    from worldwalker_sim.rulesets.workshop import Workshop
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
        from worldwalker_sim.rulesets.terra_incognita.rules.game import TerraGame

        return TerraGame(scenario)

    @cached_property
    def changeable(self) -> Mapping[str, Sequence[str]]:
        weapons = charted_weapons()
        return {"weapons": [*weapons.pieces, *weapons.aliases], "armor": list(charted_armor().pieces)}

    @property
    def stock(self) -> Stock:
        from worldwalker_sim.rulesets.terra_incognita.stock import TerraStock

        return TerraStock()

    @property
    def workshop(self) -> Workshop:
        from worldwalker_sim.rulesets.terra_incognita.workshop import TerraWorkshop

        return TerraWorkshop()


RULESET = TerraIncognita()
