"""The page of `check`."""

import math
from collections.abc import Sequence
from typing import Any

from worldwalker_sim.analysis.balance.amounts import CHANCE, FAIL, PASS, POINTS, ROUNDS, STEPS, UNDECIDED
from worldwalker_sim.analysis.balance.check import Check, CheckedClaim, Evidence
from worldwalker_sim.analysis.balance.compare import NOT_TRIED
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Chart, Estimate, Panels, Ranked
from worldwalker_sim.report.page import Page, PageColumn, PageTable
from worldwalker_sim.report.pages.balance.frame import bounded, effort, figures, framed, some
from worldwalker_sim.report.pages.balance.tune import UNITS, amount_text

STATUSES = {FAIL: 1, UNDECIDED: 3, PASS: 0}
_AXES = {
    CHANCE: "Chance",
    ROUNDS: "Length in rounds",
    POINTS: "Worth in points of win chance",
    STEPS: "Worth in ladder steps",
}


def check_page(found: Check) -> Page:
    rows = [claim_row(each) for each in found.claims]
    counts = {verdict: sum(each.verdict == verdict for each in found.claims) for verdict in STATUSES}
    verdict = next(verdict for verdict, count in counts.items() if count)
    undecided = f", {counts[UNDECIDED]} undecided" if counts[UNDECIDED] else ""
    findings = [f"Of {numbers.counted(len(rows), 'claim')}: {counts[PASS]} passed, {counts[FAIL]} failed{undecided}."]
    if untried := list(dict.fromkeys(each.option for each in _doubts(found.claims) if not each.sample)):
        findings.append(f"Not tried: {some(untried, 3)}.")
    if failed := [f'"{each.claim.text}"' for each in found.claims if each.verdict == FAIL]:
        findings.append(f"Failed: {some(failed, 3)}.")
    shown = [{**row, "found": what_was_found(each)} for row, each in zip(rows, found.claims, strict=True)]
    title = f"Claims of {found.scenario.title}" if found.scenario.title else "Balance claims"
    page = Page(
        command="check",
        title=title,
        findings=findings,
        tables=[PageTable("", [PageColumn(key, key.capitalize()) for key in ("verdict", "claim", "found")], shown)],
        notes=notes(found.claims),
        chart=Panels(title=title, charts=charts(found.claims)),
        fields={"verdict": verdict, "passed": counts[PASS], "failed": counts[FAIL], "undecided": counts[UNDECIDED]},
        rows=rows,
        status=STATUSES[verdict],
    )
    fights = [found.scenario] * bool(found.scenario.members) + [each.claim.fight for each in found.claims]
    return framed(page, found.scenario, found.method, "claim", list(dict.fromkeys(fights)))


def _doubts(claims: Sequence[CheckedClaim]) -> list[Evidence]:
    return [each for claim in claims if claim.verdict == UNDECIDED for each in claim.evidence]


def notes(claims: Sequence[CheckedClaim]) -> list[str]:
    doubts, said = _doubts(claims), []
    if any(each.sample and each.verdict == UNDECIDED for each in doubts):
        said.append(
            "An undecided claim lies too near its bound to tell, or past the ladder's end. Try a finer --precision, "
            "or --exact."
        )
    if not all(each.sample for each in doubts):
        said.append(
            "No claim passes on an option that was not tried. Check its `if`, `use` and `cost`, or give the claim a "
            "fight in which it fires, with `set`."
        )
    if any(each.claim.builds for each in claims):
        said.append("A claim about builds is about those that `optimize` finds. In a large budget it may miss one.")
    if any(each.sample and each.sample.fights for claim in claims for each in claim.evidence):
        said.append("Each interval is 95% after allowing for repeated looks and for the options that its claim covers.")
    return said


def claim_row(checked: CheckedClaim) -> dict[str, Any]:
    bounds, first = checked.claim.range, checked.evidence[0]
    least, most = _bounds(checked)
    return {
        "claim": checked.claim.text,
        "verdict": checked.verdict,
        "measure": {POINTS: "change", STEPS: "steps"}.get(bounds.unit, checked.claim.measure),
        **figures("figure", first.figure),
        "least": least,
        "most": most,
        "about": first.option,
        "failing": ", ".join(each.option for each in checked.evidence if each.option and each.verdict == FAIL),
        "not_tried": ", ".join(each.option for each in checked.evidence if not each.sample),
        "setting": option.setting if (option := checked.claim.options.get(first.option)) else "",
        "against": checked.claim.rival.name if checked.claim.rival else "",
        **effort(first.sample.fights if first.sample else None),
    }


def _bounds(checked: CheckedClaim) -> tuple[float | None, float | None]:
    bounds = checked.claim.range
    least, most = (round(bound, 7) + 0.0 if math.isfinite(bound) else None for bound in (bounds.low, bounds.high))
    return least, most


def what_was_found(checked: CheckedClaim) -> str:
    first, *rest = checked.evidence
    text = amount_text(first.figure, checked.claim.range.unit, interval=True)
    if math.isnan(first.figure.value):
        text = "too one-sided a fight to price in steps"
    rival = checked.claim.rival
    if rival and not rival.trial:
        return f"{rival.name}: {NOT_TRIED}, as it {rival.note}"
    if checked.claim.builds:
        return f"{text}, by {first.option}"
    text += f" against {rival.name}" + f" ({rival.setting})" * bool(rival.setting) if rival else ""
    if option := checked.claim.options.get(first.option):
        text = text if first.sample else f"{NOT_TRIED}, as it {option.note}"
        text += f", {option.setting}" * bool(option.setting) + f"; {option.unfired}" * bool(option.unfired)
    if not rest:
        return text
    alike = [each.option for each in rest if each.verdict == first.verdict and bool(each.sample) == bool(first.sample)]
    if first.verdict == PASS:
        return f"the nearest of {len(rest) + 1} is {first.option}: {text}"
    return f"{first.option}: {text}" + f"; also {some(alike, 3)}" * bool(alike)


def charts(claims: Sequence[CheckedClaim]) -> list[Chart]:
    drawn: list[Chart] = []
    for unit, axis in _AXES.items():
        rows = [
            Estimate(each.claim.text, *bounded(each.evidence[0].figure), each.verdict, _bounds(each))
            for each in claims
            if each.claim.range.unit == unit
        ]
        if rows:
            drawn.append(Ranked(title=axis, rows=rows, unit=UNITS[unit]))
    return drawn
