"""The squares that a formation stands on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, product
from math import inf, isqrt
from statistics import fmean

import numpy as np

from worldwalker_sim.engine.batch import Rows
from worldwalker_sim.engine.formation import ADJACENT, PLACE, Formation, Group
from worldwalker_sim.engine.game import Member
from worldwalker_sim.engine.tables import Grid, Table
from worldwalker_sim.engine.values import Values, look_up
from ..model.battle import Battle, Encounter
from ..model.maps import Coordinates
from .maps.floor_plan import BORDER
from .maps.tables import Maps, MapStart


@dataclass(frozen=True)
class Field:
    """The open ground, moved so that its corner is (0, 0); and any maps."""

    corner: Coordinates
    far_corner: Coordinates
    starts: tuple[tuple[int, int, int], ...]
    """By member, its square and facing before the draw."""
    maps: Maps | None = None

    @property
    def identity(self) -> object:
        """Its size is read from a table, so one compiled program serves for fights at any distance."""
        return self.is_wide, self._far, self.maps

    @cached_property
    def _far(self) -> Table:
        return Table(self.far_corner)

    @property
    def far(self) -> tuple[Values, Values]:
        return self._far[0], self._far[1]

    @cached_property
    def is_wide(self) -> bool:
        """Whether a byte is too small, as a move may overshoot the edge by its length before it is cut short."""
        return max(self.far_corner) > 85

    @property
    def dtype(self) -> type[np.int8 | np.int16]:
        return np.int16 if self.is_wide else np.int8


@dataclass(frozen=True)
class Deployment:
    """Where one encounter's combatants may start."""

    formation: Formation
    """Only what its draw needs."""
    squares: tuple[tuple[Coordinates, ...], ...]
    """By order of the sides, and place."""
    facings: tuple[tuple[bool, ...], ...]
    """By order of the sides, and side."""
    members: tuple[tuple[int, int, bool], ...]
    """Each who is present, its side, and whether the scenario gives its square."""
    dtype: type[np.int8 | np.int16]
    moved: tuple[tuple[int, Coordinates], ...] = ()
    """Those with a square of their own that is counted from another corner than in their first encounter."""

    @property
    def present(self) -> Group:
        return self.formation.present

    @property
    def identity(self) -> object:
        return self.formation, self._by_axis, self.facings, self.members, self.dtype, self.moved

    @cached_property
    def _by_axis(self) -> list[Grid]:
        return [Grid(each.copy()) for each in np.array(self.squares, self.dtype).transpose(2, 0, 1)]

    def deploy(self, rows: Rows, with_starts: bool) -> None:
        """Draw the formation, and put everyone on a square. `with_starts` is for a rule that asks where they began."""
        order, facings = self.formation.draw(rows), np.array(self.facings, np.int8).T.copy()
        for index, (x, y) in self.moved:
            rows.who(index).set("x", x)
            rows.who(index).set("y", y)
        for index, side, is_placed in self.members:
            who = rows.who(index)
            who.set("facing", look_up(facings[side], order))
            for axis, squares in zip("xy", self._by_axis, strict=True):
                if not is_placed:
                    who.set(axis, squares[order, who.get(PLACE)])
                if with_starts:
                    who.set(f"first {axis}", who.get(axis))


def lay_out(battle: Battle) -> tuple[Field, list[Deployment]]:
    members, room, encounters = battle.members, battle.rules.room, battle.encounters
    layouts = [[_Layout(members, each, order) for order in each.formation.orders] for each in encounters]
    in_the_open = (orders for each, orders in zip(encounters, layouts, strict=True) if not each.map)
    taken = [square for orders in in_the_open for layout in orders for square in layout.squares.values()]
    xs, ys = zip(*taken or [(0, 0)], strict=True)
    corner, far_corner = (min(xs) - room, min(ys) - room), (max(xs) - min(xs) + 2 * room, max(ys) - min(ys) + 2 * room)

    def counted(square: Coordinates, encounter: Encounter) -> Coordinates:
        left, top = (-BORDER, -BORDER) if encounter.map else corner
        return square[0] - left, square[1] - top

    own = [
        {n: counted(at, each) for n, at in orders[0].squares.items()}
        for each, orders in zip(encounters, layouts, strict=True)
    ]
    first, facings = {n: at for squares in reversed(own) for n, at in squares.items()}, layouts[0][0].facings()
    starts = tuple((*first[n], facings[member.side]) for n, member in enumerate(members))
    maps = Maps(tuple(_start(battle, each) for each in encounters)) if any(each.map for each in encounters) else None
    field, nobody = Field(corner, far_corner, starts, maps), frozenset[int]()
    return field, [
        Deployment(
            replace(each.formation, distance=0, is_stated=False, melee=nobody, ambushers=nobody, map=""),
            tuple(tuple(counted(square, each) for square in layout.by_place()) for layout in orders),
            tuple(tuple(layout.facings()) for layout in orders),
            tuple((index, members[index].side, bool(members[index].square)) for index in each.formation.present),
            field.dtype,
            tuple((n, at) for n, at in squares.items() if members[n].square and at != first[n]),
        )
        for each, orders, squares in zip(encounters, layouts, own, strict=True)
    ]


