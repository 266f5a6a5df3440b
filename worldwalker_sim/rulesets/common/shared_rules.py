"""Rules that the games have alike: spending from a pool."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import COST, SPENT, USED
from worldwalker_sim.engine.values import Values, anywhere, plus


def spend(column: str, pool: str, who: Who, use: str, amount: Values) -> None:
    """Take it from the column, and count it under the names that a result gives the pool and the use."""
    if anywhere(amount):
        who.add(column, -plus(amount))
        who.count((USED, use), amount > 0)
        who.count((COST, use, pool), amount)
        who.count((SPENT, pool), amount)
