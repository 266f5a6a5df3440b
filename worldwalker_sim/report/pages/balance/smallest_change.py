"""The page of `tune` for a rating."""

from typing import Any

from worldwalker_sim.analysis.balance.axes import label
from worldwalker_sim.analysis.balance.smallest_change import SmallestChange, TriedChange
from worldwalker_sim.analysis.balance.tune import BETWEEN, MET
from worldwalker_sim.analysis.deadliness import MEASURES
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Estimate, Panels, Ranked
from worldwalker_sim.report.measures import NAMES
from worldwalker_sim.report.page import Page, PageColumn, PageTable
from worldwalker_sim.report.pages.balance.frame import effort, figures, framed, mark, settings
from worldwalker_sim.report.pages.danger import reasons

_MOST_CHARTED = 12
_ON_AN_EDGE = "That is on a rating's edge, so other dice may rate it otherwise. More fights would tell."


def smallest_change_page(found: SmallestChange) -> Page:
    written, rows = found.tried[0].scenario, [_row(found, change) for change in found.tried]
    title = f"The smallest change that makes {written.title or 'this fight'} {found.target}"
    changes = settings(found.best.values, found.best.others)
    columns = [
        PageColumn("change", "Change"),
        PageColumn("steps", "Steps", "number", digits=0 if all(row["steps"] % 1 == 0 for row in rows) else 1),
        PageColumn("rating", "Rating"),
        *(PageColumn(name, NAMES[name], "percent") for name in MEASURES),
    ]
    notes = [
        "A step is one more or fewer, one level of a ladder, one stride of a range, or any other change of a value."
    ]
    notes += [
        "The search took each path to move the danger one way, and passed over what that ruled out."
    ] * found.has_assumed
    flags = " ".join(f'--set "{path}={label(value)}"' for path, value in changes.items())
    warnings = [f"The search stopped after {len(rows)} changes. Narrow the ranges to be sure."] * found.has_given_up
    warnings += [
        f"{numbers.counted(len(found.refused), 'change')} could not be played. {why}" for why in found.refused[:1]
    ]
    charted = rows[:_MOST_CHARTED]
    page = Page(
        command="tune",
        title=title,
        findings=[*_findings(found), *[f"To play it: {flags}"] * bool(flags)],
        tables=[PageTable("", columns, rows, limit=20)],
        warnings=warnings,
        notes=notes,
        chart=Panels(
            title=title,
            charts=[
                Ranked(
                    title=NAMES[name],
                    rows=[Estimate(row["change"], *mark(row, name)) for row in charted],
                    x_label="Share of fights",
                    unit="percent",
                )
                for name in MEASURES
            ],
        ),
        fields={
            "vary": [axis.name for axis in found.axes],
            "target": found.target,
            "outcome": found.outcome,
            "changes": changes,
            "rating": found.best.rating.word,
        },
    )
    return framed(page, written, found.method, "change", [written], [found.best.scenario])


def _said(found: SmallestChange, change: TriedChange) -> str:
    axes = (axis for axis in found.axes if axis.name in change.values)
    return ", ".join(f"{axis.title} to {label(change.values[axis.name])}" for axis in axes) or "as written"


def _row(found: SmallestChange, change: TriedChange) -> dict[str, Any]:
    row: dict[str, Any] = {name: label(change.values.get(name, now)) for name, now in found.now.items()}
    row |= {"change": _said(found, change), "steps": change.steps, "rating": change.rating.word}
    for name, odds in change.odds.items():
        row |= figures(name, odds)
    return row | {"nearest": change is found.best, **effort(change.fights)}


def _findings(found: SmallestChange) -> list[str]:
    first, best = found.tried[0], found.best
    why = f"{best.rating.word}: {reasons(best.rating, best.odds.__getitem__)} of fights"
    before = {name: "" if now is None else f" from {label(now)}" for name, now in found.now.items()}
    moved = (axis for axis in found.axes if axis.name in best.values)
    moves = [f"{axis.title}{before[axis.name]} to {label(best.values[axis.name])}" for axis in moved]
    doing = numbers.listed(moves)
    if found.outcome != MET:
        how = "These changes step right over" if found.outcome == BETWEEN else "None of these changes reaches"
        nearest = f"to change {doing}, which is" if moves else "the fight as written, which is"
        return [f"{how} {found.target}. The nearest is {nearest} {why}.", *[_ON_AN_EDGE] * (not best.rating.is_clear)]
    said = [
        f"Change {doing}. That makes it {why}. As written it is {first.rating.word}."
        if moves
        else f"Change nothing. It is {why}."
    ]
    if not best.rating.is_clear:
        return [*said, _ON_AN_EDGE]
    edges = [each for each in found.tried if each.rating.word == found.target and each.steps < best.steps]
    return said + [f"A lesser change is on the rating's edge: {_said(found, each)}." for each in edges[:1]]
