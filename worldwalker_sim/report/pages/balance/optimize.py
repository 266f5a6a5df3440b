"""The page of `optimize`."""

from collections.abc import Iterator
from typing import Any

from worldwalker_sim.analysis.balance.builds.optimize import FoundBuild, Optimum
from worldwalker_sim.analysis.balance.builds.parts import ABILITY, TRAIT, Part, Partners, PricedPart
from worldwalker_sim.analysis.balance.builds.space import Build, BuildSpace, piece_in_words
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Chart, Estimate, Panels, Ranked
from worldwalker_sim.report.page import Page, PageColumn, PageTable
from worldwalker_sim.report.pages.balance import builds
from worldwalker_sim.report.pages.balance.compare import subject_fields
from worldwalker_sim.report.pages.balance.frame import effort, figures, framed, mark, some
from worldwalker_sim.scenario.names import fold

_QUICK = "A part is priced by taking it away, after which the sides rehearse quickly. Its interval allows for that."


def optimize_page(found: Optimum) -> Page:
    baseline, space = found.baseline, found.space
    title = f"The strongest builds of {baseline.character} against {baseline.against}"
    rows = [_row(found, each, number) for number, each in enumerate(found.builds, 1)]
    parts = [
        _part_row(space, each.build, part, at) for at, each in enumerate(found.builds, 1) for part in each.anatomy.parts
    ]
    pairs = [
        _pair_row(space, each.build, two, at)
        for at, each in enumerate(found.builds, 1)
        for two in each.anatomy.partners
    ]
    columns = [*builds.BUILD_COLUMNS, PageColumn("win", "Win", "percent", interval=True)]
    columns += [PageColumn("win_if_tougher", "Against tougher foes", "percent")] * bool(found.listed.steps)
    best = 1 + found.builds.index(found.strongest)
    page = Page(
        command="optimize",
        title=title,
        findings=[*_findings(found, best), *map(_only_together, pairs)],
        tables=[PageTable("", columns, rows), *_part_tables(found, parts, best), *_opponents(found)],
        listings=builds.sheets(space, [each.build for each in found.builds], best),
        warnings=[*builds.budget_warnings(space), *_warnings(found)],
        notes=list(_notes(found)),
        chart=_chart(found, title, parts, best),
        fields={
            **subject_fields(baseline),
            **builds.budget_fields(space),
            **figures("as_written", found.as_written),
            "tougher_by": found.listed.steps,
            "tried": found.listed.tried,
            "tried_all": found.listed.is_whole,
            "parts": parts,
            "together": pairs,
        },
        rows=rows,
        ladders=builds.ladders(space),
    )
    played = [fight for each in found.builds for fight in each.fights]
    each = "build and opponent" if baseline.panel else "build"
    return framed(page, baseline.scenario, found.method, each, found.builds[best - 1].fights, played)


def _row(found: Optimum, each: FoundBuild, number: int) -> dict[str, Any]:
    row = builds.build_row(found.space, each.build, number) | figures("win", each.win)
    row |= figures("win_if_tougher", each.win_if_tougher) if found.listed.steps else {}
    return row | effort(each.sample.fights)


def _named(space: BuildSpace, build: Build, part: Part) -> str:
    if part.kind == TRAIT:
        at = space.traits.index(part.name)
        return f"{part.name.capitalize()} {space.budget.traits[at].words[build.levels[at]]}"
    return part.name if part.kind == ABILITY else piece_in_words(part.kind, part.name)


def _part_row(space: BuildSpace, build: Build, priced: PricedPart, number: int) -> dict[str, Any]:
    part = priced.part
    instead = part.instead if part.kind in (ABILITY, TRAIT) else piece_in_words(part.kind, part.instead)
    lost = numbers.listed(_named(space, build, each) for each in priced.dependants)
    instead = (instead or "nothing") + f", and losing {lost}" * bool(lost)
    row = {"number": number, "part": _named(space, build, part), "kind": part.kind, "instead_of": instead}
    return row | figures("change", priced.change)


def _pair_row(space: BuildSpace, build: Build, two: Partners, number: int) -> dict[str, Any]:
    row = {"number": number, "first": _named(space, build, two.first), "second": _named(space, build, two.second)}
    return (
        row
        | figures("first_change", two.first_alone)
        | figures("second_change", two.second_alone)
        | figures("change", two.both)
    )


def _only_together(row: dict[str, Any]) -> str:
    first, second, both = (numbers.points(*mark(row, key)) for key in ("first_change", "second_change", "change"))
    opening = f"In build {row['number']}, {row['first']} and {row['second']} work only together"
    return f"{opening}: {first} and {second} points alone, {both} with both."


