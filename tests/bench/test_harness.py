"""The C harness, run by hand."""

import pytest

from zonebench.measure import process


@pytest.fixture
def harness(installation):
    def run(*words, program="workloads-calloc"):
        return process.run([str(installation.program(program)), *words], {}, 30)
    return run


@pytest.mark.parametrize("words, cause", [
    (["absent"], "name one of the workloads"),
    (["pair", "sise=48"], "takes no parameter sise=48"),
    (["pair", "size=-1"], "whole number"),
    (["batch", "min=64", "max=32"], "sizes must"),
    (["pair", "threads=0"], "must be a thread"),
])
def test_bad_arguments_are_refused(harness, words, cause):
    finished = harness(*words)
    assert finished.status == 2
    assert cause in finished.last_error


def test_the_seed_decides_the_work(harness):
    first, again, other = (harness("replace", "operations=5000", f"seed={seed}").facts["checksum"]
                           for seed in (1, 1, 2))
    assert first == again != other


def test_threads_share_the_operations(harness):
    assert harness("pair", "operations=3000", "threads=3").facts["operations"] == "3000"


def test_peak_memory_follows_the_live_objects(harness):
    def peak(objects):
        finished = harness("first_touch", f"operations={objects}", "min=1000", "max=1000")
        return int(finished.facts["peak_rss_bytes"])

    assert peak(40_000) - peak(10) == pytest.approx(40e6, rel=0.1)


def test_latency_percentiles_are_in_order(harness):
    facts = harness("latency", "operations=20000").facts
    assert 0 < int(facts["p50_ns"]) <= int(facts["p99_ns"]) <= int(facts["p999_ns"])
