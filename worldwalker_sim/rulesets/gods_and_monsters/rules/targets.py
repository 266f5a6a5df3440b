"""Choosing whom to attack, and closing with them. Distances are in yards."""

from __future__ import annotations

from math import ceil

import numpy as np

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.formation import PLACE
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, most, no, when, wide
from worldwalker_sim.rulesets.gods_and_monsters.model.sheet import Weapon
from worldwalker_sim.rulesets.gods_and_monsters.rules.field import DEAD, NOBODY, REACH, UP, Field, free_to_act, total

_BARRED = 2**30
#: Outweighs any wound, so that nobody spends a round walking past one foe to reach a weaker one.
_A_ROUND_AWAY = 2**20
_FAR_OFF = 100
#: A gang is enough fighters to take this share of a foe's verve and survival in a round.
_GANG = 0.4
#: A range penalty worse than this is a reason to leave cover, or to save a missile.
_TOLERABLE_PENALTY = 3


def keep_or_choose(field: Field, index: int, rows: Rows) -> None:
    """A fighter stays on its target until that one falls. One who focuses fire looks again while it is out of reach."""
    me = field.standing(rows, index)
    if not me:
        return
    chosen = me.get("target")
    foe = me.rows.who(most(chosen, 0))
    worth_it = foe.get("state") == UP
    if field.plans[index].finish_off:
        worth_it = both(foe.get("state") != DEAD, either(worth_it, no(foe.get("dying"))))
    if field.spread_out and field.plans[index].target == "focus fire":
        in_reach = field.distance(me, foe) <= field.sheets[index].movement + REACH
        worth_it = both(worth_it, either(in_reach, me.get("shooting") > 0, me.get("covering") > 0))
    if me := me.only(either(chosen == NOBODY, no(worth_it))):
        choose_target(field, me)


