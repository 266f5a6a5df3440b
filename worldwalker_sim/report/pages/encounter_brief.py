"""The answer of `encounter` at a glance, in ever shorter forms, so that one of them fits a small screen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import shorten

from worldwalker_sim.analysis.deadliness import RATINGS, STALEMATE
from worldwalker_sim.analysis.encounter import RatedEncounter
from worldwalker_sim.report import numbers
from worldwalker_sim.report.page import Listing, Page, PageTable
from worldwalker_sim.report.pages import combatants, danger, objectives, rehearsal

#: A what-if that adds so much to the chance of a death says so, since its rating may not.
_DEADLIER = 0.05
_MOST_IN_DANGER, _FEWEST_IN_DANGER = 8, 3


def briefs(encounter: RatedEncounter, page: Page, day: PageTable) -> list[Page]:
    """Each gives up what matters least of what the one before it has."""
    outcome, game = encounter.outcome, encounter.outcome.game
    foes = objectives.names(member for member in game.members if member.side)
    length = f"about {numbers.counted(outcome.rounds_within(0.5), 'round')}" + " in all" * bool(day.rows)
    answer = [page.findings[0], danger.chances(outcome), f"Against {foes}, for {length}."]
    answer += [f"Won: {'; '.join(f'{name} {won}' for name, _, won in day.cells())}."] * bool(day.rows)
    plans = rehearsal.findings(game, range(1, len(game.sides)))
    start, in_danger = combatants.start([outcome.scenario]), danger.table(outcome)
    what_ifs = Listing("What if", list(_what_ifs(encounter)))
    doubts = [*outcome.scenario.warnings, *rehearsal.warnings(outcome.scenario)]

    def form(findings: Sequence[str], warnings: Sequence[str], rows: int, *listings: Listing) -> Page:
        unsaid = len(page.warnings) - len(warnings)
        rest = f"{numbers.counted(unsaid, 'more warning' if warnings else 'warning')} and " * bool(unsaid)
        others = len(in_danger.rows) - rows
        table = replace(in_danger, rows=in_danger.rows[:rows], note=f"{others} more in less danger." * (others > 0))
        return Page(
            page.command,
            page.title,
            findings,
            [table],
            listings,
            warnings=warnings,
            notes=[f"Add --full for {rest}all the figures."],
            footer=page.footer,
        )

    whole = [*answer, *plans, start]
    forms = [
        form([*answer, *rehearsal.findings(game), start], page.warnings, _MOST_IN_DANGER, what_ifs, page.listings[-1]),
        form(whole, page.warnings, _MOST_IN_DANGER, what_ifs),
        form(whole, doubts, _MOST_IN_DANGER, what_ifs),
        form([*answer, *_cut([*plans, start], 2)], doubts, _MOST_IN_DANGER, what_ifs),
        form(answer, doubts, _FEWEST_IN_DANGER, what_ifs),
        form(answer, doubts, _FEWEST_IN_DANGER),
    ]
    least = form(_cut(answer, 2), _cut(doubts[:1], 2), 1)
    rules = [f"{len(page.footer.house_rules)}, shown with --full"] * bool(page.footer.house_rules)
    return [*forms, replace(least, title=_cut([page.title], 1)[0], footer=replace(page.footer, house_rules=rules))]


def _cut(sentences: Sequence[str], lines: int) -> list[str]:
    return [shorten(sentence, 78 * lines, placeholder=" …") for sentence in sentences]


def _what_ifs(encounter: RatedEncounter) -> Iterator[str]:
    """A line for each rating that they lead to, from the mildest."""
    labels: defaultdict[str, list[str]] = defaultdict(list)
    for what_if in encounter.what_ifs:
        dead = numbers.percent(*what_if.outcome.measure("any_dead"), digits=0)
        is_deadlier = what_if.changes["any_dead"].low > _DEADLIER
        labels[what_if.rating.word].append(what_if.label.partition(": ")[0] + f" ({dead} dead or dying)" * is_deadlier)
    for word in (*RATINGS, STALEMATE):
        if word in labels:
            yield f"{'Still ' * (word == encounter.rating.word)}{word}: {'; '.join(labels[word])}"
