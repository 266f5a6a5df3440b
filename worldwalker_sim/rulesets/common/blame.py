"""Who brought whom down, for a result to say where the party's danger comes from."""

from collections.abc import Sequence

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import BLAMED
from worldwalker_sim.engine.values import Values, one, when

#: Each of the party costs a count in every blow, so a larger one goes without.
_LARGEST_PARTY = 8


def blame(sides: Sequence[int], source: Who, victim: Who, amount: Values = True) -> None:
    """`sides` has each member's. Nothing is counted in a duel, where there is only one to blame."""
    party = [index for index, side in enumerate(sides) if not side]
    for index in party if len(sides) > 2 and len(party) <= _LARGEST_PARTY else ():
        source.count((BLAMED, str(index)), when(victim.index == index, amount))
    if (story := victim.rows.fights.story) and victim.rows.size and one(amount):
        story.blame.append((story.round, one(source.index), one(victim.index)))
