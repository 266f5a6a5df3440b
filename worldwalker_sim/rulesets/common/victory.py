"""Who has won."""

from collections.abc import Sequence

from worldwalker_sim.engine.batch import DRAW, OPEN
from worldwalker_sim.engine.values import Values, choose, plus, when


def result(standing: Sequence[Values]) -> Values:
    """From whether each side has anyone standing: OPEN while several do, then the last side's number, or a DRAW."""
    left, last = plus(*standing), plus(*(when(is_up, side) for side, is_up in enumerate(standing)))
    return choose(left > 1, OPEN, choose(left == 1, last, DRAW))
