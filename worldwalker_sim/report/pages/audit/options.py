"""An audit's chapter on one kind of option. Rows are ranked only against those that had the very same fights."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from worldwalker_sim.analysis.balance.audit.chapters import Chapters
from worldwalker_sim.analysis.balance.audit.figures import CHANGE, HARMFUL, STRONG, WIN, WORSE_THAN_NONE, AuditFigure
from worldwalker_sim.analysis.balance.audit.moves import MOVED, ErrataMove
from worldwalker_sim.analysis.balance.compare import BETTER, RULES, TOO_CLOSE, WORSE
from worldwalker_sim.analysis.balance.pricing import Price
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Estimate, Ranked
from worldwalker_sim.report.page import Page, PageColumn, PageTable
from worldwalker_sim.report.pages.audit import words
from worldwalker_sim.report.pages.audit.commands import Reproduction
from worldwalker_sim.report.pages.balance.compare import SAME_WINNERS, unpriced
from worldwalker_sim.report.pages.balance.frame import effort, figures, some
from worldwalker_sim.report.pages.balance.settings_apart import SettingGroup, setting_groups, with_opponents
from worldwalker_sim.rulesets.contract.options import Kind
from worldwalker_sim.scenario.names import capitalized

#: Fewer rows than this do not get a table of their own.
_LEAST_RANKED = 3
_MOST_DRAWN, _MOST_SETTINGS_DRAWN, _MOST_UNFOLDED = 14, 3, 5
Moves = Mapping[tuple[object, ...], ErrataMove]
Priced = tuple[AuditFigure, Price]
Group = SettingGroup[Priced]


def options_page(chapters: Chapters, what: str, moves: Moves, how: Reproduction) -> Page:
    found = chapters.comparisons[what]
    priced = [(each, each.price) for each in chapters.figures if each.chapter == what and each.price]
    groups = _groups(priced, what, chapters)
    findings = [*_ranked(chapters, what, groups), *_unranked(chapters, groups)]
    findings = findings or ["None of these can be priced against the panel."]
    tables = [_table(group, what, moves, chapters) for group in groups]
    return Page(
        command=f"compare {what}",
        title=words.title(what),
        findings=findings,
        commands={findings[-1]: how.compare(what)},
        tables=tables,
        listings=list(unpriced(found)),
        notes=[*found.kind.unseen, *_notes(priced, what, found.is_quick)],
        chart=_chart(chapters, what, groups, moves),
        rows=[row for table in tables for row in table.rows],
    )


def _setting(figure: AuditFigure, chapters: Chapters) -> str:
    return with_opponents(figure.setting, figure.against, chapters.baseline.panel)


def _groups(priced: Sequence[Priced], what: str, chapters: Chapters) -> list[Group]:
    size = abs if what == RULES else float
    return setting_groups(
        sorted(priced, key=lambda row: -size(row[1].change().value)),
        name=lambda row: row[0].names[0],
        setting=lambda row: _setting(row[0], chapters),
        fights=lambda row: row[0].against,
        least=_LEAST_RANKED,
    )


def _heading(group: Group, chapters: Chapters) -> str:
    return capitalized(words.plain(chapters)) if group.setting == "" else group.heading


def _worth(row: Priced, chapters: Chapters) -> str:
    return f"{words.thing(row[0], chapters)}, at {words.amount(row[1].change(), CHANGE)}"


def _verdict(figure: AuditFigure) -> str:
    return figure.row.verdict if figure.row else ""


def _ranked(chapters: Chapters, what: str, groups: Sequence[Group]) -> Iterator[str]:
    """A finding for each of the commonest settings."""
    subject, own = chapters.baseline.character, words.own_piece(chapters, what)
    for group in [each for each in groups if each.setting is not None][:_MOST_SETTINGS_DRAWN]:
        better, worse = ([row for row in group.rows if _verdict(row[0]) == verdict] for verdict in (BETTER, WORSE))
        usual = f"{subject} wins {words.amount(group.rows[0][1].before, WIN)}" + f" with {own}" * bool(own)
        habit = chapters.comparisons[what].kind.before
        text = f"{_heading(group, chapters)}, {f'{habit.lower()}, ' * (habit != Kind.before)}{usual}. "
        if what == RULES:
            felt = [row for row in group.rows if row in better or row in worse]
            text += (
                f"Of {numbers.counted(len(group.rows), 'other way')} to read the book, {len(felt)} clearly moved that."
            )
            yield text + "".join(f" The largest is {_worth(row, chapters)}." for row in felt[:1])
            continue
        tried = sum(not figure.is_own_chance for figure, _ in group.rows)
        text += f"Of {tried} tried, {len(better)} clearly gained and {len(worse)} clearly lost."
        text += "".join(f" The best is {_worth(row, chapters)}." for row in better[:1])
        yield text + "".join(f" The worst is {_worth(row, chapters)}." for row in worse[-1:])


def _unranked(chapters: Chapters, groups: Sequence[Group]) -> Iterator[str]:
    every = sorted((row for group in groups for row in group.rows), key=lambda row: row[0].names[0].casefold())
    alone = [row for group in groups if group.setting is None for row in group.rows]
    if alone[1:]:
        gained = sum(_verdict(figure) == BETTER for figure, _ in alone)
        yield f"Of {len(alone)} whose setting few or no others share, {gained} clearly gained."
    elif alone:
        yield f"{capitalized(alone[0][0].setting or words.plain(chapters))}: {_worth(alone[0], chapters)}."
    for flaw in (STRONG, HARMFUL, WORSE_THAN_NONE):
        if names := [words.thing(figure, chapters) for figure, _ in every if figure.flaw == flaw]:
            how = ", in alphabetical order" * bool(names[2:])
            yield f"{capitalized(flaw)}{how}: {some(names, 30)}."


def _table(group: Group, what: str, moves: Moves, chapters: Chapters) -> PageTable:
    rows = [_row(figure, price, moves.get(figure.key), chapters) for figure, price in group.rows]
    currency = chapters.comparisons[what].kind.currency
    columns = [
        PageColumn("option", "Ruling" if what == RULES else "Option"),
        PageColumn("change", "Points", "points", interval=True),
        *[PageColumn("old", "Points before the errata", "points")] * bool(moves),
        PageColumn("win", "Win", "percent", digits=0),
        *[PageColumn("cost", f"Cost ({currency})", "number")] * any(row["cost"] for row in rows),
        PageColumn("verdict", "Verdict"),
        *[PageColumn("setting", "Setting")] * (group.setting is None),
        *[PageColumn("note", "What it settles" if what == RULES else "Note")] * any(row["note"] for row in rows),
    ]
    return PageTable(_heading(group, chapters), columns, rows, detail=len(rows) > _MOST_UNFOLDED)


def _row(figure: AuditFigure, price: Price, move: ErrataMove | None, chapters: Chapters) -> dict[str, Any]:
    old = _old(move)
    is_idle = _verdict(figure) == TOO_CLOSE and price.trial.change and price.sample.same_winners(price.trial.change)
    return {
        "option": figure.names[0],
        **figures("change", price.change()),
        **figures("old", old.change() if old else None),
        **figures("win", price.after),
        **figures("before", price.before),
        "cost": figure.row.candidate.cost if figure.row else None,
        "verdict": SAME_WINNERS if is_idle else _verdict(figure),
        "flaw": figure.flaw,
        "setting": _setting(figure, chapters) or words.plain(chapters),
        "note": figure.row.candidate.note if figure.row else "",
        **effort(price.sample.fights),
    }


def _old(move: ErrataMove | None) -> Price | None:
    return move.before.price if move and move.before and move.change else None


def _notes(priced: Sequence[Priced], what: str, is_quick: bool) -> Iterator[str]:
    if what == RULES:
        yield "A ruling on what nobody here has, or that touches both sides alike, may matter in other fights."
    if is_quick:
        yield "The rehearsals were quick ones, and the margins are wider to allow for that."
    if is_quick and (full := [figure.names[0] for figure, price in priced if not price.trial.is_quick]):
        yield f"These were played again with full rehearsals, as --only plays them: {numbers.listed(full)}."


def _chart(chapters: Chapters, what: str, groups: Sequence[Group], moves: Moves) -> Ranked | None:
    rows = []
    for group in [each for each in groups if each.setting is not None][:_MOST_SETTINGS_DRAWN]:
        shown, heading = list(group.rows), _heading(group, chapters)
        if len(shown) > _MOST_DRAWN + 4:
            last = 0 if what == RULES else 3
            shown = shown[: _MOST_DRAWN - last] + shown[len(shown) - last :]
            heading += f": the first {_MOST_DRAWN - last}{f' and last {last}' * bool(last)} of {len(group.rows)}"
        for figure, price in shown:
            old = _old(moves.get(figure.key))
            has_moved = old and figure.measure == CHANGE and moves[figure.key].verdict == MOVED
            before = old.change().value if old and has_moved else None
            rows.append(
                Estimate(
                    words.name(figure, chapters), *price.change(), _verdict(figure), heading=heading, before=before
                )
            )
    own = words.own_piece(chapters, what)
    adds = f"What each adds to the win chance of {chapters.baseline.character}" + f", in place of {own}" * bool(own)
    chart = Ranked(
        title=f"{words.title(what)}, against {chapters.baseline.against}",
        subtitle=adds,
        rows=rows,
        x_label="Change in win chance (percentage points)",
        unit="points",
        reference=0,
    )
    return chart if rows[1:] else None
