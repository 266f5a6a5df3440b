"""What time heals. Rests add up, but for the long one that points and Scratches need."""

from functools import cache

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, choose, least, look_up, no, plus, when, wide
from ..model.ladder import SCRATCH
from . import points, state
from .happenings import Rest
from .sheet_tables import POOL_TRAITS, full_pool, grade, starting_points
from .tracks import MOST_PIPS, PIPS, pip_levels

HOUR = 60
LONG_REST = 8 * HOUR
_WEEK = 7 * 24 * HOUR
_LONGEST = 52 * _WEEK
"""No longer time heals anything more."""
_NEVER = 4 * _LONGEST
_MINUTES_A_PIP = {
    "endurance": (10, HOUR, 4 * HOUR, 8 * HOUR, 8 * HOUR),
    "sanity": (HOUR, 4 * HOUR, 24 * HOUR, _WEEK, _NEVER),
}
_MINUTES_A_WOUND = (_WEEK, 2 * _WEEK, 3 * _WEEK)
"""Light, Serious and Critical. Graver wounds need a healer."""


def recover(rest: Rest, me: Who) -> None:
    if not (living := rest.only(no(me.get("dead")))):
        return
    me = living.cut(me)
    for track in points.TRACKS:
        _regain_pips(living, me, track)
    _mend(living, me)
    if rest.minutes >= LONG_REST:
        for pool in POOL_TRAITS:
            me.set(pool, rest.sheets.now(me, full_pool, pool))
        for trait in rest.sheets.specialties:
            me.reset(f"experience in {trait}")


def lose_what_has_run_out(rest: Rest, me: Who) -> None:
    """The points that a ritual gave are the first to be spent, and any that are left go with it."""
    for pool in (*POOL_TRAITS, "fudge"):
        size = full_pool if pool in POOL_TRAITS else starting_points
        now = rest.sheets.now(me, size, pool)
        if shrunk := rest.only(now < rest.sheets.now(me, size, pool, earlier=1)):
            shrunk.cut(me).set(pool, least(shrunk.cut(me).get(pool), shrunk.cut(now)))


def _rested(rest: Rest, me: Who, track: str) -> Values:
    return least(wide(me.get(state.RESTED[track])) + min(rest.minutes, _LONGEST), _LONGEST)


def _regain_pips(rest: Rest, me: Who, track: str) -> None:
    """The last pip lost comes back first, each in its level's time."""
    minutes, lost, its_grade = _rested(rest, me, track), me.get(track), rest.sheets.of(me, grade, track)
    if track == "sanity":
        minutes = when(no(rest.hooks.grants("no_peace", rest, me)), minutes)
    for _ in range(MOST_PIPS):
        needed = look_up(_minutes_for_the_last(track), its_grade, lost)
        back = both(lost > 0, minutes >= needed)
        minutes, lost = minutes - when(back, needed), plus(lost, -plus(back))
    me.set(track, lost)
    me.set(state.RESTED[track], when(lost > 0, minutes))


@cache
def _minutes_for_the_last(track: str) -> ndarray:
    """By grade of the trait and pips lost."""
    times = [[0, *(_MINUTES_A_PIP[track][level] for level in pip_levels(each))] for each in range(len(PIPS))]
    return np.array([(row + [_NEVER] * MOST_PIPS)[: MOST_PIPS + 1] for row in times], np.int32)


def _mend(rest: Rest, me: Who) -> None:
    """Wounds heal side by side, in the time since the last was taken."""
    minutes = _rested(rest, me, "wounds")
    weeks = plus(*(minutes >= needed for needed in _MINUTES_A_WOUND))
    level = choose(weeks > 0, plus(SCRATCH, weeks), SCRATCH * (rest.minutes >= LONG_REST))
    me.set("wounds", wounds := look_up(rest.tables.wounds.mended, level, me.get("wounds")))
    me.set("strain", when(weeks == 0, me.get("strain")))
    me.set(state.RESTED["wounds"], when(wounds > 0, minutes))
