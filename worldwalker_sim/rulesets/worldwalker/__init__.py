"""Worldwalker Fudge."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.ruleset import Ruleset
from worldwalker_sim.rulesets.worldwalker.reading import book
from worldwalker_sim.rulesets.worldwalker.reading.character import Character
from worldwalker_sim.rulesets.worldwalker.reading.settings import EncounterForm, Settings

if TYPE_CHECKING:
    from worldwalker_sim.engine.formation import Formation
    from worldwalker_sim.engine.game import Game
    from worldwalker_sim.rulesets.contract.best_play import BestPlay
    from worldwalker_sim.rulesets.contract.importer import Importer
    from worldwalker_sim.rulesets.contract.options import Options
    from worldwalker_sim.rulesets.contract.reference import Reference
    from worldwalker_sim.scenario.model import Scenario


class Worldwalker(Ruleset):
    name = "worldwalker"
    title = "Worldwalker Fudge"
    unit = "square"
    character_form = Character
    settings_form = Settings
    encounter_form = EncounterForm
    stand_ins = ("Bandit", "Orc", "Guard", "Skeleton")
    weapon_keys = ("weapon", "natural_weapon")
    attack_keys = ("melee", "ranged", "magic", "attacks")

    def displaced(self, sheet: Mapping[str, Any], change: Mapping[str, Any]) -> Iterable[str]:
        from worldwalker_sim.rulesets.worldwalker.reading.armory import book_armory

        if "weapon" in change and "shield" in sheet:
            # A mistake in the weapon is reported when the sheet is read.
            with suppress(Refusal, ValidationError):
                in_hand = Character.model_validate({"weapon": sheet["weapon"]}).weapon[:1]
                return ["shield" for weapon in in_hand if book_armory().weapons.made(weapon).two_handed]
        return ()

    def built_in_characters(self) -> Mapping[str, Mapping[str, Any]]:
        return book.characters()

    def check(self, scenario: Scenario) -> None:
        from worldwalker_sim.rulesets.worldwalker.reading.battle import check

        check(scenario)

    def formations(self, scenario: Scenario) -> Sequence[Formation]:
        from worldwalker_sim.rulesets.worldwalker.reading.battle import read_battle

        return [encounter.formation for encounter in read_battle(scenario).encounters]

    def compile(self, scenario: Scenario) -> Game:
        from worldwalker_sim.rulesets.worldwalker.game import Fight
        from worldwalker_sim.rulesets.worldwalker.reading.battle import read_battle

        return Fight(read_battle(scenario))

    @property
    def reference(self) -> Reference:
        from worldwalker_sim.rulesets.worldwalker.reference import REFERENCE

        return REFERENCE

    @property
    def options(self) -> Options:
        from worldwalker_sim.rulesets.worldwalker.options import OPTIONS

        return OPTIONS

    @property
    def best_play(self) -> BestPlay:
        from worldwalker_sim.rulesets.worldwalker.best_play import BEST_PLAY

        return BEST_PLAY

    @property
    def importer(self) -> Importer:
        from worldwalker_sim.rulesets.worldwalker.reading.stat_blocks import read_stat_blocks

        return read_stat_blocks


RULESET = Worldwalker()
