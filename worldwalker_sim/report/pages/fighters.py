"""The parts that the pages of `duel` and `encounter` share."""

from collections.abc import Mapping, Sequence
from typing import Any

from worldwalker_sim.analysis.outcome import Outcome, Participant, Usage
from worldwalker_sim.engine.game import DEALT, EFFECTS, FATES, MAD, SPENT, WOUNDED, Game
from worldwalker_sim.report import measures, numbers
from worldwalker_sim.report.chart_specs import Series, Stacks
from worldwalker_sim.report.page import Footer, Listing, PageColumn, PageTable

MOST_ROWS = 16
#: A kind of count that only some games have, such as experience.
EARNED = "earned"


def title(outcome: Outcome) -> str:
    return outcome.scenario.title or " vs ".join(outcome.game.sides)


def house_rules(game: Game) -> list[str]:
    return [f"{name}: {value}" for name, value in game.house_rules.items()]


def footer(outcome: Outcome) -> Footer:
    method = "exact" if outcome.tally.exact else "simulated"
    return Footer(method, outcome.tally.fights, outcome.seed, outcome.scenario.ruleset.title, house_rules(outcome.game))


def fields(outcome: Outcome) -> dict[str, Any]:
    tally, game = outcome.tally, outcome.game
    found: dict[str, Any] = {
        "method": "exact" if tally.exact else "simulated",
        "seed": outcome.seed,
        "fights": 0 if tally.exact else tally.fights,
        "distance": outcome.scenario.distance,
        "sides": [{"name": name, **outcome.win(side).fields("win")} for side, name in enumerate(game.sides)],
    }
    for measure in ("draw", "stalemate", "defeat", "any_down", "any_down_at_end", "any_dead", "all_down"):
        found |= outcome.measure(measure).fields(measure)
    return found | {
        **outcome.mean_rounds.fields("mean_rounds"),
        "median_rounds": outcome.rounds_within(0.5),
        "rounds_90th": outcome.rounds_within(0.9),
        "lengths": [{"rounds": at, "chance": count / tally.fights} for at, count in enumerate(tally.rounds) if count],
        "endings": endings(outcome),
        "characters": [_character(outcome, fighter) for fighter in outcome.fighters()],
        "house_rules": game.house_rules,
    }


def _character(outcome: Outcome, fighter: Participant) -> dict[str, Any]:
    tally, summary = outcome.tally, fighter.summary
    levels = enumerate(outcome.game.harm_levels)
    return {
        "name": fighter.name,
        "side": outcome.game.sides[fighter.side],
        "count": len(fighter.members),
        **{key: getattr(summary, key) for key in ("traits", "gear", "tactics", "start", "abilities")},
        **outcome.share(tally.down, fighter).fields("down"),
        **outcome.share(tally.dead, fighter).fields("dead"),
        "fates": {name: outcome.share(tally.fates[:, fate], fighter).value for fate, name in enumerate(FATES)},
        "wounds": {name: outcome.share(tally.harm[:, level], fighter).value for level, name in levels},
        **{kind: None if tally.exact else means(outcome, kind, fighter) for kind in (EFFECTS, SPENT, DEALT, EARNED)},
        "uses": None if tally.exact else outcome.uses(fighter),
    }


def means(outcome: Outcome, kind: str, fighter: Participant) -> dict[str, float]:
    return {" ".join(key): mean for key, mean in outcome.per_fight(kind, fighter).items()}


def endings(outcome: Outcome) -> list[dict[str, Any]]:
    counts = sorted(zip(outcome.game.endings, outcome.tally.endings, strict=True), key=lambda pair: -pair[1])
    return [{"ending": name, **outcome.chance(count).fields("chance")} for name, count in counts if count]


def length(outcome: Outcome) -> str:
    mean = numbers.number(*outcome.mean_rounds)
    half, most = outcome.rounds_within(0.5), outcome.rounds_within(0.9)
    what = "In all, the day's fights last" if outcome.game.encounters else "A fight lasts"
    return f"{what} {mean} rounds on average (median {half}, 90th percentile {most})."


def warnings(outcome: Outcome) -> list[str]:
    found = [*outcome.scenario.warnings, *outcome.game.notes]
    if (stalemate := outcome.measure("stalemate")).value >= 0.01:
        found.append(
            f"{numbers.percent(*stalemate)} of fights are stalemates: nobody could win, or nobody had won after "
            f"{numbers.counted(outcome.game.max_rounds, 'round')} (max_rounds). Each counts as that many rounds."
        )
    if idle := _never_fired(outcome):
        owners = "; ".join(f"{name}'s {numbers.listed(abilities)}" for name, abilities in idle.items())
        found.append(f"Never fired in {numbers.counted(outcome.tally.fights, 'fight')}: {owners}.")
    return list(dict.fromkeys(found))


