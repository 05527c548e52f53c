"""CSV files: one of the report's figures and one of the raw samples."""

import csv
import io
from typing import Iterable, Iterator, Optional, Sequence, Union

from .. import wording
from ..comparison import Comparison, Ratio, problems
from .runs import Run

Field = Union[str, float, None]


def summary_csv(runs: Sequence[Run]) -> str:
    header = ["run", "suite", "group", "metric", "reference", "case", "contender", "role", "status",
              "rounds", "median", "median_low", "median_high", "ratio", "ratio_low", "ratio_high",
              "clear", "rows"]
    return _csv(header, (
        [run.label, suite.name, group.name, metric.key, comparison.reference, *line]
        for run in runs for suite, groups in run.suites for group in groups
        for metric, comparison in group.comparisons.items() for line in _summary_lines(comparison)))


def samples_csv(runs: Sequence[Run]) -> str:
    header = ["run", "suite", "group", "case", "unit", "contender", "status", "round", "metric",
              "value"]
    return _csv(header, (
        [run.label, suite.name, case.group, case.name, case.unit, measurement.contender,
         status.get(measurement.contender, "ok"), sample.round, metric, value]
        for run in runs for suite in run.results.suites for case in suite.cases
        for status in [problems(suite, case)] for measurement in case.measurements
        for sample in measurement.samples for metric, value in sample.metrics.items()))


def _summary_lines(comparison: Comparison) -> Iterator[list[Field]]:
    no_median = [None] * 4
    for row in comparison.rows:
        for each in comparison.contenders:
            if cell := row.cells.get(each.name):
                yield [row.case.name, each.name, each.role, "ok", len(cell.values),
                       cell.median.value, cell.median.low, cell.median.high, *_ratio(cell.ratio)]
            elif each.name in row.problems:
                yield [row.case.name, each.name, each.role, row.problems[each.name], *no_median,
                       *_ratio(None)]
    for each in comparison.contenders:
        if mean := comparison.means.get(each.name):
            yield [None, each.name, each.role, "geometric mean", *no_median, *_ratio(mean)]


def _ratio(ratio: Optional[Ratio]) -> list[Field]:
    if ratio is None:
        return [None] * 5
    interval = ratio.estimate.interval()
    return [ratio.estimate.value, interval.low if interval else None,
            interval.high if interval else None, "yes" if ratio.is_clear else "no", ratio.rows]


def _field(value: Field) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return f"{value:.12g}"
    text = wording.printable(value)
    # A spreadsheet would run such text as a formula.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _csv(header: Sequence[str], lines: Iterable[Sequence[Field]]) -> str:
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(header)
    writer.writerows(map(_field, line) for line in lines)
    return stream.getvalue()
