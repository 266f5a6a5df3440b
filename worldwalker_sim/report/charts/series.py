"""Bars and lines: values up the side, labels along the bottom."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product
from numbers import Real
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Bars, Lines, Series
from worldwalker_sim.report.charts.canvas import GAP, SMALL, Area, Canvas, Style, line_height
from worldwalker_sim.report.charts.fonts import widest
from worldwalker_sim.report.charts.scales import (
    AxisScale,
    ColumnNames,
    in_parts,
    known,
    reference_keys,
    scale_for,
    with_gaps,
    write_ticks,
)
from worldwalker_sim.report.themes import DASHES, HATCHES, MARKERS, Theme

MOST_SERIES = len(MARKERS)


def draw_series(canvas: Canvas, chart: Bars | Lines, area: Area) -> float:
    """More series than can be told apart, or more labels than fit, go into several plots on one scale."""
    parts = [part for series in chart.series for part in (series.values, series.low, series.high) if part is not None]
    values = known(value for part in parts for value in part)
    if isinstance(chart, Bars):
        values += [0, 1.06 * max(values, default=0) if chart.unit != "percent" else 0]
    else:
        values += known([chart.reference, 0 if chart.unit == "percent" else None])
    scale = scale_for([*values, *chart.holds], chart.unit, 5)
    bottom = area.top - 2 * GAP
    width = area.width - widest(scale.ticks.values(), SMALL) - 2 * GAP
    most_labels = len(chart.labels)
    if not (canvas.may_grow or _is_numeric(chart) or _is_counting(chart)):
        most_labels = int(width / ColumnNames.fit(chart.labels, width / most_labels).slot + 1e-6)
    for some, along in product(in_parts(len(chart.series), MOST_SERIES), in_parts(len(chart.labels), most_labels)):
        labels: Sequence[Any] = chart.labels[along]
        part = replace(chart, labels=labels, series=[_part(each, along) for each in chart.series[some]])
        bottom = _plot(canvas, part, scale, area.below(bottom + 2 * GAP), named=len(chart.series) > 1)
    return bottom


def _part(series: Series, along: slice) -> Series:
    low, high = (None if ends is None else ends[along] for ends in (series.low, series.high))
    return Series(series.name, series.values[along], low, high)


def _is_numeric(chart: Bars | Lines) -> bool:
    return len(chart.labels) > 1 and all(isinstance(each, Real) and not isinstance(each, bool) for each in chart.labels)


def _is_counting(chart: Bars | Lines) -> bool:
    """Whether the labels are 1, 2, 3 and so on, but for a last one such as "12+". Then not all need be written."""
    counted = [str(number) for number in range(1, len(chart.labels) + 1)]
    return [str(label).removesuffix("+") for label in chart.labels] == counted


def _plot(canvas: Canvas, chart: Bars | Lines, scale: AxisScale, area: Area, named: bool) -> float:
    theme = canvas.theme
    style, title = (_bar_style, "") if isinstance(chart, Bars) else (_line_style, chart.legend_title)
    keys = [(series.name, style(theme, n)) for n, series in enumerate(chart.series)]
    keys = (keys if named or title else []) + (reference_keys(canvas, chart) if isinstance(chart, Lines) else [])
    top = canvas.caption(chart.y_label, area.below(canvas.legend(keys, area, title))) + 1.6 * GAP
    indent = widest(scale.ticks.values(), SMALL) + GAP
    height = canvas.room(0.85, min(3.0, max(1.7, 0.42 * area.width)))
    plot = Area(area.left + indent, top, area.width - indent - GAP, height)
    plot, places, limits, bottom = _along_the_bottom(canvas, chart, plot)
    axes = canvas.axes(plot, limits, (scale.low, scale.high))
    for tick, text in scale.ticks.items():
        axes.axhline(tick, color=theme.faint if tick == 0 else theme.rule, linewidth=0.7, zorder=0, clip_on=False)
        y = plot.bottom - plot.height * scale.share(tick)
        canvas.label([text], plot.left - GAP, y, SMALL, "right", theme.faint)
    if isinstance(chart, Bars):
        _bars(canvas, axes, chart, places, plot, scale)
    else:
        _lines(canvas, axes, chart, places, plot.width)
    return canvas.caption(chart.x_label, plot.below(bottom + 0.04), centred=True)


def _along_the_bottom(
    canvas: Canvas, chart: Bars | Lines, plot: Area
) -> tuple[Area, list[float], tuple[float, float], float]:
    """Write the labels. Gives the plot, widened if need be, each label's place, the axis's ends and the new bottom."""
    count = len(chart.labels)
    top = plot.bottom + GAP
    if _is_numeric(chart):
        places = [float(label) for label in chart.labels]
        whole = all(place.is_integer() for place in places)
        low, high = min(places), max(places)
        pad = 0.6 if isinstance(chart, Bars) else 0.02 * (high - low) or 1
        most = int(plot.width / (widest([f"{low:,g}", f"{high:,g}"], SMALL) + 2 * GAP))
        ticks = scale_for(places, "count" if whole else "number", most if count <= most else most // 2).ticks
        ticks = {tick: text for tick, text in ticks.items() if low - 1e-9 <= tick <= high + 1e-9}
        if count <= most and len({round(b - a, 9) for a, b in pairwise(places)}) == 1:
            ticks = {place: f"{place:,g}" for place in sorted(places)}
        scale = AxisScale(low - pad, high + pad, ticks or {low: f"{low:,g}"})
        return plot, places, (scale.low, scale.high), write_ticks(canvas, scale, plot, top)
    places = [float(place) for place in range(count)]
    if _is_counting(chart):
        every = math.ceil((widest(map(str, chart.labels), SMALL) + GAP) * count / plot.width)
        for at in [*range(every - 1, count - every, every), count - 1]:
            x = plot.left + (at + 0.5) * plot.width / count
            canvas.label([str(chart.labels[at])], x, top + line_height(SMALL) / 2, SMALL, "center")
        return plot, places, (-0.5, count - 0.5), top + line_height(SMALL)
    names = ColumnNames.fit(chart.labels, plot.width / count)
    names.write(canvas, plot.left, top)
    return plot._replace(width=names.slot * count), places, (-0.5, count - 0.5), top + names.height


def _bar_style(theme: Theme, number: int) -> Style:
    if not theme.fills:
        return {"facecolor": theme.colour(number), "edgecolor": "none", "linewidth": 0.5}
    return {"facecolor": theme.fills[number], "hatch": HATCHES[number], "edgecolor": theme.ink, "linewidth": 0.5}


def _line_style(theme: Theme, number: int) -> Style:
    dashes = DASHES[number] if theme.fills else ()
    return {
        "color": theme.colour(number),
        "marker": MARKERS[number],
        "markersize": 5,
        "linewidth": 1.7,
        "linestyle": (0, dashes) if dashes else "-",
    }


def _bars(canvas: Canvas, axes: Axes, chart: Bars, places: Sequence[float], plot: Area, scale: AxisScale) -> None:
    width = 0.82 / len(chart.series)
    left, right = axes.get_xlim()
    inch = plot.width / (right - left)
    figures: list[tuple[str, float, float]] = []
    for number, series in enumerate(chart.series):
        xs = [place - 0.41 + (number + 0.5) * width for place in places]
        values = with_gaps(series.values)
        low = values if series.low is None else with_gaps(series.low)
        high = values if series.high is None else with_gaps(series.high)
        outlines = [
            [(x - width / 2, 0), (x - width / 2, y), (x + width / 2, y), (x + width / 2, 0)]
            for x, y in zip(xs, values, strict=True)
        ]
        axes.add_collection(PolyCollection(outlines, **_bar_style(canvas.theme, number)), autolim=False)
        if series.low is not None:
            axes.vlines(xs, low, high, color=canvas.theme.ink, linewidth=1)
        if width * inch > 0.2:
            figures += [
                (numbers.show(y, chart.unit, below, above), x, max(0, above))
                for x, y, below, above in zip(xs, values, low, high, strict=True)
                if not math.isnan(y)
            ]
    room = inch * (width if len(chart.series) > 1 else 1)
    if widest([text for text, _, _ in figures], SMALL) + 0.02 < room:
        for text, x, y in figures:
            middle = plot.bottom - plot.height * scale.share(y) - line_height(SMALL) / 2
            across, clear = plot.left + (x - left) * inch, widest([text], SMALL)
            canvas.patch(Area(across - clear / 2, middle - 0.06, clear, 0.12), facecolor=canvas.theme.paper, zorder=2)
            canvas.label([text], across, middle, SMALL, "center")


def _lines(canvas: Canvas, axes: Axes, chart: Lines, places: Sequence[float], width: float) -> None:
    order = sorted(range(len(places)), key=places.__getitem__)
    xs = [places[n] for n in order]

    def along(values: Sequence[float | None]) -> list[float]:
        return with_gaps(values[n] for n in order)

    if chart.reference is not None:
        axes.axhline(chart.reference, clip_on=False, **canvas.reference_style())
    every = 1 if len(xs) <= min(25, 6 * width) else max(2, len(xs) // 10)
    for number, series in enumerate(chart.series):
        style = _line_style(canvas.theme, number)
        if series.low is not None and series.high is not None:
            low, high = along(series.low), along(series.high)
            axes.fill_between(xs, low, high, color=style["color"], alpha=0.18, linewidth=0)
        axes.plot(xs, along(series.values), markevery=(number % every, every), clip_on=False, **style)
