"""Made-up charts and pages, with awkward names, for testing how results are shown."""

from worldwalker_sim.report.chart_specs import Bars, Estimate, Heatmap, Lines, Panels, Ranked, Series, Stacks
from worldwalker_sim.report.page import Footer, Listing, Page, PageColumn, PageTable

MARKUP = [
    "<script>alert(1)</script>",
    "=SUM(A1)",
    "Sword | Shield",
    "[b]Bold[/b]",
    "$x$ and $\\frac$",
    "*_a_* &amp; `b`",
]
LONG = [
    "Sir Reginald Fortescue-Smythe the Third, Warden of the Northern Marches",
    "Unpronounceablyandunbreakablylongsinglewordname",
    "不屈の狂戦士、北の辺境を守る者にして竜を屠りし英雄",
    "Неудержимый берсерк",
    "المحارب المدرع",
]
FOOTER = Footer("simulated", 100_000, 0, "Worldwalker Fudge", ["ties: defender"])


def names(count):
    awkward = LONG + MARKUP
    return [awkward[n] if n < len(awkward) else f"Option {n}" for n in range(count)]


def charts(labels):
    """One chart of each kind, with these labels on its rows or columns."""
    count = len(labels)
    chances = [0.95 - 0.9 * n / count for n in range(count)]
    words = {"title": f"What {labels[0]} is worth against {labels[-1]}", "subtitle": "Bars are 95% intervals"}
    series = [
        Series(name, [c / n for c in chances], [c / n - 0.01 for c in chances], [c / n + 0.01 for c in chances])
        for n, name in enumerate(labels[:3], 1)
    ]
    verdicts = ["better", "too close to call", "worse"]
    rows = [
        Estimate(name, c - 0.5, c - 0.52, c - 0.48, verdicts[3 * n // count])
        for n, (name, c) in enumerate(zip(labels, chances, strict=True))
    ]
    shares = [Series("Unhurt", [c / 2 for c in chances]), Series("Serious", [c / 2 for c in chances])]
    across = labels[:4]
    dice = Bars(
        title="4dF", labels=range(-4, 5), series=[Series("4dF", [n / 81 for n in (1, 4, 10, 16, 19, 16, 10, 4, 1)])]
    )
    curves = [Series(name, [c**n for n in range(40)]) for name, c in zip(labels[:9], chances, strict=False)]
    survival = Lines(title="Still standing", labels=range(40), series=curves, x_label="Round")
    return {
        "bars": Bars(**words, labels=labels, series=series[:2], x_label="Weapon", y_label="Win chance"),
        "lines": Lines(**words, labels=labels, series=series, x_label="Weapon", y_label="Win chance", reference=0.5),
        "ranked": Ranked(
            **words,
            rows=[*rows, Estimate("Bow", None, group="not applicable")],
            unit="points",
            reference=0,
            x_label="Change in win chance (points)",
        ),
        "heatmap": Heatmap(
            **words,
            rows=labels,
            columns=across,
            values=[[c**n if n != 3 else None for n in range(1, len(across) + 1)] for c in chances],
            x_label="Opponent",
            y_label="Fighter",
            value_label="Win chance",
            centre=0.5,
        ),
        "stacks": Stacks(**words, labels=labels, series=[*shares, Series("Down", [1 - c for c in chances])]),
        "panels": Panels(**words, charts=[dice, survival], columns=2),
    }


def page(labels):
    rows = [
        {"option": name, "win": win, "win_low": win - 0.003, "win_high": win + 0.003, "rounds": 12.0 - n}
        for n, name in enumerate(labels)
        for win in [0.09 + 0.8 * n / len(labels)]
    ]
    columns = [
        PageColumn("option", "Option"),
        PageColumn("win", "Win chance", "percent", interval=True),
        PageColumn("rounds", "Rounds", "number", optional=True),
    ]
    return Page(
        "compare",
        f"Weapons for {labels[0]}",
        findings=[f"{name} is an option." for name in labels[:12]],
        tables=[PageTable("Ranking", columns, rows)],
        listings=[Listing("A fight", [f"  {name} attacks" for name in labels[:12]])],
        footer=FOOTER,
        chart=charts(labels)["ranked"],
        fields={"seed": 0},
    )
