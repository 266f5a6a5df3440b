"""Charts with a name on each row: rankings and stacks."""

from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap

from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Ranked, Stacks
from worldwalker_sim.report.charts.canvas import GAP, SMALL, Area, Canvas, Style, ink_on
from worldwalker_sim.report.charts.fonts import widest, width_of, wrap
from worldwalker_sim.report.charts.scales import RowNames, known, scale_for, write_ticks
from worldwalker_sim.report.themes import HATCHES, MARKERS, Theme

# Verdicts look the same in every chart.
GOOD = ("better", "pass")
BAD = ("worse", "fail")
OPEN = ("too close to call", "undecided")
SAME = ("no change",)
LONG_LIST = 20
NARROW = 5.0


def _group_styles(theme: Theme, groups: list[str]) -> dict[str, Style]:
    taken = {n for n, verdicts in enumerate((GOOD, BAD)) if any(group in verdicts for group in groups)}
    free = (n for n in range(len(groups) + 2) if n not in taken)
    styles = {}
    for group in groups:
        if group in OPEN + SAME:
            style = {"color": theme.faint, "marker": "o" if group in OPEN else "d", "markerfacecolor": theme.paper}
        else:
            number = 0 if group in GOOD else 1 if group in BAD else next(free)
            style = {"color": theme.colour(number), "marker": MARKERS[number % len(MARKERS)]}
        styles[group] = {**style, "linestyle": "none", "markersize": 5.5}
    return styles


def draw_ranked(canvas: Canvas, chart: Ranked, area: Area) -> float:
    theme = canvas.theme
    marked = {n: (row, value) for n, row in enumerate(chart.rows) for value in known([row.value])}
    styles = _group_styles(theme, list(dict.fromkeys(row.group for row, _ in marked.values())))
    keys = [(group, style) for group, style in styles.items() if group]
    if any(row.target for row in chart.rows):
        keys.append(("wanted", {"facecolor": theme.rule}))
    top = canvas.legend(keys, area)

    figures = {
        n: numbers.show(value, chart.unit, row.low, row.high, interval=area.width > NARROW)
        for n, (row, value) in marked.items()
    }
    reasons = [
        [] if n in marked else wrap(row.group or numbers.MISSING, 0.55 * area.width, SMALL)
        for n, row in enumerate(chart.rows)
    ]
    labels, least_height = [row.label for row in chart.rows], 0.23 if len(chart.rows) > 8 else 0.32
    names = RowNames.fit(labels, 0.36 * area.width, least_height, [len(lines) for lines in reasons])
    width = max(1.2, area.width - names.width - widest(figures.values(), SMALL) - 3 * GAP)
    ends = [end for row, value in marked.values() for end in (value, row.low, row.high, *(row.target or ()))]
    ends += [0] if chart.unit == "percent" else []
    scale = scale_for([*ends, *chart.holds, chart.reference], chart.unit, round(width / 0.6), pad=0.03)
    plot = Area(area.left + names.width + GAP, top, width, names.height)
    if len(chart.rows) > LONG_LIST:
        top = canvas.caption(chart.x_label, plot.below(top), centred=True)
        plot = plot._replace(top=write_ticks(canvas, scale, plot, top) + 0.04)
    right = plot.right + widest(figures.values(), SMALL) + 2 * GAP
    canvas.right = max(canvas.right, right)

    axes = canvas.axes(plot, (scale.low, scale.high), (names.height, 0))
    axes.vlines(list(scale.ticks), 0, names.height, color=theme.rule, linewidth=0.7)
    if chart.reference is not None:
        axes.axvline(chart.reference, color=theme.faint, linewidth=1, linestyle=(0, (4, 3)))
    names.write(canvas, area.left, plot.top)
    for n, row in enumerate(chart.rows):
        middle, height = plot.top + names.middle(n), names.edges[n + 1] - names.edges[n]
        if n % 2 == 0:
            band = Area(area.left - 0.05, middle - height / 2, right - area.left + 0.1, height)
            canvas.patch(band, facecolor=theme.band, zorder=-1)
        if row.target:
            least, most = row.target
            wanted = [scale.low if least is None else least, scale.high if most is None else most]
            y = names.middle(n)
            axes.fill_between(wanted, y - 0.08, y + 0.08, color=theme.rule, zorder=1)
        if n in figures:
            canvas.label([figures[n]], right, middle, SMALL, "right")
        else:
            canvas.label(reasons[n], right, middle, SMALL, "right", theme.faint)
    for group, style in styles.items():
        rows = [(names.middle(n), row, value) for n, (row, value) in marked.items() if row.group == group]
        spans = [(y, *both) for y, row, _ in rows if len(both := known([row.low, row.high])) == 2]
        if spans:
            ys, lows, highs = zip(*spans, strict=True)
            axes.hlines(ys, lows, highs, color=style["color"], linewidth=1.8)
        axes.plot([value for _, _, value in rows], [y for y, _, _ in rows], clip_on=False, **style)
    bottom = write_ticks(canvas, scale, plot, plot.bottom + 0.04)
    return canvas.caption(chart.x_label, plot.below(bottom + 0.04), centred=True)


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
    names = RowNames.fit(chart.labels, 0.3 * area.width, 0.3 if len(chart.labels) > 8 else 0.44)
    plot = Area(area.left + names.width, top, area.width - names.width - GAP, names.height)
    axes = canvas.axes(plot, (0, 1), (names.height, 0))
    names.write(canvas, area.left, top)
    half = 0.12 if len(chart.labels) > 8 else 0.17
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
