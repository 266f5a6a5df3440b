"""What an audit says of errata: how much moved, and every figure that did."""

from collections.abc import Iterator, Sequence
from typing import Any

from worldwalker_sim.analysis.balance.amounts import PASS
from worldwalker_sim.analysis.balance.audit import Audit
from worldwalker_sim.analysis.balance.audit.chapters import Chapters
from worldwalker_sim.analysis.balance.audit.figures import CHANGE, WIN
from worldwalker_sim.analysis.balance.audit.moves import BY_COMPARISON, MOVED, NEW, SLIGHT, ErrataMove
from worldwalker_sim.analysis.balance.audit.named import changed_paths, named_by
from worldwalker_sim.report import numbers
from worldwalker_sim.report.page import Listing, Page, PageColumn, PageTable, Row
from worldwalker_sim.report.pages.audit import words
from worldwalker_sim.report.pages.audit.commands import Reproduction, as_flags
from worldwalker_sim.report.pages.audit.findings import figure_row, verdict_on
from worldwalker_sim.report.pages.balance.frame import some
from worldwalker_sim.scenario.writing import on_one_line

_NAMED, _OTHERS, _COMPARED = "What the errata name", "What else moved", "What moved only by comparison"
_IN_ORDER = "The rows are in the order of the chapters, and are not ranked."


def changes(before: Chapters, after: Chapters) -> dict[str, str]:
    """Paths and values, as `--set` takes them."""
    paths = changed_paths(before.baseline, after.baseline).items()
    return {".".join(path): on_one_line(value) for path, value in paths}


def summary(found: Audit, names: Sequence[str]) -> str:
    moved, slight, new = (sum(move.verdict == each for move in found.moves) for each in (MOVED, SLIGHT, NEW))
    compared = sum(move.is_by_comparison for move in found.moves)
    broken = sum(move.has_broken for move in found.moves) + len(found.broken_claims)
    accidents = broken - sum(move.has_broken and move.is_named for move in found.moves)
    cause = some(names, 2) if names else "the errata"
    text = f"With {cause}, {moved - compared or 'none'} of {len(found.moves)} figures moved enough to matter"
    counts = {BY_COMPARISON: compared, SLIGHT: slight, f"{'are' if new > 1 else 'is'} new": new}
    if rest := [f"{count} {word}" for word, count in counts.items() if count]:
        text += f"; {numbers.listed(rest)}"
    text += f". {broken} broke, {accidents or 'none'} by accident." if broken else ". None broke."
    if found.before and (bans := found.now.builds.space.budget.banned - found.before.builds.space.budget.banned):
        text += f" No build may now have {some(sorted(name for _, name in bans))}."
    if claims := found.shared_claims:
        was, now = (sum(each.verdict == PASS for each in side) for side in zip(*claims, strict=True))
        text += f" Claims that pass: {now or 'none'} of {len(claims)}, where {was or 'none'} did before."
    return text


def unseen(found: Audit, before: Chapters) -> Iterator[str]:
    """Where "nothing moved" would say too much."""
    if not changes(before, found.now):
        yield "The errata change no rule, and nobody who fights here."
    named = named_by(before.baseline, found.now.baseline)
    if names := [each.name for each in named if not any(each.is_in(move.after) for move in found.moves)]:
        yield f"The errata change {some(names)}, for which the audit has no figure."


def _told(found: Audit) -> list[ErrataMove]:
    return [move for move in found.moves if move.is_worth_telling]


def _move_rows(found: Audit, how: Reproduction, how_before: Reproduction) -> list[dict[str, Any]]:
    return [
        {"verdict": verdict_on(move), "named": move.is_named, **figure_row(move.after, found.now, move)}
        | {"command": how.of(move.after), "command_before": how_before.of(move.before) if move.before else None}
        for move in _told(found)
    ]


def _chances(move: ErrataMove) -> str | None:
    prices = (move.before and move.before.price, move.after.price) if move.after.measure == CHANGE else ()
    return " to ".join(numbers.percent(*each.after, digits=0) for each in prices if each) or None


def _own_chance(found: Audit) -> Iterator[str]:
    for move in [each for each in found.moves if each.after.is_own_chance and each.verdict == MOVED][:1]:
        assert move.change
        yield (
            f"The character's own win chance moved by {words.shift(move.change, WIN)}. An option's worth is counted "
            "from that, so it can move by comparison, though the chance with the option does not."
        )


def _how_to_repeat(how: Reproduction, how_before: Reproduction) -> str:
    added = [each for each in how_before.settings if each not in how.settings]
    dropped = [each for each in how.settings if each not in how_before.settings]
    text = "For a figure before the errata, run its command without their --with"
    text += f" and without {as_flags(dropped)}, which only they allow" * bool(dropped)
    return text + f". Add {as_flags(added)}: the game before them was measured as they ask" * bool(added) + "."


def moves_page(found: Audit, before: Chapters, how: Reproduction, how_before: Reproduction) -> Page:
    rows = _move_rows(found, how, how_before)
    shown = [
        {
            **row,
            "what": words.what_it_is(move.after, found.now),
            "was": words.amount(old.value, old.measure, margin=False) if (old := move.before) and old.value else None,
            "is": words.amount(move.after.value, move.after.measure, margin=False) if move.after.value else None,
            "by": words.shift(move.change, move.after.measure) if move.change else None,
            "where": move.after.setting or (words.plain(found.now) if move.after.row else None),
            "chances": _chances(move),
        }
        for move, row in zip(_told(found), rows, strict=True)
    ]
    headings = {
        "what": "Figure",
        "was": "Before",
        "is": "After",
        "by": "Move",
        "chances": "Win with it",
        "verdict": "Verdict",
        "where": "Setting",
    }
    columns = [PageColumn(key, heading) for key, heading in headings.items()]
    tables: dict[str, list[Row]] = {title: [] for title in (_NAMED, _OTHERS, _COMPARED)}
    for row in shown:
        tables[_NAMED if row["named"] else _COMPARED if row["verdict"] == BY_COMPARISON else _OTHERS].append(row)
    lines = [f"{path} = {value}" for path, value in changes(before, found.now).items()]
    said = f"The errata change {numbers.counted(len(lines), 'value')}. All was played with and without them."
    return Page(
        command="diff",
        title="What the errata moved",
        findings=[said, *_own_chance(found), *[_IN_ORDER] * bool(rows)],
        tables=[
            PageTable(title, columns, own, detail=len(own) > 20 or title == _COMPARED)
            for title, own in tables.items()
            if own
        ],
        listings=[Listing("The errata", lines)],
        notes=[_how_to_repeat(how, how_before)],
        rows=rows,
    )
