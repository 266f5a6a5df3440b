"""What an audit says of errata: how much moved, and every figure that did."""

from collections.abc import Iterator, Sequence
from typing import Any

from worldwalker_sim.analysis.balance.amounts import PASS
from worldwalker_sim.analysis.balance.audit import Audit
from worldwalker_sim.analysis.balance.audit.chapters import Chapters
from worldwalker_sim.analysis.balance.audit.figures import WIN
from worldwalker_sim.analysis.balance.audit.moves import MOVED, NEW, STILL, ErrataMove
from worldwalker_sim.analysis.balance.audit.named import changed_paths, named_by
from worldwalker_sim.report import numbers
from worldwalker_sim.report.page import Listing, Page, PageColumn, PageTable
from worldwalker_sim.report.pages.audit import words
from worldwalker_sim.report.pages.audit.commands import Reproduction
from worldwalker_sim.report.pages.audit.findings import figure_row, verdict_on
from worldwalker_sim.report.pages.balance.frame import some
from worldwalker_sim.scenario.writing import on_one_line


def changes(before: Chapters, after: Chapters) -> dict[str, str]:
    """Paths and values, as `--set` takes them."""
    paths = changed_paths(before.baseline, after.baseline).items()
    return {".".join(path): on_one_line(value) for path, value in paths}


def summary(found: Audit, names: Sequence[str]) -> str:
    moved = sum(move.verdict == MOVED for move in _told(found))
    broken = [move for move in found.moves if move.has_broken]
    accidents = sum(not move.is_named for move in broken)
    cause = some(names, 2) if names else "the errata"
    text = f"With {cause}, {moved or 'none'} of {len(found.moves)} figures clearly moved"
    if new := sum(move.verdict == NEW for move in found.moves):
        text += f", and {new} {'is' if new == 1 else 'are'} new"
    text += f". {len(broken)} broke, {accidents or 'none'} by accident." if broken else ". None broke."
    if found.before and found.before.claims and found.now.claims:
        was, now = (
            sum(each.verdict == PASS for each in side.claims) for side in (found.before.claims, found.now.claims)
        )
        text += f" Claims that pass: {now} of {len(found.now.claims.claims)}, where {was or 'none'} did before."
    return text


def unseen(found: Audit, before: Chapters) -> Iterator[str]:
    """Where "nothing moved" would say too much."""
    if not changes(before, found.now):
        yield "The errata change no rule, and nobody who fights here."
    named = named_by(before.baseline, found.now.baseline)
    if names := [each.name for each in named if not any(each.is_in(move.after) for move in found.moves)]:
        yield f"The errata change {some(names)}, for which the audit has no figure."


def _told(found: Audit) -> list[ErrataMove]:
    """The character's own win chance is in every chapter on gear, and is told once."""
    own = [move for move in found.moves if move.after.measure == WIN and move.after.row and not move.is_named]
    return [move for move in found.moves if (move.verdict != STILL or move.is_named) and move not in own[1:]]


def move_rows(found: Audit, how: Reproduction, how_before: Reproduction) -> list[dict[str, Any]]:
    return [
        {"verdict": verdict_on(move), "named": move.is_named, **figure_row(move.after, found.now, move)}
        | {"command": how.of(move.after), "command_before": how_before.of(move.before) if move.before else None}
        for move in _told(found)
    ]


def moves_page(found: Audit, before: Chapters, rows: Sequence[dict[str, Any]]) -> Page:
    shown = [
        {
            **row,
            "what": words.what_it_is(move.after, found.now),
            "was": words.amount(old.value, old.measure, margin=False) if (old := move.before) and old.value else None,
            "is": words.amount(move.after.value, move.after.measure, margin=False) if move.after.value else None,
            "by": words.shift(move.change, move.after.measure) if move.change else None,
            "where": move.after.setting or (words.PLAIN if move.after.row else None),
        }
        for move, row in zip(_told(found), rows, strict=True)
    ]
    headings = {
        "what": "Figure",
        "was": "Before",
        "is": "After",
        "by": "Move",
        "verdict": "Verdict",
        "where": "Setting",
    }
    columns = [PageColumn(key, heading) for key, heading in headings.items()]
    parts = {"What the errata name": True, "What else moved": False}
    tables = {title: [row for row in shown if row["named"] == is_named] for title, is_named in parts.items()}
    lines = [f"{path} = {value}" for path, value in changes(before, found.now).items()]
    said = f"The errata change {numbers.counted(len(lines), 'value')}. All was played with and without them."
    return Page(
        command="diff",
        title="What the errata moved",
        findings=[said, *["The rows are in the order of the chapters, and are not ranked."] * bool(rows)],
        tables=[PageTable(title, columns, own, detail=len(own) > 20) for title, own in tables.items() if own],
        listings=[Listing("The errata", lines)],
        notes=["For a figure before the errata, run its command without their --with."],
        rows=rows,
    )
