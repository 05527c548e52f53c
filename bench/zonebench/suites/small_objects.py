"""The seven small-object workloads, which several suites run through different calls."""

from typing import Iterator, Sequence

from ..measure import allocators
from ..measure.plan import Entry, Plan, Settings, Workload
from ..results import Case

FAR_BEYOND_CACHE_BYTES = 80 << 20
IN_CACHE_BYTES = 272 << 10
# The others are about page faults and threads, which an allocator that does nothing never meets.
HAS_FLOOR = ("pair", "batch", "replace", "tree")


def objects_filling(settings: Settings, total_bytes: int) -> int:
    return 2 * total_bytes // sum(settings.sizes)


def floor(settings: Settings) -> Entry:
    installation = settings.installation
    return Entry("do-nothing floor", allocators.find(installation, allocators.BASELINE),
                 installation.program("workloads-floor"), role="floor", version="",
                 description="Returns the same block every time: the cost of the workload alone.")


def _workloads(settings: Settings) -> Iterator[tuple[str, str, Workload]]:
    one, mixed = {"size": settings.object_size}, settings.mixed_sizes
    sizes = f"{settings.sizes[0]}-{settings.sizes[1]} bytes"
    in_cache = objects_filling(settings, IN_CACHE_BYTES)
    far = objects_filling(settings, FAR_BEYOND_CACHE_BYTES)
    yield ("one size, pairs", f"Make, use and free one {settings.object_size}-byte object.",
           Workload("pair", 3_000_000, one, counted=True))
    yield ("mixed sizes, batches", f"Make 1,024 objects of {sizes}, then read and free them.",
           Workload("batch", 2_000_000, mixed, counted=True))
    yield ("replace, in cache", f"Replace a random one of {in_cache:,} objects of {sizes}.",
           Workload("replace", 2_000_000, {**mixed, "live": in_cache}, counted=True))
    yield ("replace, 80 MiB", f"Replace a random one of {far:,} objects of {sizes}.",
           Workload("replace", 500_000, {**mixed, "live": far}))
    yield ("tree", f"Build a tree of 131,071 {settings.object_size}-byte nodes, then free it.",
           Workload("tree", 1_500_000, one))
    yield ("first touch", f"Fill a new process with objects of {sizes}, page faults included.",
           Workload("first_touch", far, mixed))
    yield ("producer and consumer", f"One thread makes objects of {sizes}; another frees them.",
           Workload("handoff", 1_000_000, mixed))


def add_rows(plan: Plan, settings: Settings, entries: Sequence[Entry], group: str = "") -> None:
    for name, description, workload in _workloads(settings):
        case = Case(name=f"{group}: {name}" if group else name, description=description,
                    unit="object", group=group)
        plan.add(case, workload, [entry for entry in entries
                                  if entry.role != "floor" or workload.name in HAS_FLOOR])
