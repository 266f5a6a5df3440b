"""The page of `diff`."""

from typing import Any

from worldwalker_sim.analysis.balance.axes import label
from worldwalker_sim.analysis.balance.diff import Difference, MovedFigure
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Estimate, Ranked
from worldwalker_sim.report.measures import NAMES
from worldwalker_sim.report.page import Footer, Listing, Page, PageColumn, PageTable
from worldwalker_sim.report.pages.balance.frame import figures, some

MOST_SHOWN = 40


def diff_page(found: Difference) -> Page:
    moved = [move for move in found.moves if move.verdict in ("up", "down")]
    moved.sort(key=lambda move: (not move.is_chance, -abs(move.change.value)))
    noise = sum(move.verdict == "within noise" for move in found.moves)
    findings = [
        f"Of {numbers.counted(len(found.moves), 'number')}, {len(moved)} really moved, {noise} stayed within the noise "
        f"and {len(found.moves) - len(moved) - noise} stayed the same."
    ]
    findings += [f"Only in the first: {some(found.only_before)}."] * bool(found.only_before)
    findings += [f"Only in the second: {some(found.only_after)}."] * bool(found.only_after)
    columns = [PageColumn("row", "Row"), PageColumn("field", "Number")]
    columns += [PageColumn(key, key.capitalize(), "number") for key in ("before", "after", "change")]
    lines = [f"{path}: {_stated(old)} → {_stated(new)}" for path, old, new in found.inputs]
    lines[MOST_SHOWN:] = [f"and {len(lines) - MOST_SHOWN} more"] * (len(lines) > MOST_SHOWN)
    charted = [move for move in moved or found.moves if move.is_chance][:MOST_SHOWN]
    title = f"What moved between two results of {found.command}"
    marks = [Estimate(_named(move.row, move.field), *move.change, group=move.verdict) for move in charted]
    chart = Ranked(
        title=title, finding=findings[0], rows=marks, x_label="Change (percentage points)", unit="points", reference=0
    )
    return Page(
        command="diff",
        title=title,
        findings=findings,
        tables=[PageTable("", columns, [_shown(move) for move in moved], limit=MOST_SHOWN)] if moved else [],
        listings=[Listing("Inputs that differ", lines)],
        notes=["A move counts only if it stands out from the noise of both runs, given how many numbers there are."],
        footer=Footer(facts=["95% intervals"]),
        chart=chart if charted else None,
        fields={
            "of": found.command,
            "moved": len(moved),
            "only_before": found.only_before,
            "only_after": found.only_after,
        },
        inputs={path: {"before": old, "after": new} for path, old, new in found.inputs},
        rows=[_row(move) for move in found.moves],
    )


def _row(move: MovedFigure) -> dict[str, Any]:
    return {
        "row": move.row,
        "field": move.field,
        "before": move.before.value,
        "after": move.after.value,
        **figures("change", move.change),
        "verdict": move.verdict,
    }


def _shown(move: MovedFigure) -> dict[str, Any]:
    unit: numbers.Unit = "number"
    if move.is_chance:
        unit = "points" if "change" in move.field or move.field == "synergy" else "percent"
    return _row(move) | {
        "before": numbers.estimate(move.before, unit),
        "after": numbers.estimate(move.after, unit),
        "change": numbers.estimate(move.change, "points" if move.is_chance else "signed", interval=True),
    }


def _stated(value: Any) -> Any:
    return "unstated" if value is None else label(value)


def _named(row: str, field: str) -> str:
    return f"{row}: {NAMES.get(field, field.replace('_', ' ')).lower()}"
