"""A faster way through a round of many team fights. Each fight still takes its turns in its own order.

Going slot by slot would run every character's abilities in every slot, since each is first in some fights and last in
others. Here a fight waits at its next turn until enough others have come to a turn of the same kind.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from worldwalker_sim.engine.batch import OPEN, RESULT, Rows
from worldwalker_sim.engine.values import Values, both, least, most, no, plus, when
from worldwalker_sim.rulesets.worldwalker.rules import state

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.game import Fight

_FEW_ROWS = 6000
_FALLEN_COST = 0.1


def take_turns(fight: Fight, rows: Rows) -> None:
    # A turn is of kind 1 if its taker is out, and otherwise of its side's kind. Kind 0 is for fights with none left.
    costs = [1 + len(abilities) for abilities in fight.book.by_side]
    # With few rows, and sides that cost alike, a pass for each side loses more than it saves.
    by_side = rows.size > _FEW_ROWS or max(costs) >= 4 * min(costs)
    weights = [0, 1 / _FALLEN_COST, *(1 / cost for cost in (costs if by_side else [1]))]
    slot, kind, actor = np.zeros((3, rows.size), np.int8)
    moved = rows.only(True)
    while True:
        at = slice(None) if moved.pick is None else moved.pick
        kind[at], actor[at] = _next_turn(fight, moved, slot[at], by_side)
        worth = [weight and weight * np.count_nonzero(kind == each) for each, weight in enumerate(weights)]
        if not any(worth):
            return
        chosen = kind == worth.index(max(worth))
        moved = rows.only(chosen)
        fight.turn_of(moved.who(moved.cut(actor).copy()))
        slot += chosen


def _next_turn(fight: Fight, rows: Rows, slot: Values, by_side: bool) -> tuple[Values, Values]:
    """Its kind, and whose it is."""
    order = rows.who(least(slot, fight.slots - 1)).get("order")
    going = both(slot < fight.slots, order >= 0, rows.get(RESULT) == OPEN, no(rows.get("lull")))
    actor = rows.who(most(order, 0))
    return when(going, plus(1, when(state.able(actor), plus(1, by_side and actor.of(fight.cast.side))))), actor.index
