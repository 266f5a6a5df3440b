"""What foes on several sides take off Evasion."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import anywhere, both, no
from . import grid
from .context import Context
from .modifiers import Mods


def add(s: Context, mods: Mods, who: Who) -> None:
    flankers = grid.count_near(s, who, 1, foes=True)
    if anywhere(flankers >= 2):
        surrounded, hemmed = False, flankers >= 4
        if crowded := s.only(hemmed):
            # Only foes and the edge of the field close a square.
            here = grid.square(who := crowded.cut(who))
            gaps = grid.free_around(crowded, who, here, of_foes=True) & grid.inside(crowded, here) & grid.RING
            surrounded = s.paste(False, crowded, gaps == 0)
        mods.add(-1, "flanked", both(flankers >= 2, no(hemmed)))
        mods.add(-2, "hemmed in", both(hemmed, no(surrounded))).add(-4, "surrounded", surrounded)
