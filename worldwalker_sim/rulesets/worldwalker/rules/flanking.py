"""What foes on several sides take off Evasion."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, anywhere, both, either, no, plus
from . import grid, state
from .context import Context
from .modifiers import Mods


def add(s: Context, mods: Mods, who: Who) -> None:
    flankers = grid.count_near(s, who, 1, foes=True)
    if crowded := s.only(flankers >= 2):
        flankers = plus(flankers, -s.paste(0, crowded, _lying_still(crowded, crowded.cut(who))))
        surrounded, hemmed = False, flankers >= 4
        if crowded := s.only(hemmed):
            # Only foes and the edge of the field close a square.
            here = grid.square(who := crowded.cut(who))
            gaps = grid.free_around(crowded, who, here, of_foes=True) & grid.inside(crowded, here) & grid.RING
            surrounded = s.paste(
                False, crowded, both(gaps == 0, crowded.cut(flankers) == grid.count_near(crowded, who, 1, foes=True))
            )
        mods.add(-1, "flanked", both(flankers >= 2, no(hemmed)))
        mods.add(-2, "hemmed in", both(hemmed, no(surrounded))).add(-4, "surrounded", surrounded)


def _lying_still(s: Context, who: Who) -> Values:
    """How many of the adjacent foes are unconscious, or taken for dead."""
    total = 0
    for foe in s.everyone():
        still = either(state.tier(foe, "knocked") == state.UNCONSCIOUS, s.hooks.grants("untargetable", s, foe, who))
        if anywhere(still):
            total = plus(total, both(still, state.hostile(s, who, foe), state.able(foe), grid.gap(who, foe) <= 1))
    return total
