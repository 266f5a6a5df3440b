"""How the sides stand as a fight begins, in every game: how far apart, who is in front, and who is beside whom.

Each fight draws its own line-up, and whatever has to pick one of several equals goes by it. So the order in which a
scenario lists its combatants decides nothing.
"""

import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, permutations
from typing import Literal

import numpy as np

from worldwalker_sim.engine.batch import Column, Rows, Who
from worldwalker_sim.engine.game import Member
from worldwalker_sim.engine.values import Values, look_up, plus

ADJACENT, APART = 1, 6
PLACE, HOLDER = "place", "holder"
"""Columns: each combatant's place in the line-up of all the sides, and who has each place."""
#: The engine picks among at most 127 things.
_MOST_ORDERS, _MOST_SIDES_IN_EVERY_ORDER = 120, 5

Group = tuple[int, ...]
Alike = Literal["always", "against one", "never"]
"""When a game tells copies apart by their places alone."""


@dataclass(frozen=True)
class Formation:
    """Of one encounter. Combatants are given by their numbers."""

    distance: int
    """Between the sides' front ranks."""
    is_stated: bool
    present: Group
    """In order of name."""
    melee: frozenset[int]
    """Those who hold a melee weapon and have no attack spell. They are the front rank."""
    surprised: frozenset[int]
    ambushers: frozenset[int]
    """Those who start beside the surprised, and not in their own side's rank."""
    waiting: frozenset[int]
    """Those who are not there until they arrive or are summoned. They have places, and move nobody else's."""
    groups: tuple[tuple[Group, ...], ...]
    """For each side, those who draw for the same places, the foremost first."""
    orders: tuple[Group, ...]
    """The orders that the sides may stand in. With more than two sides, each fight draws one."""
    copies: frozenset[Group]
    """The groups whose draw only says which copy is which."""
    map: str = ""
    """What a result calls the map that they stand on, if they do."""

    @property
    def gap(self) -> int:
        """Between the nearest foes."""
        return ADJACENT if self.ambushers else self.distance

    def line_up(self, order: Group) -> list[int]:
        """Who has each place before the draw."""
        return [index for side in order for group in self.groups[side] for index in group]

    def columns(self, size: int) -> dict[str, Column]:
        line = self.line_up(self.orders[0])
        line += [index for index in range(size) if index not in line]
        places = [line.index(index) for index in range(size)]
        return {PLACE: Column(places, is_fixed=True), HOLDER: Column(line, is_fixed=True)}

    def draw(self, rows: Rows) -> Values:
        """Give everyone a place. Returns which of `orders` each fight has."""
        count = len(self.orders)
        order = rows.chance.pick(rows.who(self.present[0]), "order of the sides", count) if count > 1 else 0
        for side, groups in enumerate(self.groups):
            first = self.first_place(side, order)
            for group in groups:
                drawn = rows.chance.line_up([rows.who(index) for index in group], matters=group not in self.copies)
                for index, ahead in zip(group, drawn, strict=True):
                    rows.who(index).set(PLACE, place := plus(first, ahead))
                    rows.who(place).set(HOLDER, index)
                first = plus(first, len(group))
        return order

    def first_place(self, side: int, order: Values) -> Values:
        return look_up(self._first_places[side], order)

    @cached_property
    def _first_places(self) -> np.ndarray:
        sizes = [sum(map(len, groups)) for groups in self.groups]
        firsts = np.zeros((len(sizes), len(self.orders)), np.int8)
        for number, order in enumerate(self.orders):
            firsts[list(order), number] = [0, *accumulate(sizes[side] for side in order[:-1])]
        return firsts


def formation(
    members: Sequence[Member],
    melee: Collection[int],
    surprised: Collection[int],
    stated: int | None,
    encounter: int = 0,
    are_copies_alike: Alike = "against one",
    waiting: Collection[int] = (),
    named: Collection[int] = (),
) -> Formation:
    """`stated` is the scenario's distance, if it gives one. Those who are `named` are unlike their copies."""
    present = tuple(at for at in by_name(members) if members[at].is_in(encounter))
    late = frozenset(index for index in present if members[index].arrives > 1)
    melee, surprised, waiting = (
        frozenset(present) & {*some} for some in (melee, {*surprised} - late, {*waiting} | late)
    )
    there = frozenset(present) - waiting
    caught = {members[index].side for index in surprised}
    ambushers = frozenset(
        index
        for index in (melee & there) - surprised
        if caught - {members[index].side} and not members[index].square and stated in (None, ADJACENT)
    )
    ranked = {members[index].side for index in there - ambushers}
    is_close = not late and (len(ranked) < 2 or (len(there) == 2 and there <= melee))

    def rank(index: int) -> tuple[int, ...]:
        member = members[index]
        return index in waiting, member.arrives, index not in melee, index not in surprised, member.square is None

    sides = list(dict.fromkeys(members[index].side for index in present))
    teams = [sorted((index for index in present if members[index].side == side), key=rank) for side in sorted(sides)]
    groups = tuple(tuple(tuple(group) for _, group in groupby(team, rank)) for team in teams)
    copies = frozenset(
        group
        for team, own in zip(teams, groups, strict=True)
        if are_copies_alike == "always" or (are_copies_alike == "against one" and len(present) - len(team) == 1)
        for group in own
        if len({(members[index].character, members[index].leaves, index in named) for index in group}) == 1
        if not members[group[0]].square
    )
    distance = stated or (ADJACENT if is_close else APART)
    orders = tuple(_orders(sides))
    return Formation(distance, bool(stated), present, melee, surprised, ambushers, waiting, groups, orders, copies)


def holder(rows: Rows, place: Values) -> Who:
    """Whoever has this place."""
    return rows.who(rows.who(place).get(HOLDER))


def by_name(members: Sequence[Member]) -> Group:
    """Everyone, in the order in which a rule goes through them.

    Two alone have no order that could matter. Leaving them as listed lets duels against unlike foes share a batch.
    """
    everyone = range(len(members))
    return tuple(everyone if len(members) == 2 else sorted(everyone, key=lambda index: members[index].roller))


def _orders(sides: list[int]) -> Iterator[Group]:
    """Every side has every position equally often."""
    if len(sides) == 2:
        yield tuple(sides)
    elif len(sides) <= _MOST_SIDES_IN_EVERY_ORDER:
        yield from permutations(sides)
    else:
        for seed in range(_MOST_ORDERS // len(sides)):
            lot = random.Random(seed)
            ring = [side for _, side in sorted((lot.random(), side) for side in sides)]
            yield from ((*ring[turn:], *ring[:turn]) for turn in range(len(ring)))
