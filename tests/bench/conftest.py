"""Gives the tests the zonebench package, and the programs of the build in ZONEBENCH_BUILD."""

import os
import platform
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[2] / "bench"))


@dataclass
class Outcome:
    status: int
    output: str
    errors: str

    def assert_refused(self, cause):
        assert self.status == 2
        assert self.errors.splitlines()[-1].startswith("zonebench: ")
        assert cause in self.errors.splitlines()[-1]


@pytest.fixture(scope="session")
def build():
    if "ZONEBENCH_BUILD" not in os.environ:
        pytest.fail("set ZONEBENCH_BUILD to the build folder, or use scripts/test --suite bench")
    return Path(os.environ["ZONEBENCH_BUILD"]).resolve()


@pytest.fixture(scope="session")
def installation(build):
    from zonebench.installation import Installation
    return Installation(build / "bench", build / "zone", platform.machine(), (), {"zonealloc": "0"})


@pytest.fixture(scope="session")
def fixtures(build):
    return build / "tests" / "bench"


@pytest.fixture
def faulty(fixtures):
    """The options that enter glibc and one faulty allocator, named for its fault, per argument."""
    def options(*faults):
        words = ["--allocators", "glibc"]
        for fault in faults:
            words += ["--allocators", f"{fault}={fixtures / 'libfaulty.so'}",
                      "--env", f"{fault}:FAULT={fault}"]
        return words
    return options


@pytest.fixture
def zonebench(installation, tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, and in this process, which imports the plotting once."""
    from zonebench.cli import main
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(word) for word in arguments], installation)
        return Outcome(status, *capsys.readouterr())
    return run
