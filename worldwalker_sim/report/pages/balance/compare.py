"""The page of `compare`."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any

from worldwalker_sim.analysis.balance.baseline import Baseline
from worldwalker_sim.analysis.balance.compare import (
    CHANGES,
    NO_CHANGE,
    NOT_APPLICABLE,
    NOT_TRIED,
    RULES,
    Comparison,
    ComparisonRow,
)
from worldwalker_sim.analysis.balance.estimates import mean
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.report.chart_specs import Estimate, Ranked
from worldwalker_sim.report.page import Listing, Page, PageColumn, PageTable, Row
from worldwalker_sim.report.pages.balance.compare_findings import (
    APART,
    Groups,
    ends,
    findings_of,
    groups_of,
    label_of,
    name_of,
    setting_of,
    untried,
)
from worldwalker_sim.report.pages.balance.frame import effort, figures, framed, mark, steps_text
from worldwalker_sim.report.pages.balance.settings_apart import by_setting

SAME_WINNERS = "changed no fight's winner"
_QUICK = (
    "For so many rows, or so few fights, the rehearsals were quick ones, and the margins are wider to allow for that. "
    "For narrower ones, name a few rows with --only, and leave out --fights."
)
#: In a table of more than a few rows, a note that would wrap goes below it.
SHORT_NOTE, FEW_ROWS = 24, 6
Played = Sequence[tuple[ComparisonRow, Row]]


def compare_page(found: Comparison) -> Page:
    baseline = found.baseline
    also = {key: name for row in found.rows[::-1] for key, (name, _) in row.candidate.also.items()}
    rows = [_row(found, row, list(also)) for row in found.rows]
    every = list(zip(found.rows, rows, strict=True))
    played = [(ranked, row) for ranked, row in every if ranked.price]
    groups = groups_of(found)
    shown, listings = _rulings(played) if found.what == RULES else _options(played, groups)
    subject = {RULES: "Rulings", CHANGES: "Changes"}.get(found.what, found.what.capitalize())
    title = f"{subject} for {baseline.character} against {baseline.against}"
    page = Page(
        command=f"compare {found.what}",
        title=title,
        findings=[*findings_of(found, groups), *untried(found)],
        tables=list(_tables(found, groups, shown, list(also))),
        listings=[*listings, *unpriced(found)],
        notes=[*_notes(found, also), *[_QUICK] * found.is_quick],
        chart=_chart(found, groups, title, played or every),
        fields={"what": found.what, **subject_fields(baseline), "step": baseline.options.step, "settings": also},
        rows=rows,
    )
    each = "option and opponent" if baseline.panel else "option"
    return framed(page, baseline.scenario, found.method, each, baseline.fights)


def _tables(found: Comparison, groups: Groups, shown: Sequence[Row], also: Sequence[str]) -> Iterator[PageTable]:
    by_name = {row["option"]: row for row in shown}
    for group in groups:
        if rows := [by_name[row.candidate.name] for row, _ in group.rows if row.candidate.name in by_name]:
            is_plain = len(groups) == 1 and group.setting == ""
            yield PageTable("" if is_plain else group.heading, _columns(found, rows, also), rows)


def _chart(found: Comparison, groups: Groups, title: str, rows: Played) -> Ranked:
    marks = [Estimate(name_of(each), *mark(row, "change"), group=each.verdict) for each, row in rows]
    settings = [setting_of(found, each) for each, _ in rows]
    return Ranked(
        title=title,
        finding=" ".join([*ends(found, groups)[: 1 if groups[1:] else None], *[APART] * (len(set(settings)) > 1)]),
        subtitle="The change in win chance, with its 95% interval",
        rows=by_setting(marks, settings),
        x_label="Change in win chance (percentage points)",
        unit="points",
        reference=0,
    )


def subject_fields(baseline: Baseline) -> dict[str, Any]:
    return {"for": baseline.character, "panel": list(baseline.panel)}


def subject_notes(baseline: Baseline) -> list[str]:
    game = baseline.fights[0].game()
    summary = game.summary(next(at for at, each in enumerate(game.members) if each.character == baseline.character))
    parts = [summary.traits, summary.gear, ", ".join(summary.abilities), summary.tactics]
    notes = [f"{baseline.character}: {'; '.join(filter(None, parts))}."]
    if baseline.panel:
        notes.append(f"The panel, each fought alone and counted equally: {', '.join(baseline.panel)}.")
    return notes


def _row(found: Comparison, ranked: ComparisonRow, also: Sequence[str]) -> dict[str, Any]:
    candidate, price = ranked.candidate, ranked.price
    notes = [candidate.note]
    if price and price.trial.change and price.sample.same_winners(price.trial.change):
        notes.append(SAME_WINNERS)
    row: dict[str, Any] = {
        "option": candidate.name,
        **figures("win", price.after if price else None),
        **figures("change", price.change() if price else None),
        "verdict": ranked.verdict,
        **figures("steps", price.steps if price else None),
        **figures("before", price.before if price else None),
        "rounds": price and price.sample.rounds(mean(price.trial.after)),
        "rounds_before": price and price.sample.rounds(mean(price.trial.before)),
    }
    if found.kind.currency:
        row |= {"cost": candidate.cost, **figures("change_per_cost", _per_cost(ranked))}
    for key in also:
        there = ranked.also.get(key)
        row |= figures(f"{key}_change", there.change() if there else None)
        row |= figures(f"{key}_steps", there.steps if there else None)
    return row | {
        "setting": candidate.setting,
        "allies": candidate.trial.allies if candidate.trial else None,
        "note": "; ".join(filter(None, notes)),
        **effort(price.sample.fights if price else None),
    }


def _per_cost(ranked: ComparisonRow) -> Interval | None:
    cost = ranked.candidate.cost
    return Interval(*(end / cost for end in ranked.price.change())) if ranked.price and cost and cost > 0 else None


def _options(played: Played, groups: Groups) -> tuple[list[Row], list[Listing]]:
    """The table's rows, and apart from them any note that would fill a column."""
    holders = _grouped((note, row["option"]) for _, row in played for note in _parts(row))
    common = {
        note: "Each" if len(names) == len(played) > 1 else ", ".join(names)
        for note, names in holders.items()
        if len(names) > max(4, len(played) / 2) or note == SAME_WINNERS
    }
    headed = {ranked.candidate.name for group in groups if group.setting for ranked, _ in group.rows}
    remarks = [
        "; ".join(filter(None, [row["setting"] * (row["option"] not in headed), *_parts(row, common)]))
        for _, row in played
    ]
    alike = _grouped(zip(remarks, (row["option"] for _, row in played), strict=True))
    below = {remark: names for remark, names in alike.items() if len(remark) > SHORT_NOTE and len(played) > FEW_ROWS}
    shown = [_shown(*each, "see Notes" if text in below else text) for each, text in zip(played, remarks, strict=True)]
    lines = [f"{', '.join(names)}: {remark}" for remark, names in below.items()]
    lines += [f"{names}: {note}" for note, names in common.items()]
    return shown, [Listing("Notes", lines)]


