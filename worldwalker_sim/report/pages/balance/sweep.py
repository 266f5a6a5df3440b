"""The page of `sweep`."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any

from worldwalker_sim.analysis.balance.axes import Axis, label
from worldwalker_sim.analysis.balance.measures import LENGTHS, QUANTILES
from worldwalker_sim.analysis.balance.sweep import Point, Sweep
from worldwalker_sim.analysis.deadliness import MOSTLY
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.engine.tally import MEASURES
from worldwalker_sim.report import measures, numbers
from worldwalker_sim.report.chart_specs import Chart, Estimate, Heatmap, Lines, Panels, Ranked, Series
from worldwalker_sim.report.page import Page, PageColumn, PageTable, Row
from worldwalker_sim.report.pages.balance.frame import axis_ladders, effort, figures, framed, some
from worldwalker_sim.report.pages.balance.ladder_order import in_ladder_order
from worldwalker_sim.report.pages.fighters import unwanted_effects

MOST_LINES, MOST_PANELS, MOST_COLUMNS = 4, 12, 12


def sweep_page(found: Sweep) -> Page:
    names, rows = [axis.name for axis in found.axes], [_row(found, point) for point in found.points]
    subject = measures.title_of(found.measure, found.scenario.sides[0])
    title = f"{subject}, by {numbers.listed(axis.title for axis in found.axes)}"
    notes = _notes(found)
    if (panels := math.prod(len(axis.values) for axis in found.axes[:-2])) > MOST_PANELS:
        notes.append(f"The chart shows the first {MOST_PANELS} of {panels:,} slices of the grid.")
    grid = _grid(found)
    page = Page(
        command="sweep",
        title=title,
        findings=[*_stalemates(found), *_findings(found)],
        tables=[*grid, PageTable("Every cell" * bool(grid), _columns(found, rows), rows, limit=60, detail=bool(grid))],
        warnings=[] if any("tactics" in name.lower() for name in names) else unwanted_effects(found.scenario.game()),
        notes=notes,
        chart=_chart(in_ladder_order(found), title, subject),
        fields={"vary": names, "measure": found.measure, "side": found.scenario.sides[0]},
        rows=rows,
        ladders=axis_ladders(found.scenario, found.axes),
    )
    return framed(page, found.scenario, found.method, "cell", [found.scenario], found.starts)


def _row(found: Sweep, point: Point) -> dict[str, Any]:
    """The fields keep the order of the first release, for those who count columns."""
    row: dict[str, Any] = {axis.name: value for axis, value in zip(found.axes, point.labels, strict=True)}
    for axis, value in zip(found.axes, point.values, strict=True):
        row |= {path: label(each) for path, each in axis.settings(value).items()}
    chances = {name: point.figures[name] for name in (*MEASURES, "defeat")}
    row |= figures("win", chances["win"]) | {name: odds.value for name, odds in chances.items()}
    row |= {key: value for name, odds in chances.items() for key, value in figures(name, odds).items()}
    row |= {"rating": point.rating, "mean_rounds": None, "note": point.note, **effort(point.fights)}
    return row | {key: value for name, figure in point.figures.items() for key, value in figures(name, figure).items()}


def _columns(found: Sweep, rows: Sequence[Row]) -> list[PageColumn]:
    def column(name: str) -> PageColumn:
        is_main = name == found.measure
        return PageColumn(name, measures.name_of(name), measures.unit_of(name), is_main, _digits(name), not is_main)

    def repeats(name: str, other: str) -> bool:
        return all(abs(row[name] - row[other]) < 1e-9 for row in rows)

    left_out = {name for name in MEASURES if not any(row[name] for row in rows)} - {"win"}
    left_out |= {"any_down", "all_down"} if repeats("any_down", "all_down") else set()
    left_out |= {"any_down_at_end"} if repeats("any_down_at_end", "any_down") else set()
    others = [name for name in MEASURES if name not in left_out and name != found.measure]
    return [
        *(PageColumn(axis.name, axis.title) for axis in found.axes),
        *map(column, [found.measure, *others]),
        *[PageColumn("rating", "Rating", optional=True)] * (len(found.scenario.members) > len(found.scenario.sides)),
        *[PageColumn("mean_rounds", "Rounds", "number", digits=1, optional=True)] * (found.measure != "mean_rounds"),
        *[PageColumn("note", "Note", optional=True)] * any(row["note"] for row in rows),
    ]


def _digits(measure: str) -> int | None:
    return 0 if measure in QUANTILES else None


def _slices(found: Sweep, points: Sequence[Point]) -> tuple[Axis, Axis, list[Sequence[Point]]]:
    """Of the last two axes, the longer, the shorter, and a line of points for each value of the shorter."""
    outer, inner = found.axes[-2:]
    size = len(inner.values)
    if len(outer.values) >= size:
        return outer, inner, [points[at::size] for at in range(size)]
    return inner, outer, [points[at : at + size] for at in range(0, len(points), size)]


def _grid(found: Sweep) -> list[PageTable]:
    if len(found.axes) != 2:
        return []
    down, across, lines = _slices(found, found.points)
    if len(lines) > MOST_COLUMNS:
        return []
    rows: list[dict[str, Any]] = [{down.name: label(value)} for value in down.values]
    columns, (scale, unit) = [PageColumn(down.name, down.title)], _scale(found)
    digits = 0 if found.measure in QUANTILES or scale * _widest(found) > 0.75 else 1
    for value, line in zip(across.values, lines, strict=True):
        key = f"{across.name}={label(value)}"
        columns.append(PageColumn(key, str(label(value)), measures.unit_of(found.measure), digits=digits))
        for row, point in zip(rows, line, strict=True):
            row |= figures(key, point.figures[found.measure])
    error = f" Each figure is good to ±{scale * _widest(found):.2g} {unit} or better." if _widest(found) else ""
    return [PageTable("", columns, rows, note=f"Across: {across.title}.{error}", limit=60)]


def _scale(found: Sweep) -> tuple[int, str]:
    """What a difference in the measure is multiplied by, and then counted in."""
    return (1, "rounds") if found.measure in LENGTHS else (100, "points")


def _shown(found: Sweep, figure: Interval) -> str:
    text = numbers.estimate(figure, measures.unit_of(found.measure), digits=_digits(found.measure))
    return text + " rounds" * (found.measure in LENGTHS)


def _widest(found: Sweep) -> float:
    return max(point.figures[found.measure].half_width for point in found.points)


def _where(found: Sweep, point: Point) -> str:
    return ", ".join(_named(found, axis, value) for axis, value in zip(found.axes, point.labels, strict=True))


def _named(found: Sweep, axis: Axis, value: Any) -> str:
    """A value alone where that says enough: not a number, a yes or no, or a word that two axes share."""
    is_shared = any(value in map(label, other.values) for other in found.axes if other is not axis)
    is_clear = isinstance(value, str) and value not in ("yes", "no", "none") and not is_shared
    return str(value) if is_clear else f"{axis.title} {value}"


def _findings(found: Sweep) -> list[str]:
    def chance(point: Point) -> float:
        return point.figures[found.measure].value

    lowest, highest = min(found.points, key=chance), max(found.points, key=chance)
    low, high = lowest.figures[found.measure], highest.figures[found.measure]
    thing, (scale, unit) = "length" if found.measure in LENGTHS else "chance", _scale(found)
    if len(found.points) == 1:
        dead = numbers.percent(*highest.figures["any_dead"])
        deadliness = f"{found.scenario.sides[0]} ends with someone dead or dying in {dead} of fights."
        return [
            f"The {thing} is {_shown(found, high)} ({_where(found, highest)}).",
            *[deadliness] * (thing == "length"),
        ]
    if low.high >= high.low:
        figure = _shown(found, high)
        about = {"<": "under ", ">": "over "}.get(figure[0], "about ")
        return [f"Nothing here clearly moves the {thing}: it is {about}{figure.lstrip('<>')} throughout."]
    ends = [f"{_shown(found, point.figures[found.measure])} ({_where(found, point)})" for point in (lowest, highest)]
    findings = [f"The {thing} runs from {ends[0]} to {ends[1]}."]
    if len(found.axes) > 1:
        swings = {}
        for at, axis in enumerate(found.axes):
            totals: dict[Any, float] = {}
            for point in found.points:
                totals[point.labels[at]] = totals.get(point.labels[at], 0) + chance(point)
            swings[axis.title] = (max(totals.values()) - min(totals.values())) * len(totals) / len(found.points)
        order = sorted(swings, key=lambda name: -swings[name])
        spans = [f"{order[0]} moves it by {scale * swings[order[0]]:.{scale == 1:d}f} {unit}"]
        spans += [f"{name} by {scale * swings[name]:.{scale == 1:d}f}" for name in order[1:]]
        findings.append(f"From worst value to best, on average, {numbers.listed(spans)}.")
    return findings


def _stalemates(found: Sweep) -> list[str]:
    stalled = [_where(found, point) for point in found.points if point.figures["stalemate"].value > MOSTLY]
    cells = "in every cell" if len(stalled) == len(found.points) else f"with {some(stalled)}"
    return [f"Most fights are stalemates {cells}."] if stalled else []


def _notes(found: Sweep) -> list[str]:
    """Each note with the cells that it is about: by the values of one axis, where that says it."""
    notes = []
    for note in dict.fromkeys(point.note for point in found.points if point.note):
        noted = [point for point in found.points if point.note == note]
        where = [_where(found, point) for point in noted]
        for at, axis in enumerate(found.axes):
            values = list(dict.fromkeys(_named(found, axis, point.labels[at]) for point in noted))
            if len(values) * len(found.points) == len(noted) * len(axis.values) and len(values) < len(where):
                where = values
        cells = "In every cell" if len(noted) == len(found.points) else f"With {some(where, 8)}"
        notes.append(f"{cells}: {note}.")
    return notes


def _chart(found: Sweep, title: str, subject: str) -> Chart:
    if len(found.axes) == 1:
        if found.axes[0].ordered and len(found.points) > 1:
            return _lines(found, title, subject, found.axes[0], "", {subject: found.points})
        rows = [Estimate(str(point.labels[0]), *point.figures[found.measure]) for point in found.points]
        return Ranked(
            title=title, rows=rows, x_label=subject, unit=measures.unit_of(found.measure), reference=_even(found)
        )
    if len(found.axes) == 2:
        return _plane(found, title, subject, found.points)
    size, outer = len(found.axes[-1].values) * len(found.axes[-2].values), found.axes[:-2]
    names = product(*([f"{axis.title}: {label(value)}" for value in axis.values] for axis in outer))
    charts = [
        _plane(found, ", ".join(name), subject, found.points[at * size : (at + 1) * size])
        for at, name in zip(range(MOST_PANELS), names, strict=False)
    ]
    return Panels(title=title, charts=charts, columns=min(2, len(charts)), one_scale=True)


def _plane(found: Sweep, title: str, subject: str, points: Sequence[Point]) -> Chart:
    long, short, lines = _slices(found, points)
    crossed: list[Sequence[Point]] = list(zip(*lines, strict=True))
    for along, by, each in ((long, short, lines), (short, long, crossed)):
        if along.ordered and len(along.values) > 1 and len(by.values) <= MOST_LINES:
            named = {str(label(value)): line for value, line in zip(by.values, each, strict=True)}
            return _lines(found, title, subject, along, by.title, named)
    return Heatmap(
        title=title,
        rows=[str(label(value)) for value in long.values],
        columns=[str(label(value)) for value in short.values],
        values=[[point.figures[found.measure].value for point in row] for row in crossed],
        x_label=short.title,
        y_label=long.title,
        value_label=subject,
        unit=measures.unit_of(found.measure),
        centre=_even(found),
        simulated=bool(_widest(found)),
    )


def _lines(found: Sweep, title: str, subject: str, along: Axis, by: str, lines: dict[str, Sequence[Point]]) -> Chart:
    chances = {name: [point.figures[found.measure] for point in line] for name, line in lines.items()}
    return Lines(
        title=title,
        labels=[label(value) for value in along.values],
        series=[Series(name, *zip(*line, strict=True)) for name, line in chances.items()],
        x_label=along.title,
        y_label=subject,
        unit=measures.unit_of(found.measure),
        reference=_even(found),
        legend_title=by,
    )


def _even(found: Sweep) -> float | None:
    return 0.5 if found.measure == "win" else None
