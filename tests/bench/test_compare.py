"""zonebench compare on a user's program."""

import sys
from pathlib import Path

import pytest

from zonebench import results
from zonebench.measure import allocators
from zonebench.measure.plan import Program
from zonebench.measure.vetting import vet


@pytest.mark.parametrize("program, cause", [
    ("sample-static", "static"),
    ("sample-own-malloc", "sample-own-malloc took its malloc from"),
    ("absent", "not a program"),
])
def test_a_program_that_cannot_be_compared_is_refused(zonebench, faulty, fixtures, program, cause):
    zonebench("compare", *faulty("none"), "--", fixtures / program).assert_refused(cause)
    assert not Path("results").exists()


def test_a_child_with_its_own_malloc_is_refused(zonebench, faulty, fixtures):
    outcome = zonebench("compare", *faulty("none"), "--", "sh", "-c", '"$0"; true',
                        fixtures / "sample-own-malloc")
    outcome.assert_refused("sample-own-malloc took its malloc from")


@pytest.mark.parametrize("wrapper", [
    ["env"], ["sh", "-c", '"$0"; true'],
    [sys.executable, "-Sc", "import os, sys; os.posix_spawn(sys.argv[1], ['x'], os.environ)"],
])
def test_a_static_program_behind_a_wrapper_is_refused(zonebench, faulty, fixtures, wrapper):
    outcome = zonebench("compare", *faulty("none"), "--", *wrapper, fixtures / "sample-static")
    outcome.assert_refused("sample-static, which no library can be preloaded into")


def test_a_static_helper_of_a_busy_command_is_only_noted(installation, fixtures):
    script = ["sh", "-c", '"$0"; "$0"; "$0-static"; absent-program; true', f"{fixtures}/sample"]
    vetted = vet(installation, Program(script), allocators.find(installation, "glibc"), 30)
    warning, = vetted.warnings
    assert f"it starts {fixtures}/sample-static, which" in warning


def test_a_command_that_fails_on_the_baseline_is_refused(zonebench, faulty):
    outcome = zonebench("compare", *faulty("none"), "--", "sh", "-c", "echo no input >&2; exit 7")
    outcome.assert_refused("fails on glibc: exit status 7 (no input)")


def test_failures_under_one_allocator_are_shown_as_what_they_are(zonebench, faulty, fixtures):
    outcome = zonebench("compare", *faulty("none", "crash", "hang", "dirty"), "--rounds", 2,
                        "--timeout", 1.5, "-o", "out", "--", fixtures / "sample")
    assert outcome.status == 0
    suite, = results.load(Path("out")).suites
    failures = {each.contender: each.failures[0].kind
                for each in suite.cases[0].measurements if each.failures}
    assert failures == {"crash": "crash", "hang": "timeout", "dirty": "wrong-result"}

    requests = {each.up_to_bytes: each.requests for each in suite.request_sizes}
    assert (requests[64], requests[1 << 20]) == (50_000, 3)
    assert suite.cases[0].measurement("none").samples[0].metrics.keys() == {
        results.TIME, results.CPU_TIME, results.PEAK_MEMORY, results.MINOR_FAULTS,
        results.MAJOR_FAULTS}


def test_words_and_names_stay_text_and_varying_output_is_no_fault(zonebench, fixtures):
    words = ["a 'b' \"c\", $(touch spilled) {x}", "", "-o", "=1+1", "<b>"]
    script = 'printf "%s\\n" "$@" > seen; echo $$'
    outcome = zonebench("compare", "--rounds", 2, "--allocators", '"=<i>a,b=glibc"', "-o", "out",
                        "--", "sh", "-c", script, "sh", *words)
    assert outcome.status == 0
    assert Path("seen").read_text().splitlines() == words
    assert not Path("spilled").exists()

    stored = results.load(Path("out"))
    assert stored.method.command[-len(words):] == words
    assert "out" not in stored.method.command
    measurement = stored.suites[0].cases[0].measurement("=<i>a,b")
    assert (len(measurement.samples), measurement.failures) == (2, [])
    assert "<i>a,b" not in Path("out/report.html").read_text()
