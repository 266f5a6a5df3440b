"""Declaring the round's action: drawing, loading, special maneuvers and combat points."""

from __future__ import annotations

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.game import SPENT, USED
from worldwalker_sim.engine.values import Values, both, either, no, when
from worldwalker_sim.rulesets.gods_and_monsters.rules import surprise, targets
from worldwalker_sim.rulesets.gods_and_monsters.rules.field import (
    ATTACK,
    GRAB,
    IMMOBILIZED,
    NOTHING,
    REACH,
    READY,
    UP,
    Field,
    free_to_act,
    total,
)
from worldwalker_sim.rulesets.gods_and_monsters.rules.rolls import react


def declare(field: Field, index: int, rows: Rows) -> None:
    me = field.standing(rows, index)
    if not me:
        return
    free = free_to_act(me)
    me.only(no(free)).set("action", NOTHING)
    if not (me := me.only(free)):
        return
    if field.sheets[index].missile and (shooter := me.only(me.get("shooting"))):
        _shoot_or_not(field, shooter)
    if field.spread_out:
        too_far = both(no(me.get("shooting")), field.distance(me, field.target(me)) > REACH)
        me.only(too_far).set("action", NOTHING)
    if empty_handed := me.only(me.get("sheathed")):
        _draw(field, empty_handed)
    if field.sheets[index].missile and (loader := me.only(both(me.get("loading") > 0, me.get("action") == ATTACK))):
        loader.add("loading", -1)
        _spend_round(loader, "{} reloads.")
    if me := me.only(both(me.get("action") == ATTACK, me.get("surprise") == READY)):
        if index in field.grapplers:
            _try_to_grab(field, me)
        _allot_points(field, me)


def _spend_round(me: Who, doing: str) -> None:
    me.set("action", NOTHING)
    me.rows.tell(doing, me)


def _shoot_or_not(field: Field, me: Who) -> None:
    sheet, plan = field.sheets[me.index], field.plans[me.index]
    distance = field.distance(me, field.target(me))
    done = either(
        targets.out_of_shots(field, me),
        both(me.get("mobbed") > 0, targets.enough_left(field, me, plan.switches_from)),
        both(distance <= REACH, targets.enough_left(field, me, plan.closes_from)),
    )
    if not plan.fire_into_melee and not field.duel:
        if len(field.foes[me.index]) > 1 and (blocked := me.only(both(into_melee(field, me), no(done)))):
            targets.choose_target(field, blocked, clear_shot=True)
        still_blocked = both(into_melee(field, me), no(done))
        near = field.distance(me, field.target(me)) <= sheet.movement + REACH
        joins_in = both(still_blocked, sheet.sidearm or sheet.throws, either(near, no(field.on_its_ground(me))))
        done = either(done, joins_in)
        _spend_round(me.only(both(still_blocked, no(joins_in))), "{} holds fire, for fear of hitting a friend.")
    if plan.skirmishes and sheet.shots and sheet.movement and sheet.missile:
        # With too few missiles to last until it is there, the long shots are the ones to leave out.
        spare = total(me.get("shots")) * sheet.movement >= distance
        wasted = both(distance > targets.fair_range(sheet.missile), no(spare), no(done), me.get("action") == ATTACK)
        _spend_round(me.only(both(wasted, no(me.get("loading")))), "{} waits for a closer shot.")
    if me := me.only(done):
        me.set("shooting", 0)
        me.set("loading", 0)
        me.set("shots", 0)
        me.set("sheathed", either(sheet.sidearm, both(sheet.throws, me.get("sheathed") > 0)))
        me.rows.tell("{} stops shooting, to fight with {}.", me, sheet.close.name)


def into_melee(field: Field, shooter: Who) -> Values:
    """Whether its target is in close combat with anyone but the shooter."""
    foe = field.target(shooter)
    return foe.get("mobbed") > targets.attacking(foe, shooter)


def _draw(field: Field, me: Who) -> None:
    plan = field.plans[me.index]
    me.set("sheathed", 0)
    hurried = both(plan.quickdraw, me.get("action") == ATTACK, me.get("surprise") == READY)
    _spend_round(me.only(no(hurried)), "{} draws a weapon.")
    if me := me.only(hurried):
        me.count((USED, "quickdraw"))
        me.rows.tell("{} tries a quickdraw.", me)
        points = surprise.pay_for_roll(me, plan.points.quickdraw)
        if fumbler := me.only(no(react(me, "quickdraw", me.of(field.reaction["evasion"]), points))):
            surprise.catch_out(fumbler)
            fumbler.set("action", NOTHING)


def _try_to_grab(field: Field, me: Who) -> None:
    foe = field.target(me)
    hands_free = both(no(me.get("shooting")), no(me.get("covering")), no(me.get("holding")))
    loose = both(no(foe.get("held")), no(foe.get("holding")), foe.get("state") == UP)
    me.only(both(hands_free, loose)).set("action", GRAB)


def knocks_out(field: Field, me: Who, foe: Who) -> Values:
    """Whether this blow is an attempt at a knockout, which needs a target at some disadvantage."""
    wanted = field.plans[me.index].knocks_out
    if not wanted:
        return False
    exposed = either(me.get("covering") > 0, foe.get("surprise") > READY, foe.get("held") == IMMOBILIZED)
    exposed = either(exposed, foe.of(field.open))
    return both(exposed, foe.of(field.named(wanted)), me.get("surprise") == READY, foe.get("state") == UP)


def _allot_points(field: Field, me: Who) -> None:
    points = field.plans[me.index].points
    if not points.cost or not (me := me.only(both(no(me.get("paid")), me.get("action") == ATTACK))):
        return
    me.set("paid", points.each_round)
    me.count((SPENT, "combat points"), points.each_round)
    bank = me.get("bank") + points.each_round
    enough = bank >= points.cost
    me.set("bank", bank - when(enough, points.cost))
    me.set("spending", enough)
    me.only(no(enough)).rows.tell("{} banks {} combat points, and has {}.", me, points.each_round, bank)
    me.only(enough).rows.tell("{} gives up {} attack for combat points: {}.", me, points.each_round, points.bought)
