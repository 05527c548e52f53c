"""Turns a suite's raw samples into medians, ratios and geometric means, and says which are clear.

Every ratio is a contender's cost over the reference's, so above 1 the reference is ahead.
"""

import math
from dataclasses import dataclass, field
from typing import Optional, Sequence

from . import estimates, metrics, wording
from .estimates import Estimate, Interval
from .metrics import Metric
from .results import Case, Contender, Measurement, Suite

# Where code and the environment happen to lie in memory moves times this much in every round
# alike, so no number of rounds makes a smaller difference real.
SMALLEST_DIFFERENCE = 0.01
# Counts are exact, but a smaller lead would be announced as 1.00×.
SMALLEST_EXACT_DIFFERENCE = 0.005

FAILURE_WORDS = {
    "crash": "crashed",
    "timeout": "timed out",
    "exit-status": "failed",
    "wrong-result": "gave a wrong result",
    "not-served": "did not serve the allocations",
}


@dataclass
class Ratio:
    estimate: Estimate
    rows: int = 1
    is_clear: bool = False

    @property
    def text(self) -> str:
        return ("" if self.is_clear else "≈") + wording.factor(self.estimate.value)


@dataclass
class Cell:
    values: dict[int, float]
    median: Interval
    ratio: Optional[Ratio] = None


@dataclass
class Row:
    case: Case
    cells: dict[str, Cell]
    problems: dict[str, str]

    def ratios(self) -> dict[str, Ratio]:
        return {name: cell.ratio for name, cell in self.cells.items() if cell.ratio}


@dataclass
class Comparison:
    """One metric over one group of cases."""

    metric: Metric
    reference: str
    contenders: list[Contender]  # The reference first, then rivals, variants, twins and floors.
    rows: list[Row]
    means: dict[str, Ratio] = field(default_factory=dict)

    @property
    def scored_rows(self) -> list[Row]:
        return [row for row in self.rows if row.case.scored]

    @property
    def rivals(self) -> list[str]:
        return [each.name for each in self.contenders
                if each.role == "entrant" and each.name != self.reference]

    def best_rival(self, ratios: dict[str, Ratio]) -> Optional[str]:
        costs = [(ratios[name].estimate.logarithm, name) for name in self.rivals if name in ratios]
        return min(costs)[1] if costs else None

    def beaten_by(self, ratios: dict[str, Ratio]) -> Optional[str]:
        """The best of the rivals that are clearly ahead of the reference."""
        return self.best_rival({name: ratio for name, ratio in ratios.items()
                                if ratio.is_clear and ratio.estimate.value < 1})

    def beats_all(self, ratios: dict[str, Ratio]) -> bool:
        """Whether the reference is clearly ahead of every rival, and not only of the closest."""
        against = [ratios[name] for name in self.rivals if name in ratios]
        return bool(against) and all(each.is_clear and each.estimate.value > 1 for each in against)

    def mean_ratio(self, top: str, bottom: str, rows: Sequence[Row]) -> Optional[Ratio]:
        """The geometric mean over those of the rows that both contenders finished."""
        ratios = [ratio for row in rows if top in row.cells and bottom in row.cells
                  if (ratio := self.metric.ratio(row.cells[top].values, row.cells[bottom].values))]
        return Ratio(estimates.geometric_mean(ratios), len(ratios)) if ratios else None

    def twin_gap(self, rows: Sequence[Row]) -> Optional[float]:
        """How far a contender entered twice was from itself on these rows, as a share."""
        ratios = [self.mean_ratio(each.name, each.twin_of, rows)
                  for each in self.contenders if each.twin_of]
        return max((math.expm1(abs(ratio.estimate.logarithm)) for ratio in ratios if ratio),
                   default=None)

    def exceeds_noise(self, ratio: Estimate, twin_gap: Optional[float]) -> bool:
        floor = (SMALLEST_EXACT_DIFFERENCE if self.metric.is_exact
                 else max(SMALLEST_DIFFERENCE, twin_gap or 0))
        return abs(ratio.logarithm) > math.log1p(floor)


