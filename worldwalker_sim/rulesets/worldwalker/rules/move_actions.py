"""The actions that cover ground."""

from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import both, choose, either, no
from . import attack, economy, gear, grid, holds, movement, points, rolls, state
from .attack_actions import may_attack, may_strike, with_weapon
from .happenings import Turn
from .manoeuvres import grapple_mods
from .tracks import rung


def walk(t: Turn, toward: bool = True, pace: str = "Move") -> None:
    """A move action: Move (or Crawl), Run or Sprint, toward the foe or away from it."""
    squares = state.speed(t, t.me, 2 * (pace == "Run")) * (1 + (pace == "Sprint"))
    possible = [squares > 0, t.aiming, economy.can(t, "move")]
    if pace != "Move":
        possible += [no(t.me.get("prone")), pace == "Run" or points.can_pay(t, t.me, "endurance")]
    if toward:
        possible.append(grid.gap(t.me, t.foe) > t.wanted_range)
    if not (m := t.only(both(*possible))):
        return
    economy.spend(m, "move")
    if pace != "Move":
        m.me.count((USED, pace))
        m.me.set("exposed", 1)
    if pace == "Sprint":
        points.pay(m, m.me, "endurance")
    if toward:
        to = movement.closer(m, m.me, m.foe, m.cut(squares), m.wanted_range)
    else:
        to = movement.away(m, m.me, grid.square(m.foe), m.cut(squares))
    movement.go(m, m.me, to, f"{pace.lower()}s")


def charge(t: Turn) -> None:
    arms, squares = t.arms, state.speed(t, t.me)
    run_up = grid.gap(t.me, t.foe) - gear.reach(t, t.me)
    fit = both(no(arms.ranged[t.me.get("weapon")]), no(t.me.get("prone")), t.standard > 0, economy.spare(t, "move"))
    if not (near := t.only(both(may_strike(t), fit, run_up >= 2, run_up <= squares))):
        return
    reach = gear.reach(near, near.me)
    x, y = movement.closer(near, near.me, near.foe, near.cut(squares), reach)
    if c := economy.begin(near, "Charge", "move", grid.apart((x, y), grid.square(near.foe)) <= reach):
        c.me.set("exposed", 1)
        movement.go(c, c.me, (c.cut(x), c.cut(y)), "charges")
        if a := c.only(both(state.alert(c.me), may_attack(c))):
            economy.spend(a, "standard")
            attack.make(with_weapon(a, extra_value=1))


def drag(t: Turn) -> None:
    """Haul the other end of a hold toward one's own side of the field."""
    if not (d := economy.begin(t, "Drag", "standard", either(t.me.get("grabbing") > 0, t.me.get("holders") > 0))):
        return
    victim = d.me.get("grabbing")
    d = d.against(d.who(choose(victim > 0, victim - 1, holds.holder(d, d.me)[0].index)), True)
    mine = rolls.trait_roll(d, d.me, d.foe, "athletics", "active", mods=grapple_mods(d, d.me))
    theirs = rolls.trait_roll(d, d.foe, d.me, "athletics", mods=grapple_mods(d, d.foe))
    if won := d.only(rolls.contest(mine, theirs, needs="hit") >= 0):
        squares = (rung(state.value(won, won.me, "speed")) + 2) // 2
        movement.place(won, won.me, movement.away(won, won.me, grid.square(won.foe), squares), "drags its foe")
        movement.place(won, won.foe, movement.closer(won, won.foe, won.me, squares + 1), "is dragged")
