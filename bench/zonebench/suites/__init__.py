"""The suites. Each is a module with a `plan(settings)`, and one line here."""

from dataclasses import dataclass
from typing import Callable

from ..measure.plan import Plan, Settings
from . import calloc, general, programs, zone_calls, zones


@dataclass(frozen=True)
class Definition:
    plan: Callable[[Settings], Plan]
    by_default: bool = False  # Part of a run that names no suite.
    counted_by_default: bool = False  # Part of a count that names no suite.
    takes_builds: bool = False  # Enters the programs that --build names.


SUITES = {
    "calloc": Definition(calloc.plan, by_default=True, counted_by_default=True),
    "zones": Definition(zones.plan),
    "zone-calls": Definition(zone_calls.plan),
    "general": Definition(general.plan),
    "programs": Definition(programs.plan),
}
