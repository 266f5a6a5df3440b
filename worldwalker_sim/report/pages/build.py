"""The page of `build`: the line-ups that were found."""

from collections.abc import Iterator, Sequence
from typing import Any

from worldwalker_sim.analysis.building.search import OFFERED, Built, Offer
from worldwalker_sim.analysis.deadliness import MEASURES, RATINGS, thresholds_of
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Estimate, Panels, Ranked
from worldwalker_sim.report.measures import NAMES
from worldwalker_sim.report.page import Footer, Listing, Page, PageColumn, PageTable
from worldwalker_sim.report.pages import combatants, danger, fighters, objectives, rehearsal
from worldwalker_sim.report.pages.balance.frame import mark, some


def build_page(built: Built, saved: int | None = None) -> Page:
    outcomes, scenario = [offer.outcome for offer in built.offers], built.party.scenario
    rows = [_row(built, number, offer) for number, offer in enumerate(built.offers, 1)]
    stalls = any(row["stalemate"] >= 0.01 for row in rows)
    columns = [
        PageColumn("lineup", "", "count"),
        PageColumn("names", "Foes"),
        PageColumn("rating", "Rating"),
        *(PageColumn(name, NAMES[name], "percent") for name in (*MEASURES, *["stalemate"] * stalls)),
    ]
    title = f"{built.limits.rating} fights for {objectives.names(built.party.members)}"
    counts = sorted({each.tally.fights for each in outcomes if not each.tally.exact})
    method = "exact" if not counts else "partly exact" if any(each.tally.exact for each in outcomes) else "simulated"
    facts = [f"{counts[0]:,} to {counts[-1]:,} fights per line-up"] if counts[1:] else []
    rules = fighters.house_rules(outcomes[0].game)
    starts = [combatants.start([each.scenario]).replace(combatants.BY_DEFAULT, "") for each in outcomes]
    starts_alike = len(set(starts)) == 1
    told = [
        _told(row, offer) + f" {start}" * (not starts_alike)
        for row, offer, start in zip(rows, built.offers, starts, strict=True)
    ]
    to_keep = "one, add --save tonight.yaml --pick 2" if rows[1:] else "it, add --save tonight.yaml"
    played, most = numbers.counted(built.played, "line-up"), numbers.counted(built.most, "foe")
    findings = [*_findings(built), *_kept(built), *starts[:1] * starts_alike]
    return Page(
        command="build",
        title=title,
        findings=findings,
        tables=[PageTable("", columns, rows)],
        listings=[
            Listing("", told, is_prose=True),
            Listing("Who fought", combatants.who_fought(each.game for each in outcomes).lines, detail=True),
        ],
        warnings=[line for each in outcomes for line in (*each.scenario.warnings, *rehearsal.warnings(each.scenario))]
        + [*scenario.warnings, *built.party.notes],
        notes=[
            f"It played {played} of up to {most}, from {_pool(built)}.",
            *rehearsal.too_large([each.scenario for each in outcomes]),
            f"Line-up {saved} was saved." if saved else f"To keep {to_keep}. Another --seed gives other ideas.",
        ],
        footer=Footer(
            method, counts[0] if len(counts) == 1 else None, built.seed, scenario.ruleset.title, rules, "line-up", facts
        ),
        chart=Panels(
            title=title, finding=findings[0], charts=[_chart(rows, name) for name in MEASURES], one_scale=True
        ),
        fields={
            "method": method,
            "seed": built.seed,
            "fights": max(counts, default=0),
            "target": built.limits.rating,
            "max_dying": built.limits.max_dying,
            "outcome": "met" if built.offers[0].fits else "out of reach",
            "creatures": built.creatures,
            "thresholds": thresholds_of(scenario),
            "scenarios": [built.party.document(offer.counts) for offer in built.offers],
        },
        inputs=outcomes[0].scenario.data,
    )


def _pool(built: Built) -> str:
    return some(built.creatures) if len(built.creatures) <= 6 else f"{len(built.creatures)} kinds"


def _row(built: Built, number: int, offer: Offer) -> dict[str, Any]:
    outcome = offer.outcome
    foes = [member for member in outcome.game.members if member.side == 1]
    return {
        "lineup": number,
        "foes": built.party.foes(offer.counts),
        "names": objectives.names(foes),
        "style": offer.style,
        "count": len(foes),
        "rating": offer.rating.word,
        "fits": offer.fits,
        **fighters.chances(outcome, *MEASURES, "win", "stalemate"),
        "mean_rounds": outcome.mean_rounds.value,
        "most_at_risk": danger.table(outcome).rows[0]["name"],
        "fights": 0 if outcome.tally.exact else outcome.tally.fights,
    }


def _told(row: dict[str, Any], offer: Offer) -> str:
    first = danger.table(offer.outcome).rows[0]
    risk = f" Most at risk is {first['name']}, who drops in {numbers.percent(*mark(first, 'down'), digits=0)}."
    rounds = numbers.counted(offer.outcome.rounds_within(0.5), "round")
    return f"Line-up {row['lineup']} is {offer.style}, for about {rounds}." + (risk if first["down"] >= 0.005 else "")


def _findings(built: Built) -> list[str]:
    limits, offers = built.limits, built.offers
    cap = "" if limits.max_dying is None else f" with at most {100 * limits.max_dying:g}% dead or dying"
    if offers[0].fits:
        found = f"{numbers.counted(len(offers), 'line-up')} {'are' if offers[1:] else 'is'} {limits.rating}{cap}"
        if len(offers) >= OFFERED:
            return [f"{found}, and clear of the rating's edges."]
        return [f"Only {found}. The search found no other that really differs: allow more kinds or numbers of foes."]
    nearest = offers[0]
    gap, dead = RATINGS.index(nearest.rating.danger) - RATINGS.index(limits.rating), nearest.outcome.measure("any_dead")
    why = f"is {nearest.rating.word}"
    if limits.max_dying is not None and dead.value > limits.max_dying and gap <= 0:
        why += f", and even it has {numbers.percent(*dead)} dead or dying: raise --max-dying, or try other foes"
    elif gap:
        why += f": allow {'more or stronger' if gap < 0 else 'fewer or weaker'} foes"
    elif nearest.rating.word == limits.rating:
        why = "is too near an edge to be sure of"
    return [f"Nothing fits: no line-up that was played is clearly {limits.rating}{cap}.", f"The nearest {why}."]


def _kept(built: Built) -> Iterator[str]:
    scenario = built.party.scenario
    if named := objectives.names(
        each for each in scenario.members if each.side == 1 and each.character in built.party.kept
    ):
        yield f"Every line-up has {named}, whom the objective names."
    for side, name in list(enumerate(scenario.sides))[2:]:
        others = objectives.names(each for each in scenario.members if each.side == side)
        yield f"The side {name} is in every fight too: {others}."


def _chart(rows: Sequence[dict[str, Any]], measure: str) -> Ranked:
    estimates = [Estimate(row["names"], *mark(row, measure)) for row in rows]
    return Ranked(title=NAMES[measure], rows=estimates, x_label="Share of fights", unit="percent")
