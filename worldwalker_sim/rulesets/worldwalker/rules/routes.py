"""Where a move would end. Each tries a straight path, and searches only in the fights where that will not do."""

from functools import partial

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.path_search import NO_WAY
from worldwalker_sim.engine.values import Values, both, choose, either, least, most, no, when, within
from . import grid, ground, map_paths, paths
from .context import Context
from .grid import Square, apart, cut, square, toward
from .maps.tables import NO_SQUARES
from .route import ON_FOOT, Route, by_ground


def closer(s: Context, who: Who, other: Who, squares: Values, reach: Values = 1, through: int = ON_FOOT) -> Route:
    """To a square that has `other` within reach, or as far on the way to one as may be."""
    in_the_open, on_a_map = partial(_closer, through=through), partial(_closer_on_a_map, through=through)
    return by_ground(s, in_the_open, on_a_map, who, other, squares, reach)


@subroutine
def _closer_on_a_map(s: Context, who: Who, other: Who, squares: Values, reach: Values, *, through: int) -> Route:
    here, there, reach = square(who), square(other), least(reach, map_paths.ANYWHERE)
    stop = _on_the_way(there, here, reach)
    free, facing = grid.free_around(s, who, there) & grid.inside(s, there, doors=True) & grid.RING, toward(there, stop)
    in_one_move = free & grid.inside(s, there, (here, squares), doors=True)
    beside, has_room = grid.best_of(who, there, facing, choose(in_one_move > 0, in_one_move, free))
    aim = choose(reach == 1, beside[0], stop[0]), choose(reach == 1, beside[1], stop[1])
    route = Route.straight(who, _on_the_way(here, aim, squares))
    is_a_place = choose(reach == 1, has_room, grid.between(s, aim, there) <= reach)
    is_open = both(is_a_place, no(paths.is_barred(s, who, aim, through)))
    is_clear = both(is_open, no(grid.is_taken(s, who, route.end)))
    # Nothing is nearer to a foe who has no free square beside it than the second rank.
    waits = both(reach == 1, no(has_room), ground.of(s).walk(here, there) <= 2)
    route = route._replace(left=choose(waits, NO_WAY, apart(route.end, aim))).unless(who, waits)
    if crowded := s.only(both(is_open, reach == 1, route.left > 1, no(is_clear))):
        mover, far = crowded.cut(who), cut(crowded, aim)
        aside, will_do = _straight_toward(crowded, mover, far, crowded.cut(squares), through)
        route = route.pasted(s, crowded, aside._replace(left=most(apart(aside.end, far), 1)))
        is_clear = s.paste(is_clear, crowded, will_do)
    if d := s.only(no(either(is_clear, waits))):
        goal = map_paths.in_sight_of(d, cut(d, there), d.cut(reach))
        route = route.pasted(s, d, map_paths.search(d, d.cut(who), goal, d.cut(squares), through))
    return route


@subroutine
def _closer(s: Context, who: Who, other: Who, squares: Values, reach: Values, *, through: int) -> Route:
    here, there = square(who), square(other)
    reach = least(reach, s.terms.field.far[0] + s.terms.field.far[1] if s.terms.field.is_wide else 85)
    stop = _on_the_way(there, here, reach)
    if s.terms.is_duel:
        return Route.straight(who, _on_the_way(here, stop, squares))
    # Those who strike from next door look all round the foe; others look round the spot that they are making for.
    rings = reach == 1
    centre = choose(rings, there[0], stop[0]), choose(rings, there[1], stop[1])
    free, facing = grid.free_around(s, who, centre) & grid.inside(s, centre, (there, reach)), toward(centre, stop)
    spot, arrives = grid.best_of(who, centre, facing, free & grid.inside(s, centre, (here, squares)))
    route, doubtful = Route.straight(who, spot), False
    if near := s.only(arrives):
        doubtful = s.paste(False, near, paths.is_barred(near, near.cut(who), cut(near, spot), through))
    if short := s.only(no(arrives)):
        mover, far, own = short.cut(who), short.cut(squares), short.cut(reach)
        aim, has_room = grid.best_of(mover, cut(short, centre), cut(short, facing), short.cut(free))
        aim = choose(has_room, aim[0], short.cut(stop[0])), choose(has_room, aim[1], short.cut(stop[1]))
        gap = apart(square(mover), cut(short, there))
        part, is_clear = _straight_toward(short, mover, aim, far, through)
        # Nothing is nearer to a foe who has no free square beside it than the second rank.
        waits = both(own == 1, no(has_room), gap <= 2)
        is_settled = both(is_clear, either(own == 1, both(has_room, gap - own > far)))
        part = part._replace(left=choose(has_room, least(apart(part.end, aim), NO_WAY - 1), NO_WAY))
        route = route.pasted(s, short, part.unless(mover, waits))
        doubtful = s.paste(doubtful, short, no(either(waits, is_settled)))
    if d := s.only(doubtful):
        found = paths.search(d, d.cut(who), cut(d, there), d.cut(reach), d.cut(squares), through, goes_round=True)
        route = route.pasted(s, d, found)
    return route


