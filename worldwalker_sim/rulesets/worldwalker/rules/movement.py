"""Getting from square to square, willingly or not."""

from __future__ import annotations

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import Wording, repeat, subroutine
from worldwalker_sim.engine.values import Values, both, choose, least, no, one, plus, when, within
from . import grid, ground, holds, map_paths, paths, pits, routes, state
from .context import Context, Inner
from .grid import Square, apart, cut, square
from .maps.tables import WALKABLE
from .policy import ask
from .route import ON_FOOT, THROUGH_FOES, Route
from .several import Several
from .state import MOST_SQUARES

NOBODY = -1


class Move(Inner):
    """A move of someone's own will. Within a `Stride`, its squares are those of that one step."""

    mover: Who
    from_x: Values
    from_y: Values
    to_x: Values
    to_y: Values
    length: Values
    safe: bool
    spared: Values
    """Who may make no free attack on it, or NOBODY."""
    answers: Several
    """Who has made a free attack on it. Each may make one."""


class Stride(Move):
    """One step of a move, for the rules that watch its path."""

    def __init__(self, move: Move, start: Square, end: Square) -> None:
        self._fill(move.rows, move, move, {"from_x": start[0], "from_y": start[1], "to_x": end[0], "to_y": end[1]})


class _Walk(Move):
    """A move that is made square by square."""

    taken: Values

    def __init__(self, move: Move) -> None:
        self._fill(move.rows, move, move, {"taken": 0})


@subroutine
def go(
    s: Context,
    who: Who,
    route: Route,
    verb: Wording = "moves",
    *,
    through: int = ON_FOOT,
    safe: bool = False,
    spared: Values = NOBODY,
) -> None:
    """Move of its own will. Foes may strike along the path unless the move is `safe`, and that may cut it short."""
    (x, y), ends = square(who), {"to_x": route.x, "to_y": route.y, "length": route.length}
    whole = Move(
        s, mover=who, from_x=x, from_y=y, **ends, safe=safe, spared=spared, answers=Several.none_of(s.terms.size)
    )
    m = whole.only(route.length > 0)
    if m and s.hooks.listens("moving"):
        before = _footing(m)
        s.hooks.fire("moving", m, m.mover)
        m = m.only(_goes_on(m, before))
    if not m:
        return
    is_watched = not safe and s.hooks.watches_path(m, m.mover)
    if unwatched := m.only(no(is_watched)):
        place(unwatched, unwatched.mover, (unwatched.to_x, unwatched.to_y), verb, unwatched.length)
    if watched := m.only(is_watched):
        _square_by_square(watched, verb, through)
        m = m.only(m.length > 0)
    if m:
        s.hooks.fire("moved", m, m.mover)


def _footing(m: Move) -> list[Values]:
    me = m.mover
    held = me.get("holders"), m.hooks.grants("cannot_move", m, me)
    return [*square(me), state.able(me), state.alert(me), state.tier(me, "rooted"), me.get("prone"), *held]


def _goes_on(m: Move, before: list[Values]) -> Values:
    """A mover who has been felled, stunned, pushed, rooted, toppled or grabbed stops."""
    return both(*(now == then for now, then in zip(_footing(m), before, strict=True)))


def _square_by_square(whole: Move, verb: Wording, through: int) -> None:
    """Afterwards its `length` is how far it got."""
    joins_someone = grid.is_taken(whole, whole.mover, (whole.to_x, whole.to_y))
    story, told, told_from = whole.rows.fights.story, -1, 0

    def take_a_step(m: _Walk, done: Values) -> Values:
        nonlocal told, told_from
        here, step = square(m.mover), done + 1
        there = paths.next_square(m, m.mover, (m.to_x, m.to_y), through)
        stride = Stride(m, here, there).only(apart(here, there) > 0)
        if not (stride := stride and _unstopped(stride, "moving")):
            return False
        _put(stride, stride.mover, (stride.to_x, stride.to_y), step)
        m.taken = m.paste(m.taken, stride, step)
        if story:
            # Steps between which nothing happens are told as one move.
            if len(story.lines) == told:
                story.lines.pop()
            else:
                told_from = done
            _tell(stride, stride.mover, "goes on" if told_from else verb, step - told_from)
            told = len(story.lines)
        stride = _unstopped(stride, "moved")
        return m.paste(False, stride, stride.length > step) if stride else False

    repeat(walk := _Walk(whole), MOST_SQUARES, take_a_step)
    whole.length = taken = walk.taken
    if not (moved := whole.only(taken > 0)):
        return
    # It may have been stopped on a friend's square, or have found the last one taken meanwhile.
    has_joined = both(moved.cut(joins_someone), apart(square(moved.mover), (moved.to_x, moved.to_y)) == 0)
    is_shared = grid.is_taken(moved, moved.mover, square(moved.mover))
    if stopped := moved.only(both(is_shared, no(has_joined), state.able(moved.mover))):
        make_room(stopped, stopped.mover)
        end_stretched_holds(stopped, but=stopped.spared)
    pits.fall_if_over_one(moved, moved.mover)


