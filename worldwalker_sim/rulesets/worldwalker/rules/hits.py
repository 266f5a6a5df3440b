"""A hit: its Effect Points, how the attacker spends them, and its damage."""

from collections.abc import Mapping

import numpy as np

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.batch import Throw
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.game import EFFECTS
from worldwalker_sim.engine.tables import Grid
from worldwalker_sim.engine.values import (
    Values,
    anywhere,
    both,
    choose,
    either,
    look_up,
    most,
    no,
    one,
    plus,
    when,
)
from ..model.effects import DAMAGE, CombatEffect
from ..model.ladder import level_word
from . import defence, effects, harm, movement, point_uses, rolls
from .arms import Arms
from .happenings import Attack, Hit
from .policy import Spending, ask
from .profile import effect_points, weapon_bonus
from .tracks import dice, rung, severity

_Purchase = tuple[Hit | None, Values, Values]
"""The fights in which an effect is not resisted, the points in it, and its boosts."""


def effect_value(a: Attack) -> Values:
    own = a.arms.of(a.arm, lambda arm: arm.effect_value)
    return plus(own, a.extra_value, a.hooks.total("effect_value", a, a.attacker, a.target))


@subroutine
def damage_added(a: Attack) -> Values:
    """All that is added to the damage die but boosts, less the target's DDF."""
    target = a.target
    ddf = defence.ddf_against(a, shield=no(a.arms.ignores_shields[a.arm]))
    bonus = a.arms.derived(_weapon_bonuses)[a.arm, target.of(a.sheets.role), target.get("armor")]
    return plus(bonus, a.extra_damage, a.hooks.total("damage", a, a.attacker, target), -ddf)


def _weapon_bonuses(arms: Arms) -> Grid:
    """By arm, the target's role, and whether the target's armor is whole."""
    worn = [(None, sheet.armor) for sheet in arms.roles]
    bonuses = [[[weapon_bonus(arm.weapon, armor, arms.rules) for armor in each] for each in worn] for arm in arms.all]
    return Grid(np.array(bonuses, np.int8))


@subroutine
def resolve(a: Attack) -> None:
    for arm, own_dice in a.arms.own_dice:
        if spell := a.only(a.arm == arm):
            _damage(spell, Die(dice(*own_dice)), 0, damage_added(spell))
    if not (earning := a.only(no(either(*(a.arm == arm for arm, _ in a.arms.own_dice))))):
        return
    if a.rows.told:
        earning.telling = True
    points = effect_points(earning.margin, a.hooks.total("effect_points", earning, earning.attacker, earning.target))
    h = Hit(earning, points, effect_value(earning), damage_added(earning))
    if a.rows.told:
        earning.telling = False
    point_uses.critical_hit(h)
    if a.rows.told:
        h.tell("  {} Effect Point{}, at {} Effect Value", points, "s" * (one(points) > 1), level_word(one(h.value)))
    for part, spending in ask(h).effects(h):
        _spend(part, spending)


def _spend(h: Hit, spending: Spending) -> None:
    """A purchase that is not allowed, or that the points left do not cover, is not made."""
    landing: dict[CombatEffect, _Purchase] = {}
    left, damaging, damage_boosts = h.points, False, 0
    for key, bought in spending.bought.items():
        effect, boosts = h.terms.effects[key], spending.boosts.get(key, 0)
        legal = anywhere(bought) and both(effects.covers(effect, bought), effects.allowed(h, effect))
        if (legal := legal is not False and both(legal, left >= plus(bought, boosts))) is False:
            continue
        bought, boosts = when(legal, bought), when(legal, boosts)
        left = plus(left, -bought, -boosts)
        h.attacker.count((EFFECTS, effect.name), bought)
        h.attacker.count((EFFECTS, "+1 damage" if effect.boosts_damage else "+1 Acting Value"), boosts)
        if h.rows.told and one(bought):
            h.tell("  {} on {}{}", bought, effect.name, f", {one(boosts)} on boosting it" if one(boosts) else "")
        if key == DAMAGE:
            damaging, damage_boosts = legal, boosts
        elif chosen := h.only(legal):
            landing[effect] = chosen.only(_lands(h, chosen, effect, boosts)), bought, boosts
    if first := [effect for effect in landing if effect.alters_damage]:
        _land(h, {effect: landing.pop(effect) for effect in first})
        h.value, h.added = effect_value(h), damage_added(h)
    if wounding := h.only(damaging):
        deal_damage(wounding, wounding.cut(damage_boosts))
    _land(h, landing)


def _lands(h: Hit, chosen: Hit, effect: CombatEffect, boosts: Values) -> Values:
    if not effect.form.resisting:
        return True
    short = chosen.cut(plus(effects.shortfall(h, effect), -boosts))
    return rolls.chance(chosen, chosen.attacker, "effect", -short) if h.rules.rolled_effects else short <= 0


def _land(h: Hit, landing: Mapping[CombatEffect, _Purchase]) -> None:
    """The target answers them all before any takes hold, so that a daze does not bar it from cancelling the rest."""
    accepted = []
    for effect, (lands, bought, boosts) in landing.items():
        if lands:
            bought, boosts = lands.cut(bought), lands.cut(boosts) if effect.boosts_damage else 0
            tier = effects.tier_for(effect, bought) if effect.tiers[1:] else 1
            accepted.append((effect, effects.offer(lands, effect.key, tier, bought, boosts)))
        else:
            h.tell("  {} resists the {}", h.target, effect.name)
    for effect, e in accepted:
        effects.land(e, effect)


@subroutine
def deal_damage(h: Hit, boosts: Values) -> None:
    _damage(h, h.tables.damage, rung(h.value), plus(h.added, boosts))


def _damage(a: Attack, die: Die, variant: Values, added: Values) -> None:
    if not (d := a.only(takes_damage(a))):
        return
    variant, added, durability = d.cut(variant), d.cut(added), d.target.of(a.sheets.durability)
    top = d.max_damage is not False and look_up(die.faces[:, -1], variant)

    def damage(rolled: Values) -> Values:
        return plus(choose(d.max_damage, top, rolled), added)

    def matters(rolled: Values) -> Values:
        return most(damage(rolled), 0) if a.hooks.listens("wounded") else severity(a.rules, durability, damage(rolled))

    dealt = damage(*d.rows.chance.roll_together([Throw(d.attacker, "damage", die, variant)], matters))
    if d.rows.told:
        told = "  damage: {} on the die, {:+} for boosts, bonuses and DDF, makes {}"
        d.tell(told, dealt - added, added, most(dealt, 0))
    harm.wound(d, d.target, severity(a.rules, durability, dealt), d.attacker, dealt, by_attack=True)


def takes_damage(a: Attack) -> Values:
    """Damage is about to be rolled. Says where it still is."""
    if a.hooks.listens("damaged"):
        a.hooks.fire("damaged", a, a.target, a.attacker)
        if aside := a.only(a.damage_becomes_scoot):
            movement.scoot(aside, aside.attacker, aside.target, 1)
    return no(either(a.no_damage, a.damage_becomes_scoot))


def power_damage(a: Attack, ddf: str) -> Values:
    """What is added to a power's dice, where `all`, `none` or `no armor` of the DDF counts."""
    soaked = 0 if ddf == "none" else defence.ddf_against(a, armor=ddf == "all", shield=ddf == "all")
    added = a.power and a.power.is_a_blow and a.hooks.total("damage", a, a.attacker, a.target)
    return plus(a.extra_damage, added, -soaked)
