"""The estimates against SciPy's own routines, and their intervals against known truths."""

import math
import random

import pytest
from scipy import stats

from zonebench import estimates


def noisy(rng, truth, count, noise=0.05):
    return [truth * rng.lognormvariate(0, noise) for _ in range(count)]


def covers(interval, truth):
    return interval.low <= truth <= interval.high


@pytest.mark.parametrize("count, low, high", [(1, 1, 1), (5, 1, 5), (6, 1, 6), (10, 2, 9),
                                              (20, 6, 15), (100, 40, 61)])
def test_the_median_lies_between_the_tabulated_order_statistics(count, low, high):
    assert estimates.median(range(count, 0, -1)) == estimates.Interval((count + 1) / 2, low, high)


def test_a_ratio_of_few_rounds_is_a_paired_t_test_on_logarithms():
    rng = random.Random(1)
    top, bottom = noisy(rng, 11, 5), noisy(rng, 10, 5)
    ratio = estimates.paired_ratio(dict(enumerate(top)), dict(enumerate(bottom)))
    expected = stats.ttest_rel(list(map(math.log, top)), list(map(math.log, bottom)))
    assert ratio.p_differs() == pytest.approx(expected.pvalue)
    assert ratio.value == pytest.approx(stats.gmean(top) / stats.gmean(bottom))


def test_a_quotient_is_yuens_test():
    rng = random.Random(2)
    top, bottom = noisy(rng, 11, 20, 0.2), noisy(rng, 10, 9)
    expected = stats.ttest_ind(list(map(math.log, top)), list(map(math.log, bottom)),
                               equal_var=False, trim=estimates.TRIMMED_SHARE)
    quotient = estimates.quotient(estimates.typical(top), estimates.typical(bottom))
    assert quotient.p_differs() == pytest.approx(expected.pvalue)


def test_pairing_cancels_drift_and_skips_unmatched_rounds():
    ratio = estimates.paired_ratio({0: 2, 1: 20, 2: 200, 3: 1}, {0: 1, 1: 10, 2: 100})
    assert (ratio.interval().low, ratio.interval().high) == pytest.approx((2, 2))


def test_one_disturbed_round_in_ten_does_not_move_a_ratio():
    assert estimates.typical([2.0] * 9 + [50.0]).value == pytest.approx(2)


def test_one_round_has_no_interval_and_proves_nothing():
    ratio = estimates.paired_ratio({0: 100}, {0: 1})
    assert ratio.value == pytest.approx(100)
    assert ratio.interval() is None and ratio.p_differs() == 1
    assert estimates.geometric_mean([ratio, estimates.exact(2)]).interval() is None


def test_zero_has_no_ratio():
    assert estimates.paired_ratio({0: 0, 1: 1}, {0: 1, 1: 1}) is None
    assert estimates.paired_ratio({0: 1, 1: 1}, {0: 0, 1: 1}) is None


@pytest.mark.parametrize("rounds", [2, 3, 5, 10])
def test_intervals_hold_the_truth_19_times_in_20(rounds):
    rng = random.Random(rounds)
    trials = [[estimates.typical(noisy(rng, truth, rounds, noise))
               for truth, noise in [(1, 0.02), (2, 0.1), (32, 0.05)]] for _ in range(1000)]
    assert 930 <= sum(covers(rows[1].interval(), 2) for rows in trials) <= 970
    assert sum(covers(estimates.geometric_mean(rows).interval(), 4) for rows in trials) >= 930


def test_the_discovery_limit_steps_up():
    assert estimates.discovery_limit([0.9, 0.029, 0.025, 0.001, 0.045]) == 0.029
    assert estimates.discovery_limit([0.03, 0.9]) == 0
