"""`zonebench list`."""

import shlex
import textwrap
from argparse import Namespace

from tabulate import tabulate

from ..installation import Installation
from ..measure.plan import Plan, Program, Settings
from ..suites import SUITES
from .suite_runs import plans_of, settings_of


def _print_table(title: str, rows: list[list[str]]) -> None:
    print(title, textwrap.indent(tabulate(rows, tablefmt="plain", disable_numparse=True), "  "),
          sep="\n")


def _print_rows(plans: dict[str, Plan], settings: Settings) -> None:
    for name, plan in plans.items():
        for row in plan.rows:
            command = (row.work.command if isinstance(row.work, Program)
                       else row.work.timed_command(row.entries[0], settings))
            print(f"{name}/{row.case.name}\n    {row.case.description}")
            print(f"    $ {shlex.join(command)}")


def list_all(options: Namespace, installation: Installation) -> int:
    settings, missing = settings_of(options, installation)
    plans = plans_of(options, settings, list(SUITES))
    if options.rows:
        _print_rows(plans, settings)
        return 0
    _print_table("Suites (* runs by default):", [
        [name + " *" * SUITES[name].by_default, f"{len(plan.rows)} rows", plan.description]
        for name, plan in plans.items()])
    _print_table("\nAllocators:", [[each.name, each.version or "unknown version", each.served_by]
                                   for each in settings.allocators])
    missing += [note for plan in plans.values() for note in plan.notes]
    if missing:
        _print_table("\nMissing:", [[note] for note in missing])
    return 0
