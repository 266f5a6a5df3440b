"""Weapons against armor, and whether heavy armor pays."""

from statistics import fmean

import worldwalker_sim as ww
from chapters.study import Row, Study, copied, scenario, wins
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Heatmap
from worldwalker_sim.report.page import Page, PageColumn, PageTable


def _armors() -> list[str]:
    return ["none", *(row["name"] for row in ww.built_in("armor")["rows"])]


def _grid(title: str, heading: str, cells: dict[str, dict[str, Row]]) -> PageTable:
    """The figures behind a heatmap."""
    columns = [PageColumn(name, name, "percent", digits=0) for name in next(iter(cells.values()))]
    rows = [
        {"name": name}
        | {key: value for across, row in line.items() for key, value in copied(row, "win", across).items()}
        for name, line in cells.items()
    ]
    return PageTable(title, [PageColumn("name", heading), *columns], rows, detail=True)


def _heatmap(cells: dict[str, dict[str, Row]], title: str, subtitle: str, across: str, down: str) -> Heatmap:
    return Heatmap(
        title=title,
        subtitle=subtitle,
        rows=list(cells),
        columns=list(next(iter(cells.values()))),
        values=[[row["win"] for row in line.values()] for line in cells.values()],
        x_label=across,
        y_label=down,
        value_label="Win chance",
        centre=0.5,
        simulated=True,
    )


def weapons(study: Study) -> Page:
    file, armors = scenario("weapons-and-armor"), _armors()
    cells: dict[str, dict[str, Row]] = {}
    for armor in armors:
        sweep = ww.sweep(file, set={"Challenger.armor": armor, "Swordsman.armor": armor}, **study.flags(20_000))
        for row in sweep["rows"]:
            cells.setdefault(row["Challenger.weapon"], {})[armor] = row
    # The fights share their dice, so weapons that the rules treat alike have the very same figures.
    alike: dict[tuple[float, ...], list[str]] = {}
    for weapon, line in cells.items():
        alike.setdefault(tuple(row["win"] for row in line.values()), []).append(weapon)
    groups = {", ".join(alike[key]): cells[alike[key][0]] for key in sorted(alike, key=fmean, reverse=True)}
    best, *_, worst = groups

    def mean(name: str) -> str:
        return f"{fmean(row['win'] for row in groups[name].values()):.0%}"

    def spread(armor: str) -> str:
        ordered = sorted((line[armor] for line in groups.values()), key=lambda row: row["win"])
        return f"{wins(ordered[0])} to {wins(ordered[-1])}"

    rigid, flexible = "Medium Rigid", "Medium Flexible"
    two_hands = "Great Sword"
    shielded = {"Challenger.weapon": two_hands, "Challenger.armor": flexible, "Swordsman.armor": flexible}
    shielded |= {"Swordsman.tactics.block": "cheap"}
    bare, light, heavy = ww.sweep(file, "Swordsman.shield=none,Light,Heavy", set=shielded, **study.flags(20_000))[
        "rows"
    ]
    return Page(
        "",
        "Weapons against armor",
        findings=[
            f"The best melee weapon is the {best}, which beats a Sword {mean(best)} of the time over all armors; the "
            f"worst is {worst}, at {mean(worst)}. Unarmored, weapons range from {spread(armors[0])}; in "
            f"{armors[-1]}, from {spread(armors[-1])}.",
            f"The +1 against a kind of armor: a Mace wins {wins(cells['Mace'][flexible])} against a Sword in "
            f"{flexible} and {wins(cells['Mace'][rigid])} in {rigid}, where a Battleaxe wins "
            f"{wins(cells['Battleaxe'][rigid])}. The Sword's own bonus needs a foe with no armor at all.",
            f"Two hands cost a shield. In {flexible}, a {two_hands} beats a Sword {wins(bare)} of the time, but "
            f"{wins(light)} if the Sword has a Light shield and Blocks, and {wins(heavy)} with a Heavy one.",
            f"Toe to toe and without shields, the {len(cells)} melee weapons are only {len(groups)} different ones.",
        ],
        chart=_heatmap(
            groups,
            "Each melee weapon against a Sword",
            "Equal fighters in the same armor, who buy only damage",
            "Both wear",
            "Weapon",
        ),
        tables=[_grid("The chance of beating a Sword", "Weapon", groups)],
        notes=["From weapons-and-armor.yaml. The fighters start adjacent, so reach counts for nothing here."],
        footer=sweep.page.footer,
    )


def armor(study: Study) -> Page:
    sweep = ww.sweep(scenario("heavy-armor"), **study.flags(20_000))
    cells: dict[str, dict[str, Row]] = {}
    for row in sweep["rows"]:
        cells.setdefault(f"{row['Foe.weapon']} buying {row['Foe.tactics.effects']}", {})[row["Wearer.armor"]] = row
    armors = list(next(iter(cells.values())))
    # A foe who knows the rules picks whichever attack suits this armor best.
    hardest = {name: min(cells, key=lambda foe: cells[foe][name]["win"]) for name in armors}
    worst_case = {name: cells[foe][name] for name, foe in hardest.items()}
    safest, heaviest = max(armors, key=lambda name: worst_case[name]["win"]), armors[-1]
    naive = next(iter(cells.values()))
    findings = [
        f"Against a Sword that buys only damage, {heaviest} armor lifts a fighter from {wins(naive['none'])} to "
        f"{wins(naive[heaviest])}. Against the foe that suits it least (a {hardest[heaviest]}) it wins "
        f"{wins(worst_case[heaviest])}. The armor with the best worst case is {safest}, at {wins(worst_case[safest])}."
    ]
    for rigid in (name for name in armors if name.endswith("Rigid")):
        flexible = rigid.replace("Rigid", "Flexible")
        beaten = sum(line[flexible]["win_low"] > line[rigid]["win_high"] for line in cells.values())
        beats = sum(line[rigid]["win_low"] > line[flexible]["win_high"] for line in cells.values())
        gap = fmean(line[rigid]["win"] - line[flexible]["win"] for line in cells.values())
        findings.append(
            f"{rigid} averages {numbers.points(gap, digits=0)} points over {flexible} (clearly better against "
            f"{beats} of the {len(cells)} foes, worse against {beaten})."
        )
    findings[1:] = [
        " ".join(findings[1:]) + " Each rigid armor stops one more point of damage, and costs more Evasion."
    ]
    harmful = [
        f"{name} against a {foe}"
        for foe, line in cells.items()
        for name in armors
        if line[name]["win_high"] < line["none"]["win_low"]
    ]
    if harmful:
        findings.append(f"Worse than wearing nothing: {'; '.join(harmful)}.")
    cells["The worst of these"] = worst_case
    return Page(
        "",
        "Does heavy armor pay?",
        findings=findings,
        chart=_heatmap(
            cells,
            "Each armor against each kind of foe",
            "The wearer's chance against an equal in Medium Flexible armor",
            "Armor worn",
            "Foe",
        ),
        tables=[_grid("The wearer's chance", "Foe", cells)],
        notes=[
            "From heavy-armor.yaml. Armor's Speed and Action penalties hardly show in a duel that starts toe to toe."
        ],
        footer=sweep.page.footer,
    )
