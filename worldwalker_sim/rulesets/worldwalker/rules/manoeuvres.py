"""The actions of the book's tables. In each, `me` acts on `foe`; it does nothing in rows where it is impossible."""

from collections.abc import Callable
from functools import partial

from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Values, both, either, look_up, no, plus, when
from worldwalker_sim.rulesets.worldwalker.model.ladder import FAIR, POOR
from worldwalker_sim.rulesets.worldwalker.rules import (
    attack,
    conditions,
    defence,
    economy,
    effects,
    gear,
    grid,
    harm,
    movement,
    points,
    rolls,
    state,
    status,
)
from worldwalker_sim.rulesets.worldwalker.rules.cast import NOWHERE
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import Mods
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.tracks import rung, severity

_FOOTING = ("melee", "acrobatics", "athletics")


def _begin(t: Scene, name: str, kind: str, *possible: Values) -> Scene | None:
    """Pay for an action in the rows where it can be taken."""
    if taken := t.only(both(economy.can(t, kind), *possible)):
        economy.spend(taken, kind)
        taken.me.count((USED, name))
        taken.tell("  {}: {}", taken.me, name)
    return taken


def may_strike(t: Scene) -> Values:
    return both(t.aiming, no(t.fight.book.grants("cannot_attack", t, t.me, t.foe)))


def _adjacent(t: Scene) -> Values:
    return both(may_strike(t), grid.gap(t.me, t.foe) <= 1)


def may_attack(t: Scene) -> Values:
    arm = t.me.get("weapon")
    barred = both(t.fight.arms.ranged[arm], t.fight.book.grants("melee_only", t, t.me))
    return both(may_strike(t), attack.in_range(t, t.me, t.foe, arm), gear.unloaded(t, t.me, arm) == 0, no(barred))


def basic_attack(t: Scene) -> None:
    if a := t.only(both(economy.can(t, "standard"), may_attack(t))):
        economy.spend(a, "standard")
        attack.attack(a, a.me, a.foe, a.me.get("weapon"))


def walk(t: Scene, toward: bool = True, pace: str = "Move") -> None:
    """A move action: Move (or Crawl), Run or Sprint, toward the foe or away from it."""
    squares = status.speed(t, t.me, 2 * (pace == "Run")) * (1 + (pace == "Sprint"))
    possible = [squares > 0, t.aiming, economy.can(t, "move")]
    if pace != "Move":
        possible += [no(t.me.get("prone")), pace == "Run" or points.can_pay(t, t.me, "endurance")]
    if toward:
        possible.append(grid.gap(t.me, t.foe) > t.wanted_range)
    if not (m := t.where(both(*possible), squares=squares)):
        return
    economy.spend(m, "move")
    if pace != "Move":
        m.me.count((USED, pace))
        m.me.set("exposed", 1)
    if pace == "Sprint":
        points.pay(m, m.me, "endurance")
    if toward:
        to = movement.closer(m, m.me, m.foe, m.squares, m.wanted_range)
    else:
        to = movement.away(m, m.me, grid.square(m.foe), m.squares)
    movement.go(m, m.me, to, f"{pace.lower()}s")


def charge(t: Scene) -> None:
    arms, squares = t.fight.arms, status.speed(t, t.me)
    run_up = grid.gap(t.me, t.foe) - gear.reach(t, t.me)
    fit = both(no(arms.ranged[t.me.get("weapon")]), no(t.me.get("prone")), t.standard > 0, economy.spare(t, "move"))
    if not (c := t.where(both(may_strike(t), fit, run_up >= 2, run_up <= squares), squares=squares)):
        return
    to = movement.closer(c, c.me, c.foe, c.squares, gear.reach(c, c.me))
    c = c.new(x=to[0], y=to[1])
    if c := _begin(c, "Charge", "move", grid.apart(to, grid.square(c.foe)) <= gear.reach(c, c.me)):
        c.me.set("exposed", 1)
        movement.go(c, c.me, (c.x, c.y), "charges")
        if a := c.only(both(state.alert(c.me), may_attack(c))):
            economy.spend(a, "standard")
            attack.attack(a, a.me, a.foe, a.me.get("weapon"), extra_value=1)


