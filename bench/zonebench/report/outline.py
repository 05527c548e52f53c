"""Decides what a report says, and in what order."""

from typing import Sequence

from .. import findings, wording
from ..comparison import Group
from ..results import Suite
from . import bars, plots, tables
from .document import Document, Entry, Section, Table
from .method import READING_GUIDE, method_section, suite_details
from .runs import Run, findings_section, suite_title
from .side_by_side import side_by_side

_PARTS = {"compare": "Your program", "synthetic": "Synthetic suites", "programs": "Real programs"}


def outline(runs: Sequence[Run]) -> Document:
    several = len(runs) > 1
    opening = Section("Findings")
    parts = {kind: Section(title, [READING_GUIDE]) for kind, title in _PARTS.items()}
    cautions = []
    titled_groups = []
    for run in runs:
        where = f" on {run.label}" if several else ""
        cautions += [f"{run.label}: {text}" if several else text
                     for text in findings.cautions(run.results)]
        for suite, groups in run.suites:
            opening.children.append(findings_section(suite, groups, suite_title(suite) + where))
            titled_groups += [(group.title + where, group) for group in groups]
            parts[suite.kind].children.append(_suite_section(suite, groups, suite.name + where))
    opening.tables = tables.scoreboard(titled_groups)
    if not opening.children:
        opening.paragraphs.append("Nothing was measured.")
    first = runs[0].results
    facts = [run.label for run in runs]
    if not several:
        facts = [first.machine.cpu, *facts, first.machine.libc, first.started[:10]]
    return Document(
        "zonebench report", " · ".join(filter(None, facts)), cautions,
        [opening, *([side_by_side(runs)] if several else []),
         *(part for part in parts.values() if part.children), method_section(runs)])


def _suite_section(suite: Suite, groups: Sequence[Group], title: str) -> Section:
    section = Section(title, list(filter(None, [suite.description, findings.noise_floor(groups)])))
    for group in groups:
        part = Section(group.name) if group.name else section
        if group.name:
            section.children.append(part)
        _add_charts(part, group)
        part.tables += tables.group_tables(group)
    by_group = {child.title: child for child in section.children}
    for case in suite.cases:
        if charts := list(plots.memory_over_time(suite, case)):
            if case.group and case.group not in by_group:
                by_group[case.group] = Section(case.group)
                section.children.append(by_group[case.group])
            by_group.get(case.group, section).charts += charts
    if mix_chart := bars.request_mix_chart(suite):
        section.charts.append(mix_chart)
        header = [Entry(""), Entry("requests"), Entry("share")]
        section.tables.append(Table("Requests by size", header, [
            [Entry(name), Entry(wording.count(requests)), Entry(wording.percent(share))]
            for name, requests, share in bars.request_mix(suite)], is_detail=True))
    section.tables += suite_details(suite)
    return section


def _add_charts(section: Section, group: Group) -> None:
    if headline := bars.headline_chart(group, group.main):
        section.charts.append(headline)
    for draw in (plots.speed_against_memory, plots.row_charts, plots.sweep_charts,
                 plots.latency_charts):
        section.charts += draw(group)
