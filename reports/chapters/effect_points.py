"""What best play does with Effect Points."""

from dataclasses import replace

import worldwalker_sim as ww
from chapters.study import Study, copied, figure, scenario, wins
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Estimate, Panels, Ranked
from worldwalker_sim.report.page import Page, PageColumn, PageTable

MIRRORS = {"Unarmored": "none", "In Heavy Rigid": "Heavy Rigid"}
#: Rows of `solve` that are not strategies, and strategies that have nothing to act on in this duel.
LEFT_OUT = ("as stated", "the card", "escape", "sunder")


def best_play(study: Study) -> Page:
    file = scenario("effect-points")
    edits = {name: {"Thinker.armor": armor, "Basher.armor": armor} for name, armor in MIRRORS.items()}
    menu = "tire" if study.quick else "knock out, tire"
    solved = {name: ww.solve(file, effects=menu, set=edit, **study.flags(50_000)) for name, edit in edits.items()}
    played = {
        name: {row["strategy"]: row for row in answer["rows"] if row["strategy"] not in LEFT_OUT}
        for name, answer in solved.items()
    }
    (bare_name, bare), (heavy_name, heavy) = solved.items()
    findings = [
        f"Between equals, spending Effect Points well turns an even fight into {bare.win:.0%} unarmored and "
        f"{heavy.win:.0%} in Heavy Rigid armor, against a foe who buys only damage. That is with "
        f"{numbers.listed(heavy.menu)} alone."
    ]
    for name, answer in solved.items():
        worth = numbers.listed(f"{ban['effect']} {100 * ban['worth']:.1f}" for ban in answer.effects)
        card = " ".join(f"{line['when']}: {line['do']}." for line in answer.card)
        findings.append(
            f"{name}, the points lost if one effect is banned are: {worth}. A player wins {answer.card_win:.0%} with "
            f"this rule of thumb: “{card}”"
        )
    armed = edits[heavy_name] | {"Thinker.tactics.effects": "disarm", "Basher.spare_weapons": ["Mace"]}
    spare = ww.duel(file, set=armed, **study.flags(50_000)).sides[0]
    findings.append(
        f"Disarm is not on that menu. Buying it by habit wins {wins(played[bare_name]['disarm'])} unarmored and "
        f"{wins(played[heavy_name]['disarm'])} in Heavy Rigid, since at three Effect Points the weapon is ruled gone "
        f"for the fight. If the armored foe carries a second Mace, it wins {wins(spare)}."
    )
    traps = [name for name in played[bare_name] if all(rows[name]["win_high"] < 0.49 for rows in played.values())]
    findings.append(f"As a habit, each of these does worse than plain damage in both duels: {numbers.listed(traps)}.")
    return Page(
        "",
        "What best play does with Effect Points",
        findings=findings,
        chart=Panels(
            title="Ways to spend Effect Points, against an equal who buys only damage",
            subtitle=f"Best play is exact, and chooses among {numbers.listed(heavy.menu)}",
            charts=[
                Ranked(
                    title=name,
                    rows=[
                        Estimate(row["strategy"], *figure(row))
                        for row in sorted(rows.values(), key=lambda row: -row["win"])
                    ],
                    x_label="Win chance",
                    reference=0.5,
                    holds=(0, 1),
                )
                for name, rows in played.items()
            ],
        ),
        tables=[
            PageTable(
                "Each strategy's chance",
                [
                    PageColumn("strategy", "Strategy"),
                    *(PageColumn(name, name, "percent", interval=True) for name in played),
                ],
                [
                    {"strategy": name}
                    | copied(row, "win", bare_name)
                    | copied(played[heavy_name][name], "win", heavy_name)
                    for name, row in played[bare_name].items()
                ],
                detail=True,
            )
        ],
        notes=["From effect-points.yaml: Good fighters with Maces, whose other traits are Fair."],
        footer=replace(heavy.page.footer, facts=()),
    )
