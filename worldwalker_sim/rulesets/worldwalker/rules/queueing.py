"""A faster way through a round of many team fights. Each fight still takes its turns in its own order.

Going slot by slot would run every character's abilities in every slot, since each is first in some fights and last in
others. Here a fight waits at its next turn until enough others have come to a turn of the same kind.
"""

from collections.abc import Callable

import numpy as np

from worldwalker_sim.engine.batch import OPEN, RESULT, Rows, Who
from worldwalker_sim.engine.values import Values, both, least, most, no, plus, when
from ..model.abilities import Ability
from . import state
from .sheet_tables import SheetTables

_FEW_ROWS = 6000
_FALLEN_COST = 0.1


def take_turns(sheets: SheetTables, rows: Rows, turn_of: Callable[[Who], None]) -> None:
    # A turn is of kind 1 if its taker is out, and otherwise of its side's kind. Kind 0 is for fights with none left.
    costs = sheets.derived(_costs)
    # With few rows, and sides that cost alike, a pass for each side loses more than it saves.
    by_side = rows.size > _FEW_ROWS or max(costs) >= 4 * min(costs)
    weights = [0, 1 / _FALLEN_COST, *(1 / cost for cost in (costs if by_side else [1]))]
    slot, kind, actor = np.zeros((3, rows.size), np.int8)
    moved = rows.only(True)
    while True:
        at = slice(None) if moved.pick is None else moved.pick
        kind[at], actor[at] = _next_turn(sheets, moved, slot[at], by_side)
        worth = [weight and weight * np.count_nonzero(kind == each) for each, weight in enumerate(weights)]
        if not any(worth):
            return
        chosen = kind == worth.index(max(worth))
        moved = rows.only(chosen)
        turn_of(moved.who(moved.cut(actor).copy()))
        slot += chosen


def _costs(sheets: SheetTables) -> list[int]:
    """Roughly how long a turn of each side takes to play."""
    abilities: list[set[Ability]] = [set() for _ in sheets.terms.sides]
    for sheet, side in zip(sheets.in_lineup(0), sheets.terms.side_of, strict=True):
        abilities[side].update(sheet.abilities)
    return [1 + len(own) for own in abilities]


def _next_turn(sheets: SheetTables, rows: Rows, slot: Values, by_side: bool) -> tuple[Values, Values]:
    """Its kind, and whose it is."""
    order = rows.who(least(slot, sheets.terms.turns - 1)).get("order")
    going = both(slot < sheets.terms.turns, order >= 0, rows.get(RESULT) == OPEN, no(rows.get("lull")))
    actor = rows.who(most(order, 0))
    return when(going, plus(1, when(state.able(actor), plus(1, by_side and actor.of(sheets.side))))), actor.index