def _never_fired(outcome: Outcome) -> dict[str, list[str]]:
    idle: dict[str, list[str]] = {}
    for fighter in outcome.fighters(most_apart=0):
        for use in outcome.uses(fighter):
            if not use.times:
                idle.setdefault(fighter.name, []).append(use.ability)
    return idle


def notes(outcome: Outcome) -> list[str]:
    """A remark on an ability is left out if that was never used."""
    used = {use.ability for fighter in outcome.fighters() for use in outcome.uses(fighter) if use.times}
    idle = {ability for abilities in _never_fired(outcome).values() for ability in abilities} - used
    found = [note for note, ability in outcome.game.footnotes.items() if ability not in idle]
    return found + ["Points spent and abilities used are counted only in simulated fights."] * outcome.tally.exact


def wounds_table(outcome: Outcome, fighters: Sequence[Participant], heading: str, detail: bool = False) -> PageTable:
    tally, levels = outcome.tally, outcome.game.harm_levels
    counts = {f"level_{level}": tally.harm[:, level] for level in range(len(levels))}
    counts |= {fate: tally.fates[:, FATES.index(fate)] for fate in measures.FATES} | {"down": tally.down}
    rows = []
    for fighter in fighters:
        row: dict[str, Any] = {"name": fighter.label}
        for key, by_member in counts.items():
            row |= outcome.share(by_member, fighter).fields(key)
        rows.append(row)
    # A level that nobody reached would be a column of bounds.
    members = [member for fighter in fighters for member in fighter.members]
    columns = [
        PageColumn(key, name, "percent", digits=1 if tally.exact or tally.fights >= 10_000 else 0)
        for key, name in zip(counts, [*levels, *measures.FATES.values(), "Drops"], strict=True)
        if key == "down" or counts[key][members].any()
    ]
    notes = []
    if any(column.key in measures.FATES for column in columns):
        shown = numbers.listed(column.heading for column in columns if column.key in measures.FATES)
        notes.append(f"{shown}: left the fight that way, with any of these wounds.")
    if (tally.down - tally.fates[:, WOUNDED : MAD + 1].sum(axis=1))[members].max(initial=0) > 1e-9:
        notes.append("Drops counts those who got up again.")
    return PageTable(
        heading, [PageColumn("name", "Character"), *columns], rows, " ".join(notes), limit=MOST_ROWS, detail=detail
    )


def fates_chart(outcome: Outcome, fighters: Sequence[Participant]) -> list[Stacks]:
    """Only where wounds alone do not say how they ended."""
    # From the mildest to the worst, as the colors go.
    names = {"absent": "Never joined", "standing": "Still in the fight", **dict(reversed(measures.FATES.items()))}
    names["wounded"] = "Out from wounds"
    series = [
        Series(name, [outcome.share(outcome.tally.fates[:, FATES.index(fate)], each).value for each in fighters])
        for fate, name in names.items()
    ]
    if not any(
        (share or 0) >= 0.01 for each in series if each.name in measures.FATES.values() for share in each.values
    ):
        return []
    series, labels = [each for each in series if any(each.values)], [fighter.label for fighter in fighters]
    return [Stacks(title="Fates", labels=labels, series=series, x_label="Share of fights")]


def wounds_chart(outcome: Outcome, fighters: Sequence[Participant]) -> Stacks:
    series = [
        Series(name, [outcome.share(outcome.tally.harm[:, level], fighter).value for fighter in fighters])
        for level, name in enumerate(outcome.game.harm_levels)
    ]
    while not any(series[-1].values):
        series.pop()
    labels = [fighter.label for fighter in fighters]
    return Stacks(title="Final wounds", labels=labels, series=series, x_label="Share of fights")


def amount(mean: float) -> str:
    """A mean per fight, which is never shown as none if there was some."""
    return "<0.01" if 0 < mean < 0.005 else numbers.number(float(mean), digits=1 if mean >= 0.95 else 2)


def amounts(found: Mapping[str, float], link: str = " ") -> str:
    return ", ".join(f"{amount(mean)}{link}{name}" for name, mean in sorted(found.items(), key=lambda pair: -pair[1]))


def use_words(use: Usage) -> str:
    return f"{use.ability} {amount(use.times)}" + (f" (cost {amounts(use.cost)})" if use.cost else "")


def uses(outcome: Outcome, fighters: Sequence[Participant], detail: bool = False) -> list[Listing]:
    lines = [
        f"{fighter.label}: {', '.join(used)}"
        for fighter in fighters
        if (used := [use_words(use) for use in outcome.uses(fighter) if use.times])
    ]
    return [Listing("Uses in an average fight", lines, detail)] if lines else []
