"""Every row of every suite, scaled down, runs and gives every contender one answer."""

from dataclasses import replace

import pytest

from zonebench import results
from zonebench.measure import allocators, rounds
from zonebench.measure.observation import Observation
from zonebench.measure.plan import Settings, Workload
from zonebench.suites import SUITES


def scaled_down(work):
    if not isinstance(work, Workload):
        return work
    parameters = {name: min(value, 1 << 20 if name in ("min", "max") else 64)
                  if name in ("live", "classes", "min", "max") else value
                  for name, value in work.parameters.items()}
    most = 2 if work.traces_memory else 64 * parameters.get("threads", 1)
    return replace(work, operations=min(work.operations, most), parameters=parameters)


def contests_of(name, settings):
    plan = SUITES[name].plan(settings)
    if not plan.rows:
        pytest.skip(plan.notes[0])
    if name == "lifecycle":  # Without GNUstep, or on a row that it lacks, zoneobjc is alone.
        plan.enter_twin()
    suite = plan.record(name)
    return suite, [rounds.Contest(suite, row) for row in plan.rows]


@pytest.mark.parametrize("name, entered", [
    ("calloc", "all"), ("zones", "all"), ("zone-calls", "zonealloc"),
    ("general", "glibc,zonealloc"), ("programs", "glibc,zonealloc"),
    ("objects", "all"), ("lifecycle", "glibc,zonealloc"), ("instance-size", "glibc"),
    ("hints", "glibc"), ("isa", "glibc"),
])
def test_every_row_runs(installation, name, entered):
    settings = Settings(installation, allocators.choose(installation, [entered], [])[0])
    suite, contests = contests_of(name, settings)
    for contest in contests:
        contest.row.work = scaled_down(contest.row.work)
    assert len(list(rounds.time_rounds(contests, settings, 1, 60))) == rounds.process_count(
        contests, 1)

    for case in suite.cases:
        assert len(case.measurements) > 1
        for measurement in case.measurements:
            assert not measurement.failures, (case.name, measurement)
            assert measurement.memory_series or measurement.samples[0].metrics[results.TIME] > 0


def test_rounds_are_interleaved_and_shuffled(installation, monkeypatch):
    order = []

    def observe(command, allocator, timeout):
        order.append(allocator.name)
        return Observation({results.TIME: 1}, "same")

    monkeypatch.setattr(rounds, "observe_workload", observe)
    settings = Settings(installation, [allocators.Allocator(name, "", "") for name in "abcd"])
    _, contests = contests_of("zones", settings)
    list(rounds.time_rounds(contests[:1], settings, 6, None))
    turns = ["".join(order[start:start + 4]) for start in range(0, 24, 4)]
    assert all(sorted(turn) == list("abcd") for turn in turns)
    assert len(set(turns)) > 2
