"""An annotated grid."""

from dataclasses import replace

import numpy as np
from matplotlib.colors import Colormap, LinearSegmentedColormap, Normalize

from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Heatmap
from worldwalker_sim.report.charts.canvas import GAP, NARROW, SMALL, TEXT, Area, Canvas, ink_on, line_height
from worldwalker_sim.report.charts.fonts import widest, wrap
from worldwalker_sim.report.charts.scales import (
    AxisScale,
    ColumnNames,
    RowNames,
    in_parts,
    known,
    scale_for,
    tick_text,
    with_gaps,
    write_ticks,
)

MOST_FIGURES = 1600  # beyond this nobody reads the cells, and the colours speak alone
MOST_COLUMNS = 20
AROUND = 0.05  # a figure, in its cell
KEY_WIDTH, SHADES = 2.6, 32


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

    height = canvas.room(0.2, 0.36 if len(chart.rows) <= 10 and area.width > NARROW else 0.26)
    rows = RowNames.fit(chart.rows, max(0.28 * area.width, min(1.3, 0.4 * area.width)), height)
    indent = max(rows.width, min(1.3, widest(chart.y_label.split(), TEXT) + GAP))
    room, count, value_label = area.width - indent, len(chart.columns), chart.value_label
    if chart.unit == "percent" and not canvas.may_grow and widest(figures.values(), SMALL) + AROUND > room / count:
        figures = {cell: text.removesuffix("%") for cell, text in figures.items()}
        value_label = f"{value_label} (%)".lstrip()
    offered = max(room / count, widest(figures.values(), SMALL) + AROUND)
    columns = ColumnNames.fit(chart.columns, offered, may_widen=canvas.may_grow and count <= 8 and area.width > NARROW)

    parts = in_parts(count, count if canvas.may_grow else int(room / columns.slot + 1e-6))
    if parts[1:]:
        columns = ColumnNames.fit(chart.columns, max(columns.slot, room / parts[0].stop))

    top = area.top
    for part in parts:
        names = replace(columns, lines=columns.lines[part])
        grid = Area(area.left + indent, top, names.slot * len(names.lines), rows.height)
        grid = _name_the_sides(canvas, chart, rows, names, grid, indent)
        canvas.axes(grid, (0, len(names.lines)), (rows.height, 0)).pcolormesh(
            range(len(names.lines) + 1),
            rows.edges,
            values[:, part],
            cmap=colours.with_extremes(bad=theme.paper),
            norm=Normalize(scale.low, scale.high),
            edgecolors=theme.paper,
            linewidth=1 if figures else 0,
            rasterized=not figures,
        )
        for (row, column), text in figures.items():
            if part.start <= column < part.stop:
                x, y = grid.left + (column - part.start + 0.5) * names.slot, grid.top + rows.middle(row)
                canvas.label([text], x, y, SMALL, "center", ink_on(colours(scale.share(values[row, column]))))
        top = grid.bottom + 1.5 * GAP
    left = area.left + (indent if room > KEY_WIDTH else 0) + 2 * GAP
    return _key(canvas, scale, colours, value_label, Area(left, top, area.right - left))


def _name_the_sides(
    canvas: Canvas, chart: Heatmap, rows: RowNames, columns: ColumnNames, grid: Area, indent: float
) -> Area:
    """Gives the grid, moved down below the names of its columns."""
    corner = wrap(chart.y_label, indent - GAP, TEXT)
    tall = len(corner) * line_height(TEXT)
    top = canvas.caption(chart.x_label, grid, centred=True) + max(columns.height, tall)
    canvas.label(corner, grid.left - GAP, top + 0.04 - tall / 2, TEXT, "right", canvas.theme.faint)
    columns.write(canvas, grid.left, top + 0.04, above=True)
    rows.write(canvas, grid.left - rows.width, top + GAP)
    return grid._replace(top=top + GAP)


def _key(canvas: Canvas, scale: AxisScale, colours: Colormap, label: str, area: Area) -> float:
    key = Area(area.left, canvas.caption(label, area) + 0.03, min(KEY_WIDTH, area.width - 2 * GAP), 0.11)
    # Shapes, since a layout program would take an image for a picture to be linked.
    shades = np.linspace(0, 1, SHADES)[None]
    canvas.axes(key, (0, SHADES), (0, 1)).pcolormesh(shades, cmap=colours, edgecolors="face", linewidth=0.3)
    return write_ticks(canvas, scale, key, key.bottom + 0.03)
