"""Whole runs whose right verdict is known beforehand."""

from pathlib import Path

from zonebench import results

PAIRS = ["run", "--suite", "calloc", "--filter", "pairs", "--quick"]


def test_an_allocator_against_itself_shows_no_clear_difference(zonebench, fixtures):
    def is_a_draw():
        outcome = zonebench("compare", "--quick", "--allocators", "same=glibc", "--",
                            fixtures / "sample")
        assert outcome.status == 0
        return "no clear difference" in outcome.output

    # Any test at the 5% level must sometimes cry wolf, but not three times running.
    assert any(is_a_draw() for _ in range(3))


def test_a_slowed_allocator_is_found(zonebench, faulty, fixtures):
    outcome = zonebench("compare", *faulty("slow"), "--", fixtures / "sample")
    assert outcome.status == 0
    assert "glibc is fast" in outcome.output


def test_dirty_and_crashing_allocators_are_disqualified(zonebench, faulty):
    outcome = zonebench(*PAIRS, *faulty("none", "dirty", "dirty-once", "crash", "hang"),
                        "--timeout", 2, "-o", "out")
    assert outcome.status == 0
    suite, = results.load(Path("out")).suites
    reasons = {each.name: each.disqualified for each in suite.contenders if each.disqualified}
    assert reasons.keys() == {"dirty", "dirty-once", "crash"}
    assert "dirty memory" in reasons["dirty"]
    assert "checksum differs" in reasons["dirty-once"]
    assert "Segmentation fault" in reasons["crash"]
    assert "dirty is disqualified" in outcome.output

    case, = suite.cases
    assert [failure.kind for failure in case.measurement("hang").failures] == ["timeout"]
    assert len(case.measurement("none").samples) == 4
    assert case.measurement("none").served_by.endswith("libfaulty.so")
    assert case.measurement("glibc").served_by.endswith("libc.so.6")
