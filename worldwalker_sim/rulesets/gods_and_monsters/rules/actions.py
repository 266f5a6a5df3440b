"""Declaring the round's action: drawing, loading, special maneuvers and combat points."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import anywhere, both, either, no
from . import combat_points, surprise, targets
from .rolls import react
from .setup import ATTACK, GRAB, NOTHING, REACH, READY, UP, Setup, free_to_act, into_melee, target_of


def declare(setup: Setup, me: Who) -> None:
    free = free_to_act(me)
    me.only(no(free)).set("action", NOTHING)
    if not (me := me.only(free)):
        return
    if setup.sheets[me.index].missile and (shooter := me.only(me.get("shooting"))):
        _shoot_or_not(setup, shooter)
    if setup.spread_out:
        too_far = both(no(me.get("shooting")), setup.distance(me, target_of(me)) > REACH)
        me.only(too_far).set("action", NOTHING)
    if empty_handed := me.only(me.get("sheathed")):
        _draw(setup, empty_handed)
    if setup.sheets[me.index].missile and (loader := me.only(both(me.get("loading") > 0, me.get("action") == ATTACK))):
        loader.add("loading", -1)
        _spend_round(loader, "{} reloads.")
    if me := me.only(both(me.get("action") == ATTACK, me.get("surprise") == READY)):
        if me.index in setup.policy.grapplers:
            foe = target_of(me)
            hands_free = both(no(me.get("shooting")), no(me.get("covering")), no(me.get("holding")))
            loose = both(no(foe.get("held")), no(foe.get("holding")), foe.get("state") == UP)
            me.only(both(hands_free, loose, setup.policy.grabs(me, foe))).set("action", GRAB)
        if me.index in setup.policy.buyers and (me := me.only(both(no(me.get("paid")), me.get("action") == ATTACK))):
            combat_points.buy(me, combat_points.granted(setup, me))


def _spend_round(me: Who, doing: str) -> None:
    me.set("action", NOTHING)
    me.rows.tell(doing, me)


def _shoot_or_not(setup: Setup, me: Who) -> None:
    sheet, distance = setup.sheets[me.index], setup.distance(me, target_of(me))
    done = either(setup.out_of_shots(me), setup.policy.stops_shooting(me, distance))
    if not setup.duel and anywhere(careful := no(setup.policy.fires_into_melee(me))):
        if len(setup.foes[me.index]) > 1 and (blocked := me.only(both(careful, into_melee(me), no(done)))):
            targets.change_target(setup, blocked, for_a_clear_shot=True)
        still_blocked = both(careful, into_melee(me), no(done))
        done = either(done, both(still_blocked, setup.policy.joins_melee(me)))
        _spend_round(me.only(both(still_blocked, no(done))), "{} holds fire, for fear of hitting a friend.")
    if anywhere(saves := setup.policy.saves_shot(me, distance)):
        is_ready = both(no(done), me.get("action") == ATTACK, no(me.get("loading")))
        _spend_round(me.only(both(saves, is_ready)), "{} waits for a closer shot.")
    if me := me.only(done):
        me.set("shooting", 0)
        me.set("loading", 0)
        me.set("shots", 0)
        me.set("sheathed", either(sheet.sidearm, both(sheet.throws, me.get("sheathed") > 0)))
        me.rows.tell("{} stops shooting, to fight with {}.", me, sheet.close.name)


def _draw(setup: Setup, me: Who) -> None:
    me.set("sheathed", 0)
    hurried = both(setup.policy.quickdraws(me), me.get("action") == ATTACK, me.get("surprise") == READY)
    _spend_round(me.only(no(hurried)), "{} draws a weapon.")
    if me := me.only(hurried):
        me.count((USED, "quickdraw"))
        me.rows.tell("{} tries a quickdraw.", me)
        points = combat_points.put_into_roll(setup, me, combat_points.granted(setup, me).quickdraw)
        if fumbler := me.only(no(react(me, "quickdraw", me.of(setup.reaction["evasion"]), points))):
            surprise.catch_out(fumbler)
            fumbler.set("action", NOTHING)
