"""Strategies for a hit's Effect Points."""

from collections.abc import Iterator, Sequence
from functools import cache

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
from ..abilities import estimates
from ..abilities.language import tactical
from ..model.sheet import Sheet
from ..model.tactics import EFFECTS, Buy
from ..rules import gear, points, state
from ..rules.effects import LEAST_POINTS, TAKING_ALL, allowed, shortfall
from ..rules.happenings import Hit, Viewpoint
from ..rules.policy import Spending
from ..rules.sheet_tables import SheetTables
from ..rules.tracks import MOST_PIPS
from .disarm_worth import worth_of_disarm

_LISTS = {
    "damage": (),
    "stun": (Buy("knock out", 2),),
    "daze": (Buy("knock out", 1),),
    "disarm": (Buy("disarm", 3), Buy("disarm", 2)),
    "hinder": (Buy("hinder", 2), Buy("hinder", 1)),
    "root": (Buy("root", 2), Buy("root", 1)),
    "grab": (Buy("grab", 1, "not foe.grabbed"),),
    "topple": (Buy("topple", 1, "not foe.prone"),),
}


class EffectTactics:
    def effects(self, hit: Hit) -> Iterator[tuple[Hit, Spending]]:
        for name, users in hit.sheets.derived(_strategies):
            if h := hit.only(hit.attacker.of(users)):
                yield h, _by_strategy(name, h)


def buys_by(sheet: Sheet, way: str | tuple[Buy, ...]) -> bool:
    return sheet.tactics.effects == way


def _strategies(sheets: SheetTables) -> list[tuple[str, Table]]:
    ways = dict.fromkeys(sheet.tactics.effects for sheet in sheets.roles)
    return [(way, sheets.table(buys_by, way)) for way in ways if isinstance(way, str)]


def _by_strategy(name: str, h: Hit) -> Spending:
    if name in ("greedy", "random"):
        return greedy(h) if name == "greedy" else at_random(h)
    if name == "knock out":
        return down_the_list((Buy(name, h.rules.unconscious_cost), Buy(name, 2)), h)
    return down_the_list(_LISTS.get(name, (Buy(name),)), h)


def rest_on_damage(spending: Spending, left: Values) -> Spending:
    spending.buy("damage", left > 0, 1, left - 1)
    return spending


def down_the_list(buys: Sequence[Buy], a: Hit) -> Spending:
    if not buys:
        return Spending({"damage": 1}, {"damage": a.points - 1})
    spending, left = Spending(), a.points
    view = Viewpoint.of(a, a.attacker, a.target)
    for buy in buys:
        effect, price = buy.effect, 1 if buy.effect in TAKING_ALL else buy.points or LEAST_POINTS.get(buy.effect, 1)
        boosts = most(left - 1, 0) if effect in TAKING_ALL else most(shortfall(a, effect), 0)
        takes = both(allowed(a, effect), left >= boosts + price, spending.bought.get(effect, 0) == 0)
        if buy.condition:
            takes = both(takes, tactical(buy.condition, "hit")(view))
        left = left - spending.buy(effect, takes, price, boosts)
    return rest_on_damage(spending, left)


def at_random(a: Hit) -> Spending:
    """One effect, drawn from those that can be made to land; the rest goes to damage."""
    options = {}
    for effect in EFFECTS[1:]:
        boosts = a.points - 1 if effect in TAKING_ALL else most(shortfall(a, effect), 0)
        price = LEAST_POINTS.get(effect, 1)
        options[effect] = price, boosts, both(allowed(a, effect), a.points >= boosts + price)
    drawn = a.rows.chance.pick(a.attacker, "effect", plus(1, *(possible for _, _, possible in options.values())))
    spending, left = Spending(), a.points
    for effect, (price, boosts, possible) in options.items():
        drawn = plus(drawn, -plus(possible))
        left = left - spending.buy(effect, both(possible, drawn == 0), price, boosts)
    return rest_on_damage(spending, left)


def greedy(a: Hit) -> Spending:
    """Whichever mix of damage with a stun, fatigue, a stolen weapon or an escape takes most from this target now."""
    target = a.target
    if (free := allowed(a, "tire")) is False:
        return down_the_list((), a)

    share_with = estimates.shares(a, target, a.value, a.max_damage)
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
        left = left - spending.buy(effect, takes, price, costs[effect] - price)
    return rest_on_damage(spending, left)


def _extras(a: Hit, plain: Values) -> dict[str, tuple[int, Values]]:
    """The effects worth weighing, each with its price and the share of the target that it is as good as."""
    attacker, target = a.attacker, a.target
    alone = attacker.of(a.sheets.derived(_fights_alone))
    # A stun is worth the turn that it hands me; in a team that is also a turn that the foe loses.
    denied = 0 if alone is True else when(no(alone), estimates.threat(a, target, attacker) // 2)
    turn = most(estimates.pace(a, a.arm, target), denied) // 8
    lands = both(state.tier(target, "knocked") < state.STUNNED, no(target.get("just_stunned")))
    extras = {"tire": (1, look_up(_tiring(), plain, least(points.left(a, target, "endurance"), MOST_PIPS)))}
    extras["knock out"] = 2, when(lands, least(turn + 2, 60))
    if anywhere(a.points >= 3) and (stealable := gear.can_be_disarmed(a, target)) is not False:
        extras["disarm"] = 3, when(stealable, worth_of_disarm(a, take=True))
    if alone is not False and (holdable := both(alone, allowed(a, "grab"), target.get("holders") == 0)) is not False:
        # In a crowd, a hold leaves the holder open to everyone else.
        extras["grab"] = 1, when(holdable, 24)
    if (grabbed := attacker.get("holders") > 0) is not False:
        extras["escape"] = 1, when(both(grabbed, allowed(a, "escape")), 15)
    if alone is True:
        return extras
    # In a team, allies' wounds bring a target down sooner, so whatever is not damage has half as long to tell.
    return {effect: (price, choose(alone, worth, worth // 2)) for effect, (price, worth) in extras.items()}


def _fights_alone(sheets: SheetTables) -> Table:
    """With no ally all day, against one foe at a time."""
    sides = sheets.terms.side_of
    return Table(sheets.terms.turns == 2 and sides.count(side) == 1 for side in sides)


@cache
def _tiring() -> ndarray:
    """By the share that damage would take, and pips left. A pip is worth little if wounds will end it sooner."""
    share, left = np.arange(101)[:, None], np.maximum(np.arange(MOST_PIPS + 1), 1)
    toward_collapse = 100 / left * np.minimum(1, 100 / np.maximum(share * left, 1)) ** 2
    return np.array(np.minimum(toward_collapse + np.where(left <= 4, 8, 0), 100), np.int8)
