"""The actions that cover ground."""

from worldwalker_sim.engine.flow import Wording, subroutine
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Values, both, choose, either, no, one, wide
from ..model.maps import DOOR
from . import attack, economy, gear, grid, ground, ground_actions, holds, movement, paying, rolls, routes, state
from .attack_actions import may_attack, may_strike, with_weapon
from .happenings import Turn
from .manoeuvres import grapple_mods
from .route import Route
from .tracks import rung


@subroutine
def walk(t: Turn, toward: bool = True, pace: str = "Move") -> None:
    """A move action: Move (or Crawl), Run or Sprint, toward the foe or away from it."""
    squares = state.speed(t, t.me, 2 * (pace == "Run")) * (1 + (pace == "Sprint"))
    possible = [squares > 0, t.aiming, economy.can(t, "move")]
    if pace != "Move":
        possible += [no(t.me.get("prone")), pace == "Run" or paying.affords(t, t.me, "endurance")]
    if toward:
        possible.append(grid.gap(t, t.me, t.foe) > t.wanted_range)
    if not (m := t.only(both(*possible))):
        return
    if toward:
        route = routes.closer(m, m.me, m.foe, m.cut(squares), m.wanted_range)
    else:
        route = routes.away(m, m.me, grid.square(m.foe), m.cut(squares))
    if pace == "Move":
        follow(m, route)
    elif hurried := m.only(route.length > 0):
        hurried.me.count((USED, pace))
        hurried.me.set("exposed", 1)
        if pace == "Sprint":
            paying.pay(hurried, hurried.me, "endurance")
        follow(hurried, route.cut(hurried), f"{pace.lower()}s")
    if pace != "Move" and (shut_in := m.only(ground.has(m, DOOR) and both(route.length == 0, route.left > 0))):
        ground_actions.open_door(shut_in)


def follow(t: Turn, route: Route, verb: Wording = "moves") -> None:
    """Spend a move action on a route that `routes.py` has given, and open any door that has cut it short."""
    has_doors = ground.has(t, DOOR)
    is_shut_in = has_doors and both(route.length == 0, route.left > 0, ground_actions.shut_door_beside(t) > 0)
    if going := t.only(no(is_shut_in)):
        economy.spend(going, "move")
        if t.rows.told and not one(route.length):
            t.tell("  {} has no better square to move to", t.me)
        movement.go(going, going.me, route.cut(going), verb)
    if held_up := t.only(has_doors and both(route.left > 0, route.length < state.speed(t, t.me))):
        ground_actions.open_door(held_up)


def follow_in_haste(t: Turn, route: Route, runs: Values) -> None:
    """The same, at a Run in some fights."""
    t.me.count((USED, "Run"), runs)
    t.me.set("exposed", either(t.me.get("exposed") > 0, runs))
    follow(t, route, "runs" if t.rows.told and one(runs) else "moves")


@subroutine
def charge(t: Turn) -> None:
    """A move of at least two squares that ends in reach, and an attack."""
    arms, squares = t.arms, state.speed(t, t.me)
    short = wide(grid.approach(t, t.me, t.foe, gear.reach(t, t.me))) - gear.reach(t, t.me)
    fit = both(no(arms.ranged[t.me.get("weapon")]), no(t.me.get("prone")), t.standard > 0, economy.spare(t, "move"))
    if not (near := t.only(both(may_strike(t), fit, squares >= 2, short <= squares))):
        return
    reach = gear.reach(near, near.me)
    route = routes.closer(near, near.me, near.foe, near.cut(squares), reach)
    if close := near.only(route.length < 2):
        longer = routes.with_a_run_up(close, close.me, close.foe, close.cut(squares), close.cut(reach))
        route = route.pasted(near, close, longer)
    if c := economy.begin(
        near, "Charge", "move", route.length >= 2, grid.between(near, route.end, grid.square(near.foe)) <= reach
    ):
        c.me.set("exposed", 1)
        movement.go(c, c.me, route.cut(c), "charges")
        if a := c.only(both(state.alert(c.me), may_attack(c))):
            economy.spend(a, "standard")
            attack.make(with_weapon(a, extra_value=1))


def drag(t: Turn) -> None:
    """Back away, hauling the other end of a hold."""
    in_a_hold = either(t.me.get("grabbing") > 0, t.me.get("holders") > 0)
    rooted = either(state.tier(t.me, "rooted") > 1, t.hooks.grants("cannot_move", t, t.me))
    if not (d := economy.begin(t, "Drag", "standard", in_a_hold, no(rooted))):
        return
    victim = d.me.get("grabbing")
    d = d.against(d.who(choose(victim > 0, victim - 1, holds.holder(d, d.me)[0].index)), True)
    mine = rolls.trait_roll(d, d.me, d.foe, "athletics", "active", mods=grapple_mods(d, d.me))
    theirs = rolls.trait_roll(d, d.foe, d.me, "athletics", mods=grapple_mods(d, d.foe))
    if not (won := d.only(rolls.contest(mine, theirs, needs="hit") >= 0)):
        return
    route = routes.away(won, won.me, grid.square(won.foe), (rung(state.value(won, won.me, "speed")) + 2) // 2)
    room = grid.free_around(won, won.me, route.end) & grid.inside(won, route.end) & grid.RING
    movement.go(won, won.me, route.unless(won.me, room == 0), "drags its foe", spared=won.foe.index)
    if held := won.only(both(_are_grappling(won), grid.gap(won, won.me, won.foe) > 1)):
        here = grid.square(held.me)
        spot, found = grid.free_square(held, held.foe, here, grid.toward(here, grid.square(held.foe)))
        if hauled := held.only(found):
            movement.place(hauled, hauled.foe, grid.cut(hauled, spot), "is dragged")
    movement.end_stretched_holds(won)


def _are_grappling(t: Turn) -> Values:
    return either(holds.has_hold_of(t.me, t.foe), holds.has_hold_of(t.foe, t.me))
