"""The look that all charts share, and the step from a matplotlib figure to SVG text."""

import io
import math
import re
import textwrap
import warnings
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, cycle
from typing import Any, Callable, Iterator, Mapping, Optional, Sequence

import matplotlib
from matplotlib import ticker
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .. import wording
from ..results import Suite
from .document import SVG_OPENING, Chart

INK = "#1c2430"
MUTED = "#5b6675"
RULE = "#e1e5ea"
GREY = "#9aa3ae"
# Colours that colour-blind readers can tell apart: six of Okabe and Ito's, two of Paul Tol's.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#882255", "#999933"]
# More shapes than there are colours, so that pairs do not repeat.
MARKERS = "os^DvPX<>"

# Narrow enough that a phone shows the text near its real size.
WIDTH_INCHES = 4.5
LINE_INCHES = 0.19
LINE_CHARACTERS = 56

_SETTINGS = {
    "svg.fonttype": "none", "svg.hashsalt": "zonebench", "text.parse_math": False,
    "font.family": "sans-serif", "font.sans-serif": ["Helvetica", "Arial", "DejaVu Sans"],
    "font.size": 9, "text.color": INK, "axes.labelcolor": MUTED, "axes.edgecolor": "#aab2bd",
    "axes.spines.top": False, "axes.spines.right": False, "axes.axisbelow": True,
    "grid.color": RULE, "xtick.color": MUTED, "ytick.color": MUTED, "lines.markersize": 4.5,
}


@dataclass(frozen=True)
class Style:
    color: str
    marker: str


def palette(names: Sequence[str]) -> dict[str, Style]:
    """The first name, which is the subject's, has its colour to itself."""
    colours = chain(COLOURS[:1], cycle(COLOURS[1:]))
    return {name: Style(colour, marker)
            for name, colour, marker in zip(names, colours, cycle(MARKERS))}


def suite_palette(suite: Suite) -> dict[str, Style]:
    """Twins and floors are grey. The order lets an allocator keep its colour across suites."""
    competing = [each.name for each in suite.contenders if each.role in ("entrant", "variant")]
    competing.sort(key=lambda name: (name != suite.subject, name != suite.baseline, " " in name))
    return {each.name: Style(GREY, "d") for each in suite.contenders} | palette(competing)


def label(text: str, most: int = LINE_CHARACTERS) -> str:
    text = wording.printable(text)
    return text if len(text) <= most else text[:most - 1] + "…"


class Canvas:
    """One plot below a title and a legend. Sizes are fixed, which is faster than fitting them."""

    def __init__(self, title: str, subtitle: str, plot_inches: float,
                 legend: Mapping[str, Style], left_inches: float) -> None:
        self.title = f"{title}. {subtitle}"
        headings = [(line, style) for text, width, style in (
            (title, 48, {"weight": "bold", "size": 10}), (subtitle, 62, {"color": MUTED}))
            for line in textwrap.wrap(wording.printable(text), width, max_lines=4, placeholder="…")]
        names = [label(name, 48) for name in legend]
        columns = max(1, min(4, 64 // (max(map(len, names), default=0) + 6)))
        legend_inches = math.ceil(len(names) / columns) * LINE_INCHES + (0.06 if names else 0)
        heading_inches = 0.1 + len(headings) * LINE_INCHES
        bottom_inches = 0.5
        height = heading_inches + legend_inches + 0.1 + plot_inches + bottom_inches
        self.figure = Figure(figsize=(WIDTH_INCHES, height))
        for position, (line, style) in enumerate(headings):
            self.figure.text(0.025, 1 - (0.22 + position * LINE_INCHES) / height, line, **style)
        if names:
            handles = [Line2D([], [], linestyle="", **vars(style)) for style in legend.values()]
            # matplotlib drops a label that starts with an underscore.
            self.figure.legend(handles, [f" {name}" for name in names], ncol=columns, frameon=False,
                               loc="upper left", bbox_to_anchor=(0.02, 1 - heading_inches / height),
                               borderaxespad=0.2, borderpad=0.1, handlelength=1, handletextpad=0.1,
                               columnspacing=1.2, labelspacing=0.45)
        self.axes = self.figure.add_axes([
            left_inches / WIDTH_INCHES, bottom_inches / height,
            1 - (left_inches + 0.22) / WIDTH_INCHES, plot_inches / height])

    def chart(self, name: str) -> Chart:
        stream = io.StringIO()
        self.figure.savefig(stream, format="svg",
                            metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
        svg = stream.getvalue()
        # Group ids would repeat across the charts of a page, and nothing refers to them.
        body = re.sub(r'<g id="[^"]*"', "<g", svg.partition("<svg")[2])
        return Chart(name, self.title, SVG_OPENING + body)


@contextmanager
def canvas(title: str, subtitle: str, plot_inches: float = 2.4,
           legend: Optional[Mapping[str, Style]] = None,
           left_inches: float = 0.8) -> Iterator[Canvas]:
    # The reader's browser draws the text, so a glyph that matplotlib's font lacks does no harm.
    with matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        warnings.filterwarnings("ignore", "Matplotlib currently does not support")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_SETTINGS)
        yield Canvas(title, subtitle, plot_inches, legend or {}, left_inches)


def write_ticks(axis: Any, write: Callable[[float], str]) -> None:
    axis.set_major_formatter(lambda value, _: wording.without_trailing_zeros(write(abs(value))))
    axis.set_minor_locator(ticker.NullLocator())


def linear_ticks(axis: Any, write: Callable[[float], str], largest: float) -> None:
    # Sizes are written in powers of 1024, so their ticks must be round in those.
    unit = 1024**int(math.log(max(largest, 1), 1024)) if write is wording.size else 1
    ticks = ticker.MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(0, largest / unit) * unit
    axis.set_major_locator(ticker.FixedLocator(ticks))
    write_ticks(axis, write)


def logarithmic_axis(axes: Any, which: str, values: Sequence[float],
                     write: Callable[[float], str]) -> None:
    """Fits the axis to the values, so that one very wide interval cannot flatten the rest."""
    margin = max((max(values) / min(values))**0.08, 1.08)
    low, high = min(values) / margin, max(values) * margin
    axes.set(**{f"{which}scale": "log", f"{which}lim": (low, high)})
    axis = getattr(axes, f"{which}axis")
    if high / low < 7:
        axis.set_major_locator(ticker.MaxNLocator(6, steps=[1, 2, 5, 10]))
    else:
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if high / low < 200 else (1,)))
    write_ticks(axis, write)


def factor_tick(value: float) -> str:
    return f"{value:.3g}×" if value < 1000 else wording.factor(value)
