"""Where each item is: with someone, lying in a square, broken, or gone from the day. Only `move` changes that."""

from collections.abc import Callable

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, most, one, plus, when
from . import grid, state
from .context import Context
from .grid import Square
from .kits import HANDS, Design
from .sheet_tables import Given

LYING, BROKEN, GONE = -1, -2, -3
"""The column `keeper`, where it is not the number of whoever has the item."""


def design(s: Context, item: Values) -> Values:
    return s.who(item).of(s.arms.kits.design)


def of(s: Context, item: Values, value: Callable[[Design, *Given], int], *given: *Given) -> Values:
    table = s.arms.kits.table(value, *given)
    return table[design(s, item)] if table.any else False


def is_a(s: Context, item: Values, *kinds: str) -> Values:
    return of(s, item, Design.is_a, *kinds)


def owner(s: Context, item: Values) -> Who:
    return s.who(s.arms.kits.owner[item])


def name(s: Context, item: Values) -> str:
    """As a replay says it, such as "Bob's Mace"."""
    story = s.rows.fights.story
    assert story
    return f"{story.names[one(owner(s, item).index)]}'s {s.arms.kits.all[one(design(s, item))].name}"


def keeper(s: Context, item: Values) -> Values:
    return s.who(item).get("keeper")


def has(s: Context, who: Who, item: Values) -> Values:
    """In hand, on the belt or worn."""
    return keeper(s, item) == who.index


def lacks(s: Context, who: Who) -> Values:
    """Whether anything that it brought is elsewhere."""
    return who.get("missing") > 0


def is_loose(s: Context, item: Values) -> Values:
    """Whether it lies in a square. What the fallen and those who surrender have lies in theirs, until they get up."""
    place = keeper(s, item)
    if s.terms.is_duel:
        return place == LYING
    out = when(place >= 0, s.who(most(place, 0)).get("out"))
    return either(place == LYING, both(out > state.ABLE, out <= state.SURRENDERED))


def square(s: Context, item: Values) -> Square:
    place, line = keeper(s, item), s.who(item)
    x, y = grid.square(s.who(most(place, 0)))
    return choose(place >= 0, x, line.get("item x")), choose(place >= 0, y, line.get("item y"))


@subroutine
def move(s: Context, item: Values, to: Values, spot: Square = (0, 0)) -> None:
    """Put it on someone's belt, or make it LYING in a `spot`, BROKEN or GONE."""
    line, its_owner = s.who(item), owner(s, item)
    was = line.get("keeper")
    if had := s.only(was >= 0):
        put_away(had, had.who(had.cut(was)), had.cut(item))
    for column, value in (("keeper", to), ("item x", spot[0]), ("item y", spot[1])):
        line.set(column, value)
    its_owner.add("missing", plus(was == its_owner.index) - plus(to == its_owner.index))
    for power, column in s.arms.kits.powers.items():
        magic = of(s, item, lambda each, its: its in each.powers, power)
        for who, change in ((was, -1), (to, 1)):
            if changed := s.only(both(magic, who >= 0)):
                changed.who(changed.cut(who)).add(column, change)


@subroutine
def put_away(s: Context, who: Who, item: Values) -> None:
    """Have it no longer in hand or worn, if it was."""
    if anywhere(wielded := both(item > 0, who.get("wielded") == item)):
        who.set("weapon", choose(wielded, who.of(s.arms.bare), who.get("weapon")))
        who.set("wielded", choose(wielded, 0, who.get("wielded")))
    first, second = map(who.get, HANDS)
    if anywhere(held := both(item > 0, either(first == item, second == item))):
        who.set(HANDS[0], choose(both(held, first == item), second, first))
        who.set(HANDS[1], choose(held, 0, second))
    for kind in ("shield", "armor"):
        if anywhere(worn := both(item > 0, who.of(s.arms.kits.of_kind[kind]) == item)):
            who.set(kind, choose(worn, 0, who.get(kind)))


def hold(who: Who, item: Values) -> None:
    """Take it in a hand that is free."""
    first = who.get(HANDS[0])
    who.set(HANDS[0], choose(first == 0, item, first))
    who.set(HANDS[1], when(first > 0, item))


def drop_all(s: Context, who: Who) -> None:
    """Leave all that it has in its square."""
    for item in range(1, s.arms.kits.count):
        if had := s.only(both(has(s, who, item), design(s, item) > 0)):
            move(had, item, LYING, grid.square(had.cut(who)))
