"""What an audit opens with: each finding as a sentence, and as a row for programs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from worldwalker_sim.analysis.balance.amounts import FAIL
from worldwalker_sim.analysis.balance.audit import Audit
from worldwalker_sim.analysis.balance.audit.chapters import Chapters
from worldwalker_sim.analysis.balance.audit.figures import (
    CHANGE,
    DEADLY,
    RULING,
    SLOW,
    STRONG,
    TOGETHER,
    UNBEATEN,
    WIN,
    WORSE_THAN_NONE,
    AuditFigure,
)
from worldwalker_sim.analysis.balance.audit.moves import (
    BY_COMPARISON,
    ELSEWHERE,
    GONE,
    LEAST_MOVE,
    NEW,
    STILL,
    ErrataMove,
)
from worldwalker_sim.analysis.balance.check import CheckedClaim
from worldwalker_sim.analysis.balance.pricing import Price
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.report import numbers
from worldwalker_sim.report.pages.audit import words
from worldwalker_sim.report.pages.audit.commands import Reproduction
from worldwalker_sim.report.pages.balance.check import claim_row, what_was_found
from worldwalker_sim.report.pages.balance.frame import figures, some
from worldwalker_sim.scenario.model import Scenario

BY_ACCIDENT, OVERSHOT, CLAIM_FAILS = "broke by accident", "went too far", "claim fails"
NEW_AND_FLAWED = "new, and past a limit"
_MOST_CLAIMS = 2
_LABELS = {
    RULING: "A ruling to settle",
    UNBEATEN: "A build that nearly always wins",
    TOGETHER: "Parts that work only together",
    SLOW: "Slow fights",
    DEADLY: "Deadly fights",
}


@dataclass(frozen=True)
class AuditFinding:
    text: str
    command: str
    row: dict[str, Any]
    figure: AuditFigure | None = None
    before: AuditFigure | None = None

    @property
    def has_broken(self) -> bool:
        return self.row["kind"] in (BY_ACCIDENT, OVERSHOT, NEW_AND_FLAWED)


def leading(found: Audit, how: Reproduction) -> list[AuditFinding]:
    broke, failing = _claims(found, how)
    told = [*(_of_a_move(move, found.now, how) for move in found.told), *broke]
    moves = {move.after.key: move for move in found.moves}
    return [*told, *(_of_a_flaw(each, found.now, how, moves.get(each.key)) for each in found.flaws), *failing]


def figure_row(figure: AuditFigure, chapters: Chapters, move: ErrataMove | None = None) -> dict[str, Any]:
    name = figure.names[0] if figure.row else words.thing(figure, chapters)
    row = {"chapter": figure.chapter, "name": name, "measure": figure.measure}
    row |= {"setting": words.setting(figure, chapters)}
    before = move.before.value if move and move.before else None
    return (
        row
        | figures("figure", figure.value)
        | figures("before", before)
        | figures("moved", move.change if move else None)
    )


def verdict_on(move: ErrataMove) -> str:
    if move.has_broken:
        return BY_ACCIDENT if not move.is_named else NEW_AND_FLAWED if move.verdict == NEW else OVERSHOT
    return BY_COMPARISON if move.is_by_comparison else move.verdict


def _finding(kind: str, text: str, command: str, row: dict[str, Any], *of: AuditFigure | None) -> AuditFinding:
    text = f"{_LABELS.get(kind, kind.capitalize())}. {text}"
    return AuditFinding(text, command, {"kind": kind, **row, "finding": text, "command": command}, *of)


def _of_a_flaw(figure: AuditFigure, chapters: Chapters, how: Reproduction, move: ErrataMove | None) -> AuditFinding:
    assert figure.value
    text = f"{words.what_it_is(figure, chapters)} is {words.amount(figure.value, figure.measure)}"
    if move and move.change and move.before and (was := move.before.value):
        text += f", and was {words.amount(was, figure.measure, margin=False)} before the errata"
    text += f".{''.join(_context(figure, chapters))} Setting: {words.setting(figure, chapters)}."
    return _finding(figure.flaw, text, how.of(figure), figure_row(figure, chapters), figure)


def _context(figure: AuditFigure, chapters: Chapters) -> Iterator[str]:
    """What shows whether the figure stands out."""
    builds = chapters.builds
    if figure.price and figure.measure == CHANGE:
        before, after = (numbers.percent(*each, digits=0) for each in (figure.price.before, figure.price.after))
        yield f" It takes the win chance from {before} to {after}."
    if figure.flaw == STRONG and figure.value:
        alike = (each for each in chapters.figures if each.chapter == figure.chapter and each.against == figure.against)
        rivals = [
            (each.value, words.thing(each, chapters))
            for each in alike
            if each.value and each.measure == CHANGE and each != figure
        ]
        rivals.sort(reverse=True)
        if level := [
            name for value, name in rivals if value.high >= figure.value.low and value.low <= figure.value.high
        ]:
            yield f" About as strong there: {some(level, 2)}."
        elif rivals and rivals[0][0] < figure.value:
            yield f" The next best there is {rivals[0][1]}, at {numbers.points(*rivals[0][0])}."
    elif figure.flaw == WORSE_THAN_NONE:
        yield _against_none(figure)
    elif figure.flaw == UNBEATEN:
        written = f"{chapters.baseline.character} as written wins {numbers.percent(*builds.as_written, digits=0)}"
        if (own := words.apart(chapters.baseline.fights)) != words.apart(builds.strongest.fights):
            written += f", in fights that start {own}"
        yield f" It has {builds.space.described(builds.strongest.build)}. {written}."
    elif figure.flaw == TOGETHER:
        two = next(t for t in builds.strongest.anatomy.partners if {t.first.name, t.second.name} == {*figure.names})
        yield f" Apart they add {numbers.points(*two.first_alone)} and {numbers.points(*two.second_alone)}."


def _against_none(figure: AuditFigure) -> str:
    assert figure.over_none
    return f" Against having none, it is worth {words.amount(figure.over_none, CHANGE)}."


def _of_a_move(move: ErrataMove, chapters: Chapters, how: Reproduction) -> AuditFinding:
    old, new = move.before, move.after
    text = f"{words.what_it_is(new, chapters)} {_what_happened(move, chapters)}."
    if move.prices and abs(move.prices[1].before.value - move.prices[0].before.value) >= LEAST_MOVE:
        text = f"{_both_chances(new, *move.prices, chapters)} So t{text[1:]}"
    if move.change and not move.change.value:
        text += " No fight ended otherwise: see that the errata's values differ from those before them."
    if move.has_lost_its_use:
        text += " It has lost its use."
    elif new.flaw == WORSE_THAN_NONE:
        text += _against_none(new)
    elif new.flaw:
        is_old = bool(old and old.flaw == new.flaw)
        how_far = "still " if is_old and not move.has_broken else "further " * is_old
        text += f" That is {how_far}past the limit of {words.limit(new.flaw)}."
    if new.flaw in (UNBEATEN, TOGETHER):
        text += "".join(_context(new, chapters))
    text += f" Setting: {words.setting(old if old and move.verdict == GONE else new, chapters)}."
    row = figure_row(new, chapters, move)
    command = how.of(new)
    if old and move.prices and not (move.is_its_own or move.has_broken or move.verdict == STILL):
        # Drawn as its worth, a weaker weapon could look stronger.
        old, new = (replace(new, measure=WIN, value=price.after) for price in move.prices)
    return _finding(verdict_on(move), text, command, row, new, old if move.change else None)


def _both_chances(figure: AuditFigure, old: Price, new: Price, chapters: Chapters) -> str:
    def course(was: Interval, now: Interval) -> str:
        return f"from {numbers.percent(*was, digits=0)} to {numbers.percent(*now, digits=0)}"

    own = words.own_piece(chapters, figure.chapter)
    return (
        f"The win chance with {words.thing(figure, chapters)} goes {course(old.after, new.after)}, and "
        f"{f'with {own}' if own else 'without it'} {course(old.before, new.before)}."
    )


def _what_happened(move: ErrataMove, chapters: Chapters) -> str:
    old, new = move.before, move.after
    was = words.amount(old.value, old.measure, margin=not move.change) if old and old.value else ""
    now = words.amount(new.value, new.measure) if new.value else ""
    if move.change:
        course = f"was {was} and is {now}" if move.verdict == STILL else f"goes from {was} to {now}"
        return f"{course}, a move of {words.shift(move.change, new.measure)}"
    if move.verdict == GONE:
        return f"was {was}. It has no price now" + (f": {new.row.candidate.note}" if new.row else "")
    if move.verdict == ELSEWHERE and old:
        return f"is {now}. That cannot be set against the {was} that it had {old.setting or words.plain(chapters)}"
    return f"is {now}"


def _claims(found: Audit, how: Reproduction) -> tuple[list[AuditFinding], list[AuditFinding]]:
    """Those that the errata made fail, and the others that fail."""
    if not (checked := found.now.claims):
        return [], []
    failing = [each for each in checked.claims if each.verdict == FAIL and each not in found.broken_claims]

    def first(claims: Sequence[CheckedClaim], kind: str) -> list[AuditFinding]:
        told, more = claims[:_MOST_CLAIMS], len(claims[_MOST_CLAIMS:])
        return [_of_a_claim(each, checked.scenario, how, kind, more * (each is told[-1])) for each in told]

    return first(found.broken_claims, BY_ACCIDENT), first(failing, CLAIM_FAILS)


def _of_a_claim(checked: CheckedClaim, found_in: Scenario, how: Reproduction, kind: str, more: int) -> AuditFinding:
    claim, fight = claim_row(checked), checked.claim.fight
    is_panel = not (checked.claim.cell or found_in.members)
    sides = [
        some(dict.fromkeys(each.character for each in fight.members if each.side == side), 3)
        for side in range(len(fight.sides))
    ]
    who = " against ".join([sides[0], "the panel"] if is_panel else sides)
    setting = ", ".join(filter(None, [who, claim["setting"]]))
    text = (
        f"“{checked.claim.text}” {'passed before, and now ' * (kind == BY_ACCIDENT)}fails: {what_was_found(checked)}."
    )
    row = {"chapter": "claims", "name": checked.claim.text, "measure": claim["measure"], "setting": setting}
    row |= figures("figure", checked.evidence[0].figure) | figures("before", None) | figures("moved", None)
    rest = f" The last chapter has {numbers.counted(more, 'more such claim')}." * bool(more)
    return _finding(kind, f"{text} Setting: {setting}.{rest}", how.check(), row)
