"""The data model of results.json, and the only code that reads or writes that file.

A stored file holds raw measurements and nothing derived from them, so later releases can apply
better statistics to old runs. Changing a stored field means a new VERSION and a migration.
"""

import json
import os
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any, Iterable, Iterator, Literal, Optional

from pydantic import BaseModel, ValidationError, confloat, conint, constr

from .errors import UserError
from .privacy import anonymised

FORMAT = "zonebench-results"
VERSION = 1
LARGEST_FILE_BYTES = 64 << 20

# Keys of Sample.metrics. Less is better for all of them.
TIME = "time_ns"  # Wall time for one Case.unit.
CPU_TIME = "cpu_time_ns"  # User plus system time for one Case.unit.
PEAK_MEMORY = "peak_rss_bytes"
LAZY_FREE = "lazy_free_bytes"
MINOR_FAULTS = "minor_faults"
MAJOR_FAULTS = "major_faults"
LATENCY_P50 = "p50_ns"
LATENCY_P99 = "p99_ns"
LATENCY_P999 = "p999_ns"

if TYPE_CHECKING:
    Amount = float
    Count = int
    Name = str
else:
    Amount = confloat(ge=0, le=1e18, allow_inf_nan=False)
    Count = conint(ge=0, le=10**18)
    Name = constr(min_length=1)

# entrant: competes. variant: another way to use the subject, never counted as its rival.
# twin: an entrant entered again to show the noise. floor: does no work, so nobody can beat it.
Role = Literal["entrant", "variant", "twin", "floor"]
SuiteKind = Literal["synthetic", "programs", "compare"]
FailureKind = Literal["crash", "timeout", "exit-status", "wrong-result", "not-served"]


class Record(BaseModel):
    class Config:
        # A misspelt key would otherwise drop data in silence.
        extra = "forbid"
        # Callers keep filling the records that they have put into a parent.
        copy_on_model_validation = "none"


class Machine(Record):
    architecture: Name
    cpu: str = ""
    cores: Count = 0
    memory_bytes: Count = 0
    page_bytes: Count = 0
    system: str = ""
    kernel: str = ""
    libc: str = ""
    huge_pages: str = ""
    emulator: str = ""  # When set, the run may hold counts but no samples.


class Method(Record):
    command: list[str] = []
    rounds: Count = 0
    seed: Optional[int] = None
    quick: bool = False
    notes: list[str] = []


class Contender(Record):
    """An allocator, a build variant or a code path."""

    name: Name
    role: Role = "entrant"
    twin_of: Optional[str] = None
    description: str = ""
    version: str = ""
    library: str = ""  # What LD_PRELOAD held; empty when nothing was preloaded.
    environment: dict[str, str] = {}
    disqualified: str = ""  # The reason. None of its figures are then shown.


class Sample(Record):
    """One process. Samples of a case with the same round ran close together in time."""

    round: Count
    metrics: dict[str, Amount]


class Failure(Record):
    kind: FailureKind
    detail: str = ""
    round: Optional[int] = None


class MemoryPoint(Record):
    seconds: Amount
    rss_bytes: Amount
    phase: str = ""


class Measurement(Record):
    """All that is known of one contender on one case."""

    contender: Name
    served_by: str = ""  # The library that the measured process found behind its allocations.
    samples: list[Sample] = []
    instructions: Optional[Amount] = None  # For one Case.unit.
    code_bytes: Optional[Count] = None
    memory_series: list[MemoryPoint] = []
    failures: list[Failure] = []


class SweepPoint(Record):
    """Places a case on a curve; the cases of a suite with the same title form one chart."""

    title: Name
    axis: Name  # "bytes", "threads", "objects" or another plural noun.
    value: Amount


