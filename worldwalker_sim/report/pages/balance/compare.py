"""The page of `compare`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from worldwalker_sim.analysis.balance.baseline import Baseline
from worldwalker_sim.analysis.balance.compare import (
    BETTER,
    CHANGES,
    NO_CHANGE,
    NOT_APPLICABLE,
    NOT_TRIED,
    RULES,
    TOO_CLOSE,
    WORSE,
    Comparison,
    ComparisonRow,
)
from worldwalker_sim.analysis.balance.estimates import mean
from worldwalker_sim.analysis.balance.pricing import Price
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Estimate, Ranked
from worldwalker_sim.report.page import Listing, Page, PageColumn, PageTable, Row
from worldwalker_sim.report.pages.balance.frame import effort, figures, framed, mark, some, steps_text
from worldwalker_sim.report.pages.balance.settings_apart import AS_IT_STANDS, by_setting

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
    shown, listings = _rulings(played) if found.what == RULES else _options(played)
    subject = {RULES: "Rulings", CHANGES: "Changes"}.get(found.what, found.what.capitalize())
    title = f"{subject} for {baseline.character} against {baseline.against}"
    page = Page(
        command=f"compare {found.what}",
        title=title,
        findings=[*_findings(found), *_untried(found)],
        tables=[PageTable("", _columns(found, shown, list(also)), shown)] if shown else [],
        listings=[*listings, *unpriced(found)],
        notes=[*_notes(found, also), *[_QUICK] * found.is_quick],
        chart=_chart(found, title, played or every),
        fields={"what": found.what, **subject_fields(baseline), "step": baseline.options.step, "settings": also},
        rows=rows,
    )
    each = "option and opponent" if baseline.panel else "option"
    return framed(page, baseline.scenario, found.method, each, baseline.fights)


def _chart(found: Comparison, title: str, rows: Played) -> Ranked:
    marks = [Estimate(_name(each), *mark(row, "change"), group=each.verdict) for each, row in rows]
    settings = [each.candidate.setting for each, _ in rows]
    # The finding sets no row against one from another setting, either.
    first = min(settings, key=lambda setting: (bool(setting), -settings.count(setting)), default="")
    alike = [(each, each.price) for each, _ in rows if each.price and each.candidate.setting == first]
    ends = _ends(found, alike) if len(alike) > 1 else []
    if len(set(settings)) > 1:
        if ends and not first:
            ends[0] = f"{AS_IT_STANDS}, {ends[0][0].lower()}{ends[0][1:]}"
        ends.append("Rows from different settings cannot be compared.")
    return Ranked(
        title=title,
        finding=" ".join(ends),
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


def _options(played: Played) -> tuple[list[Row], list[Listing]]:
    """The table's rows, and apart from them any note that would fill a column."""
    holders = _grouped((note, row["option"]) for _, row in played for note in _parts(row))
    common = {
        note: "Each" if len(names) == len(played) > 1 else ", ".join(names)
        for note, names in holders.items()
        if len(names) > max(4, len(played) / 2) or note == SAME_WINNERS
    }
    remarks = [_remark(row, [note for note in _parts(row) if note not in common]) for _, row in played]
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


def _parts(row: Row) -> list[str]:
    return [note for note in row["note"].split("; ") if note]


def _remark(row: Row, notes: Sequence[str]) -> str:
    return "; ".join(filter(None, [row["setting"], *notes]))


def _shown(ranked: ComparisonRow, row: Row, remark: str) -> Row:
    steps = {f"{key}_priced": NOT_TRIED for key in ranked.candidate.also}
    steps |= {f"{key}_priced": steps_text(price.steps) for key, price in ranked.also.items()}
    steps["priced"] = steps_text(ranked.price.steps if ranked.price else None)
    return {**row, **steps, "remark": remark}


