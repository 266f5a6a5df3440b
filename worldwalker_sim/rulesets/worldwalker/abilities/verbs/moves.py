"""The verbs that change someone's square."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from worldwalker_sim.engine.values import Values, both, choose, either, most, no
from worldwalker_sim.scenario.names import fold
from ...model.abilities import PREPARING, Expression, Rule
from ...rules import grid, holds, movement, paths, routes, state
from ...rules.happenings import Turn, Viewpoint
from ...rules.maps.floor_plan import CUT_OFF
from ...rules.route import LEAPING, Route
from ..contexts import Burst, Use
from ..owned_rule import OwnedRule
from .verb import verb


@verb(
    how="closer|away|aside|around|into|swap",
    of="person=foe",
    squares="number=",
    safe="yes/no=no",
    safe_from="person=",
    through="yes/no=no",
    flying="yes/no=no",
    teleport="yes/no=no",
)
def move(
    s: Use,
    how: str,
    of: str,
    squares: Expression | None,
    safe: bool,
    safe_from: str | None,
    through: bool,
    flying: bool,
    teleport: bool,
) -> None:
    """Move `closer` to someone, `away`, `aside`, `around` to the far side, `into` its square, or `swap` with it.

    The distance is my speed unless given. `safe` allows no free attacks, and `safe_from` none by that one. Foes do not
    bar a move that goes `through` them, nor `flying`, which is not slowed either and crosses pits. A `teleport` is
    all of these, works when rooted or held, and must end in sight.
    """
    if not (m := s.only(_is_free(s, teleport))):
        return
    route = _route(m, how, of, squares, through, flying, teleport)
    if not (going := m.only(route.length > 0)):
        return
    me, other, here, route = going.me, going.person(of), grid.square(going.me), route.cut(going)
    if teleport:
        holds.part(going, me)
    word = "teleports" if teleport else "flies" if flying else "steps" if how == "swap" else "moves"
    spared = going.person(safe_from).index if safe_from else movement.NOBODY
    gait = _gait(through, flying, teleport)
    movement.go(going, me, route, word, through=gait, safe=safe or teleport, spared=spared)
    if how == "swap" and (met := going.only(grid.gap(s, me, other) == 0)):
        _change_places(
            met.against(met.cut(other)),
            route.cut(met)._replace(x=met.cut(here[0]), y=met.cut(here[1])),
            gait,
            safe or teleport,
        )


def _change_places(s: Use, back: Route, through: int, safe: bool) -> None:
    """The second half of a swap, with the other as `foe`. An ally goes of its own will, and a foe is made to."""
    if forced := s.only(is_foe := state.hostile(s, s.me, s.foe)):
        holds.part(forced, forced.foe)
        movement.place(forced, forced.foe, back.cut(forced).end, "is moved")
    if willing := s.only(no(is_foe)):
        movement.go(willing, willing.foe, back.cut(willing), "steps", through=through, safe=safe)
    for who in (s.me, s.foe):
        if standing := s.only(state.able(who)):
            movement.make_room(standing, standing.cut(who))
    movement.end_stretched_holds(s)


def _is_free(s: Viewpoint, teleport: bool) -> Values:
    return both(state.alert(s.me), teleport or no(state.stuck(s, s.me)))


def _gait(through: bool, flying: bool, teleport: bool) -> int:
    return LEAPING if flying or teleport else int(through)


def _route(
    s: Use, how: str, of: str, squares: Expression | None, through: bool, flying: bool, teleport: bool, **_: Any
) -> Route:
    far = most(squares(s), 0) if squares else state.speed(s, s.me, hampered=not (flying or teleport), free=teleport)
    route = _heading(s, how, of, far, _gait(through, flying, teleport))
    if teleport and s.terms.field.maps:
        return route.unless(s.me, grid.between(s, grid.square(s.me), route.end) >= CUT_OFF)
    return route


def _heading(s: Use, how: str, of: str, far: Values, through: int) -> Route:
    me, other = s.me, s.person(of)
    if how == "closer":
        wanted = s.the(Turn).wanted_range if of == "foe" and not s.triggered else 1
        return routes.closer(s, me, other, far, wanted, through)
    if how == "away":
        return routes.away(s, me, grid.square(other), far, through)
    if how == "aside":
        (x, y), (dx, dy), sense = grid.square(me), grid.toward(grid.square(other), grid.square(me)), routes.backward(me)
        return routes.away(s, me, (x + dy * sense, y - dx * sense), far, through)
    if how == "around":
        return routes.around(s, me, other, far, through)
    route = paths.to_square(s, me, grid.square(other), far, through)
    return route.unless(me, both(how == "swap", state.allied(s, me, other), state.stuck(s, other)))


def can_be_made(owned: OwnedRule, v: Viewpoint) -> Values:
    """False where a rule would be paid for, or use up its limit, for a move that cannot be made.

    A rule that only moves must get somewhere. One that does more must be free to move, unless its move is only one of
    the things that may follow.
    """
    rule = owned.rule
    if not (rule.moves and (rule.costs or rule.form.limit)):
        return True
    if rule.verbs == {"move"}:
        trial = Use(v, owned, bool(rule.form.on), rule.costs[-1][1](v) if rule.costs else 0)
        return either(*(both(_is_free(v, each["teleport"]), _route(trial, **each).length > 0) for each in rule.moves))
    if not (_always_moves(rule) or rule.verbs <= {"move", *PREPARING}):
        return True
    return either(*map(partial(_has_a_way_out, v), rule.moves))


def _always_moves(rule: Rule) -> bool:
    deeds = rule.form.do if isinstance(rule.form.do, list | tuple) else [rule.form.do]
    return any(fold(word) == "move" for deed in deeds if isinstance(deed, Mapping) for word in deed)


def _has_a_way_out(v: Viewpoint, options: dict[str, Any]) -> Values:
    through = options["through"] or options["flying"] or options["teleport"] or options["how"] in ("into", "swap")
    here = grid.square(v.me)
    is_open = through or v.rules.pass_through_foes
    gaps = is_open or grid.free_around(v, v.me, here, of_foes=True) & grid.inside(v, here, doors=True) & grid.RING > 0
    return both(_is_free(v, options["teleport"]), gaps)


@verb(squares="number=1", to="person=foe", from_="person|centre=me")
def push(s: Use, squares: Expression, to: str, from_: str) -> None:
    """Force someone away from someone else, or from the `centre` of a burst. In an aisle, from `me` is along it."""
    burst, who, far = s.find(Burst), s.person(to), most(squares(s), 0)
    centre = (burst.x, burst.y) if burst else grid.square(s.me)
    if burst and burst.is_aisle and from_ == "me":
        x, y = grid.square(s.me)
        way = choose(grid.apart((x, y), centre) == 0, -routes.backward(s.me), centre[0] - x), centre[1] - y
        movement.drive(s, who, way, far)
    else:
        movement.push(s, who, centre if from_ == "centre" else grid.square(s.person(from_)), far)
