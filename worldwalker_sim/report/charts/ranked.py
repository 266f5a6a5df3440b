"""A ranking: a name, a mark with its interval, and a figure on each row."""

from collections.abc import Sequence
from itertools import groupby

from matplotlib.axes import Axes

from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Estimate, Ranked
from worldwalker_sim.report.charts.canvas import GAP, NARROW, SMALL, TEXT, Area, Canvas, Style
from worldwalker_sim.report.charts.fonts import widest, wrap
from worldwalker_sim.report.charts.scales import AxisScale, RowNames, known, reference_keys, scale_for, write_ticks
from worldwalker_sim.report.themes import MARKERS, Theme

# Verdicts look the same in every chart.
NUMBERED = {"better": 0, "pass": 0, "up": 0, "moved": 0, "worse": 1, "fail": 1, "down": 1, "broke": 1}
NUMBERED["past its limit"] = 3
OPEN = ("too close to call", "undecided", "within noise", "no clear move")
SAME = ("no change", "same")
LONG_LIST = 20
NARROWEST_PLOT = 0.8


def _group_styles(theme: Theme, groups: list[str], has_before: bool) -> dict[str, Style]:
    taken = {NUMBERED.get(group) for group in groups}
    free = (n for n in range(len(groups) + 2) if n not in taken)
    styles = {}
    for group in groups:
        if group in OPEN + SAME:
            # Where earlier values are shown, they alone are hollow.
            fill, marker = (theme.faint, "X") if has_before else (theme.paper, "o")
            style = {"color": theme.faint, "marker": marker if group in OPEN else "d", "markerfacecolor": fill}
        else:
            number = NUMBERED[group] if group in NUMBERED else next(free)
            style = {"color": theme.colour(number), "marker": MARKERS[number % len(MARKERS)]}
        styles[group] = {**style, "linestyle": "none", "markersize": 5.5}
    return styles


def _before_style(theme: Theme) -> Style:
    return {"color": theme.faint, "marker": "o", "markerfacecolor": theme.paper, "linestyle": "none", "markersize": 5.5}


def draw_ranked(canvas: Canvas, chart: Ranked, area: Area) -> float:
    theme, is_narrow = canvas.theme, area.width < NARROW
    marked = {n: (row, value) for n, row in enumerate(chart.rows) for value in known([row.value])}
    has_before = bool(known(row.before for row, _ in marked.values()))
    styles = _group_styles(theme, list(dict.fromkeys(row.group for row, _ in marked.values())), has_before)
    keys = [(name, style) for group, style in styles.items() if (name := group or "after" * has_before)]
    keys += [("before", _before_style(theme))] * has_before
    keys += [("wanted", {"facecolor": theme.rule})] * any(row.target for row in chart.rows)
    top = canvas.legend([*keys, *reference_keys(canvas, chart)], area)

    figures = {
        n: numbers.show(value, chart.unit, row.low, row.high, interval=not is_narrow)
        for n, (row, value) in marked.items()
    }
    beside = widest(figures.values(), SMALL) + GAP
    for_names = min((0.45 if is_narrow else 0.36) * area.width, area.width - beside - NARROWEST_PLOT - GAP)
    for_names = max(0.7, for_names)
    reasons = [
        [] if n in marked else wrap(row.group or numbers.MISSING, area.width - for_names - 2 * GAP, SMALL)
        for n, row in enumerate(chart.rows)
    ]
    height = canvas.room(0.2, 0.23 if is_narrow or len(chart.rows) > 8 else 0.32)
    names = RowNames.fit([row.label for row in chart.rows], for_names, height, list(map(len, reasons)))
    plot = Area(area.left + names.width, top, max(NARROWEST_PLOT, area.width - names.width - beside))
    area = area._replace(width=plot.right + beside - area.left)
    canvas.right = max(canvas.right, area.right)
    ends = [end for row, at in marked.values() for end in (at, row.low, row.high, row.before, *(row.target or ()))]
    if chart.unit == "percent":
        ends += [0, *(1 for row in chart.rows if row.target and row.target[1] is None)]
    scale = scale_for(
        [*ends, *chart.holds, chart.reference], chart.unit, min(8, max(4, round(plot.width / 0.6))), pad=0.04
    )
    captioned = area if is_narrow else plot
    if len(chart.rows) > LONG_LIST:
        top = canvas.caption(chart.x_label, captioned.below(top), centred=True)
        top = write_ticks(canvas, scale, plot, top) + 0.04

    tops, bottom = _row_tops(canvas, chart.rows, names, area.below(top))
    plot = plot._replace(top=top, height=bottom - top)
    axes = canvas.axes(plot, (scale.low, scale.high), (plot.bottom, plot.top))
    _rules(canvas, axes, [(tops[n], tops[n] + names.height_of(n)) for n in marked], scale, chart.reference)
    middles = [tops[n] + names.height_of(n) / 2 for n in range(len(chart.rows))]
    for n, (row, middle) in enumerate(zip(chart.rows, middles, strict=True)):
        canvas.label(names.lines[n], plot.left - GAP, middle, align="right")
        if row.target:
            least, most = row.target
            wanted = [scale.low if least is None else least, scale.high if most is None else most]
            axes.fill_between(wanted, middle - 0.08, middle + 0.08, color=theme.rule, zorder=1)
        if n in figures:
            canvas.label([figures[n]], area.right, middle, SMALL, "right")
        else:
            canvas.label(reasons[n], area.right, middle, SMALL, "right", theme.faint)
    for group, style in styles.items():
        _marks(theme, axes, [(middles[n], row) for n, (row, _) in marked.items() if row.group == group], style)
    bottom = write_ticks(canvas, scale, plot, plot.bottom + 0.04)
    return canvas.caption(chart.x_label, captioned.below(bottom + 0.04), centred=True)


