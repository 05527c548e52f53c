"""Bar charts: a group's headline, and a program's mix of request sizes."""

from dataclasses import dataclass
from itertools import groupby
from typing import Callable, Mapping, Optional, Sequence

from .. import wording
from ..comparison import Comparison, Group
from ..estimates import Interval
from ..results import RequestSizes, Suite
from . import canvas
from .document import Chart


@dataclass(frozen=True)
class Bar:
    name: str
    extent: Interval
    figure: str
    color: str


def bar_chart(name: str, title: str, subtitle: str, bars: Sequence[Bar],
              write: Callable[[float], str],
              legend: Optional[Mapping[str, canvas.Style]] = None) -> Chart:
    longest = max(bar.extent.value for bar in bars)
    end = 1.02 * min(max(bar.extent.high for bar in bars), 1.4 * longest) or 1
    with canvas.canvas(title, subtitle, 0.39 * len(bars), legend, left_inches=0.2) as sheet:
        axes = sheet.axes
        positions = range(len(bars))
        axes.barh(positions, [bar.extent.value for bar in bars], 0.36,
                  color=[bar.color for bar in bars])
        axes.hlines(positions, [bar.extent.low for bar in bars], [bar.extent.high for bar in bars],
                    color=canvas.INK, linewidth=1.2)
        for position, bar in enumerate(bars):
            axes.text(0, position - 0.3, canvas.label(bar.name, 52 - len(bar.figure)))
            axes.text(end, position - 0.3, bar.figure, ha="right")
        axes.set(xlim=(0, end), ylim=(len(bars) - 0.6, -0.7), yticks=[])
        axes.spines.left.set_visible(False)
        canvas.linear_ticks(axes.xaxis, write, end)
        return sheet.chart(name)


def reference_bar(comparison: Comparison, color: str) -> Bar:
    return Bar(comparison.reference, Interval(1, 1, 1), wording.factor(1), color)


def mean_bar(comparison: Comparison, name: str, color: str) -> Bar:
    """A contender's geometric mean. One that lacks rows says so, as it compares less well."""
    rows, mean = len(comparison.scored_rows), comparison.means[name]
    value = mean.estimate.value
    return Bar(name if mean.rows == rows else f"{name}, {mean.rows} of {rows} rows",
               mean.estimate.interval() or Interval(value, value, value),
               f"{mean.text} {wording.factor_range(mean.estimate)}".rstrip(), color)


def headline_chart(group: Group, comparison: Comparison) -> Optional[Chart]:
    metric, rows = comparison.metric, comparison.scored_rows
    styles = canvas.suite_palette(group.suite)
    intervals = "" if metric.is_exact else " Lines show the uncertainty."
    write: Callable[[float], str]
    if len(rows) > 1 and comparison.means:
        reference = comparison.reference
        bars = [reference_bar(comparison, styles[reference].color)]
        bars += [mean_bar(comparison, name, styles[name].color) for name in comparison.means]
        write = canvas.factor_tick
        subtitle = f"Geometric mean of {len(rows)} rows, relative to {reference}."
    elif len(rows) == 1 and rows[0].cells:
        bars = [Bar(name, cell.median, metric.write(cell.median.value), styles[name].color)
                for name, cell in rows[0].cells.items()]
        write = metric.write
        subtitle = f"{'Count' if metric.is_exact else 'Median'} for {rows[0].case.name}."
    else:
        return None
    return bar_chart(f"{group.title} {metric.noun}", f"{group.title}, {metric.noun}",
                     f"{subtitle} Shorter is better.{intervals}",
                     sorted(bars, key=lambda bar: bar.extent.value), write)


def request_mix(suite: Suite, rare_share: float = 0) -> list[tuple[str, int, float]]:
    """Each range of sizes with its requests and their share. Rare neighbours become one range."""
    total = sum(bucket.requests for bucket in suite.request_sizes)
    ranges: list[list[RequestSizes]] = []
    for is_rare, buckets in groupby(suite.request_sizes,
                                    lambda bucket: bucket.requests < rare_share * total):
        ranges += [list(buckets)] if is_rare else [[bucket] for bucket in buckets]
    mix = []
    previous = ""
    for merged in ranges:
        if merged[-1].up_to_bytes is None:
            name = f"over {previous}" if previous else "any size"
        else:
            bound = wording.round_size(merged[-1].up_to_bytes)
            name = f"over {previous}, to {bound}" if previous else f"up to {bound}"
            previous = bound
        if requests := sum(bucket.requests for bucket in merged):
            mix.append((name, requests, requests / total))
    return mix


def request_mix_chart(suite: Suite) -> Optional[Chart]:
    mix = request_mix(suite, rare_share=0.01)
    if not mix:
        return None
    bars = [Bar(name, Interval(share, share, share),
                wording.percent(share) if share >= 0.001 else "<0.1%", canvas.COLOURS[0])
            for name, _, share in mix]
    total = wording.plural(sum(requests for _, requests, _ in mix), "request")
    return bar_chart(f"{suite.name} request sizes", "The program's request sizes",
                     f"Share of {total}.", bars, lambda share: f"{100 * share:g}%")
