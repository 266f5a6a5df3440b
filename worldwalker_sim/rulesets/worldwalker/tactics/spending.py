"""Strategies for a hit's Effect Points.

A strategy takes the scene of a hit, with `attacker`, `target`, `points`, `value` (the Effect Value) and `added`, and
gives a `Spending`. `effects.allowed` and `effects.shortfall` say what can be bought and how many boosts it needs.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.values import (
    Table,
    Values,
    anywhere,
    both,
    choose,
    either,
    least,
    look_up,
    most,
    no,
    plus,
    times,
    when,
    wide,
)
from worldwalker_sim.rulesets.worldwalker.abilities.language import tactical
from worldwalker_sim.rulesets.worldwalker.model.tactics import EFFECTS, Buy
from worldwalker_sim.rulesets.worldwalker.rules import effects, gear, points, state
from worldwalker_sim.rulesets.worldwalker.rules.cast import Cast
from worldwalker_sim.rulesets.worldwalker.rules.effects import LEAST_POINTS, Spending, allowed, shortfall
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.tracks import MOST_PIPS

Strategy = Callable[[Scene], Spending]
_TAKES_ALL = ("damage", "sunder")


def by_member(cast: Cast, given: Mapping[int, Strategy]) -> list[tuple[Table, Strategy, bool]]:
    """Each distinct strategy, who uses it, and whether it ever looks beyond damage."""
    wanted = [given.get(place // cast.lineups, sheet.tactics.effects) for place, sheet in enumerate(cast.sheets)]
    cost = cast.battle.rules.unconscious_cost
    return [
        (cast.by_sheet(each == way for each in wanted), way if callable(way) else strategy(way, cost), way != "damage")
        for way in dict.fromkeys(wanted)
    ]


def strategy(way: str | Sequence[Buy], unconscious_cost: int) -> Strategy:
    named = {
        "damage": (),
        "stun": (Buy("knock out", 2),),
        "daze": (Buy("knock out", 1),),
        "knock out": (Buy("knock out", unconscious_cost), Buy("knock out", 2)),
        "disarm": (Buy("disarm", 3), Buy("disarm", 2)),
        "hinder": (Buy("hinder", 2), Buy("hinder", 1)),
        "root": (Buy("root", 2), Buy("root", 1)),
        "grab": (Buy("grab", 1, "not foe.grabbed"),),
        "topple": (Buy("topple", 1, "not foe.prone"),),
    }
    if way in ("greedy", "random"):
        return greedy if way == "greedy" else at_random
    return partial(down_the_list, named.get(way, (Buy(way),)) if isinstance(way, str) else way)


def rest_on_damage(spending: Spending, left: Values) -> Spending:
    spending.bought["damage"] = plus(spending.bought.get("damage", 0), left > 0)
    spending.boosts["damage"] = plus(spending.boosts.get("damage", 0), most(left - 1, 0))
    return spending


def down_the_list(buys: Sequence[Buy], a: Scene) -> Spending:
    if not buys:
        return Spending({"damage": 1}, {"damage": a.points - 1})
    spending, left, needs = Spending(), a.points, dict[str, Values]()
    view = a.new(me=a.attacker, foe=a.target)
    for buy in buys:
        effect, price = buy.effect, 1 if buy.effect in _TAKES_ALL else buy.points or LEAST_POINTS.get(buy.effect, 1)
        if effect not in needs:
            needs[effect] = most(shortfall(a, effect), 0)
        boosts = most(left - 1, 0) if effect in _TAKES_ALL else needs[effect]
        takes = both(allowed(a, effect), left >= boosts + price, spending.bought.get(effect, 0) == 0)
        if buy.condition:
            takes = both(takes, tactical(buy.condition, "hit")(view))
        spending.bought[effect] = plus(spending.bought.get(effect, 0), when(takes, price))
        spending.boosts[effect] = plus(spending.boosts.get(effect, 0), when(takes, boosts))
        left = plus(left, -when(takes, boosts + price))
    return rest_on_damage(spending, left)


def at_random(a: Scene) -> Spending:
    """One effect, drawn from those that can be made to land; the rest goes to damage."""
    options = {}
    for effect in EFFECTS[1:]:
        boosts = a.points - 1 if effect in _TAKES_ALL else most(shortfall(a, effect), 0)
        price = LEAST_POINTS.get(effect, 1)
        options[effect] = price, boosts, both(allowed(a, effect), a.points >= boosts + price)
    drawn = a.rows.chance.pick(a.attacker, "effect", plus(1, *(possible for _, _, possible in options.values())))
    spending, left = Spending(), a.points
    for effect, (price, boosts, possible) in options.items():
        drawn = plus(drawn, -plus(possible))
        takes = both(possible, drawn == 0)
        spending.bought[effect], spending.boosts[effect] = when(takes, price), when(takes, boosts)
        left = plus(left, -when(takes, boosts + price))
    return rest_on_damage(spending, left)


def greedy(a: Scene) -> Spending:
    """Whichever mix of damage with a stun, fatigue, a stolen weapon or an escape takes most from this target now."""
    judge, target = a.fight.judgement, a.target
    if (free := allowed(a, "tire")) is False:
        return down_the_list((), a)

    share_with = judge.shares(target, a.value, a.max_damage)
    # What has been paid for, to make this blow's damage greater, is not thrown away.
    promised = plus(either(a.max_damage, a.no_ddf))

    def damage(left: Values) -> Values:
        return when(left > 0, share_with(plus(a.added, left, -1)))

    plain = damage(a.points)
    extras = _extras(a, plain)
    costs = {effect: most(shortfall(a, effect), 0) + price for effect, (price, _) in extras.items()}
    mixes = [(effect,) for effect in extras] + [("knock out", "tire")] * ("knock out" in extras)
    best, choice = plain, 0
    for number, mix in enumerate(mixes, 1):
        left = plus(a.points, *(-costs[effect] for effect in mix))
        if not anywhere(affordable := both(free, left >= promised)):
            continue
        share = damage(left)
        worth = plus(share, times(plus(*(wide(extras[effect][1]) for effect in mix)), 100 - share) // 100)
        better = both(affordable, worth > best)
        best, choice = choose(better, worth, best), choose(better, number, choice)
    spending, left = Spending(), a.points
    for effect, (price, _) in extras.items():
        takes = either(*(choice == number for number, mix in enumerate(mixes, 1) if effect in mix))
        spending.bought[effect], spending.boosts[effect] = when(takes, price), when(takes, costs[effect] - price)
        left = plus(left, -when(takes, costs[effect]))
    return rest_on_damage(spending, left)


def _extras(a: Scene, plain: Values) -> dict[str, tuple[int, Values]]:
    """The effects worth weighing, each with its price and the share of the target that it is as good as."""
    fight, attacker, target = a.fight, a.attacker, a.target
    judge, alone = fight.judgement, attacker.of(fight.fights_alone)
    # A stun is worth the turn that it hands me; in a team that is also a turn that the foe loses.
    turn = (
        most(judge.pace(a.arm, target), 0 if alone is True else when(no(alone), judge.threat(target, attacker) // 2))
        // 8
    )
    lands = both(state.tier(target, "knocked") < state.STUNNED, no(target.get("just_stunned")))
    extras = {"tire": (1, look_up(_tiring(), plain, least(points.left(a, target, "endurance"), MOST_PIPS)))}
    extras["knock out"] = 2, when(lands, least(turn + 2, 60))
    if anywhere(a.points >= 3) and (stealable := gear.can_be_disarmed(a, target)) is not False:
        extras["disarm"] = 3, when(stealable, _disarming(a))
    if alone is not False and (holdable := both(alone, allowed(a, "grab"), target.get("grabbed_by") == 0)) is not False:
        # In a crowd, a hold leaves the holder open to everyone else.
        extras["grab"] = 1, when(holdable, 24)
    if (grabbed := attacker.get("grabbed_by") > 0) is not False:
        extras["escape"] = 1, when(both(grabbed, effects.allowed(a, "escape")), 15)
    if alone is True:
        return extras
    # In a team, allies' wounds bring a target down sooner, so whatever is not damage has half as long to tell.
    return {effect: (price, choose(alone, worth, worth // 2)) for effect, (price, worth) in extras.items()}


def _disarming(a: Scene) -> Values:
    """By how much of its danger goes with what it holds. A caster's focus can be taken only after its weapon."""
    fight, attacker, target = a.fight, a.attacker, a.target
    judge, arms, held = fight.judgement, fight.arms, target.get("weapon")
    best = fight.book.best_attack(a, target, attacker)
    left_with = judge.pace(target.of(arms.bare), attacker)
    for spare in map(target.of, arms.in_slot if arms.slots > 1 else ()):
        left_with = most(
            left_with, when(both(spare != held, gear.usable(a, target, spare)), judge.pace(spare, attacker))
        )
    left_with = most(left_with, fight.book.pace_without_focus(a, target, attacker))
    now = wide(judge.pace(best, attacker))
    twice = both(arms.spell[best], no(arms.of_weapon("natural")[held]))
    return times(most(now - left_with, 0), choose(twice, 50, 70)) // (now + 20)


@cache
def _tiring() -> ndarray:
    """By the share that damage would take, and pips left. A pip is worth little if wounds will end it sooner."""
    share, left = np.arange(101)[:, None], np.maximum(np.arange(MOST_PIPS + 1), 1)
    toward_collapse = 100 / left * np.minimum(1, 100 / np.maximum(share * left, 1)) ** 2
    return np.array(np.minimum(toward_collapse + np.where(left <= 4, 8, 0), 100), np.int8)