def _row_tops(canvas: Canvas, rows: Sequence[Estimate], names: RowNames, area: Area) -> tuple[list[float], float]:
    """Write the headings and notes, and shade every other row. Gives each row's top, and the last one's bottom."""
    tops: list[float] = []
    bottom = area.top
    for heading, run in groupby(rows, lambda row: row.heading):
        bottom += 0.08 * bool(tops)
        bottom = canvas.paragraph(heading, area.below(bottom), TEXT, bold=True) + 0.02 * bool(heading)
        for number, row in enumerate(run):
            top, bottom = bottom, bottom + names.height_of(len(tops))
            tops.append(top)
            bottom = canvas.paragraph(row.note, area.below(bottom), SMALL, canvas.theme.faint) + 0.03 * bool(row.note)
            if number % 2 == 0:
                band = Area(area.left - 0.04, top, area.width + 0.08, bottom - top)
                canvas.patch(band, facecolor=canvas.theme.band, zorder=-1)
    return tops, bottom


def _rules(
    canvas: Canvas, axes: Axes, rows: Sequence[tuple[float, float]], scale: AxisScale, reference: float | None
) -> None:
    """Upright lines through these rows, each given by its top and bottom, and through no heading or other words."""
    blocks: list[tuple[float, float]] = []
    for top, bottom in rows:
        is_joined = bool(blocks) and blocks[-1][1] == top
        blocks.append((blocks.pop()[0] if is_joined else top, bottom))
    if not blocks:
        return
    lines = [(tick, top, bottom) for top, bottom in blocks for tick in scale.ticks]
    axes.vlines(*zip(*lines, strict=True), color=canvas.theme.rule, linewidth=0.7)
    if reference is not None:
        tops, bottoms = zip(*blocks, strict=True)
        axes.vlines([reference] * len(blocks), tops, bottoms, **canvas.reference_style())


def _marks(theme: Theme, axes: Axes, rows: Sequence[tuple[float, Estimate]], style: Style) -> None:
    """Each row comes with its height on the chart."""
    if moves := [(y, *both) for y, row in rows if len(both := known([row.before, row.value])) == 2]:
        ys, befores, afters = zip(*moves, strict=True)
        axes.hlines(ys, befores, afters, color=theme.faint, linewidth=0.7)
        axes.plot(befores, ys, clip_on=False, **_before_style(theme))
    if spans := [(y, *both) for y, row in rows if len(both := known([row.low, row.high])) == 2]:
        ys, lows, highs = zip(*spans, strict=True)
        axes.hlines(ys, lows, highs, color=style["color"], linewidth=1.8)
    axes.plot(known(row.value for _, row in rows), [y for y, _ in rows], clip_on=False, zorder=3, **style)
