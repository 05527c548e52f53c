"""The runtime's suites measure the variant, the memory and the isa that their labels name."""

import os
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from zonebench import results
from zonebench.suites import runtime_variants


@pytest.fixture(scope="module")
def variants(installation):
    return runtime_variants.find(installation)


@pytest.fixture
def lifecycle(installation, variants):
    if not variants.objective_c:
        pytest.skip("needs clang")
    return installation.programs / "runtime" / "lifecycle"


@pytest.fixture
def counted(zonebench):
    """Each contender's measurement on the one row that matches."""
    def count(suite, row):
        outcome = zonebench("count", "--suite", suite, "--filter", row, "--allocators", "glibc",
                            "-o", "out")
        assert outcome.status == 0, outcome.errors
        case, = results.load(Path("out")).suites[0].cases
        assert all(each.code_bytes > 0 for each in case.measurements)
        return {each.contender: each.instructions for each in case.measurements}
    return count


def run(program, *arguments, **variables):
    return subprocess.run([program, *arguments, "operations=64"], env={**os.environ, **variables},
                          capture_output=True, text=True)


def test_each_size_path_is_code_of_its_own(counted):
    instructions = counted("instance-size", "alone: one class")
    assert instructions["empty loop"] < instructions["mask"] < instructions["align16"]
    assert instructions["empty loop"] < instructions["slow"] < instructions["slow, extra bytes"]


def test_the_slow_variant_allocates_by_other_code(counted):
    instructions = counted("instance-size", "in an allocation: one class")
    assert instructions["mask"] != instructions["slow"]
    assert instructions["mask"] < instructions["align16"]


def test_the_hints_reach_each_compiler(installation, variants, tmp_path):
    def machine_code(name):
        built = installation.programs / "runtime" / f"libzoneobjc-{name}.so"
        library = built if built.exists() else installation.programs / "../runtime/libzoneobjc.so"
        subprocess.run(["objcopy", "-Obinary", "-j.text", library, tmp_path / name], check=True)
        return (tmp_path / name).read_bytes()

    names = [f"{compiler}-{hints}" for compiler, version in variants.compilers.items() if version
             for hints in ("on", "off", "inverted")]
    assert len(set(map(machine_code, names))) == len(names) >= 3


def test_a_raw_isa_is_counted_in_the_side_table(counted):
    instructions = counted("isa", "^retain and release$")
    assert instructions["calloc, nonpointer"] == instructions["zone, nonpointer"]
    assert min(instructions["calloc, raw"], instructions["zone, raw"]) > (
        1.5 * instructions["calloc, nonpointer"])


def test_an_override_is_called(counted):
    instructions = counted("isa", "inherited init")
    assert instructions["new, custom allocWithZone:"] > instructions["new"] + 20


def test_objects_from_another_allocator_than_the_one_named_are_refused(variants):
    program = variants.entry("", "").program
    assert run(program, "life", LD_PRELOAD=variants.zonealloc.library).returncode == 0
    outcome = run(program, "life")
    assert outcome.returncode == 2
    assert "do not come from the preloaded allocator" in outcome.stderr


def test_a_raw_isa_cannot_pass_for_a_nonpointer_one(variants):
    outcome = run(variants.entry("", "").program, "life", LD_PRELOAD=variants.zonealloc.library,
                  OBJC_DISABLE_NONPOINTER_ISA="YES")
    assert outcome.returncode == 2
    assert "do not get a nonpointer isa" in outcome.stderr


def test_a_users_build_of_the_shipped_source_enters(zonebench, lifecycle, build, tmp_path):
    # The variant that calls plain calloc stands for another runtime.
    source, folder = Path(__file__).parents[2], lifecycle.parent
    subprocess.run(["clang", "-O2", "-fno-builtin", "-fobjc-runtime=macosx-10.15",
                    "-fno-objc-exceptions", "-include", "objc/image.h",
                    f"-I{source}/runtime/include", f"-I{source}/zone/include",
                    lifecycle / "lifecycle.m", lifecycle / "libharness.a", "-lbenchmark",
                    "-lstdc++", f"-L{folder}", "-lzoneobjc-system", f"-L{build}/zone",
                    "-lzonealloc", f"-Wl,-rpath,{folder}:{build}/zone", "-o", tmp_path / "mine"],
                   check=True)
    outcome = zonebench("run", "--quick", "--rounds=2", "--suite=lifecycle", "--filter=weak load$",
                        "--allocators=glibc", "--build=mine=mine", "-o", "out")
    assert outcome.status == 0, outcome.errors
    case, = results.load(Path("out")).suites[0].cases
    mine = case.measurement("mine on glibc")
    assert len(mine.samples) == 2 and not mine.failures


def test_a_program_that_is_no_build_of_the_source_is_refused(zonebench, lifecycle, installation):
    zonebench("run", "--suite=lifecycle", f"--build=other={installation.program('probe')}"
              ).assert_refused("does not run as a build of lifecycle.m")


def test_a_build_without_clang_says_what_it_lacks(zonebench, variants, monkeypatch):
    bare = replace(variants, objective_c="", gnustep="")
    monkeypatch.setattr(runtime_variants, "find", lambda installation: bare)
    zonebench("run", "--suite=lifecycle").assert_refused("lifecycle needs clang")
    assert "lifecycle needs clang" in zonebench("list", "--allocators=glibc").output
