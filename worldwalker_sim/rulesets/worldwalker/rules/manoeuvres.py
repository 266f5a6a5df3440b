"""Push, Sweep, Tackle, Wrestle and the ways out of a hold: opposed rolls that earn no Effect Points."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import either, no
from ..model.ladder import POOR
from . import conditions, economy, effects, holds, movement, rolls, state
from .attack_actions import adjacent
from .happenings import Attack, Turn
from .modifiers import Mods

FOOTING = ("melee", "acrobatics", "athletics")


def grapple_mods(t: Turn, who: Who) -> Mods:
    return Mods().add(t.hooks.total("grappling", t, who) * 2, "strength")


def tussle(t: Turn, name: str, mine: str, theirs: tuple[str, ...], effect: str) -> None:
    """An opposed roll that earns no Effect Points and ignores Evasion."""
    free = no(t.hooks.grants("damage_only", t, t.me, t.foe))
    if not (m := economy.begin(t, name, "standard", adjacent(t), free)):
        return
    grapple = effect in ("grab", "escape")
    strength = grapple_mods(m, m.me) if grapple and mine == "athletics" else None
    roll = rolls.trait_roll(m, m.me, m.foe, mine, "active", mods=strength)
    against = rolls.trait_roll(m, m.foe, m.me, theirs, mods=grapple_mods(m, m.foe) if grapple else None)
    margin = rolls.contest(roll, against, POOR, "hit", either(state.helpless(m.foe), state.unaware(m, m.foe, m.me)))
    if won := m.only(margin >= 0):
        if effect == "scoot":
            movement.scoot(won, won.me, won.foe, won.cut(margin) + 1)
        else:
            effects.apply(Attack(won, attacker=won.me, target=won.foe, arm=won.me.of(t.arms.bare), mods=Mods()), effect)
    if name == "Tackle":
        conditions.topple(m, m.me)


def get_free(t: Turn, name: str, trait: str) -> None:
    if held := t.only(t.me.get("holders") > 0):
        tussle(held.against(*holds.holder(held, held.me)), name, trait, ("melee", "athletics"), "escape")
