"""Writes every form of a report into a folder."""

import re
from collections import Counter
from pathlib import Path
from typing import Sequence

from ..errors import UserError
from ..privacy import anonymised
from ..results import Results
from . import markup, spreadsheet
from .document import SVG_OPENING, all_charts
from .runs import analyse


def write_reports(all_results: Sequence[Results], folder: Path) -> Path:
    """Writes report.html, whose path it returns, report.md, two CSV files and charts/*.svg."""
    # Loading matplotlib takes longer than all that the terminal summary does.
    from .outline import outline

    runs = analyse([anonymised(results) for results in all_results])
    document = outline(runs)
    contents = {
        "report.html": markup.html(document),
        "report.md": markup.markdown(document),
        "summary.csv": spreadsheet.summary_csv(runs),
        "samples.csv": spreadsheet.samples_csv(runs),
    }
    uses: Counter[str] = Counter()
    for chart in all_charts(document.sections):
        stem = "-".join(re.findall("[a-z0-9]+", chart.name.lower()))[:100]
        uses[stem] += 1
        contents[f"charts/{stem}{f'.{uses[stem]}' if uses[stem] > 1 else ''}.svg"] = chart.svg
    try:
        _remove_earlier_charts(folder / "charts")
        for name, text in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, "utf-8")
    except OSError as error:
        raise UserError(f"cannot write the report to {folder}: {error.strerror}") from error
    return folder / "report.html"


def _remove_earlier_charts(folder: Path) -> None:
    """A chart left from other results would pass for one of these. Anyone else's files stay."""
    for path in folder.glob("*.svg"):
        if path.is_file() and path.read_bytes().startswith(SVG_OPENING.encode()):
            path.unlink()
