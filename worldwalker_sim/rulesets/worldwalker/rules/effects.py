"""The combat effects: when each can be bought, what makes it land, and what it does."""

from collections.abc import Callable
from functools import reduce

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, choose, least, most, no, plus, when
from ..model.ladder import GREAT
from . import conditions, defence, disarming, grid, harm, holds, movement, point_uses, state
from .happenings import Attack, Effect, Hit
from .modifiers import steps

LEAST_POINTS = {"disarm": 2}
TAKING_ALL = ("damage", "sunder")
"""These always land, and their boosts add to the damage."""
_ACTING = {
    "disarm": ("value", "attack", "shove"),
    "escape": ("value", "melee", "acrobatics", "athletics"),
    "grab": ("melee", "athletics"),
    "hinder": ("value",),
    "knock out": ("value",),
    **dict.fromkeys(("root", "scoot", "tire", "topple"), ("value", "shove")),
}
"""`value` is the attack's Effect Value, and `shove` is Athletics, in melee against someone adjacent."""
_RESISTING = {
    **dict.fromkeys(("disarm", "grab"), ("fortitude", "melee", "acrobatics", "athletics")),
    "escape": ("fortitude", "melee", "athletics"),
    **dict.fromkeys(("hinder", "tire"), ("fortitude",)),
    "knock out": ("fortitude", "willpower"),
    **dict.fromkeys(("root", "scoot"), ("fortitude", "athletics")),
    "topple": ("fortitude", "acrobatics", "athletics"),
}
_ARMOR_RESISTS = ("hinder", "knock out", "root", "scoot", "tire", "topple")
_BALANCE = ("acrobatics", "athletics")
_BARRED = -40


def _once(h: Hit, name: str, work_out: Callable[[], Values]) -> Values:
    if name not in h.known:
        h.known[name] = work_out()
    return h.known[name]


def allowed(h: Hit, effect: str) -> Values:
    """Whether this hit can buy the effect at all."""
    return effect == "damage" or _once(h, f"allows {effect}", lambda: _allowed(h, effect))


def _allowed(h: Hit, effect: str) -> Values:
    melee = no(h.arms.ranged[h.arm])
    free = _once(h, "free", lambda: no(h.hooks.grants("damage_only", h, h.attacker, h.target)))
    if effect == "grab":
        return both(free, melee, holds.can_grab(h, h.attacker, h.target))
    if effect == "escape":
        return both(free, melee, holds.has_hold_of(h.target, h.attacker))
    if effect == "disarm":
        return both(free, disarming.can_disarm(h))
    return both(free, disarming.can_sunder(h)) if effect == "sunder" else free


def shortfall(h: Hit, effect: str) -> Values:
    """How many boosts make the effect land; none or fewer if it needs none."""
    return 0 if effect in TAKING_ALL else _once(h, f"short of {effect}", lambda: _shortfall(h, effect))


def _shortfall(h: Hit, effect: str) -> Values:
    attacker, target, hooks = h.attacker, h.target, h.hooks
    mine, theirs = _once(h, "hurt", lambda: [steps(state.penalty(h, who)) for who in (attacker, target)])

    def strength(who: Who, name: str) -> Values:
        return hooks.total("grappling", h, who) if effect in ("grab", "escape") and name == "athletics" else 0

    def acting(name: str) -> Values:
        if name == "value":
            bola = effect in ("root", "hinder") and h.arms.entangles[h.arm]
            return choose(bola, plus(GREAT, h.extra_value), h.value)
        if name == "attack":
            return plus(h.arms.skill[h.arm], mine)
        if name == "shove":
            close = both(no(h.arms.ranged[h.arm]), grid.gap(attacker, target) <= 1)
            return choose(close, acting("athletics"), _BARRED)
        return plus(state.value(h, attacker, name, mine), strength(attacker, name))

    def resisting(name: str) -> Values:
        barred = name in _BALANCE and hooks.grants("break_balance", h, attacker, target)
        # What every trait loses alike is added once, afterwards.
        level = plus(state.value(h, target, name), -theirs) if name in state.MENTAL else h.sheets.level(target, name)
        return choose(barred, _BARRED, plus(level, strength(target, name)))

    armor = h.sheets.of(target, lambda sheet: sheet.armor.resist if sheet.armor else 0)
    armor = when(effect in _ARMOR_RESISTS and state.armored(target), armor)
    resist = plus(armor, defence.cover(h, target, attacker, 1), hooks.total("resist", h, target, attacker))
    best_resisting = reduce(most, map(resisting, _RESISTING[effect]))
    return plus(best_resisting, theirs, resist, -reduce(most, map(acting, _ACTING[effect])))


def apply(a: Attack, effect: str, bought: Values = 1, boosts: Values = 0) -> None:
    """Put an effect that has landed on the target."""
    e: Effect | None = Effect(a, name=effect, target=a.target, bought=bought)
    if e and (a.sheets.has_fudge or a.hooks.listens("affected")):
        a.hooks.fire("affected", e, a.target, a.attacker)
        point_uses.reduce_effect(e)
        e = e.only(no(e.cancelled))
    if not e or not (e := e.only(e.bought >= LEAST_POINTS.get(effect, 1))):
        return
    a, target, bought = e.the(Attack), e.target, e.bought
    if effect == "knock out":
        conditions.afflict(e, target, "knocked", plus(least(bought, 2), bought >= e.rules.unconscious_cost))
    elif effect in ("hinder", "root"):
        condition, worst = ("hindered", 3) if effect == "hinder" else ("rooted", 2)
        conditions.afflict(e, target, condition, least(bought, worst))
        target.set("tangled", target.get("tangled") | when(a.arms.entangles[a.arm], 1))
    elif effect == "scoot":
        movement.scoot(e, e.cut(a.attacker), target, 1 << least(bought - 1, 5))
    elif effect == "tire":
        harm.drain(e, target, "endurance", 1, a.attacker)
    elif effect == "topple":
        conditions.topple(e, target)
    elif effect == "grab":
        holds.grab(a, a.attacker, target)
    elif effect == "escape":
        holds.let_go(e, target)
    elif effect == "disarm":
        disarming.disarm(a, bought >= 3, bought >= 4)
    else:
        disarming.sunder(e.the(Hit), e.cut(boosts))
