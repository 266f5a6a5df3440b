"""What each line-up would probably do, from its `Pressure` and from the line-ups that have been played.

It is a Gaussian process over the probits of the three chances that make a rating. It only picks what to play next, and
none of its figures is shown.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy import ndarray
from scipy.special import log_ndtr

from worldwalker_sim.analysis.building.goal import probit
from worldwalker_sim.analysis.building.lineups import Lineup
from worldwalker_sim.analysis.building.pressure import Pressure

#: For each measure, a rough fit to random Worldwalker fights: a constant, and what goes with the pressure on the
#: frailest, that on the whole party, and the logarithms of the numbers of the foes and of the party.
_FIT = np.array([[-0.9, 0.4, 1.1, 0.85, 0.75], [-2.4, 0.6, 0.85, -0.5, 1.4], [0.55, 0.6, 2.1, 1.1, -1.6]])
#: Standard deviations: of what the fit gets wrong for all line-ups, for each unit of the two pressures and of the foes'
#: number, for each kind of creature, and for one line-up. The measures' errors are these times _SCALES.
_OF_ALL, _OF_SLOPES, _OF_A_KIND, _OF_ONE = 0.7, np.array([0.3, 0.3, 0.4]), 0.7, 0.15
#: The same for a kind at about one pressure, and how far that reaches. It lets a steep rise be learned.
_OF_THE_NEIGHBOURHOOD, _NEIGHBOURHOOD = 0.45, 0.45
_SCALES = np.array([1, 0.85, 1.35])
#: The spread of the errors so far counts for as much as the expected one after so many readings.
_TRUST = 5


class LineupResult(NamedTuple):
    lineup: int
    chances: Sequence[float]
    fights: int
    #: Its error in probits, apart from the dice's.
    doubt: float = 0


class Forecast:
    def __init__(self, lineups: Sequence[Lineup], pressure: Pressure, party: int, kept: int) -> None:
        sizes = np.log([lineup.size + kept for lineup in lineups])
        figures = np.column_stack([pressure.of([lineup.groups for lineup in lineups]), sizes])
        self._prior: ndarray = _FIT[:, 0] + figures @ _FIT[:, 1:4].T + _FIT[:, 4] * np.log(party)
        self._pressures = figures[:, 1]
        self._slopes = (figures - [0.3, -1.5, 1.2]) * _OF_SLOPES
        self._kinds = np.zeros((len(lineups), len(pressure.strengths)), np.float32)
        for row, lineup in zip(self._kinds, lineups, strict=True):
            shares = pressure.shares(lineup.groups)
            row[list(shares)] = list(shares.values())
        by_kinds = (_OF_A_KIND**2 + _OF_THE_NEIGHBOURHOOD**2) * (self._kinds**2).sum(axis=1)
        self._own = _OF_ALL**2 + (self._slopes**2).sum(axis=1) + by_kinds + _OF_ONE**2

    def after(self, readings: Sequence[LineupResult]) -> tuple[ndarray, ndarray]:
        """The mean and the standard error of each measure of each line-up."""
        if not readings:
            return self._prior, np.sqrt(self._own)[:, None] * _SCALES
        played = [reading.lineup for reading in readings]
        nearness = np.exp(-((np.subtract.outer(self._pressures, self._pressures[played]) / _NEIGHBOURHOOD) ** 2) / 2)
        by_kinds = self._kinds @ self._kinds[played].T * (_OF_A_KIND**2 + _OF_THE_NEIGHBOURHOOD**2 * nearness)
        with_all = _OF_ALL**2 + self._slopes @ self._slopes[played].T + by_kinds
        with_all[played, range(len(played))] += _OF_ONE**2
        inverse = np.linalg.inv(with_all[played] + np.diag([each.doubt**2 + 4 / each.fights for each in readings]))
        errors = _errors(readings, self._prior[played], inverse)
        spread = (_TRUST * _SCALES**2 + np.einsum("im,ij,jm->m", errors, inverse, errors)) / (_TRUST + len(readings))
        left = np.maximum(self._own - ((weights := with_all @ inverse) * with_all).sum(axis=1), 1e-4)
        return self._prior + weights @ errors, np.sqrt(np.outer(left, spread))


def _errors(readings: Sequence[LineupResult], expected: ndarray, inverse: ndarray) -> ndarray:
    """What never or always happened says only that its probit is beyond some bound. The other readings say how far."""
    chances = np.array([reading.chances for reading in readings])
    bounds = np.array([probit(np.array(each.chances), 1 / each.fights) for each in readings]) - expected
    side, errors = (chances >= 1).astype(int) - (chances <= 0), bounds
    deviation = _SCALES / np.sqrt(np.diag(inverse))[:, None]
    for _ in range(8):
        by_the_others = errors - inverse @ errors / np.diag(inverse)[:, None]
        beyond = side * (by_the_others - bounds) / deviation
        pull = np.exp(-(beyond**2) / 2 - log_ndtr(beyond)) / np.sqrt(2 * np.pi)
        errors = np.where(side, (errors + by_the_others + side * deviation * pull) / 2, bounds)
    return errors  # type: ignore[no-any-return]
