"""Charts of points and lines: rows, speed against memory, sweeps, latency, memory over time."""

import itertools
import math
from typing import Any, Callable, Iterator, Mapping, Sequence

from .. import metrics, wording
from ..comparison import Comparison, Group, Row, sound_measurements
from ..estimates import Interval
from ..results import Case, Suite
from . import canvas
from .canvas import Style
from .document import Chart

MOST_ROWS_IN_A_CHART = 8

Curves = Mapping[str, Sequence[tuple[float, Interval]]]


def _legend(suite: Suite, comparison: Comparison, rows: Sequence[Row]) -> dict[str, Style]:
    styles = canvas.suite_palette(suite)
    return {each.name: styles[each.name] for each in comparison.contenders
            if each.role != "twin" and any(each.name in row.cells for row in rows)}


def row_charts(group: Group) -> Iterator[Chart]:
    """Every row's ratios, except the rows that a sweep draws."""
    comparison = group.main
    rows = [row for row in comparison.scored_rows if row.ratios() and not row.case.sweep]
    if len(rows) < 2:
        return
    parts = math.ceil(len(rows) / MOST_ROWS_IN_A_CHART)
    for part in range(parts):
        shown = rows[part * len(rows) // parts:(part + 1) * len(rows) // parts]
        legend = _legend(group.suite, comparison, shown)
        legend.pop(comparison.reference, None)
        if legend:
            yield _row_chart(group, shown, legend, f" ({part + 1} of {parts})" if parts > 1 else "")


def _row_chart(group: Group, rows: Sequence[Row], legend: Mapping[str, Style], part: str) -> Chart:
    comparison = group.main
    lane, heading = 0.055, 0.3  # Inches, which are also the units of the y axis.
    band = heading + lane * len(legend)
    with canvas.canvas(f"{group.title}, {comparison.metric.noun} by row{part}",
                       f"Relative to {comparison.reference} (upright line). Left is better.",
                       band * len(rows), legend, 0.2) as sheet:
        axes = sheet.axes
        values = [1.0]
        for offset, (name, style) in enumerate(legend.items()):
            points = [(index * band + heading - 0.04 + offset * lane, ratio.estimate)
                      for index, row in enumerate(rows) if (ratio := row.ratios().get(name))]
            for height, estimate in points:
                if interval := estimate.interval():
                    axes.plot([interval.low, interval.high], [height] * 2, color=style.color, lw=1)
            values += [estimate.value for _, estimate in points]
            axes.plot([estimate.value for _, estimate in points], [height for height, _ in points],
                      linestyle="", **vars(style))
        for index, row in enumerate(rows):
            axes.axhline(index * band, color=canvas.RULE, lw=1)
            axes.text(0.005, index * band + 0.15, canvas.label(row.case.name),
                      transform=axes.get_yaxis_transform())
            axes.plot([1, 1], [index * band + 0.2, (index + 1) * band], lw=1.5,
                      color=canvas.suite_palette(group.suite)[comparison.reference].color, zorder=1)
        canvas.logarithmic_axis(axes, "x", values, canvas.factor_tick)
        axes.set(ylim=(band * len(rows), 0), yticks=[])
        axes.spines.left.set_visible(False)
        axes.grid(axis="x", alpha=0.6)
        return sheet.chart(f"{group.title} rows{part}")


def speed_against_memory(group: Group) -> Iterator[Chart]:
    time, memory = group.main, group.comparisons.get(metrics.PEAK_MEMORY)
    if time.metric is not metrics.TIME or not memory or time.reference != memory.reference:
        return
    rows = len(time.scored_rows)
    # Means over different rows do not belong on one map.
    points = {name: (mean.estimate, memory.means[name].estimate)
              for name, mean in time.means.items() if name in memory.means and mean.rows == rows}
    legend = {name: style for name, style in _legend(group.suite, time, time.rows).items()
              if name in points or name == time.reference}
    heights = [1.0] + [points[name][1].value for name in legend if name in points]
    if max(heights) < 1.05 * min(heights):
        return
    with canvas.canvas(f"{group.title}, time against memory",
                       f"{'Geometric means, relative' if rows > 1 else 'Relative'} to "
                       f"{time.reference}. Lower left is better.", legend=legend) as sheet:
        axes = sheet.axes
        widths = [1.0] + [points[name][0].value for name in legend if name in points]
        for (name, style), width, height in zip(legend.items(), widths, heights):
            axes.plot(width, height, markersize=7, **vars(style))
            if name in points and (interval := points[name][0].interval()):
                axes.plot([interval.low, interval.high], [height] * 2, color=style.color, lw=1)
        canvas.logarithmic_axis(axes, "x", widths, canvas.factor_tick)
        canvas.logarithmic_axis(axes, "y", heights, canvas.factor_tick)
        axes.set(xlabel="time", ylabel="peak memory")
        axes.grid()
        yield sheet.chart(f"{group.title} time against memory")


def _draw_curves(axes: Any, curves: Curves, styles: Mapping[str, Style],
                 write: Callable[[float], str]) -> None:
    for name, curve in reversed(list(curves.items())):  # The reference comes out on top.
        places = [place for place, _ in curve]
        axes.fill_between(places, [point.low for _, point in curve],
                          [point.high for _, point in curve],
                          color=styles[name].color, alpha=0.13, lw=0)
        axes.plot(places, [point.value for _, point in curve], lw=1.4, **vars(styles[name]))
    values = [point.value for curve in curves.values() for _, point in curve if point.value > 0]
    canvas.logarithmic_axis(axes, "y", values or [1], write)
    axes.grid()


def sweep_charts(group: Group) -> Iterator[Chart]:
    comparison = group.main
    sweeps: dict[tuple[str, str], list[tuple[float, Row]]] = {}
    for row in comparison.rows:
        if (sweep := row.case.sweep) and row.cells:
            sweeps.setdefault((sweep.title, sweep.axis), []).append((sweep.value, row))
    for (title, axis), points in sweeps.items():
        points.sort(key=lambda point: point[0])
        places = [place for place, _ in points]
        legend = _legend(group.suite, comparison, [row for _, row in points])
        bands = "" if comparison.metric.is_exact else " Bands show the uncertainty."
        with canvas.canvas(f"{group.suite.name}: {title}",
                           f"{comparison.metric.title} per {points[0][1].case.unit}. "
                           f"Lower is better.{bands}", legend=legend) as sheet:
            axes = sheet.axes
            _draw_curves(axes, {name: [(place, row.cells[name].median) for place, row in points
                                       if name in row.cells] for name in legend},
                         legend, comparison.metric.write)
            axes.set(xscale="log" if places[0] > 0 else "linear", xlabel=canvas.label(axis))
            axes.set_xticks(_spaced(places))
            canvas.write_ticks(axes.xaxis, wording.size if axis == "bytes" else wording.count)
            yield sheet.chart(f"{group.title} {title}")


def _spaced(places: Sequence[float]) -> list[float]:
    """Those of the rising places whose labels have room on a logarithmic axis."""
    step = (places[-1] / places[0])**(1 / 6.5) if places[0] > 0 else 1
    kept = [places[0]]
    for place in places[1:]:
        if place >= kept[-1] * step:
            kept.append(place)
    return kept


def latency_charts(group: Group) -> Iterator[Chart]:
    percentiles = [group.comparisons[each] for each in metrics.LATENCIES
                   if each in group.comparisons]
    if not percentiles:
        return
    for shown in percentiles[-1].rows:
        rows = [(place, row) for place, comparison in enumerate(percentiles)
                for row in comparison.rows if row.case is shown.case]
        legend = _legend(group.suite, percentiles[-1], [shown])
        with canvas.canvas(f"{group.suite.name}: {shown.case.name}",
                           "Latency by percentile. Lower is better. Bands show the "
                           "uncertainty.", legend=legend) as sheet:
            _draw_curves(sheet.axes, {name: [(place, row.cells[name].median) for place, row in rows
                                             if name in row.cells] for name in legend},
                         legend, wording.duration)
            sheet.axes.set_xticks(range(len(percentiles)),
                                  [each.metric.noun.split()[0] for each in percentiles])
            yield sheet.chart(f"{group.suite.name} {shown.case.name} latency")


def memory_over_time(suite: Suite, case: Case) -> Iterator[Chart]:
    twins = {each.name for each in suite.contenders if each.role == "twin"}
    series = {name: each.memory_series for name, each in sound_measurements(suite, case).items()
              if each.memory_series and name not in twins}
    if not series:
        return
    legend = {name: style for name, style in canvas.suite_palette(suite).items() if name in series}
    timekeeper = suite.subject if suite.subject in series else next(iter(series))
    phases = [next(points) for phase, points in
              itertools.groupby(series[timekeeper], lambda point: point.phase) if phase]
    names = ", ".join(f"({place}) {point.phase}" for place, point in enumerate(phases, 1))
    with canvas.canvas(f"{suite.name}: {case.name}",
                       "Resident memory over time. Lower is better."
                       + (f" Phases as {timekeeper} met them: {names}." if phases else ""),
                       legend=legend) as sheet:
        axes = sheet.axes
        for offset, (name, style) in reversed(list(enumerate(legend.items()))):
            axes.plot([point.seconds for point in series[name]],
                      [point.rss_bytes for point in series[name]], lw=1.4,
                      markevery=(0.025 * offset, 0.2), **vars(style))
        for place, point in enumerate(phases, 1):
            axes.axvline(point.seconds, color=canvas.MUTED, lw=0.7, linestyle=":")
            axes.text(point.seconds, 0.95, f" {place}", color=canvas.MUTED,
                      transform=axes.get_xaxis_transform())
        top = 1.12 * max(point.rss_bytes for points in series.values() for point in points) or 1
        axes.set(ylim=(0, top), xlabel="seconds")
        canvas.linear_ticks(axes.yaxis, wording.size, top)
        axes.grid(axis="y")
        yield sheet.chart(f"{suite.name} {case.name} memory over time")
