"""The summary that is printed when a run ends."""

import textwrap
from itertools import groupby
from typing import Iterator

from tabulate import tabulate

from .. import findings, wording
from ..results import Results
from .document import FINDING_LABELS, Entry, Section, Table
from .runs import analyse, findings_section, suite_title
from .tables import group_tables, scoreboard

WIDTH = 100


def terminal_summary(results: Results) -> str:
    """Tables, then findings: the end of the text is what stays on the screen."""
    [run] = analyse([results])
    blocks = []
    for suite, groups in run.suites:
        for group in groups:
            blocks += [_table(group.title, table) for table in group_tables(group)
                       if not table.is_detail]
    if any("≈" in block for block in blocks):
        blocks.append("Less is better. ≈ marks a ratio that this run cannot tell from 1×.")
    for suite, groups in run.suites:
        section = findings_section(suite, groups, suite_title(suite))
        section.paragraphs += filter(None, [findings.noise_floor(groups)])
        blocks.append("\n".join(_findings(section)))
    blocks += map(_scoreboard, scoreboard([(group.title, group) for _, groups in run.suites
                                           for group in groups]))
    blocks += map(wording.printable, findings.cautions(results))
    return "\n\n".join(blocks) or "Nothing was measured."


def _findings(section: Section) -> Iterator[str]:
    def wrapped(label: str, text: str) -> str:
        return textwrap.fill(wording.printable(text), WIDTH, initial_indent=f"  {label:9}",
                             subsequent_indent=" " * 11, break_long_words=False,
                             break_on_hyphens=False)

    yield wording.printable(section.title)
    for group, members in groupby(section.findings, lambda finding: finding.group):
        if group:
            yield f" [{wording.printable(group)}]"
        for finding in members:
            yield wrapped(FINDING_LABELS[finding.kind], finding.text)
    for paragraph in section.paragraphs:
        yield wrapped("", paragraph)
    for sentence, command in section.commands:
        yield f"\n{wording.printable(sentence)}" + (f"\n  {command}" if command else "")


def _scoreboard(table: Table) -> str:
    lines = [[wording.printable(f"{entry.text} ({entry.note})" if entry.note else entry.text)
              for entry in row] for row in [table.header, *table.rows]]
    return f"{table.title}\n{tabulate(lines, 'firstrow', disable_numparse=True)}"


def _narrow(heading: str) -> str:
    return textwrap.fill(wording.printable(heading), 9, break_long_words=False)


def _table(title: str, table: Table) -> str:
    def text(entry: Entry) -> str:
        with_ratio = entry.ratio and not table.has_total
        return wording.printable(f"{entry.text} ({entry.ratio})" if with_ratio else entry.text)

    shown = [place for place, entry in enumerate(table.header) if entry.note != "noise check"]
    lines = [[text(row[place]) for place in shown] for row in table.rows]
    if table.has_total:
        notes = [_narrow(table.rows[-1][place].note) for place in shown]
        lines += [notes] if any(notes) else []
    grid = tabulate(lines, [_narrow(table.header[place].text) for place in shown],
                    disable_numparse=True, colalign=["left"] + ["right"] * (len(shown) - 1))
    return f"{wording.printable(f'{title}. {table.title}')}\n{grid}"
