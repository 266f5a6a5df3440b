"""How finely a search looks. Work is counted in turns of a duel, so that no plan depends on the machine."""

from itertools import pairwise
from typing import NamedTuple

from worldwalker_sim.analysis.racing import Heat

_WORK_OF_A_HEAT = 700_000
#: A lopsided fight has less luck to see through, and gets less work, down to this part.
_LEAST_PART = 0.15
EVEN_SPREAD, LOPSIDED_SPREAD = 0.5, 0.15
"""The standard deviation of the scores in an even duel, and that below which a fight is lopsided."""


class Care(NamedTuple):
    fights: tuple[int, ...]
    """In all, by the end of each heat."""
    worthwhile: float
    """The gain that it looks for, as a share of the scores' spread."""
    least_gain: float
    pairs: int = 0
    """How many pairs of changes are tried where no single one gains."""
    starts_short: bool = False
    """Whether every race has the shorter heat. About half of all changes alter nothing, and drop out there."""

    def gain_sought(self, spread: float) -> float:
        return max(self.worthwhile * spread, self.least_gain)

    def heats(self, work_of_a_fight: float, entrants: int = 0, spread: float = EVEN_SPREAD) -> list[Heat]:
        """Costly fights leave room for fewer entrants. Too many for the first heat play a shorter one before it."""
        affordable = _WORK_OF_A_HEAT * min(max(spread / EVEN_SPREAD, _LEAST_PART), 1) / work_of_a_fight
        heats = [Heat(fights, round(affordable / (fights - before))) for before, fights in pairwise((0, *self.fights))]
        shorter = Heat(self.fights[0] // 3, max(4 * heats[0].room, 16))
        return [shorter] * (self.starts_short or heats[0].room < entrants) + [heat for heat in heats if heat.room]

    def fights_for_a_payoff(self, work_of_a_fight: float) -> int:
        return max((heat.fights for heat in self.heats(work_of_a_fight)[:5] if heat.room > 1), default=self.fights[0])


FULL = Care((128, 384, 1024, 2560, 6400, 16000), 0.01, 0.003, 48)
QUICK = Care((48, 144, 432, 1296), 0.04, 0.006, starts_short=True)
FOR_ALL_PAIRS = Care((32, 96, 288, 864, 2592), 0.04, 0.015)
FOR_NEW_KNOBS = FULL._replace(fights=FULL.fights[:-1], pairs=0)
"""Those that a quick search has, and the scenario that it starts from lacked."""
