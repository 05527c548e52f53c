"""Lays the figures of a group out as tables."""

from typing import Sequence

from .. import metrics, wording
from ..comparison import Comparison, Group, Ratio, Row
from ..results import Contender
from .document import Entry, Table, Tone

ABSENT = Entry("–")
_ROLE_NOTES = {"entrant": "", "variant": "variant", "twin": "noise check", "floor": "floor"}
_COUNTS = {metrics.INSTRUCTIONS: "instr.", metrics.CODE_SIZE: "code"}


def group_tables(group: Group) -> list[Table]:
    if len(group.cases) == 1:
        return [_single_case_table(group)]
    prominent = (group.main.metric, metrics.PEAK_MEMORY)
    return sorted((_metric_table(group, comparison, is_detail=metric not in prominent)
                   for metric, comparison in group.comparisons.items()),
                  key=lambda table: table.is_detail)


def scoreboard(titled_groups: Sequence[tuple[str, Group]]) -> list[Table]:
    """One line for each group that has a subject, when there are enough to need an overview."""
    lines = []
    for title, group in titled_groups:
        main = group.main
        rival = main.best_rival(main.means)
        if not group.has_subject or rival is None:
            continue
        ratios = [row.ratios() for row in main.scored_rows]
        won, lost = sum(map(main.beats_all, ratios)), sum(map(bool, map(main.beaten_by, ratios)))
        measure = "" if main.metric is metrics.TIME else f", by {main.metric.noun}"
        lines.append([Entry(title, note=main.reference + measure), _rival_entry(main, main.means),
                      Entry(f"{won} of {len(ratios)}"),
                      Entry(str(lost), tone="loss" if lost else "")])
    header = [Entry(""), Entry("lead"), Entry("rows won"), Entry("rows lost")]
    title = "At a glance: each subject's lead over its best rival. Below 1× it is behind"
    return [Table(title, header, lines)] if len(lines) > 2 else []


def figure_entry(comparison: Comparison, row: Row, name: str, in_full: bool = True,
                 note: str = "", tone: Tone = "") -> Entry:
    cell = row.cells.get(name)
    if cell is None:
        return Entry(row.problems[name], tone="failure") if name in row.problems else ABSENT
    write = comparison.metric.write
    low, high = write(cell.median.low), write(cell.median.high)
    return Entry(
        write(cell.median.value),
        spread=wording.span(low, high) if in_full and low != high else "",
        ratio=cell.ratio.text if cell.ratio else "",
        ratio_spread=wording.factor_range(cell.ratio.estimate) if cell.ratio and in_full else "",
        note=note, tone=tone)


def mean_entry(comparison: Comparison, name: str) -> Entry:
    if name == comparison.reference:
        return Entry(wording.factor(1))
    mean = comparison.means.get(name)
    if mean is None:
        return ABSENT
    rows = len(comparison.scored_rows)
    return Entry(mean.text, spread=wording.factor_range(mean.estimate),
                 note="" if mean.rows == rows else f"{mean.rows} of {rows} rows")


def _contender_entry(contender: Contender, reference: str) -> Entry:
    return Entry(contender.name,
                 note="reference" if contender.name == reference else _ROLE_NOTES[contender.role])


def _metric_table(group: Group, comparison: Comparison, is_detail: bool) -> Table:
    metric = comparison.metric
    in_full = comparison is group.main
    contenders = [each for each in comparison.contenders if in_full or each.role != "twin"]
    with_rival = comparison.reference == group.suite.subject and len(comparison.rivals) > 1
    units = {row.case.unit for row in comparison.rows}
    is_per_unit = metric in (metrics.TIME, metrics.CPU_TIME, metrics.INSTRUCTIONS)

    header = [Entry(""), *(_contender_entry(each, comparison.reference) for each in contenders)]
    lines = []
    for row in comparison.rows:
        notes = [f"per {row.case.unit}"] if is_per_unit and len(units) > 1 else []
        notes += [] if row.case.scored else ["not scored"]
        lines.append([Entry(row.case.name, note=", ".join(notes))] + [
            figure_entry(comparison, row, each.name, in_full,
                         note=_counts(row, each.name) if metric is metrics.TIME else "")
            for each in contenders])
        if with_rival:
            lines[-1].insert(2, _rival_entry(comparison, row.ratios() if row.case.scored else {}))
    has_total = len(comparison.scored_rows) > 1 and bool(comparison.means)
    if has_total:
        lines.append([Entry("geometric mean"),
                      *(mean_entry(comparison, each.name) for each in contenders)])
        if with_rival:
            lines[-1].insert(2, _rival_entry(comparison, comparison.means))
    if with_rival:
        header.insert(2, Entry("best rival"))
    per_unit = f" per {units.pop()}" if is_per_unit and len(units) == 1 else ""
    return Table(f"{metric.title}{per_unit}, and relative to {comparison.reference}",
                 header, lines, has_total, is_detail)


def _rival_entry(comparison: Comparison, ratios: dict[str, Ratio]) -> Entry:
    rival = comparison.best_rival(ratios)
    if rival is None:
        return ABSENT
    tone: Tone = "win" if comparison.beats_all(ratios) else ""
    return Entry(ratios[rival].text, note=rival,
                 tone="loss" if comparison.beaten_by(ratios) else tone)


def _counts(row: Row, name: str) -> str:
    for measurement in row.case.measurements:
        if measurement.contender == name:
            return ", ".join(f"{metric.write(value)} {label}" for metric, label in _COUNTS.items()
                             for value in metric.values(measurement).values())
    return ""


def _single_case_table(group: Group) -> Table:
    """One case needs no table for each metric: its metrics become the columns."""
    main, case = group.main, group.cases[0]
    contenders = {each.name: each for comparison in group.comparisons.values()
                  for each in comparison.contenders}
    lines = []
    for contender in contenders.values():
        problem = main.rows[0].problems.get(contender.name)
        entries = [ABSENT if problem and comparison is not main else
                   figure_entry(comparison, comparison.rows[0], contender.name)
                   for comparison in group.comparisons.values()]
        lines.append([_contender_entry(contender, main.reference), *entries])
    header = [Entry(metric.noun, note="" if comparison.reference == main.reference
                    else f"against {comparison.reference}")
              for metric, comparison in group.comparisons.items()]
    return Table(f"{case.name}: figures for one {case.unit}, and relative to {main.reference}",
                 [Entry(""), *header], lines)
