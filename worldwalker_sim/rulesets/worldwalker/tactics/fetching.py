"""What to pick up."""

from collections import defaultdict

import numpy as np

from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, most, no, plus, times, wide
from ..abilities import estimates
from ..rules import economy, gear, gear_actions, grid, items, pits, readying, state
from ..rules.arms import Arms
from ..rules.happenings import Turn
from ..rules.kits import Kits
from . import disarm_worth
from .moving import manoeuvres, wanted_range

_TURNS = 4
"""About how many turns of fighting are left, in which a better weapon must repay the walk."""


def recover(turn: Turn) -> None:
    """Pick up what is its own, and go back for it if that is worth the time."""
    if not (t := turn.only(either(*(items.is_loose(turn, turn.me.of(own)) for own in turn.arms.kits.in_slot)))):
        return
    for own in t.arms.kits.in_slot:
        if near := t.only(readying.can_snatch(t, t.me, t.me.of(own))):
            _snatch_own(near, near.me.of(own))
    if competent := t.only(both(manoeuvres(t, t.me), t.aiming)):
        _go_back(competent)
    t.wanted_range = wanted_range(t)


def _snatch_own(t: Turn, item: Values) -> None:
    cost, me = readying.snatch_cost(t, t.me, item), t.me
    now = estimates.pace(t, estimates.best_attack(t, me, t.foe), t.foe)
    is_better, is_free = disarm_worth.pace_with(t, me, item, t.foe) > now, economy.spare(t, "minor", cost)
    wanted = choose(cost == 1, either(is_free, no(items.is_a(t, item, "shield"))), both(is_better, is_free))
    if wanting := t.only(wanted):
        readying.snatch(wanting, wanting.cut(item))


def _go_back(t: Turn) -> None:
    me, foe, speed = t.me, t.foe, wide(state.speed(t, t.me))
    best, choice = None, 0
    for item in map(me.of, t.arms.kits.in_slot):
        if not anywhere(loose := both(items.is_loose(t, item), speed > 0)):
            continue
        if best is None:
            best = times(disarm_worth.danger(disarm_worth.means(t, me, foe)), 5 * _TURNS) // 4
        spot, (arm, wields) = items.square(t, item), gear.arm_for(t, me, item)
        walk = wide(grid.walk(t, grid.square(me), spot)) - 1
        # One move is free, if the foe can be attacked from there.
        out_of_reach = both(wields, grid.apart(spot, grid.square(foe)) - 1 > t.arms.reach[arm])
        lost = plus(-(-walk // most(speed, 1)) // 2, out_of_reach)
        worth = times(disarm_worth.pace_with(t, me, item, foe), _TURNS - lost)
        better = both(loose, walk > 0, worth > best, no(pits.is_one(t, spot)))
        best, choice = choose(better, worth, best), choose(better, item, choice)
    going = t.only(choice > 0)
    for _ in range(2):
        if going:
            gear_actions.walk_to(going, items.square(going, going.cut(choice)))
            if upright := going.only(state.alert(going.me)):
                readying.snatch(upright, upright.cut(choice))
            going = upright and upright.only(no(items.has(upright, upright.me, upright.cut(choice))))


def best_of_others(turn: Turn) -> Values:
    """The best of others' weapons that it has or could snatch, if that is clearly better than the one in hand; or 0."""
    tempted = turn.arms.derived(_could_do_better)[turn.me.get("weapon")]
    if tempted is False or not (t := turn.only(both(tempted, not turn.terms.is_duel or items.lacks(turn, turn.foe)))):
        return 0
    role = t.me.of(t.sheets.role)
    best, choice = 0, 0
    for alike in t.arms.kits.derived(_weapons_by_design):
        arm = t.arms.of_design[role, items.design(t, alike[0])]
        wanting = t.only(both(arm >= 0, is_clearly_better(t, most(arm, 0))))
        for item in alike if wanting else ():
            if wanting and (found := _within_grasp(wanting, item)):
                score = times(
                    estimates.pace(found, found.cut(arm), found.foe), gear_actions.LAST
                ) - gear_actions.precedence(found, item)
                score = t.paste(0, found, score)
                best, choice = most(best, score), choose(score > best, item, choice)
    return turn.paste(0, t, choice)


def is_clearly_better(t: Turn, arm: Values) -> Values:
    """Than the weapon in hand. Pace counts only damage, so skill, which also buys effects, is not given up for it."""
    held = t.me.get("weapon")
    is_faster = estimates.pace(t, arm, t.foe) > times(estimates.pace(t, held, t.foe), 5) // 4
    return both(is_faster, t.arms.skill[arm] >= t.arms.skill[held])


def _within_grasp(turn: Turn, item: int) -> Turn | None:
    """An ally who is still fighting is left what it has dropped."""
    owner = items.owner(turn, item)
    if not (t := turn.only(either(items.keeper(turn, item) != owner.index, no(state.able(owner))))):
        return None
    is_theirs = both(state.able(owner := t.cut(owner)), no(state.hostile(t, t.me, owner)))
    at_hand = either(items.has(t, t.me, item), both(no(is_theirs), readying.can_snatch(t, t.me, item)))
    near = t.only(both(at_hand, no(state.same(t.me, owner)), item != t.me.get("wielded")))
    return near and near.only(gear.arm_for(near, near.me, item)[1])


def _weapons_by_design(kits: Kits) -> list[list[int]]:
    found = defaultdict(list)
    for item, designs in enumerate(kits.designs.T.tolist()):
        if any(kits.all[design].kind == "weapon" for design in designs):
            found[tuple(designs)].append(item)
    return list(found.values())


def _could_do_better(arms: Arms) -> Table:
    """By arm, whether any weapon that its wielder might take is clearly better against anyone."""
    paces = estimates.all_paces(arms).astype(np.int32)
    best = {
        id(role): paces[own[own >= 0]].max(axis=0, initial=0)
        for role, own in zip(arms.roles, arms.of_design.array, strict=True)
    }
    return Table(any(best[id(arm.sheet)] > pace * 5 // 4) for arm, pace in zip(arms.all, paces, strict=True))
