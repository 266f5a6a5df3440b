"""The parts that the pages of `duel` and `encounter` share."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.analysis.outcome import Outcome, Participant, Usage
from worldwalker_sim.engine.game import DEALT, EFFECTS, FATES, MAD, SPENT, WOUNDED, Game
from worldwalker_sim.report import measures, numbers
from worldwalker_sim.report.chart_specs import Series, Stacks
from worldwalker_sim.report.page import Footer, Listing, PageColumn, PageTable
from worldwalker_sim.report.pages import rehearsal

MOST_ROWS = 16
#: A kind of count that only some games have, such as experience.
EARNED = "earned"
#: From the mildest to the worst, as the colors go.
_FATE_NAMES = {"absent": "Never joined", "standing": "Still in the fight", **dict(reversed(measures.FATES.items()))}
_FATE_NAMES["wounded"] = "Out from wounds"


def title(outcome: Outcome) -> str:
    return outcome.scenario.title or " vs ".join(outcome.game.sides)


def house_rules(game: Game) -> list[str]:
    return [f"{name}: {value}" for name, value in game.house_rules.items()]


def footer(outcome: Outcome) -> Footer:
    method = "exact" if outcome.tally.exact else "simulated"
    return Footer(method, outcome.tally.fights, outcome.seed, outcome.scenario.ruleset.title, house_rules(outcome.game))


def fields(outcome: Outcome) -> dict[str, Any]:
    tally, game = outcome.tally, outcome.game
    return {
        "method": "exact" if tally.exact else "simulated",
        "seed": outcome.seed,
        "fights": 0 if tally.exact else tally.fights,
        "distance": outcome.scenario.distance,
        "sides": [{"name": name, **outcome.win(side).fields("win")} for side, name in enumerate(game.sides)],
        **chances(outcome, "draw", "stalemate", "defeat", "any_down", "any_down_at_end", "any_dead", "all_down"),
        **outcome.mean_rounds.fields("mean_rounds"),
        "median_rounds": outcome.rounds_within(0.5),
        "rounds_90th": outcome.rounds_within(0.9),
        "lengths": [{"rounds": at, "chance": count / tally.fights} for at, count in enumerate(tally.rounds) if count],
        "endings": [{"ending": name, **chance.fields("chance")} for name, chance in endings(outcome)],
        "characters": [_character(outcome, fighter) for fighter in outcome.fighters()],
        "house_rules": game.house_rules,
        **rehearsal.fields(outcome.scenario, game),
    }


def chances(outcome: Outcome, *names: str) -> dict[str, float]:
    """The fields of these measures."""
    return {key: value for name in names for key, value in outcome.measure(name).fields(name).items()}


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


def endings(outcome: Outcome) -> list[tuple[str, Interval]]:
    counts = sorted(zip(outcome.game.endings, outcome.tally.endings, strict=True), key=lambda pair: -pair[1])
    return [(name, outcome.chance(count)) for name, count in counts if count]


def length(outcome: Outcome) -> str:
    mean = numbers.estimate(outcome.mean_rounds, "number")
    half, most = outcome.rounds_within(0.5), outcome.rounds_within(0.9)
    what = "In all, the day's fights last" if outcome.game.encounters else "A fight lasts"
    return f"{what} {mean} rounds on average (median {half}, 90th percentile {most})."


def warnings(outcome: Outcome) -> list[str]:
    found = [*outcome.scenario.warnings, *outcome.game.notes, *rehearsal.warnings(outcome.scenario)]
    if (stalemate := outcome.measure("stalemate")).value >= 0.01:
        found.append(
            f"{numbers.percent(*stalemate)} of fights are stalemates: nobody could win, or nobody had won after "
            f"{numbers.counted(outcome.game.max_rounds, 'round')} (max_rounds). Each counts as that many rounds."
        )
    if idle := _never_fired(outcome):
        owners = "; ".join(f"{name}'s {numbers.listed(abilities)}" for name, abilities in idle.items())
        found.append(f"Never fired in {numbers.counted(outcome.tally.fights, 'fight')}: {owners}.")
    return found + _never_bought(outcome)


def unwanted_effects(game: Game) -> list[str]:
    names = [name for name, is_wanted in game.new_effects.items() if not is_wanted]
    return [f"Never bought, as nobody's tactics ask for it: {numbers.listed(names)}."] * bool(names)


def _never_bought(outcome: Outcome) -> list[str]:
    tally, new, found = outcome.tally, outcome.game.new_effects, unwanted_effects(outcome.game)
    idle = [name for name in new if new[name] and not np.any(tally.counts.get((EFFECTS, name), 0))]
    if idle and not tally.exact:
        cure = "Check the `cost`, `if`, `use` and `worth`."
        found.append(f"Never bought in {numbers.counted(tally.fights, 'fight')}: {numbers.listed(idle)}. {cure}")
    return found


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
    found += rehearsal.notes(outcome.scenario, outcome.game)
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
    if shown := numbers.listed(column.heading for column in columns if column.key in measures.FATES):
        notes.append(f"{shown}: left the fight that way, with any of these wounds.")
    if (tally.down - tally.fates[:, WOUNDED : MAD + 1].sum(axis=1))[members].max(initial=0) > 1e-9:
        notes.append("Drops counts those who got up again.")
    columns = [PageColumn("name", "Character"), *columns]
    return PageTable(heading, columns, rows, " ".join(notes), limit=MOST_ROWS, detail=detail)


def harm_charts(outcome: Outcome, fighters: Sequence[Participant]) -> list[Stacks]:
    """Their final wounds, and their fates where wounds alone do not say how they ended."""

    def shares(by_member: np.ndarray) -> list[float]:
        return [outcome.share(by_member, fighter).value for fighter in fighters]

    tally, labels = outcome.tally, [fighter.label for fighter in fighters]
    wounds = [Series(name, shares(tally.harm[:, level])) for level, name in enumerate(outcome.game.harm_levels)]
    while not any(wounds[-1].values):
        wounds.pop()
    charts = {"Final wounds": wounds}
    fates = {fate: shares(tally.fates[:, FATES.index(fate)]) for fate in _FATE_NAMES}
    if any(share >= 0.01 for fate in measures.FATES for share in fates[fate]):
        charts["Fates"] = [Series(name, fates[fate]) for fate, name in _FATE_NAMES.items() if any(fates[fate])]
    return [Stacks(title=name, labels=labels, series=each, x_label="Share of fights") for name, each in charts.items()]


def amount(mean: float) -> str:
    """A mean per fight, which is never shown as none if there was some."""
    return "<0.01" if 0 < mean < 0.005 else numbers.show(mean, "number", digits=1 if mean >= 0.95 else 2)


def amounts(found: Mapping[str, float], link: str = " ") -> str:
    return ", ".join(f"{amount(mean)}{link}{name}" for name, mean in sorted(found.items(), key=lambda pair: -pair[1]))


def use_words(use: Usage) -> str:
    return f"{use.ability} {amount(use.times)}" + (f" (cost {amounts(use.cost)})" if use.cost else "")


def uses(outcome: Outcome, fighters: Sequence[Participant], detail: bool = False) -> Listing:
    lines = [
        f"{fighter.label}: {', '.join(used)}"
        for fighter in fighters
        if (used := [use_words(use) for use in outcome.uses(fighter) if use.times])
    ]
    return Listing("Uses in an average fight", lines, detail)
