"""What every measuring command shares: a new folder, a progress bar, saved results and a report."""

import contextlib
import datetime
import signal
import sys
import time
from argparse import Namespace
from pathlib import Path
from typing import Generator, Optional

from tqdm import tqdm

from .. import results
from ..errors import UserError
from ..installation import Installation
from ..measure import machine

SAVE_EVERY_SECONDS = 3
EXIT_INTERRUPTED = 130


def new_folder_name() -> Path:
    stamp = datetime.datetime.now().strftime("%Y-%m-%d-%H%M%S")
    folder, number = Path("results", stamp), 1
    while folder.exists():
        number += 1
        folder = Path("results", f"{stamp}-{number}")
    return folder


def refuse_used(folder: Optional[Path]) -> None:
    """Lets a command fail before it does anything slow."""
    for name in ("results.json", "report.html"):
        if folder and (folder / name).exists():
            raise UserError(f"{folder / name} exists and will not be overwritten: "
                            "give -o a new folder")


def _claim(folder: Path) -> Path:
    path = folder / "results.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
    except OSError as error:
        raise UserError(f"cannot create {path}: {error.strerror}") from error
    return path


def begin(options: Namespace, installation: Installation, rounds: int,
          notes: list[str]) -> results.Results:
    return results.Results(
        started=datetime.datetime.now(datetime.timezone.utc).isoformat(timespec="seconds"),
        machine=machine.describe(installation),
        method=results.Method(command=options.repeatable_command, rounds=rounds, seed=options.seed,
                              quick=options.quick, notes=notes + machine.inherited_tuning()),
        versions={name: version for name, version in installation.versions.items() if version})


def conduct(run: results.Results, folder: Optional[Path], steps: Generator[str, None, None],
            step_count: int) -> int:
    """Takes the steps, which fill in `run`. However it ends, what was measured is kept."""
    folder = folder or new_folder_name()
    path = _claim(folder)
    results.save(run, path)
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    started = saved = time.monotonic()
    # A log gets a few lines, where a terminal gets a moving bar.
    bar = tqdm(total=step_count, unit="run", smoothing=0, leave=False, dynamic_ncols=True,
               mininterval=0.5 if sys.stderr.isatty() else 20, maxinterval=60, miniters=1)
    try:
        with contextlib.suppress(KeyboardInterrupt), bar, contextlib.closing(steps):
            for label in steps:
                bar.set_description(label, refresh=False)
                bar.update()
                if time.monotonic() - saved > SAVE_EVERY_SECONDS:
                    saved = time.monotonic()
                    run.seconds = round(saved - started, 1)
                    results.save(run, path)
            run.complete = True
    finally:
        run.seconds = round(time.monotonic() - started, 1)
        results.save(run, path)

    from ..report import terminal_summary, write_reports  # Slow to import.
    stored = results.load(path)
    print(terminal_summary(stored), *stored.method.notes, sep="\n", flush=True)
    print(f"\nResults: {path}\nReport:  {write_reports([stored], folder)}")
    return 0 if run.complete else EXIT_INTERRUPTED
