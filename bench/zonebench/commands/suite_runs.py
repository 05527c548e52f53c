"""`zonebench run` and `zonebench count`."""

import re
import shutil
from argparse import Namespace
from typing import Generator

from ..errors import UserError
from ..installation import Installation
from ..measure import allocators, counting, process, rounds
from ..measure.plan import Plan, Program, Settings
from ..suites import SUITES
from . import session

ROUNDS, QUICK_ROUNDS = 7, 4
TIMEOUT_SECONDS = 60


def _suite_names(options: Namespace, default: list[str]) -> list[str]:
    names = [name.strip() for names in options.suite for name in names.split(",")]
    for name in names:
        if name not in SUITES and name != "all":
            raise UserError(f"unknown suite {name!r}: use {', '.join(SUITES)} or all")
    chosen = [name for name in SUITES if name in (names or default) or "all" in names]
    if options.build and not any(SUITES[name].takes_builds for name in chosen):
        raise UserError("none of the chosen suites takes --build")
    return chosen


def settings_of(options: Namespace, installation: Installation) -> tuple[Settings, list[str]]:
    chosen, missing = allocators.choose(installation, options.allocators, options.env)
    return Settings(installation, chosen, options.quick, options.seed, options.sizes,
                    options.object_size, dict(options.build)), missing


def plans_of(options: Namespace, settings: Settings, default: list[str]) -> dict[str, Plan]:
    """The chosen suites, with only the rows whose SUITE/ROW matches the filter."""
    try:
        pattern = re.compile(options.filter)
    except re.error as error:
        raise UserError(f"--filter {options.filter!r} is not a regular expression: {error}")
    plans = {name: SUITES[name].plan(settings) for name in _suite_names(options, default)}
    unavailable = [note for plan in plans.values() if not plan.rows for note in plan.notes]
    if unavailable and not any(plan.rows for plan in plans.values()):
        raise UserError(" ".join(unavailable))
    for name, plan in plans.items():
        plan.rows = [row for row in plan.rows if row.entries and (
            pattern.search(f"{name}/{row.case.name}") or pattern.search(row.case.name))]
    if not any(plan.rows for plan in plans.values()):
        raise UserError(f"--filter {options.filter!r} matches no row of {', '.join(plans)}: "
                        "see zonebench list --rows")
    kept = {name: plan for name, plan in plans.items() if plan.rows}
    next(iter(kept.values())).notes += unavailable
    return kept


def require_native(installation: Installation) -> None:
    if installation.emulator:
        raise UserError("this is a cross build, and emulated time means nothing: "
                        "use zonebench count")


def hyperfine_version() -> dict[str, str]:
    if not shutil.which("hyperfine"):
        raise UserError("whole programs are timed by hyperfine, which is not installed")
    return {"hyperfine": process.first_line(["hyperfine", "--version"]).rpartition(" ")[2]}


def run(options: Namespace, installation: Installation) -> int:
    require_native(installation)
    session.refuse_used(options.output)
    settings, notes = settings_of(options, installation)
    plans = plans_of(options, settings, [name for name in SUITES if SUITES[name].by_default])
    round_count = options.rounds or (QUICK_ROUNDS if options.quick else ROUNDS)
    results = session.begin(options, installation, round_count, notes)

    contests = []
    for name, plan in plans.items():
        plan.enter_twin()
        results.suites.append(plan.record(name))
        results.method.notes += plan.notes
        results.versions |= plan.versions
        contests += [rounds.Contest(results.suites[-1], row) for row in plan.rows]
    if any(isinstance(contest.row.work, Program) for contest in contests):
        results.versions |= hyperfine_version()

    counts = [] if options.quick or options.no_counts else counting.counts_wanted(
        [contest.row for contest in contests])
    if counts and (tools := counting.missing_tools(installation)):
        results.method.notes.append(f"No instruction counts: install {' and '.join(tools)}.")
        counts = []

    def steps() -> Generator[str, None, None]:
        yield from rounds.time_rounds(contests, settings, round_count,
                                      options.timeout or TIMEOUT_SECONDS)
        yield from counting.count_all(counts, settings, results.method.notes)

    status = session.conduct(results, options.output, steps(),
                             rounds.process_count(contests, round_count) + len(counts))
    if status == 0 and all(contest.is_out(entry) for contest in contests
                           for entry in contest.row.entries):
        raise UserError("every contender failed")
    return status


def count(options: Namespace, installation: Installation) -> int:
    if tools := counting.missing_tools(installation):
        raise UserError(f"counting instructions needs {' and '.join(tools)}")
    session.refuse_used(options.output)
    settings, notes = settings_of(options, installation)
    results = session.begin(options, installation, 0, notes)

    counts = []
    default = [name for name in SUITES if SUITES[name].counted_by_default]
    for name, plan in plans_of(options, settings, default).items():
        plan.rows = [row for row in plan.rows if counting.counts_wanted([row])]
        if plan.rows:
            results.suites.append(plan.record(name))
            results.method.notes += plan.notes
            results.versions |= plan.versions
            counts += counting.counts_wanted(plan.rows)
    if not counts:
        raise UserError("none of the chosen rows has an instruction count")

    steps = counting.count_all(counts, settings, results.method.notes)
    status = session.conduct(results, options.output, steps, len(counts))
    if status == 0 and any(each.row.case.measurement(each.entry.name).instructions is None
                           for each in counts):
        raise UserError(results.method.notes[-1])
    return status
