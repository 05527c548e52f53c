"""`zonebench compare`."""

import shutil
import sys
from argparse import Namespace
from pathlib import Path

from ..errors import UserError
from ..installation import Installation
from ..measure import allocators, rounds
from ..measure.plan import Entry, Plan, Program, Settings
from ..measure.vetting import vet
from ..results import Case
from . import session
from .suite_runs import hyperfine_version, require_native

ROUNDS, QUICK_ROUNDS = 15, 6
SHORTEST_TIMEOUT_SECONDS = 10
TIMEOUT_FACTOR = 10


def _entrants(options: Namespace,
              installation: Installation) -> tuple[list[allocators.Allocator], list[str]]:
    """glibc always enters, and comes first: it is what the user has now."""
    chosen, missing = allocators.choose(installation, options.allocators, options.env)
    glibc = next((each for each in chosen if each.name == allocators.BASELINE), None)
    others = [each for each in chosen if each is not glibc]
    if not others:
        raise UserError(f"name an allocator to compare with {allocators.BASELINE}")
    return [glibc or allocators.find(installation, allocators.BASELINE), *others], missing


def compare(options: Namespace, installation: Installation) -> int:
    require_native(installation)
    session.refuse_used(options.output)
    command = options.command[1:] if options.command[:1] == ["--"] else options.command
    if not command:
        raise UserError("give the program to compare after --")
    if not shutil.which(command[0]):
        raise UserError(f"{command[0]!r} is not a program that can be run (for shell syntax, use "
                        "sh -c '...')")
    entrants, notes = _entrants(options, installation)
    round_count = options.rounds or (QUICK_ROUNDS if options.quick else ROUNDS)
    results = session.begin(options, installation, round_count, notes)
    results.versions |= hyperfine_version()

    program = Program(command, checks_output=not options.ignore_output)
    print(f"Trying the command on {entrants[0].name}...", file=sys.stderr)
    vetted = vet(installation, program, entrants[0], options.timeout)
    results.method.notes += vetted.warnings

    plan = Plan("Your program under each allocator.", entrants[0].name, kind="compare")
    plan.add(Case(name=Path(command[0]).name, unit="run"), program,
             [Entry(allocator.name, allocator) for allocator in entrants])
    plan.enter_twin()
    suite = plan.record("compare")
    suite.command, suite.request_sizes = command, vetted.request_sizes
    results.suites.append(suite)

    contest = rounds.Contest(suite, plan.rows[0])
    timeout = options.timeout or max(SHORTEST_TIMEOUT_SECONDS, TIMEOUT_FACTOR * vetted.seconds)
    steps = rounds.time_rounds([contest], Settings(installation, entrants, seed=options.seed),
                               round_count, timeout)
    status = session.conduct(results, options.output, steps,
                             rounds.process_count([contest], round_count))
    for entry in contest.row.entries:
        if plan.baseline in (entry.name, entry.twin_of) and contest.is_out(entry):
            raise UserError(f"the command failed on {plan.baseline} in a later run")
    return status
