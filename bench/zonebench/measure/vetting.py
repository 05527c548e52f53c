"""Looks at a user's program on glibc before it is compared: whether it can be, and what it asks."""

import re
import tempfile
from array import array
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Optional

from ..errors import UserError
from ..installation import Installation
from ..results import TIME, RequestSizes
from . import process
from .allocators import Allocator
from .observation import observe_program
from .plan import Program

BUCKETS = 65  # As in census.c: bucket N holds sizes up to 2**N.
FIRST_BUCKET, LAST_BUCKET = 4, 30
# With fewer requests than this within reach, what is out of reach must be the real program.
ENOUGH_REQUESTS = 100_000


@dataclass(frozen=True)
class Vetted:
    seconds: float
    request_sizes: list[RequestSizes]
    warnings: list[str]


def _seconds_on(installation: Installation, program: Program, allocator: Allocator,
                timeout: Optional[float]) -> float:
    try:
        return observe_program(installation, program, allocator, timeout).metrics[TIME] / 1e9
    except process.Failed as failure:
        if failure.kind == "not-served":
            raise UserError(f"this program's allocator cannot be replaced: {failure}") from failure
        raise UserError(f"the command fails on {allocator.name}: {failure}") from failure


def vet(installation: Installation, program: Program, glibc: Allocator,
        timeout: Optional[float]) -> Vetted:
    """Runs it twice, which also fills the file cache."""
    seconds = _seconds_on(installation, program, glibc, timeout)
    census = str(installation.program("libcensus.so"))
    with tempfile.TemporaryDirectory(prefix="zonebench-") as folder:
        buckets, starts = Path(folder, "buckets"), Path(folder, "starts")
        buckets.write_bytes(array("Q", [0] * BUCKETS))
        starts.touch()
        counting = replace(glibc, library=census, served_by=census, environment={
            **glibc.environment, "ZONEBENCH_CENSUS": str(buckets), "ZONEBENCH_STARTS": str(starts)})
        _seconds_on(installation, program, counting, timeout)
        requests = list(array("Q", buckets.read_bytes()))
        unreached = _unreached(starts.read_text(errors="replace"))

    warnings = []
    if unreached:
        cause = (f"it starts {', '.join(unreached[:3])}, which no library can be preloaded into "
                 "(static, set-user-ID or given a cleared environment)")
        if sum(requests) < ENOUGH_REQUESTS:
            raise UserError(f"this command's allocator cannot be replaced: {cause}")
        warnings.append(f"Part of the command kept its own allocator: {cause}.")
    return Vetted(seconds, _histogram(requests), warnings)


def _unreached(log: str) -> list[str]:
    """Reads the log of starts.c. A spawned child may write its line before its parent does."""
    awaited: dict[str, str] = {}
    loaded = set()
    for event, process_id, program in re.findall(r"^(\w+) (\d+) (.*)$", log, re.MULTILINE):
        if event == "loaded":
            loaded.add(process_id)
            awaited.pop(process_id, None)
        elif event == "exec" or process_id not in loaded:
            awaited[process_id] = program
    return sorted(set(awaited.values()))


def _histogram(requests: list[int]) -> list[RequestSizes]:
    sizes = [RequestSizes(up_to_bytes=1 << FIRST_BUCKET, requests=sum(requests[:FIRST_BUCKET + 1])),
             *(RequestSizes(up_to_bytes=1 << bucket, requests=requests[bucket])
               for bucket in range(FIRST_BUCKET + 1, LAST_BUCKET + 1)),
             RequestSizes(up_to_bytes=None, requests=sum(requests[LAST_BUCKET + 1:]))]
    while sizes and not sizes[-1].requests:
        sizes.pop()
    return sizes
