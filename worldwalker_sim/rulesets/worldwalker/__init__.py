"""Worldwalker Fudge."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from worldwalker_sim.engine.formation import Formation
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.plans import Knob
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.best_play import BestPlay
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.contract.importer import Importer
from worldwalker_sim.rulesets.contract.ruleset import Ruleset
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import match
from worldwalker_sim.scenario.tree import KeyPath
from .reading.character import CharacterForm
from .reading.settings import EncounterForm, SettingsForm


class Worldwalker(Ruleset):
    name = "worldwalker"
    title = "Worldwalker Fudge"
    unit = "square"
    has_lineups = True
    character_form = CharacterForm
    settings_form = SettingsForm
    encounter_form = EncounterForm
    one_sided_keys = ("map", "surprised", "surprise_roll")
    stand_ins = ("Bandit", "Orc", "Guard", "Skeleton")
    weapon_keys = ("weapon", "natural_weapon")
    attack_keys = ("melee", "ranged", "magic", "attacks")

    def displaced(self, sheet: Mapping[str, Any], change: Mapping[str, Any]) -> Iterable[str]:
        from .reading.gear import book_gear

        if "weapon" in change and "shield" in sheet:
            # A mistake in the weapon is reported when the sheet is read.
            with suppress(Refusal, ValidationError):
                in_hand = CharacterForm.model_validate({"weapon": sheet["weapon"]}).weapon[:1]
                return ["shield" for weapon in in_hand if book_gear().weapons.made(weapon).two_handed]
        return ()

    def built_in_characters(self) -> Mapping[str, Mapping[str, Any]]:
        return {**data_file(self.name, "samples"), **data_file(self.name, "bestiary")}

    def without_absentees(self, scenario: Scenario) -> Mapping[KeyPath, Any]:
        present = [*scenario.sides, *(name for each in scenario.members for name in (each.character, each.name))]
        surprised = [name for name in scenario.settings.surprised if match(name, present)]
        if len(surprised) == len(scenario.settings.surprised):
            return {}
        return {("surprised",): surprised} if surprised else {("surprised",): None, ("surprise_roll",): None}

    def check(self, scenario: Scenario) -> None:
        from .reading.battle import check

        check(scenario)

    def formations(self, scenario: Scenario) -> Sequence[Formation]:
        from .reading.battle import read_battle

        return [encounter.formation for encounter in read_battle(scenario).encounters]

    def knobs(self, scenario: Scenario) -> Sequence[Knob]:
        from .reading.battle import read_battle

        return read_battle(scenario).rehearsing.knobs

    def compile(self, scenario: Scenario) -> Game:
        from .game import WorldwalkerGame
        from .reading.battle import read_battle

        return WorldwalkerGame(read_battle(scenario))

    @property
    def best_play(self) -> BestPlay:
        from .best_play import BEST_PLAY

        return BEST_PLAY

    @property
    def importer(self) -> Importer:
        from .reading.stat_blocks import read_stat_blocks

        return read_stat_blocks


RULESET = Worldwalker()
