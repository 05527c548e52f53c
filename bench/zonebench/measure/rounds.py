"""Times plans in shuffled, interleaved rounds, and keeps wrong answers from looking like wins."""

import random
from dataclasses import dataclass, field
from typing import Generator, Optional, Sequence

from .. import results
from . import process
from .observation import Observation, observe_program, observe_workload
from .plan import Entry, Program, Row, Settings, Workload


@dataclass
class Contest:
    """One row while it is being timed."""

    suite: results.Suite
    row: Row
    checksums: dict[str, set[str]] = field(default_factory=dict)

    @property
    def runs_once(self) -> bool:
        return isinstance(self.row.work, Workload) and self.row.work.traces_memory

    def _contender(self, name: str) -> results.Contender:
        return next(each for each in self.suite.contenders if each.name == name)

    def is_out(self, entry: Entry) -> bool:
        return bool(self._contender(entry.name).disqualified
                    or self.row.case.measurement(entry.name).failures)

    def record(self, entry: Entry, number: int, observation: Observation) -> None:
        measurement = self.row.case.measurement(entry.name)
        measurement.served_by = entry.allocator.served_by
        if self.runs_once:
            measurement.memory_series = observation.memory_series
        else:
            measurement.samples.append(results.Sample(round=number, metrics=observation.metrics))
        if entry.role != "floor":
            self.checksums.setdefault(entry.name, set()).add(observation.checksum)

    def fail(self, name: str, failure: results.Failure) -> None:
        """Our own workloads are correct programs, so an allocator that breaks one is out of all."""
        self.row.case.measurement(name).failures.append(failure)
        if self.suite.kind == "synthetic" and failure.kind in ("crash", "wrong-result"):
            event = "crashed" if failure.kind == "crash" else "gave a wrong result"
            self._contender(name).disqualified = (
                f"it {event} on {self.row.case.name!r}: {failure.detail}")

    def judge_checksums(self) -> None:
        """The baseline's answer is the right one, unless it varies from run to run."""
        if not self.checksums:
            return
        judge = (self.suite.baseline if self.suite.baseline in self.checksums
                 else next(each.name for each in self.row.entries if each.name in self.checksums))
        expected = set().union(*(self.checksums.get(entry.name, set()) for entry in self.row.entries
                                 if judge in (entry.name, entry.twin_of)))
        what = "output" if isinstance(self.row.work, Program) else "checksum"
        advice = " (--ignore-output allows that)" if self.suite.kind == "compare" else ""
        for entry in self.row.entries:
            given = self.checksums.get(entry.name, expected)
            if len(expected) == 1 and given != expected and not self.is_out(entry):
                self.fail(entry.name, results.Failure(
                    kind="wrong-result", detail=f"its {what} differs from {judge}'s{advice}"))


def process_count(contests: Sequence[Contest], rounds: int) -> int:
    return sum(len(each.row.entries) * (1 if each.runs_once else rounds) for each in contests)


def time_rounds(contests: Sequence[Contest], settings: Settings, rounds: int,
                timeout: Optional[float]) -> Generator[str, None, None]:
    """Fills in the rows' cases, and yields a label after each process.

    A row's contenders run back to back, so the machine's drift falls on all of them alike.
    """
    shuffler = random.Random(settings.seed)
    try:
        for number in range(rounds):
            for contest in shuffler.sample(contests, len(contests)):
                if contest.runs_once and number > 0:
                    continue
                for entry in shuffler.sample(contest.row.entries, len(contest.row.entries)):
                    if not contest.is_out(entry):
                        _take_turn(contest, entry, number, settings, timeout)
                    yield f"round {number + 1}/{rounds}"
                # Only the whole run can show that a user's program varies its output by itself.
                if contest.suite.kind != "compare":
                    contest.judge_checksums()
    finally:
        for contest in contests:
            contest.judge_checksums()


def _take_turn(contest: Contest, entry: Entry, number: int, settings: Settings,
               timeout: Optional[float]) -> None:
    work = contest.row.work
    try:
        contest.record(entry, number, (
            observe_program(settings.installation, work, entry.allocator, timeout)
            if isinstance(work, Program)
            else observe_workload(work.timed_command(entry, settings), entry.allocator, timeout)))
    except process.Failed as failure:
        contest.fail(entry.name,
                     results.Failure(kind=failure.kind, detail=str(failure), round=number))
