"""The actions that only a map gives a use for: opening a door, climbing out of a pit, and leaving by an exit."""

from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, both, least, most, no, one, plus, when
from . import economy, grid, ground, map_paths, movement, rolls, state
from .happenings import Turn
from .maps.tables import WALKABLE
from .route import LEAPING

_MOST_FOOTHOLDS = 20


def shut_door_beside(t: Turn) -> Values:
    """Its number, or 0."""
    on_map, (x, y), found = ground.of(t), grid.square(t.me), 0
    for spot in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
        door = on_map.at("door", spot)
        found = most(found, when(no(on_map.is_open(door)), door))
    return found


@subroutine
def open_door(turn: Turn) -> None:
    """It stays open."""
    door = shut_door_beside(turn)
    if t := economy.begin(turn, "Open Door", "minor", door > 0, state.alert(turn.me)):
        t.who(t.cut(door)).set(ground.OPENED, 1)
        ground.note_activity(t)


@subroutine
def climb_out(turn: Turn) -> None:
    """A move action and a roll of Athletics. Each failure finds a foothold, which makes the next try a level easier."""
    me = turn.me
    is_free = both(me.get("climbing") > 0, no(me.get("prone")), no(state.is_held(turn, me)), state.alert(me))
    if not (t := economy.begin(turn, "Climb", "move", is_free)):
        return
    ground.note_activity(t)
    is_up = grid.crosses_pits(t, t.me)
    if rolling := t.only(no(is_up)):
        needed = plus(t.rules.climb_difficulty, 1, -rolling.me.get("climbing"))
        margin = rolls.contest(rolls.trait_roll(rolling, rolling.me, None, "athletics", "active"), None, needed, "hit")
        rolling.me.set("climbing", least(plus(rolling.me.get("climbing"), margin < 0), _MOST_FOOTHOLDS))
        rolling.tell("  {} {}", rolling.me, lambda: "gets to the top" if one(margin) >= 0 else "finds a foothold")
        is_up = t.paste(True, rolling, margin >= 0)
    if up := t.only(is_up):
        rim = map_paths.any_of(up, WALKABLE, grid.square(up.foe))
        route = map_paths.search(up, up.me, rim, map_paths.ANYWHERE, LEAPING)
        if out := up.only(route.left == 0):
            movement.place(out, out.me, route.cut(out).end, "climbs")
