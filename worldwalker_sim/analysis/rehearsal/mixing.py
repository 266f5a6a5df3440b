"""How often to follow each plan, where every one has an answer."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.plans import MOST_PLANS, SHARES, Mixture, Plan

#: A plan that would be followed less often than this is not worth telling anyone of.
_LEAST_SHARE = 0.03


def best_mixture(plans: Sequence[Plan], payoffs: ndarray) -> Mixture:
    """That which does best against the worst reply. `payoffs` has a row for each plan and a column for each reply."""
    kept = list(range(len(plans)))
    while True:
        weights = dict(zip(kept, maximin(payoffs[kept]), strict=True))
        likeliest = sorted((at for at in kept if weights[at] >= _LEAST_SHARE), key=lambda at: -weights[at])[:MOST_PLANS]
        if len(likeliest) == len(kept):
            break
        kept = sorted(likeliest)
    shares = [round(SHARES * weights[at]) for at in likeliest]
    shares[0] += SHARES - sum(shares)
    return tuple((plans[at], share) for at, share in zip(likeliest, shares, strict=True))


def maximin(payoffs: ndarray) -> list[float]:
    if len(payoffs) == 1:
        return [1.0]
    from scipy.optimize import linprog

    # With every payoff above 0, the least weights that score 1 against each reply are in the best proportions.
    positive = payoffs - payoffs.min() + 1
    weights = linprog(np.ones(len(payoffs)), A_ub=-positive.T, b_ub=-np.ones(payoffs.shape[1])).x
    return [round(float(weight), 6) for weight in weights / weights.sum()]
