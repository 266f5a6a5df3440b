"""Who starts where on a map."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np

from worldwalker_sim.engine.formation import Formation
from worldwalker_sim.engine.game import Member
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import listed
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.tree import KeyPath
from ..model.battle import Encounter
from ..model.maps import EXIT, FLOOR, PILLAR, PIT, SIGNS, STARTS, WALL, Coordinates, Map
from ..rules.ground import apart
from ..rules.maps.floor_plan import BORDER, CUT_OFF, floor_plan


class StartingSquares:
    """Of one encounter, whose map is written at `path`."""

    def __init__(self, scenario: Scenario, drawn: Map, number: int, path: KeyPath, problems: Problems) -> None:
        self.scenario, self.members, self.drawn, self.number = scenario, scenario.members, drawn, number
        self.path, self.problems = path, problems
        self.where = f"the map of {scenario.day[number].name}" if scenario.day else "the map"

    def placed(self, encounter: Encounter) -> Encounter:
        """It with the map, and a square for everyone. After a mistake it is as it was."""
        formation, before = encounter.formation, len(self.problems.found)
        given = {index: square for index in formation.present if (square := self.members[index].square)}
        for index, square in given.items():
            self._check(self.members[index], square)
        if len(self.problems.found) > before:
            return encounter
        self._check_room(formation)
        squares = dict(given)
        for side in range(len(self.scenario.sides)):
            squares |= self._of_a_side(side, formation, given)
        if len(self.problems.found) > before:
            return encounter
        if encounter.objective.escape:
            self._check_exits(squares)
        if unused := [sign for sign in STARTS[len(self.scenario.sides) :] if self.drawn.has(sign)]:
            self.scenario.warn(f"There is no side {unused[0]}, so its squares on {self.where} are plain floor.")
        there = {index: at for index, at in squares.items() if index not in formation.waiting}
        distance = min(self._gaps(there), default=0) or min(self._gaps(squares)) or 1
        name = (
            f"the {self.drawn.preset} map"
            if self.drawn.preset
            else "a map of {} by {} squares".format(*self.drawn.size)
        )
        return replace(
            encounter, formation=replace(formation, distance=distance, map=name), map=self.drawn, squares=squares
        )

    def _gaps(self, squares: dict[int, Coordinates]) -> list[int]:
        sides = [(self.members[index].side, at) for index, at in squares.items()]
        return [apart(here, there) for side, here in sides for other, there in sides if side < other]

    def _group(self, member: Member) -> KeyPath:
        groups = self.scenario.draft.line_up()[1]
        path = next(path for path, *at, _ in groups if at == [member.side, member.encounter])
        return *path, member.character

    def _check(self, member: Member, square: Coordinates) -> None:
        sign, said = self.drawn.at(square), f"{member.name} is placed at {list(square)}"
        counting = "[x, y] counts columns and rows from 0 at the top left."
        if sign is None:
            last = [length - 1 for length in self.drawn.size]
            self.problems.add((*self._group(member), "at"), f"{said}, but {self.where} ends at {last}. {counting}")
        elif sign in (WALL, PILLAR):
            self.problems.add((*self._group(member), "at"), f"{said}, in a {SIGNS[sign]} of {self.where}. {counting}")
        elif sign == PIT:
            self.scenario.warn(f"{said}, so starts at the bottom of a pit.")

    def _check_room(self, formation: Formation) -> None:
        room = int(floor_plan(self.drawn).walkable.sum())
        if formation.waiting and (count := len(formation.present)) > room:
            self.problems.add(
                self.path, f"With the waves there are {count} combatants, and {self.where} has room for {room}."
            )

    def _of_a_side(self, side: int, formation: Formation, given: dict[int, Coordinates]) -> dict[int, Coordinates]:
        """The front rank has the squares nearest to the foe, and those who come later the furthest."""
        unplaced = [index for group in formation.groups[side] for index in group if index not in given]
        first = [index for index in unplaced if index not in formation.waiting]
        sign, name = STARTS[side : side + 1], self.scenario.sides[side]
        taken = {square for index, square in given.items() if index not in formation.waiting}
        own = list(self.drawn.squares(sign)) if sign else []
        free = self._nearest_first([square for square in own if square not in taken], self._of_foes(side, given))
        if self.drawn.preset and own and len(free) < len(first):
            free += self._beside(own, taken, side)
        if len(free) < len(first) or (unplaced and not own):
            has = f"{len(free)} free" if own else "none"
            needs = f"{name} needs {len(first) or 1} starting square{'s' * (len(first) > 1)}"
            cure = f"Mark more with {sign}, or give" if sign else "Give"
            self.problems.add(self.path, f"{needs}, and {self.where} has {has}. {cure} each a square with `at`.")
            return {}
        later = zip(unplaced[len(first) :], cycle((free or own)[::-1]), strict=False)
        return dict(zip(first, free, strict=False)) | dict(later)

    def _of_foes(self, side: int, given: dict[int, Coordinates]) -> list[Coordinates]:
        signs = STARTS[: len(self.scenario.sides)].replace(STARTS[side : side + 1] or "none", "")
        return [*self.drawn.squares(signs), *(at for index, at in given.items() if self.members[index].side != side)]

    def _walks(self, squares: Sequence[Coordinates]) -> np.ndarray:
        plan = floor_plan(self.drawn)
        return plan.walks_from(plan.marked(squares))[BORDER:, BORDER:]

    def _nearest_first(self, squares: list[Coordinates], to: Sequence[Coordinates]) -> list[Coordinates]:
        walks = self._walks(to)

        def distance(at: Coordinates) -> tuple[int, ...]:
            return walks[at], sum((at[0] - x) ** 2 + (at[1] - y) ** 2 for x, y in to), at[1]

        return sorted(squares, key=distance)

    def _beside(self, own: Sequence[Coordinates], taken: set[Coordinates], side: int) -> list[Coordinates]:
        """The floor that is no nearer to any foe than its own squares are, the nearest to those first."""
        ours, theirs = self._walks(own), self._walks(self._of_foes(side, {}))
        front = min(theirs[at] for at in own)
        floor = [
            at for at in self.drawn.squares(FLOOR) if at not in taken and theirs[at] >= front and ours[at] < theirs[at]
        ]
        return self._nearest_first(floor, own)

    def _check_exits(self, squares: dict[int, Coordinates]) -> None:
        walks = self._walks(list(self.drawn.squares(EXIT)))
        party = (index for index in squares if not self.members[index].side and self.drawn.at(squares[index]) != PIT)
        if not self.drawn.has(EXIT):
            self.problems.add(self.path, f"The objective is to escape, but {self.where} has no exit. Mark one with X.")
        elif cut_off := [index for index in party if walks[squares[index]] >= CUT_OFF]:
            name = listed([self.members[index].name for index in cut_off])
            self.scenario.warn(f"The objective is to escape, but {name} cannot walk to an exit of {self.where}.")
