"""The verbs that change someone's square."""

from collections.abc import Callable

from worldwalker_sim.engine.values import both, most, no
from ...model.abilities import Expression
from ...rules import grid, movement, state
from ...rules.happenings import Turn
from ..contexts import Burst, Use
from .verb import verb


@verb(how="closer|away|around|into|swap", of="person=foe", squares="number=", safe="yes/no=no", flying="yes/no=no")
def move(s: Use, how: str, of: str, squares: Expression | None, safe: bool, flying: bool) -> None:
    """Move `closer` to someone, `away`, `around` to the far side, `into` its square, or `swap` places with it.

    The distance is my speed unless given. `safe` allows no free attacks, and `flying` is not slowed.
    """
    far = most(squares(s), 0) if squares else state.speed(s, s.me, hampered=not flying)
    if not (m := s.only(both(no(state.stuck(s, s.me)), state.able(s.me)))):
        return
    me, other, far = m.me, m.person(of), m.cut(far)
    here, there = grid.square(me), grid.square(other)
    if how == "swap":
        movement.place(m, me, there, "steps")
        movement.place(m, other, here, "steps")
        return
    wanted = m.the(Turn).wanted_range if of == "foe" and not m.triggered else 1
    ways: dict[str, Callable[[], grid.Square]] = {
        "closer": lambda: movement.closer(m, me, other, far, wanted),
        "away": lambda: movement.away(m, me, there, far),
        "around": lambda: movement.around(m, me, other, far),
        "into": lambda: there,
    }
    movement.go(m, me, ways[how](), safe=safe)


@verb(squares="number=1", to="person=foe", from_="person|centre=me")
def push(s: Use, squares: Expression, to: str, from_: str) -> None:
    """Force someone away from someone else, or from the `centre` of a burst."""
    burst = s.find(Burst) if from_ == "centre" else None
    source = (burst.x, burst.y) if burst else grid.square(s.person("me" if from_ == "centre" else from_))
    movement.push(s, s.person(to), source, most(squares(s), 0))