def _findings(found: Optimum, number: int) -> Iterator[str]:
    best, name, space = found.builds[number - 1], found.baseline.character, found.space
    win, before = numbers.percent(*best.win), numbers.percent(*found.as_written)
    which = "The strongest build" if found.listed.is_whole else "The strongest build found"
    which += f", number {number}," * (number > 1)
    yield f"{which} wins {win}, where {name} as written wins {before}: {space.described(best.build)}."
    if best.win_if_tougher:
        yield (
            f"These foes are too weak to tell good builds apart. Against {_tougher(found)}, build {number} does best, "
            f"with {numbers.percent(*best.win_if_tougher)}."
        )
    wins = {at: each.win_if_tougher or each.win for at, each in enumerate(found.builds, 1)}
    if ties := [str(at) for at, own in wins.items() if at != number and own.high >= wins[number].low]:
        yield f"{'Builds' if ties[1:] else 'Build'} {numbers.listed(ties)} may be as strong."
    if telling := [each for each in best.anatomy.parts[:3] if each.change.low > 0]:
        gains = (f"{_named(space, best.build, each.part)} ({numbers.points(*each.change)})" for each in telling)
        yield f"In points{' against those' * bool(best.win_if_tougher)}, it owes most to {numbers.listed(gains)}."


def _tougher(found: Optimum) -> str:
    return f"the same foes with {numbers.counted(found.listed.steps, 'step')} more of attack skill"


def _part_tables(found: Optimum, parts: list[dict[str, Any]], best: int) -> Iterator[PageTable]:
    columns = [PageColumn("part", "Part"), PageColumn("change", "Points", "points", interval=True)]
    for number in range(1, len(found.builds) + 1):
        if own := [row for row in parts if row["number"] == number]:
            title = f"What each part of build {number} adds" + " against the tougher foes" * bool(found.listed.steps)
            yield PageTable(title, [*columns, PageColumn("instead_of", "In place of")], own, detail=number != best)


def _opponents(found: Optimum) -> list[PageTable]:
    panel = found.baseline.panel
    columns = [builds.BUILD_COLUMNS[0], *(PageColumn(f"win {at}", name, "percent") for at, name in enumerate(panel))]
    rows = [
        {
            "number": number,
            **{key: value for at, win in enumerate(each.wins) for key, value in figures(f"win {at}", win).items()},
        }
        for number, each in enumerate(found.builds, 1)
    ]
    return [PageTable("Win against each of the panel", columns, rows, detail=True)] * bool(panel)


def _warnings(found: Optimum) -> Iterator[str]:
    if not found.listed.search.is_finished:
        yield "The search stopped while it was still finding better builds, so there may be a stronger one."
    if found.builds[0].win.value < 0.005:
        yield "No build has a real chance against these foes, so their order says little. Try weaker foes."
    if not found.listed.steps and found.builds[1:] and found.builds[1].win.value > 0.99:
        yield "These foes are too weak to tell the best builds apart. Try stronger ones, or --metagame."
    if any(each.win_if_tougher and each.win_if_tougher.value > 0.99 for each in found.builds):
        yield "Even the tougher foes hardly ever beat the best build, so its lesser parts could be bettered unseen."
    written = [fight.distance for fight in found.baseline.fights]
    if moved := [at for at, each in enumerate(found.builds, 1) if [fight.distance for fight in each.fights] != written]:
        which = f"{'Builds' if moved[1:] else 'Build'} {numbers.listed(map(str, moved))}"
        yield f"{which} changed how far apart the sides start, which follows their weapons. Set `distance` to fix it."


def _notes(found: Optimum) -> Iterator[str]:
    listed, space = found.listed, found.space
    yield builds.budget_note(space)
    if heirs := [name for name, line in space.scenario.draft.ancestors().items() if fold(space.character) in line]:
        yield f"{numbers.listed(heirs)} kept the old sheet here, but would inherit a pasted one through `based_on`."
    if found.baseline.panel:
        yield f"The panel, each fought alone and counted equally: {', '.join(found.baseline.panel)}."
    tried = numbers.counted(listed.tried, "build")
    searched = (
        f"The budget allows {tried}, and all were tried." if listed.is_whole else f"The search tried {tried}, not all."
    )
    yield searched + " The figures are from other dice than those that picked them." * any(found.method.fights)
    if listed.steps:
        yield f"A step is {found.baseline.options.step}. To set builds against each other, add --metagame."
    if listed.idle:
        idle = some(sorted(listed.idle), 4)
        yield f"Added alone to the best builds, these changed no fight, as for want of allies or points: {idle}."
    yield from [_QUICK] * any(each.anatomy.is_quick for each in found.builds)


def _chart(found: Optimum, title: str, parts: list[dict[str, Any]], best: int) -> Chart:
    names = builds.short_names(found.space, [each.build for each in found.builds])
    wins = [Estimate(name, *(each.win_if_tougher or each.win)) for name, each in zip(names, found.builds, strict=True)]
    wins += [] if found.listed.steps else [Estimate(f"{found.baseline.character} as written", *found.as_written)]
    against = f", against {_tougher(found)}" * bool(found.listed.steps)
    charts = [Ranked(title=f"Win chance{against}", rows=wins, x_label="Share of fights", reference=0.5)]
    if own := [Estimate(row["part"], *mark(row, "change")) for row in parts if row["number"] == best]:
        label = "Win chance (percentage points)"
        charts.append(
            Ranked(title=f"What each part of build {best} adds", rows=own, x_label=label, unit="points", reference=0)
        )
    return Panels(title=title, charts=charts)
