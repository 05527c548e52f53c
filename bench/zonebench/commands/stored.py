"""`zonebench report` and `zonebench diff`, which work from stored results."""

from argparse import Namespace
from pathlib import Path

from .. import results
from ..errors import UserError
from ..installation import Installation
from . import session

EXIT_REGRESSED = 1


def _file_of(path: Path) -> Path:
    return path / "results.json" if path.is_dir() else path


def report(options: Namespace, _: Installation) -> int:
    files = [_file_of(path) for path in options.results]
    runs = [results.load(file) for file in files]
    is_own_folder = len(files) == 1 and files[0].name == "results.json"
    folder = options.output or (files[0].parent if is_own_folder else session.new_folder_name())
    resident = folder / "results.json"
    if resident.exists() and not any(resident.samefile(file) for file in files):
        raise UserError(f"{folder} holds another run's report: give -o a new folder")

    from ..report import terminal_summary, write_reports  # Slow to import.
    print("\n\n".join(terminal_summary(run) for run in runs), flush=True)
    print(f"\nReport: {write_reports(runs, folder)}")
    return 0


def diff(options: Namespace, _: Installation) -> int:
    old, new = results.load(options.old), results.load(options.new)

    from ..diff import diff_results  # Slow to import.
    difference = diff_results(old, new, options.threshold / 100)
    print(difference.text)
    return EXIT_REGRESSED if difference.regressed else 0
