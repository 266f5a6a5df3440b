"""A figure that grows to fit what is put on it.

Places are in inches from the top left corner. Every text is measured and wrapped before it is placed, and the figure's
size is settled last: that is what keeps 120 long names from overlapping or running off the edge. A zoom
then scales places and type alike.
"""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D, ScaledTranslation

from worldwalker_sim.report.chart_size import ChartSize
from worldwalker_sim.report.charts.fonts import font_for, widest, wrap
from worldwalker_sim.report.themes import Theme

TEXT = 9.5
SMALL = 8.5
NARROW = 5.5
GAP = 0.1

#: The matplotlib properties of a line or, if it has a `facecolor`, of a patch.
Style = dict[str, Any]


def line_height(size: float) -> float:
    return 1.36 * size / 72


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float = 0.0

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def below(self, top: float) -> "Area":
        return Area(self.left, top, self.width)


class ChartFigure(Figure):
    asked: ChartSize | None = None

    def _repr_png_(self) -> bytes:
        """Jupyter shows the figure without pyplot."""
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


class Canvas:
    def __init__(self, theme: Theme, zoom: float = 1, stretch: float = 1, may_grow: bool = False) -> None:
        """If it may not grow wider than it is asked to be, a wide plot is drawn in parts."""
        self.theme, self.zoom, self.stretch, self.may_grow = theme, zoom, stretch, may_grow
        self.figure = ChartFigure(facecolor=theme.paper, dpi=100)
        top_left = ScaledTranslation(0, 1, self.figure.transFigure)  # type: ignore[arg-type]
        self._inches = Affine2D().scale(zoom, -zoom) + self.figure.dpi_scale_trans + top_left
        self._axes: list[tuple[Axes, Area]] = []
        self.right = 0.0
        self.margin = 0.25 if may_grow else 0.15

    def room(self, least: float, usual: float) -> float:
        """A height that gives, so that a chart can fill a stated size."""
        return least + self.stretch * (usual - least)

    def label(
        self,
        lines: Sequence[str],
        x: float,
        y: float,
        size: float = TEXT,
        align: str = "left",
        colour: str = "",
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        """Lines aligned at `x`, and centred as a block on `y`. Upright ones read upwards, and swap the two."""
        for number, line in enumerate(lines):
            baseline = (x if upright else y) + (number - (len(lines) - 1) / 2) * line_height(size) + 0.35 * size / 72
            self.figure.text(
                baseline if upright else x,
                y if upright else baseline,
                line,
                transform=self._inches,
                fontproperties=font_for(line, size * self.zoom, bold),
                color=colour or self.theme.ink,
                ha=align,
                va="baseline",
                rotation=90 if upright else 0,
                rotation_mode="anchor",
                parse_math=False,
            )

    def paragraph(
        self, text: str, area: Area, size: float = TEXT, colour: str = "", bold: bool = False, centred: bool = False
    ) -> float:
        """Wrap the text into the area, and give the height at which it ends."""
        lines = wrap(text, area.width, size, bold)
        height = len(lines) * line_height(size)
        x, align = (area.left + area.width / 2, "center") if centred else (area.left, "left")
        self.label(lines, x, area.top + height / 2, size, align, colour, bold)
        return area.top + height

    def caption(self, text: str, area: Area, centred: bool = False) -> float:
        """An axis's name."""
        return self.paragraph(text, area, TEXT, self.theme.faint, centred=centred)

    def patch(self, area: Area, **style: Any) -> None:
        corner = (area.left, area.top)
        self.figure.add_artist(Rectangle(corner, area.width, area.height, transform=self._inches, **style))

    def reference_style(self) -> Style:
        return {"color": self.theme.faint, "linewidth": 1, "linestyle": (0, (4, 3))}

    def legend(self, keys: Sequence[tuple[str, Style]], area: Area, title: str = "") -> float:
        """Each name beside a sample of its style, in rows that wrap. Gives the height at which they end."""
        if not keys:
            return area.top
        x = area.left
        top = bottom = self.caption(title, area)
        for name, style in keys:
            sample = 0.2 if "facecolor" in style or style.get("linestyle") == "none" else 0.36
            lines = wrap(name, area.width - sample - GAP, TEXT)
            width = sample + 0.06 + widest(lines, TEXT)
            if x > area.left and x + width > area.right:
                x, top = area.left, bottom + 0.03
            height = max(1, len(lines)) * line_height(TEXT)
            middle = top + height / 2
            if "facecolor" in style:
                self.patch(Area(x, middle - 0.065, sample, 0.13), **style)
            else:
                xs = [x, x + sample / 2, x + sample]
                self.figure.add_artist(Line2D(xs, [middle] * 3, markevery=[1], transform=self._inches, **style))
            self.label(lines, x + sample + 0.06, middle)
            x, bottom = x + width + 0.2, max(bottom, top + height)
        return bottom + GAP

    def axes(self, area: Area, x: tuple[float, float], y: tuple[float, float]) -> Axes:
        """Bare axes for the data; their labels are the canvas's."""
        axes = self.figure.add_axes((0, 0, 1, 1), xlim=x, ylim=y)
        axes.set_axis_off()
        self._axes.append((axes, area))
        self.right = max(self.right, area.right)
        return axes

    def finish(self, width: float, height: float) -> ChartFigure:
        self.figure.set_size_inches(width * self.zoom, height * self.zoom)
        for axes, area in self._axes:
            axes.set_position((area.left / width, 1 - area.bottom / height, area.width / width, area.height / height))
        for line in self.figure.findobj(Line2D):
            line.set(linewidth=line.get_linewidth() * self.zoom, markersize=line.get_markersize() * self.zoom)
        for lines in self.figure.findobj(LineCollection):
            lines.set_linewidth(np.multiply(lines.get_linewidth(), self.zoom).tolist())
        return self.figure


def ink_on(colour: Any) -> str:
    """Black or white, whichever reads better on the colour."""
    red, green, blue = (channel**2.2 for channel in to_rgb(colour))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "#ffffff"
