"""Putting marks on, counting them, and taking them off."""

from collections.abc import Iterator

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, anywhere, both, choose, most, plus, within
from ..model.abilities import Mark
from ..model.hook_points import COUNTED, SOURCE_CLOCKS
from ..rules import harm, state
from ..rules.context import Context
from ..rules.happenings import Turn
from .contexts import NewMark

MOST = 100


def put(s: Context, mark: Mark, bearer: Who, source: Who, other: Who | None, turns: Values) -> None:
    """Putting it on again refreshes it. `other` is whom its rules will know by that word, if not its bearer."""
    by_source = mark.lasts in SOURCE_CLOCKS
    if mark.lasts.endswith("next turn"):
        turns = plus(turns, state.own_turn(s, source if by_source else bearer))
    bearer.set(mark.column, most(bearer.get(mark.column), turns))
    if about := source if by_source else other:
        bearer.set(mark.by, about.index)
    s.tell("  {} is {}", bearer, mark.word)
    if mark.tags and s.hooks.listens("marked"):
        s.hooks.fire("marked", NewMark(s, tags=mark.tags), bearer, source)


def count(s: Context, mark: Mark, bearer: Who, to: Values) -> None:
    to = within(to, 0, MOST)
    bearer.set(mark.column, to)
    bearer.set(mark.by, choose(to > 0, bearer.get(mark.by), -1))
    s.tell("  {}'s count of {} is {}", bearer, mark.word, to)


def remove(s: Context, mark: Mark, bearer: Who) -> None:
    if m := s.only(bearer.get(mark.column) > 0):
        bearer = m.cut(bearer)
        bearer.set(mark.column, 0)
        bearer.set(mark.by, -1)
        if mark.lasts not in COUNTED or mark.tags:
            m.tell("  {} is no longer {}", bearer, mark.word)
        if s.hooks.listens("fight_on"):
            harm.collapse(m, bearer)


def timed_by(t: Turn, mark: Mark) -> Iterator[tuple[Turn, Who]]:
    """The bearers of a mark that runs on this turn, each with the fights in which it bears it."""
    if mark.column not in t.rows.fights.columns:
        return
    for bearer in t.everyone() if mark.lasts in SOURCE_CLOCKS else [t.me]:
        if anywhere(bears := bearer.get(mark.column) > 0):
            ours = mark.lasts not in SOURCE_CLOCKS or bearer.get(mark.by) == t.me.index
            if found := t.only(both(bears, ours)):
                yield found, found.cut(bearer)


def tick(s: Context, mark: Mark, bearer: Who) -> None:
    left = bearer.get(mark.column)
    bearer.set(mark.column, most(left - 1, 1))
    if over := s.only(left <= 1):
        remove(over, mark, over.cut(bearer))
