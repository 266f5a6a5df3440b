"""Worldwalker's part of `solve`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import Game
from worldwalker_sim.rulesets.contract.best_play import Changes, DecisionModel, Knobs, Strategy
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find
from ..game import WorldwalkerGame
from ..model.battle import Battle
from ..model.ladder import INCAPACITATED, WOUNDS
from ..model.tactics import BLOCKING, EFFECTS, SPENDING, STRATEGIES, TARGETING, Tactics
from ..reading.battle import read_battle
from .search import HitDecisions

USUAL_MENU = ("damage", "knock out", "tire")
_TIERS = {"stun": "knock out", "daze": "knock out", "unconscious": "knock out"}
_PLANS = {"damage": (), "stun": ("stun",), "daze": ("daze",), "knock out": ("unconscious", "stun"), "tire": ("tire",)}
_PROMISING = ("damage", "stun", "tire", "disarm", "grab", "greedy")
_MIXES = {
    ("knock out", "tire"): (["stun", "tire"], ["tire", "stun"], ["stun if attack.points >= 3", "tire"]),
    ("knock out",): (["stun if attack.points >= 3"], ["stun if attack.points >= 4"]),
    ("disarm", "knock out"): (["disarm x3", "stun"],),
    ("disarm",): (["disarm x3"],),
}
"""Lists that no named strategy covers, by the effects that they buy."""


class _BestPlay:
    wounds: Sequence[str] = WOUNDS[:INCAPACITATED]

    def wound(self, game: Game, who: Who, level: int) -> None:
        assert isinstance(game, WorldwalkerGame)
        who.set("wounds", game.tables.wounds.state_of([level]))

    def menu(self, effects: Sequence[str]) -> tuple[str, ...]:
        named = {find(effect, [*EFFECTS, "all"], "effect", _TIERS) for effect in effects or USUAL_MENU}
        return tuple(effect.title() for effect in EFFECTS if named & {effect, "all"} or effect == "damage")

    def decision_model(self, scenario: Scenario, deciders: Sequence[int], menu: Sequence[str]) -> DecisionModel:
        battle = read_battle(scenario)
        # Stated tactics that buy only damage would let the rules call a stalemate that a decider could break.
        free = {index: replace(battle.sheets[index].tactics, effects="greedy") for index in deciders}
        return HitDecisions(_with_tactics(battle, free), deciders, [effect.lower() for effect in menu[1:]])

    def strategies(self, scenario: Scenario) -> list[Strategy]:
        def effect(name: str) -> str:
            return _TIERS.get(name, name).title() if name in (*EFFECTS, *_TIERS) else ""

        return [Strategy(way, {"effects": way}, effect(way), _PLANS.get(way), way in _PROMISING) for way in STRATEGIES]

    def knobs(self, scenario: Scenario, members: Sequence[int], menu: Sequence[str] | None) -> Knobs:
        is_duel, strategies = len(scenario.members) == 2, self.strategies(scenario)
        named = [each.name for each in strategies if (each.effect in menu if menu else each.promising or is_duel)]
        open_to = EFFECTS if menu is None else [effect.lower() for effect in menu]
        open_lists = (lists for needs, lists in _MIXES.items() if set(needs) <= set(open_to))
        mixes = [mix for lists in open_lists for mix in lists[: None if is_duel else 1]]
        knobs: dict[str, Sequence[Any]] = {"effects": [*named, *mixes], "block": BLOCKING, "points": SPENDING}
        knobs |= dict.fromkeys(("abilities", "manoeuvres"), (True, False))
        knobs |= {} if is_duel else {"target": TARGETING}
        sheets = read_battle(scenario).sheets

        def is_stated(key: str, value: Any) -> bool:
            return all(getattr(sheets[index].tactics, key) == value for index in members)

        # A narrowed search starts from damage alone, so there the stated strategy is a candidate like any other.
        return {k: [v for v in tried if (menu and k == "effects") or not is_stated(k, v)] for k, tried in knobs.items()}

    def game(self, scenario: Scenario, changes: Mapping[int, Changes]) -> Game:
        edits = {
            ("characters", scenario.members[index].character, "tactics", key): value
            for index, change in changes.items()
            for key, value in change.items()
        }
        characters = {scenario.members[index].character: change for index, change in changes.items()}
        if all(characters.get(member.character) == changes.get(index) for index, member in enumerate(scenario.members)):
            return scenario.changed(edits).game()
        tactics = {}
        for index, change in changes.items():
            path = ("characters", scenario.members[index].character, "tactics")
            changed = scenario.changed({(*path, key): value for key, value in change.items()})
            tactics[index] = read_battle(changed).sheets[index].tactics
        return WorldwalkerGame(_with_tactics(read_battle(scenario), tactics))


def _with_tactics(battle: Battle, tactics: Mapping[int, Tactics]) -> Battle:
    sheets = (replace(sheet, tactics=tactics.get(index, sheet.tactics)) for index, sheet in enumerate(battle.sheets))
    return replace(battle, sheets=tuple(sheets))


BEST_PLAY = _BestPlay()
