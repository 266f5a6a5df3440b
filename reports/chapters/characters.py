"""The six sample characters against each other, and the rulings that change who wins."""

from dataclasses import replace

import worldwalker_sim as ww
from chapters.study import Row, Study, copied, figure, scenario, wins
from worldwalker_sim.report.chart_specs import Estimate, Ranked
from worldwalker_sim.report.page import Page, PageColumn, PageTable

CLEAR = ("better", "worse")
LARGE = 0.05
#: Each character twice, in the closer pairings: a one-sided duel hides what a ruling does.
DUELS = (
    ("Armored Fighter", "Unstoppable Berserker"),
    ("Armored Fighter", "Spear-Wielding Monk"),
    ("Unstoppable Berserker", "Sly Thief"),
    ("Spear-Wielding Monk", "Apprentice Wizard"),
    ("Sly Thief", "Inspiring Priest"),
    ("Apprentice Wizard", "Inspiring Priest"),
)


def sample_six(study: Study) -> Page:
    file = scenario("sample-six")
    played = ww.tournament(file, **study.flags(10_000))
    best, *_, worst = standings = played["rows"]
    point_each = {f"characters.{row['name']}.start.fudge_points": 1 for row in standings}
    favored = ww.tournament(file, set=point_each, **study.flags(10_000))
    with_a_point = {row["name"]: row for row in favored["rows"]}
    pairs = [pair for pair in played.matchups if pair["first"] < pair["second"]]
    even = [f"{pair['first']} and {pair['second']}" for pair in pairs if 0.4 <= pair["score"] <= 0.6]
    moved = max(standings, key=lambda row: abs(row["win"] - with_a_point[row["name"]]["win"]))
    rows = [
        {"name": row["name"], **copied(row, "rating", "rating"), **copied(row, "win", "win")}
        | copied(with_a_point[row["name"]], "win", "with_a_point")
        for row in standings
    ]
    columns = [
        PageColumn("name", "Character"),
        PageColumn("rating", "Rating", "signed", interval=True, digits=0),
        PageColumn("win", "Wins on average", "percent"),
        PageColumn("with_a_point", "With a Fudge Point each", "percent"),
    ]
    return replace(
        played.page,
        title="The six sample characters",
        findings=[
            f"Of the six sample characters, the {best['name']} wins {wins(best)} of duels and the {worst['name']} "
            f"{wins(worst)}. Pairings within 60-40: {len(even)} of {len(pairs)}.",
            *([f"The close ones: {'; '.join(even)}."] if even else []),
            *played.findings[1:2],
            "Nobody starts with a Fudge Point, though some of their abilities need one. Giving everyone one "
            f"matters most to the {moved['name']}: "
            f"{wins(with_a_point[moved['name']])} in place of {wins(moved)}.",
            "The book gives these characters no gear, so their weapons and armor are our choice. A duel also "
            "undersells anyone whose abilities help allies, as most of the Priest's do.",
        ],
        tables=[PageTable("Standings", columns, rows)],
        warnings=(),
        notes=[
            "From sample-six.yaml, with sensible tactics, 6 squares apart. A lead of 100 in rating predicts 64%.",
            *favored.warnings,
        ],
    )


def rulings(study: Study) -> Page:
    file = scenario("sample-six")
    shifts: dict[str, list[Row]] = {}
    for first, second in DUELS:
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
            {"ruling": ruling, "about": about, "moved": moved, "helps": largest["helps"] if moved else ""}
            | copied(largest, "shift", "shift")
        )
    rows.sort(key=lambda row: -row["shift"])
    large = [row for row in rows if row["shift_low"] > LARGE]
    idle = [row["ruling"] for row in rows if not row["moved"]]
    top, duels = rows[0], len(DUELS)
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
            f"These clearly moved none of the {duels} duels, though some need a team or a day to show: "
            f"{'; '.join(idle)}."
        )
    columns = [
        PageColumn("ruling", "Other reading"),
        PageColumn("about", "The question"),
        PageColumn("moved", f"Duels moved, of {duels}", "count"),
        PageColumn("shift", "Largest shift (points)", "points", interval=True),
        PageColumn("helps", "It helps"),
    ]
    return Page(
        "",
        "Which rulings matter",
        findings=findings,
        chart=Ranked(
            title="How far each other reading moves a duel",
            subtitle=f"The largest shift among {duels} duels between the six sample characters",
            rows=[Estimate(row["ruling"], *figure(row, "shift")) for row in rows],
            x_label="Shift in win chance (points)",
            unit="points",
            reference=0,
        ),
        tables=[PageTable("Every reading", columns, rows, detail=True)],
        notes=["From sample-six.yaml. The largest of many measured shifts is a little overstated, by chance."],
        footer=replace(compared.page.footer, each="reading and duel"),
    )
