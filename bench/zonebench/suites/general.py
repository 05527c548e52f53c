"""Suite `general`: everything else that programs ask of malloc."""

import os

from ..measure.plan import Plan, Settings, Workload
from ..results import Case, SweepPoint
from . import small_objects

KIB, MIB = 1 << 10, 1 << 20

# A row for each upper bound, with sizes from just above the last: live blocks, and operations.
SIZE_SWEEP = {
    64: (1024, 1_000_000),
    256: (1024, 1_000_000),
    KIB: (1024, 800_000),
    4 * KIB: (1024, 400_000),
    16 * KIB: (512, 100_000),
    64 * KIB: (256, 20_000),
    256 * KIB: (64, 4_000),
    MIB: (32, 600),
    4 * MIB: (8, 120),
    16 * MIB: (4, 24),
    64 * MIB: (2, 8),
}
LARGEST_SMALL = 256


def _bytes(count: int) -> str:
    unit, name = next(pair for pair in ((MIB, "MiB"), (KIB, "KiB"), (1, "B")) if count >= pair[0])
    return f"{count // unit} {name}"


def _add_other_calls(suite: Plan, settings: Settings) -> None:
    small_objects.add_rows(suite, settings, settings.entries("workloads-malloc"), "malloc")
    if not settings.installation.emulator:
        small_objects.add_rows(suite, settings, settings.entries("workloads-new"), "C++ new")


def _add_size_sweep(suite: Plan, settings: Settings, call: str) -> None:
    for largest, (live, operations) in SIZE_SWEEP.items():
        smallest = 16 if largest == min(SIZE_SWEEP) else largest // 4 + 1
        group = "small sizes" if largest <= LARGEST_SMALL else f"{call}, 257 B to 64 MiB"
        suite.add(Case(name=f"{call} to {_bytes(largest)}", unit="block", group=group,
                       description=f"Replace a random one of {live:,} blocks of {smallest:,} to "
                                   f"{largest:,} bytes, and write to each of its pages.",
                       sweep=SweepPoint(title=f"{call} by size", axis="bytes", value=largest)),
                  Workload("buffers", operations, {"min": smallest, "max": largest, "live": live}),
                  settings.entries(f"workloads-{call}"))


def _add_read_before_free(suite: Plan, settings: Settings) -> None:
    live = small_objects.objects_filling(settings, small_objects.FAR_BEYOND_CACHE_BYTES)
    suite.add(Case(name="replace after reading, 80 MiB", unit="object", group="small sizes",
                   description="Suite calloc's row, with each object read before it is freed."),
              Workload("replace_read", 300_000, {**settings.mixed_sizes, "live": live}),
              settings.entries("workloads-calloc"))


def _add_growth(suite: Plan, settings: Settings) -> None:
    for name, operations, live, percent, step, limit in (
            ("strings", 600_000, 64, 0, 64, 4 * KIB),
            ("vectors", 600, 4, 50, 64, 8 * MIB),
            ("one log", 16_000, 1, 0, 8 * KIB, 32 * MIB)):
        gain = f"{percent}%" if percent else f"up to {_bytes(step)}"
        suite.add(Case(name=f"realloc: {name}", unit="realloc", group="realloc growth",
                       description=f"{live} at a time, growing by {gain} to {_bytes(limit)}."),
                  Workload("grow", operations,
                           {"live": live, "percent": percent, "step": step, "limit": limit}),
                  settings.entries("workloads-malloc"))


def _add_aligned(suite: Plan, settings: Settings) -> None:
    for alignment, largest, operations in ((64, 512, 500_000), (4 * KIB, 16 * KIB, 200_000),
                                           (64 * KIB, 128 * KIB, 20_000)):
        suite.add(Case(name=f"aligned to {_bytes(alignment)}", unit="block", group="aligned",
                       description=f"Replace a random one of 256 blocks of up to {_bytes(largest)} "
                                   "through posix_memalign."),
                  Workload("buffers", operations, {"alignment": alignment, "max": largest}),
                  settings.entries("workloads-aligned"))


def _add_threads(suite: Plan, settings: Settings) -> None:
    cores = len(os.sched_getaffinity(0))
    entries = settings.entries("workloads-calloc")
    sweep = sorted({1 << power for power in range(cores.bit_length())} | {cores})
    for threads in (*sweep, 8 * cores):
        suite.add(Case(name=f"{threads} thread{'s' * (threads > 1)}", unit="object",
                       group="threads",
                       description="Each thread replaces its own objects. The time is the wall "
                                   "time over all threads' objects.",
                       sweep=SweepPoint(title=f"threads on {cores} cores", axis="threads",
                                        value=threads)),
                  Workload("replace", 1_500_000 * min(threads, cores),
                           {**settings.mixed_sizes, "threads": threads}), entries)
    suite.add(Case(name="short-lived threads", unit="thread", group="threads",
                   description="Each thread makes and frees 512 objects, and leaves 16 behind."),
              Workload("short_threads", 500, settings.mixed_sizes), entries)


def _add_latency(suite: Plan, settings: Settings) -> None:
    entries = [*settings.entries("workloads-calloc"), small_objects.floor(settings)]
    for live in (2048, 100_000):
        suite.add(Case(name=f"latency among {live:,} objects", unit="object", group="latency",
                       description="Random replacement, with the clock read around each calloc."),
                  Workload("latency", 400_000, {**settings.mixed_sizes, "live": live}), entries)


def _add_memory_over_time(suite: Plan, settings: Settings) -> None:
    ticks = 30 if settings.quick else 80
    suite.add(Case(name="memory through a phase change", group="memory over time", scored=False,
                   description="60 MiB of small objects, mostly freed; 60 MiB of larger ones; all "
                               "freed; then an idle spell with a trickle of allocations."),
              Workload("phases", ticks, traces_memory=True), settings.entries("workloads-calloc"))


def plan(settings: Settings) -> Plan:
    suite = Plan("malloc and new, 16 bytes to 64 MiB, realloc, alignment, threads, latency and "
                 "memory over time.", settings.baseline, settings.subject)
    _add_other_calls(suite, settings)
    _add_size_sweep(suite, settings, "malloc")
    _add_size_sweep(suite, settings, "calloc")
    for add in (_add_read_before_free, _add_growth, _add_aligned, _add_threads, _add_latency,
                _add_memory_over_time):
        add(suite, settings)
    return suite
