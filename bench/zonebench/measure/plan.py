"""What a suite asks to have measured: rows of work, and who enters each row."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Iterable, Mapping, Optional, Sequence, Union

from ..errors import UserError
from ..installation import Installation
from ..results import Case, Contender, Role, Suite, SuiteKind
from .allocators import BASELINE, OURS, Allocator

Parameters = Mapping[str, Union[int, str]]
QUICK_SHARE = 4


@dataclass(frozen=True)
class Settings:
    """The user's choices, for suites to plan by."""

    installation: Installation
    allocators: Sequence[Allocator]
    quick: bool = False
    seed: int = 1
    sizes: tuple[int, int] = (16, 256)
    object_size: int = 48
    builds: Mapping[str, Path] = field(default_factory=dict)

    @property
    def baseline(self) -> str:
        names = [allocator.name for allocator in self.allocators]
        return BASELINE if BASELINE in names else names[0]

    @property
    def subject(self) -> Optional[str]:
        return OURS if any(allocator.name == OURS for allocator in self.allocators) else None

    @property
    def mixed_sizes(self) -> Parameters:
        return {"min": self.sizes[0], "max": self.sizes[1]}

    def entries(self, program: str, **parameters: Union[int, str]) -> list["Entry"]:
        """One of our programs under each chosen allocator."""
        return [Entry(allocator.name, allocator, self.installation.program(program), parameters)
                for allocator in self.allocators]


@dataclass(frozen=True)
class Entry:
    """How one contender runs a row. Contenders may differ in allocator, program or parameters."""

    name: str
    allocator: Allocator
    program: Optional[Path] = None  # Linked with the harness; None when the row is a Program.
    parameters: Parameters = field(default_factory=dict)  # These win over the workload's.
    role: Role = "entrant"
    description: str = ""
    version: Optional[str] = None  # The allocator's, unless given.
    twin_of: Optional[str] = None

    def contender(self) -> Contender:
        return Contender(
            name=self.name, role=self.role, twin_of=self.twin_of, description=self.description,
            version=self.allocator.version if self.version is None else self.version,
            library=self.allocator.library, environment=dict(self.allocator.environment))


@dataclass(frozen=True)
class Workload:
    """A workload of the C harness, which times itself."""

    name: str
    operations: int  # --quick does a quarter, so there must be at least four for each thread.
    parameters: Parameters = field(default_factory=dict)
    counted: bool = False  # Worth counting instructions for: one thread, and little to set up.
    traces_memory: bool = False  # Gives a memory series in place of a time, and runs only once.

    def command(self, entry: Entry, seed: int, operations: int) -> list[str]:
        common: Parameters = {"operations": operations, "seed": seed}
        parameters = {**common, **self.parameters, **entry.parameters}
        return [str(entry.program), self.name,
                *(f"{name}={value}" for name, value in parameters.items())]

    def timed_command(self, entry: Entry, settings: Settings) -> list[str]:
        share = QUICK_SHARE if settings.quick and not self.traces_memory else 1
        return self.command(entry, settings.seed, self.operations // share)


@dataclass(frozen=True)
class Program:
    """A whole program, which hyperfine times."""

    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    checks_output: bool = True


@dataclass
class Row:
    case: Case
    work: Union[Workload, Program]
    entries: list[Entry]


@dataclass
class Plan:
    description: str
    baseline: str  # What a user has without choosing.
    subject: Optional[str] = None  # Whom the findings are about; None ranks everyone alike.
    kind: SuiteKind = "synthetic"
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # What was left out, and why.
    versions: dict[str, str] = field(default_factory=dict)

    def add(self, case: Case, work: Union[Workload, Program], entries: Iterable[Entry]) -> None:
        self.rows.append(Row(case, work, list(entries)))

    def enter_twin(self) -> None:
        """Enters one contender a second time in each timed row, to show the noise."""
        original = self.subject or self.baseline
        for row in self.rows:
            if not (isinstance(row.work, Workload) and row.work.traces_memory):
                row.entries += [
                    replace(entry, name=f"{original} (again)", role="twin", twin_of=original)
                    for entry in row.entries if entry.name == original]

    def record(self, name: str) -> Suite:
        """The suite as it is stored. It shares the rows' cases, which measuring fills in."""
        contenders: dict[str, Contender] = {}
        for row in self.rows:
            names = [entry.name for entry in row.entries]
            for entry in row.entries:
                if names.count(entry.name) > 1:
                    raise UserError(f"suite {name} already has a contender called {entry.name!r}: "
                                    "choose another name")
                contenders.setdefault(entry.name, entry.contender())
        # A filter can leave only rows that the baseline or the subject does not enter.
        return Suite(
            name=name, description=self.description, kind=self.kind,
            baseline=self.baseline if self.baseline in contenders else next(iter(contenders)),
            subject=self.subject if self.subject in contenders else None,
            contenders=list(contenders.values()), cases=[row.case for row in self.rows])
