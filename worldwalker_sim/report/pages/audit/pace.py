"""An audit's chapter on how long fights last, how they end, and how often they kill."""

from collections.abc import Iterator
from typing import Any

from worldwalker_sim.analysis.balance.audit.chapters import Chapters
from worldwalker_sim.analysis.balance.audit.figures import DEAD, PACE, ROUNDS, STALEMATE
from worldwalker_sim.analysis.balance.audit.moves import MOVED, ErrataMove
from worldwalker_sim.analysis.balance.builds.space import piece_in_words
from worldwalker_sim.analysis.balance.measures import ENDS_BY
from worldwalker_sim.analysis.balance.sweep import Point, Sweep
from worldwalker_sim.report import measures, numbers
from worldwalker_sim.report.chart_specs import Chart, Estimate, Panels, Ranked
from worldwalker_sim.report.page import Page, PageColumn, PageTable
from worldwalker_sim.report.pages.audit import words
from worldwalker_sim.report.pages.audit.commands import Reproduction
from worldwalker_sim.report.pages.audit.options import Moves
from worldwalker_sim.report.pages.balance.frame import effort, figures

_HEADINGS = {ROUNDS: "Mean rounds", DEAD: "Each ends dead or dying", STALEMATE: "Stalemate"}


def pace_page(chapters: Chapters, moves: Moves, how: Reproduction) -> Page:
    commands = {" ".join(_findings(found)): how.sweep(_key(found)) for found in chapters.pace}
    tables = [_table(found, moves) for found in chapters.pace]
    return Page(
        command="sweep",
        title=words.title(PACE),
        findings=[f"In these fights {chapters.baseline.character} meets a copy of itself.", *commands],
        commands=commands,
        tables=tables,
        notes=["A stalemate counts as the round limit. Nobody finishes off a fallen foe, unless its tactics say so."],
        chart=_chart(chapters.pace[0], moves),
        rows=[row for table in tables for row in table.rows],
    )


def _key(found: Sweep) -> str:
    return str(found.axes[0].path[-1])


def _findings(found: Sweep) -> Iterator[str]:
    """Of the fights that start as the character's own does."""
    points = [point for point in found.points if not point.note] or found.points
    left_out = len(found.points) - len(points)

    def at(point: Point, measure: str) -> str:
        piece = piece_in_words(_key(found), str(point.labels[0]))
        return f"{words.amount(point.figures[measure], measure)} with {piece}"

    shortest, longest = (pick(points, key=lambda point: point.figures[ROUNDS]) for pick in (min, max))
    yield f"When both have the same {_key(found)}, a fight lasts from {at(shortest, ROUNDS)} to {at(longest, ROUNDS)}."
    if endings := _ending(longest):
        yield f"Of the longest, {endings}."
    for measure, event in ((DEAD, "A fighter ends dead or dying"), (STALEMATE, "It is a stalemate")):
        if (worst := max(points, key=lambda point: point.figures[measure])).figures[measure].value:
            yield f"{event} at most {at(worst, measure)}."
    yield from [f"The table has {left_out} more, in fights that start otherwise."] * bool(left_out)


def _ending(point: Point) -> str:
    """The commonest."""
    chance, name = max((chance, name) for name, chance in point.figures.items() if name.startswith(ENDS_BY))
    way = name.removeprefix(ENDS_BY).replace("_", " ")
    return f"{numbers.percent(*chance, digits=0)} end by {way}" if chance.value else ""


def _move(found: Sweep, point: Point, measure: str, moves: Moves) -> ErrataMove | None:
    return moves.get((PACE, (_key(found), str(point.labels[0])), measure))


def _row(found: Sweep, point: Point, moves: Moves) -> dict[str, Any]:
    row: dict[str, Any] = {"both_have": _key(found), "name": point.labels[0]}
    row |= {key: value for name, figure in point.figures.items() for key, value in figures(name, figure).items()}
    for measure in (ROUNDS, DEAD):
        move = _move(found, point, measure, moves)
        row |= figures(f"old_{measure}", move.before.value if move and move.before and move.change else None)
    return row | {"ending": _ending(point), "note": point.note, **effort(point.fights)}


def _table(found: Sweep, moves: Moves) -> PageTable:
    rows = [_row(found, point, moves) for point in found.points]
    columns = [PageColumn("name", _key(found).capitalize())]
    for measure in (ROUNDS, DEAD):
        columns.append(PageColumn(measure, _HEADINGS[measure], words.unit(measure), interval=True))
        columns += [PageColumn(f"old_{measure}", "Before the errata", words.unit(measure))] * bool(moves)
    columns.append(PageColumn("rounds_90th", measures.name_of("rounds_90th"), "number", digits=0))
    columns += [PageColumn(STALEMATE, _HEADINGS[STALEMATE], "percent")] * any(row[STALEMATE] for row in rows)
    columns.append(PageColumn("ending", "Commonest ending"))
    columns += [PageColumn("note", "Note")] * any(row["note"] for row in rows)
    return PageTable(f"When both have the same {_key(found)}", columns, rows, detail=True)


def _chart(found: Sweep, moves: Moves) -> Chart:
    def estimate(point: Point, measure: str) -> Estimate:
        move = _move(found, point, measure, moves)
        old = move.before.value if move and move.before and move.verdict == MOVED else None
        return Estimate(str(point.labels[0]), *point.figures[measure], before=old.value if old else None)

    panels = [
        Ranked(
            title=_HEADINGS[each],
            rows=[estimate(point, each) for point in found.points],
            unit=words.unit(each),
            holds=[0],
        )
        for each in (ROUNDS, DEAD)
    ]
    return Panels(title=f"Length and deadliness, when equals have the same {_key(found)}", charts=panels)
