"""Leaving by an exit of the map, to escape or to flee."""

from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.path_search import NO_WAY
from worldwalker_sim.engine.values import Values, both, no
from ..model.maps import EXIT
from . import economy, grid, ground, harm, map_paths, move_actions, rounds, state
from .happenings import Turn
from .maps.floor_plan import CUT_OFF
from .maps.tables import AN_EXIT, EXITS


def is_on_one(t: Turn) -> Values:
    return ground.has(t, EXIT) and ground.of(t).at("kind", grid.square(t.me)) == AN_EXIT


def can_leave(t: Turn) -> Values:
    return both(is_on_one(t), state.alert(t.me), no(state.stuck(t, t.me)))


def can_walk_to_one(t: Turn) -> Values:
    """If nobody were in the way."""
    return ground.has(t, EXIT) and ground.of(t).at("to_an_exit", grid.square(t.me)) < CUT_OFF


def may_escape(turn: Turn) -> Values:
    """Whether that is its side's objective, and the rest of the objective is met."""
    found: Values = False
    for t, referee in rounds.by_encounter(turn):
        if referee.objective.escape:
            found = turn.paste(found, t, referee.has_done_the_rest(t.rows, rounds.fates(t, t.rows)))
    return both(found, turn.me.of(turn.sheets.side) == 0)


@subroutine
def run_for_one(turn: Turn) -> Values:
    """A move action toward the nearest: a Run, unless a walk gets there. Says where foes bar every way."""
    is_free = both(state.alert(turn.me), economy.can(turn, "move"), state.speed(turn, turn.me) > 0)
    if not (t := turn.only(both(is_free, no(is_on_one(turn))))):
        return False
    walk, run = state.speed(t, t.me), state.speed(t, t.me, 2)
    route = map_paths.search(t, t.me, map_paths.any_of(t, EXITS, grid.square(t.me)), run)
    move_actions.follow_in_haste(t, route, route.length > walk)
    return turn.paste(False, t, route.left == NO_WAY)


def escape(turn: Turn) -> None:
    """It takes no action, and ends the turn."""
    if t := turn.only(both(can_leave(turn), may_escape(turn))):
        t.me.count((USED, "Escape by an exit"))
        t.me.set("left standing", 1)
        harm.put_out(t, t.me, state.FLED)
        economy.end_turn(t)
