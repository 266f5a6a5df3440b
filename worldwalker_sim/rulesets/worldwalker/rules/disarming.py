"""What Disarm and Sunder do to the target's gear."""

from worldwalker_sim.engine.values import Values, both, either, least, no, plus, when, within
from ..model.gear import Armor, Shield, Weapon
from . import gear, state
from .happenings import Attack, Hit
from .tracks import rung


def can_disarm(a: Attack) -> Values:
    return either(gear.can_be_disarmed(a, a.target), state.shielded(a.target))


def disarm(e: Attack, take: Values, shield_too: Values) -> None:
    """Knock an item from the target's grasp. The attacker may `take` it, and with `shield_too` pick the shield."""
    shield = both(shield_too, state.shielded(e.target))
    if weapon := e.only(both(no(shield), gear.can_be_disarmed(e, e.target))):
        gear.disarm(weapon, weapon.target, weapon.cut(take))
    if knocked := e.only(shield):
        knocked.target.set("shield", state.DROPPED)
        knocked.tell("  {} drops the shield", knocked.target)


def _breakables(a: Attack) -> list[tuple[str, Values, Values]]:
    """The target's items, each with its DDF and the damage that breaks it, which is 0 if nothing can."""
    target = a.target
    shield = [a.sheets.of(target, lambda sheet, n: _figures(sheet.shield)[n], n) for n in (0, 1)]
    armor = [a.sheets.of(target, lambda sheet, n: _figures(sheet.armor)[n], n) for n in (0, 1)]
    weapon = [a.arms.of(target.get("weapon"), lambda arm, n: _figures(arm.weapon)[n], n) for n in (0, 1)]
    return [
        ("shield", shield[0], when(state.shielded(target), shield[1])),
        ("armor", armor[0], when(state.armored(target), armor[1])),
        ("weapon", weapon[0], weapon[1]),
    ]


def _figures(item: Weapon | Armor | Shield | None) -> tuple[int, int]:
    return (item.breakable.ddf, item.breakable.breaks_at) if item and item.breakable else (0, 0)


def can_sunder(a: Attack) -> Values:
    return either(*(breaks > 0 for _, _, breaks in _breakables(a)))


def sunder(h: Hit, boosts: Values) -> None:
    """Damage the first item that can be broken."""
    rolled = plus(h.rows.chance.roll(h.attacker, "sunder", h.tables.damage, rung(h.value)), boosts)
    untouched: Values = True
    for item, ddf, breaks in _breakables(h):
        struck, untouched = h.only(both(untouched, breaks > 0)), both(untouched, breaks == 0)
        if not struck:
            continue
        target, breaks, dealt = struck.target, struck.cut(breaks), struck.cut(within(plus(rolled, -ddf), 0, 60))
        taken = least(plus(target.get(f"sundered {item}"), dealt), breaks)
        target.set(f"sundered {item}", when(taken < breaks, taken))
        struck.tell("  {}'s {} has taken {} of the {} damage that breaks it", target, item, taken, breaks)
        if broken := struck.only(taken >= breaks):
            if item == "weapon":
                gear.disarm(broken, broken.target, True)
            else:
                broken.target.set(item, state.GONE)
