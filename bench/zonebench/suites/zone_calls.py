"""Suite `zone-calls`: zonealloc's other ways to make an object, against its drop-in calloc."""

from ..measure import allocators
from ..measure.plan import Entry, Plan, Settings
from . import small_objects


def plan(settings: Settings) -> Plan:
    program = settings.installation.program
    # These programs are linked to this build's library, so no other build may be preloaded.
    ours = allocators.find(settings.installation, allocators.OURS)
    entries = [
        Entry("calloc", ours, program("workloads-calloc"), description="The drop-in."),
        Entry("one zone", ours, program("workloads-zones"), {"zones": 1},
              description="malloc_zone_calloc on a created zone."),
        Entry("eight zones", ours, program("workloads-zones"), {"zones": 8},
              description="malloc_zone_calloc on eight zones in turn."),
        Entry("inline", ours, program("workloads-inline"),
              description="zonealloc_calloc_inline, compiled into the caller."),
    ]
    suite = Plan("The calloc workloads through malloc_zone_calloc and the inline path.", "calloc")
    small_objects.add_rows(suite, settings, entries)
    return suite