def _on_the_way(here: Square, aim: Square, squares: Values) -> Square:
    return here[0] + within(aim[0] - here[0], -squares, squares), here[1] + within(aim[1] - here[1], -squares, squares)


def _straight_toward(s: Context, who: Who, aim: Square, squares: Values, through: int) -> tuple[Route, Values]:
    """As far as it can go toward a square, or next to there; and where no foe bars that, or the rest of the way."""
    here = square(who)
    goal = _on_the_way(here, aim, squares)
    spot, found = grid.free_square(s, who, goal, toward(goal, aim), (here, squares))
    is_clear = both(found, apart(spot, aim) < apart(here, aim), no(paths.is_barred(s, who, aim, through)))
    if aside := s.only(both(is_clear, apart(spot, goal) > 0)):
        is_clear = s.paste(is_clear, aside, no(paths.is_barred(aside, aside.cut(who), cut(aside, spot), through)))
    return Route.straight(who, spot), is_clear


def away(s: Context, who: Who, source: Square, squares: Values, through: int = ON_FOOT) -> Route:
    """Straight away from a square, following the edge if it meets that; or as near to there as it can get.

    On a map, to the furthest square that it can reach.
    """

    def on_a_map(s: Context, who: Who, source: Square, squares: Values) -> Route:
        return map_paths.search(s, who, map_paths.any_of(s, NO_SQUARES, source), squares, through, flees=True)

    return by_ground(s, partial(_away, through=through), on_a_map, who, source, squares)


@subroutine
def _away(s: Context, who: Who, source: Square, squares: Values, *, through: int) -> Route:
    here, far = square(who), s.terms.field.far
    ways = toward(source, here)
    ways = choose(both(ways[0] == 0, ways[1] == 0), backward(who), ways[0]), ways[1]
    ends = [here[a] + ways[a] * squares for a in (0, 1)]
    for axis in (0, 1):
        cornered = both(ways[axis] == 0, either(ends[1 - axis] < 0, ends[1 - axis] > far[1 - axis]))
        ends[axis] = ends[axis] + when(cornered, choose(here[axis] < far[axis] - here[axis], squares, -squares))
    goal = within(ends[0], 0, far[0]), within(ends[1], 0, far[1])
    route = Route.straight(who, goal)
    is_taken = both(route.length > 0, grid.is_taken(s, who, goal))
    if d := s.only(either(is_taken, paths.is_barred(s, who, goal, through))):
        route = route.pasted(s, d, paths.search(d, d.cut(who), cut(d, goal), 0, d.cut(squares), through))
    return route


def backward(who: Who) -> Values:
    """The sign of a step along x toward its own side of the field."""
    return who.get("facing") * 2 - 1


@subroutine
def around(s: Context, who: Who, other: Who, squares: Values, through: int = ON_FOOT) -> Route:
    """To the far side of another, no further from it than now. Failing that, at least two squares round it."""
    here, there = square(who), square(other)
    gap, beyond = apart(here, there), [b + within(b - a, -9, 9) for a, b in zip(here, there, strict=True)]
    goal = _on_the_way(here, (beyond[0], beyond[1]), squares)
    centre = choose(gap == 1, there[0], goal[0]), choose(gap == 1, there[1], goal[1])
    spot, found = grid.free_square(s, who, centre, toward(centre, goal), (here, squares), (there, gap))
    route = paths.to_square(s, who, spot, when(found, squares), through)
    if d := s.only(both(route.length < 2, squares >= 2, gap > 0)):
        longer = with_a_run_up(d, d.cut(who), d.cut(other), d.cut(squares), d.cut(gap), through)
        if round_ := d.only(longer.length > 0):
            route = route.pasted(s, round_, longer.cut(round_))
    return route


def with_a_run_up(s: Context, who: Who, other: Who, squares: Values, reach: Values, through: int = ON_FOOT) -> Route:
    """To the nearest square that has `other` within reach and is at least two away, if there is one."""
    route = paths.search(s, who, square(other), reach, squares, through, at_least=2)
    return route.unless(who, route.left > 0)
