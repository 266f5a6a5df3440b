"""Rules that the games have alike: who has won, and spending from a pool."""

from collections.abc import Sequence

from worldwalker_sim.engine.batch import DRAW, OPEN, Who
from worldwalker_sim.engine.game import COST, SPENT, USED
from worldwalker_sim.engine.values import Values, anywhere, choose, plus, when


def result(standing: Sequence[Values]) -> Values:
    """From whether each side has anyone standing: OPEN while several do, then the last side's number, or a DRAW."""
    left, last = plus(*standing), plus(*(when(is_up, side) for side, is_up in enumerate(standing)))
    return choose(left > 1, OPEN, choose(left == 1, last, DRAW))


def spend(column: str, pool: str, who: Who, use: str, amount: Values) -> None:
    """Take it from the column, and count it under the names that a result gives the pool and the use."""
    if anywhere(amount):
        who.add(column, -plus(amount))
        who.count((USED, use), amount > 0)
        who.count((COST, use, pool), amount)
        who.count((SPENT, pool), amount)
