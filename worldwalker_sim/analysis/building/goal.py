"""How far some chances are from the rating and the cap on dying that were asked for.

Chances are on the probit scale here, on which they move nearly in step with the strength of the foes.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy import ndarray
from scipy.special import ndtri

from worldwalker_sim.analysis.building.limits import BuildLimits
from worldwalker_sim.analysis.deadliness import MEASURES, RATINGS, Thresholds, rate
from worldwalker_sim.analysis.outcome import Outcome

#: A line-up is clear of an edge by so many standard errors of 10,000 fights, and by the lesser number of its own.
_CLEAR, _CLEAR_OF_FEW = 4.0, 2.6
_RAREST = 1e-4
_DOWN, _DEAD, _DEFEAT = range(3)
#: In probits, about what being clear takes.
_MARGIN = 0.08
#: A fight with less danger than the first, or more defeat than the second, is hardly one.
_WALKOVER, _HOPELESS, _WORTH_OF_EITHER = ndtri(0.002), ndtri(0.97), 0.3


def probit(chances: ndarray | float, rarest: float = _RAREST) -> ndarray:
    return ndtri(np.clip(chances, rarest, 1 - rarest))  # type: ignore[no-any-return]


@dataclass(frozen=True)
class BuildTarget:
    limits: BuildLimits
    thresholds: Thresholds

    def is_met(self, outcome: Outcome) -> bool:
        """So surely that other dice would agree. A cap of nothing is met if no fight broke it."""
        z = max(_CLEAR * min(outcome.tally.fights / 10_000, 1) ** 0.5, _CLEAR_OF_FEW)
        rating = rate(lambda name: outcome.measure(name, z), self.thresholds)
        dead, cap = outcome.measure("any_dead", z), self.limits.max_dying
        is_safe = cap is None or dead.high <= cap or not dead.value
        return rating.is_clear and rating.word == self.limits.rating and is_safe

    def miss(self, probits: ndarray) -> ndarray:
        """By how much each lies outside what was asked, or less than 0 within it. The last axis is MEASURES."""
        return np.maximum(*self.short_and_over(probits))  # type: ignore[no-any-return]

    def short_and_over(self, probits: ndarray) -> tuple[ndarray, ndarray]:
        """By how much each is too mild, and by how much too grave."""
        wanted = RATINGS.index(self.limits.rating)
        short = np.min(self._edges(wanted) - probits, axis=-1) if wanted else np.full(probits.shape[:-1], -np.inf)
        ceiling = np.min([np.full(len(MEASURES), np.inf), *map(self._edges, range(wanted + 1, len(RATINGS)))], axis=0)
        if self.limits.max_dying is not None:
            ceiling[_DEAD] = min(ceiling[_DEAD], float(probit(self.limits.max_dying)))
        return short, np.max(probits - ceiling, axis=-1)

    def prospects(self, means: ndarray, errors: ndarray, any_fight: bool = False) -> ndarray:
        """For each line-up, the chance of being met, given what is known. Among the hopeless the nearer is higher."""
        draws = means[:, None] + errors[:, None] * _luck()
        misses = self.miss(draws)
        is_a_fight = (draws[..., _DOWN] > _WALKOVER) & (draws[..., _DEFEAT] < _HOPELESS)
        met = (misses < -_MARGIN) * np.where(is_a_fight | any_fight, 1, _WORTH_OF_EITHER)
        return met.mean(axis=1) + 0.005 * np.exp(-np.abs(self.miss(means)))  # type: ignore[no-any-return]

    def _edges(self, rating: int) -> ndarray:
        own = self.thresholds[RATINGS[rating]]
        return np.array([probit(own[name]) if name in own else np.inf for name in MEASURES])


@cache
def _luck() -> ndarray:
    """Errors of a forecast, in which the measures mostly err together."""
    count = 64
    shared = ndtri((np.arange(count) + 0.5) / count)[:, None]
    return 0.85 * shared + 0.53 * np.random.default_rng(0).standard_normal((count, len(MEASURES)))  # type: ignore[no-any-return]
