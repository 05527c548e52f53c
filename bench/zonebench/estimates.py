"""Estimates with confidence intervals. docs/results-format.md explains the method."""

import math
from dataclasses import dataclass
from typing import Mapping, Optional, Sequence

import numpy
from scipy import special

ERROR_RATE = 0.05
# Cut from each end, so that from seven rounds on one disturbed process cannot move a result.
TRIMMED_SHARE = 0.15


@dataclass(frozen=True)
class Interval:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """A positive quantity, usually a ratio, whose logarithm has a Student's t error."""

    logarithm: float
    variance: float  # Infinite when a single sample leaves it unknown.
    freedom: float

    @property
    def value(self) -> float:
        return math.exp(self.logarithm)

    def inverse(self) -> "Estimate":
        return Estimate(-self.logarithm, self.variance, self.freedom)

    def interval(self) -> Optional[Interval]:
        if math.isinf(self.variance):
            return None
        margin = special.stdtrit(self.freedom, 1 - ERROR_RATE / 2) * math.sqrt(self.variance)
        spread = math.exp(min(margin, 100))
        return Interval(self.value, self.value / spread, self.value * spread)

    def shows_parity(self) -> bool:
        """Whether this is evidence of no difference, and not just a lack of evidence for one."""
        interval = self.interval()
        if interval is None:
            return False
        reach = 1.15 if interval.low <= 1 <= interval.high else 1.05
        return 1 / reach < interval.low and interval.high < reach

    def p_above(self, limit: float) -> float:
        """The one-sided p-value of the claim that the quantity exceeds the limit."""
        excess = self.logarithm - math.log(limit)
        if self.variance == 0:
            return 0.0 if excess > 0 else 1.0
        return float(special.stdtr(self.freedom, -excess / math.sqrt(self.variance)))

    def p_differs(self) -> float:
        """The two-sided p-value of the claim that the quantity is not 1."""
        return min(1.0, 2 * min(self.p_above(1), self.inverse().p_above(1)))


def exact(value: float) -> Estimate:
    return Estimate(math.log(value), 0, 1)


def typical(values: Sequence[float]) -> Optional[Estimate]:
    """The trimmed geometric mean, with Yuen's standard error; None unless all are positive."""
    if not values or min(values) <= 0:
        return None
    logarithms = numpy.sort(numpy.log(values))
    cut = int(TRIMMED_SHARE * len(values))
    kept = logarithms[cut:len(values) - cut]
    if len(kept) < 2:
        return Estimate(float(kept[0]), math.inf, 1)
    squares = logarithms.clip(kept[0], kept[-1]).var() * len(values)
    return Estimate(float(kept.mean()), float(squares) / len(kept) / (len(kept) - 1), len(kept) - 1)


def paired_ratio(top: Mapping[int, float], bottom: Mapping[int, float]) -> Optional[Estimate]:
    """The ratio of two series keyed by round. Pairing cancels drift between rounds."""
    rounds = top.keys() & bottom.keys()
    if any(bottom[number] <= 0 for number in rounds):
        return None
    return typical([top[number] / bottom[number] for number in rounds])


def quotient(top: Estimate, bottom: Estimate) -> Estimate:
    """The ratio of two independent estimates."""
    return _product([top, bottom.inverse()], 1)


def geometric_mean(estimates: Sequence[Estimate]) -> Estimate:
    """The geometric mean of independent estimates."""
    return _product(estimates, 1 / len(estimates))


def _product(factors: Sequence[Estimate], power: float) -> Estimate:
    variance = sum(factor.variance for factor in factors)
    freedom = 1.0
    if 0 < variance < math.inf:  # Welch and Satterthwaite's approximation.
        freedom = 1 / sum((each.variance / variance)**2 / each.freedom for each in factors)
    return Estimate(power * sum(each.logarithm for each in factors), power**2 * variance, freedom)


def median(values: Sequence[float]) -> Interval:
    """The median between two order statistics: 95% from six values on, else their whole range."""
    ordered = sorted(values)
    tails = special.bdtr(numpy.arange(len(ordered)), len(ordered), 0.5)
    outside = max(0, int((tails <= ERROR_RATE / 2).sum()) - 1)
    return Interval(float(numpy.median(ordered)), ordered[outside], ordered[-1 - outside])


def discovery_limit(p_values: Sequence[float], error_rate: float = ERROR_RATE) -> float:
    """Benjamini and Hochberg's cut: the p-values up to it count as findings.

    When nothing really differs, the chance of any finding at all is then the error rate.
    """
    return max((p_value for rank, p_value in enumerate(sorted(p_values), 1)
                if p_value <= error_rate * rank / len(p_values)), default=0.0)
