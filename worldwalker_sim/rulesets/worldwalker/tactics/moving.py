"""Where to stand, and getting back on one's feet."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.path_search import NO_WAY
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, no, plus, wide
from worldwalker_sim.rulesets.common.targeting import foremost
from ..abilities import estimates
from ..abilities.index import index_of
from ..abilities.stated_or_planned import has_tactic
from ..model.maps import DOOR, PIT
from ..rules import (
    actions,
    defence,
    economy,
    gear,
    grid,
    ground,
    ground_actions,
    move_actions,
    points,
    routes,
    state,
    targeting,
)
from ..rules.context import Context
from ..rules.happenings import Turn


def manoeuvres(s: Context, who: Who) -> Values:
    """Whether it charges, runs, changes weapon and so on, as a competent player does."""
    return has_tactic(s, who, "manoeuvres", True)


def spell_range(t: Turn) -> Values:
    """The medium range of the spell that it would rather use than its weapon, or 0."""
    if t.hooks.is_empty or all(t.me.of(owned.owners) is False for owned in index_of(t).at_will):
        return 0
    arm, found = estimates.best_spell(t, t.me, t.foe)
    return choose(found, t.arms.bands[1][arm], 0)


def _is_behind_cover(t: Turn) -> Values:
    """From a foe whom it can see."""
    return both(defence.is_covered(t, t.me, t.foe), grid.sees(t, t.me, t.foe))


def distance_to_go(t: Turn) -> Values:
    """The gap to its foe; on a map, by the walk there unless it is in range."""
    return grid.approach(t, t.me, t.foe, t.wanted_range)


@subroutine
def wanted_range(t: Turn) -> Values:
    """A competent shooter comes within medium range, unless that means leaving cover."""
    arms, arm = t.arms, t.me.get("weapon")
    wanted = arms.reach[arm]
    if (shoots := both(arms.ranged[arm], manoeuvres(t, t.me))) is not False:
        wanted = choose(both(shoots, no(_is_behind_cover(t))), arms.bands[1][arm], wanted)
    casts = spell_range(t)
    return choose(casts > 0, casts, wanted)


def recover(t: Turn) -> None:
    """Stand and untangle, where that leaves the attack or is needed for one."""
    if down := t.only(t.me.get("prone") > 0):
        unbothered = both(manoeuvres(down, down.me), t.hooks.grants("ignore_prone", down, down.me))
        spare, far = economy.spare(down, "move"), grid.gap(down, down.me, down.foe) > down.wanted_range
        # Someone whom lying down does not hinder stands only with a move that has no other use.
        rising = either(choose(unbothered, both(spare, no(far)), either(spare, far)), down.me.get("climbing") > 0)
        if rises := down.only(rising):
            actions.stand_up(rises)
    for _ in range(2 * ground.has(t, PIT)):
        if fallen := t.only(
            both(t.me.get("climbing") > 0, either(no(t.aiming), grid.gap(t, t.me, t.foe) > gear.reach(t, t.me)))
        ):
            ground_actions.climb_out(fallen)
    if tangled := t.only(t.me.get("tangled") > 0):
        far = both(
            grid.gap(tangled, tangled.me, tangled.foe) > tangled.wanted_range, state.tier(tangled.me, "rooted") > 1
        )
        hindered = both(manoeuvres(tangled, tangled.me), state.tier(tangled.me, "hindered") > 1)
        if bothered := tangled.only(either(far, hindered)):
            actions.untangle(bothered)


@subroutine
def close_in(turn: Turn) -> None:
    """Come within range, keeping the standard action."""
    t = turn.only(both(grid.gap(turn, turn.me, turn.foe) > turn.wanted_range, no(turn.stays)))
    if not t or not (t := t.only(both(economy.spare(t, "move"), no(t.acted), no(_stands_guard(t))))):
        return
    competent = t.only(manoeuvres(t, t.me))
    if walks := t.only(no(t.paste(False, competent, _hurry(competent)) if competent else False)):
        (move_actions.walk if turn.terms.is_duel else _walk_among_others)(walks)


def _stands_guard(turn: Turn) -> Values:
    """Beside an ally whom it guards, it lets a foe come to it."""
    if not (t := turn.only(index_of(turn).suffers(turn.me, estimates.GUARDING))):
        return False
    return turn.paste(False, t, both(grid.count_near(t, t.me, 1, foes=False) > 0, estimates.approaches(t, t.foe)))


def _walk_among_others(turn: Turn) -> None:
    """Where the way round is too long for a move, Run if that will do, or else stay to fight a foe who is in reach."""
    if not (t := turn.only(both(turn.aiming, (squares := state.speed(turn, turn.me)) > 0))):
        return
    route, moves = routes.closer(t, t.me, t.foe, t.cut(squares), t.wanted_range), True
    if held_up := t.only(both(route.left > 0, distance_to_go(t) - t.wanted_range <= t.cut(squares))):
        me, way = held_up.me, route.cut(held_up)
        is_runnable = way.left <= state.speed(held_up, me, 2) - way.length
        runs = both(manoeuvres(held_up, me), no(me.get("prone")), is_runnable)
        moves = t.paste(True, held_up, no(either(runs, _foe_in_reach(held_up)[1])))
        if running := held_up.only(runs):
            move_actions.walk(running, pace="Run")
    is_at_a_door = ground.has(t, DOOR) and ground_actions.shut_door_beside(t) > 0
    if walks := t.only(moves):
        move_actions.follow(walks, route.cut(walks))
    if turn.terms.field.maps:
        is_stuck = both(route.left == NO_WAY, route.length == 0, no(is_at_a_door))
        t.held_up_by = choose(is_stuck, t.foe.index, -1)


def at_whoever_is_in_reach(t: Turn) -> Turn:
    """The same turn, against another foe where the one that it wanted is still out of range."""
    if t.terms.is_duel or not (far := t.only(grid.gap(t, t.me, t.foe) > t.wanted_range)):
        return t
    if not (short := far.only(both(no(far.acted), grid.gap(far, far.me, far.foe) > gear.reach(far, far.me)))):
        return t
    foe, found = _foe_in_reach(short)
    if not anywhere(found):
        return t
    return t.against(t.who(t.paste(t.foe.index, short, foe.index)), t.aiming)


def _foe_in_reach(turn: Turn) -> tuple[Who, Values]:
    """The foremost whom it could attack from here, and where there is one. An ability may compel its target."""
    if not (t := turn.only(grid.count_near(turn, turn.me, gear.reach(turn, turn.me), foes=True) > 0)):
        return turn.foe, False
    me, here, reach, near = t.me, grid.square(t.me), gear.reach(t, t.me), []
    is_free = no(t.hooks.grants("must_attack", t, me, t.foe))
    for foe in t.everyone():
        hostile = state.hostile(t, me, foe)
        if hostile is not False and anywhere(close := both(hostile, grid.between(t, here, grid.square(foe)) <= reach)):
            near.append((foe, both(close, state.able(foe), is_free, no(targeting.is_barred(t, me, foe)))))
    first, found = foremost(t.rows, near)
    return turn.who(turn.paste(turn.foe.index, t, choose(found, first.index, t.foe.index))), turn.paste(False, t, found)


def _hurry(t: Turn) -> Values:
    """Charge a foe who cannot make it pay, and Run or Sprint when that brings one in reach, or under fire.

    Says where it moved.
    """
    moved: Values = False
    me, foe = t.me, t.foe
    short = distance_to_go(t) - t.wanted_range
    walk, run = state.speed(t, me), state.speed(t, me, 2)
    harmless = either(no(state.alert(foe)), estimates.threat(t, foe, me) * 2 < estimates.threat(t, me, foe))
    if bold := t.only(both(harmless, short >= 2, short <= walk, spell_range(t) == 0)):
        move_actions.charge(bold)
        moved = t.paste(False, bold, bold.acted)
    fresh = points.left(t, me, "endurance") > 5
    upright, shot_at = no(me.get("prone")), both(short > 2 * walk, t.arms.ranged[foe.get("weapon")])
    runs, sprints = both(short > walk, either(short <= run, shot_at)), both(short > run, short <= 2 * walk, fresh)
    for pace, wanted in (("Run", runs), ("Sprint", sprints)):
        if hurries := t.only(both(wanted, upright)):
            moved = either(moved, both(wanted, upright))
            move_actions.walk(hurries, pace=pace)
    return moved


def without_attack(t: Turn) -> None:
    """With nothing to attack: move on, or Dodge if the foe is about to arrive or cannot be approached."""
    if guarding := t.only(either(_stands_guard(t), t.stays)):
        actions.dodge(guarding)
        if waiting := guarding.only(guarding.stays):
            economy.end_turn(waiting)
    if c := t.only(both(manoeuvres(t, t.me), not guarding or no(t.acted))):
        gap, melee = distance_to_go(c), no(t.arms.ranged[c.foe.get("weapon")])
        arriving = both(melee, gap <= plus(wide(state.speed(c, c.foe)), gear.reach(c, c.foe)))
        # Dodging only pays if it can itself reach the foe next turn; otherwise both might stand and wait.
        arriving = both(arriving, gap <= plus(wide(state.speed(c, c.me)), c.wanted_range))
        if wary := c.only(either(arriving, gap <= c.wanted_range, state.stuck(c, c.me))):
            actions.dodge(wary)
        # Running costs Evasion only once in a turn.
        if running := c.only(both(no(c.acted), c.me.get("exposed") > 0)):
            move_actions.walk(running, pace="Run")
    may_get_nearer = not t.terms.field.maps or t.held_up_by != t.foe.index
    for _ in range(2):
        if idle := t.only(both(no(t.acted), may_get_nearer)):
            move_actions.walk(idle)


def keep_distance(turn: Turn) -> None:
    """A shooter backs off from a foe with no missiles, if that denies the foe its attack and keeps it in range."""
    arms = turn.arms
    if not (t := turn.only(both(turn.wanted_range > 6, no(_is_behind_cover(turn)), no(turn.stays)))):
        return
    gap, speed = wide(grid.approach(t, t.foe, t.me, gear.reach(t, t.foe))), state.speed(t, t.me)
    danger = plus(wide(state.speed(t, t.foe, 2)), gear.reach(t, t.foe))
    brawler = both(no(arms.ranged[t.foe.get("weapon")]), state.able(t.foe))
    in_danger = both(brawler, gap <= danger * 2)
    if backs := t.only(both(in_danger, gap + speed > danger - 2, gap + speed <= t.wanted_range + danger)):
        move_actions.walk(backs, toward=False)
