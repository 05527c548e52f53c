"""The variants of the object runtime that bench/runtime/meson.build made for this build."""

import json
from dataclasses import dataclass
from typing import Optional, Union

from ..installation import Installation
from ..measure import allocators
from ..measure.allocators import Allocator
from ..measure.plan import Entry


@dataclass(frozen=True)
class Variants:
    installation: Installation
    zonealloc: Allocator  # This build's: the variants are linked to it, so no other may stand in.
    allocator: str  # The build's -Dallocator.
    branch_hints: str
    compiler: str  # The one that built the project.
    compilers: dict[str, str]  # This and the two below are versions, empty for what is absent.
    objective_c: str
    gnustep: str

    def entry(self, name: str, description: str, variant: Optional[str] = None,
              **parameters: Union[int, str]) -> Entry:
        """The C workloads on a variant that uses zonealloc; by default, with default options."""
        program = self.installation.program(f"runtime/instances-{variant or self.compiler + '-on'}")
        return Entry(name, self.zonealloc, program, parameters, description=description)

    def configured_allocator(self) -> Allocator:
        """What to preload so that the whole process uses the allocator of the build's runtime."""
        return allocators.find(self.installation,
                               allocators.ALIASES.get(self.allocator, self.allocator))

    @property
    def options(self) -> str:
        return f"-Dallocator={self.allocator} -Dbranch_hints={self.branch_hints}"


def find(installation: Installation) -> Variants:
    facts = json.loads(installation.program("runtime/variants.json").read_bytes())
    return Variants(installation, allocators.find(installation, allocators.OURS), **facts)
