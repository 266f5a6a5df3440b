"""Making a chart come out at the size that was asked for, with type that can still be read."""

from dataclasses import replace

from worldwalker_sim.errors import Refusal
from worldwalker_sim.report.chart_size import ChartSize
from worldwalker_sim.report.chart_specs import Chart, Panels
from worldwalker_sim.report.charts.canvas import SMALL, Canvas, ChartFigure
from worldwalker_sim.report.charts.layout import PANEL_WIDTH, lay_out
from worldwalker_sim.report.themes import Theme

WIDTH = 8.0
COLUMN = 4.5  # inches; up to this a printed chart has the smallest type
SMALLEST_IN_PRINT = 7.1 / SMALL
TIGHT, USUAL, LOOSE = 0.0, 1.0, 4.0
SLACK = 1e-6


def at_usual_size(chart: Chart, footer: str, theme: Theme) -> ChartFigure:
    canvas = Canvas(theme, may_grow=True)
    return canvas.finish(*lay_out(canvas, chart, footer, WIDTH))


def at_size(chart: Chart, footer: str, theme: Theme, size: ChartSize) -> ChartFigure:
    """The largest type that fits is used."""
    for zoom in _zooms(size):
        for arranged in _arrangements(chart, size, zoom):
            if canvas := _fitted(arranged, footer, theme, size, zoom):
                return canvas.figure
    raise Refusal(
        f"The chart does not fit {size} in type that can be read. "
        + _what_would_do(chart, footer, theme, size, _zooms(size)[-1])
    )


def _zooms(size: ChartSize) -> list[float]:
    """How much larger than usual everything may be drawn, from the best to the least."""
    least = 1.0 if size.unit == "px" else SMALLEST_IN_PRINT
    best = max(1.0, size.width / WIDTH) if size.width > COLUMN else least
    steps = 4 if best > 1.2 * least else 1
    return list(dict.fromkeys(best * (least / best) ** (step / steps) for step in range(steps + 1)))


def _arrangements(chart: Chart, size: ChartSize, zoom: float) -> list[Chart]:
    """Panels that are too tall one above another may fit side by side."""
    if not (isinstance(chart, Panels) and size.height):
        return [chart]
    most = min(len(chart.charts), int(size.width / zoom / PANEL_WIDTH))
    return [chart, *(replace(chart, columns=columns) for columns in range(chart.columns + 1, most + 1))]


def _needs(chart: Chart, footer: str, canvas: Canvas, width: float, height: float = 0) -> tuple[float, float]:
    across, down = lay_out(canvas, chart, footer, width / canvas.zoom, height / canvas.zoom)
    return across * canvas.zoom, down * canvas.zoom


def _fitted(chart: Chart, footer: str, theme: Theme, size: ChartSize, zoom: float) -> Canvas | None:
    def height_at(stretch: float) -> float:
        return _needs(chart, footer, Canvas(theme, zoom, stretch), size.width)[1]

    stretch = USUAL
    if size.height:
        usual = height_at(USUAL)
        end = TIGHT if usual > size.height else LOOSE
        furthest = height_at(end)
        if min(usual, furthest) > size.height + SLACK:
            return None
        # Height grows ever faster with the stretch, so this never overshoots.
        stretch += (end - USUAL) * min(1, (size.height - usual) / (furthest - usual or 1))
    canvas = Canvas(theme, zoom, stretch)
    width, height = _needs(chart, footer, canvas, size.width, size.height or 0)
    if width > size.width + SLACK:
        return None
    canvas.finish(size.width / zoom, (size.height or height) / zoom).asked = size
    return canvas


def _what_would_do(chart: Chart, footer: str, theme: Theme, size: ChartSize, zoom: float) -> str:
    width = size.width
    while (needed := _needs(chart, footer, Canvas(theme, zoom, TIGHT), width))[0] > width + SLACK:
        width = size.rounded_up(needed[0] + 0.05)
    if size.height is None:
        return f"A size of {replace(size, width=width)} would do."
    others = _arrangements(chart, replace(size, width=width), zoom)[1:]
    needs = [needed, *(_needs(each, footer, Canvas(theme, zoom, TIGHT), width) for each in others)]
    least = min(down for across, down in needs if across <= width + SLACK)
    enough = replace(size, width=width, height=max(size.height, size.rounded_up(least)))
    return f"A size of {enough} would do, or {replace(enough, height=None)} to let the height follow."
