"""An annotated grid."""

from dataclasses import replace

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, Normalize

from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Heatmap
from worldwalker_sim.report.charts.canvas import GAP, SMALL, TEXT, Area, Canvas, ink_on, line_height
from worldwalker_sim.report.charts.fonts import widest, wrap
from worldwalker_sim.report.charts.scales import (
    AxisScale,
    ColumnNames,
    RowNames,
    known,
    scale_for,
    tick_text,
    with_gaps,
    write_ticks,
)

MOST_FIGURES = 1600  # beyond this nobody reads the cells, and the colours speak alone
MOST_COLUMNS = 20


def _figure(value: float, chart: Heatmap, spread: float) -> str:
    unit = chart.unit
    if unit != "percent":
        return numbers.show(value, unit, digits=1 if unit == "number" and spread > 3 else None)
    # Exact chances that add up to a certainty can fall short of it in the last digit.
    value = round(value, 12)
    if chart.simulated and not 0 < value < 1:
        return "<1%" if value <= 0 else ">99%"
    if spread < 0.05:
        return numbers.percent(value, digits=1)
    return "<1%" if 0 < value < 0.01 else ">99%" if 0.99 < value < 1 else f"{value:.0%}"


def draw_heatmap(canvas: Canvas, chart: Heatmap, area: Area) -> float:
    if len(chart.columns) > max(MOST_COLUMNS, 2 * len(chart.rows)):
        # A tall picture scrolls well; a wide one shrinks until it cannot be read.
        turned = list(zip(*chart.values, strict=True))
        chart = replace(
            chart, rows=chart.columns, columns=chart.rows, values=turned, x_label=chart.y_label, y_label=chart.x_label
        )
    theme = canvas.theme
    values = np.array([with_gaps(row) for row in chart.values])
    seen = known([*values.flat, *chart.holds]) or [0.0]
    spread = max(seen) - min(seen)
    if chart.centre is None:
        scale = scale_for(seen, chart.unit, 4)
    else:
        reach = scale_for([0, max(abs(value - chart.centre) for value in seen)], chart.unit, 5).high
        ends = (chart.centre - reach, chart.centre, chart.centre + reach)
        scale = AxisScale(ends[0], ends[2], {end: tick_text(end, chart.unit) for end in ends})
    colours = LinearSegmentedColormap.from_list("cells", theme.scale if chart.centre is None else theme.diverging)
    cells = np.argwhere(~np.isnan(values) & (values.size <= MOST_FIGURES))
    figures = {(row, column): _figure(values[row, column], chart, spread) for row, column in cells}

    rows = RowNames.fit(chart.rows, max(1.3, 0.28 * area.width), 0.36 if len(chart.rows) <= 10 else 0.26)
    indent = max(rows.width, min(1.3, widest(chart.y_label.split(), TEXT) + GAP))
    offered = max((area.width - indent) / len(chart.columns), widest(figures.values(), SMALL) + 0.06)
    columns = ColumnNames.fit(chart.columns, offered, may_widen=len(chart.columns) <= 8 and area.width > 5)
    grid = Area(area.left + indent, area.top, columns.slot * len(chart.columns), rows.height)
    corner = wrap(chart.y_label, indent - GAP + 1e-6, TEXT)
    top = canvas.caption(chart.x_label, grid, centred=True) + max(columns.height, len(corner) * line_height(TEXT))
    grid = grid._replace(top=top + GAP)
    canvas.label(corner, grid.left - GAP, top + 0.04 - len(corner) * line_height(TEXT) / 2, TEXT, "right", theme.faint)
    columns.write(canvas, grid.left, grid.top - 0.06, above=True)
    rows.write(canvas, grid.left - rows.width, grid.top)

    axes = canvas.axes(grid, (0, len(chart.columns)), (rows.height, 0))
    axes.pcolormesh(
        range(len(chart.columns) + 1),
        rows.edges,
        values,
        cmap=colours.with_extremes(bad=theme.paper),
        norm=Normalize(scale.low, scale.high),
        edgecolors=theme.paper,
        linewidth=1 if figures else 0,
        rasterized=not figures,
    )
    for (row, column), text in figures.items():
        ink = ink_on(colours(scale.share(values[row, column])))
        x, y = grid.left + (column + 0.5) * columns.slot, grid.top + rows.middle(row)
        canvas.label([text], x, y, SMALL, "center", ink)

    key = Area(grid.left + GAP, grid.bottom + 2 * GAP, min(2.6, area.right - grid.left - 3 * GAP), 0.11)
    key = key._replace(top=canvas.caption(chart.value_label, key._replace(width=area.right - key.left)) + 0.03)
    canvas.axes(key, (0, 1), (0, 1)).imshow(np.linspace(0, 1, 64)[None], colours, aspect="auto", extent=(0, 1, 0, 1))
    return write_ticks(canvas, scale, key, key.bottom + 0.03)
