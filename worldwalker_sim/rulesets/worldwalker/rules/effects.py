"""Combat effects, by their records: when one can be bought, what makes it land, and its landing."""

from collections.abc import Callable
from functools import reduce

from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, most, no, plus, when
from ..model.effects import DAMAGE, CombatEffect
from ..model.ladder import GREAT, LADDER, TERRIBLE
from . import defence, grid, point_uses, state
from .happenings import Attack, Effect, Hit, Viewpoint
from .modifiers import steps

_LEVELS = {word: level for level, word in enumerate(LADDER, TERRIBLE)}
_BALANCE = ("acrobatics", "athletics", "grappling")
_BARRED = -40


def _once(h: Hit, name: str, work_out: Callable[[], Values]) -> Values:
    if name not in h.known:
        h.known[name] = work_out()
    return h.known[name]


def has_choice(h: Hit) -> Values:
    """Whether this hit can buy anything but Damage."""
    return _once(h, "free", lambda: no(h.hooks.grants("damage_only", h, h.attacker, h.target)))


def allowed(h: Hit, effect: CombatEffect) -> Values:
    """Whether this hit can buy the effect at all."""
    if effect.key == DAMAGE or not effect.on_offer:
        return effect.key == DAMAGE
    if (condition := effect.condition) is None:
        return has_choice(h)
    return _once(h, f"allows {effect.key}", lambda: both(has_choice(h), condition(attackers_view(h))))


def attackers_view(h: Hit) -> Viewpoint:
    return Viewpoint.of(h, h.attacker, h.target)


def covers(effect: CombatEffect, points: Values) -> Values:
    """Whether so many points buy a tier that is not banned."""
    if len(effect.on_offer) == len(effect.tiers):
        return points >= effect.cost
    tier = tier_for(effect, points)
    return either(*(tier == number for number, each in enumerate(effect.tiers, 1) if not each.is_banned))


def tier_for(effect: CombatEffect, points: Values) -> Values:
    """The highest that so many points cover, counted from 1."""
    return plus(*(points >= tier.price for tier in effect.tiers))


def shortfall(h: Hit, effect: CombatEffect) -> Values:
    """How many boosts make the effect land; none or fewer if it needs none."""
    return _once(h, f"short of {effect.key}", lambda: _shortfall(h, effect)) if effect.form.resisting else 0


def _shortfall(h: Hit, effect: CombatEffect) -> Values:
    attacker, target, hooks, form = h.attacker, h.target, h.hooks, effect.form
    mine, theirs = _once(h, "hurt", lambda: [steps(state.penalty(h, who)) for who in (attacker, target)])

    def acting(name: str) -> Values:
        if name == "effect value":
            return h.value
        if name == "entangling value":
            return choose(h.arms.entangles[h.arm], plus(GREAT, h.extra_value), h.value)
        if name == "attack":
            return plus(h.arms.skill[h.arm], mine)
        if name == "close athletics":
            close = both(no(h.arms.ranged[h.arm]), grid.gap(h, attacker, target) <= 1)
            return choose(close, acting("athletics"), _BARRED)
        if name == "grappling":
            return plus(acting("athletics"), hooks.total("grappling", h, attacker))
        return _LEVELS[name] if name in _LEVELS else state.value(h, attacker, name, mine)

    def level(name: str) -> Values:
        """Without what every trait loses alike, which is added once, afterwards."""
        if name == "grappling":
            return plus(level("athletics"), hooks.total("grappling", h, target))
        if name in _LEVELS or name in state.MENTAL:
            return plus(_LEVELS[name] if name in _LEVELS else state.value(h, target, name), -theirs)
        return h.sheets.level(target, name)

    def resisting(name: str) -> Values:
        return choose(name in _BALANCE and hooks.grants("break_balance", h, attacker, target), _BARRED, level(name))

    def resist() -> Values:
        return plus(theirs, defence.cover(h, target, attacker, 1), hooks.total("resist", h, target, attacker))

    def with_armor() -> Values:
        armor = h.sheets.of(target, lambda sheet: sheet.armor.resist if sheet.armor else 0)
        return plus(_once(h, "resist", resist), when(state.armored(target), armor))

    added = _once(h, "resist with armor", with_armor) if form.armor_resists else _once(h, "resist", resist)
    return plus(reduce(most, map(resisting, form.resisting)), added, -reduce(most, map(acting, form.acting)))


def apply(a: Attack, name: str) -> None:
    """An effect that a manoeuvre has won. No Effect Points are spent, so its cost and any ban do not matter."""
    land(offer(a, name), a.terms.effects[name])


def offer(a: Attack, name: str, tier: Values = 1, bought: Values = 1, boosts: Values = 0) -> Effect | None:
    """The target may cancel or reduce an effect. Gives the fights in which it has not been cancelled."""
    e = Effect(a, name=name, target=a.target, tier=tier, bought=bought, boosts=boosts)
    if a.sheets.has_fudge or a.hooks.listens("affected"):
        a.hooks.fire("affected", e, a.target, a.attacker)
        point_uses.reduce_effect(e)
    return e.only(no(e.cancelled))


def land(e: Effect | None, effect: CombatEffect) -> None:
    for number, each in enumerate(effect.tiers, 1):
        if e and anywhere(reached := e.tier == number) and (landing := e.only(reached)):
            if e.sheets.has_fudge:
                landing.bought = least(landing.bought, each.price)
            each.do(landing)
