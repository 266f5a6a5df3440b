"""When to force a foe into a pit."""

import numpy as np

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, both, choose, either, least, look_up, no, plus, times, when, within
from ..abilities import estimates
from ..abilities.stated_or_planned import has_tactic
from ..model.ladder import FAIR
from ..rules import actions, grid, ground, map_paths, pits
from ..rules.context import Context
from ..rules.happenings import Turn
from ..rules.maps.floor_plan import STEPS
from ..rules.maps.tables import LONGEST_PUSH

_NO_PIT = 99
_LOST_TURNS = 15
"""The share of a foe that its time in a pit is as good as."""
#: In percent, that an opposed roll is won by at least 0, for a lead of -6 to 6 levels.
_CHANCES = np.array([100, 99, 98, 94, 86, 74, 58, 42, 26, 14, 6, 2, 1][::-1], np.int8)


def squares_to_a_pit(s: Context, pusher: Who, foe: Who, at_most: int = LONGEST_PUSH) -> Values:
    """By a push that nobody is in the way of. _NO_PIT if there is none, or the pusher makes no use of them."""
    is_safe = either(has_tactic(s, pusher, "pits", "never"), s.hooks.grants("flies", s, foe))
    near = s.only(both(no(is_safe), ground.of(s, foe).at("to_a_pit", grid.square(foe)) > 0))
    return s.paste(_NO_PIT, near, _shortest_push(near, near.cut(foe), at_most)) if near else _NO_PIT


@subroutine
def _shortest_push(s: Context, foe: Who, at_most: Values) -> Values:
    ways, shortest = ground.of(s).at("to_a_pit", grid.square(foe)), _NO_PIT
    for bit, way in enumerate(STEPS):
        if there := s.only(ways >> bit & 1 > 0):
            run = map_paths.clear_run(there, there.cut(foe), (way[0], way[1]), there.cut(at_most))
            length = choose(both(run.length > 0, pits.is_one(there, run.end)), run.length, _NO_PIT)
            shortest = least(shortest, s.paste(_NO_PIT, there, length))
    return shortest


def worth_of_a_fall(s: Context, pusher: Who, foe: Who) -> Values:
    """The share of the foe that it is as good as."""
    # As a Fair weapon's die, with the difference added.
    share = estimates.share(s, foe, FAIR, plus(pits.mean_damage(s, foe), -3))
    worth = least(plus(share, when(no(grid.crosses_pits(s, foe)), _LOST_TURNS)), 100)
    return choose(has_tactic(s, pusher, "pits", "always"), 100, worth)


def push_into_a_pit(turn: Turn) -> None:
    """With the Push action, where that promises more than an attack."""
    if not (beside := turn.only(both(grid.gap(turn, turn.me, turn.foe) <= 1, no(turn.acted)))):
        return
    if not (t := beside.only((squares := squares_to_a_pit(beside, beside.me, beside.foe, 2)) < _NO_PIT)):
        return
    lead = plus(t.sheets.level(t.me, "athletics"), -t.sheets.level(t.foe, "athletics"), 1, -t.cut(squares))
    promise = times(look_up(_CHANCES, within(lead, -6, 6) + 6), worth_of_a_fall(t, t.me, t.foe)) // 10
    if pushing := t.only(promise > estimates.threat(t, t.me, t.foe)):
        actions.BY_NAME["push"](pushing)
