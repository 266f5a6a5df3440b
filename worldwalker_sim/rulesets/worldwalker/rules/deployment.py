"""The squares that a formation stands on."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import count, product
from math import inf, isqrt
from statistics import fmean

import numpy as np

from worldwalker_sim.engine.batch import Rows
from worldwalker_sim.engine.formation import ADJACENT, PLACE, Formation, Group
from worldwalker_sim.engine.game import Member
from worldwalker_sim.engine.values import look_up
from worldwalker_sim.rulesets.worldwalker.model.battle import Battle

Square = tuple[int, int]


class Field:
    """The ground, moved so that its corner is (0, 0), and where everyone starts on it."""

    def __init__(self, battle: Battle) -> None:
        self.members, room = battle.members, battle.rules.room
        self.formations = [encounter.formation for encounter in battle.encounters]
        layouts = [[_Layout(self.members, each, order) for order in each.orders] for each in self.formations]
        taken = np.array([square for orders in layouts for layout in orders for square in layout.squares.values()])
        self.corner = tuple((taken.min(axis=0) - room).tolist())
        self.far = tuple((taken.max(axis=0) - self.corner + room).tolist())
        # A move may overshoot the edge by its length before it is cut short.
        self.dtype = np.int8 if max(self.far) <= 85 else np.int16
        #: For each encounter: by axis, order of the sides and place.
        self._squares = [
            (np.array([layout.by_place() for layout in orders]) - self.corner)
            .astype(self.dtype)
            .transpose(2, 0, 1)
            .copy()
            for orders in layouts
        ]
        #: For each encounter: by side and order of the sides.
        self._facings = [np.array([layout.facings() for layout in orders], np.int8).T.copy() for orders in layouts]
        first = {index: square for orders in reversed(layouts) for index, square in orders[0].squares.items()}
        self.squares = [(first[n][0] - self.corner[0], first[n][1] - self.corner[1]) for n in range(len(self.members))]
        """By member, before the draw."""
        self.facings = [int(self._facings[0][member.side, 0]) for member in self.members]

    def likeness(self) -> Hashable:
        """All that the rules read of the ground and the formations."""
        tables = tuple(table.tobytes() for table in (*self._squares, *self._facings))
        return self.corner, self.far, tables, *((each.groups, each.orders, each.surprised) for each in self.formations)

    def deploy(self, rows: Rows, encounter: int, with_starts: bool) -> None:
        """Draw the formation, and put everyone on a square. `with_starts` is for a rule that asks where they began."""
        formation = self.formations[encounter]
        order = formation.draw(rows)
        for index in formation.present:
            who, member = rows.who(index), self.members[index]
            who.set("facing", look_up(self._facings[encounter][member.side], order))
            for axis, squares in zip("xy", self._squares[encounter], strict=True):
                if not member.square:
                    who.set(axis, look_up(squares, order, who.get(PLACE)))
                if with_starts:
                    who.set(f"first {axis}", who.get(axis))


class _Layout:
    """Two sides face each other in lines. More stand at the corners of squares, so that none is between two others."""

    def __init__(self, members: Sequence[Member], formation: Formation, order: Group) -> None:
        self.members, self.formation, self.line = members, formation, formation.line_up(order)
        self.across = max(2, isqrt(len(order)))
        self.squares: dict[int, Square] = {n: square for n in self.line if (square := members[n].square)}
        teams = {side: [n for n in self.line if members[n].side == side] for side in order}
        self.depth = max(map(len, teams.values()))
        self.posts, self.origin = (order, (0, 0)) if len(order) > 2 else self._two_posts(teams)
        for side, team in teams.items():
            self._form_ranks(side, team)
        for side, team in teams.items():
            if ambushers := [index for index in team if index in formation.ambushers]:
                self.squares |= dict(zip(ambushers, self._beside_the_surprised(side), strict=False))

    def by_place(self) -> list[Square]:
        return [self.squares[index] for index in self.line]

    def facings(self) -> list[bool]:
        """For each side, whether it faces left. It then prefers the mirror image of the squares that others do."""
        sides = range(len(self.posts))
        if not any(self.members[index].square for index in self.line):
            return [self.posts.index(side) % self.across > 0 for side in sides]
        middles = [
            (fmean(self.squares[n][0] for n in team), self.line.index(team[0]))
            for team in ([n for n in self.line if self.members[n].side == side] for side in sides)
        ]
        return [middle > min(middles) for middle in middles]

    def _two_posts(self, teams: dict[int, list[int]]) -> tuple[Group, Square]:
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

    def _beside_the_surprised(self, side: int) -> Iterator[Square]:
        """Free squares next to them, those toward its own side first. When these run out, the next ring."""
        x, y, behind = self._post(side)
        victims = [self.squares[index] for index in self.formation.surprised if self.members[index].side != side]
        seen = set(self.squares.values())
        for reach in count(1):
            steps = range(-reach, reach + 1)
            ring = {(a + dx, b + dy) for a, b in victims for dx, dy in product(steps, steps)} - seen
            seen |= ring
            yield from sorted(ring, key=lambda at: ((at[0] - x) ** 2 + (at[1] - y) ** 2, at[1], at[0] * behind))
