"""Suite `calloc`: the headline, with every allocator preloaded under the same program."""

from ..measure.allocators import BASELINE
from ..measure.plan import Entry, Plan, Settings
from . import small_objects


def plan(settings: Settings) -> Plan:
    entries = settings.entries("workloads-calloc")
    entries += [Entry(f"{BASELINE} malloc+memset", allocator,
                      settings.installation.program("workloads-memset"),
                      description="malloc uses the thread cache, which calloc in 2.36 bypasses.")
                for allocator in settings.allocators if allocator.name == BASELINE]
    suite = Plan("Zeroed small objects from calloc, each one used.",
                 settings.baseline, settings.subject)
    small_objects.add_rows(suite, settings, [*entries, small_objects.floor(settings)])
    return suite
