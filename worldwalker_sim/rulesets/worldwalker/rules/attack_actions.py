"""The actions that attack with the weapon in hand."""

from worldwalker_sim.engine.values import Values, both, look_up, no, plus
from . import attack, economy, gear, grid, harm, hits, state
from .happenings import Attack, Turn
from .modifiers import Mods
from .tracks import rung, severity


def may_strike(t: Turn) -> Values:
    return both(t.aiming, no(t.hooks.grants("cannot_attack", t, t.me, t.foe)))


def adjacent(t: Turn) -> Values:
    return both(may_strike(t), grid.gap(t.me, t.foe) <= 1)


def may_attack(t: Turn) -> Values:
    arm = t.me.get("weapon")
    barred = both(t.arms.ranged[arm], t.hooks.grants("melee_only", t, t.me))
    return both(may_strike(t), attack.in_range(t, t.me, t.foe, arm), gear.unloaded(t, t.me, arm) == 0, no(barred))


def with_weapon(t: Turn, extra_value: int = 0) -> Attack:
    return Attack(t, attacker=t.me, target=t.foe, arm=t.me.get("weapon"), mods=Mods(), extra_value=extra_value)


def basic_attack(t: Turn) -> None:
    if a := t.only(both(economy.can(t, "standard"), may_attack(t))):
        economy.spend(a, "standard")
        attack.make(with_weapon(a))


def finishing_wound(t: Turn) -> Values:
    """The wound of a Coup de Grace before its extra step: the weapon's most, less DDF."""
    a = with_weapon(t)
    top = look_up(t.tables.damage.faces[:, -1], rung(hits.effect_value(a)))
    return severity(t.rules, t.foe.of(t.sheets.durability), plus(top, hits.damage_added(a)))


def coup_de_grace(t: Turn) -> None:
    if c := economy.begin(t, "Coup de Grace", "standard", state.helpless(t.foe), may_attack(t), adjacent(t)):
        wound = finishing_wound(c)
        gear.discharge(c, c.me, c.me.get("weapon"))
        harm.finish(c, c.foe, wound, c.me)
