"""The closing section: machines, versions, statistics and how to repeat a run."""

from typing import Iterator, Sequence

from .. import wording
from ..results import Results, Suite
from .document import Entry, Section, Table
from .runs import Run

READING_GUIDE = ("Less is better in every table. A ratio above 1× means that the contender costs "
                 "more than the reference, and ≈ marks one that the run cannot tell from 1×.")

_STATISTICS = [
    "Each figure is the median of its rounds. The range below it is its 95% confidence interval, "
    "or the range of all samples when there are fewer than six.",
    "A ratio pairs samples of the same round, so it can differ a little from the ratio of two "
    "medians. It is their trimmed geometric mean, with a 95% Student's t interval in brackets.",
    "A difference counts only if it stays significant after allowing for the number of ratios in "
    "its table, and exceeds both 1% and the gap between the two entries of the contender that was "
    "entered twice. A contender that failed on a row has no figure there.",
]


def method_section(runs: Sequence[Run]) -> Section:
    facts = [_facts(run.results) for run in runs]
    names = dict.fromkeys(name for each in facts for name, value in each.items() if value)
    section = Section("Method", tables=[Table(
        "Machine and versions", [Entry(""), *(Entry(run.label) for run in runs)],
        [[Entry(name), *(Entry(each.get(name) or "–") for each in facts)] for name in names],
        is_prose=True)])
    if any(each.samples for run in runs for suite in run.results.suites
           for case in suite.cases for each in case.measurements):
        section.paragraphs += _STATISTICS
    for run in runs:
        method = run.results.method
        where = f" on {run.label}" if len(runs) > 1 else ""
        section.paragraphs += [f"Note{where}: {note}" for note in method.notes]
        if method.command:
            section.commands.append((f"To repeat the run{where}:",
                                     wording.shell_command(method.command)))
    return section


def suite_details(suite: Suite) -> Iterator[Table]:
    proofs: dict[str, set[str]] = {each.name: set() for each in suite.contenders}
    for case in suite.cases:
        for measurement in case.measurements:
            proofs[measurement.contender].add(measurement.served_by)
    columns = {
        "what it is": [each.description for each in suite.contenders],
        "version": [each.version for each in suite.contenders],
        "proved to be served by": [", ".join(sorted(each - {""})) for each in proofs.values()],
        "environment": [wording.shell_command([f"{name}={value}" for name, value
                                               in each.environment.items()])
                        for each in suite.contenders],
    }
    filled = {heading: texts for heading, texts in columns.items() if any(texts)}
    if filled:
        yield Table("The contenders", [Entry(""), *map(Entry, filled)],
                    [list(map(Entry, line)) for line in zip(proofs, *filled.values())],
                    is_detail=True, is_prose=True)
    if described := [case for case in suite.cases if case.description]:
        yield Table("The rows", [Entry(""), Entry("what it does")],
                    [[Entry(case.name), Entry(case.description)] for case in described],
                    is_detail=True, is_prose=True)


def _facts(results: Results) -> dict[str, str]:
    machine, method = results.machine, results.method

    def size(value: int) -> str:
        return wording.round_size(value) if value else ""

    return {
        "CPU": machine.cpu,
        "Emulator": machine.emulator,
        "Cores": str(machine.cores or ""),
        "Memory": size(machine.memory_bytes),
        "Page size": size(machine.page_bytes),
        "Huge pages": machine.huge_pages,
        "System": machine.system,
        "Kernel": machine.kernel,
        "C library": machine.libc,
        **results.versions,
        "Started": results.started,
        "Took": f"{results.seconds:,.0f} s" if results.seconds else "",
        "Rounds": str(method.rounds or ""),
        "Seed": "" if method.seed is None else str(method.seed),
    }