def dodge(t: Scene) -> None:
    if d := _begin(t, "Dodge", "standard", no(t.me.get("dodging")), no(t.fight.book.grants("no_defense", t, t.me))):
        d.me.set("dodging", 1)


def finishing_wound(t: Scene) -> Values:
    """The wound of a Coup de Grace before its extra step: the weapon's most, less DDF."""
    fight, arm = t.fight, t.me.get("weapon")
    a = t.new(attacker=t.me, target=t.foe, arm=arm, **attack.UNTOUCHED)
    top = look_up(fight.damage_die.faces[:, -1], rung(effects.effect_value(a)))
    return severity(fight.rules, t.foe.of(fight.cast.durability), plus(top, effects.damage_added(a)))


def coup_de_grace(t: Scene) -> None:
    if c := _begin(t, "Coup de Grace", "standard", state.helpless(t.foe), may_attack(t), _adjacent(t)):
        arm = c.me.get("weapon")
        gear.set_unloaded(c, c.me, arm, c.fight.arms.reloads[arm])
        harm.finish(c, c.foe, finishing_wound(c), c.me)


def _grapple_mods(t: Scene, who: str) -> Mods:
    return Mods().add(t.fight.book.total("grappling", t, getattr(t, who)) * 2, "strength")


def _tussle(t: Scene, name: str, mine: str, theirs: tuple[str, ...], effect: str) -> None:
    """An opposed roll that earns no Effect Points and ignores Evasion (ruling D25)."""
    free = no(t.fight.book.grants("damage_only", t, t.me, t.foe))
    if not (m := _begin(t, name, "standard", _adjacent(t), free)):
        return
    grapple = effect in ("grab", "escape")
    roll = rolls.trait_roll(
        m, m.me, m.foe, mine, "active", mods=_grapple_mods(m, "me") if grapple and mine == "athletics" else None
    )
    against = rolls.trait_roll(m, m.foe, m.me, theirs, mods=_grapple_mods(m, "foe") if grapple else None)
    margin = rolls.contest(roll, against, POOR, "hit", either(state.helpless(m.foe), state.unaware(m, m.foe, m.me)))
    if won := m.where(
        margin >= 0, attacker=m.me, target=m.foe, arm=m.me.of(m.fight.arms.bare), bought=1, margin=margin
    ):
        if effect == "scoot":
            movement.push(won, won.foe, grid.square(won.me), won.margin + 1)
        else:
            effects.apply(won, effect)
    if name == "Tackle":
        conditions.topple(m, m.me)


def _get_free(t: Scene, name: str, trait: str) -> None:
    holder = t.me.get("grabbed_by")
    if held := t.where(holder > 0, holder=holder):
        _tussle(held.new(foe=held.who(held.holder - 1), aiming=True), name, trait, ("melee", "athletics"), "escape")


def drag(t: Scene) -> None:
    """Haul the other end of a hold toward one's own side of the field."""
    partner = plus(t.me.get("grabbing"), when(t.me.get("grabbing") == 0, t.me.get("grabbed_by")))
    if not (d := _begin(t.new(partner=partner), "Drag", "standard", partner > 0)):
        return
    d = d.new(foe=d.who(d.partner - 1))
    mine = rolls.trait_roll(d, d.me, d.foe, "athletics", "active", mods=_grapple_mods(d, "me"))
    theirs = rolls.trait_roll(d, d.foe, d.me, "athletics", mods=_grapple_mods(d, "foe"))
    if won := d.only(rolls.contest(mine, theirs, needs="hit") >= 0):
        squares = (rung(status.value(won, won.me, "speed")) + 2) // 2
        movement.place(won, won.me, movement.away(won, won.me, grid.square(won.foe), squares), "drags its foe")
        movement.place(won, won.foe, movement.closer(won, won.foe, won.me, squares + 1), "is dragged")


