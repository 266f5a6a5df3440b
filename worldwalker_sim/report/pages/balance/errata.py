"""The page of `tune --target claims`."""

from collections.abc import Iterator
from typing import Any

from worldwalker_sim.analysis.balance.amounts import PASS, UNDECIDED
from worldwalker_sim.analysis.balance.check import CheckedClaim
from worldwalker_sim.analysis.balance.errata import CheckedChange, Errata
from worldwalker_sim.analysis.balance.tune import BETWEEN, CLAIMS, MET
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Panels
from worldwalker_sim.report.page import Page, PageColumn, PageTable
from worldwalker_sim.report.pages.balance import changes, check
from worldwalker_sim.report.pages.balance.frame import axis_ladders, framed, settings, some


def errata_page(found: Errata) -> Page:
    grid, best = found.grid, found.best
    title = f"The smallest change that passes the claims of {grid.scenario.title or 'this file'}"
    rows, edits = [_row(found, each) for each in found.tried], settings(best.change.settings, best.change.others)
    before, after = found.as_written, list(filter(None, best.claims))
    compared = [
        {"claim": old.claim.text, "before": _told(old), "after": _told(new)}
        for old, new in zip(before, after, strict=True)
    ]
    columns = [PageColumn("claim", "Claim"), PageColumn("before", "As written")]
    columns += [PageColumn("after", "With the change" if found.outcome == MET else "With the nearest")] * bool(edits)
    tried = [*changes.columns(rows), PageColumn("failing", "Claims that do not pass")]
    page = Page(
        command="tune",
        title=title,
        findings=[*_findings(found), *changes.to_play(edits) * (found.outcome == MET)],
        tables=[PageTable("", columns, compared), PageTable("Every change that was tried", tried, rows, detail=True)],
        warnings=changes.warnings(grid, len(rows), found.has_given_up),
        notes=[*changes.notes("each claim's figure", found.has_assumed), *_notes(found)],
        chart=Panels(
            title=title, subtitle=f"With {changes.said(grid, best.change)}" * bool(edits), charts=check.charts(after)
        ),
        fields={
            "vary": [axis.name for axis in grid.axes],
            "target": CLAIMS,
            "outcome": found.outcome,
            "changes": edits,
            "conflicts": [[before[at].claim.text for at in each] for each in found.conflicts],
            "claims": list(map(check.claim_row, after)),
        },
        rows=rows,
        ladders=axis_ladders(grid.scenario, grid.axes),
    )
    fights = [grid.scenario] * bool(grid.scenario.members) or [before[0].claim.fight]
    return framed(page, grid.scenario, found.method, "claim", fights, [each.claim.fight for each in after])


def _told(checked: CheckedClaim) -> str:
    return f"{checked.verdict}: {check.what_was_found(checked)}"


def _row(found: Errata, tried: CheckedChange) -> dict[str, Any]:
    failing = [each.claim.text for each in tried.claims if each and each.verdict != PASS]
    row = changes.row(found.grid, tried.change)
    return row | {"passes": tried.passes, "failing": "; ".join(failing), "nearest": tried is found.best}


def _findings(found: Errata) -> Iterator[str]:
    claims, moves = list(filter(None, found.best.claims)), changes.moves(found.grid, found.best.change)
    if found.outcome == MET:
        every = "every claim passes" if claims[1:] else "the claim passes"
        yield f"Change {moves}. Then {every}." if moves else f"Change nothing: {every}."
        return
    none = "None of those tried" if found.has_given_up else "No change"
    # A claim that lies on its bound is undecided, and has not failed.
    is_open = any(each and each.verdict == UNDECIDED for tried in found.tried for each in tried.claims)
    passes = "clearly passes" if is_open else "passes"
    among = "None of the changes that were tried" if found.has_given_up else "None of these changes"
    yield f"{among} {passes} {'every claim' if claims[1:] else 'the claim'}."
    for conflict in found.conflicts[:3] if claims[1:] else ():
        texts = numbers.listed(f'"{claims[at].claim.text}"' for at in conflict)
        yield (
            f"These claims conflict: {texts}. {none} {passes} them together."
            if conflict[1:]
            else f"{none} {passes} {texts}."
        )
    left = some((f'"{each.claim.text}"' for each in claims if each.verdict != PASS), 3)
    nearest = f"to change {moves}" if moves else "the file as written"
    yield f"The nearest is {nearest}, which " + (
        f"leaves {left} undecided." if found.outcome == BETWEEN else f"does not pass {left}."
    )


def _notes(found: Errata) -> Iterator[str]:
    if any(found.method.fights):
        yield "The change was picked on other dice, and then checked just as `check` would with this seed."
    yield from check.notes(list(filter(None, found.best.claims)))
