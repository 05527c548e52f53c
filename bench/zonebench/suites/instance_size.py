"""Suite `instance-size`: the three ways in which the runtime finds the size of an instance."""

from dataclasses import replace

from ..measure.plan import Parameters, Plan, Settings, Workload
from ..results import Case
from . import runtime_variants

# A multiple of 16, so that every path asks for the same size.
INSTANCE_BYTES = 48
EXTRA_BYTES = 16
CLASS_COUNTS = {"one class": 1, "4,096 classes": 4096, "16,384 classes": 16384}

# A contender, what it is, its path in size_alone.c, its variant, and whether it has extra bytes.
PATHS = [
    ("mask", "The cached size, when the extra bytes are a constant 0.", "mask", None, False),
    ("align16", "The cached size plus extra bytes, rounded up.", "align16", None, True),
    ("slow", "No cached size: the class's record is read.", "slow", "slow-size", False),
    ("slow, extra bytes", "The same, plus extra bytes.", "slow-extra", "slow-size", True),
]


def plan(settings: Settings) -> Plan:
    variants = runtime_variants.find(settings.installation)
    alone, whole = [], []
    for name, description, path, variant, has_extra in PATHS:
        extra: Parameters = {"extra": EXTRA_BYTES} if has_extra else {}
        entry = variants.entry(name, description, variant)
        alone.append(replace(entry, parameters={**extra, "path": path}))
        whole.append(replace(entry, parameters=extra or {"create": "objc_alloc"}))
    alone.append(replace(variants.entry("empty loop", "Only fetches the class.", path="none"),
                         role="floor"))

    suite = Plan("fastInstanceSize's mask and align16, against the slow path.", "slow", "mask")
    for group, description, workload, operations, entries in [
        ("alone", "Work out the size", "size_alone", 12_000_000, alone),
        ("in an allocation", "Make and destroy an instance (by objc_alloc, or with extra bytes by "
                             "class_createInstance)", "life", 2_000_000, whole),
    ]:
        for label, count in CLASS_COUNTS.items():
            # An emulator logs the making of every class, and the count is that of one class.
            counted = count == 1 or not settings.installation.emulator
            suite.add(Case(name=f"{group}: {label}", group=group, unit="object",
                           description=f"{description}, for {label} of {INSTANCE_BYTES} bytes."),
                      Workload(workload, operations, {"size": INSTANCE_BYTES, "classes": count},
                               counted=counted), entries)
    return suite
