"""What +M is really worth."""

import worldwalker_sim as ww
from chapters.study import Study, scenario
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Lines, Series
from worldwalker_sim.report.page import Page, PageColumn, PageTable

WRITTEN = "blank a die"
LADDER = dict(enumerate(["Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary", "Epic"], -3))
ROLLS = {"4dF": "Fair", "4dF+M": "Fair +M", "4dF+1": "Fair +1"}


def minor_modifier(study: Study) -> Page:
    odds = ww.odds(*ROLLS)
    rolls = {roll: {row["result"]: row for row in odds["rows"] if row["roll"] == roll} for roll in ROLLS}
    mean = sum(result * row["exactly"] for result, row in rolls["4dF+M"].items())
    at_least = {
        roll: {level: sum(row["exactly"] for result, row in rows.items() if result >= level) for level in LADDER}
        for roll, rows in rolls.items()
    }
    duels = []
    for entry, trait in enumerate(("melee", "evasion"), 1):
        rows = ww.sweep(scenario("half-step"), entry=entry, exact=True, workers=study.workers)["rows"]
        for even, half, whole in zip(rows[::3], rows[1::3], rows[2::3], strict=True):
            share = (half["win"] - even["win"]) / (whole["win"] - even["win"])
            reading = even["rules.minor_modifier"]
            duels.append(
                {"trait": trait.title(), "reading": reading, "half": half["win"], "whole": whole["win"], "share": share}
            )
    melee, evasion = (duel for duel in duels if duel["reading"] == WRITTEN)
    plain, half, whole = at_least.values()
    return Page(
        "",
        "What +M is really worth",
        findings=[
            f"+M adds {mean:.2f} of a level to the average roll. In an even duel it is worth {melee['share']:.2f} of "
            f"a level on Melee and {evasion['share']:.2f} on Evasion.",
            f"It rescues bad rolls and does little for good ones. A Fair character reaches Fair {plain[0]:.0%} of the "
            f"time, {half[0]:.0%} with +M and {whole[0]:.0%} with +1; and reaches Superb {plain[3]:.0%}, "
            f"{half[3]:.0%} and {whole[3]:.0%}. High rolls are what earn an attacker Effect Points.",
            f"Two +M make +1, so on the average roll the second adds only {1 - mean:.2f}. On Melee, the first takes "
            f"an even duel to {numbers.percent(melee['half'])} and a whole level to {numbers.percent(melee['whole'])}.",
        ],
        chart=Lines(
            title="The chance of reaching each level, with +M and with +1",
            labels=list(LADDER.values()),
            series=[Series(ROLLS[roll], list(chances.values())) for roll, chances in at_least.items()],
            y_label="Chance of at least this result",
        ),
        tables=[
            PageTable(
                "Winning a duel that was even",
                [
                    PageColumn("trait", "Raised"),
                    PageColumn("reading", "What M does"),
                    PageColumn("half", "With +M", "percent"),
                    PageColumn("whole", "With a level", "percent"),
                    PageColumn("share", "+M, in levels", "number"),
                ],
                duels,
                f"The book's reading is to {WRITTEN}. The level's worth moves a little too, since wounds give -M.",
            )
        ],
        notes=["From half-step.yaml: Good fighters with Swords and Light Flexible armor, who buy only damage."],
        footer=odds.page.footer,
    )