@dataclass
class Group:
    suite: Suite
    name: str
    cases: list[Case]
    comparisons: dict[Metric, Comparison]  # In the order of metrics.ALL; may be empty.

    @property
    def title(self) -> str:
        return f"{self.suite.name}: {self.name}" if self.name else self.suite.name

    @property
    def main(self) -> Comparison:
        return next(iter(self.comparisons.values()))

    @property
    def has_subject(self) -> bool:
        return self.main.reference == self.suite.subject


def problems(suite: Suite, case: Case) -> dict[str, str]:
    """Why contenders have no figures on this case. A twin's failure is its original's too."""
    found = {measurement.contender: FAILURE_WORDS[measurement.failures[0].kind]
             for measurement in case.measurements if measurement.failures}
    found |= {each.name: "disqualified" for each in suite.contenders if each.disqualified}
    for twin in suite.contenders:
        if twin.twin_of and (problem := found.get(twin.name) or found.get(twin.twin_of)):
            found.setdefault(twin.name, problem)
            found.setdefault(twin.twin_of, problem)
    return found


def sound_measurements(suite: Suite, case: Case) -> dict[str, Measurement]:
    """The only measurements whose figures may be shown: a crash must never look like a win."""
    unsound = problems(suite, case)
    return {each.contender: each for each in case.measurements if each.contender not in unsound}


def groups_of(suite: Suite) -> list[Group]:
    """The suite's groups that have any figures."""
    cases_by_group: dict[str, list[Case]] = {}
    for case in suite.cases:
        cases_by_group.setdefault(case.group, []).append(case)
    groups = [Group(suite, name, cases, {metric: comparison for metric in metrics.ALL
                                         if (comparison := _compare(suite, cases, metric))})
              for name, cases in cases_by_group.items()]
    return [group for group in groups if group.comparisons]


def _compare(suite: Suite, cases: Sequence[Case], metric: Metric) -> Optional[Comparison]:
    rows = []
    for case in cases:
        cells = {name: Cell(values, estimates.median(list(values.values())))
                 for name, measurement in sound_measurements(suite, case).items()
                 if (values := metric.values(measurement))}
        if cells or (metric is metrics.TIME and any(each.failures for each in case.measurements)):
            rows.append(Row(case, cells, problems(suite, case)))
    if not any(cell.median.high for row in rows for cell in row.cells.values()):
        return None

    measured = {name for row in rows for name in row.cells}
    entered = {each.contender for row in rows for each in row.case.measurements
               if each.contender in row.problems}
    roles = ["entrant", "variant", "twin", "floor"]
    contenders = sorted((each for each in suite.contenders if each.name in measured | entered),
                        key=lambda each: roles.index(each.role))
    reference = next(name for name in [suite.subject, suite.baseline,
                                       *(each.name for each in contenders)]
                     if name and name in measured)
    contenders.sort(key=lambda each: each.name != reference)
    comparison = Comparison(metric, reference, contenders, rows)
    _add_ratios(comparison)
    return comparison


def _add_ratios(comparison: Comparison) -> None:
    others = [each.name for each in comparison.contenders[1:]]
    for row in comparison.rows:
        for name in row.cells.keys() & others:
            row.cells[name].ratio = comparison.mean_ratio(name, comparison.reference, [row])
    _mark_clear(comparison, [(row.ratios(), comparison.twin_gap([row])) for row in comparison.rows])

    scored = [row.ratios() for row in comparison.scored_rows]
    for name in others:
        if ratios := [row[name].estimate for row in scored if name in row]:
            comparison.means[name] = Ratio(estimates.geometric_mean(ratios), len(ratios))
    _mark_clear(comparison, [(comparison.means, comparison.twin_gap(comparison.scored_rows))])


def _mark_clear(comparison: Comparison,
                family: Sequence[tuple[dict[str, Ratio], Optional[float]]]) -> None:
    """Judges lines of ratios together, each against its own twin gap."""
    tests = [(ratio, ratio.estimate.p_differs(), twin_gap)
             for ratios, twin_gap in family for ratio in ratios.values()]
    limit = estimates.discovery_limit([p_value for _, p_value, _ in tests])
    for ratio, p_value, twin_gap in tests:
        ratio.is_clear = p_value <= limit and comparison.exceeds_noise(ratio.estimate, twin_gap)
