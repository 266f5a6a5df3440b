"""Push, Sweep, Tackle, Wrestle and the ways out of a hold: opposed rolls that earn no Effect Points."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import both, no
from ..model.abilities import Power
from ..model.ladder import POOR
from . import attack, conditions, defence, economy, effects, holds, movement, rolls
from .attack_actions import adjacent
from .context import Context
from .happenings import Attack, Roll, Turn
from .modifiers import Mods

FOOTING = ("melee", "acrobatics", "athletics")


def grapple_mods(s: Context, who: Who, mods: Mods | None = None) -> Mods:
    return (mods or Mods()).add(s.hooks.total("grappling", s, who) * 2, "strength")


def tussle(t: Turn, name: str, mine: str, theirs: tuple[str, ...], effect: str) -> None:
    """An attack that earns no Effect Points and ignores Evasion."""
    free = no(t.hooks.grants("damage_only", t, t.me, t.foe))
    possible = effect != "grab" or both(holds.can_grab(t, t.me, t.foe), no(holds.has_hold_of(t.me, t.foe)))
    if not (m := economy.begin(t, name, "standard", adjacent(t), free, possible)):
        return

    def resolve(a: Attack) -> None:
        roll, against = _rolls(a, mine, theirs, effect == "grab", attack.modifiers(a), "attack")
        margin = attack.roll_for_power(a, roll, against, POOR, defence.is_defenceless(a, a.target, a.attacker))
        if (won := a.only(margin >= 0)) and (landed := won.only(attack.lands(won))):
            if effect != "scoot":
                effects.apply(landed, effect)
            elif e := effects.offer(landed, effect):
                pushed = e.the(Attack)
                movement.scoot(pushed, pushed.attacker, pushed.target, pushed.margin + 1)
        if name == "Tackle":
            conditions.topple(a, a.attacker)

    attack.with_power(_bare_handed(m, Power(name, of_ability=False, rolled=True)), resolve)


def _bare_handed(t: Turn, power: Power | None = None) -> Attack:
    return Attack(t, attacker=t.me, target=t.foe, arm=t.me.of(t.arms.bare), mods=Mods(), power=power)


def _rolls(a: Attack, mine: str, theirs: tuple[str, ...], grapple: bool, mods: Mods, *tags: str) -> tuple[Roll, Roll]:
    if grapple and mine == "athletics":
        grapple_mods(a, a.attacker, mods)
    roll = rolls.trait_roll(a, a.attacker, a.target, mine, "active", *tags, mods=mods)
    strength = a.hooks.total("grappling", a, a.target) if grapple else 0
    return roll, rolls.trait_roll(a, a.target, a.attacker, theirs, "defense", strength=strength)


def get_free(t: Turn, name: str, trait: str) -> None:
    """Breaking a hold is no attack, so it ends no ward."""
    if not (held := t.only(t.me.get("holders") > 0)):
        return
    held = held.against(*holds.holder(held, held.me))
    if m := economy.begin(held, name, "standard", no(t.hooks.grants("damage_only", held, held.me, held.foe))):
        a = _bare_handed(m)
        roll, against = _rolls(a, trait, ("melee", "athletics"), True, Mods())
        if won := a.only(
            rolls.contest(roll, against, POOR, "hit", defence.is_defenceless(a, a.target, a.attacker)) >= 0
        ):
            effects.apply(won, "escape")
