"""The abilities in ladder steps."""

from statistics import median

import worldwalker_sim as ww
from chapters.study import Row, Study, copied, figure, scenario
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Estimate, Ranked
from worldwalker_sim.report.page import Column, Page, Table

CHARTED = 25


def _priced(rows: list[Row], key: str = "steps") -> str:
    return numbers.listed(f"{row['option']} ({row[key]:+.1f})" for row in rows)


def abilities(study: Study) -> Page:
    compared = ww.compare(scenario("ability-prices"), **study.flags(4_000))
    tried = [row for row in compared["rows"] if row["change"] is not None]
    priced = sorted((row for row in tried if row["steps"] is not None), key=lambda row: -row["steps"])
    unpriced = [row for row in tried if row["steps"] is None]
    strong = [row for row in priced if (row["steps_low"] or 0) > 1]
    harmful = [row for row in priced[::-1] if row["verdict"] == "worse"]
    idle = [row["option"] for row in priced if row["verdict"] not in ("better", "worse")]
    findings = [
        f"The median ability is worth {median(row['steps'] for row in priced):.2f} of a level of attack skill, but "
        f"{len(strong)} of {len(priced)} are clearly worth more than a whole level. At the top: {_priced(priced[:3])}.",
        "Each is priced with against without. One that needs a setting, such as an ally, a bow or Great magic, is "
        "given it in both fights, so its price is what it does for someone built to use it.",
    ]
    if unpriced:
        changes = numbers.listed(f"{row['option']} ({numbers.points(row['change'], digits=0)})" for row in unpriced)
        findings.append(f"Beyond what the ladder can price, and so given in points: {changes}.")
    if lasting := [row for row in priced if row.get("day_steps") is not None]:
        fading = sorted(lasting, key=lambda row: row["day_steps"] - row["steps"])[:3]
        falls = numbers.listed(f"{row['option']} from {row['steps']:+.1f} to {row['day_steps']:+.1f}" for row in fading)
        findings.append(
            f"A single fight flatters whatever spends a pool. Over a three-fight day the largest falls are {falls}."
        )
    if harmful:
        findings.append(f"Clearly worse to have than to lack, as these tactics use them: {_priced(harmful)}.")
    findings.append(f"{len(idle)} made no clear difference here: {numbers.listed(sorted(idle))}.")
    rows = [
        {"option": row["option"], "setting": row["setting"], "verdict": row["verdict"], "day": row.get("day_steps")}
        | copied(row, "steps", "steps")
        | copied(row, "change", "change")
        for row in [*unpriced, *priced]
    ]
    columns = [
        Column("option", "Ability"),
        Column("steps", "Steps", "signed", interval=True),
        Column("change", "Points", "points"),
        Column("day", "Steps over a day", "signed", digits=1),
        Column("verdict", "Verdict"),
        Column("setting", "Setting"),
    ]
    return Page(
        "",
        "The abilities in ladder steps",
        findings=findings,
        chart=Ranked(
            title="The outliers among the abilities",
            subtitle=f"The {CHARTED} strongest of {len(priced)}" + ", and those that do harm" * bool(harmful),
            rows=[Estimate(row["option"], *figure(row, "steps")) for row in [*priced[:CHARTED], *harmful[::-1]]],
            x_label="Worth in levels of attack skill",
            unit="signed",
            reference=0,
        ),
        tables=[Table("Every ability", columns, rows, detail=True)],
        notes=[
            f"From ability-prices.yaml: a Good fighter with a Sword, against each of {numbers.listed(compared.panel)}."
        ],
        footer=compared.page.footer,
    )
