"""Findings and verdicts on data whose truth is known."""

import shlex

import pytest

import synthetic
from zonebench.comparison import groups_of
from zonebench.findings import findings_of, noise_floor
from zonebench.results import Failure
from zonebench.verdict import adoption, verdict

EQUALS = {"glibc": 100, "a": 100, "b": 100, "c": 100, "glibc again": 100}


def judge(suite):
    return verdict(groups_of(suite)[0])


def said(suite, kind):
    return " ".join(each.text for each in findings_of(suite, groups_of(suite)) if each.kind == kind)


@pytest.mark.parametrize("rounds", [2, 10])
def test_equal_allocators_rarely_get_a_winner(rounds):
    verdicts = [judge(synthetic.comparison_of_program(EQUALS, seed, rounds, noise=0.1))
                for seed in range(100)]
    assert sum(each.winner is not None for each in verdicts) <= 5
    assert sum("no clear difference" in each.text for each in verdicts) >= 95


def test_a_faster_allocator_is_nearly_always_found():
    verdicts = [judge(synthetic.comparison_of_program({**EQUALS, "b": 88}, seed, noise=0.03))
                for seed in range(40)]
    assert sum(each.text.startswith("b is fastest") for each in verdicts) >= 38


def test_the_verdict_gives_the_margin_the_memory_and_the_command():
    suite = synthetic.comparison_of_program({"glibc": 100, "a": 88}, noise=0.001,
                                            memory={"glibc": 100, "a": 104})
    suite.contenders[1].environment = {"MALLOC_CONF": "x:1, y:2"}
    assert judge(suite).text.startswith("a is fastest, by 12% (12–12%), with 4% more memory")
    assert shlex.split(adoption(suite, judge(suite).winner)[0][1]) == [
        "env", "MALLOC_CONF=x:1, y:2", "LD_PRELOAD=/usr/lib/liba.so", *suite.command]


def test_two_leaders_are_not_ranked_but_still_beat_the_baseline():
    found = judge(synthetic.comparison_of_program({"glibc": 100, "a": 70, "b": 70}))
    assert "beats glibc on time by" in found.text and "cannot tell it from" in found.text
    assert found.winner.name in ("a", "b")


def test_a_slowed_allocator_is_named_and_the_baseline_kept():
    suite = synthetic.comparison_of_program({**EQUALS, "c": 150})
    assert "Clearly behind glibc: c at 1.49×" in judge(suite).text
    assert adoption(suite, judge(suite).winner) == [
        ("On this evidence, keep glibc: nothing clearly beats it.", "")]


@pytest.mark.parametrize("costs", [{"glibc": 100, "a": 99.5},
                                   {"glibc": 100, "a": 95, "glibc again": 108}])
def test_a_steady_difference_under_the_noise_floor_is_not_clear(costs):
    assert "no clear difference" in judge(synthetic.comparison_of_program(costs, noise=1e-4)).text


def test_one_round_gives_no_verdict():
    assert "no verdict" in judge(synthetic.comparison_of_program({"glibc": 9, "a": 1}, 0, 1)).text


@pytest.mark.parametrize("crashed", ["a", "a again"])
def test_a_crash_never_wins(crashed):
    suite = synthetic.comparison_of_program({"glibc": 100, "a": 1, "b": 80, "a again": 1})
    suite.cases[0].measurement(crashed).failures.append(Failure(kind="crash", detail="SIGABRT"))
    assert judge(suite).winner.name == "b"
    assert said(suite, "failure") == "a crashed: SIGABRT."


def test_losses_are_stated_beside_the_win():
    suite = synthetic.suite({"pairs": {"ours": 10, "glibc": 80, "peer": 80},
                             "tree": {"ours": 20, "glibc": 80, "peer": 10}},
                            noise=1e-4, memory={"ours": 30})
    assert "ours is 2.00× (2.00–2.00) as fast as its best rival, peer" in said(suite, "win")
    assert "glibc takes 5.66×" in said(suite, "win")
    assert "loses on time in 1 of 2 rows: tree (2.00× peer)" in said(suite, "loss")
    assert "needs more memory" in said(suite, "loss")


def test_an_overall_loss_is_called_one():
    suite = synthetic.suite({"pairs": {"ours": 30, "glibc": 20}}, noise=1e-4)
    assert said(suite, "loss") == "ours takes 1.50× (1.50–1.50) the time of glibc."
    assert not said(suite, "win")


def test_many_equal_rows_rarely_yield_a_win_or_a_loss():
    rows = {f"row {number}": {"ours": 1, "glibc": 1, "peer": 1} for number in range(12)}
    suites = [synthetic.suite(rows, seed, noise=0.1) for seed in range(40)]
    assert sum(bool(said(suite, "win") or said(suite, "loss")) for suite in suites) <= 4


def test_no_difference_is_told_from_no_evidence():
    rows = {"pairs": {"ours": 1, "glibc": 1}}
    assert "No measurable difference" in said(synthetic.suite(rows, noise=0.01), "even")
    assert "Too noisy" in said(synthetic.suite(rows, noise=0.3, rounds=2), "unsure")
    hidden_by_twin = {"pairs": {"ours": 1.12, "glibc": 1, "ours again": 1.4}}
    assert "Too noisy" in said(synthetic.suite(hidden_by_twin, noise=0.01), "unsure")


def test_floors_variants_and_unscored_rows_are_not_competition():
    suite = synthetic.suite({"pairs": {"ours": 10, "glibc": 20, "nothing": 1, "inline": 5},
                             "empty": {"ours": 9, "glibc": 1}}, noise=1e-4)
    suite.contenders[2].role, suite.contenders[3].role = "floor", "variant"
    suite.cases[1].scored = False
    assert said(suite, "win") == "ours is 2.00× (2.00–2.00) as fast as glibc."
    assert not said(suite, "loss")


def test_a_mean_that_lacks_a_failed_row_says_so():
    suite = synthetic.suite({name: {"ours": 1, "glibc": 2} for name in "abc"})
    suite.cases[2].measurement("ours").failures.append(Failure(kind="timeout"))
    assert "over 2 of 3 rows" in said(suite, "win")
    assert said(suite, "failure") == "ours timed out on c."


def test_the_noise_floor_comes_from_the_twin():
    suite = synthetic.suite({name: {"ours": 1, "glibc": 100, "glibc again": again}
                             for name, again in zip("abc", (101, 104, 110))}, noise=0)
    assert "by 4% on the median row and 10% at most" in noise_floor(groups_of(suite))
