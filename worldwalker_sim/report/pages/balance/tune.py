"""The page of `tune`."""

from itertools import pairwise

from worldwalker_sim.analysis.balance.amounts import CHANCE, POINTS, ROUNDS, STEPS
from worldwalker_sim.analysis.balance.axes import label
from worldwalker_sim.analysis.balance.compare import NOT_TRIED
from worldwalker_sim.analysis.balance.tune import BETWEEN, MET, Reading, Tuning
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.report import measures, numbers
from worldwalker_sim.report.chart_specs import Chart, Estimate, Lines, Ranked, Series
from worldwalker_sim.report.page import Page, PageColumn, PageTable
from worldwalker_sim.report.pages.balance.compare import subject_fields, subject_notes
from worldwalker_sim.report.pages.balance.frame import axis_ladders, bounded, effort, figures, framed, some, steps_text
from worldwalker_sim.report.pages.balance.ladder_order import ladder_order

UNITS: dict[str, numbers.Unit] = {CHANCE: "percent", POINTS: "points", STEPS: "signed", ROUNDS: "number"}


def amount_text(figure: Interval, unit: str, interval: bool = False) -> str:
    if unit == STEPS:
        return f"{steps_text(figure, interval)} steps"
    is_whole = unit == ROUNDS and not any(each % 1 for each in figure)
    return numbers.estimate(figure, UNITS[unit], interval, 0 if is_whole else None) + f" {unit}" * (unit != CHANCE)


def tune_page(found: Tuning) -> Page:
    baseline, unit = found.baseline, found.target.unit
    target = f"{found.target.value:g} {unit}" if unit in (STEPS, ROUNDS) else f"{100 * found.target.value:g}{unit}"
    target = target.replace(POINTS, " points")
    if found.option:
        subject = f"What {found.option} is worth to {baseline.character}"
        title = f"Tuning {found.axis.title} so that {found.option} is worth {target}"
    else:
        subject = measures.title_of(found.measure, baseline.fights[0].sides[found.side])
        title = f"Tuning {found.axis.title} for {target}: {subject}"
    rows = [
        {
            "value": each.value,
            **figures(found.measure, each.figure if each.sample else None),
            "rating": each.rating,
            "nearest": each is found.best,
            "note": each.note,
            **effort(each.sample.fights if each.sample else None),
        }
        for each in found.readings
    ]
    shown = [
        {
            **row,
            "figure": amount_text(each.figure, unit, interval=True) if each.sample else NOT_TRIED,
            "remark": "; ".join(filter(None, ["nearest" * (each is found.best), each.note])),
        }
        for row, each in zip(rows, found.readings, strict=True)
    ]
    columns = [
        PageColumn("value", found.axis.title),
        PageColumn("figure", subject, UNITS[unit]),
        PageColumn("remark", ""),
    ]
    page = Page(
        command="tune",
        title=title,
        findings=_findings(found, target),
        tables=[PageTable("", columns, shown)],
        notes=[*(subject_notes(baseline) if found.option else []), *_notes(found)],
        chart=_chart(found, title, subject),
        fields={
            "path": found.axis.name,
            "measure": found.measure,
            "target": found.target.value,
            "outcome": found.outcome,
            "value": found.best.value,
            "changes": {path: label(value) for path, value in found.axis.settings(found.best.given).items()},
            "option": found.option or None,
            **subject_fields(baseline),
        },
        rows=rows,
        ladders=axis_ladders(baseline.fights[0], [found.axis]),
    )
    return framed(page, baseline.scenario, found.method, "value", baseline.fights)


def _findings(found: Tuning, target: str) -> list[str]:
    def says(reading: Reading) -> str:
        return f"{reading.value} gives {amount_text(reading.figure, found.target.unit)}"

    best, name, aim = found.best, found.axis.title, found.target.value
    figure = amount_text(best.figure, found.target.unit)
    if found.outcome == MET:
        close = (each for each in found.tried if each.figure.low <= aim <= each.figure.high)
        others = [str(each.value) for each in close if each is not best]
        met = f"Set {name} to {best.value}: that gives {figure}, which meets the target."
        return [met, *[f"So may {some(others)}."] * bool(others)]
    if found.outcome != BETWEEN:
        values = found.axis.values
        span = f"from {label(values[0])} to {label(values[-1])}" if found.axis.ordered else "among these"
        return [f"{target} is out of reach {span}. Nearest is {name} at {best.value}, with {figure}."]
    beyond = [each for each in found.tried if (each.figure.value < aim) != (best.figure.value < aim)]
    other = min(beyond, key=lambda each: abs(each.figure.value - aim))
    return [f"Set {name} to {best.value} to come nearest to {target}: {says(best)}, and {says(other)}."]


def _notes(found: Tuning) -> list[str]:
    notes = [f"A step is {found.baseline.options.step}."] * (found.target.unit == STEPS)
    if len(found.readings) < len(found.axis.values):
        notes.append(
            f"The search tried {len(found.readings)} of {len(found.axis.values):,} values, on the view that the figure "
            "moves one way. `sweep` tries them all."
        )
        turns = [(b.figure.low > a.figure.high) - (b.figure.high < a.figure.low) for a, b in pairwise(found.tried)]
        if 1 in turns and -1 in turns:
            notes[-1] += " Here it both rises and falls, so another value may do as well."
    return notes


def _chart(found: Tuning, title: str, subject: str) -> Chart:
    unit, target = UNITS[found.target.unit], found.target.value
    order = ladder_order(found.baseline.scenario, found.axis, [each.value for each in found.readings])
    readings = [found.readings[at] for at in order] if order else found.readings
    marks = [bounded(each.figure) if each.sample else (None, None, None) for each in readings]
    if not order or len(marks) < 2:
        rows = [Estimate(str(each.value), *at) for each, at in zip(readings, marks, strict=True)]
        return Ranked(title=title, rows=rows, x_label=subject, unit=unit, reference=target, reference_name="the target")
    return Lines(
        title=title,
        labels=[each.value for each in readings],
        series=[Series(subject, *zip(*marks, strict=True))],
        x_label=found.axis.title,
        y_label=subject,
        unit=unit,
        reference=target,
        reference_name="the target",
    )
