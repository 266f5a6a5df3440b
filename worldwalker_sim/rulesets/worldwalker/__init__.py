"""Worldwalker Fudge."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from worldwalker_sim.rulesets.ruleset import Ruleset
from worldwalker_sim.rulesets.worldwalker.reading import book
from worldwalker_sim.rulesets.worldwalker.reading.character import Character
from worldwalker_sim.rulesets.worldwalker.reading.settings import EncounterForm, Settings

if TYPE_CHECKING:
    from worldwalker_sim.engine.game import Game
    from worldwalker_sim.rulesets.best_play import BestPlay
    from worldwalker_sim.rulesets.stock import Stock
    from worldwalker_sim.rulesets.workshop import Workshop
    from worldwalker_sim.scenario.model import Scenario
    from worldwalker_sim.scenario.pasted import Imported


class Worldwalker(Ruleset):
    name = "worldwalker"
    title = "Worldwalker Fudge"
    character_form = Character
    settings_form = Settings
    encounter_form = EncounterForm
    stand_ins = ("Bandit", "Orc", "Guard", "Skeleton")

    def built_in_characters(self) -> Mapping[str, Mapping[str, Any]]:
        return book.characters()

    def check(self, scenario: Scenario) -> None:
        from worldwalker_sim.rulesets.worldwalker.reading.battle import check

        check(scenario)

    def compile(self, scenario: Scenario) -> Game:
        from worldwalker_sim.rulesets.worldwalker.reading.battle import read_battle
        from worldwalker_sim.rulesets.worldwalker.rules.fight import Fight

        return Fight(read_battle(scenario))

    @property
    def stock(self) -> Stock:
        from worldwalker_sim.rulesets.worldwalker.stock import STOCK

        return STOCK

    @property
    def workshop(self) -> Workshop:
        from worldwalker_sim.rulesets.worldwalker.workshop import WORKSHOP

        return WORKSHOP

    @property
    def best_play(self) -> BestPlay:
        from worldwalker_sim.rulesets.worldwalker.best_play import BEST_PLAY

        return BEST_PLAY

    def read_stat_blocks(self, text: str, scenario: Scenario) -> Imported:
        from worldwalker_sim.rulesets.worldwalker.stat_blocks import read_stat_blocks

        return read_stat_blocks(text, scenario)


RULESET = Worldwalker()
