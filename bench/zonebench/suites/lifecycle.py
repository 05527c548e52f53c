"""Suite `lifecycle`: one Objective-C source on zoneobjc, GNUstep Base and the user's own builds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

from ..errors import UserError
from ..measure import allocators, process
from ..measure.plan import Entry, Parameters, Plan, Settings, Workload
from ..results import Case
from . import runtime_variants

OURS, GNUSTEP = "zoneobjc", "GNUstep Base"
IN_EVERY_BUILD = "alloc_release"
MAKING, COUNTING = "making objects", "counts and messages"
WEAK_LIVES, WEAK_READS = "weak and associated, made", "weak and associated, read"
# Other runtimes enter these groups on each allocator. The rest allocate nothing.
ALLOCATING = (MAKING, WEAK_LIVES)


@dataclass(frozen=True)
class Step:
    group: str
    name: str
    description: str
    workload: str
    operations: int
    parameters: Parameters = field(default_factory=dict)
    on_two_threads: bool = True  # Also gets a row with two threads, each with objects of its own.


THREADED, RAW = {"idle_thread": 1}, {"raw_isa": 1}
ONLY_RAW = "Other runtimes have only that kind."
STEPS = [
    Step(MAKING, "alloc, init, release", "[[X alloc] init], use and release a 48-byte object.",
         "alloc_release", 1_000_000),
    Step(MAKING, "own init and dealloc", "The same, with an init and a dealloc that call super.",
         "alloc_release", 600_000, {"overrides": 1}, on_two_threads=False),
    Step(MAKING, "batches of 1,024", "Make them all, then read and release them.",
         "alloc_batch", 600_000, on_two_threads=False),
    Step(MAKING, "autorelease pool", "Make and autorelease 64 objects in each pool.",
         "alloc_autorelease", 600_000),
    Step(MAKING, "raw-isa life", f"Make, use and release an object with a raw isa. {ONLY_RAW}",
         "alloc_release", 600_000, RAW),
    Step(COUNTING, "retain, release", "Of one object.", "retain_release", 3_000_000),
    Step(COUNTING, "retain, release, threaded process", "The same, while a second thread sleeps.",
         "retain_release", 3_000_000, THREADED, on_two_threads=False),
    Step(COUNTING, "retain, release, one object on two threads", "Both threads count one object.",
         "retain_release", 1_000_000, {"threads": 2, "shared": 1}, on_two_threads=False),
    Step(COUNTING, "raw-isa retain, release", f"Of an object with a raw isa. {ONLY_RAW}",
         "retain_release", 2_000_000, RAW),
    Step(COUNTING, "cached message", "Send a getter to one object.", "message", 10_000_000),
    Step(WEAK_LIVES, "weakly referenced life", "Make an object and a weak reference, release the "
         "object, and read nil.", "weak_life", 300_000),
    Step(WEAK_LIVES, "associated life", "Make an object, associate a value, and release it.",
         "association_life", 60_000),
    Step(WEAK_READS, "weak load", "Load a weak reference, and release the result.",
         "weak_load", 1_000_000),
    Step(WEAK_READS, "association get", "Get an associated value, 64 times in each pool.",
         "association_get", 1_000_000),
]


def _workloads_of(name: str, program: Path, settings: Settings) -> set[str]:
    """A harness program that is given no workload lists those that it has."""
    command = allocators.command_under(settings.installation, {"LD_PRELOAD": ""}, [str(program)])
    try:
        finished = process.run(*command, timeout=allocators.PROBE_SECONDS)
    except process.Failed as failure:
        raise UserError(f"{name}: {program} cannot be run: {failure}") from failure
    workloads = set(finished.errors.splitlines())
    if IN_EVERY_BUILD not in workloads:
        cause = f": {finished.last_error}" if finished.status == 127 else ""
        raise UserError(f"{name}: {program} does not run as a build of lifecycle.m{cause}")
    return workloads


def _rows() -> Iterator[tuple[Case, Workload]]:
    for step in STEPS:
        yield (Case(name=step.name, description=step.description, group=step.group),
               Workload(step.workload, step.operations, step.parameters,
                        counted="threads" not in step.parameters))
        if step.on_two_threads:
            yield (Case(name=f"{step.name}, two threads", group=step.group,
                        description="Each thread has its own objects and half of the work."),
                   Workload(step.workload, step.operations, {**step.parameters, "threads": 2}))


def plan(settings: Settings) -> Plan:
    variants, program = runtime_variants.find(settings.installation), settings.installation.program
    suite = Plan("One Objective-C source on each runtime: making, counting and messaging objects.",
                 f"{GNUSTEP} on {settings.baseline}", OURS)
    if not variants.objective_c:
        suite.notes.append("Suite lifecycle needs clang, which this build did not find.")
        return suite
    suite.versions["clang (suite lifecycle)"] = variants.objective_c

    others = [(name, path, "") for name, path in settings.builds.items()]
    if variants.gnustep:
        others.insert(0, (GNUSTEP, program("runtime/lifecycle/gnustep"), variants.gnustep))
    elif not settings.installation.emulator:
        suite.notes.append(f"Suite lifecycle has no {GNUSTEP}, which this build did not find "
                           "(Debian's package is libgnustep-base-dev).")
    workloads = {path: _workloads_of(name, path, settings) for name, path, _ in others}
    suite.notes += [f"{name} has no weak references or associated objects on its runtime."
                    for name, path, _ in others if "weak_load" not in workloads[path]]

    ours = Entry(OURS, variants.configured_allocator(), program("runtime/lifecycle/zoneobjc"),
                 version=settings.installation.versions["zonealloc"],
                 description=f"This build's libzoneobjc: {variants.options}.")
    for case, work in _rows():
        suite.add(case, work, [ours, *(
            Entry(f"{name} on {allocator.name}", allocator, path, version=version)
            for name, path, version in others if work.name in workloads[path]
            for allocator in settings.allocators
            if case.group in ALLOCATING or allocator.name == settings.baseline)])
    return suite
