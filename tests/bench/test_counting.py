"""Instruction counts and code size."""

from pathlib import Path

from zonebench import results
from zonebench.measure import qemu


def test_counts_show_a_known_delay(zonebench, faulty):
    outcome = zonebench("count", "--filter", "calloc/one size", *faulty("none", "slow"), "-o", "out")
    assert outcome.status == 0
    case, = results.load(Path("out")).suites[0].cases
    floor, plain, slow = map(case.measurement, ["do-nothing floor", "none", "slow"])
    assert 10 < floor.instructions < 40 < plain.instructions
    # The delay is a loop of 400 steps, each of a few instructions.
    assert 400 * 3 <= slow.instructions - plain.instructions <= 400 * 12
    assert floor.instructions < floor.code_bytes < plain.code_bytes < slow.code_bytes
    assert not plain.samples


def test_an_emulator_log_is_counted_within_the_section(tmp_path):
    functions = ["main", "section", "", "run", "not_section", "section", "main", "exit"]
    log = tmp_path / "log"
    log.write_text("".join(f"Trace 0: 0x1 [0/0/0/0] {name}\n" for name in functions))
    assert qemu.instructions_within("section", log) == 5