def choose_target(field: Field, me: Who, clear_shot: bool = False) -> None:
    """The conscious foe that suits the plan best, by lot among equals."""
    foes = field.foes[me.index]
    ranks = np.empty((len(foes), me.rows.size), np.int32)
    for line, index in zip(ranks, foes, strict=True):
        foe = me.rows.who(index)
        rank = _rank(field, me, foe)
        if clear_shot:
            rank = rank + when(foe.get("mobbed") > 0, _BARRED // 2)
        line[:] = rank + when(foe.get("state") != UP, _BARRED)
    if field.plans[me.index].target == "focus fire":
        ranks += _crowding(field, me) * _A_ROUND_AWAY
    best = ranks == ranks.min(axis=0)
    equals = best.sum(axis=0, dtype=np.int16)
    left = np.zeros(me.rows.size, np.int16)
    if tied := me.only(equals > 1):
        lot = me.rows.chance.pick(tied, "target", tied.rows.cut(equals))
        left += tied.rows.paste(0, lot)
    passed = np.zeros(me.rows.size, np.int16)
    for line in best:
        left -= line
        passed += left >= 0
    chosen = np.array(foes, np.int16).take(passed)
    if me.rows.told and anywhere(chosen != me.get("target")):
        me.rows.tell("{} turns on {}.", me, me.rows.who(chosen))
    me.set("target", chosen)


def _crowding(field: Field, me: Who) -> np.ndarray:
    """For each foe, how many gangs of friends are on it. Blows are simultaneous, so a second gang is wasted."""
    sheet, foes, side = field.sheets[me.index], field.foes[me.index], field.members[me.index].side
    # The last line takes those who have no target.
    claimed, fights = np.zeros((len(field.members) + 1, me.rows.size), np.int32), np.arange(me.rows.size)
    for index, member in enumerate(field.members):
        if member.side == side and index != me.index:
            friend = me.rows.who(index)
            claimed[friend.get("target"), fights] += friend.get("state") == UP
    rates = [sheet.attacks * max(sheet.first_arm.rate(field.sheets[foe].defense), 0.1) for foe in foes]
    gangs = [ceil(_GANG * field.sheets[foe].stamina / rate) or 1 for foe, rate in zip(foes, rates, strict=True)]
    return claimed[foes] // np.array(gangs, np.int32)[:, None]


def _rank(field: Field, me: Who, foe: Who) -> Values:
    """Lower is better."""
    plan, sheet = field.plans[me.index], field.sheets[foe.index]
    rank: Values = 0
    if plan.target in ("most wounded", "focus fire"):
        rank = wide(total(foe.get("verve"), foe.get("survival"), -foe.get("injuries")))
        if plan.target == "most wounded":
            rank = rank * 100 // round(sheet.verve + sheet.survival.mean)
        else:
            rank = rank * len(field.members) + wide(foe.get(PLACE))
    elif plan.target == "most dangerous":
        rank = -round(field.threats[foe.index])
    elif plan.target == "nearest":
        # Of foes at one distance, the front rank is the nearer.
        rank = 2 * wide(field.distance(me, foe)) + (foe.index not in field.formation.melee)
    if field.spread_out and plan.target in ("most wounded", "focus fire"):
        beyond = most(field.distance(me, foe) - REACH - 1, 0) // max(field.sheets[me.index].movement, 1)
        rank = rank + wide(when(no(me.get("shooting")), least(beyond, _FAR_OFF))) * _A_ROUND_AWAY
    return rank - _BARRED // 4 * (field.members[foe.index].character == plan.hunted)


def move(field: Field, rows: Rows) -> None:
    """Everyone closes at once. Each pass covers half of what is left, so two who run at each other meet between."""
    able = [(me.index, me.rows.paste(False, _may_move(field, me))) for me in field.all_standing(rows)]
    left = {index: when(may, field.sheets[index].movement) for index, may in able}
    allowed = dict(left)
    while moving := {index: yards for index, yards in left.items() if anywhere(yards)}:
        strides = {index: _stride(field, rows.who(index), yards) for index, yards in moving.items()}
        if not any(map(anywhere, strides.values())):
            break
        ends = {index: _ahead(rows.who(index), stride) for index, stride in strides.items()}
        for index, (road, half_yards) in ends.items():
            rows.who(index).set("road", road)
            rows.who(index).set("half_yards", half_yards)
            left[index] = left[index] - strides[index]
    for index in left if rows.told else ():
        if anywhere(yards := allowed[index] - left[index]):
            me = rows.who(index)
            away = field.distance(me, foe := field.target(me))
            rows.tell("{} moves {} yd, and is {} yd from {}.", me, yards, away, foe)


def _ahead(me: Who, yards: Values) -> tuple[Values, Values]:
    """The position so many yards nearer to its target."""
    foe, here = me.rows.who(most(me.get("target"), 0)), total(me.get("half_yards"))
    is_outward = both(me.get("road") == foe.get("road"), foe.get("half_yards") > here)
    there = here + 2 * total(choose(is_outward, yards, -yards))
    return choose(there < 0, foe.get("road"), me.get("road")), abs(there)


def _may_move(field: Field, me: Who) -> Values:
    return both(free_to_act(me), no(me.get("holding")), no(_stays_put(field, me)))


def _stays_put(field: Field, me: Who) -> Values:
    """Cover and high ground are kept while the target can be shot from there, or is on its way.

    A skirmisher lets its own attacker come even on open ground, since every yard is time to shoot.
    """
    posted, missile, foe = field.on_its_ground(me), field.sheets[me.index].missile, field.target(me)
    shooting = missile is not None and both(me.get("shooting") > 0, no(out_of_shots(field, me)))
    waits = either(posted, both(field.plans[me.index].skirmishes, shooting, foe.get("target") == me.index))
    if not anywhere(waits):
        return False
    in_range = missile is not None and both(posted, shooting, field.distance(me, foe) <= fair_range(missile))
    return either(in_range, both(waits, _coming(field, foe, me), no(field.on_its_ground(foe))))


def _coming(field: Field, foe: Who, me: Who) -> Values:
    """Whether the foe is on its way to where this one stands, to fight hand to hand."""
    bound_for = me.rows.who(most(foe.get("target"), 0))
    return both(field.distance(bound_for, me) == 0, foe.of(field.mobile), no(foe.get("shooting")))


def fair_range(missile: Weapon) -> int:
    return missile.range * (_TOLERABLE_PENALTY + 1)


def out_of_shots(field: Field, me: Who) -> Values:
    return both(field.sheets[me.index].shots is not None, no(me.get("shots")))


def enough_left(field: Field, me: Who, least_left: int | None) -> Values:
    """Whether its foes can take this much more damage, so that a change of weapon has time to pay."""
    if not least_left:
        return least_left is not None
    foes = [me.rows.who(index) for index in field.foes[me.index]]
    left = (wide(when(foe.get("state") == UP, total(foe.get("verve"), foe.get("survival")))) for foe in foes)
    return sum(left) >= least_left


def _wanted_distance(field: Field, me: Who) -> Values:
    missile = field.sheets[me.index].missile
    if not missile:
        return REACH
    closing = out_of_shots(field, me)
    if anywhere(keen := enough_left(field, me, field.plans[me.index].closes_from)):
        closing = either(closing, both(keen, no(_coming(field, me.rows.who(most(me.get("target"), 0)), me))))
    return choose(both(me.get("shooting") > 0, no(closing)), missile.range, REACH)


def _stride(field: Field, me: Who, yards: Values) -> Values:
    distance = field.distance(me, me.rows.who(most(me.get("target"), 0)))
    return total(least((most(total(distance, -_wanted_distance(field, me)), 0) + 1) // 2, total(yards)))


def engage(field: Field, rows: Rows) -> None:
    """Note who is in close combat with whom, which shooters need to know."""
    for me in field.all_standing(rows):
        me.set("engaged", both(no(me.get("shooting")), field.distance(me, field.target(me)) <= REACH))
    for me in field.all_standing(rows):
        if me := me.only(me.get("engaged")):
            foe = field.target(me)
            foe.add("mobbed", 1)
            me.add("mobbed", both(foe.get("state") == UP, no(attacking(foe, me))))


def attacking(attacker: Who, victim: Who) -> Values:
    """Whether the one is at the other, hand to hand."""
    return both(attacker.get("engaged") > 0, attacker.get("target") == victim.index)
