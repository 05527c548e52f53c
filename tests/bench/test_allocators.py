"""Reading --allocators and --env, and proving that a library replaces malloc."""

import shutil
import sys

import pytest

from zonebench.errors import UserError
from zonebench.measure import allocators, observation, process
from zonebench.measure.plan import Program


def test_entries_carry_their_own_names_and_environments(installation, fixtures):
    chosen, _ = allocators.choose(
        installation, ["system, zone", f"{fixtures}/libfaulty.so,again=zonealloc"],
        ["again:CONF=a:1,b=2"])
    assert [each.name for each in chosen] == ["glibc", "zonealloc", "libfaulty", "again"]
    assert [dict(each.environment) for each in chosen] == [{}, {}, {}, {"CONF": "a:1,b=2"}]
    assert [each.regions for each in chosen] == ["", "zone", "", "zone"]


def test_all_says_why_a_peer_is_missing(installation, monkeypatch):
    monkeypatch.setitem(allocators.PEERS, "jemalloc", ("libabsent.so.9", "libabsent-dev"))
    chosen, missing = allocators.choose(installation, [], [])
    assert "jemalloc" not in [each.name for each in chosen]
    assert any("libabsent-dev" in reason for reason in missing)
    with pytest.raises(UserError, match="jemalloc is not installed"):
        allocators.choose(installation, ["jemalloc"], [])


def test_a_library_that_does_not_replace_malloc_is_refused(installation, tmp_path):
    with pytest.raises(UserError, match="does not replace malloc.*libc.so.6"):
        allocators.find(installation, str(installation.program("libzonebench-floor.so")))
    (tmp_path / "text.so").write_text("not a library")
    with pytest.raises(UserError, match="does not replace malloc.*cannot be preloaded"):
        allocators.find(installation, str(tmp_path / "text.so"))


def test_a_library_in_an_awkward_folder_is_preloaded(installation, fixtures, tmp_path):
    folder = tmp_path / "my libraries: a=b"
    folder.mkdir()
    library = shutil.copy(fixtures / "libfaulty.so", folder)
    (allocator,), _ = allocators.choose(installation, [f"mine={library}"], [])
    assert allocator.served_by == library
    command = [str(installation.program("workloads-calloc")), "pair", "operations=100"]
    assert observation.observe_workload(command, allocator, 30).checksum


def test_a_process_served_by_another_library_is_not_counted(installation, fixtures):
    pretender = allocators.Allocator("pretender", "", served_by=str(fixtures / "libfaulty.so"))
    command = [str(installation.program("workloads-calloc")), "pair", "operations=100"]
    with pytest.raises(process.Failed, match="took its malloc from .*libc.so.6"):
        observation.observe_workload(command, pretender, 30)


def test_the_callers_own_preload_does_not_reach_the_baseline(installation, fixtures, monkeypatch):
    monkeypatch.setenv("LD_PRELOAD", str(fixtures / "libfaulty.so"))
    assert allocators.find(installation, "glibc").served_by.endswith("libc.so.6")


def test_a_program_that_takes_mallocs_address_is_not_mistaken_for_an_allocator(installation):
    # Debian's python3 is such a program, linked at a fixed address.
    program = Program([sys.executable, "-S", "-c", "pass"])
    ours = allocators.find(installation, "zonealloc")
    assert observation.observe_program(installation, program, ours, 30).metrics
