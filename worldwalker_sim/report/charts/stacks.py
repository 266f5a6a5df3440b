"""Level bars, each split into shares."""

from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap

from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Stacks
from worldwalker_sim.report.charts.canvas import GAP, NARROW, SMALL, Area, Canvas, Style, ink_on
from worldwalker_sim.report.charts.fonts import width_of
from worldwalker_sim.report.charts.scales import RowNames, known, scale_for, write_ticks
from worldwalker_sim.report.themes import HATCHES, Theme


def _stack_styles(theme: Theme, count: int) -> list[Style]:
    shades = LinearSegmentedColormap.from_list("severity", theme.severity)
    edge = theme.ink if theme.fills else theme.paper
    styles = [{"facecolor": shades(n / max(1, count - 1)), "edgecolor": edge, "linewidth": 0.5} for n in range(count)]
    if theme.fills and count > 4:
        # So many greys cannot be told apart, so every other one is hatched.
        for number, style in enumerate(styles[1::2], 1):
            style.update(hatch=HATCHES[number % len(HATCHES)], edgecolor=ink_on(style["facecolor"]))
    return styles


def draw_stacks(canvas: Canvas, chart: Stacks, area: Area) -> float:
    styles = _stack_styles(canvas.theme, len(chart.series))
    keys = [(series.name, style) for series, style in zip(chart.series, styles, strict=True)]
    top = canvas.legend(keys, area)
    is_narrow = area.width < NARROW
    height = canvas.room(0.24, 0.3 if is_narrow or len(chart.labels) > 8 else 0.44)
    names = RowNames.fit(chart.labels, (0.36 if is_narrow else 0.3) * area.width, height)
    plot = Area(area.left + names.width, top, area.width - names.width - GAP, names.height)
    axes = canvas.axes(plot, (0, 1), (names.height, 0))
    names.write(canvas, area.left, top)
    half = 0.4 * height
    starts = [0.0] * len(chart.labels)
    for series, style in zip(chart.series, styles, strict=True):
        outlines = []
        for row, value in enumerate(series.values):
            share = sum(known([value]))
            if share <= 0:
                continue
            left, right, y = starts[row], starts[row] + share, names.middle(row)
            starts[row] = right
            outlines.append([(left, y - half), (right, y - half), (right, y + half), (left, y + half)])
            figure = numbers.percent(share, digits=0)
            room = width_of(figure, SMALL) + 0.06
            if room < share * plot.width:
                x = plot.left + plot.width * (left + right) / 2
                if style.get("hatch"):
                    canvas.patch(Area(x - room / 2, top + y - 0.08, room, 0.16), facecolor=style["facecolor"], zorder=2)
                canvas.label([figure], x, top + y, SMALL, "center", ink_on(style["facecolor"]))
        axes.add_collection(PolyCollection(outlines, clip_on=False, **style), autolim=False)
    bottom = write_ticks(canvas, scale_for([0, 1], "percent", 4), plot, plot.bottom + 0.04)
    return canvas.caption(chart.x_label, plot.below(bottom + 0.04), centred=True)
