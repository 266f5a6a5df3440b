"""The page of `compare --pairs`."""

from typing import Any

from worldwalker_sim.analysis.balance.compare import NOT_APPLICABLE, NOT_TRIED
from worldwalker_sim.analysis.balance.pairs import LESS, MORE, Pair, Pairs
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Estimate, Ranked
from worldwalker_sim.report.page import Listing, Page, PageColumn, PageTable
from worldwalker_sim.report.pages.balance.compare import subject_fields, subject_notes
from worldwalker_sim.report.pages.balance.frame import effort, figures, framed, mark
from worldwalker_sim.report.pages.balance.settings_apart import by_setting

_COLUMNS = (
    PageColumn("option", "Pair"),
    PageColumn("first_change", "First alone", "points", optional=True),
    PageColumn("second_change", "Second alone", "points", optional=True),
    PageColumn("change", "Both", "points"),
    PageColumn("synergy", "Beyond their parts", "points", interval=True),
    PageColumn("verdict", "Verdict"),
)
_READING = (
    "Figures are points of win chance, against having neither. The parts are taken to multiply the odds of winning, "
    "so two strong options do not seem to clash merely because a chance stops at 100%."
)


def pairs_page(found: Pairs) -> Page:
    baseline, rows = found.baseline, [_row(pair) for pair in found.rows]
    played = [row for row in rows if row["method"]]
    title = f"Pairs of {found.what} for {baseline.character} against {baseline.against}"
    findings = [
        f"{row['option']} come to the most {word} their parts: {numbers.points(*mark(row, 'synergy'))} points."
        for row, verdict, word in ([(played[0], MORE, "beyond"), (played[-1], LESS, "short of")] if played else [])
        if row["verdict"] == verdict
    ]
    more, fewer = (sum(row["verdict"] == verdict for row in rows) for verdict in (MORE, LESS))
    findings.append(f"Of {numbers.counted(len(played), 'pair')}: {more} clearly {MORE}, and {fewer} clearly less.")
    unfit = {
        verdict: [f"{row['option']}: {row['note']}" for row in rows if row["verdict"] == verdict]
        for verdict in (NOT_TRIED, NOT_APPLICABLE)
    }
    picked = f"These are the {len(found.names)} that are strongest alone in this fight. Choose others with --only."
    columns = [*_COLUMNS, *[PageColumn("setting", "Setting")] * any(row["setting"] for row in rows)]
    marks = [Estimate(row["option"], *mark(row, "synergy"), group=row["verdict"]) for row in played or rows]
    page = Page(
        command=f"compare {found.what} --pairs",
        title=title,
        findings=findings,
        tables=[PageTable("", columns, played, limit=40)],
        listings=[Listing(verdict.capitalize(), lines) for verdict, lines in unfit.items()],
        notes=[*subject_notes(baseline), _READING, *[picked] * found.picked],
        chart=Ranked(
            title=title,
            subtitle="What two bring together, beyond what they bring apart",
            rows=by_setting(marks, [row["setting"] for row in played or rows]),
            x_label="Win chance beyond their parts (percentage points)",
            unit="points",
            reference=0,
        ),
        fields={"what": found.what, **subject_fields(baseline)},
        rows=rows,
    )
    each = "pair and opponent" if baseline.panel else "pair"
    return framed(page, baseline.scenario, found.method, each, baseline.fights)


def _row(pair: Pair) -> dict[str, Any]:
    found = {}
    if (four := pair.combinations) and (sample := pair.sample):
        gains = {"change": four.both, "first_change": four.first, "second_change": four.second}
        found = {key: four.gain(sample, mix) for key, mix in gains.items()}
        found |= {"win": sample.mixed(four.both), "synergy": four.synergy(sample)}
    row: dict[str, Any] = {"option": f"{pair.first} + {pair.second}", "first": pair.first, "second": pair.second}
    for key in ("win", "change", "first_change", "second_change", "synergy"):
        row |= figures(key, found.get(key))
    return row | {
        "verdict": pair.verdict,
        "setting": pair.combinations.setting if pair.combinations else "",
        "note": pair.note,
        **effort(pair.sample.fights if pair.sample else None),
    }