def _rulings(played: Played) -> tuple[list[Row], list[Listing]]:
    """The rulings that made a difference, what each settles, and the names of the rest."""
    idle = [
        row["option"]
        for _, row in played
        if not row["change"]
        and (row["verdict"] == NO_CHANGE or SAME_WINNERS in _parts(row))
        and abs(row["rounds"] - row["rounds_before"]) < 0.05
    ]
    felt = [(ranked, row) for ranked, row in played if row["option"] not in idle]
    meanings = [f"{row['option']} – {ranked.candidate.note}" for ranked, row in felt if ranked.candidate.note]
    listings = [Listing("What they settle", meanings)]
    if idle:
        listings.append(Listing("No difference in this fight, though they may matter in others", ["; ".join(idle)]))
    return [_shown(ranked, row, row["setting"]) for ranked, row in felt], listings


def _grouped(remarks: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """From pairs of a remark and a name, the names that share each remark."""
    names: dict[str, list[str]] = {}
    for remark, name in remarks:
        names.setdefault(remark, []).append(name)
    return names


def _parts(row: Row, but: Container[str] = ()) -> list[str]:
    return [note for note in row["note"].split("; ") if note and note not in but]


def _shown(ranked: ComparisonRow, row: Row, remark: str) -> Row:
    steps = {f"{key}_priced": NOT_TRIED for key in ranked.candidate.also}
    steps |= {f"{key}_priced": steps_text(price.steps) for key, price in ranked.also.items()}
    steps["priced"] = steps_text(ranked.price.steps if ranked.price else None)
    return {**row, **steps, "remark": remark}


def _columns(found: Comparison, rows: Sequence[Row], also: Sequence[str]) -> list[PageColumn]:
    felt = [key for key in also if any(f"{key}_priced" in row for row in rows)]
    columns = [PageColumn("option", {RULES: "Ruling", CHANGES: "Change"}.get(found.what, "Option"))]
    if found.what == CHANGES:
        columns.append(PageColumn("before", "Win before", "percent"))
    columns += [
        PageColumn("win", "Win after" if found.what == CHANGES else "Win", "percent"),
        PageColumn("change", "Change in points", "points", interval=True),
        PageColumn("priced", "Steps", "signed"),
        *(PageColumn(f"{key}_priced", f"Steps, {key}", "signed") for key in felt),
    ]
    if any(row.get("cost") for row in rows):
        columns.append(PageColumn("cost", "Cost", "number", optional=True))
        columns.append(PageColumn("change_per_cost", f"Points per {found.kind.currency}", "points"))
    columns.append(PageColumn("verdict", "Verdict"))
    if any(row["remark"] for row in rows):
        columns.append(PageColumn("remark", "Note"))
    if found.what in (RULES, CHANGES):
        columns.append(PageColumn("rounds_before", "Rounds before", "number", digits=1, optional=True))
        columns.append(PageColumn("rounds", "Rounds after", "number", digits=1, optional=True))
    return columns


def unpriced(found: Comparison) -> Iterator[Listing]:
    for verdict in (NOT_TRIED, NOT_APPLICABLE):
        reasons = _grouped((row.candidate.note, label_of(row)) for row in found.rows if row.verdict == verdict)
        yield Listing(verdict.capitalize(), [f"{', '.join(names)}: {reason}" for reason, names in reasons.items()])


def _notes(found: Comparison, also: dict[str, str]) -> list[str]:
    reading = f"A step is {found.baseline.options.step}."
    if found.kind.combines:
        reading = f"Each row is with against without. {reading}"
    if any(found.method.fights):
        reading += " Intervals are 95%, from fights with the same dice; verdicts allow for the number of rows."
    settings = [f'"Steps, {key}" is the price {name}.' for key, name in also.items()]
    return [*subject_notes(found.baseline), " ".join([reading, *settings]), *found.kind.unseen]
