"""The regression gate: what changed, beyond doubt and past a threshold, between two runs."""

import math
from dataclasses import dataclass
from statistics import geometric_mean
from typing import Iterator, Optional, Sequence

from tabulate import tabulate

from . import estimates, metrics, wording
from .comparison import problems, sound_measurements
from .errors import UserError
from .estimates import Estimate
from .metrics import Metric
from .results import Case, Results, Suite

# A slowdown that a row's other entrants share is put down to the machine, up to this factor.
LARGEST_DRIFT = 1.25
# The state of the page cache alone moves a small process's peak by hundreds of KiB.
SMALLEST_MEMORY_CHANGE_BYTES = 1 << 20

_HARDWARE = ("architecture", "cpu", "cores", "emulator")
_SOFTWARE = ("page_bytes", "system", "kernel", "libc", "huge_pages")

Series = dict[str, dict[int, float]]


@dataclass(frozen=True)
class Diff:
    text: str
    regressed: bool


@dataclass(frozen=True)
class _Change:
    """New over old, for one contender on one row or on the mean of a group's rows."""

    place: str
    contender: str
    metric: Metric
    limit: float
    absolute: Estimate
    against_others: Optional[Estimate]  # The same, in units of the row's other entrants.
    values: tuple[str, str] = ("", "")

    def p_value(self, worse: bool, drift: float) -> float:
        def p_past(ratio: Estimate, limit: float) -> float:
            return (ratio if worse else ratio.inverse()).p_above(limit)

        alone = p_past(self.absolute, self.limit)
        if self.against_others is None:
            return alone
        return min(max(alone, p_past(self.against_others, self.limit)),
                   p_past(self.absolute, self.limit * drift))


def diff_results(old: Results, new: Results, threshold: float = 0.05) -> Diff:
    if not 0 <= threshold < math.inf:
        raise UserError("the threshold must be zero or a positive number")
    gated = [metrics.TIME, metrics.PEAK_MEMORY]
    if old.machine.architecture == new.machine.architecture:
        gated.append(metrics.INSTRUCTIONS)
    changes: list[_Change] = []
    broken: list[str] = []
    for old_suite, new_suite in _shared_suites(old, new):
        broken += _new_failures(old_suite, new_suite)
        for metric in gated:
            changes += _suite_changes(old_suite, new_suite, metric, 1 + threshold)
    if not changes and not broken:
        raise UserError("the two results have no measurement in common")
    if not broken and all(math.isinf(change.absolute.variance) for change in changes):
        raise UserError("nothing can be judged: each run needs at least two rounds")

    drift = math.inf if _machine_differences(old, new, _HARDWARE) else LARGEST_DRIFT
    worse = _significant(changes, True, drift)
    better = _significant(changes, False, drift)
    settled = {*worse, *better}
    doubtful = [each for each in changes
                if each.absolute.value > each.limit and each not in settled]

    lines = list(_cautions(old, new))
    for title, listed in (("Better", better), ("Worse", worse)):
        if listed:
            lines += ["", f"{title}:", *_table(listed)]
    if broken:
        lines += ["", "Newly failing:", *(f"  {line}" for line in broken)]
    if doubtful:
        lines += ["", f"Past the threshold, but within noise or shared by the other entrants "
                      f"(largest of {len(doubtful)}):", *_table(doubtful, 5)]
    regressions = len(worse) + len(broken)
    outcome = wording.plural(regressions, "regression") if regressions else "No regression"
    lines += ["", f"{outcome} past {100 * threshold:g}% in "
                  f"{wording.plural(len(changes) + len(broken), 'comparison')}."]
    return Diff("\n".join(map(wording.printable, lines)).strip(), regressions > 0)


def _shared_suites(old: Results, new: Results) -> list[tuple[Suite, Suite]]:
    earlier = {suite.name: suite for suite in old.suites}
    return [(earlier[suite.name], suite) for suite in new.suites if suite.name in earlier]


def _shared_cases(old: Suite, new: Suite) -> list[tuple[Case, Case]]:
    earlier = {case.name: case for case in old.cases}
    return [(earlier[case.name], case) for case in new.cases if case.name in earlier]


def _new_failures(old: Suite, new: Suite) -> Iterator[str]:
    twins = {each.name for each in new.contenders if each.twin_of}
    places: dict[tuple[str, str], list[str]] = {}
    for old_case, new_case in _shared_cases(old, new):
        worked = {name for name, each in sound_measurements(old, old_case).items()
                  if each.samples or each.instructions is not None}
        for name, problem in problems(new, new_case).items():
            if name in worked - twins:
                places.setdefault((name, problem), []).append(new_case.name)
    for (name, problem), cases in places.items():
        yield f"{new.name}: {name} {problem} on {wording.listing(cases, 4)}"


