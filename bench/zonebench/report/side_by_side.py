"""Puts the groups that several runs share next to each other."""

from typing import Iterator, Sequence

from .. import metrics
from ..comparison import Comparison, Group
from . import bars, canvas, tables
from .document import Chart, Entry, Section, Table
from .runs import Run

Column = tuple[str, Group, Comparison]


def side_by_side(runs: Sequence[Run]) -> Section:
    shared: dict[str, list[tuple[str, Group]]] = {}
    for run in runs:
        for _, groups in run.suites:
            for group in groups:
                shared.setdefault(group.title, []).append((run.label, group))
    styles = canvas.palette([run.label for run in runs])
    children = []
    for title, labelled in shared.items():
        section = Section(title)
        for metric in (metrics.TAIL_LATENCY, metrics.TIME, metrics.INSTRUCTIONS,
                       metrics.PEAK_MEMORY):
            columns = [(label, group, group.comparisons[metric])
                       for label, group in labelled if metric in group.comparisons]
            if len(columns) > 1:
                is_detail = metric is metrics.PEAK_MEMORY
                section.tables.append(_table(columns, is_detail))
                section.charts += [] if is_detail else _chart(columns, styles)
        if section.tables:
            children.append(section)
    return Section("Side by side", children=children, paragraphs=[
        "Each ratio compares contenders within one run. Ratios carry from one machine to another "
        "far better than times do." if children else "These runs have no figures in common."])


def _names(columns: Sequence[Column]) -> list[str]:
    return list(dict.fromkeys(each.name for _, _, comparison in columns
                              for each in comparison.contenders if each.role != "twin"))


def _table(columns: Sequence[Column], is_detail: bool) -> Table:
    names = _names(columns)
    references = {comparison.reference for _, _, comparison in columns}
    means: list[list[Entry]] = []
    lines_by_case: dict[str, list[list[Entry]]] = {}
    for label, _, comparison in columns:
        run = Entry(label, note=f"against {comparison.reference}" if len(references) > 1 else "")
        if len(comparison.scored_rows) > 1:
            means.append([run, *(tables.mean_entry(comparison, name) for name in names)])
        for row in comparison.rows:
            lines_by_case.setdefault(row.case.name, []).append(
                [run, *(tables.figure_entry(comparison, row, name) for name in names)])
    lines = [line for heading, block in [("geometric mean", means), *lines_by_case.items()]
             if block for line in [[Entry(heading)], *block]]
    relative = f", and relative to {references.pop()}" if len(references) == 1 else ""
    return Table(f"{columns[0][2].metric.title} in each run{relative}",
                 [Entry(""), *map(Entry, names)], lines, is_detail=is_detail)


def _chart(columns: Sequence[Column], styles: dict[str, canvas.Style]) -> Iterator[Chart]:
    _, group, first = columns[0]
    if any(comparison.reference != first.reference for _, _, comparison in columns):
        return
    shown = [bars.mean_bar(comparison, name, styles[label].color)
             for name in _names(columns)[1:] for label, _, comparison in columns
             if name in comparison.means]
    if shown:
        noun = first.metric.noun
        yield bars.bar_chart(
            f"side by side {group.title} {noun}", f"{group.title}, {noun}",
            f"Relative to {first.reference} in the same run, over all rows. Shorter is better.",
            [bars.reference_bar(first, canvas.GREY), *shown], canvas.factor_tick,
            {label: canvas.Style(styles[label].color, "s") for label, _, _ in columns})
