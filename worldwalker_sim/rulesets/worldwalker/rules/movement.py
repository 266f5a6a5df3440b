"""Getting from square to square, willingly or not."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, choose, either, least, no, one, plus, varies, when, within
from . import grid, holds, state
from .context import Context
from .grid import Square, sign, square
from .happenings import Move
from .state import MOST_SQUARES


def closer(s: Context, who: Who, other: Who, squares: Values, reach: Values = 1) -> Square:
    """Where a move would end that brings `other` within reach, or as near as may be."""
    here, there = square(who), square(other)
    reach = least(reach, s.terms.field.far[0] + s.terms.field.far[1] if s.terms.field.is_wide else 85)
    step = [within(there[a] - here[a], -reach, reach) for a in (0, 1)]
    goal = tuple(here[a] + within(there[a] - here[a] - step[a], -squares, squares) for a in (0, 1))
    if s.terms.is_duel:
        return goal[0], goal[1]
    # Those who strike from next door look all round the foe; others look round the spot that they are making for.
    rings = reach == 1
    centre = choose(rings, there[0], goal[0]), choose(rings, there[1], goal[1])
    facing = sign(goal[0] - centre[0]), sign(goal[1] - centre[1])
    spot, found = grid.free_square(s, who, centre, facing, (here, squares), (there, reach))
    if short := s.only(no(found)):
        near = _near(short, short.cut(who), (short.cut(goal[0]), short.cut(goal[1])), short.cut(squares))
        return s.paste(spot[0], short, near[0]), s.paste(spot[1], short, near[1])
    return spot


def away(s: Context, who: Who, source: Square, squares: Values, sliding: bool = True) -> Square:
    """Where a move straight away from a square would end. One that is `sliding` follows the edge when it meets it."""
    here, far = square(who), s.terms.field.far
    ways = [sign(here[a] - source[a]) for a in (0, 1)]
    ways[0] = choose(both(ways[0] == 0, ways[1] == 0), who.get("facing") * 2 - 1, ways[0])
    ends = [here[a] + ways[a] * squares for a in (0, 1)]
    for axis in (0, 1) if sliding else ():
        cornered = both(ways[axis] == 0, either(ends[1 - axis] < 0, ends[1 - axis] > far[1 - axis]))
        ends[axis] = ends[axis] + when(cornered, choose(here[axis] < far[axis] - here[axis], squares, -squares))
    return _near(s, who, (within(ends[0], 0, far[0]), within(ends[1], 0, far[1])), squares)


def around(s: Context, who: Who, other: Who, squares: Values) -> Square:
    """The far side of another, no further from it than now."""
    here, there = square(who), square(other)
    x, y = (a + within((b - a) + within(b - a, -9, 9), -squares, squares) for a, b in zip(here, there, strict=True))
    spot, found = grid.free_square(s, who, (x, y), (0, 0), (here, squares), (there, grid.apart(here, there)))
    return choose(found, spot[0], here[0]), choose(found, spot[1], here[1])


def _near(s: Context, who: Who, goal: Square, squares: Values) -> Square:
    here = square(who)
    spot, found = grid.free_square(s, who, goal, (0, 0), (here, squares))
    return choose(found, spot[0], here[0]), choose(found, spot[1], here[1])


def go(s: Context, who: Who, to: Square, verb: str = "moves", safe: bool = False) -> None:
    """Move of its own will. Foes may strike as it leaves and as it arrives, unless the move is `safe`."""
    x, y = square(who)
    length = grid.apart((x, y), to)
    m = Move(s, mover=who, from_x=x, from_y=y, to_x=to[0], to_y=to[1], length=length, safe=safe).only(length > 0)
    if m and s.hooks.listens("moving"):
        s.hooks.fire("moving", m, m.mover)
        m = m.only(both(state.alert(m.mover), state.tier(m.mover, "rooted") < 2, m.mover.get("holders") == 0))
    if m:
        place(m, m.mover, (m.to_x, m.to_y), verb)
        s.hooks.fire("moved", m, m.mover)


def place(s: Context, who: Who, to: Square, verb: str) -> None:
    """Put it on a square. It leaves its cover behind."""
    length = grid.apart(square(who), to)
    who.set("x", to[0])
    who.set("y", to[1])
    who.set("covered", when(length == 0, who.get("covered")))
    if s.rows.told and one(length):
        x, y = (one(to[axis]) + s.terms.field.corner[axis] for axis in (0, 1))
        s.tell("  {} {} {} square{}, to ({}, {})", who, verb, length, "s" * (one(length) > 1), x, y)


def push(s: Context, who: Who, source: Square, squares: Values) -> None:
    """Forced movement, which stops harmlessly, provokes nothing and breaks a hold."""
    squares = least(squares, MOST_SQUARES)
    squares = squares.astype("int8") if varies(squares) else squares
    holds.part(s, who)
    place(s, who, away(s, who, source, squares, sliding=False), "is driven back")


def make_room(s: Context, who: Who) -> None:
    """Someone who gets up again steps aside, if its square has been taken."""
    for reach in range(3):
        (x, y), back = square(who), reach * 2 * (who.get("facing") * 2 - 1)
        (x, y), found = grid.free_square(s, who, (plus(x, back), y), (0, 0))
        if moved := s.only(found):
            place(moved, moved.cut(who), (moved.cut(x), moved.cut(y)), "steps aside")
        if not (rest := s.only(no(found))):
            return
        s, who = rest, rest.cut(who)
