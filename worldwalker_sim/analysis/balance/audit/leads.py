"""Picking the few things that an audit opens with. They keep the order of its chapters, and are not ranked."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from worldwalker_sim.analysis.balance.audit.figures import BUILDS, PACE, WIN, AuditFigure
from worldwalker_sim.analysis.balance.audit.moves import MOVED, SLIGHT, STILL, ErrataMove
from worldwalker_sim.analysis.balance.compare import RULES

T = TypeVar("T")

MOST_FLAWS, MOST_FLAWS_AFTER_ERRATA, MOST_MOVES = 7, 2, 4
#: A flaw that needs a special setting counts for this much of one that tells in any fight.
_IN_A_SETTING = 0.6


def gravity(figure: AuditFigure) -> float:
    return figure.excess * (_IN_A_SETTING if figure.setting else 1)


def flaws(figures: Sequence[AuditFigure], most: int = MOST_FLAWS) -> list[AuditFigure]:
    """The gravest of each sort in each chapter. Builds, pace and rulings always have a say, if there is room."""
    gravest = sorted((each for each in figures if each.flaw), key=lambda each: -gravity(each))
    firsts = _first_of_each(gravest, lambda each: (each.chapter, each.flaw, bool(each.setting and each.row)))
    heads = _first_of_each(firsts, lambda each: each.chapter)
    sure = [each for chapter in (BUILDS, PACE, RULES) for each in heads if each.chapter == chapter][: max(1, most // 2)]
    return _in_order(_first_of_each([*sure, *heads, *firsts], id)[:most], figures)


def told(moves: Sequence[ErrataMove]) -> list[ErrataMove]:
    """What the errata name, moved or not; what they broke; and then, as for a house rule, what moved most besides."""
    whole = (move for move in moves if not (move.has_broken or move.is_by_comparison))
    largest = sorted(whole, key=lambda move: (not move.after.is_own_chance, -move.size))
    aimed_at = [move for move in largest if move.is_named and move.after.chapter != PACE]
    named = sorted(aimed_at, key=lambda move: move.verdict in (STILL, SLIGHT))[:MOST_MOVES]
    moved = (move for move in largest if move.verdict == MOVED and move not in aimed_at and move.after.chapter != RULES)
    broken = _broken(moves)
    others = _first_of_each(moved, _subject)[: max(0, MOST_MOVES - len(named) - len(broken))]
    return [move for group in (named, broken, others) for move in _in_order(group, moves)]


def _broken(moves: Sequence[ErrataMove]) -> list[ErrataMove]:
    """Of each chapter in turn, so that many alike do not hide one that is different."""
    found = sorted((move for move in moves if move.has_broken), key=lambda move: (not move.is_named, -move.size))
    named = [move for move in found if move.is_named][: MOST_MOVES // 2]
    firsts = _first_of_each((move for move in found if not move.is_named), _subject)
    return _in_order(_first_of_each([*named, *firsts, *found], id)[:MOST_MOVES], moves)


def _subject(move: ErrataMove) -> Hashable:
    return WIN if move.after.is_own_chance else move.after.chapter


def _first_of_each(things: Iterable[T], sort: Callable[[T], Hashable]) -> list[T]:
    found: dict[Hashable, T] = {}
    for thing in things:
        found.setdefault(sort(thing), thing)
    return list(found.values())


def _in_order(picked: Sequence[T], among: Sequence[T]) -> list[T]:
    return [each for each in among if any(each is one for one in picked)]
