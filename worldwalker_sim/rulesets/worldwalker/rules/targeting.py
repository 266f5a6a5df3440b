"""Whom someone may attack."""

from collections.abc import Sequence

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.formation import PLACE
from worldwalker_sim.engine.values import Values, both, either, no, plus, when, wide
from worldwalker_sim.rulesets.common.targeting import LEAST_WEIGHT, RULED_OUT, least_objectionable
from . import state
from .context import Context


@subroutine
def may_aim_at(s: Context, who: Who, foe: Who) -> Values:
    """Not while it flees, nor at one whom it cannot attack, nor at another while someone whom it must attack stands."""
    hooks = s.hooks
    allowed = no(either(is_barred(s, who, foe), hooks.grants("fleeing", s, who)))
    if s.terms.is_duel or not (c := s.only(hooks.may_grant("must_attack", who))):
        return allowed
    who, bound = c.cut(who), False
    for other in c.everyone():
        if (compels := hooks.grants("must_attack", c, who, other)) is not False:
            is_there = both(state.hostile(c, who, other), state.able(other), no(is_barred(c, who, other)))
            bound = either(bound, both(compels, is_there))
    return both(allowed, s.paste(True, c, either(no(bound), hooks.grants("must_attack", c, who, c.cut(foe)))))


def is_barred(s: Context, who: Who, foe: Who) -> Values:
    return either(s.hooks.grants("cannot_attack", s, who, foe), s.hooks.grants("untargetable", s, foe, who))


def hides_from(s: Context, who: Who, arm: Values, foe: Who) -> Values:
    """Whether the foe would be no target for it with another weapon in hand, as one in flight is none for a sword."""
    if not s.hooks.listens("untargetable"):
        return False
    held = who.get("weapon")
    who.set("weapon", arm)
    hidden = s.hooks.grants("untargetable", s, foe, who)
    who.set("weapon", held)
    return hidden


def lowest(s: Context, among: Sequence[tuple[Who, Values, Values]]) -> tuple[Who, Values]:
    """Of some combatants, each with where it will do and a score, the lowest scoring, and where there is one."""
    objections = [plus(wide(score) * LEAST_WEIGHT, when(no(will_do), RULED_OUT)) for _, will_do, score in among]
    return least_objectionable(s.rows, objections, (who.get(PLACE) for who, _, _ in among))