def _start(battle: Battle, encounter: Encounter) -> MapStart:
    by_side = (
        tuple(sorted({at for n, at in encounter.squares.items() if battle.members[n].side == side}))
        for side in range(len(battle.sides))
    )
    return MapStart(encounter.map, tuple(by_side), encounter.objective.escape)


class _Layout:
    """Two sides face each other in lines. More stand at the corners of squares, so that none is between two others."""

    def __init__(self, members: Sequence[Member], encounter: Encounter, order: Group) -> None:
        formation, self.is_a_map = encounter.formation, bool(encounter.map)
        self.members, self.formation, self.line = members, formation, formation.line_up(order)
        self.across = max(2, isqrt(len(order)))
        self.squares: dict[int, Coordinates] = {n: square for n in self.line if (square := members[n].square)}
        self.squares |= encounter.squares
        teams = {side: [n for n in self.line if members[n].side == side] for side in order}
        self.depth = max(map(len, teams.values()))
        self.posts, self.origin = (order, (0, 0)) if len(order) > 2 else self._two_posts(teams)
        for side, team in teams.items():
            self._form_ranks(side, team)
        for side, team in teams.items():
            if ambushers := [index for index in team if index in formation.ambushers]:
                self.squares |= dict(zip(ambushers, self._beside_the_surprised(side), strict=False))

    def by_place(self) -> list[Coordinates]:
        return [self.squares[index] for index in self.line]

    def facings(self) -> list[bool]:
        """For each side, whether it faces left. It then prefers the mirror image of the squares that others do."""
        sides = range(len(self.posts))
        if not (self.is_a_map or any(self.members[index].square for index in self.line)):
            return [self.posts.index(side) % self.across > 0 for side in sides]
        middles = [
            (fmean(self.squares[n][0] for n in team), self.line.index(team[0]))
            for team in ([n for n in self.line if self.members[n].side == side] for side in sides)
        ]
        return [middle > min(middles) for middle in middles]

    def _two_posts(self, teams: dict[int, list[int]]) -> tuple[Group, Coordinates]:
        """Which side is on the left, and where its line is. The squares given say so, and else the first side is."""
        given = [[self.squares[index] for index in teams[side] if index in self.squares] for side in (0, 1)]
        distance = self.formation.distance
        middles = [tuple(map(fmean, zip(*squares, strict=True))) or (distance / 2, inf) for squares in given]
        posts = (1, 0) if middles[1] < middles[0] else (0, 1)
        for side in (0, 1):
            if self.formation.is_stated and len(given[side]) == len(teams[side]) and not given[1 - side]:
                xs = [x for x, _ in given[side]]
                return posts, (max(xs) if posts[0] == side else min(xs) - distance, round(middles[side][1]))
        return posts, (0, 0)

    def _post(self, side: int, length: int = 1) -> tuple[int, int, int]:
        """Where a front rank of this length begins, and which way is behind it."""
        distance, (row, column) = self.formation.distance, divmod(self.posts.index(side), self.across)
        x, behind = column * distance + max(column - 1, 0), 1 if column else -1
        if len(self.posts) == 2:
            return self.origin[0] + x, self.origin[1] - (length - 1) // 2, behind
        return x, row * distance + (row - 1) * (self.depth - 1) if row else 1 - length, behind

    def _form_ranks(self, side: int, team: list[int]) -> None:
        formation = self.formation
        unplaced = [index for index in team if index not in self.squares and index not in formation.ambushers]
        waiting = [index for index in unplaced if index in formation.waiting]
        front = [index for index in unplaced if index in formation.melee and index not in waiting]
        rear = [index for index in unplaced if index not in front and index not in waiting]
        is_screened = front or (formation.distance == ADJACENT and not formation.ambushers.isdisjoint(team))
        for rank, back in ((front, 0), (rear, bool(is_screened)), (waiting, 0)):
            x, top, behind = self._post(side, len(unplaced if rank is waiting else rank))
            free = (square for y in count(top) if (square := (x + back * behind, y)) not in self.squares.values())
            self.squares |= dict(zip(rank, free, strict=False))

    def _beside_the_surprised(self, side: int) -> Iterator[Coordinates]:
        """Free squares next to them, those toward its own side first. When these run out, the next ring."""
        x, y, behind = self._post(side)
        victims = [self.squares[index] for index in self.formation.surprised if self.members[index].side != side]
        seen = set(self.squares.values())
        for reach in count(1):
            steps = range(-reach, reach + 1)
            ring = {(a + dx, b + dy) for a, b in victims for dx, dy in product(steps, steps)} - seen
            seen |= ring
            yield from sorted(ring, key=lambda at: ((at[0] - x) ** 2 + (at[1] - y) ** 2, at[1], at[0] * behind))
