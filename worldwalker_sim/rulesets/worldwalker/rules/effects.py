"""Effect Points, and the combat effects that they buy (rulings C1 to C4)."""

from dataclasses import dataclass, field
from functools import reduce

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.chance import Throw
from worldwalker_sim.engine.game import EFFECTS
from worldwalker_sim.engine.values import Values, both, choose, either, least, look_up, most, no, one, plus, when
from worldwalker_sim.rulesets.worldwalker.model.ladder import GREAT, level_word
from worldwalker_sim.rulesets.worldwalker.rules import (
    conditions,
    defence,
    gear,
    grid,
    harm,
    movement,
    rolls,
    state,
    status,
)
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import steps
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.tracks import dice, rung, severity
from worldwalker_sim.rulesets.worldwalker.tactics import thrift

LEAST_POINTS = {"disarm": 2}
ACTING = {
    "disarm": ("value", "attack", "shove"),
    "escape": ("value", "melee", "acrobatics", "athletics"),
    "grab": ("melee", "athletics"),
    "hinder": ("value",),
    "knock out": ("value",),
    **dict.fromkeys(("root", "scoot", "tire", "topple"), ("value", "shove")),
}
"""`value` is the attack's Effect Value, and `shove` is Athletics, in melee against someone adjacent."""
RESISTING = {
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
_UNWEIGHED = dict.fromkeys(f"short of {effect}" for effect in ACTING)


@dataclass
class Spending:
    """How one hit's Effect Points are spent. Everything is committed before anything is resolved."""

    bought: dict[str, Values] = field(default_factory=dict)
    """Points in each effect itself: 1 for Damage, 2 in Knock Out for a stun."""
    boosts: dict[str, Values] = field(default_factory=dict)
    """Points that raise an effect's Acting Value, or add to Damage or Sunder."""


def effect_value(a: Scene) -> Values:
    return plus(
        a.fight.arms.effect_value[a.arm], a.extra_value, a.fight.book.total("effect_value", a, a.attacker, a.target)
    )


def damage_added(a: Scene) -> Values:
    """All that is added to the damage die but boosts, less the target's DDF."""
    fight, target = a.fight, a.target
    ddf = defence.ddf(a, target, a.attacker, shield=no(fight.arms.of_weapon("ignores_shields")[a.arm]))
    if a.half_armor is not False:
        ddf = plus(ddf, -when(a.half_armor, defence.worn_ddf(a, target) // 2))
    if a.half_scale is not False:
        ddf = plus(ddf, -when(a.half_scale, most(target.of(fight.cast.scale), 0) // 2))
    ddf = choose(a.no_ddf, least(ddf, 0), plus(ddf, fight.book.total("foe_ddf", a, a.attacker, target)))
    bonus = look_up(fight.arms.bonus, a.arm, target.of(fight.cast.role), target.get("armor"))
    return plus(bonus, a.extra_damage, fight.book.total("damage", a, a.attacker, target), -ddf)


def allowed(a: Scene, effect: str) -> Values:
    """Whether this hit can buy the effect at all."""
    if effect == "damage":
        return True
    melee, free = no(a.fight.arms.ranged[a.arm]), no(a.fight.book.grants("damage_only", a, a.attacker, a.target))
    if effect == "grab":
        return both(free, melee, grid.gap(a.attacker, a.target) <= 1)
    if effect == "escape":
        return both(free, melee, a.attacker.get("grabbed_by") == a.target.index + 1)
    if effect == "disarm":
        return both(free, either(gear.can_be_disarmed(a, a.target), state.shielded(a.target)))
    return both(free, either(*(breaks > 0 for _, _, breaks in _breakables(a)))) if effect == "sunder" else free


def shortfall(a: Scene, effect: str) -> Values:
    """How many boosts make the effect land; none or fewer if it needs none."""
    if effect not in ACTING:
        return 0
    if (known := getattr(a, f"short of {effect}")) is None:
        known = _shortfall(a, effect)
        setattr(a, f"short of {effect}", known)
    return known


def _shortfall(a: Scene, effect: str) -> Values:
    fight, attacker, target, book = a.fight, a.attacker, a.target, a.fight.book
    mine, theirs = a.attacker_hurt, a.target_hurt
    grapple = effect in ("grab", "escape")

    def acting(name: str) -> Values:
        if name == "value":
            bola = effect in ("root", "hinder") and fight.arms.of_weapon("entangles")[a.arm]
            return choose(bola, plus(GREAT, a.extra_value), a.value)
        if name == "attack":
            return plus(fight.arms.skill[a.arm], mine)
        if name == "shove":
            close = both(no(fight.arms.ranged[a.arm]), grid.gap(attacker, target) <= 1)
            return choose(close, acting("athletics"), _BARRED)
        strength = book.total("grappling", a, attacker) if grapple and name == "athletics" else 0
        return plus(status.value(a, attacker, name, mine), strength)

    def resisting(name: str) -> Values:
        strength = book.total("grappling", a, target) if grapple and name == "athletics" else 0
        barred = name in _BALANCE and book.grants("break_balance", a, attacker, target)
        # What every trait loses alike is added once, afterwards.
        level = (
            plus(status.value(a, target, name), -theirs) if name in status.MENTAL else target.of(fight.cast.trait(name))
        )
        return choose(barred, _BARRED, plus(level, strength))

    armor = when(effect in _ARMOR_RESISTS and target.get("armor") > 0, target.of(fight.cast.armor("resist")))
    resist = plus(armor, defence.cover(a, target, attacker, 1), book.total("resist", a, target, attacker))
    return plus(
        reduce(most, map(resisting, RESISTING[effect])), theirs, resist, -reduce(most, map(acting, ACTING[effect]))
    )


def weighed(a: Scene) -> Scene:
    """The hit with what `shortfall` needs, taken before any of its effects land."""
    hurt = {f"{role}_hurt": steps(status.penalty(a, getattr(a, role))) for role in ("attacker", "target")}
    return a.new(**hurt, **_UNWEIGHED)


def strike(a: Scene) -> None:
    """Spend a hit's Effect Points, each attacker by its own strategy, and resolve them."""
    fight = a.fight
    for arm, spell in fight.fixed_dice:
        if fixed := a.only(a.arm == arm):
            _damage(fixed.new(boosts=0, added=damage_added(fixed)), Die(dice(*spell)), 0)
    h = a.only(no(either(*(a.arm == arm for arm, _ in fight.fixed_dice))))
    if not h:
        return
    h = h.new(telling=True)
    points = most(plus(h.margin, 1, fight.book.total("effect_points", h, h.attacker, h.target)), 1)
    h = h.new(points=points, value=effect_value(h), added=damage_added(h), telling=False)
    thrift.critical_hit(h)
    h.tell(
        "  {} Effect Point{}, at {} Effect Value",
        points,
        lambda: "s" * (one(points) > 1),
        lambda: level_word(one(h.value)),
    )
    for users, strategy, weighs in fight.strategies:
        if group := h.only(h.attacker.of(users)):
            group = weighed(group) if weighs else group
            resolve(group, strategy(group))


def resolve(a: Scene, spending: Spending) -> None:
    landing = {}
    for effect, bought in spending.bought.items():
        boosts = spending.boosts.get(effect, 0)
        a.attacker.count((EFFECTS, effect.title()), bought)
        a.attacker.count((EFFECTS, "+1 damage" if effect in ("damage", "sunder") else "+1 Acting Value"), boosts)
        if a.rows.told and one(bought):
            boosted = f", {one(boosts)} on boosting it" if one(boosts) else ""
            a.tell("  {} on {}{}", bought, effect.title(), boosted)
        if chosen := a.where(bought > 0, bought=bought, boosts=boosts):
            landing[effect] = chosen.only(_lands(chosen, effect)) if effect in ACTING else chosen
    if damaging := landing.pop("damage", None):
        _damage(damaging, a.fight.damage_die, rung(damaging.value))
    for effect, lands in landing.items():
        if lands:
            apply(lands, effect)
        else:
            a.tell("  {} resists the {}", a.target, effect.title())


def _lands(a: Scene, effect: str) -> Values:
    short = plus(shortfall(a, effect), -a.boosts)
    return rolls.chance(a, a.attacker, "effect", -short) if a.fight.rules.rolled_effects else short <= 0


def _damage(a: Scene, die: Die, variant: Values) -> None:
    fight = a.fight
    d: Scene | None = a.new(variant=variant)
    if d and fight.book.listens("damaged"):
        fight.book.fire("damaged", d, d.target, d.attacker)
        if aside := d.only(d.turned_aside):
            movement.push(aside, aside.target, grid.square(aside.attacker), 1)
    if not d or not (d := d.only(no(either(d.no_damage, d.turned_aside)))):
        return
    added, durability = plus(d.added, d.boosts), d.target.of(fight.cast.durability)
    top = d.max_damage is not False and look_up(die.faces[:, -1], d.variant)

    def damage(rolled: Values) -> Values:
        return plus(choose(d.max_damage, top, rolled), added)

    def matters(rolled: Values) -> Values:
        return (
            most(damage(rolled), 0)
            if fight.book.listens("wounded")
            else severity(fight.rules, durability, damage(rolled))
        )

    dealt = damage(*d.rows.chance.roll_together([Throw(d.attacker, "damage", die, d.variant)], matters))
    d.tell(
        "  damage: {} on the die, {:+} for boosts, bonuses and DDF, makes {}",
        lambda: dealt - added,
        added,
        lambda: most(dealt, 0),
    )
    harm.wound(d, d.target, severity(fight.rules, durability, dealt), d.attacker, dealt, by_attack=True)


def apply(a: Scene, effect: str) -> None:
    """Put an effect that has landed, at `a.bought` points, on `a.target`."""
    e: Scene | None = a.new(effect=effect, off=False, bought=a.bought)
    if e and (a.fight.has_fudge or a.fight.book.listens("affected")):
        a.fight.book.fire("affected", e, e.target, e.attacker)
        thrift.soften_effect(e)
        e = e.only(both(no(e.off), e.bought >= LEAST_POINTS.get(effect, 1)))
    if not e:
        return
    target, bought = e.target, e.bought
    if effect == "knock out":
        conditions.afflict(e, target, "knocked", plus(least(bought, 2), bought >= e.fight.rules.unconscious_cost))
    elif effect in ("hinder", "root"):
        conditions.afflict(
            e, target, "hindered" if effect == "hinder" else "rooted", least(bought, 3 - (effect == "root"))
        )
        target.set("tangled", target.get("tangled") | when(e.fight.arms.of_weapon("entangles")[e.arm], 1))
    elif effect == "scoot":
        movement.push(e, target, grid.square(e.attacker), 1 << least(bought - 1, 5))
    elif effect == "tire":
        harm.drain(e, target, "endurance", 1, e.attacker)
    elif effect == "topple":
        conditions.topple(e, target)
    elif effect == "grab":
        if held := e.only(both(state.able(target), grid.gap(e.attacker, target) <= 1)):
            conditions.grab(held, held.attacker, held.target)
    elif effect == "escape":
        conditions.break_hold(e, e.attacker)
    elif effect == "disarm":
        _disarm(e)
    else:
        _sunder(e)


def _disarm(e: Scene) -> None:
    shield = both(e.bought >= 4, state.shielded(e.target))
    if weapon := e.only(both(no(shield), gear.can_be_disarmed(e, e.target))):
        gear.disarm(weapon, weapon.target, weapon.bought >= 3)
    if knocked := e.only(shield):
        knocked.target.set("shield", state.DROPPED)
        knocked.tell("  {} drops the shield", knocked.target)


def _breakables(a: Scene) -> list[tuple[str, Values, Values]]:
    """The target's items, each with its DDF and the damage that breaks it, which is 0 if nothing can."""
    cast, arms, target = a.fight.cast, a.fight.arms, a.target
    found = []
    for item, has in (("shield", state.shielded(target)), ("armor", target.get("armor") > 0), ("weapon", True)):
        figures = []
        for name in ("ddf", "breaks_at"):
            read = lambda owner: getattr(getattr(getattr(owner, item), "breakable", None), name, 0)  # noqa: B023, E731
            table = (arms if item == "weapon" else cast).table(read, ("breakable", item, name))
            figures.append(table[target.get("weapon")] if item == "weapon" else target.of(table))
        found.append((item, figures[0], when(has, figures[1])))
    return found


def _sunder(e: Scene) -> None:
    """Damage the first item that can be broken (ruling C14)."""
    rolled = plus(e.rows.chance.roll(e.attacker, "sunder", e.fight.damage_die, rung(e.value)), e.boosts)
    untouched: Values = True
    for item, ddf, breaks in _breakables(e):
        struck = e.where(both(untouched, breaks > 0), dealt=most(plus(rolled, -ddf), 0), breaks=breaks)
        untouched = both(untouched, breaks == 0)
        if not struck:
            continue
        taken = least(plus(struck.target.get(f"sundered {item}"), least(struck.dealt, 60)), struck.breaks)
        struck.target.set(f"sundered {item}", when(taken < struck.breaks, taken))
        struck.tell("  {}'s {} has taken {} of the {} damage that breaks it", struck.target, item, taken, struck.breaks)
        if broken := struck.only(taken >= struck.breaks):
            if item == "weapon":
                gear.disarm(broken, broken.target, True)
            else:
                broken.target.set(item, state.GONE)
