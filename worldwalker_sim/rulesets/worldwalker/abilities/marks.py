"""Putting marks on, counting them, and taking them off.

A mark that concerns two people is kept apart for each pair, and the `other` of these functions says which pair.
"""

from collections.abc import Iterator
from functools import reduce

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, anywhere, both, most, no, plus, when, within
from ..model.abilities import Mark
from ..model.hook_points import COUNTED, MADE, SOURCE_CLOCKS
from ..rules import conditions, harm, state
from ..rules.context import Context
from ..rules.happenings import Turn
from .contexts import NewMark
from .index import index_of
from .owned_rule import others_of

MOST = 100


def left(mark: Mark, bearer: Who, other: Who) -> Values:
    """Its count, or the turns that it has left."""
    greatest = bearer.get(mark.column)
    if not mark.is_paired or not anywhere(greatest):
        return greatest
    return _in_line(bearer, mark, other)


@subroutine
def _in_line(bearer: Who, mark: Mark, other: Who) -> Values:
    return plus(*(when(other.index == n, bearer.get(mark.line(n))) for n in range(other.low, other.high + 1)))


def bears(mark: Mark, bearer: Who, other: Who) -> Values:
    has_any = bearer.get(mark.column) > 0
    return both(has_any, not mark.is_paired or left(mark, bearer, other) > 0)


@subroutine
def _write(s: Context, mark: Mark, bearer: Who, other: Who, value: Values) -> None:
    if mark.is_paired:
        for n in range(other.low, other.high + 1):
            if pair := s.only(other.index == n):
                pair.cut(bearer).set(mark.line(n), pair.cut(value))
        value = reduce(most, (bearer.get(mark.line(n)) for n in range(s.terms.size)))
    bearer.set(mark.column, value)
    if mark.makes or (index_of(s).makers and s.hooks.listens("spellproof")):
        _keep_conditions(s, bearer)


def _keep_conditions(s: Context, bearer: Who) -> None:
    """The conditions that its marks hold it in, which are apart from those that run out by themselves."""
    degrees: dict[str, Values] = dict.fromkeys(state.LAPSING, 0)
    for mark, is_magic in index_of(s).makers:
        condition, degree = MADE[mark.makes]
        works = both(bearer.get(mark.column) > 0, no(is_magic and s.hooks.grants("spellproof", s, bearer)))
        degrees[condition] = most(degrees[condition], when(works, degree))
    for condition, degree in degrees.items():
        conditions.keep(s, bearer, condition, degree)


@subroutine
def put(s: Context, mark: Mark, bearer: Who, source: Who, other: Who, turns: Values, quiet: bool) -> None:
    """Putting it on again refreshes it."""
    by_source = mark.lasts in SOURCE_CLOCKS and mark.is_on_others
    if mark.lasts.endswith("next turn"):
        turns = plus(turns, state.own_turn(s, source if by_source else bearer))
    other = source if by_source else other
    if not quiet:
        s.tell("  {} is {}", bearer, mark.word)
    _write(s, mark, bearer, other, most(left(mark, bearer, other), turns))
    if mark.tags and s.hooks.listens("marked"):
        s.hooks.fire("marked", NewMark(s, tags=mark.tags), bearer, source)


def count(s: Context, mark: Mark, bearer: Who, other: Who, to: Values) -> None:
    _write(s, mark, bearer, other, within(to, 0, MOST))


@subroutine
def remove(s: Context, mark: Mark, bearer: Who, other: Who) -> None:
    if m := s.only(bears(mark, bearer, other)):
        bearer = m.cut(bearer)
        _write(m, mark, bearer, m.cut(other), 0)
        if m.rows.told and (mark.lasts not in COUNTED or mark.tags) and m.only(bearer.get(mark.column) == 0):
            m.tell("  {} is no longer {}", bearer, mark.word)
        if s.hooks.listens("fight_on", "fight_crazed"):
            harm.collapse(m, bearer)


def remove_all(s: Context, mark: Mark, bearer: Who) -> None:
    """Whoever put it there."""
    for other, _ in others_of(s, mark, bearer):
        remove(s, mark, bearer, other)


def timed_by(turn: Turn, mark: Mark) -> Iterator[tuple[Turn, Who, Who]]:
    """The bearers of a mark that runs on this turn, each with the fights in which it bears it, and the other."""
    if not (t := turn.only(bool(mark.start) or turn.rows.may_be_set(mark.column))):
        return
    if mark.lasts in SOURCE_CLOCKS and mark.is_on_others and mark.is_paired:
        pairs = [(bearer, t.me) for bearer in t.everyone()]
    else:
        pairs = [(t.me, other) for other, _ in others_of(t, mark, t.me)]
    for bearer, other in pairs:
        if found := t.only(bears(mark, bearer, other)):
            yield found, found.cut(bearer), found.cut(other)


@subroutine
def tick(s: Context, mark: Mark, bearer: Who, other: Who) -> None:
    turns = left(mark, bearer, other)
    if lasting := s.only(turns > 1):
        _write(lasting, mark, lasting.cut(bearer), lasting.cut(other), lasting.cut(turns) - 1)
    if over := s.only(turns <= 1):
        remove(over, mark, over.cut(bearer), over.cut(other))


def forget(s: Context, outlasting: tuple[str, ...]) -> None:
    """Put everyone's marks back to their start, but for those of these durations."""
    index = index_of(s)
    ending = [column for mark in index.marks if mark.lasts not in outlasting for column in mark.columns(s.terms.size)]
    for who in s.everyone():
        for column in filter(s.rows.may_have_changed, ending):
            who.reset(column)
        if index.makers:
            _keep_conditions(s, who)
