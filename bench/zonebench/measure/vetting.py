"""Looks at a user's program on glibc before it is compared: whether it can be, and what it asks."""

import tempfile
from array import array
from dataclasses import replace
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


def _seconds_on(installation: Installation, program: Program, allocator: Allocator,
                timeout: Optional[float]) -> float:
    try:
        return observe_program(installation, program, allocator, timeout).metrics[TIME] / 1e9
    except process.Failed as failure:
        if failure.kind == "not-served":
            raise UserError(f"this program's allocator cannot be replaced: {failure}") from failure
        raise UserError(f"the command fails on {allocator.name}: {failure}") from failure


def vet(installation: Installation, program: Program, glibc: Allocator,
        timeout: Optional[float]) -> tuple[float, list[RequestSizes]]:
    """Runs it twice, which also fills the file cache. Returns its seconds and request sizes."""
    seconds = _seconds_on(installation, program, glibc, timeout)
    census = str(installation.program("libcensus.so"))
    with tempfile.NamedTemporaryFile(prefix="zonebench-") as buckets:
        buckets.truncate(BUCKETS * array("Q").itemsize)
        counting = replace(glibc, library=census, served_by=census,
                           environment={**glibc.environment, "ZONEBENCH_CENSUS": buckets.name})
        _seconds_on(installation, program, counting, timeout)
        requests = array("Q", Path(buckets.name).read_bytes())
    return seconds, _histogram(list(requests))


def _histogram(requests: list[int]) -> list[RequestSizes]:
    sizes = [RequestSizes(up_to_bytes=1 << FIRST_BUCKET, requests=sum(requests[:FIRST_BUCKET + 1])),
             *(RequestSizes(up_to_bytes=1 << bucket, requests=requests[bucket])
               for bucket in range(FIRST_BUCKET + 1, LAST_BUCKET + 1)),
             RequestSizes(up_to_bytes=None, requests=sum(requests[LAST_BUCKET + 1:]))]
    while sizes and not sizes[-1].requests:
        sizes.pop()
    return sizes
