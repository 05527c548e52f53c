"""Where this copy of zonebench keeps its programs, and how they were built."""

from dataclasses import dataclass
from pathlib import Path

from .errors import UserError


@dataclass(frozen=True)
class Installation:
    programs: Path  # The build's bench folder, or its installed copy.
    libraries: Path  # The folder of libzonealloc-override.so.
    architecture: str
    emulator: tuple[str, ...]  # The words that run a cross-built program; empty when native.
    versions: dict[str, str]

    def program(self, name: str) -> Path:
        path = self.programs / name
        if not path.exists():
            raise UserError(f"{path} is missing: build or install the project again")
        return path
