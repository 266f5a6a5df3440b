"""The least change, over several paths at once, that brings a fight to a rating."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy import ndarray

from worldwalker_sim.analysis.balance.baseline import Baseline
from worldwalker_sim.analysis.balance.cells import Cell
from worldwalker_sim.analysis.balance.change_grid import ChangeGrid, GridChange
from worldwalker_sim.analysis.balance.estimates import Sample
from worldwalker_sim.analysis.balance.runner import Method, Runner, chances
from worldwalker_sim.analysis.balance.tune import BETWEEN, MET, OUT_OF_REACH, usual_path
from worldwalker_sim.analysis.deadliness import MEASURES, RATINGS, STALEMATE, Rating, rate, thresholds_of
from worldwalker_sim.analysis.intervals import Interval

#: A grid of up to so many cells is tried from the least change up, with nothing assumed.
_SMALL_GRID = 16
_MOST_TRIED = 80
#: In gravity, the least difference that shows which way a path makes the fight graver.
_TELLING = 0.02
#: Two at a time keep two cores busy.
_AT_ONCE = 2


@dataclass(frozen=True)
class TriedChange(GridChange):
    rating: Rating
    odds: Mapping[str, Interval]
    fights: int


@dataclass(frozen=True)
class SmallestChange:
    grid: ChangeGrid
    target: str
    #: The least first, and so the fight as written.
    tried: Sequence[TriedChange]
    best: TriedChange
    outcome: str
    #: Whether some changes were passed over as surely too small or too large, and whether any that might fit are left.
    has_assumed: bool
    has_given_up: bool
    method: Method


def smallest_change(runner: Runner, baseline: Baseline, vary: Mapping[str, Any], target: str) -> SmallestChange:
    grid = ChangeGrid(baseline.fights[0], vary or dict.fromkeys(_usual_paths(baseline)))
    return _ChangeSearch(runner, grid, target).finished()


def _usual_paths(baseline: Baseline) -> list[str]:
    """The number of each kind of foe; and of a lone foe, its attack skill too."""
    scenario = baseline.fights[0]
    foes = [member for member in scenario.members if member.side]
    groups = [(path, group) for path, side, _, group in scenario.draft.line_up()[1] if side]
    counts = [
        f"{name}.count"
        if sum(name in each for *_, each in scenario.draft.line_up()[1]) == 1
        else ".".join(str(key + 1 if isinstance(key, int) else key) for key in (*path, name, "count"))
        for path, group in groups
        for name in group
    ]
    return [*dict.fromkeys(counts)][:3] + ([] if foes[1:] else [usual_path(baseline)])


class _ChangeSearch:
    def __init__(self, runner: Runner, grid: ChangeGrid, target: str) -> None:
        self.runner, self.grid, self.target = runner, grid, target
        self.aim, self.thresholds = RATINGS.index(target), thresholds_of(grid.scenario)
        self.cells, self.offsets, self.steps = grid.cells, grid.offsets, grid.steps
        self.tried: dict[int, TriedChange] = {}
        self.samples: list[Sample] = []
        #: For each axis, the gravity that a step up adds; 0 if that is unknown.
        self.slopes = np.zeros(len(grid.axes))

    def finished(self) -> SmallestChange:
        self._try([0])
        is_large = len(self.cells) > _SMALL_GRID and not self._fitting()
        if is_large:
            self._find_slopes()
        while len(left := self._left(is_large)) and len(self.tried) < _MOST_TRIED:
            self._try(
                (self._most_telling(left) if is_large else left[np.argsort(self.steps[left], kind="stable")])[:_AT_ONCE]
            )
        changes = sorted(self.tried.values(), key=lambda change: (change.steps, self._miss(change)))
        on_an_edge = [each for each in changes if each.rating.word == self.target]
        best = (self._fitting() or on_an_edge or [min(changes, key=self._miss)])[0]
        sides = {each.rating.gravity < self.aim for each in changes if each.rating.word != STALEMATE}
        outcome = MET if best.rating.word == self.target else BETWEEN if len(sides) > 1 else OUT_OF_REACH
        has_assumed = len(self._left(False)) > len(left)
        method = self.runner.method(self.samples)
        return SmallestChange(self.grid, self.target, changes, best, outcome, has_assumed, bool(len(left)), method)

    def _miss(self, change: TriedChange) -> float:
        return abs(change.rating.gravity - self.aim - 0.5) + len(RATINGS) * (change.rating.word == STALEMATE)

    def _fitting(self) -> list[TriedChange]:
        fitting = (each for each in self.tried.values() if each.rating.word == self.target and each.rating.is_clear)
        return sorted(fitting, key=lambda change: (change.steps, len(change.values), self._miss(change)))

    def _try(self, cells: Sequence[int] | ndarray) -> None:
        changes = self.grid.taken(cells)
        fights = [Cell(change.scenario) for change in changes.values()]
        samples = self.runner.settle([chances(cell, MEASURES) for cell in fights])
        self.samples += samples
        for (at, change), cell, sample in zip(changes.items(), fights, samples, strict=True):
            chance: Callable[[str], Interval] = partial(sample.chance, cell)
            odds = {name: chance(name) for name in (*MEASURES, "win")}
            self.tried[at] = TriedChange(
                **vars(change), rating=rate(chance, self.thresholds), odds=odds, fights=sample.fights
            )

    def _find_slopes(self) -> None:
        """From the nearest value each way; or where those show nothing, from ever further ones."""
        for axis in np.flatnonzero(self.grid.is_ordered).tolist():
            ways = self.grid.ways_along(axis)
            for reach in (0, 2, 7) if ways else ():
                self._try(ends := [way[min(reach, len(way) - 1)] for way in ways])
                known = sorted((at for at in (0, *ends) if at in self.tried), key=lambda at: self.offsets[at, axis])
                rises = np.diff([self.tried[at].rating.gravity for at in known])
                if abs(rises.sum()) > _TELLING:
                    # One that rises both ways gives nothing to go by.
                    is_steady = (rises * np.sign(rises.sum()) > -_TELLING).all()
                    self.slopes[axis] = is_steady * rises.sum() / np.ptp(self.offsets[known, axis])
                    break

    def _left(self, assuming: bool) -> ndarray:
        """The cells that could still be a lesser change that fits."""
        left = self.grid.is_open & (self.steps < min((each.steps for each in self._fitting()), default=np.inf))
        for at, change in self.tried.items() if assuming else ():
            if side := self._side(change):
                beyond = side * np.sign(self.slopes) * (self.offsets - self.offsets[at]) >= 0
                left &= ~np.where(self.slopes, beyond, self.cells == self.cells[at]).all(axis=1)
        return np.flatnonzero(left)

    def _side(self, change: TriedChange) -> int:
        """-1 if it is surely milder than the target, 1 if graver, and otherwise 0."""
        low, high = change.rating.low, change.rating.high
        return 0 if STALEMATE in (low, high) else (RATINGS.index(low) > self.aim) - (RATINGS.index(high) < self.aim)

    def _most_telling(self, left: ndarray) -> ndarray:
        """Strides double until one reaches the target. Then the largest lesser changes rule out the most."""
        first = self.tried[0]
        start = self._side(first) or (-1 if first.rating.gravity < self.aim + 0.5 else 1)
        gains = -start * (self.offsets[left] @ self.slopes)
        is_direct = (start * self.offsets[left] * self.slopes <= 0).all(axis=1)
        reached = [each.steps for each in self.tried.values() if each.steps and self._side(each) != start]
        short = [each.steps for each in self.tried.values() if each.steps < min(reached, default=np.inf)]
        most = (max(short, default=0) + min(reached)) / 2 if reached else 2 * max(*short, 1)
        beyond = np.maximum(self.steps[left] - most, 0)
        return left[np.lexsort((-gains, beyond, ~is_direct))]
