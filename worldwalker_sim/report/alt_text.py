"""A chart in words, for readers who cannot see it."""

from collections.abc import Iterable

from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Bars, Chart, Heatmap, Lines, Panels, Ranked, Stacks
from worldwalker_sim.report.numbers import Unit
from worldwalker_sim.report.text import printable


def alt_text(chart: Chart) -> str:
    return printable(f"{chart.title.rstrip('.')}. {_description(chart)}".lstrip(". ").strip())


def _description(chart: Chart) -> str:
    match chart:
        case Bars() | Lines() | Stacks():
            named = len(chart.series) > 1
            cells = (
                (f"{series.name}, {label}" if named else f"{chart.x_label} {label}".strip(), value)
                for series in chart.series
                for label, value in zip(chart.labels, series.values, strict=False)
            )
            kind = {Bars: "Bar chart", Lines: "Line chart", Stacks: "Stacked bars"}[type(chart)]
            return _extremes(kind, cells, chart.unit)
        case Ranked():
            kind = f"Ranking of {numbers.counted(len(chart.rows), 'row')}"
            return _extremes(kind, ((row.label, row.value) for row in chart.rows), chart.unit)
        case Heatmap():
            cells = (
                (f"{row} and {column}", value)
                for row, values in zip(chart.rows, chart.values, strict=False)
                for column, value in zip(chart.columns, values, strict=False)
            )
            return _extremes(f"Grid of {len(chart.rows)} by {len(chart.columns)}", cells, chart.unit)
        case Panels():
            return " ".join(map(alt_text, chart.charts))
    return ""


def _extremes(kind: str, cells: Iterable[tuple[str, float | None]], unit: Unit) -> str:
    known = [(value, label) for label, value in cells if value is not None and value == value]
    if not known:
        return f"{kind}, empty."
    top, bottom = max(known, key=lambda cell: cell[0]), min(known, key=lambda cell: cell[0])
    # A ranking may be only the top of a longer one.
    highest, lowest = (f"{label} ({numbers.show(value, unit)})" for value, label in (top, bottom))
    return f"{kind}. Highest shown: {highest}. Lowest shown: {lowest}."
