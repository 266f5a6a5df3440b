"""The actions of the book's tables. In each, `me` acts on `foe`; it does nothing in rows where it is impossible."""

from collections.abc import Callable
from functools import partial

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Values, both, either, look_up, no, plus, when
from worldwalker_sim.rulesets.common.targeting import foremost
from ..model.ladder import FAIR, POOR
from . import attack, conditions, defence, economy, effects, gear, grid, harm, hits, movement, points, rolls, state
from .happenings import Attack, Turn
from .modifiers import Mods
from .sheet_tables import NOWHERE
from .tracks import rung, severity

_FOOTING = ("melee", "acrobatics", "athletics")


def _begin(t: Turn, name: str, kind: str, *possible: Values) -> Turn | None:
    """Pay for an action in the rows where it can be taken."""
    if taken := t.only(both(economy.can(t, kind), *possible)):
        economy.spend(taken, kind)
        taken.me.count((USED, name))
        taken.tell("  {}: {}", taken.me, name)
    return taken


def may_strike(t: Turn) -> Values:
    return both(t.aiming, no(t.hooks.grants("cannot_attack", t, t.me, t.foe)))


def _adjacent(t: Turn) -> Values:
    return both(may_strike(t), grid.gap(t.me, t.foe) <= 1)


def may_attack(t: Turn) -> Values:
    arm = t.me.get("weapon")
    barred = both(t.arms.ranged[arm], t.hooks.grants("melee_only", t, t.me))
    return both(may_strike(t), attack.in_range(t, t.me, t.foe, arm), gear.unloaded(t, t.me, arm) == 0, no(barred))


def _with_weapon(t: Turn, extra_value: int = 0) -> Attack:
    return Attack(t, attacker=t.me, target=t.foe, arm=t.me.get("weapon"), mods=Mods(), extra_value=extra_value)


def basic_attack(t: Turn) -> None:
    if a := t.only(both(economy.can(t, "standard"), may_attack(t))):
        economy.spend(a, "standard")
        attack.make(_with_weapon(a))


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
    if c := _begin(near, "Charge", "move", grid.apart((x, y), grid.square(near.foe)) <= reach):
        c.me.set("exposed", 1)
        movement.go(c, c.me, (c.cut(x), c.cut(y)), "charges")
        if a := c.only(both(state.alert(c.me), may_attack(c))):
            economy.spend(a, "standard")
            attack.make(_with_weapon(a, extra_value=1))


def dodge(t: Turn) -> None:
    if d := _begin(t, "Dodge", "standard", no(t.me.get("dodging")), no(t.hooks.grants("no_defense", t, t.me))):
        d.me.set("dodging", 1)


def finishing_wound(t: Turn) -> Values:
    """The wound of a Coup de Grace before its extra step: the weapon's most, less DDF."""
    a = _with_weapon(t)
    top = look_up(t.tables.damage.faces[:, -1], rung(hits.effect_value(a)))
    return severity(t.rules, t.foe.of(t.sheets.durability), plus(top, hits.damage_added(a)))


def coup_de_grace(t: Turn) -> None:
    if c := _begin(t, "Coup de Grace", "standard", state.helpless(t.foe), may_attack(t), _adjacent(t)):
        arm = c.me.get("weapon")
        gear.set_unloaded(c, c.me, arm, c.arms.reloads[arm])
        harm.finish(c, c.foe, finishing_wound(c), c.me)


def _grapple_mods(t: Turn, who: Who) -> Mods:
    return Mods().add(t.hooks.total("grappling", t, who) * 2, "strength")


def _tussle(t: Turn, name: str, mine: str, theirs: tuple[str, ...], effect: str) -> None:
    """An opposed roll that earns no Effect Points and ignores Evasion."""
    free = no(t.hooks.grants("damage_only", t, t.me, t.foe))
    if not (m := _begin(t, name, "standard", _adjacent(t), free)):
        return
    grapple = effect in ("grab", "escape")
    strength = _grapple_mods(m, m.me) if grapple and mine == "athletics" else None
    roll = rolls.trait_roll(m, m.me, m.foe, mine, "active", mods=strength)
    against = rolls.trait_roll(m, m.foe, m.me, theirs, mods=_grapple_mods(m, m.foe) if grapple else None)
    margin = rolls.contest(roll, against, POOR, "hit", either(state.helpless(m.foe), state.unaware(m, m.foe, m.me)))
    if won := m.only(margin >= 0):
        if effect == "scoot":
            movement.push(won, won.foe, grid.square(won.me), won.cut(margin) + 1)
        else:
            effects.apply(Attack(won, attacker=won.me, target=won.foe, arm=won.me.of(t.arms.bare), mods=Mods()), effect)
    if name == "Tackle":
        conditions.topple(m, m.me)


def _get_free(t: Turn, name: str, trait: str) -> None:
    holder = t.me.get("grabbed_by")
    if held := t.only(holder > 0):
        _tussle(held.against(held.who(held.cut(holder) - 1), True), name, trait, ("melee", "athletics"), "escape")


def drag(t: Turn) -> None:
    """Haul the other end of a hold toward one's own side of the field."""
    partner = plus(t.me.get("grabbing"), when(t.me.get("grabbing") == 0, t.me.get("grabbed_by")))
    if not (d := _begin(t, "Drag", "standard", partner > 0)):
        return
    d = d.against(d.who(d.cut(partner) - 1), True)
    mine = rolls.trait_roll(d, d.me, d.foe, "athletics", "active", mods=_grapple_mods(d, d.me))
    theirs = rolls.trait_roll(d, d.foe, d.me, "athletics", mods=_grapple_mods(d, d.foe))
    if won := d.only(rolls.contest(mine, theirs, needs="hit") >= 0):
        squares = (rung(state.value(won, won.me, "speed")) + 2) // 2
        movement.place(won, won.me, movement.away(won, won.me, grid.square(won.foe), squares), "drags its foe")
        movement.place(won, won.foe, movement.closer(won, won.foe, won.me, squares + 1), "is dragged")


