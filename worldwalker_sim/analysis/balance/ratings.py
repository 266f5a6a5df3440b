"""Bradley-Terry ratings from a matrix of scores, on the Elo scale."""

import math

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
#: 400 points apart are odds of 10 to 1.
POINTS = 400 / math.log(10)
#: A score of 0 or 1 has no finite rating, so every score is pulled this far toward even.
_SHRINK = 1e-4


def expected(ratings: Matrix) -> Matrix:
    """The score that the ratings predict for each row against each column."""
    return np.asarray(0.5 + 0.5 * np.tanh((ratings[:, None] - ratings[None, :]) / (2 * POINTS)))


def rate(scores: Matrix, variances: Matrix) -> tuple[Matrix, Matrix]:
    """Ratings that average 0, and their standard errors.

    `scores[i, j]` is i's share of the points against j, and each pairing counts equally. The errors are the sandwich
    estimate from the pairings' own `variances`, so they hold even where no ratings can fit the scores.
    """
    others = 1 - np.eye(len(scores))
    shares = (scores + _SHRINK / 2) / (1 + _SHRINK)
    ratings = np.zeros(len(scores))
    for _ in range(200):
        predicted = expected(ratings)
        # Adding a constant fills the one direction that scores say nothing of: all ratings rising together.
        inverse = np.linalg.inv(_laplacian(predicted * (1 - predicted) * others) + 1 / len(scores))
        step = inverse @ ((shares - predicted) * others).sum(axis=1)
        ratings += POINTS * step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    covariance = inverse @ _laplacian(variances * others) @ inverse
    return ratings - ratings.mean(), POINTS * np.sqrt(np.maximum(0, np.diag(covariance)))


def _laplacian(weights: Matrix) -> Matrix:
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)
