"""Suite `isa`: zone or calloc crossed with raw or nonpointer isa, and the ways to send alloc."""

from dataclasses import replace

from ..measure.plan import Parameters, Plan, Settings, Workload
from ..results import Case
from . import runtime_variants
from .runtime_variants import Variants

USUAL = "calloc, nonpointer"
# A row, what it does, its workload, how many operations, and its parameters.
STAGES: list[tuple[str, str, str, int, Parameters]] = [
    ("creation", "Make instances in recycled memory, and keep them.", "create", 500_000, {}),
    ("retain and release", "Of one object, in a process with one thread.", "retain", 3_000_000, {}),
    ("retain and release, threaded process", "The same, while a second thread sleeps.", "retain",
     1_500_000, {"idle_thread": 1}),
    ("destruction", "Release instances for the last time, oldest first.", "destroy", 500_000, {}),
    ("whole life", "Make, use and release one instance.", "life", 3_000_000, {}),
]


def _add_stages(suite: Plan, variants: Variants, common: Parameters) -> None:
    entries = [
        variants.entry(USUAL, "class_createInstance."),
        variants.entry("calloc, raw", "The same, of a class that requires a raw isa.",
                       **{"class": "raw"}),
        variants.entry("zone, raw", "class_createInstanceFromZone.",
                       create="class_createInstanceFromZone"),
        variants.entry("zone, nonpointer", "zoneobjc_create_nonpointer_in_zone.",
                       create="zoneobjc_create_nonpointer_in_zone"),
    ]
    for name, description, workload, operations, parameters in STAGES:
        suite.add(Case(name=name, description=description, unit="object", group="memory and isa"),
                  Workload(workload, operations, {**common, **parameters}, counted=True), entries)


def _add_messages(suite: Plan, variants: Variants, common: Parameters) -> None:
    entries = [
        variants.entry(name + suffix, f"{function}, as clang compiles {source}{remark}.",
                       create=function, **{"class": kind})
        for suffix, kind, remark in [("", "plain", ""), (", custom allocWithZone:", "custom-alloc",
                                                         ", with an override that calls super")]
        for name, function, source in [("alloc + init", "objc_alloc_init", "[[X alloc] init]"),
                                       ("new", "objc_opt_new", "[X new]")]]
    first = entries[0]
    entries.append(replace(first, name=f"{first.name} (again)", role="twin", twin_of=first.name))
    for own_init, name in enumerate(["inherited init", "own init"]):
        suite.add(Case(name=name, unit="object", group="alloc and new",
                       description=f"Make, use and release an instance of a class with an {name}."),
                  Workload("life", 2_000_000, {**common, "own_init": own_init}, counted=True),
                  entries)


def plan(settings: Settings) -> Plan:
    variants = runtime_variants.find(settings.installation)
    suite = Plan("Zone or calloc with a raw or nonpointer isa; alloc + init against new.", USUAL)
    common: Parameters = {"size": settings.object_size, "destroy": "objc_release"}
    _add_stages(suite, variants, common)
    _add_messages(suite, variants, common)
    return suite
