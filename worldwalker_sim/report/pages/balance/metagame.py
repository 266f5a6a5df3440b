"""The page of `optimize --metagame`."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from worldwalker_sim.analysis.balance.builds.metagame import Metagame
from worldwalker_sim.analysis.balance.builds.option_uses import ALSO_GOOD, GOOD, IDLE, MIXED, NOT_TAKEN
from worldwalker_sim.analysis.balance.builds.parts import ABILITY
from worldwalker_sim.analysis.balance.builds.space import piece_in_words
from worldwalker_sim.analysis.intervals import z_for
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Heatmap
from worldwalker_sim.report.page import Listing, Page, PageColumn, PageTable
from worldwalker_sim.report.pages.balance import builds
from worldwalker_sim.report.pages.balance.frame import figures, framed, mark, some

_HEADINGS = {
    MIXED: "In the mixture",
    ALSO_GOOD: "In another good build",
    NOT_TAKEN: "In no good build",
    IDLE: "Changed nothing in these duels",
}
_ABOUT_EVEN, _COUNTERS, _MANY_STALEMATES = 0.48, 0.55, 0.25
_UNSETTLED = "New builds were still gaining when the search stopped, so this mixture is not the last word."
_READING = (
    "Each build fights each other alone, on open ground. A fight that nobody wins scores half. The shares are those "
    "against which no build that was found scores over half; between builds that are about even, small errors move "
    "them much."
)


def metagame_page(found: Metagame) -> Page:
    space, title = found.space, f"The metagame: builds of {found.space.character} against each other"
    rows = [
        builds.build_row(space, build, number)
        | {"share": found.shares.get(build, 0.0)}
        | figures("win", found.matchups.against_all(build, found.shares))
        for number, build in enumerate(found.builds, 1)
    ]
    numbered = list(enumerate(found.builds, 1))
    z = z_for(len(found.matchups.played))
    pairs = list(permutations(numbered, 2))
    matchups: list[dict[str, Any]] = [
        {"number": at, "against": other, **figures("win", found.matchups.score(a, b))} for (at, a), (other, b) in pairs
    ]
    wins = [
        row for row, ((_, a), (_, b)) in zip(matchups, pairs, strict=True) if found.matchups.score(a, b, z).low > 0.5
    ]
    counters = [row for row in wins if row["win"] >= _COUNTERS]
    one_rules = found.is_settled and len(found.shares) == 1 and not any(row["against"] == 1 for row in wins)
    columns = [
        *builds.BUILD_COLUMNS,
        PageColumn("share", "Share", "percent", digits=0),
        PageColumn("win", "Against the mixture", "percent", interval=True),
    ]
    page = Page(
        command="optimize --metagame",
        title=title,
        findings=list(_findings(found, rows, counters, one_rules)),
        tables=[PageTable("", columns, rows), *_grid(matchups, len(rows))],
        listings=[*_uses(found), *builds.sheets(space, found.builds, 0)],
        warnings=[*builds.budget_warnings(space), *[_UNSETTLED] * (not found.is_settled), *_stalemates(found)],
        notes=[builds.budget_note(space), _READING, *_notes(found)],
        chart=Heatmap(
            title=title,
            subtitle="How the build on the left scores against each other",
            rows=builds.short_names(space, found.builds),
            columns=[str(number) for number, _ in numbered],
            values=[[None if a == b else found.matchups.score(a, b).value for b in found.builds] for a in found.builds],
            x_label="Against build",
            value_label="Score",
            centre=0.5,
            simulated=any(found.method.fights),
        ),
        fields={
            "for": space.character,
            **builds.budget_fields(space),
            "settled": found.is_settled,
            "one_rules": one_rules,
            "matchups": matchups,
            "counters": counters,
            "options": [each._asdict() for each in found.options],
        },
        rows=rows,
        ladders=builds.ladders(space),
    )
    played = [cell.scenario for cell, _ in found.matchups.played.values()]
    return framed(page, space.scenario, found.method, "pair", [found.duel], played)


def _findings(
    found: Metagame, rows: list[dict[str, Any]], counters: list[dict[str, Any]], one_rules: bool
) -> Iterator[str]:
    mixed = rows[: len(found.shares)]
    if one_rules:
        others = "No other" if found.is_whole else "None that was found"
        yield f"One build rules them all: {rows[0]['build']}. {others} clearly beats it."
        if even := [str(row["number"]) for row in rows[1:] if row["win"] > _ABOUT_EVEN]:
            yield f"About even with it: {'builds' if even[1:] else 'build'} {numbers.listed(even)}."
        if also := _names(found, ALSO_GOOD):
            yield f"Good builds, which come close to it, can also take {some(also, 4)}."
    elif mixed[1:]:
        shares = numbers.listed(f"{row['share']:.0%} of build {row['number']}" for row in mixed)
        yield f"No one build rules them all. Players would settle on a mixture: {shares}."
    else:
        yield f"The best so far is {rows[0]['build']}."
    for row in mixed:
        beaten_by = [each for each in counters if each["against"] == row["number"]]
        if answers := [f"{each['number']} ({numbers.percent(*mark(each, 'win'))})" for each in beaten_by]:
            yield f"Build {row['number']} is countered by build{'s' * bool(answers[1:])} {numbers.listed(answers)}."
    space = found.space
    shared = set.intersection(*({*build.abilities, *space.in_words(build)[1]} for build in found.shares))
    if mixed[1:] and shared:
        yield f"Every build of the mixture takes {numbers.listed(sorted(shared))}."
    if untaken := _names(found, NOT_TAKEN):
        yield f"No good build{' that was found' * (not found.is_whole)} takes {some(untaken, 4)}."


def _names(found: Metagame, use: str) -> list[str]:
    own = (each for each in found.options if each.use == use)
    return [name if kind == ABILITY else piece_in_words(kind, name) for kind, name, _ in own]


def _uses(found: Metagame) -> list[Listing]:
    lists = ((heading, _names(found, use)) for use, heading in _HEADINGS.items())
    return [Listing(heading, [", ".join(names) + "."], is_prose=True) for heading, names in lists if names]


def _grid(matchups: list[dict[str, Any]], size: int) -> list[PageTable]:
    rows: list[dict[str, Any]] = [{"number": number} for number in range(1, size + 1)]
    for each in matchups:
        rows[each["number"] - 1] |= {f"{each['against']}{end}": each[f"win{end}"] for end in ("", "_low", "_high")}
    columns = [PageColumn(str(at), f"Against {at}", "percent", digits=0) for at in range(1, size + 1)]
    return [PageTable("What counters what", [builds.BUILD_COLUMNS[0], *columns], rows)] * (size > 1)


def _stalemates(found: Metagame) -> list[str]:
    shares = {pair: sample.chance(cell, "stalemate").value for pair, (cell, sample) in found.matchups.played.items()}
    stalled = [
        sorted(1 + found.builds.index(each) for each in pair) for pair in shares if shares[pair] > _MANY_STALEMATES
    ]
    pairs = some(f"{first} against {second}" for first, second in sorted(stalled))
    return [f"Over {_MANY_STALEMATES:.0%} of fights are stalemates, which score half, for {pairs}."] * bool(stalled)


def _notes(found: Metagame) -> Iterator[str]:
    yield "Every build that the budget allows was tried." if found.is_whole else "The search does not try every build."
    if found.options:
        yield (
            f"A good build scores at least {GOOD:.0%} against the mixture; those not shown, by the rules of thumb. "
            "What needs allies, points or another kind of fight changes nothing here: `compare` prices those."
        )
