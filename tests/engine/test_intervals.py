from itertools import islice

import numpy as np
import pytest
from scipy.stats import binomtest

from worldwalker_sim.analysis import intervals


@pytest.mark.parametrize(("count", "fights"), [(0, 10), (1, 29), (81, 263), (500, 500), (49_770, 100_000)])
def test_wilson_agrees_with_scipy(count, fights):
    expected = binomtest(count, fights).proportion_ci(method="wilson")
    assert intervals.wilson(count, fights) == pytest.approx((count / fights, expected.low, expected.high), abs=1e-12)


@pytest.mark.parametrize(("gain", "loss"), [(0.1, 0.05), (0.3, 0.3), (0.01, 0.002)])
def test_paired_intervals_cover_the_true_change(gain, loss):
    runs = np.random.default_rng(0).multinomial(1_000, [gain, loss, 1 - gain - loss], size=4_000)
    found = [intervals.paired(gained, lost, 1_000) for gained, lost, _ in runs]
    assert 0.935 < np.mean([each.low <= gain - loss <= each.high for each in found]) < 0.98


def test_a_difference_never_seen_is_zero_but_not_certain():
    change = intervals.paired(0, 0, 1_000)
    assert change.low < change.value == 0 < change.high


def test_the_mean_of_one_to_five():
    # Its standard error is the root of 2.5 / 5.
    assert intervals.mean(15, 55, 5) == pytest.approx((3, 3 - 1.386, 3 + 1.386), abs=1e-3)


def test_checkpoints_rise_by_a_quarter_at_most():
    counts = np.array(list(islice(intervals.checkpoints(), 80)))
    assert counts[0] == 1_000
    assert np.all((counts[1:] > counts[:-1]) & (counts[1:] <= 1.25 * counts[:-1]))
    assert intervals.fights_for(0.01) == 10_000  # 9,604 are needed
