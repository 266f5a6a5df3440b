"""Turning on a foe, and closing with it. Distances are in yards."""

import numpy as np

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.flow import until_settled
from worldwalker_sim.engine.lines import PerCombatant
from worldwalker_sim.engine.tables import figure
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, most, no, when
from worldwalker_sim.rulesets.common.targeting import legal_target
from .setup import DEAD, NOBODY, REACH, UP, Setup, attacking, free_to_act, last_target_of, target_of, total

#: Each pass takes a yard or more off someone's movement, so there are never so many.
_MOST_PASSES = 2**24


def keep_or_change(setup: Setup, me: Who) -> None:
    """One who has a foe in a hold cannot turn to another."""
    policy, foe = setup.policy, last_target_of(me)
    state = foe.get("state")
    is_target = both(state >= UP, state != DEAD) if me.index in policy.finishers else state == UP
    keeps = both(me.get("target") != NOBODY, is_target, either(policy.keeps_target(me, foe), me.get("holding") > 0))
    if me := me.only(no(keeps)):
        change_target(setup, me)


def change_target(setup: Setup, me: Who, for_a_clear_shot: bool = False) -> None:
    def is_legal(foe: Who) -> Values:
        return both(foe.of(setup.side) != me.of(setup.side), foe.get("state") == UP)

    chosen = legal_target(me.rows, setup.policy.new_target(me, for_a_clear_shot), is_legal)
    if me.rows.told and anywhere(chosen != me.get("target")):
        me.rows.tell("{} turns on {}.", me, me.rows.who(chosen))
    me.set("target", chosen)


def move(setup: Setup, rows: Rows) -> None:
    """Everyone closes at once. Each pass covers half of what is left, so two who run at each other meet between."""
    able = [(me.index, me.rows.paste(False, _may_move(setup, me))) for me in setup.all_standing(rows)]
    allowed = {index: when(may, figure(setup.sheets[index].movement)) for index, may in able}
    left = PerCombatant(rows, [allowed.get(index, 0) for index in range(len(setup.members))], np.int16)

    def close_half_way() -> Values:
        moving = ((index, yards) for index in allowed if anywhere(yards := left[index]))
        strides = {index: _stride(setup, rows.who(index), yards) for index, yards in moving}
        if not anywhere(has_moved := either(*(stride > 0 for stride in strides.values()))):
            return False
        ends = {index: _ahead(rows.who(index), stride) for index, stride in strides.items()}
        for index, (road, half_yards) in ends.items():
            rows.who(index).set("road", road)
            rows.who(index).set("half_yards", half_yards)
            left[index] = left[index] - strides[index]
        return has_moved

    until_settled(rows, _MOST_PASSES, close_half_way)
    for index in allowed if rows.told else ():
        if anywhere(yards := allowed[index] - left[index]):
            me = rows.who(index)
            away = setup.distance(me, foe := target_of(me))
            rows.tell("{} moves {} yd, and is {} yd from {}.", me, yards, away, foe)


def _ahead(me: Who, yards: Values) -> tuple[Values, Values]:
    """The position so many yards nearer to its target."""
    foe, here = last_target_of(me), total(me.get("half_yards"))
    is_outward = both(me.get("road") == foe.get("road"), foe.get("half_yards") > here)
    there = here + 2 * total(choose(is_outward, yards, -yards))
    return choose(there < 0, foe.get("road"), me.get("road")), abs(there)


def _may_move(setup: Setup, me: Who) -> Values:
    return both(free_to_act(me), no(me.get("holding")), no(setup.policy.stays_put(me)))


def _stride(setup: Setup, me: Who, yards: Values) -> Values:
    distance, wanted = setup.distance(me, last_target_of(me)), most(setup.policy.wanted_distance(me), REACH)
    return total(least((most(total(distance, -wanted), 0) + 1) // 2, total(yards)))


def engage(setup: Setup, rows: Rows) -> None:
    """Note who is in close combat with whom, which shooters need to know."""
    for me in setup.all_standing(rows):
        me.set("engaged", both(no(me.get("shooting")), setup.distance(me, target_of(me)) <= REACH))
    for me in setup.all_standing(rows):
        if me := me.only(me.get("engaged")):
            foe = target_of(me)
            foe.add("mobbed", 1)
            me.add("mobbed", both(foe.get("state") == UP, no(attacking(foe, me))))