def aid_another(t: Scene) -> None:
    """Help the next roll of the foremost ally who has no help yet."""
    unaided = ((who, both(state.allied(t, t.me, who), state.able(who), no(who.get("aided")))) for who in t.everyone())
    ally, found = state.foremost(t, unaided)
    if a := _begin(t.new(ally=ally), "Aid Another", "standard", found):
        roll = rolls.prepare(a, a.me, None, "aid", a.fight.arms.skill[a.me.get("weapon")], frozenset({"active"}))
        a.ally.set("aided", rolls.contest(roll, None, FAIR, "hit") >= 0)


def spot(t: Scene) -> None:
    """Look for a concealed foe, which spares this turn's attacks the chance of an automatic miss."""
    hidden = defence.concealment(t, t.foe, t.me)
    if s := _begin(t.new(hidden=hidden), "Spot", "move", t.aiming, hidden > NOWHERE, no(t.spotted)):
        stealthy = s.foe.of(s.fight.cast.table(lambda sheet: "stealth" in sheet.traits, "stealthy"))
        mine, theirs = (
            rolls.trait_roll(s, s.me, s.foe, "perception", "active"),
            rolls.trait_roll(s, s.foe, s.me, "stealth"),
        )
        s.put("spotted", rolls.contest(mine, theirs, s.hidden, "hit", no(stealthy)) >= 0)


def _set(t: Scene, name: str, kind: str, column: str, was: int, now: int) -> None:
    if done := _begin(t, name, kind, t.me.get(column) == was):
        done.me.set(column, now)


def ready_shield(t: Scene) -> None:
    if free := t.only(no(t.fight.arms.of_weapon("two_handed")[t.me.get("weapon")])):
        _set(free, "Ready Shield", "standard", "shield", state.DROPPED, state.HELD)


def untangle(t: Scene) -> None:
    if free := _begin(t, "Untangle", "standard", t.me.get("tangled") > 0):
        for column in ("tangled", "hindered", "rooted"):
            free.me.set(column, 0)


def switch_weapon(t: Scene) -> None:
    """Change to the next weapon carried."""
    arm = t.fight.arms.following[t.me.get("weapon")]
    affordable = economy.can(t, "minor", gear.swap_cost(t, arm))
    if s := t.where(both(arm != t.me.get("weapon"), gear.usable(t, t.me, arm), affordable), next_arm=arm):
        gear.swap(s, s.next_arm)


def heroic(t: Scene, deed: str) -> None:
    """Heroic Action or Heroic Effort, each at most once a turn (ruling A13). A Fudge Point can stand in."""
    done = t.was_heroic if deed == "Action" else t.me.get("effort")
    if h := _begin(
        t, f"Heroic {deed}", "free", no(done), either(*(points.can_pay(t, t.me, p) for p in ("hero", "fudge")))
    ):
        has_own = points.can_pay(h, h.me, "hero")
        for pool, pays in (("hero", has_own), ("fudge", no(has_own))):
            if paying := h.only(pays):
                points.pay(paying, paying.me, pool)
        if deed == "Action":
            h.put("was_heroic", True)
            h.put("standard", h.standard + 1)
        else:
            h.me.set("effort", 1)


def give_up(t: Scene, fleeing: bool) -> None:
    if g := t.only(both(economy.can(t, "move"), no(status.stuck(t, t.me)) if fleeing else True)):
        if fleeing:
            walk(g, toward=False, pace="Run")
        harm.put_out(g, g.me, state.FLED if fleeing else state.SURRENDERED)
        wait(g)


def wait(t: Scene) -> None:
    """End the turn."""
    for kind in economy.KINDS[1:]:
        t.put(kind, 0)
    t.put("was_heroic", True)
    t.put("acted", True)


stand_up = partial(_set, name="Stand Up", kind="move", column="prone", was=1, now=0)

BY_NAME: dict[str, Callable[[Scene], None]] = {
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
    "put away shield": partial(
        _set, name="Put Away Shield", kind="standard", column="shield", was=state.HELD, now=state.DROPPED
    ),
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
