"""What goes where on a chart: its title and finding, its plots, and its footer."""

from dataclasses import replace

from worldwalker_sim.report.chart_specs import Bars, Chart, Heatmap, Lines, Panels, Ranked, Stacks
from worldwalker_sim.report.charts.canvas import GAP, NARROW, SMALL, TEXT, Area, Canvas, line_height
from worldwalker_sim.report.charts.fonts import wrap
from worldwalker_sim.report.charts.heatmap import draw_heatmap
from worldwalker_sim.report.charts.ranked import draw_ranked
from worldwalker_sim.report.charts.scales import known
from worldwalker_sim.report.charts.series import draw_series
from worldwalker_sim.report.charts.stacks import draw_stacks

PANEL_WIDTH = 2.9


def lay_out(canvas: Canvas, chart: Chart, footer: str, width: float, height: float = 0) -> tuple[float, float]:
    """Gives the width and height that it took, which are at least those given."""
    margin, title_size = (canvas.margin, 13) if width > NARROW else (0.1, 11.5)
    area = Area(margin, margin - 0.05, width - 2 * margin)
    bottom = _titled(canvas, chart, area, title_size)
    area = area._replace(width=max(area.width, canvas.right - margin))
    below = len(wrap(footer, area.width, SMALL)) * line_height(SMALL) + max(0.06, margin - GAP)
    top = max(bottom + GAP, height - below)
    canvas.paragraph(footer, area.below(top), SMALL, canvas.theme.faint)
    return area.right + margin, top + below


def _titled(canvas: Canvas, chart: Chart, area: Area, size: float) -> float:
    top = canvas.paragraph(chart.title, area, size, bold=True)
    top = canvas.paragraph(chart.finding, area.below(top), TEXT)
    area = area.below(canvas.paragraph(chart.subtitle, area.below(top), TEXT, canvas.theme.faint) + GAP)
    match chart:
        case Bars() | Lines() if len(chart.labels) and chart.series:
            return draw_series(canvas, chart, area)
        case Ranked() if chart.rows:
            return draw_ranked(canvas, chart, area)
        case Stacks() if chart.labels:
            return draw_stacks(canvas, chart, area)
        case Heatmap() if len(chart.rows) and len(chart.columns):
            return draw_heatmap(canvas, chart, area)
        case Panels() if chart.charts:
            return _panels(canvas, _on_one_scale(chart) if chart.one_scale else chart, area)
    return canvas.caption("There is nothing to draw.", area)


def _on_one_scale(chart: Panels) -> Panels:
    rows = [series.values for panel in chart.charts if isinstance(panel, Lines | Bars) for series in panel.series]
    rows += [row for panel in chart.charts if isinstance(panel, Heatmap) for row in panel.values]
    marks = [row for panel in chart.charts if isinstance(panel, Ranked) for row in panel.rows]
    rows += [(row.value, row.low, row.high, row.before) for row in marks]
    seen = known(value for row in rows for value in row) or [0]
    return replace(chart, charts=[replace(panel, holds=(min(seen), max(seen))) for panel in chart.charts])


def _panels(canvas: Canvas, chart: Panels, area: Area) -> float:
    across = max(1, min(chart.columns, len(chart.charts), int(area.width / PANEL_WIDTH)))
    gap, above = 3 * GAP, canvas.room(0.14, 0.25)
    bottom, widest = area.top - above, canvas.right
    for start in range(0, len(chart.charts), across):
        top, left = bottom + above, area.left
        row = chart.charts[start : start + across]
        # Panels on one scale keep one width, to be read against each other.
        shares = across if chart.one_scale else len(row)
        width = (area.width - gap * (shares - 1)) / shares
        for panel in row:
            canvas.right = left + width
            bottom = max(bottom, _titled(canvas, panel, Area(left, top, width), 10.5))
            left, widest = canvas.right + gap, max(widest, canvas.right)
    canvas.right = widest
    return bottom
