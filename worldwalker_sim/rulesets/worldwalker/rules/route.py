"""`Route`: where a move would end."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, choose, no
from . import ground
from .context import Context
from .grid import Square, apart, cut, square

ON_FOOT, THROUGH_FOES, LEAPING = range(3)
"""How a move is made. A leap passes foes too, and pits and hard going, but must land."""


class Route(NamedTuple):
    """Where a move would end, and the length of the shortest path there."""

    x: Values
    y: Values
    length: Values
    left: Values = 0
    """Where the way round foes is too long for one move, how many squares of it remain."""

    @property
    def end(self) -> Square:
        return self.x, self.y

    @staticmethod
    def straight(who: Who, end: Square) -> Route:
        return Route(*end, apart(square(who), end))

    def cut(self, s: Context) -> Route:
        return Route(*map(s.cut, self))

    def pasted(self, s: Context, part: Context, route: Route) -> Route:
        """This, with another route in the fights of a narrower context."""
        return Route(*(s.paste(whole, part, own) for whole, own in zip(self, route, strict=True)))

    def unless(self, who: Who, refused: Values) -> Route:
        """This, or staying put."""
        return Route(*(choose(refused, *each) for each in zip((*square(who), 0, self.left), self, strict=True)))


def by_ground(s: Context, in_the_open: Callable[..., Route], on_a_map: Callable[..., Route], *given: Any) -> Route:
    """The route that one of two functions gives, as the encounter has a map or not."""
    if isinstance(has_a_map := ground.on_a_map(s), bool):
        return (on_a_map if has_a_map else in_the_open)(s, *given)
    route = Route(0, 0, 0)
    for find, where in ((in_the_open, no(has_a_map)), (on_a_map, has_a_map)):
        if part := s.only(where):
            own = (cut(part, each) if isinstance(each, tuple) else part.cut(each) for each in given)
            route = route.pasted(s, part, find(part, *own))
    return route
