"""Charts as plain data, so that describing one costs no import of matplotlib.

Labels appear in the order given (so give ladder words in ladder order). Values are raw: chances run from 0 to 1. None
is a gap. A title says what is shown; the page's footer is added when the chart is drawn.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from worldwalker_sim.report.numbers import Unit

Values = Sequence[float | None]


@dataclass(frozen=True)
class Series:
    """One value for each label of the chart, with its 95% interval if it has one."""

    name: str
    values: Values
    low: Values | None = None
    high: Values | None = None


@dataclass(frozen=True, kw_only=True)
class Chart:
    title: str
    finding: str = ""  # what to see in it; left out of a web page, whose findings stand just above
    subtitle: str = ""
    x_label: str = ""
    y_label: str = ""
    unit: Unit = "percent"
    holds: Sequence[float] = ()  # values that the scale must reach, whatever the data


@dataclass(frozen=True, kw_only=True)
class Bars(Chart):
    """Upright bars, side by side if there are several series: a dice distribution, the lengths of fights."""

    labels: Sequence[str | int]
    series: Sequence[Series]


@dataclass(frozen=True, kw_only=True)
class Lines(Chart):
    """At-least curves, survival curves, a sweep. Labels that are all numbers make a numeric axis."""

    labels: Sequence[str | float]
    series: Sequence[Series]
    reference: float | None = None  # a dashed level, such as a target or 50%
    reference_name: str = ""  # in the legend; 50% and no change name themselves
    legend_title: str = ""


@dataclass(frozen=True)
class Estimate:
    """One row of a ranking. Without a value, the row shows its group ("not applicable") in place of a mark."""

    label: str
    value: float | None
    low: float | None = None
    high: float | None = None
    group: str = ""  # picks the colour and marker, and is named in the legend: "better", "worse", "too close to call"
    target: tuple[float | None, float | None] | None = None  # a shaded range that it should lie in; None is an open end
    heading: str = ""  # drawn above each run of rows that share it
    before: float | None = None  # an earlier value: a hollow mark, joined to the row's own
    note: str = ""  # in small type under the row, at full width


@dataclass(frozen=True, kw_only=True)
class Ranked(Chart):
    """Options from top to bottom, each a mark with its interval and its figure."""

    rows: Sequence[Estimate]
    reference: float | None = None  # a dashed line, such as no change or 50%
    reference_name: str = ""  # in the legend; 50% and no change name themselves


@dataclass(frozen=True, kw_only=True)
class Heatmap(Chart):
    """An annotated grid, `values[row][column]`, with the first row at the top."""

    rows: Sequence[str | float]
    columns: Sequence[str | float]
    values: Sequence[Values]
    value_label: str = ""
    centre: float | None = None  # colours diverge from here: 0.5 for a matchup
    simulated: bool = False  # then a chance never seen is not shown as 0%


@dataclass(frozen=True, kw_only=True)
class Stacks(Chart):
    """One level bar for each label, split into shares that add up to 1. The series run from mild to grave."""

    labels: Sequence[str]
    series: Sequence[Series]


@dataclass(frozen=True, kw_only=True)
class Panels(Chart):
    """Several charts under one title."""

    charts: Sequence[Chart]
    columns: int = 1
    one_scale: bool = False  # they show the same measure, and are read against each other
