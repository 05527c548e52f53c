"""Starts a measured process, and makes sure that nothing of it outlives the measurement."""

import contextlib
import os
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from typing import Mapping, Optional, Sequence

from ..errors import UserError
from ..results import FailureKind

LONGEST_DETAIL = 200


class Failed(Exception):
    """A measured process gave no figures that can be trusted."""

    def __init__(self, kind: FailureKind, detail: str) -> None:
        super().__init__(detail)
        self.kind: FailureKind = kind


@dataclass(frozen=True)
class Finished:
    status: int  # Negative for a signal.
    output: str
    errors: str

    @property
    def facts(self) -> dict[str, str]:
        """The `name value` lines that zonebench's C programs print."""
        return dict(line.partition(" ")[::2] for line in self.output.splitlines())

    @property
    def last_error(self) -> str:
        return self.errors.strip().rpartition("\n")[2][:LONGEST_DETAIL]

    def require_success(self) -> None:
        said = f" ({self.last_error})" if self.last_error else ""
        if self.status < 0:
            raise Failed("crash", f"{signal.strsignal(-self.status)}{said}")
        if self.status > 0:
            raise Failed("exit-status", f"exit status {self.status}{said}")


def run(command: Sequence[str], environment: Mapping[str, str],
        timeout: Optional[float]) -> Finished:
    """The process gets a session of its own: Ctrl-C must not reach it and pass for a crash."""
    inherited = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        try:
            child = subprocess.Popen(
                command, env={**inherited, **environment}, start_new_session=True, errors="replace",
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors)
        except OSError as error:
            raise UserError(f"cannot run {command[0]}: {error.strerror}") from error
        with child:
            try:
                output, _ = child.communicate(timeout=timeout)
            except subprocess.TimeoutExpired:
                raise Failed("timeout", f"still running after {timeout:.3g} s") from None
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)
        errors.seek(0)
        return Finished(child.returncode, output, errors.read())


def first_line(command: Sequence[str]) -> str:
    """What a tool says first, for asking its version."""
    return run(command, {}, timeout=None).output.strip().partition("\n")[0]
