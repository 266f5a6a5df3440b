"""The page of `encounter`: how deadly it is for the first side."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from worldwalker_sim.analysis.deadliness import MILDEST
from worldwalker_sim.analysis.encounter import RatedEncounter
from worldwalker_sim.analysis.outcome import Outcome, Participant
from worldwalker_sim.engine.game import DEALT, SPENT
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Chart, Lines, Panels, Series
from worldwalker_sim.report.measures import HEADLINES, NAMES
from worldwalker_sim.report.page import Page, PageColumn, PageTable
from worldwalker_sim.report.pages import combatants, danger, fighters, rehearsal
from worldwalker_sim.report.pages.encounter_brief import briefs


def encounter_page(encounter: RatedEncounter, full: bool = False) -> Page:
    outcome, rating = encounter.outcome, encounter.rating
    everyone = outcome.fighters()
    party = [fighter for fighter in everyone if fighter.side == 0]
    foes = everyone[len(party) :]
    day, what_ifs = danger.day(outcome), _what_ifs(encounter)
    tables = [
        _chances(outcome),
        day,
        danger.table(outcome),
        fighters.wounds_table(outcome, party, "Final wounds"),
        _party(outcome, party),
        what_ifs,
        fighters.wounds_table(outcome, foes, "The foes' final wounds", detail=True),
    ]
    charts = [survival(outcome), *fighters.harm_charts(outcome, party)]
    left_out = [f"Too large to work out exactly: what if {label}." for label in encounter.left_out]
    page = Page(
        command="encounter",
        title=fighters.title(outcome),
        findings=[
            danger.verdict(outcome, rating),
            fighters.length(outcome),
            *rehearsal.findings(outcome.game),
            combatants.start([outcome.scenario]),
        ],
        tables=[table for table in tables if table.rows],
        listings=[fighters.uses(outcome, everyone, detail=len(everyone) > 3), combatants.who_fought([outcome.game])],
        warnings=fighters.warnings(outcome),
        notes=[_thresholds(encounter), *left_out, *fighters.notes(outcome)],
        footer=fighters.footer(outcome),
        chart=Panels(
            title=fighters.title(outcome),
            finding=danger.verdict(outcome, rating),
            charts=charts,
        ),
        fields={
            **fighters.fields(outcome),
            "rating": rating.word,
            "danger": rating.danger,
            "rating_low": rating.low,
            "rating_high": rating.high,
            "thresholds": encounter.thresholds,
            "what_ifs": what_ifs.rows[1:],
            "in_danger": danger.table(outcome).rows,
            "day": day.rows,
        },
        inputs=outcome.scenario.data,
    )
    return page if full else replace(page, briefs=briefs(encounter, page, day))


def _thresholds(encounter: RatedEncounter) -> str:
    levels = [
        f"{word} from "
        + numbers.listed((f"{100 * limit:g}% {NAMES[name].lower()}" for name, limit in limits.items()), "or")
        for word, limits in encounter.thresholds.items()
    ]
    return f"Ratings: {MILDEST}; {'; '.join(levels)}. Change them like this: --set deadliness.hard.defeat=10%"


def _chances(outcome: Outcome) -> PageTable:
    rows = []
    for measure in (*HEADLINES, "any_down_at_end", "draw", "stalemate"):
        chance = outcome.measure(measure)
        usual = outcome.measure("any_down").value if measure == "any_down_at_end" else 0
        if measure in HEADLINES or abs(chance.value - usual) > 1e-9:
            odds = numbers.one_in(chance.value, chance.high)
            if chance.value >= 1 > chance.low:
                odds = "every fight played"
            rows.append({"measure": measure, "event": NAMES[measure], **chance.fields("chance"), "odds": odds})
    heading = "Chance" if outcome.tally.exact else "Chance (95% interval)"
    columns = [
        PageColumn("event", "Outcome"),
        PageColumn("chance", heading, "percent", interval=True),
        PageColumn("odds", "About"),
    ]
    return PageTable("", columns, rows)


def _briefly(pools: str) -> str:
    """`1 Hero` for `1 Hero Point`, which helps a party fit on one screen."""
    return re.sub(r" Points?\b", "", pools)


def _party(outcome: Outcome, party: Sequence[Participant]) -> PageTable:
    headings = {SPENT: "Spends on average", DEALT: "Deals", fighters.EARNED: "Earns"}
    rows = [
        {
            "name": fighter.label,
            "start": _briefly(fighter.summary.start),
            **{kind: _briefly(fighters.amounts(fighters.means(outcome, kind, fighter))) or "none" for kind in headings},
        }
        for fighter in party
    ]
    columns = [PageColumn("name", "Character"), PageColumn("start", "Starts")]
    columns += [
        PageColumn(kind, heading) for kind, heading in headings.items() if any(row[kind] != "none" for row in rows)
    ]
    return PageTable("", columns, rows, limit=fighters.MOST_ROWS)


def _what_ifs(encounter: RatedEncounter) -> PageTable:
    def row(label: str, outcome: Outcome, rating: str) -> dict[str, Any]:
        chances = fighters.chances(outcome, *HEADLINES, "any_down_at_end", "stalemate")
        return {"what_if": label, "rating": rating, **chances}

    outcome = encounter.outcome
    rows = [row("as written", outcome, encounter.rating.word)] if encounter.what_ifs else []
    note = ""
    for what_if in encounter.what_ifs:
        tally = what_if.outcome.tally
        rows.append(row(what_if.label, what_if.outcome, what_if.rating.word) | what_if.changes["win"].fields("change"))
        rows[-1]["fights"] = 0 if tally.exact else tally.fights
        if tally.fights != outcome.tally.fights:
            note = f"Each what-if, and its change, is from the first {tally.fights:,} fights."
    columns = [
        PageColumn("what_if", "What if"),
        PageColumn("rating", "Rating"),
        PageColumn("win", NAMES["win"], "percent"),
        PageColumn("change", "Change", "points", interval=True),
        PageColumn("any_down", NAMES["any_down"], "percent", optional=True),
        PageColumn("any_dead", NAMES["any_dead"], "percent"),
        PageColumn("all_down", NAMES["all_down"], "percent", optional=True),
    ]
    if encounter.keeps_plans:
        note += " In so large a fight the sides do not rehearse again for a what-if, but briefly for an absence."
    return PageTable("", columns, rows, note.strip())


def survival(outcome: Outcome) -> Chart:
    out, party = outcome.tally.out_by_round, [fighter for fighter in outcome.fighters() if fighter.side == 0]
    rounds = range(min(outcome.game.max_rounds, max(2, outcome.rounds_within(0.99))) + 1)
    series = [
        Series(fighter.label, [1 - outcome.share(out[:, round_], fighter).value for round_ in rounds])
        for fighter in party
    ]
    return Lines(
        title="Round by round",
        labels=list(rounds),
        series=series,
        x_label="After round",
        y_label="Chance of being still in the fight",
    )
