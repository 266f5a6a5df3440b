"""The six sample characters against each other, and the rulings that change who wins."""

from dataclasses import replace
from itertools import combinations

import worldwalker_sim as ww
from chapters.study import Row, Study, copied, figure, scenario, wins
from worldwalker_sim.report.chart_specs import Estimate, Ranked
from worldwalker_sim.report.page import Column, Page, Table

CLEAR = ("better", "worse")
LARGE = 0.05


def sample_six(study: Study) -> Page:
    file = scenario("sample-six")
    apart = ww.tournament(file, **study.flags(10_000))
    close = {row["name"]: row for row in ww.tournament(file, set={"distance": 1}, **study.flags(10_000))["rows"]}
    best, *_, worst = standings = apart["rows"]
    pairs = [pair for pair in apart.matchups if pair["first"] < pair["second"]]
    even = [f"{pair['first']} and {pair['second']}" for pair in pairs if 0.4 <= pair["score"] <= 0.6]
    moved = max(standings, key=lambda row: abs(row["win"] - close[row["name"]]["win"]))
    rows = [
        {"name": row["name"], **copied(row, "rating", "rating"), **copied(row, "win", "apart")}
        | copied(close[row["name"]], "win", "adjacent")
        for row in standings
    ]
    columns = [
        Column("name", "Character"),
        Column("rating", "Rating", "signed", interval=True, digits=0),
        Column("apart", "Wins from 6 squares", "percent"),
        Column("adjacent", "Wins when adjacent", "percent"),
    ]
    return replace(
        apart.page,
        title="The six sample characters",
        findings=[
            f"Of the six sample characters, the {best['name']} wins {wins(best)} of duels and the {worst['name']} "
            f"{wins(worst)}. Pairings within 60-40: {len(even)} of {len(pairs)}.",
            *([f"The close ones: {'; '.join(even)}."] if even else []),
            *apart.findings[1:2],
            f"Starting adjacent instead of 6 squares apart matters most to the {moved['name']}: "
            f"{wins(close[moved['name']])} in place of {wins(moved)}.",
            "The book gives these characters no gear, so their weapons and armor are our choice. A duel also "
            "undersells anyone whose abilities help allies, as most of the Priest's do.",
        ],
        tables=[Table("Standings", columns, rows)],
        notes=["From sample-six.yaml, with sensible tactics. A lead of 100 in rating predicts a score of 64%."],
    )


def rulings(study: Study) -> Page:
    file = scenario("sample-six")
    names = list(ww.tournament(file, fights=1, workers=1).inputs["characters"])
    shifts: dict[str, list[Row]] = {}
    for first, second in combinations(names, 2):
        sides = {"sides": {first: [first], second: [second]}}
        compared = ww.compare("rules", file, for_=first, set=sides, **study.flags(3_000))
        for row in compared["rows"]:
            sign = -1 if row["change"] < 0 else 1
            gainer, loser = (first, second)[::sign]
            low, high = sorted(sign * end for end in figure(row, "change")[1:])
            shift = {"shift": sign * row["change"], "shift_low": low, "shift_high": high}
            shifts.setdefault(row["option"], []).append({**row, **shift, "helps": f"{gainer} against {loser}"})
    rows = []
    for ruling, found in shifts.items():
        largest = max(found, key=lambda row: row["shift"])
        moved = sum(row["verdict"] in CLEAR for row in found)
        about = largest["note"].split("; ")[0]
        rows.append(
            {"ruling": ruling, "about": about, "moved": moved, "helps": largest["helps"]}
            | copied(largest, "shift", "shift")
        )
    rows.sort(key=lambda row: -row["shift"])
    large = [row for row in rows if row["shift_low"] > LARGE]
    idle = [row["ruling"] for row in rows if not row["moved"]]
    top, duels = rows[0], len(names) * (len(names) - 1) // 2
    findings = [
        f"Of {len(rows)} other ways to read the book, {len(large)} clearly move some duel between the sample "
        f"characters by more than {100 * LARGE:.0f} points. The largest is “{top['ruling']}”, which gives "
        f"{100 * top['shift']:.0f} points to the {top['helps'].replace(' against ', ' against the ')}.",
        "These most need a sentence in the next edition: "
        + "; ".join(dict.fromkeys(row["about"][0].lower() + row["about"][1:] for row in large or [top]))
        + ".",
    ]
    if idle:
        findings.append(
            f"These clearly moved none of the {duels} duels, though some need a team or a day to show: {'; '.join(idle)}."
        )
    columns = [
        Column("ruling", "Other reading"),
        Column("about", "The question"),
        Column("moved", f"Duels moved, of {duels}", "count"),
        Column("shift", "Largest shift (points)", "points", interval=True),
        Column("helps", "It helps"),
    ]
    return Page(
        "",
        "Which rulings matter",
        findings=findings,
        chart=Ranked(
            title="How far each other reading moves a duel",
            subtitle=f"The largest shift among the {duels} duels of the six sample characters",
            rows=[Estimate(row["ruling"], *figure(row, "shift")) for row in rows],
            x_label="Shift in win chance (points)",
            unit="points",
            reference=0,
        ),
        tables=[Table("Every reading", columns, rows, detail=True)],
        notes=["From sample-six.yaml. The largest of many measured shifts is a little overstated, by chance."],
        footer=replace(compared.page.footer, each="reading and duel"),
    )
