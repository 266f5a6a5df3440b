"""The actions that attack with the weapon in hand."""

from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, both, look_up, no, plus
from ..model.abilities import Power
from . import attack, declaring, economy, gear, grid, harm, hits, state, targeting
from .happenings import Attack, Turn
from .modifiers import Mods
from .tracks import rung, severity

_COUP_DE_GRACE = Power("Coup de Grace", of_ability=False, aimed=False, damage=(10, 10))


def may_strike(t: Turn) -> Values:
    return both(t.aiming, t.foe.index != t.shunned, targeting.may_aim_at(t, t.me, t.foe))


def adjacent(t: Turn) -> Values:
    return both(may_strike(t), grid.gap(t, t.me, t.foe) <= 1)


@subroutine
def may_attack(t: Turn) -> Values:
    arm = t.me.get("weapon")
    barred = both(t.arms.ranged[arm], t.hooks.grants("melee_only", t, t.me))
    return both(may_strike(t), declaring.in_range(t, t.me, t.foe, arm), gear.unloaded(t, t.me, arm) == 0, no(barred))


def with_weapon(t: Turn, extra_value: int = 0) -> Attack:
    return Attack(t, attacker=t.me, target=t.foe, arm=t.me.get("weapon"), mods=Mods(), extra_value=extra_value)


@subroutine
def basic_attack(t: Turn) -> None:
    if a := t.only(both(economy.can(t, "standard"), may_attack(t))):
        economy.spend(a, "standard")
        attack.make(made := with_weapon(a))
        # Turned away by a ward with nobody else in range, it may still walk to another foe.
        if free := a.only(not t.terms.is_duel and both(made.turned_away, a.move > 0, a.shunned < 0)):
            free.standard, free.shunned = free.standard + 1, free.foe.index


def finishing_wound(a: Attack) -> Values:
    """The wound of a Coup de Grace before its extra step: the weapon's most, less DDF."""
    top = look_up(a.tables.damage.faces[:, -1], rung(hits.effect_value(a)))
    return severity(a.rules, a.target.of(a.sheets.durability), plus(top, hits.damage_added(a)))


@subroutine
def coup_de_grace(t: Turn) -> None:
    if c := economy.begin(t, "Coup de Grace", "standard", state.helpless(t.foe), may_attack(t), adjacent(t)):
        a = with_weapon(c)
        gear.discharge(c, c.me, a.arm)
        a.power, a.max_damage = _COUP_DE_GRACE, True
        attack.with_power(a, _finish)


def _finish(a: Attack) -> None:
    if (landed := a.only(attack.lands(a))) and (dealt := landed.only(hits.takes_damage(landed))):
        harm.finish(dealt, dealt.target, finishing_wound(dealt), dealt.attacker)
