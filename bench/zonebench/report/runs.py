"""A stored run together with its analysis, so that each is computed once."""

from collections import Counter
from dataclasses import dataclass
from typing import Sequence

from .. import findings, wording
from ..comparison import Group, groups_of
from ..results import Results, Suite
from ..verdict import adoption, verdict
from .document import Section


@dataclass(frozen=True)
class Run:
    label: str
    results: Results
    suites: list[tuple[Suite, list[Group]]]


def analyse(all_results: Sequence[Results]) -> list[Run]:
    return [Run(label, results, [(suite, groups_of(suite)) for suite in results.suites])
            for label, results in zip(_labels(all_results), all_results)]


def _labels(all_results: Sequence[Results]) -> list[str]:
    """Names each run by its architecture, and by whatever else tells it from the others."""
    machines = [results.machine for results in all_results]
    labels = [each.architecture + (" (emulated)" if each.emulator else "") for each in machines]
    for details in ([each.cpu for each in machines],
                    [f"huge pages {each.huge_pages}" for each in machines],
                    [f"run {place + 1}" for place in range(len(machines))]):
        kinds = Counter(label for label, _ in set(zip(labels, details)))
        labels = [f"{label}, {detail}" if kinds[label] > 1 and detail else label
                  for label, detail in zip(labels, details)]
    return labels


def findings_section(suite: Suite, groups: Sequence[Group], title: str) -> Section:
    section = Section(title, findings=findings.findings_of(suite, groups))
    if suite.kind == "compare" and groups:
        section.commands = adoption(suite, verdict(groups[0]).winner)
    return section


def suite_title(suite: Suite) -> str:
    return wording.shell_command(suite.command) if suite.command else suite.name
