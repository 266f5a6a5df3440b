"""Whom someone may attack."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, either, no
from . import state
from .context import Context


def may_aim_at(s: Context, who: Who, foe: Who) -> Values:
    """Not while it flees, nor at one whom it cannot attack, nor at another while someone whom it must attack stands."""
    hooks = s.hooks
    allowed = no(either(_is_barred(s, who, foe), hooks.grants("fleeing", s, who)))
    if s.terms.is_duel or not hooks.listens("must_attack"):
        return allowed
    bound: Values = False
    for other in s.everyone():
        if (compels := hooks.grants("must_attack", s, who, other)) is not False:
            bound = either(
                bound, both(compels, state.hostile(s, who, other), state.able(other), no(_is_barred(s, who, other)))
            )
    return allowed if bound is False else both(allowed, either(no(bound), hooks.grants("must_attack", s, who, foe)))


def _is_barred(s: Context, who: Who, foe: Who) -> Values:
    return either(s.hooks.grants("cannot_attack", s, who, foe), s.hooks.grants("untargetable", s, foe, who))
