"""Drawing a chart spec with matplotlib."""

import io
import logging
import math
import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from worldwalker_sim.report.charts import backend  # noqa: F401 (it must come before matplotlib)

# isort: split
import matplotlib
from matplotlib.patheffects import Normal
from matplotlib.text import Text

from worldwalker_sim.errors import Refusal
from worldwalker_sim.report.chart_size import ChartSize
from worldwalker_sim.report.chart_specs import Chart
from worldwalker_sim.report.charts import fonts
from worldwalker_sim.report.charts.canvas import ChartFigure
from worldwalker_sim.report.charts.fitting import at_size, at_usual_size
from worldwalker_sim.report.charts.typefaces import Typeface
from worldwalker_sim.report.themes import theme_named

PHONE = ChartSize(360 / 96, unit="px")
DPI = 160
#: Of a chart with no stated size, which is drawn coarser to stay within them.
USUAL_PIXELS, LONGEST_SIDE = 40e6, 60_000
MOST_PIXELS = 120e6
#: Where the font is not installed. Verdana is about as wide as ours.
_STAND_INS = {b"'DejaVu Sans'": b", Verdana, sans-serif"}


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


def draw(
    chart: Chart, footer: str = "", theme: str = "light", size: ChartSize | None = None, font: Typeface | None = None
) -> ChartFigure:
    """The chart with its title and footer. Without a size, it is 8 inches wide unless its labels need more."""
    with _style({}), fonts.set_in(font or Typeface()):
        if size is None:
            return at_usual_size(chart, footer, theme_named(theme))
        return at_size(chart, footer, theme_named(theme), size)


def picture(figure: ChartFigure, format: str) -> bytes:
    """The figure as png, svg or pdf; the same chart always gives the same bytes."""
    undated = {"png": {"Software": None}, "svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}
    texts = figure.findobj(Text)
    # matplotlib's PDF text gives a width to invisible characters, such as direction marks. An effect draws outlines.
    for text in texts:
        if any(unicodedata.category(character) == "Cf" for character in text.get_text()):
            text.set_path_effects([Normal()] if format == "pdf" else [])
    content, inches, dpi = io.BytesIO(), figure.get_size_inches(), _dpi(figure, format)
    # Unhinted letters are as wide as they were measured, however few the pixels.
    settings: dict[str, Any] = {"svg.fonttype": "none", "text.hinting": "no_hinting"}
    with _style(settings):
        if format == "pdf":
            # Printers ask for TrueType, but other fonts do not embed that way.
            is_truetype = all(map(fonts.is_truetype, {text.get_fontproperties() for text in texts}))
            matplotlib.rcParams["pdf.fonttype"] = 42 if is_truetype else 3
        if format == "png":
            # matplotlib would round down.
            figure.set_size_inches(*(inches * dpi).round() / dpi)
        figure.savefig(content, format=format, dpi=dpi, metadata=undated[format])
        figure.set_size_inches(*inches)
    if format != "svg":
        return content.getvalue()
    return re.sub(rb'<text style="[^"]*?font-family: ([^;"]*)', _with_stand_ins, content.getvalue())


def _with_stand_ins(found: re.Match[bytes]) -> bytes:
    return found[0] + _STAND_INS.get(found[1].split(b",")[0], b", sans-serif")


def _dpi(figure: ChartFigure, format: str) -> float:
    width, height = figure.get_size_inches()
    if format != "png" or figure.asked is None:
        return float(min(DPI, math.sqrt(USUAL_PIXELS / (width * height)), LONGEST_SIDE / max(width, height)))
    if width * height * figure.asked.dpi**2 > MOST_PIXELS or height * figure.asked.dpi > LONGEST_SIDE:
        raise Refusal(f"At {figure.asked} this chart has too many pixels for a PNG. Save it as .svg or .pdf.")
    return figure.asked.dpi
