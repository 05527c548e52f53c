"""Refusals, and what happens to results."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from zonebench import results

PAIRS = ["run", "--suite", "calloc", "--filter", "pairs", "--quick", "--allocators", "glibc"]


@pytest.mark.parametrize("arguments, cause", [
    (["run", "--suite", "absent"], "unknown suite 'absent'"),
    (["run", "--allocators", "absent"], "unknown allocator 'absent'"),
    (["run", "--allocators", "x=/absent.so"], "no library /absent.so"),
    (["run", "--allocators", "glibc,system"], "entered twice"),
    (["run", "--suite", "calloc", "--allocators", "glibc,glibc (again)=glibc"], "another name"),
    (["run", "--env", "absent:A=1"], "not among the allocators"),
    (["run", "--env", "A=1"], "ALLOCATOR:VARIABLE=VALUE"),
    (["run", "--suite", "calloc", "--filter", "absent"], "matches no row"),
    (["run", "--filter", "("], "not a regular expression"),
    (["run", "--sizes", "256-16"], "not a range"),
    (["run", "--rounds", "1"], "from 2 to"),
    (["run", "--suite", "calloc", "--build", "x=/bin/sh"], "takes --build"),
    ([*PAIRS, "-o", "/dev/null/out"], "cannot create"),
    (["count", "--suite", "programs"], "has an instruction count"),
    (["compare"], "give the program"),
    (["report", "absent.json"], "cannot read"),
    (["diff", __file__, __file__], "not JSON"),
])
def test_bad_input_gets_one_line_and_leaves_nothing(zonebench, arguments, cause):
    outcome = zonebench(*arguments)
    outcome.assert_refused(cause)
    assert len(outcome.errors.splitlines()) == 1
    assert not os.listdir()


def test_a_result_is_drawn_again_and_compared_but_never_overwritten(zonebench):
    assert zonebench(*PAIRS, "-o", "out").status == 0
    stored = Path("out/results.json").read_bytes()
    zonebench(*PAIRS, "-o", "out").assert_refused("will not be overwritten")

    Path("out/report.html").unlink()
    assert zonebench("report", "out/results.json").status == 0
    assert Path("out/report.html").exists()
    assert zonebench("diff", "out", "out").status == 0

    Path("copy.json").write_bytes(stored)
    zonebench("report", "copy.json", "-o", "out").assert_refused("another run's report")
    assert Path("out/results.json").read_bytes() == stored


def test_list_names_suites_allocators_and_rows(zonebench):
    listing = zonebench("list").output
    assert all(word in listing for word in ("calloc *", "programs", "libzonealloc-override.so"))
    assert "replace operations=" in zonebench("list", "--rows", "--sizes", "32-64").output


def test_the_launcher_keeps_what_ctrl_c_interrupts(build, tmp_path):
    # A python3 that cannot run zonebench comes first on PATH.
    (tmp_path / "python3").symlink_to("/bin/false")
    stored = tmp_path / "out" / "results.json"
    with subprocess.Popen(
            [build / "bench/zonebench", *PAIRS, "--rounds", "1000", "--huge-pages", "off",
             "-o", stored.parent], start_new_session=True, stdout=subprocess.PIPE, text=True,
            env={**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as running:
        while running.poll() is None and not (stored.exists() and "samples" in stored.read_text()):
            time.sleep(0.1)
        os.killpg(running.pid, signal.SIGINT)
        output, _ = running.communicate()

    assert running.returncode == 130
    assert "interrupted" in output
    run = results.load(stored)
    assert not run.complete
    assert run.machine.huge_pages == "off"
    measurements = run.suites[0].cases[0].measurements
    assert any(each.samples for each in measurements)
    assert not any(each.failures for each in measurements)
    assert (stored.parent / "report.html").exists()
