"""What foes on several sides take off Evasion."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, anywhere, both, either, no, plus
from . import grid, state
from .context import Context
from .modifiers import Mods


def add(s: Context, mods: Mods, who: Who) -> None:
    flankers, surrounded = _flankers(s, who)
    mods.add(-1, "flanked", both(flankers >= 2, flankers < 4))
    mods.add(-2, "hemmed in", both(flankers >= 4, no(surrounded))).add(-4, "surrounded", surrounded)


@subroutine
def _flankers(s: Context, who: Who) -> tuple[Values, Values]:
    """How many, if there are several, and whether they surround it."""
    near = grid.count_near(s, who, 1, foes=True)
    if not (crowded := s.only(near >= 2)):
        return 0, False
    may_lie = s.hooks.listens("untargetable") or either(*map(crowded.rows.may_be_set, ("knocked", "kept knocked")))
    lying = crowded.only(may_lie)
    flankers = plus(near, -s.paste(0, lying, _lying_still(lying, lying.cut(who)))) if lying else near
    if not (hemmed := s.only(flankers >= 4)):
        return flankers, False
    # Only foes, walls, pits and the edge of the field close a square.
    here = grid.square(who := hemmed.cut(who))
    gaps = grid.free_around(hemmed, who, here, of_foes=True) & grid.inside(hemmed, here, doors=True) & grid.RING
    return flankers, s.paste(False, hemmed, both(gaps == 0, hemmed.cut(flankers == near)))


def _lying_still(s: Context, who: Who) -> Values:
    """How many of the adjacent foes are unconscious, or taken for dead."""
    total = 0
    for foe in s.everyone():
        still = either(state.tier(foe, "knocked") == state.UNCONSCIOUS, s.hooks.grants("untargetable", s, foe, who))
        if anywhere(still):
            total = plus(total, both(still, state.hostile(s, who, foe), state.able(foe), grid.gap(s, who, foe) <= 1))
    return total
