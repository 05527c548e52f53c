"""Instruction counts and code size."""

from pathlib import Path

import pytest
import synthetic
from zonebench import comparison, results
from zonebench.measure import qemu


def test_counts_show_a_known_delay(zonebench, faulty):
    outcome = zonebench("count", "--filter", "calloc/one", *faulty("none", "slow"), "-o", "out")
    assert outcome.status == 0
    case, = results.load(Path("out")).suites[0].cases
    floor, plain, slow = map(case.measurement, ["do-nothing floor", "none", "slow"])
    assert 10 < floor.instructions < 40 < plain.instructions
    # The delay is a loop of 400 steps, each of a few instructions.
    assert 400 * 3 <= slow.instructions - plain.instructions <= 400 * 12
    assert floor.instructions < floor.code_bytes < plain.code_bytes < slow.code_bytes
    assert not plain.samples


def test_clearing_a_batch_is_not_counted_byte_by_byte(zonebench):
    outcome = zonebench("count", "--filter", "calloc/one", "--object-size", "256",
                        "--allocators", "zonealloc", "-o", "out")
    assert outcome.status == 0
    case, = results.load(Path("out")).suites[0].cases
    assert 40 < case.measurement("zonealloc").instructions < 256


def test_an_emulator_log_is_counted_within_the_section(tmp_path):
    def translation(block, instructions):
        return "OP:\n" + "".join(f" ---- {block}{index:03x} 0000\n mov_i64 x0,x1\n"
                                 for index in range(instructions))

    def run(block, function, thread=0):
        return f"Trace {thread}: 0x{block} [0/{block}000/0/0] {function}\n"

    log = tmp_path / "log"
    log.write_text(translation(1, 7) + run(1, "main")
                   + translation(2, 100) + run(2, "not_section", thread=1)
                   + translation(3, 3) + run(2, "not_section", thread=1) + run(3, "section")
                   + run(2, "not_section") * 2 + run(2, "not_section", thread=1)
                   + translation(4, 2) + run(4, "section") + run(1, "main"))
    assert qemu.instructions_within("section", log) == 3 + 2 * 100 + 2


@pytest.mark.parametrize("rival_count, is_clear", [(100.2, False), (101, True)])
def test_a_lead_that_rounds_to_nothing_is_not_announced(rival_count, is_clear):
    suite = synthetic.suite({"row": {"ours": 1, "glibc": 1}}, rounds=0)
    suite.cases[0].measurement("ours").instructions = 100
    suite.cases[0].measurement("glibc").instructions = rival_count
    group, = comparison.groups_of(suite)
    assert group.main.means["glibc"].is_clear == is_clear
