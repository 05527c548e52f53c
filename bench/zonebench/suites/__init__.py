"""The suites. Each is a module with a `plan(settings)`, and one line here."""

from dataclasses import dataclass
from typing import Callable

from ..measure.plan import Plan, Settings
from . import (calloc, general, hints, instance_size, isa, lifecycle, objects, programs, zone_calls,
               zones)


@dataclass(frozen=True)
class Definition:
    plan: Callable[[Settings], Plan]
    by_default: bool = False  # Part of a run that names no suite.
    counted_by_default: bool = False  # Part of a count that names no suite.
    takes_builds: bool = False  # Enters the programs that --build names.


SUITES = {
    "calloc": Definition(calloc.plan, by_default=True, counted_by_default=True),
    "objects": Definition(objects.plan, by_default=True),
    "lifecycle": Definition(lifecycle.plan, takes_builds=True),
    "instance-size": Definition(instance_size.plan, counted_by_default=True),
    "hints": Definition(hints.plan, counted_by_default=True),
    "isa": Definition(isa.plan, counted_by_default=True),
    "zones": Definition(zones.plan),
    "zone-calls": Definition(zone_calls.plan),
    "general": Definition(general.plan),
    "programs": Definition(programs.plan),
}
