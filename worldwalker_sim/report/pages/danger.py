"""A fight's rating in a sentence, and who in the party is in danger from what."""

from collections.abc import Callable

from worldwalker_sim.analysis.deadliness import STALEMATE, Rating
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.analysis.outcome import Outcome, Participant
from worldwalker_sim.engine.game import MAD, SPENT_OUT, WOUNDED
from worldwalker_sim.report import numbers
from worldwalker_sim.report.measures import HEADLINES, NAMES
from worldwalker_sim.report.page import PageColumn, PageTable

_WAYS_TO_FALL = {WOUNDED: "wounds", SPENT_OUT: "exhaustion", MAD: "madness"}
#: With so many more out of the fight than down, the wounds alone do not explain the rating.
_MANY_LEAVE = 0.05


def reasons(rating: Rating, chance: Callable[[str], Interval]) -> str:
    """What earned it: `defeat in 8% and anyone drops in 61%`."""
    measures = reversed(rating.reasons or ("any_down",))
    return numbers.listed(f"{NAMES[name].lower()} in {numbers.percent(*chance(name))}" for name in measures)


def verdict(outcome: Outcome, rating: Rating) -> str:
    party, why = outcome.game.sides[0], reasons(rating, outcome.measure)
    others = [word for word in dict.fromkeys((rating.low, rating.high)) if word != rating.word]
    doubt = f" It could also be {numbers.listed(others, 'or')}: more fights would tell." if others else ""
    if rating.word != STALEMATE:
        return f"{rating.word} for {party}: {why} of fights.{doubt}"
    stalled = f"{STALEMATE}: {numbers.percent(*outcome.measure('stalemate'))} of fights have no winner."
    danger = f" The danger to {party} is {rating.danger}: {why}." if rating.reasons else ""
    return stalled + danger + doubt


def chances(outcome: Outcome) -> str:
    """The headline figures, with the widest of their margins."""
    found = {name: outcome.measure(name) for name in HEADLINES}
    said = "; ".join(f"{NAMES[name].lower()} {numbers.percent(*chance)}" for name, chance in found.items())
    if (out := outcome.measure("any_down_at_end")).value > found["any_down"].value + _MANY_LEAVE:
        said += f"; anyone ends down, fled or surrendered {numbers.percent(*out)}"
        found["any_down_at_end"] = out
    margin = 100 * max(chance.half_width for chance in found.values())
    return said.capitalize() + f" (each ±{max(margin, 0.1):.1f} points at most)" * (margin > 0) + "."


def table(outcome: Outcome) -> PageTable:
    """The likeliest to drop come first."""
    tally, members = outcome.tally, outcome.game.members
    rows = [
        {
            "name": fighter.label + " (npc)" * members[fighter.members[0]].is_npc,
            **outcome.share(tally.down, fighter).fields("down"),
            **outcome.share(tally.dead, fighter).fields("dead"),
            **_cause(outcome, fighter),
        }
        for fighter in outcome.fighters()
        if fighter.side == 0
    ]
    rows.sort(key=lambda row: (-row["down"], -row["dead"]))  # type: ignore[operator]
    columns = [
        PageColumn("name", "In danger"),
        PageColumn("down", "Drops", "percent"),
        PageColumn("dead", "Dead or dying", "percent"),
        *[PageColumn("by", "Mostly to")] * any(row["by"] for row in rows),
        *[PageColumn("how", "From")] * any(row["how"] for row in rows),
    ]
    return PageTable("", columns, rows)


def _cause(outcome: Outcome, fighter: Participant) -> dict[str, str | None]:
    ways = {word: outcome.share(outcome.tally.fates[:, fate], fighter).value for fate, word in _WAYS_TO_FALL.items()}
    if not outcome.share(outcome.tally.down, fighter).value:
        return {"by": None, "how": None}
    return {"by": outcome.most_to_blame(fighter) or None, "how": max(ways, key=ways.__getitem__)}


def day(outcome: Outcome) -> PageTable:
    ended, names = outcome.tally.encounters, outcome.game.encounters
    rows = []
    for number, name in enumerate(names):
        survived = ended[number + 1 :].sum() if number + 1 < len(names) else outcome.tally.wins[0]
        reached, won = outcome.chance(ended[number:].sum()), outcome.chance(survived)
        if not number:
            reached = reached._replace(low=1.0)
        rows.append({"encounter": name, **reached.fields("reached"), **won.fields("won")})
    columns = [
        PageColumn("encounter", "Encounter"),
        PageColumn("reached", "Reached", "percent"),
        PageColumn("won", "Won", "percent"),
    ]
    return PageTable("The day", columns, rows)
