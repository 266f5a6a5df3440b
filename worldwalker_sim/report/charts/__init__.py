"""Drawing a chart spec with matplotlib."""

import io
import logging
import math
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from worldwalker_sim.report.charts import backend  # noqa: F401 (it must come before matplotlib)

# isort: split
import matplotlib
from matplotlib.figure import Figure
from matplotlib.patheffects import Normal
from matplotlib.text import Text

from worldwalker_sim.report.chart_specs import Bars, Chart, Heatmap, Lines, Panels, Ranked, Stacks
from worldwalker_sim.report.charts.canvas import GAP, MARGIN, TEXT, Area, Canvas
from worldwalker_sim.report.charts.heatmap import draw_heatmap
from worldwalker_sim.report.charts.rows import draw_ranked, draw_stacks
from worldwalker_sim.report.charts.scales import known
from worldwalker_sim.report.charts.series import draw_series
from worldwalker_sim.report.themes import theme_named

WIDTH = 8.0
PHONE_WIDTH = 4.3
PANEL_WIDTH = 3.5
DPI = 160
MOST_PIXELS = 40e6
LONGEST_SIDE = 60_000


@contextmanager
def _style(settings: dict[Any, Any]) -> Iterator[None]:
    """Our style whatever the user's matplotlibrc says, and no chatter about fonts: fonts.py reports what matters."""
    chatter = logging.getLogger("matplotlib.font_manager")
    level = chatter.level
    chatter.setLevel(logging.ERROR)
    try:
        with matplotlib.rc_context(), warnings.catch_warnings():
            matplotlib.rcdefaults()
            matplotlib.rcParams.update({"hatch.linewidth": 0.5, "svg.hashsalt": "worldwalker", **settings})
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            yield
    finally:
        chatter.setLevel(level)


def draw(chart: Chart, footer: str = "", theme: str = "light", width: float = WIDTH) -> Figure:
    """The chart with its title and footer. It is `width` inches wide unless its labels need more."""
    with _style({}):
        canvas = Canvas(theme_named(theme))
        area = Area(MARGIN, MARGIN - 0.05, width - 2 * MARGIN)
        bottom = _titled(canvas, chart, area, 13 if width >= WIDTH else 11.5)
        area = area._replace(width=max(area.width, canvas.right - MARGIN))
        bottom = canvas.paragraph(footer, area.below(bottom + 1.5 * GAP), 7.5, canvas.theme.faint)
        return canvas.finish(area.right + MARGIN, bottom + MARGIN - GAP)


def _titled(canvas: Canvas, chart: Chart, area: Area, size: float) -> float:
    top = canvas.paragraph(chart.title, area, size, bold=True)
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
    seen = known(value for row in rows for value in row) or [0]
    return replace(chart, charts=[replace(panel, holds=(min(seen), max(seen))) for panel in chart.charts])


def _panels(canvas: Canvas, chart: Panels, area: Area) -> float:
    across = max(1, min(chart.columns, len(chart.charts), int(area.width / PANEL_WIDTH)))
    gap = 3 * GAP
    width = (area.width - gap * (across - 1)) / across
    bottom, widest = area.top - gap, canvas.right
    for start in range(0, len(chart.charts), across):
        top, left = bottom + gap, area.left
        for panel in chart.charts[start : start + across]:
            canvas.right = left + width
            bottom = max(bottom, _titled(canvas, panel, Area(left, top, width), 10.5))
            left, widest = canvas.right + gap, max(widest, canvas.right)
    canvas.right = widest
    return bottom


def picture(figure: Figure, format: str, live_text: bool = False) -> bytes:
    """The figure as png, svg or pdf; the same chart always gives the same bytes.

    An SVG's letters are outlines, which look the same everywhere, unless `live_text` leaves them to the browser.
    """
    width, height = figure.get_size_inches()
    dpi = min(DPI, math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
    undated = {"png": {"Software": None}, "svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}
    # Printers ask for TrueType, but only our own font is sure to embed that way.
    own_font = all(len(text.get_fontfamily()) == 1 for text in figure.findobj(Text))
    # matplotlib's PDF text gives a width to invisible characters, such as direction marks. An effect draws outlines.
    for text in figure.findobj(Text):
        if any(unicodedata.category(character) == "Cf" for character in text.get_text()):
            text.set_path_effects([Normal()] if format == "pdf" else [])
    content = io.BytesIO()
    with _style({"svg.fonttype": "none" if live_text else "path", "pdf.fonttype": 42 if own_font else 3}):
        figure.savefig(content, format=format, dpi=dpi, metadata=undated[format])
    if live_text:
        return content.getvalue().replace(b"'DejaVu Sans'", b"'DejaVu Sans', Verdana, sans-serif")
    return content.getvalue()
