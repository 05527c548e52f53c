"""Suite `programs`: real installed programs, start-up included."""

import shutil
import sys
from pathlib import Path

from ..measure import process
from ..measure.plan import Entry, Plan, Program, Settings
from ..results import Case

INPUTS = Path(__file__).parent / "inputs"

PROGRAMS = {
    "python": ("Builds, serialises and sorts records, with PYTHONMALLOC=malloc.",
               Program([sys.executable, "-S", str(INPUTS / "records.py")],
                       {"PYTHONMALLOC": "malloc", "PYTHONHASHSEED": "0"})),
    "perl": ("Builds and inverts an index of words.",
             Program(["perl", str(INPUTS / "index.pl")], {"PERL_HASH_SEED": "0"})),
    "sqlite3": ("Fills, indexes and queries a table in memory.",
                Program(["sqlite3", "-init", "/dev/null", ":memory:",
                         (INPUTS / "orders.sql").read_text()])),
    "jq": ("Builds and groups JSON objects.",
           Program(["jq", "--null-input", "--from-file", str(INPUTS / "groups.jq")])),
    "z3": ("Solves a small scheduling problem.", Program(["z3", str(INPUTS / "schedule.smt2")])),
    "g++": ("Parses two standard headers.",
            Program(["g++", "-fsyntax-only", "-include", "map", "-include", "string",
                     "-x", "c++", "/dev/null"])),
}
START_UP = Program(["sh", "-c", "for i in $(seq 60); do ls /dev/null; done"])


def plan(settings: Settings) -> Plan:
    suite = Plan("Real programs under hyperfine, start-up included.",
                 settings.baseline, settings.subject, kind="programs")
    entries = [Entry(allocator.name, allocator) for allocator in settings.allocators]
    for name, (description, program) in PROGRAMS.items():
        if shutil.which(program.command[0]):
            suite.versions[name] = process.first_line([program.command[0], "--version"])
            suite.add(Case(name=name, description=description, unit="run"), program, entries)
        else:
            suite.notes.append(f"Suite programs has no row for {name}, which is not installed.")
    suite.add(Case(name="short processes", unit="run",
                   description="A shell runs ls 60 times: little but loading and starting."),
              START_UP, entries)
    return suite
