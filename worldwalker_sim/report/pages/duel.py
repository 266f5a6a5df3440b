"""The page of `duel`: who wins, how fast, and how hurt."""

from typing import Any

from worldwalker_sim.analysis import intervals
from worldwalker_sim.analysis.outcome import Outcome
from worldwalker_sim.engine.game import EFFECTS, SPENT
from worldwalker_sim.report import measures, numbers
from worldwalker_sim.report.chart_specs import Bars, Chart, Estimate, Panels, Ranked, Series
from worldwalker_sim.report.page import Listing, Page, PageColumn, PageTable
from worldwalker_sim.report.pages import combatants, fighters


def duel_page(outcome: Outcome) -> Page:
    everyone = outcome.fighters()
    fields = fighters.fields(outcome)
    results = _results(outcome)
    columns = [PageColumn("result", "Result"), PageColumn("chance", "Chance", "percent", interval=True)]
    if not outcome.tally.exact:
        columns[1] = PageColumn("chance", "Chance (95% interval)", "percent", interval=True)
    charts = [_results_chart(results), _lengths_chart(outcome), fighters.wounds_chart(outcome, everyone)]
    charts += fighters.fates_chart(outcome, everyone)
    return Page(
        command="duel",
        title=fighters.title(outcome),
        findings=[
            _headline(outcome),
            fighters.length(outcome),
            *_endings(outcome),
            combatants.start([outcome.scenario]),
        ],
        tables=[PageTable("", columns, results), fighters.wounds_table(outcome, everyone, "Final wounds")],
        listings=[*_spending(outcome), *fighters.uses(outcome, everyone), combatants.who_fought([outcome.game])],
        warnings=fighters.warnings(outcome),
        notes=fighters.notes(outcome),
        footer=fighters.footer(outcome),
        chart=Panels(title=f"{fighters.title(outcome)}: who wins, how fast and how hurt", charts=charts),
        fields=fields,
        inputs=outcome.scenario.data,
        rows=[
            {**side, **{key: fields[key] for key in ("draw", "stalemate", "mean_rounds")}} for side in fields["sides"]
        ],
    )


def _results(outcome: Outcome) -> list[dict[str, Any]]:
    chances = [(measures.chance_of("win", name), outcome.win(side)) for side, name in enumerate(outcome.game.sides)]
    chances += [(measures.NAMES[name], outcome.measure(name)) for name in ("draw", "stalemate")]
    return [{"result": result, **chance.fields("chance")} for result, chance in chances]


def _verdict(outcome: Outcome) -> str:
    tally, sides = outcome.tally, outcome.game.sides
    first, second, *_ = sorted(range(len(sides)), key=lambda side: -tally.wins[side])
    best, next_best = (numbers.percent(*outcome.win(side)) for side in (first, second))
    if tally.exact:
        is_even = tally.wins[first] - tally.wins[second] < 1e-9
    else:
        is_even = intervals.paired(tally.wins[first], tally.wins[second], tally.fights).low <= 0
    if is_even:
        opening = "An even fight" if tally.exact else "Too close to call"
        return f"{opening}: {best} for {sides[first]} and {next_best} for {sides[second]}."
    return f"The odds favor {sides[first]}: {best} against {next_best} for {sides[second]}."


def _headline(outcome: Outcome) -> str:
    """The likeliest result comes first, even if it is no win."""
    best = max(outcome.win(side).value for side in range(len(outcome.game.sides)))
    before = after = ""
    for name in sorted(("draw", "stalemate"), key=lambda name: -outcome.measure(name).value):
        chance = outcome.measure(name)
        if chance.value > best and not before:
            before = f"The likeliest result is a {name} ({numbers.percent(*chance)}). "
        elif chance.value >= 0.01:
            after += f" In {numbers.percent(*chance)} it is a {name}."
    return before + (_verdict(outcome) if best else "Nobody wins.") + after


def _endings(outcome: Outcome) -> list[str]:
    ways = [
        f"{row['ending']} {numbers.percent(row['chance'], row['chance_low'], row['chance_high'])}"
        for row in fighters.endings(outcome)
    ]
    if len(ways) == 1 and not outcome.tally.measure("stalemate"):
        return [f"Every fight ended by {fighters.endings(outcome)[0]['ending']}."]
    return [f"Fights ended by {numbers.listed(ways)}."] if ways else []


def _spending(outcome: Outcome) -> list[Listing]:
    listings = []
    for kind, heading in ((EFFECTS, "Effect Points"), (SPENT, "Spent"), (fighters.EARNED, "Earned")):
        lines = [
            f"{fighter.label}: {fighters.amounts(means, ' on ' if kind == EFFECTS else ' ')}"
            for fighter in outcome.fighters()
            if (means := fighters.means(outcome, kind, fighter))
        ]
        listings += [Listing(f"{heading} in an average fight", lines)] if lines else []
    return listings


def _results_chart(results: list[dict[str, Any]]) -> Chart:
    shown = [row for number, row in enumerate(results) if row["chance"] or number < len(results) - 2]
    rows = [Estimate(row["result"], row["chance"], row["chance_low"], row["chance_high"]) for row in shown]
    return Ranked(title="Who wins", rows=rows, x_label="Chance", reference=0.5)


def _lengths_chart(outcome: Outcome) -> Chart:
    """The long tail, stalemates included, shares the last bar."""
    counts = outcome.tally.rounds
    last = max(1, min(30, outcome.rounds_within(0.99)))
    bars = {"1": counts[:2].sum()} | {str(rounds): counts[rounds] for rounds in range(2, last + 1)}
    if rest := counts[last + 1 :].sum():
        bars[f"{last + 1}+"] = rest
    labels, series = list(bars), [Series("Fights", *zip(*map(outcome.chance, bars.values()), strict=True))]
    return Bars(title="How long it lasts", labels=labels, series=series, x_label="Rounds", y_label="Share of fights")
