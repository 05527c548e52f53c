"""Adds instructions per operation to the rows that ask for them. Counts do not vary as times do."""

import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Generator, Sequence

from ..installation import Installation
from ..results import Measurement
from . import callgrind, process, qemu
from .allocators import command_under
from .observation import workload_facts
from .plan import Entry, Row, Settings, Workload

SECTION = "measured_section"  # As in the harness's main.c.
OPERATIONS = 8192  # Enough for hundreds of refills.
TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Count:
    row: Row
    work: Workload
    entry: Entry


def missing_tools(installation: Installation) -> list[str]:
    tools = installation.emulator[:1] or ("valgrind", "objdump")
    return [tool for tool in tools if not shutil.which(tool)]


def counts_wanted(rows: Sequence[Row]) -> list[Count]:
    return [Count(row, row.work, entry) for row in rows for entry in row.entries
            if isinstance(row.work, Workload) and row.work.counted and entry.role != "twin"]


def count_all(counts: Sequence[Count], settings: Settings,
              notes: list[str]) -> Generator[str, None, None]:
    """Uses every core, so nothing may be timed meanwhile. Yields a label after each process."""
    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    try:
        futures = [pool.submit(_count, each, each.row.case.measurement(each.entry.name), settings)
                   for each in counts]
        for count, future in zip(counts, futures):
            try:
                future.result()
            except process.Failed as failure:
                note = f"Instruction counts are missing for {count.entry.name}: {failure}."
                if note not in notes:
                    notes.append(note)
            yield "counting instructions"
    finally:
        pool.shutdown(cancel_futures=True)


def _count(count: Count, measurement: Measurement, settings: Settings) -> None:
    installation, allocator = settings.installation, count.entry.allocator
    with tempfile.TemporaryDirectory(prefix="zonebench-") as folder:
        log = Path(folder, "log")
        counter = qemu.options(log) if installation.emulator else callgrind.command(SECTION, log)
        words = counter + count.work.command(count.entry, settings.seed, OPERATIONS)
        finished = process.run(*command_under(installation, allocator.variables(), words),
                               timeout=TIMEOUT_SECONDS)
        operations = int(workload_facts(finished, allocator)["operations"])
        if installation.emulator:
            instructions = qemu.instructions_within(SECTION, log)
        else:
            profile = callgrind.read_profile(log)
            instructions = sum(profile.values())
            if not instructions:
                raise process.Failed("exit-status", f"the program has no symbol {SECTION}")
            measurement.code_bytes = callgrind.hot_code_bytes(profile, operations)
    measurement.instructions = round(instructions / operations, 1)
    measurement.served_by = allocator.served_by
