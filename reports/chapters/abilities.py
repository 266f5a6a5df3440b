"""The abilities in ladder steps."""

from statistics import median

import worldwalker_sim as ww
from chapters.study import Row, Study, copied, figure, scenario
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Estimate, Panels, Ranked
from worldwalker_sim.report.page import Page, PageColumn, PageTable

CHARTED = 20


def _priced(rows: list[Row]) -> str:
    return numbers.listed(f"{row['option']} ({row['steps']:+.1f})" for row in rows)


def _in_points(rows: list[Row]) -> str:
    return numbers.listed(f"{row['option']} ({numbers.points(row['change'], digits=0)})" for row in rows)


def abilities(study: Study) -> Page:
    compared = ww.compare(scenario("ability-prices"), **study.flags(3_000))
    tried = [row for row in compared["rows"] if row["change"] is not None]
    # One fighter's skill counts for less in a team, so a step there is a smaller yardstick: those are ranked apart.
    team = [row for row in tried if row["allies"]]
    alone = [row for row in tried if row not in team]
    priced = sorted((row for row in alone if row["steps"] is not None), key=lambda row: -row["steps"])
    unpriced = [row for row in alone if row["steps"] is None]
    everyday = [row for row in priced if not row["setting"]]
    strong = [row for row in priced if (row["steps_low"] or 0) > 1]
    harmful = [row for row in tried[::-1] if row["verdict"] == "worse"]
    idle = [row["option"] for row in tried if row["verdict"] not in ("better", "worse")]
    findings = [
        f"Of the {len(priced)} abilities that work alone, the median is worth "
        f"{median(row['steps'] for row in priced):.1f} of a level of attack skill, but {len(strong)} are clearly worth "
        f"more than a whole level. At the top: {_priced(priced[:3])}.",
        "Each is priced with against without. One that needs a setting, such as a bow, Great magic or a certain foe, "
        "has it in both fights, so its price is what it is worth when its moment has come. The prices of spells that "
        "attack include bringing that magic to bear.",
        f"Of the {len(everyday)} that need no setting, and so tell in any fight, the best are {_priced(everyday[:3])}.",
        f"The {len(team)} that need an ally are tried in a team, and ranked in points. "
        f"The best are {_in_points(team[:3])}.",
    ]
    if unpriced:
        findings.append(f"Beyond what the ladder can price, and so given in points: {_in_points(unpriced)}.")
    if lasting := [row for row in priced if row.get("day_steps") is not None]:
        fading = sorted(lasting, key=lambda row: row["day_steps"] - row["steps"])[:3]
        falls = numbers.listed(f"{row['option']} from {row['steps']:+.1f} to {row['day_steps']:+.1f}" for row in fading)
        findings.append(
            f"One fight can flatter what spends a pool. Over a day of three, the largest falls are {falls}."
        )
    if harmful:
        findings.append(
            f"Clearly worse to have than to lack, as these tactics use them, in points: {_in_points(harmful)}."
        )
    findings.append(
        f"{len(idle)} of all {len(tried)} made no clear difference to who wins here. Many compete for a point that "
        "can buy a bonus anyway, or wait for a moment that a small fight seldom brings."
    )
    return Page(
        "",
        "The abilities in ladder steps",
        findings=findings,
        chart=_chart(priced, team),
        tables=[_table("Abilities that work alone", [*unpriced, *priced]), _table("Abilities that need an ally", team)],
        notes=[
            "From ability-prices.yaml: a Good fighter with a Sword and Light Rigid armor, against an equal, both with "
            "sensible tactics. Prices shift with the foe: “worldwalker compare abilities” uses a varied panel."
        ],
        footer=compared.page.footer,
    )


def _chart(priced: list[Row], team: list[Row]) -> Panels:
    def ranking(title: str, rows: list[Row], key: str) -> Ranked:
        return Ranked(
            title=title,
            rows=[Estimate(row["option"], *figure(row, key)) for row in rows],
            x_label="Worth in levels of attack skill" if key == "steps" else "Change in win chance (points)",
            unit="signed" if key == "steps" else "points",
            reference=0,
        )

    return Panels(
        title="The outliers among the abilities",
        charts=[
            ranking(f"Alone: the best {CHARTED} of {len(priced)}", priced[:CHARTED], "steps"),
            ranking(f"With an ally: the best {CHARTED // 2} of {len(team)}", team[: CHARTED // 2], "change"),
        ],
    )


def _table(title: str, found: list[Row]) -> PageTable:
    rows = [
        {"option": row["option"], **copied(row, "steps", "steps"), **copied(row, "change", "change")}
        | {"day_steps": row.get("day_steps"), "verdict": row["verdict"], "setting": row["setting"]}
        for row in found
    ]
    columns = [
        PageColumn("option", "Ability"),
        PageColumn("steps", "Steps", "signed", interval=True),
        PageColumn("change", "Points", "points"),
        PageColumn("day_steps", "Steps over a day", "signed", digits=1),
        PageColumn("verdict", "Verdict"),
        PageColumn("setting", "Setting"),
    ]
    return PageTable(title, columns, rows, detail=True)