class Case(Record):
    name: Name
    description: str = ""
    unit: Name = "operation"
    group: str = ""  # Each group of a suite has its own table and geometric mean.
    scored: bool = True  # False keeps a row, such as the empty loop, out of means and findings.
    sweep: Optional[SweepPoint] = None
    measurements: list[Measurement] = []

    def measurement(self, contender: str) -> Measurement:
        """Returns the contender's measurement, adding an empty one the first time."""
        for measurement in self.measurements:
            if measurement.contender == contender:
                return measurement
        self.measurements.append(Measurement(contender=contender))
        return self.measurements[-1]


class RequestSizes(Record):
    """Requests above the previous bucket's bound and up to this one's; None is unbounded."""

    up_to_bytes: Optional[Count] = None
    requests: Count


class Suite(Record):
    name: Name
    description: str = ""
    kind: SuiteKind = "synthetic"
    baseline: Name  # What a user has without choosing.
    subject: Optional[str] = None  # Whom the findings are about; None ranks everyone alike.
    contenders: list[Contender]
    cases: list[Case] = []
    command: list[str] = []  # The user's program, in a suite of kind "compare".
    request_sizes: list[RequestSizes] = []


class Results(Record):
    started: str  # ISO 8601.
    seconds: Amount = 0
    complete: bool = False  # Set last, so that a run that dies is known as interrupted.
    machine: Machine
    method: Method
    versions: dict[str, str] = {}
    suites: list[Suite] = []


def save(results: Results, path: Path) -> None:
    """Replaces the file in one step: a reader or a crash sees the old contents or the new."""
    document = {"format": FORMAT, "version": VERSION, **vars(anonymised(results))}
    text = json.dumps(document, default=vars, allow_nan=False, separators=(",", ":"))
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8") as stream:
            stream.write(text + "\n")
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()


def load(path: Path) -> Results:
    """Reads a results file, or the results.json of a folder. Any fault is a UserError."""
    if path.is_dir():
        path /= "results.json"
    document = _read_json(path)
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise UserError(f"{path} is not a zonebench results file")
    version = document.pop("version", None)
    if isinstance(version, int) and version > VERSION:
        raise UserError(f"{path} has format version {version}, newer than this zonebench reads "
                        f"({VERSION}); upgrade zonebench")
    if version != VERSION:
        raise UserError(f"{path} is damaged: unknown format version {version!r}")
    try:
        results = Results.parse_obj(document)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part) for part in first["loc"])
        raise UserError(f"{path} is damaged at {place!r}: {first['msg']}") from error
    for contradiction in _contradictions(results):
        raise UserError(f"{path} is damaged: {contradiction}")
    return results


def _read_json(path: Path) -> Any:
    try:
        with path.open("rb") as stream:
            content = stream.read(LARGEST_FILE_BYTES + 1)
        if len(content) > LARGEST_FILE_BYTES:
            raise UserError(f"{path} is over the limit of {LARGEST_FILE_BYTES >> 20} MiB")
        return json.loads(content)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is truncated or is not JSON: {error}") from error


def _repeated(what: str, names: Iterable[object]) -> Iterator[str]:
    return (f"{what} {name!r} appears twice" for name, count in Counter(names).items() if count > 1)


def _contradictions(results: Results) -> Iterator[str]:
    yield from _repeated("suite", (suite.name for suite in results.suites))
    for suite in results.suites:
        where = f"in suite {suite.name!r},"
        names = [contender.name for contender in suite.contenders]
        yield from _repeated(f"{where} contender", names)
        yield from _repeated(f"{where} case", (case.name for case in suite.cases))
        mentioned = [suite.baseline, suite.subject, *(each.twin_of for each in suite.contenders)]
        for case in suite.cases:
            measured = [measurement.contender for measurement in case.measurements]
            mentioned += measured
            yield from _repeated(f"{where} case {case.name!r}, contender", measured)
            for measurement in case.measurements:
                yield from _repeated(f"{where} case {case.name!r}, round",
                                     (sample.round for sample in measurement.samples))
                if results.machine.emulator and measurement.samples:
                    yield f"{where} case {case.name!r} was timed under emulation"
        for name in mentioned:
            if name is not None and name not in names:
                yield f"{where} {name!r} is not a contender"
