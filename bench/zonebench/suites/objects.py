"""Suite `objects`: the calloc workloads on instances, from a zone and from each allocator."""

from dataclasses import replace

from ..measure.plan import Entry, Plan, Settings
from ..option_values import SMALLEST_OBJECT
from . import runtime_variants, small_objects

ISA_BYTES = 8


def _ivar_bytes(instance_bytes: int) -> int:
    return max(SMALLEST_OBJECT, instance_bytes - ISA_BYTES)


def plan(settings: Settings) -> Plan:
    variants = runtime_variants.find(settings.installation)
    entries = [replace(entry, description="The runtime calls the preloaded calloc and free.")
               for entry in settings.entries("runtime/instances-system")]
    entries += [
        Entry("as built", variants.configured_allocator(),
              settings.installation.program("runtime/instances-configured"), role="variant",
              description=f"This build's libzoneobjc: {variants.options}."),
        replace(variants.entry("in a zone", "class_createInstanceFromZone on a created zone.",
                               create="class_createInstanceFromZone"), role="variant"),
    ]
    suite = Plan("Instances from class_createInstance, each used and given to object_dispose. "
                 "Sizes are those of the ivars, which follow an 8-byte isa.",
                 settings.baseline, settings.subject)
    smallest, largest = map(_ivar_bytes, settings.sizes)
    small_objects.add_rows(suite, replace(settings, sizes=(smallest, largest),
                                          object_size=_ivar_bytes(settings.object_size)), entries)
    return suite
