"""The page of `tune` for a rating."""

from typing import Any

from worldwalker_sim.analysis.balance.smallest_change import SmallestChange, TriedChange
from worldwalker_sim.analysis.balance.tune import BETWEEN, MET
from worldwalker_sim.analysis.deadliness import MEASURES
from worldwalker_sim.report.chart_specs import Estimate, Panels, Ranked
from worldwalker_sim.report.measures import NAMES
from worldwalker_sim.report.page import Page, PageColumn, PageTable
from worldwalker_sim.report.pages.balance import changes
from worldwalker_sim.report.pages.balance.frame import axis_ladders, effort, figures, framed, mark, settings
from worldwalker_sim.report.pages.danger import reasons

_MOST_CHARTED = 12
_ON_AN_EDGE = "That is on a rating's edge, so other dice may rate it otherwise. More fights would tell."


def smallest_change_page(found: SmallestChange) -> Page:
    written, rows = found.tried[0].scenario, [_row(found, change) for change in found.tried]
    title = f"The smallest change that makes {written.title or 'this fight'} {found.target}"
    edits = settings(found.best.settings, found.best.others)
    columns = [
        *changes.columns(rows),
        PageColumn("rating", "Rating"),
        *(PageColumn(name, NAMES[name], "percent") for name in MEASURES),
    ]
    charted = rows[:_MOST_CHARTED]
    page = Page(
        command="tune",
        title=title,
        findings=[*_findings(found), *changes.to_play(edits)],
        tables=[PageTable("", columns, rows, limit=20)],
        warnings=changes.warnings(found.grid, len(rows), found.has_given_up),
        notes=changes.notes("the danger", found.has_assumed),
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
            one_scale=True,
        ),
        fields={
            "vary": [axis.name for axis in found.grid.axes],
            "target": found.target,
            "outcome": found.outcome,
            "changes": edits,
            "rating": found.best.rating.word,
        },
        ladders=axis_ladders(written, found.grid.axes),
    )
    return framed(page, written, found.method, "change", [written], [found.best.scenario])


def _row(found: SmallestChange, change: TriedChange) -> dict[str, Any]:
    row = changes.row(found.grid, change) | {"rating": change.rating.word}
    for name, odds in change.odds.items():
        row |= figures(name, odds)
    return row | {"nearest": change is found.best, **effort(change.fights)}


def _findings(found: SmallestChange) -> list[str]:
    first, best = found.tried[0], found.best
    why = f"{best.rating.word}: {reasons(best.rating, best.odds.__getitem__)} of fights"
    moves = changes.moves(found.grid, best)
    if found.outcome != MET:
        how = "These changes step right over" if found.outcome == BETWEEN else "None of these changes reaches"
        nearest = f"to change {moves}, which is" if moves else "the fight as written, which is"
        return [f"{how} {found.target}. The nearest is {nearest} {why}.", *[_ON_AN_EDGE] * (not best.rating.is_clear)]
    said = [
        f"Change {moves}. That makes it {why}. As written it is {first.rating.word}."
        if moves
        else f"Change nothing. It is {why}."
    ]
    if not best.rating.is_clear:
        return [*said, _ON_AN_EDGE]
    edges = [each for each in found.tried if each.rating.word == found.target and each.steps < best.steps]
    return said + [f"A lesser change is on the rating's edge: {changes.said(found.grid, each)}." for each in edges[:1]]
