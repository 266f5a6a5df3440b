"""What foes on several sides take off Evasion."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import both, no, plus
from . import grid
from .context import Context
from .modifiers import Mods


def add(s: Context, mods: Mods, who: Who) -> None:
    flankers = grid.count_near(s, who, 1, foes=True)
    if crowded := s.only(flankers >= 2):
        # Against an edge, or among its friends, it takes fewer foes to leave no free square.
        who = crowded.cut(who)
        near = plus(crowded.cut(flankers), grid.count_near(crowded, who, 1, foes=False))
        surrounded, hemmed = s.paste(False, crowded, near >= grid.edges(crowded, grid.square(who))), flankers >= 4
        mods.add(-1, "flanked", both(flankers >= 2, no(hemmed), no(surrounded)))
        mods.add(-2, "hemmed in", both(hemmed, no(surrounded))).add(-4, "surrounded", surrounded)
