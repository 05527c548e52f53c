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
        for metric in (metrics.TIME, metrics.TAIL_LATENCY, metrics.INSTRUCTIONS,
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
    comparisons = [comparison for _, _, comparison in columns]
    rows = [{row.case.name: row for row in comparison.rows} for comparison in comparisons]
    lines = []

    def add_block(heading: str, entries_by_name: dict[str, list[Entry]]) -> None:
        lines.append([Entry(heading)])
        lines.extend([Entry(name), *entries] for name, entries in entries_by_name.items()
                     if any(entry is not tables.ABSENT for entry in entries))

    if any(len(comparison.scored_rows) > 1 for comparison in comparisons):
        add_block("geometric mean", {name: [tables.mean_entry(each, name) for each in comparisons]
                                     for name in _names(columns)})
    for case in dict.fromkeys(name for by_name in rows for name in by_name):
        add_block(case, {name: [tables.figure_entry(comparison, by_name[case], name)
                                if case in by_name else tables.ABSENT
                                for comparison, by_name in zip(comparisons, rows)]
                         for name in _names(columns)})
    header = [Entry(label, note=f"against {each.reference}") for label, _, each in columns]
    return Table(f"{comparisons[0].metric.title} in each run", [Entry(""), *header], lines,
                 is_detail=is_detail)


def _chart(columns: Sequence[Column], styles: dict[str, canvas.Style]) -> Iterator[Chart]:
    _, group, first = columns[0]
    if any(comparison.reference != first.reference for _, _, comparison in columns):
        return
    shown = [bars.mean_bar(comparison, name, styles[label].color, f"{name} on {label}")
             for name in _names(columns)[1:] for label, _, comparison in columns
             if name in comparison.means]
    if shown:
        noun = first.metric.noun
        yield bars.bar_chart(f"side by side {group.title} {noun}", f"{group.title}, {noun}",
                             f"Geometric mean, relative to {first.reference} in the same run. "
                             "Shorter is better.", shown, canvas.factor_tick)
