"""The regression gate on data whose truth is known."""

import pytest

import synthetic
from zonebench.diff import diff_results
from zonebench.errors import UserError
from zonebench.results import Failure


def measured(seed, ours=1.0, everyone=1.0, tree=1.0, cpu="Some CPU", **sampling):
    rows = {name: {"ours": 10 * ours * everyone * (tree if name == "tree" else 1),
                   "glibc": 40 * everyone, "peer": 20 * everyone}
            for name in ("pairs", "batches", "random", "tree")}
    return synthetic.run(synthetic.suite(rows, seed, **sampling), cpu=cpu)


@pytest.mark.parametrize("threshold, rounds, most", [(0, 3, 3), (0.05, 5, 1)])
def test_noise_alone_rarely_fails_the_gate(threshold, rounds, most):
    runs = [measured(seed, noise=0.1, rounds=rounds) for seed in range(61)]
    assert sum(diff_results(old, new, threshold).regressed
               for old, new in zip(runs, runs[1:])) <= most


def test_one_slowed_row_is_found_and_named():
    found = diff_results(measured(1), measured(2, tree=1.3))
    assert found.regressed
    assert "calloc: tree" in found.text and "calloc: pairs" not in found.text


def test_a_broad_slowdown_is_found_in_the_mean():
    found = diff_results(measured(1, noise=0.05), measured(2, ours=1.16, noise=0.05))
    assert found.regressed and "mean of 4 timed rows" in found.text.split("Past the")[0]


def test_the_threshold_decides_a_certain_change():
    old, new = measured(1, noise=0.001), measured(2, ours=1.04, noise=0.001)
    assert not diff_results(old, new).regressed
    assert diff_results(old, new, 0.02).regressed


def test_an_improvement_passes_and_is_listed():
    found = diff_results(measured(1), measured(2, ours=0.5))
    assert not found.regressed and "Better:" in found.text


def test_drift_that_everyone_shares_passes_up_to_a_limit():
    drifted = diff_results(measured(1), measured(2, everyone=1.2))
    assert not drifted.regressed and "shared by the other entrants" in drifted.text
    assert diff_results(measured(1), measured(2, everyone=1.6)).regressed


def test_another_machine_is_pointed_out_and_not_blamed():
    found = diff_results(measured(1), measured(2, everyone=2, cpu="Slow CPU"))
    assert "machines differ" in found.text and "Some CPU -> Slow CPU" in found.text
    assert not found.regressed
    assert diff_results(measured(1), measured(2, ours=2, everyone=2, cpu="Slow CPU")).regressed


def test_memory_is_gated_above_one_mebibyte():
    assert diff_results(measured(1), measured(2, memory={"ours": 30})).regressed
    assert not diff_results(measured(1, memory={"ours": 2}),
                            measured(2, memory={"ours": 2.5})).regressed


def test_counts_are_gated_within_one_architecture():
    old = synthetic.counted("aarch64", "qemu", {"ours": 40, "glibc": 309})
    more = {"ours": 44, "glibc": 309}
    assert diff_results(old, synthetic.counted("aarch64", "qemu", more)).regressed
    assert not diff_results(old, old).regressed
    with pytest.raises(UserError, match="no measurement in common"):
        diff_results(old, synthetic.counted("x86_64", "", more))


def test_a_new_failure_is_a_regression_and_an_old_one_is_not():
    broken = measured(2)
    broken.suites[0].cases[0].measurement("ours").failures.append(Failure(kind="crash"))
    found = diff_results(measured(1), broken)
    assert found.regressed and "ours crashed on pairs" in found.text
    assert not diff_results(broken, broken).regressed


def test_what_cannot_be_compared_is_said():
    shorter = measured(2)
    shorter.complete = False
    del shorter.suites[0].cases[3]
    text = diff_results(measured(1), shorter).text
    assert "new run was interrupted" in text and "3 measurements only in the old run" in text
    with pytest.raises(UserError, match="two rounds"):
        diff_results(measured(1), measured(2, ours=9, rounds=1))