def aid_another(t: Turn) -> None:
    """Help the next roll of the foremost ally who has no help yet."""
    unaided = ((who, both(state.allied(t, t.me, who), state.able(who), no(who.get("aided")))) for who in t.everyone())
    ally, found = foremost(t.rows, unaided)
    if a := _begin(t, "Aid Another", "standard", found):
        roll = rolls.prepare(a, a.me, None, "aid", a.arms.skill[a.me.get("weapon")], frozenset({"active"}))
        a.cut(ally).set("aided", rolls.contest(roll, None, FAIR, "hit") >= 0)


def spot(t: Turn) -> None:
    """Look for a concealed foe, which spares this turn's attacks the chance of an automatic miss."""
    hidden = defence.concealment(t, t.foe, t.me)
    if s := _begin(t, "Spot", "move", t.aiming, hidden > NOWHERE, no(t.spotted)):
        stealthy = s.sheets.of(s.foe, lambda sheet: "stealth" in sheet.traits)
        mine = rolls.trait_roll(s, s.me, s.foe, "perception", "active")
        theirs = rolls.trait_roll(s, s.foe, s.me, "stealth")
        s.spotted = rolls.contest(mine, theirs, s.cut(hidden), "hit", no(stealthy)) >= 0


def _set(t: Turn, name: str, kind: str, column: str, was: int, now: int) -> None:
    if done := _begin(t, name, kind, t.me.get(column) == was):
        done.me.set(column, now)


def ready_shield(t: Turn) -> None:
    if free := t.only(no(t.arms.two_handed[t.me.get("weapon")])):
        _set(free, "Ready Shield", "standard", "shield", state.DROPPED, state.HELD)


def untangle(t: Turn) -> None:
    if free := _begin(t, "Untangle", "standard", t.me.get("tangled") > 0):
        for column in ("tangled", "hindered", "rooted"):
            free.me.set(column, 0)


def switch_weapon(t: Turn) -> None:
    """Change to the next weapon carried."""
    gear.swap(t, t.arms.following[t.me.get("weapon")])


def heroic(t: Turn, deed: str) -> None:
    """Heroic Action or Heroic Effort, each at most once a turn. A Fudge Point can stand in."""
    done = t.was_heroic if deed == "Action" else t.me.get("effort")
    affords = either(*(points.can_pay(t, t.me, pool) for pool in ("hero", "fudge")))
    if h := _begin(t, f"Heroic {deed}", "free", no(done), affords):
        has_own = points.can_pay(h, h.me, "hero")
        for pool, pays in (("hero", has_own), ("fudge", no(has_own))):
            if paying := h.only(pays):
                points.pay(paying, paying.me, pool)
        if deed == "Action":
            h.was_heroic = True
            h.standard = h.standard + 1
        else:
            h.me.set("effort", 1)


def give_up(t: Turn, fleeing: bool) -> None:
    if g := t.only(both(state.able(t.me), economy.can(t, "move"), no(fleeing and state.stuck(t, t.me)))):
        if fleeing:
            walk(g, toward=False, pace="Run")
        harm.put_out(g, g.me, state.FLED if fleeing else state.SURRENDERED)
        wait(g)


def wait(t: Turn) -> None:
    """End the turn."""
    economy.forfeit(t)
    t.was_heroic = t.acted = True


stand_up = partial(_set, name="Stand Up", kind="move", column="prone", was=1, now=0)

BY_NAME: dict[str, Callable[[Turn], None]] = {
    "attack": basic_attack,
    "aid another": aid_another,
    "break free": partial(_get_free, name="Break Free", trait="athletics"),
    "charge": charge,
    "coup de grace": coup_de_grace,
    "dodge": dodge,
    "drag": drag,
    "drop prone": partial(_set, name="Drop Prone", kind="minor", column="prone", was=0, now=1),
    "flee": partial(give_up, fleeing=True),
    "heroic action": partial(heroic, deed="Action"),
    "heroic effort": partial(heroic, deed="Effort"),
    "move away": partial(walk, toward=False),
    "move closer": walk,
    "push": partial(_tussle, name="Push", mine="athletics", theirs=("athletics",), effect="scoot"),
    "put away shield": lambda t: _set(t, "Put Away Shield", "standard", "shield", state.HELD, state.DROPPED),
    "ready shield": ready_shield,
    "run": partial(walk, pace="Run"),
    "spot": spot,
    "sprint": partial(walk, pace="Sprint"),
    "stand up": stand_up,
    "surrender": partial(give_up, fleeing=False),
    "sweep": partial(_tussle, name="Sweep", mine="acrobatics", theirs=_FOOTING, effect="topple"),
    "switch weapon": switch_weapon,
    "tackle": partial(_tussle, name="Tackle", mine="athletics", theirs=("athletics",), effect="topple"),
    "wait": wait,
    "wrestle": partial(_tussle, name="Wrestle", mine="athletics", theirs=_FOOTING, effect="grab"),
    "wriggle free": partial(_get_free, name="Wriggle Free", trait="acrobatics"),
}
