"""Runs one contender once on one row, and checks that the figures are that contender's."""

import hashlib
import json
import shlex
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Mapping, Optional, Sequence

from .. import results
from ..errors import UserError
from ..installation import Installation
from . import process
from .allocators import Allocator
from .plan import Program

EXIT_WRONG_RESULT = 3  # As in harness.h.
ERRORS_KEPT_BYTES = 4096

METRICS = (results.TIME, results.CPU_TIME, results.PEAK_MEMORY, results.LAZY_FREE,
           results.MINOR_FAULTS, results.MAJOR_FAULTS,
           results.LATENCY_P50, results.LATENCY_P99, results.LATENCY_P999)


@dataclass(frozen=True)
class Observation:
    metrics: dict[str, float]
    checksum: str
    memory_series: list[results.MemoryPoint] = field(default_factory=list)


def _metrics(facts: Mapping[str, str]) -> dict[str, float]:
    return {name: float(facts[name]) for name in METRICS if name in facts}


def workload_facts(finished: process.Finished, allocator: Allocator) -> dict[str, str]:
    """What a harness program printed, once it is known to have succeeded on this allocator."""
    if finished.status == EXIT_WRONG_RESULT:
        raise process.Failed("wrong-result", finished.last_error)
    finished.require_success()
    facts = finished.facts
    if "served_by" not in facts:
        raise process.Failed("exit-status", "the process ended without reporting")
    allocator.require_served(facts["served_by"])
    return facts


def observe_workload(command: Sequence[str], allocator: Allocator,
                     timeout: Optional[float]) -> Observation:
    finished = process.run(command, allocator.variables(), timeout)
    facts = workload_facts(finished, allocator)
    points = [line.split(" ", 3)[1:] for line in finished.output.splitlines()
              if line.startswith("memory_point ")]
    return Observation(_metrics(facts), facts["checksum"], [
        results.MemoryPoint(seconds=float(seconds), rss_bytes=float(size), phase=phase)
        for seconds, size, phase in points])


def observe_program(installation: Installation, program: Program, allocator: Allocator,
                    timeout: Optional[float]) -> Observation:
    with tempfile.TemporaryDirectory(prefix="zonebench-") as name:
        folder = Path(name)
        witness = folder / "witness"
        witness.touch()
        variables = {**program.environment, "ZONEBENCH_WITNESS": str(witness),
                     **allocator.variables(installation.program("libwitness.so"))}
        launch = [str(installation.program("launch")), name,
                  *map("=".join, variables.items()), "--", *program.command]
        seconds = _hyperfine(launch, folder / "times.json", timeout)

        usage = process.Finished(0, (folder / "usage").read_text(), "").facts
        process.Finished(int(usage["status"]), "", _tail(folder / "stderr")).require_success()
        _require_witnessed(witness, program, allocator)
        return Observation({results.TIME: seconds * 1e9, **_metrics(usage)},
                           _digest(folder / "stdout") if program.checks_output else "")


def _hyperfine(command: Sequence[str], export: Path, timeout: Optional[float]) -> float:
    """One run at a time, because hyperfine cannot interleave its commands."""
    finished = process.run(["hyperfine", "--shell=none", "--runs=1", "--style=none",
                            f"--export-json={export}", shlex.join(command)], {}, timeout)
    if finished.status != 0:
        raise UserError(f"hyperfine failed: {finished.last_error}")
    return float(json.loads(export.read_bytes())["results"][0]["times"][0])


def _require_witnessed(witness: Path, program: Program, allocator: Allocator) -> None:
    testimony = dict.fromkeys(witness.read_text(errors="replace").splitlines())
    if not testimony:
        raise process.Failed("not-served", f"{program.command[0]} is static or set-user-ID, so no "
                                           "library can be preloaded into it")
    for line in testimony:
        provider, _, name = line.partition("\t")
        allocator.require_served(provider, name)


def _tail(path: Path) -> str:
    with path.open("rb") as stream:
        stream.seek(max(0, path.stat().st_size - ERRORS_KEPT_BYTES))
        return stream.read().decode(errors="replace")


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