def _unstopped(stride: Stride, event: str) -> Stride | None:
    before = _footing(stride)
    stride.hooks.fire(event, stride, stride.mover)
    return stride.only(_goes_on(stride, before))


def place(s: Context, who: Who, to: Square, verb: Wording, length: Values = None) -> None:
    length = apart(square(who), to) if length is None else length
    _put(s, who, to, length)
    _tell(s, who, verb, length)


def _put(s: Context, who: Who, to: Square, length: Values) -> None:
    """It leaves its cover behind."""
    who.set("x", to[0])
    who.set("y", to[1])
    who.set("covered", when(length == 0, who.get("covered")))
    who.set("climbing", when(length == 0, who.get("climbing")))
    ground.note_activity(s)


def _tell(s: Context, who: Who, verb: Wording, length: Values) -> None:
    if s.rows.told and one(length):
        x, y = (one(at) + one(corner) for at, corner in zip(square(who), ground.corner(s), strict=True))
        s.tell("  {} {} {} square{}, to ({}, {})", who, verb, length, "s" * (one(length) > 1), x, y)


def push(s: Context, who: Who, source: Square, squares: Values) -> None:
    """Force it straight away from a square."""
    x, y = square(who)
    drive(s, who, (choose(apart((x, y), source) == 0, routes.backward(who), x - source[0]), y - source[1]), squares)


@subroutine
def scoot(s: Context, attacker: Who, who: Who, squares: Values) -> None:
    """Force it in whichever of the eight directions the attacker desires."""
    x, y = ask(s).scoots(s, attacker, who, least(squares, MOST_SQUARES))
    drive(s, who, (within(x, -1, 1), within(y, -1, 1)), squares, "is driven")


@subroutine
def drive(s: Context, who: Who, way: Square, squares: Values, verb: Wording = "is driven back") -> None:
    """Forced movement, which stops harmlessly, provokes nothing and breaks a hold."""
    route = paths.clear_run(s, who, way, least(squares, MOST_SQUARES))
    if s.rows.told and one(squares) and not one(route.length):
        s.tell("  there is no room to drive {} back", who)
    if moved := s.only(route.length > 0):
        holds.part(moved, who := moved.cut(who))
        place(moved, who, cut(moved, route.end), verb)
        pits.fall_if_over_one(moved, who)


@subroutine
def end_stretched_holds(s: Context, but: Values = NOBODY) -> None:
    """End each hold whose two ends are no longer adjacent, `but` for those of someone who is yet to follow."""
    for who in s.everyone():
        victim = who.get("grabbing") - 1
        if holding := s.only(both(victim >= 0, victim != but, who.index != but)):
            grabber = holding.cut(who)
            if parted := holding.only(grid.gap(s, grabber, holding.who(holding.cut(victim))) > 1):
                holds.let_go(parted, parted.cut(who))


@subroutine
def make_room(s: Context, who: Who) -> None:
    """Someone who gets up again, or is stopped on its way, steps aside if its square is taken."""
    if crowded := s.only(both(ground.on_a_map(s), bool(s.terms.field.maps) and grid.is_taken(s, who, square(who)))):
        mover = crowded.cut(who)
        floor = map_paths.any_of(crowded, WALKABLE, square(mover))
        route = map_paths.search(crowded, mover, floor, map_paths.ANYWHERE, THROUGH_FOES)
        place(crowded, mover, route.end, "steps aside")
    if in_the_open := s.only(no(ground.on_a_map(s))):
        _step_aside(in_the_open, in_the_open.cut(who))


def _step_aside(s: Context, who: Who) -> None:
    for reach in range(3):
        (x, y), back = square(who), reach * 2 * routes.backward(who)
        (x, y), found = grid.free_square(s, who, (plus(x, back), y), (0, 0))
        if moved := s.only(found):
            place(moved, moved.cut(who), (moved.cut(x), moved.cut(y)), "steps aside")
        if not (rest := s.only(no(found))):
            return
        s, who = rest, rest.cut(who)
