"""Axes: round ticks for values, and room for names."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from matplotlib.ticker import MaxNLocator

from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Lines, Ranked
from worldwalker_sim.report.charts.canvas import GAP, SMALL, TEXT, Area, Canvas, Style, line_height
from worldwalker_sim.report.charts.fonts import widest, width_of, wrap
from worldwalker_sim.report.numbers import Unit
from worldwalker_sim.report.text import printable

LONGEST_UPRIGHT = 2.2
WIDEST_LEVEL = 1.0
BETWEEN_NAMES = 0.06


def known(values: Iterable[float | None]) -> list[float]:
    return [float(value) for value in values if value is not None and math.isfinite(value)]


def with_gaps(values: Iterable[float | None]) -> list[float]:
    return [float(value) if value is not None and math.isfinite(value) else math.nan for value in values]


@dataclass(frozen=True)
class AxisScale:
    low: float
    high: float
    ticks: dict[float, str]

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


def scale_for(values: Iterable[float | None], unit: Unit, most_ticks: int = 6, pad: float = 0.0) -> AxisScale:
    """A scale from one round number to another that holds all the values."""
    seen = known(values) or [0.0]
    low, high = min(seen), max(seen)
    if high - low < 1e-9:
        room = 0.05 if unit in ("percent", "points") else 1
        low, high = (low - room if low else 0), high + room
        if unit == "percent":
            low, high = max(0, low), min(1, high)
    locator = MaxNLocator(max(2, most_ticks), steps=[1, 2, 2.5, 5, 10], integer=unit == "count")
    ticks = [float(tick) for tick in locator.tick_values(low, high)]
    step = ticks[1] - ticks[0]
    ticks = [tick for tick in ticks if low - 0.999 * step < tick < high + 0.999 * step]
    margin = pad * (ticks[-1] - ticks[0])
    return AxisScale(ticks[0] - margin, ticks[-1] + margin, {tick: tick_text(tick, unit) for tick in ticks})


def tick_text(value: float, unit: Unit) -> str:
    value = round(value * (100 if unit in ("percent", "points") else 1), 9) + 0.0
    sign = "+" if value > 0 and unit in ("points", "signed") else ""
    return f"{sign}{value:,.9g}{'%' if unit == 'percent' else ''}"


def reference_keys(canvas: Canvas, chart: Lines | Ranked) -> list[tuple[str, Style]]:
    """The legend's entry for the dashed line."""
    if chart.reference is None:
        return []
    usual = {("percent", 0.5): "even odds", ("points", 0): "no difference"}.get((chart.unit, chart.reference))
    return [(chart.reference_name or usual or numbers.show(chart.reference, chart.unit), canvas.reference_style())]


def in_parts(count: int, most: int) -> list[slice]:
    """So many things in the fewest parts, of about one size."""
    each = math.ceil(count / math.ceil(count / max(1, most)))
    return [slice(start, start + each) for start in range(0, count, each)]


def write_ticks(canvas: Canvas, scale: AxisScale, plot: Area, top: float) -> float:
    """A level scale's figures, as many as fit. Gives the height at which they end."""
    ticks = list(scale.ticks.items())
    apart = plot.width * (scale.share(ticks[1][0]) - scale.share(ticks[0][0])) if len(ticks) > 1 else plot.width
    every = math.ceil((widest(scale.ticks.values(), SMALL) + 1.4 * GAP) / apart)
    first = next((number for number, (tick, _) in enumerate(ticks) if abs(tick) < 1e-12), 0) % every
    for tick, text in ticks[first::every]:
        # A figure at the end of the scale must not run off the chart.
        x = min(plot.left + plot.width * scale.share(tick), plot.right + GAP - width_of(text, SMALL) / 2)
        canvas.label([text], x, top + line_height(SMALL) / 2, SMALL, "center", canvas.theme.faint)
    return top + line_height(SMALL)


@dataclass(frozen=True)
class ColumnNames:
    """Names along a level axis: written level if their words fit, and otherwise upright."""

    lines: list[list[str]]
    slot: float
    upright: bool

    @classmethod
    def fit(cls, names: Sequence[object], slot: float, may_widen: bool = False) -> "ColumnNames":
        """`slot` is the width on offer for each; the answer's is wider if that is too little."""
        whole = [wrap(name, LONGEST_UPRIGHT, SMALL) for name in names]
        # A long name may borrow from short neighbours, as Mediocre does from Poor and Fair.
        widths = [slot, *(widest(lines, SMALL) + BETWEEN_NAMES for lines in whole), slot]
        if max(map(sum, pairwise(widths))) <= 2 * slot:
            return cls(whole, slot, upright=False)
        words = [word for name in names for word in printable(name).split()]
        needed = widest(words, SMALL) + BETWEEN_NAMES
        if needed <= slot or slot >= WIDEST_LEVEL or (may_widen and needed <= WIDEST_LEVEL):
            level_slot = max(slot, min(needed, WIDEST_LEVEL))
            lines = [wrap(name, level_slot - BETWEEN_NAMES, SMALL) for name in names]
            if max(map(len, lines), default=0) <= 5:
                return cls(lines, level_slot, upright=False)
        return cls(whole, max(slot, max(map(len, whole)) * line_height(SMALL) + 0.03), upright=True)

    @property
    def height(self) -> float:
        if self.upright:
            return max(widest(lines, SMALL) for lines in self.lines)
        return max(map(len, self.lines), default=0) * line_height(SMALL)

    def write(self, canvas: Canvas, left: float, edge: float, above: bool = False) -> None:
        """Write the names hanging from the height `edge`, or standing on it."""
        for number, lines in enumerate(self.lines):
            x = left + (number + 0.5) * self.slot
            if self.upright:
                canvas.label(lines, x, edge, SMALL, "left" if above else "right", upright=True)
            else:
                half = len(lines) * line_height(SMALL) / 2
                canvas.label(lines, x, edge - half if above else edge + half, SMALL, "center")


@dataclass(frozen=True)
class RowNames:
    """Names down the left side. A row is as tall as its wrapped name needs."""

    lines: list[list[str]]
    edges: list[float]  # of the rows, in inches from the first one's top

    @classmethod
    def fit(cls, names: Sequence[object], width: float, least_height: float, beside: Sequence[int] = ()) -> "RowNames":
        """`beside` counts the lines of any other text on each row."""
        lines = [wrap(name, width, TEXT) for name in names]
        edges = [0.0]
        for name, others in zip_longest(map(len, lines), beside, fillvalue=0):
            edges.append(edges[-1] + max(least_height, max(name, others) * line_height(TEXT) + 0.03))
        return cls(lines, edges)

    @property
    def width(self) -> float:
        return max(widest(lines, TEXT) for lines in self.lines) + GAP

    @property
    def height(self) -> float:
        return self.edges[-1]

    def height_of(self, row: int) -> float:
        return self.edges[row + 1] - self.edges[row]

    def middle(self, row: int) -> float:
        return (self.edges[row] + self.edges[row + 1]) / 2

    def write(self, canvas: Canvas, left: float, top: float) -> None:
        for row, lines in enumerate(self.lines):
            canvas.label(lines, left + self.width - GAP, top + self.middle(row), align="right")
