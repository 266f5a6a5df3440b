"""What Disarm and Sunder do to the target's gear."""

from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, no, one, plus, when, within
from . import gear, grid, ground, items, readying, state
from .happenings import Attack, Hit
from .kits import Design
from .policy import ask
from .tracks import rung


def can_disarm(a: Attack) -> Values:
    return either(gear.can_be_disarmed(a, a.target), state.shielded(a.target))


def can_take(a: Attack) -> Values:
    """Whether a Disarm could give the attacker the item. From beyond melee reach it is only knocked down."""
    return both(a.rules.disarm_takes_item, either(no(a.arms.ranged[a.arm]), grid.gap(a, a.attacker, a.target) <= 1))


@subroutine
def disarm(e: Attack, take: Values, shield_too: Values) -> None:
    """Knock an item from the target's grasp. The attacker may `take` it, and with `shield_too` pick the shield."""
    shield = both(shield_too, state.shielded(e.target))
    if d := e.only(both(no(shield), gear.can_be_disarmed(e, e.target))):
        take = both(d.cut(take), can_take(d))
        item = _chosen(d, take)
        thrown = is_thrown(d, item)
        if emptied := d.only(thrown):
            _lose_one(emptied, "is knocked away")
        if taken := d.only(both(take, no(thrown))):
            _take(taken, taken.cut(item))
        if dropped := d.only(both(no(take), no(thrown))):
            _knock_down(dropped, dropped.cut(item))
    if knocked := e.only(shield):
        _knock_down(knocked, knocked.target.of(e.arms.kits.of_kind["shield"]))


def is_thrown(a: Attack, item: Values) -> Values:
    """Whether the item is the target's supply of thrown weapons, of which only the one in hand is at stake."""
    return both(a.arms.thrown[a.target.get("weapon")], item == a.target.get("wielded"))


def _chosen(a: Attack, take: Values) -> Values:
    weapon, *held = gear.in_hand(a, a.target)
    if not anywhere(held[0]):
        return weapon
    asked = ask(a).disarms(a, take)
    is_there = both(asked > 0, either(*(asked == item for item in (weapon, *held))))
    return choose(is_there, asked, choose(weapon > 0, weapon, held[0]))


def _lose_one(a: Attack, fate: str) -> None:
    arm = a.target.get("weapon")
    gear.discharge(a, a.target, arm)
    a.tell("  the {} in {}'s hand {}, but there are more", lambda: gear.name(a, arm), a.target, fate)


def _knock_down(a: Attack, item: Values) -> None:
    spot, corner = grid.square(a.target), ground.corner(a)
    items.move(a, item, items.LYING, spot)
    if a.rows.told:
        x, y = (one(spot[axis]) + one(corner[axis]) for axis in (0, 1))
        a.tell("  {} falls to the ground at ({}, {})", items.name(a, item), x, y)


def _take(a: Attack, item: Values) -> None:
    """It is wielded at once by someone with no weapon who wants to, or else held in a free hand, or put on the belt."""
    me = a.attacker
    items.move(a, item, me.index)
    arm, wields = gear.arm_for(a, me, item)
    if anywhere(wields := both(wields, readying.wield_cost(a, me, arm, item) == 1)):
        wields = both(wields, ask(a).wields_taken(a, arm))
    holds = both(no(wields), gear.free_hands(a, me) > 0, a.sheets.of(me, lambda sheet: sheet.has_hands))
    if armed := a.only(wields):
        readying.wield(armed, armed.attacker, armed.cut(arm), armed.cut(item))
    if holding := a.only(holds):
        items.hold(holding.attacker, holding.cut(item))
    if a.rows.told:
        then = "wields it" if one(wields) else "holds it in a free hand" if one(holds) else "keeps it"
        back = " back" * (one(items.owner(a, item).index) == one(me.index))
        a.tell("  {} takes{} {}, and {}", me, back, items.name(a, item), then)


def _figure(design: Design, name: str) -> int:
    return int(getattr(design.gear.breakable, name)) if design.gear and design.gear.breakable else 0


def _breakable(a: Attack) -> Values:
    """The first of the target's shield, armor and weapon in hand that can be broken, or 0."""
    target, kits = a.target, a.arms.kits
    if not kits.table(_figure, "breaks_at").any:
        return 0
    shield, armor = (when(target.get(kind) > 0, target.of(kits.of_kind[kind])) for kind in ("shield", "armor"))
    found = 0
    for item in (*reversed(gear.in_hand(a, target)), armor, shield):
        found = choose(items.of(a, item, _figure, "breaks_at") > 0, item, found)
    return found


def can_sunder(a: Attack) -> Values:
    return _breakable(a) > 0


def sunder(hit: Hit, boosts: Values) -> None:
    """Damage the first item that can be broken."""
    if not (h := hit.only((item := _breakable(hit)) > 0)):
        return
    item = h.cut(item)
    rolled = plus(h.rows.chance.roll(h.attacker, "sunder", h.tables.damage, rung(h.value)), h.cut(boosts))
    ddf, breaks = (items.of(h, item, _figure, name) for name in ("ddf", "breaks_at"))
    taken = least(plus(h.who(item).get("item damage"), within(plus(rolled, -ddf), 0, 60)), breaks)
    h.who(item).set("item damage", when(taken < breaks, taken))
    h.tell("  {} has taken {} of the {} damage that breaks it", lambda: items.name(h, item), taken, breaks)
    thrown = is_thrown(h, item)
    if emptied := h.only(both(taken >= breaks, thrown)):
        _lose_one(emptied, "breaks")
    if broken := h.only(both(taken >= breaks, no(thrown))):
        broken.tell("  {} is broken", lambda: items.name(h, item))
        items.move(broken, broken.cut(item), items.BROKEN)
