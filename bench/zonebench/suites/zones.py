"""Suite `zones`: freeing a group of objects at once, against freeing them one by one."""

from dataclasses import replace
from typing import Iterator

from ..measure.plan import Entry, Plan, Settings, Workload
from ..results import Case, SweepPoint

LIFETIME = "create, fill and destroy"
OPERATIONS = 2_000_000


def _ways_to_free(entry: Entry) -> Iterator[Entry]:
    def way(suffix: str, method: str, description: str) -> Entry:
        return replace(entry, name=entry.name + suffix, parameters={"method": method},
                       description=description)

    if entry.allocator.regions == "zone":
        yield way("", "zone", "Creates a zone, and destroys it with its objects.")
        yield replace(way(" reset", "zone-reset", "Keeps the zone, and resets it."), role="variant")
        yield replace(way(" one by one", "zone-free", "Frees each object, then destroys the zone."),
                      role="variant")
        return
    yield way("", "calloc", "Frees each object.")
    if entry.allocator.regions == "mimalloc-heap":
        yield way(" heaps", "mimalloc-heap", "mi_heap_new, mi_heap_calloc and mi_heap_destroy.")


def _ways_to_batch(entry: Entry) -> Iterator[Entry]:
    if entry.allocator.regions == "zone":
        yield replace(entry, parameters={"batched": 1})
        yield replace(entry, name=f"{entry.name} one by one", role="variant")
    else:
        yield entry


def plan(settings: Settings) -> Plan:
    suite = Plan("Zones and mimalloc's heaps, against freeing objects one by one.",
                 settings.baseline, settings.subject)
    entries = [way for entry in settings.entries("workloads-calloc")
               for way in _ways_to_free(entry)]
    for live in (100, 10_000, 1_000_000):
        suite.add(Case(name=f"{live:,} objects", unit="object", group=LIFETIME,
                       description=f"Make and use {live:,} objects, then be rid of them all.",
                       sweep=SweepPoint(title=LIFETIME, axis="objects", value=live)),
                  Workload("regions", OPERATIONS, {**settings.mixed_sizes, "live": live},
                           counted=live <= 10_000), entries)
    for regions, each in ((64, 1000), (1000, 50)):
        suite.add(Case(name=f"{regions:,} zones in turn", unit="object", group="many zones",
                       description=f"Each object goes to the next zone, until all hold {each:,}."),
                  Workload("regions", OPERATIONS // 4,
                           {**settings.mixed_sizes, "live": regions * each, "regions": regions}),
                  entries)
    suite.add(Case(name="batches of 256", unit="object", group="batch calls",
                   description=f"{settings.object_size}-byte objects. A zone takes one call to "
                               "allocate a batch and one to free it; the rest use malloc."),
              Workload("batch_calls", OPERATIONS, {"size": settings.object_size}, counted=True),
              [way for entry in settings.entries("workloads-malloc")
               for way in _ways_to_batch(entry)])
    return suite
