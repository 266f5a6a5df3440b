"""Worldwalker's part of `solve`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.plans import Plans
from worldwalker_sim.rulesets.contract.best_play import Changes, DecisionModel, Knobs, Plan, Strategy
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find
from ..game import WorldwalkerGame
from ..model.battle import Battle
from ..model.effects import DAMAGE, Effects
from ..model.ladder import INCAPACITATED, WOUNDS
from ..model.tactics import BLOCKING, SPENDING, TARGETING, Tactics
from ..reading.battle import read_battle
from ..reading.library import Library
from ..tactics import strategies
from .search import HitDecisions, purchases

USUAL_MENU = ("damage", "knock out", "tire")
_TIERS = {"stun": "knock out", "daze": "knock out", "unconscious": "knock out"}
_PLANS = {"damage": (), "stun": ("stun",), "daze": ("daze",), "knock out": ("unconscious", "stun"), "tire": ("tire",)}
_PROMISING = ("damage", "stun", "tire", "disarm", "grab", "greedy")


def _mixes(effects: Effects, open_to: Sequence[str]) -> Iterator[list[list[str]]]:
    """Lists that no named strategy covers, in groups that buy the same effects."""
    stun, take = effects["knock out"].tier("stun"), effects["disarm"].tier("take")
    stuns, takes = "knock out" in open_to and not stun.is_banned, "disarm" in open_to and not take.is_banned
    wide, wider = (f"stun if attack.points >= {stun.price + spare}" for spare in (1, 2))
    if stuns and "tire" in open_to:
        yield [["stun", "tire"], ["tire", "stun"], [wide, "tire"]]
    if stuns:
        yield [[wide], [wider]]
    if stuns and takes:
        yield [[f"disarm x{take.price}", "stun"]]
    if takes:
        yield [[f"disarm x{take.price}"]]
    for effect in effects.choices:
        if effect.is_new and effect.key in open_to:
            fresh = f" and not foe.suffers({effect.key})" * bool(effect.ability.marks)
            lines = [f"{name} if attack.points > {price}{fresh}" for name, price in purchases(effect).items()]
            yield [[line] for line in lines] + [["stun", lines[0]]] * stuns


class _BestPlay:
    wounds: Sequence[str] = WOUNDS[:INCAPACITATED]

    def wound(self, game: Game, who: Who, level: int) -> None:
        assert isinstance(game, WorldwalkerGame)
        who.set("wounds", game.tables.wounds.state_of([level]))

    def menu(self, scenario: Scenario, effects: Sequence[str]) -> tuple[str, ...]:
        known = Library(scenario).effects
        usual = [*USUAL_MENU, *(effect.key for effect in known if effect.is_new)]
        named = {find(effect, [*known.by_key, "all"], "effect", _TIERS) for effect in effects or usual}
        return known[DAMAGE].name, *(effect.name for effect in known.choices if named & {effect.key, "all"})

    def decision_model(self, scenario: Scenario, deciders: Sequence[int], menu: Sequence[str]) -> DecisionModel:
        battle = read_battle(scenario)
        # Stated tactics that buy only damage would let the rules call a stalemate that a decider could break.
        free = {index: replace(battle.sheets[index].tactics, effects="greedy") for index in deciders}
        return HitDecisions(_with_tactics(battle, free), deciders, [effect.lower() for effect in menu[1:]])

    def strategies(self, scenario: Scenario) -> list[Strategy]:
        effects, found = Library(scenario).effects, []
        for way in strategies.strategies(effects):
            if not strategies.is_banned(way, effects):
                effect = strategies.effect_of(way, effects)
                name, promising = effect.name if effect else "", way in _PROMISING or bool(effect and effect.is_new)
                found.append(Strategy(way, {"effects": way}, name, _plan(way, effects), promising))
        return found

    def knobs(self, scenario: Scenario, members: Sequence[int], menu: Sequence[str] | None) -> Knobs:
        is_duel, ways = len(scenario.members) == 2, self.strategies(scenario)
        named = [each.name for each in ways if (each.effect in menu if menu else each.promising or is_duel)]
        effects = Library(scenario).effects
        open_to = [effect.key for effect in effects.choices if menu is None or effect.name in menu]
        mixes = [mix for lists in _mixes(effects, open_to) for mix in lists[: None if is_duel else 1]]
        knobs: dict[str, Sequence[Any]] = {"effects": [*named, *mixes], "block": BLOCKING, "points": SPENDING}
        knobs |= dict.fromkeys(("abilities", "manoeuvres"), (True, False))
        knobs |= {} if is_duel else {"target": TARGETING}
        battle = read_battle(scenario)
        plans = Plans([battle.rehearsing])

        def is_stated(key: str, value: Any) -> bool:
            unplanned = all(plans.chosen(index, key)[0] is None for index in members)
            return unplanned and all(getattr(battle.sheets[index].tactics, key) == value for index in members)

        # A narrowed search starts from damage alone, so there the stated strategy is a candidate like any other.
        return {k: [v for v in tried if (menu and k == "effects") or not is_stated(k, v)] for k, tried in knobs.items()}

    def overrides(self, changes: Changes, key: str) -> bool:
        family = key.partition(".")[0]
        return family in changes or ("effects" in changes and family in ("buy", "damage_first"))

    def game(self, scenario: Scenario, changes: Mapping[int, Changes]) -> Game:
        tactics, read = {}, dict[object, Tactics]()
        for index, change in changes.items():
            if (alike := (name := scenario.members[index].character, repr(change))) not in read:
                edits = {("characters", name, "tactics", key): value for key, value in change.items()}
                read[alike] = read_battle(scenario.changed(edits)).sheets[index].tactics
            tactics[index] = read[alike]
        return WorldwalkerGame(_with_tactics(read_battle(scenario), tactics))


def _plan(way: str, effects: Effects) -> Plan | None:
    effect = strategies.effect_of(way, effects)
    if way not in _PLANS or not effect or effect.use:
        return None
    return tuple(name for name in _PLANS[way] if name in purchases(effect))


def _with_tactics(battle: Battle, tactics: Mapping[int, Tactics]) -> Battle:
    sheets = (replace(sheet, tactics=tactics.get(index, sheet.tactics)) for index, sheet in enumerate(battle.sheets))
    return replace(battle, sheets=tuple(sheets))


BEST_PLAY = _BestPlay()
