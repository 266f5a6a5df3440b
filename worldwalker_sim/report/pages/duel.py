"""The page of `duel`: who wins, how fast, and how hurt."""

from collections.abc import Iterator

from worldwalker_sim.analysis import intervals
from worldwalker_sim.analysis.outcome import Outcome
from worldwalker_sim.engine.game import EFFECTS, SPENT
from worldwalker_sim.report import measures, numbers
from worldwalker_sim.report.chart_specs import Bars, Chart, Estimate, Panels, Ranked, Series
from worldwalker_sim.report.page import Listing, Page, PageColumn, PageTable
from worldwalker_sim.report.pages import combatants, fighters, rehearsal


def duel_page(outcome: Outcome) -> Page:
    everyone = outcome.fighters()
    fields = fighters.fields(outcome)
    wins = {measures.title_of("win", name): outcome.win(side) for side, name in enumerate(outcome.game.sides)}
    ties = {measures.NAMES[name]: outcome.measure(name) for name in ("draw", "stalemate")}
    heading = "Chance" if outcome.tally.exact else "Chance (95% interval)"
    columns = [PageColumn("result", "Result"), PageColumn("chance", heading, "percent", interval=True)]
    rows = [{"result": name, **chance.fields("chance")} for name, chance in (wins | ties).items()]
    marks = [Estimate(name, *chance) for name, chance in (wins | ties).items() if name in wins or chance.value]
    winners = Ranked(title="Who wins", rows=marks, x_label="Chance", reference=0.5)
    charts = [winners, _lengths_chart(outcome), *fighters.harm_charts(outcome, everyone)]
    return Page(
        command="duel",
        title=fighters.title(outcome),
        findings=[
            _headline(outcome),
            fighters.length(outcome),
            *_endings(outcome),
            *rehearsal.findings(outcome.game),
            combatants.start([outcome.scenario]),
        ],
        tables=[PageTable("", columns, rows), fighters.wounds_table(outcome, everyone, "Final wounds")],
        listings=[*_spending(outcome), fighters.uses(outcome, everyone), combatants.who_fought([outcome.game])],
        warnings=fighters.warnings(outcome),
        notes=fighters.notes(outcome),
        footer=fighters.footer(outcome),
        chart=Panels(
            title=f"{fighters.title(outcome)}: who wins, how fast and how hurt",
            finding=_headline(outcome),
            charts=charts,
        ),
        fields=fields,
        inputs=outcome.scenario.data,
        rows=[
            {**side, **{key: fields[key] for key in ("draw", "stalemate", "mean_rounds")}} for side in fields["sides"]
        ],
    )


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
    endings = fighters.endings(outcome)
    if len(endings) == 1 and not outcome.tally.measure("stalemate"):
        return [f"Every fight ended by {endings[0][0]}."]
    ways = [f"{name} {numbers.percent(*chance)}" for name, chance in endings]
    return [f"Fights ended by {numbers.listed(ways)}."] if ways else []


def _spending(outcome: Outcome) -> Iterator[Listing]:
    for kind, heading in ((EFFECTS, "Effect Points"), (SPENT, "Spent"), (fighters.EARNED, "Earned")):
        lines = [
            f"{fighter.label}: {fighters.amounts(means, ' on ' if kind == EFFECTS else ' ')}"
            for fighter in outcome.fighters()
            if (means := fighters.means(outcome, kind, fighter))
        ]
        yield Listing(f"{heading} in an average fight", lines)


def _lengths_chart(outcome: Outcome) -> Chart:
    """The long tail, stalemates included, shares the last bar."""
    counts = outcome.tally.rounds
    last = max(1, min(30, outcome.rounds_within(0.99)))
    bars = {"1": counts[:2].sum()} | {str(rounds): counts[rounds] for rounds in range(2, last + 1)}
    if rest := counts[last + 1 :].sum():
        bars[f"{last + 1}+"] = rest
    labels, series = list(bars), [Series("Fights", *zip(*map(outcome.chance, bars.values()), strict=True))]
    return Bars(title="How long it lasts", labels=labels, series=series, x_label="Rounds", y_label="Share of fights")
