"""Marks: what an ability leaves on someone, for some turns or as a running count."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, anywhere, both, choose, most, plus, within
from worldwalker_sim.rulesets.worldwalker.abilities.moments import COUNTED, SOURCE_CLOCKS
from worldwalker_sim.rulesets.worldwalker.rules import harm, state
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene

MOST = 100


@dataclass(frozen=True)
class Mark:
    column: str
    word: str
    lasts: str
    tags: frozenset[str] = frozenset()
    start: int = 0
    """The count that the ability's owner begins with."""

    @property
    def by(self) -> str:
        """The column that says who put it there, or whom it is about."""
        return f"{self.column} by"


def put(s: Scene, mark: Mark, bearer: Who, source: Who, other: Who | None, turns: Values) -> None:
    """Putting it on again refreshes it."""
    clock = source if mark.lasts in SOURCE_CLOCKS else bearer
    if mark.lasts.endswith("next turn"):
        turns = plus(turns, state.own_turn(s, clock))
    bearer.set(mark.column, most(bearer.get(mark.column), turns))
    if other is not None or mark.lasts in SOURCE_CLOCKS or bearer is not source:
        bearer.set(mark.by, (source if other is None or mark.lasts in SOURCE_CLOCKS else other).index)
    s.tell("  {} is {}", bearer, mark.word)
    if mark.tags and s.fight.book.listens("marked"):
        s.fight.book.fire("marked", s.new(mark_tags=mark.tags), bearer, source)


def count(s: Scene, mark: Mark, bearer: Who, to: Values) -> None:
    to = within(to, 0, MOST)
    bearer.set(mark.column, to)
    bearer.set(mark.by, choose(to > 0, bearer.get(mark.by), -1))
    s.tell("  {}'s count of {} is {}", bearer, mark.word, to)


def remove(s: Scene, mark: Mark, bearer: Who) -> None:
    if m := s.where(bearer.get(mark.column) > 0, bearer=bearer):
        m.bearer.set(mark.column, 0)
        m.bearer.set(mark.by, -1)
        if mark.lasts not in COUNTED or mark.tags:
            m.tell("  {} is no longer {}", m.bearer, mark.word)
        if "fight_on" in s.fight.book.granted:
            harm.collapse(m, m.bearer)


def on_the_clock(t: Scene, mark: Mark, who: Who) -> Iterator[Scene]:
    """The bearers of a mark that runs on this one's turns, each as a scene with `bearer`."""
    if mark.column not in t.rows.fights.columns:
        return
    for bearer in t.everyone() if mark.lasts in SOURCE_CLOCKS else [who]:
        bears = bearer.get(mark.column) > 0
        if anywhere(bears):
            ours = mark.lasts not in SOURCE_CLOCKS or bearer.get(mark.by) == who.index
            if found := t.where(both(bears, ours), bearer=bearer):
                yield found


def tick(m: Scene, mark: Mark) -> None:
    left = m.bearer.get(mark.column)
    m.bearer.set(mark.column, most(left - 1, 1))
    if over := m.only(left <= 1):
        remove(over, mark, over.bearer)