def _series(suite: Suite, case: Case, metric: Metric) -> Series:
    competing = {each.name for each in suite.contenders if each.role in ("entrant", "variant")}
    return {name: values for name, measurement in sound_measurements(suite, case).items()
            if name in competing and (values := metric.values(measurement))
            and min(values.values()) > 0}


def _suite_changes(old: Suite, new: Suite, metric: Metric, limit: float) -> Iterator[_Change]:
    by_group: dict[tuple[str, str], list[_Change]] = {}
    for old_case, new_case in _shared_cases(old, new):
        if not new_case.scored:
            continue
        before, after = _series(old, old_case, metric), _series(new, new_case, metric)
        shared = [name for name in after if name in before]
        for name in shared:
            controls = [each.name for each in new.contenders if metric is metrics.TIME
                        and each.role == "entrant" and each.name in shared and each.name != name]
            was, now = (estimates.typical(list(each[name].values())) for each in (before, after))
            if was is None or now is None:
                continue
            slack = SMALLEST_MEMORY_CHANGE_BYTES if metric is metrics.PEAK_MEMORY else 0
            absolute = estimates.quotient(now, was)
            change = _Change(f"{new.name}: {new_case.name}", name, metric,
                             max(limit, 1 + slack / was.value),
                             estimates.exact(absolute.value) if metric.is_exact else absolute,
                             _against(controls, before, after, name) if controls else None,
                             (metric.write(was.value), metric.write(now.value)))
            by_group.setdefault((new_case.group, name), []).append(change)
            yield change
    for (group, name), rows in by_group.items():
        # A mean can show a small, broad slowdown that no single row has the rounds to prove.
        if metric is metrics.TIME and len(rows) > 1:
            relative = [row.against_others for row in rows if row.against_others]
            yield _Change(f"{new.name}: mean of {len(rows)} {group or 'timed'} rows", name, metric,
                          limit, estimates.geometric_mean([row.absolute for row in rows]),
                          estimates.geometric_mean(relative) if relative else None)


def _against(controls: Sequence[str], before: Series, after: Series,
             name: str) -> Optional[Estimate]:
    def level(series: Series) -> Optional[Estimate]:
        rounds = set(series[name]).intersection(*(series[each] for each in controls))
        return estimates.paired_ratio(series[name], {
            number: geometric_mean([series[each][number] for each in controls])
            for number in rounds})

    old, new = level(before), level(after)
    return estimates.quotient(new, old) if old and new else None


def _significant(changes: Sequence[_Change], worse: bool, drift: float) -> list[_Change]:
    found = []
    for metric in dict.fromkeys(change.metric for change in changes):
        tests = [(each, each.p_value(worse, drift)) for each in changes if each.metric is metric]
        # Time and memory share the error rate; counts are exact and spend none of it.
        limit = estimates.discovery_limit([p for _, p in tests], estimates.ERROR_RATE / 2)
        found += [change for change, p_value in tests if p_value <= limit]
    return found


def _table(changes: Sequence[_Change], most: Optional[int] = None) -> list[str]:
    largest_first = sorted(changes, key=lambda change: -abs(change.absolute.logarithm))
    rows = [[wording.printable(each.place), wording.printable(each.contender), each.metric.noun,
             *each.values, wording.factor_with_range(each.absolute)]
            for each in largest_first[:most]]
    table = tabulate(rows, ["row", "contender", "metric", "old", "new", "new / old"],
                     disable_numparse=True)
    return [f"  {line}" for line in table.splitlines()]


def _machine_differences(old: Results, new: Results, fields: Sequence[str]) -> list[str]:
    return [f"{name.replace('_', ' ')} {before or 'none'} -> {after or 'none'}" for name in fields
            if (before := getattr(old.machine, name)) != (after := getattr(new.machine, name))]


def _cautions(old: Results, new: Results) -> Iterator[str]:
    if differences := _machine_differences(old, new, _HARDWARE + _SOFTWARE):
        yield f"The machines differ, which may explain any change: {'; '.join(differences)}."
    if old.method.quick != new.method.quick:
        yield "Only one of the runs was quick, so their rows may have done different work."
    for label, run in (("old", old), ("new", new)):
        if not run.complete:
            yield f"The {label} run was interrupted."
    for old_suite, new_suite in _shared_suites(old, new):
        if old_suite.command != new_suite.command:
            yield "The runs timed different commands."
    old_places, new_places = ({(suite.name, case.name, each.contender) for suite in run.suites
                               for case in suite.cases for each in case.measurements}
                              for run in (old, new))
    for label, places in (("old", old_places - new_places), ("new", new_places - old_places)):
        if places:
            suite, case, contender = min(places)
            yield (f"Not compared: {wording.plural(len(places), 'measurement')} only in the "
                   f"{label} run, such as {contender} on {suite}: {case}.")