def _columns(found: Comparison, rows: Sequence[Row], also: Sequence[str]) -> list[PageColumn]:
    columns = [PageColumn("option", {RULES: "Ruling", CHANGES: "Change"}.get(found.what, "Option"))]
    if found.what == CHANGES:
        columns.append(PageColumn("before", "Win before", "percent"))
    columns += [
        PageColumn("win", "Win after" if found.what == CHANGES else "Win", "percent"),
        PageColumn("change", "Change in points", "points", interval=True),
        PageColumn("priced", "Steps", "signed"),
        *(PageColumn(f"{key}_priced", f"Steps, {key}", "signed") for key in also),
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


def _name(ranked: ComparisonRow) -> str:
    return "having none" if ranked.candidate.name.lower() == "none" else ranked.candidate.name


def _label(ranked: ComparisonRow) -> str:
    setting = ranked.candidate.setting
    return f"{_name(ranked)} ({setting})" if setting else _name(ranked)


def _worth(price: Price) -> str:
    steps = f", or {steps_text(price.steps)} steps" if price.steps else ""
    return f"{numbers.points(*price.change())} points{steps}"


def _findings(found: Comparison) -> list[str]:
    priced = [(row, row.price) for row in found.rows if row.price]
    name = found.baseline.character
    if not priced:
        return ["None of these can be priced in this fight."]
    if found.what == CHANGES or len(priced) == 1:
        row, price = priced[0]
        chances = f"from {numbers.percent(*price.before)} to {numbers.percent(*price.after)}"
        return [f"{_label(row)}: {name}'s win chance goes {chances} ({_worth(price)}). Verdict: {row.verdict}."]
    findings = _ends(found, priced)
    counts = {word: sum(row.verdict == word for row, _ in priced) for word in (BETTER, WORSE, TOO_CLOSE, NO_CHANGE)}
    tally = numbers.listed(f"{count} {word}" for word, count in counts.items() if count)
    findings.append(f"Of {len(priced)} tried: {tally}.")
    if len({price.trial.before for row, price in priced if not row.candidate.setting}) == 1:
        before = next(price.before for row, price in priced if not row.candidate.setting)
        findings[-1] += f" {found.kind.before}, {name} wins {numbers.estimate(before, 'percent', interval=True)}."
        if not 0.03 < before.value < 0.97:
            findings.append("A fight this one-sided hides most differences. Try a closer one, or the panel.")
    return findings


def _ends(found: Comparison, priced: Sequence[tuple[ComparisonRow, Price]]) -> list[str]:
    """The top and the bottom of the ranking, where they are clear."""
    clear = [(row, price) for row, price in priced if row.verdict in (BETTER, WORSE)]
    if found.what == RULES and clear:
        return [f'The ruling that matters most is "{_label(clear[0][0])}": {_worth(clear[0][1])}.']
    findings = []
    for verdict, ends, opening in ((BETTER, clear, "The most is gained"), (WORSE, clear[::-1], "The most is lost")):
        if ends and ends[0][0].verdict == verdict:
            row, price = ends[0]
            rivals = [_name(each) for each, other in ends[1:] if _overlap(price.change(), other.change())]
            level = f" Too close to separate from it: {some(rivals, 3)}." if rivals else ""
            findings.append(f"{opening} by {_label(row)}: {_worth(price)}.{level}")
    return findings


def _overlap(one: Interval, other: Interval) -> bool:
    return one.low <= other.high and other.low <= one.high


def _untried(found: Comparison) -> list[str]:
    names = [row.candidate.name for row in found.rows if row.verdict == NOT_TRIED]
    return [f"Not tried, and so without a price: {some(names, 3)}."] * bool(names)


def unpriced(found: Comparison) -> Iterator[Listing]:
    for verdict in (NOT_TRIED, NOT_APPLICABLE):
        reasons = _grouped((row.candidate.note, _label(row)) for row in found.rows if row.verdict == verdict)
        yield Listing(verdict.capitalize(), [f"{', '.join(names)}: {reason}" for reason, names in reasons.items()])


def _notes(found: Comparison, also: dict[str, str]) -> list[str]:
    reading = f"A step is {found.baseline.options.step}."
    if found.kind.combines:
        reading = f"Each row is with against without. {reading}"
    if any(found.method.fights):
        reading += " Intervals are 95%, from fights with the same dice; verdicts allow for the number of rows."
    settings = [f'"Steps, {key}" is the price {name}.' for key, name in also.items()]
    return [*subject_notes(found.baseline), " ".join([reading, *settings]), *found.kind.unseen]
