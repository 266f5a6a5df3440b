"""The least change, over several paths at once, that brings a fight to a rating."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy import ndarray

from worldwalker_sim.analysis.balance.axes import Axis, scale_of
from worldwalker_sim.analysis.balance.baseline import Baseline
from worldwalker_sim.analysis.balance.cells import Cell
from worldwalker_sim.analysis.balance.estimates import Sample
from worldwalker_sim.analysis.balance.runner import Method, Runner, chances
from worldwalker_sim.analysis.balance.sweep import check_apart, legal_edits, variant
from worldwalker_sim.analysis.balance.tune import BETWEEN, MET, OUT_OF_REACH, axis_to_tune, usual_path
from worldwalker_sim.analysis.deadliness import MEASURES, RATINGS, STALEMATE, Rating, rate, thresholds_of
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.tree import KeyPath

#: A grid of up to so many cells is tried from the least change up, with nothing assumed.
_SMALL_GRID = 16
_LARGEST_GRID, _MOST_TRIED = 500_000, 80
#: In gravity, the least difference that shows which way a path makes the fight graver.
_TELLING = 0.02
#: Two at a time keep two cores busy.
_AT_ONCE = 2


@dataclass(frozen=True)
class TriedChange:
    #: By the path as it was typed.
    values: Mapping[str, Any]
    #: With whatever else they take, such as dropping a shield.
    others: Mapping[KeyPath, Any]
    steps: float
    rating: Rating
    odds: Mapping[str, Interval]
    fights: int
    scenario: Scenario


@dataclass(frozen=True)
class SmallestChange:
    axes: Sequence[Axis]
    #: What each has now, where that is among its values or on its scale.
    now: Mapping[str, Any]
    target: str
    #: The least first, and so the fight as written.
    tried: Sequence[TriedChange]
    best: TriedChange
    outcome: str
    #: Whether some changes were passed over as surely too small or too large, and whether any that might fit are left.
    has_assumed: bool
    has_given_up: bool
    #: Why the rules would not have some of them.
    refused: Sequence[str]
    method: Method


def smallest_change(runner: Runner, baseline: Baseline, vary: Mapping[str, Any], target: str) -> SmallestChange:
    scenario = baseline.fights[0]
    vary = vary or dict.fromkeys(_usual_paths(baseline))
    axes = [axis_to_tune(scenario, name, values, least_count=0) for name, values in vary.items()]
    check_apart(axes)
    if (size := math.prod(len(axis.values) + 1 for axis in axes)) > _LARGEST_GRID:
        raise Refusal(f"These make {size:,} combinations, and the limit is {_LARGEST_GRID:,}. Give each a range.")
    return _ChangeSearch(runner, scenario, axes, target).finished()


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


def _as_read(scenario: Scenario) -> object:
    """Equal for two scenarios that differ only in spelling, or in stating what was the default."""
    sheets = {name: form.model_dump(warnings=False) for name, form in scenario.characters.items()}
    return (
        sheets,
        scenario.settings.model_dump(warnings=False),
        scenario.members,
        scenario.objectives,
        scenario.distance,
        scenario.max_rounds,
    )


def _offsets(scenario: Scenario, axis: Axis) -> tuple[Any, list[float] | None]:
    """The value that it has now, and how many steps up or down each of its values is; None if they have no order."""
    scale, as_it_is = scale_of(scenario, axis.path), _as_read(scenario)
    ladder = list(scale.values) if scale and scale.ordered and all(each in scale.values for each in axis.values) else []
    written = scenario.distance if axis.path == ("distance",) else scenario.written(axis.path)
    with suppress(TypeError, ValueError):
        written = int(written)
    is_numeric = all(isinstance(each, int | float) for each in axis.values)
    now = None
    for value in [*[written] * (is_numeric and isinstance(written, int)), *axis.values, *ladder, *[0] * is_numeric]:
        with suppress(Refusal):
            if _as_read(scenario.changed({axis.path: value})) == as_it_is:
                now = value
                break
    if now is not None and now in ladder:
        return now, [ladder.index(value) - ladder.index(now) for value in axis.values]
    if now is not None and is_numeric:
        step = min((high - low for low, high in pairwise(sorted(axis.values))), default=1)
        return now, [(value - now) / step for value in axis.values]
    return now, None


class _ChangeSearch:
    """A cell has a place on each axis, of which 0 leaves that path as it is."""

    def __init__(self, runner: Runner, scenario: Scenario, axes: Sequence[Axis], target: str) -> None:
        self.runner, self.scenario, self.axes, self.target = runner, scenario, axes, target
        self.aim, self.thresholds = RATINGS.index(target), thresholds_of(scenario)
        found = [_offsets(scenario, axis) for axis in axes]
        self.now = {axis.name: now for axis, (now, _) in zip(axes, found, strict=True)}
        self.is_ordered = np.array([offsets is not None for _, offsets in found])
        self.values, lines = [], []
        for axis, (now, offsets) in zip(axes, found, strict=True):
            others = [at for at, value in enumerate(axis.values) if value != now]
            self.values.append([None, *(axis.values[at] for at in others)])
            lines.append(np.array([0, *(offsets[at] if offsets else at + 1 for at in others)], float))
        self.cells = np.indices(tuple(map(len, lines))).reshape(len(axes), -1).T
        self.offsets = np.column_stack([line[places] for line, places in zip(lines, self.cells.T, strict=True)])
        self.steps = np.where(self.is_ordered, abs(self.offsets), self.offsets > 0).sum(axis=1)
        self.is_open = np.ones(len(self.cells), bool)
        self.tried: dict[int, TriedChange] = {}
        self.refused: list[str] = []
        self.samples: list[Sample] = []
        #: For each axis, the gravity that a step up adds; 0 if that is unknown.
        self.slopes = np.zeros(len(axes))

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
        return SmallestChange(
            self.axes, self.now, self.target, changes, best, outcome, has_assumed, bool(len(left)), self.refused, method
        )

    def _miss(self, change: TriedChange) -> float:
        return abs(change.rating.gravity - self.aim - 0.5) + len(RATINGS) * (change.rating.word == STALEMATE)

    def _fitting(self) -> list[TriedChange]:
        fitting = (each for each in self.tried.values() if each.rating.word == self.target and each.rating.is_clear)
        return sorted(fitting, key=lambda change: (change.steps, len(change.values), self._miss(change)))

    def _try(self, cells: Sequence[int] | ndarray) -> None:
        """One that the rules refuse, such as a side with nobody on it, is passed over."""
        ready = {}
        for at in (int(at) for at in cells if self.is_open[at]):
            self.is_open[at] = False
            moved = [n for n, place in enumerate(self.cells[at]) if place]
            axes, values = [self.axes[n] for n in moved], [self.values[n][self.cells[at, n]] for n in moved]
            try:
                ready[at] = axes, values, Cell(variant(self.scenario, axes, values)[0])
            except Refusal as refusal:
                self.refused += [str(refusal)] * (0 not in values)
        samples = self.runner.settle([chances(cell, MEASURES) for *_, cell in ready.values()])
        self.samples += samples
        for (at, (axes, values, cell)), sample in zip(ready.items(), samples, strict=True):
            chance: Callable[[str], Interval] = partial(sample.chance, cell)
            edits = legal_edits(self.scenario, axes, values)[0]
            self.tried[at] = TriedChange(
                {axis.name: value for axis, value in zip(axes, values, strict=True)},
                {path: value for path, value in edits.items() if all(path != axis.path for axis in axes)},
                float(self.steps[at]),
                rate(chance, self.thresholds),
                {name: chance(name) for name in (*MEASURES, "win")},
                sample.fights,
                cell.scenario,
            )

    def _find_slopes(self) -> None:
        """From the nearest value each way; or where those show nothing, from ever further ones."""
        for axis in np.flatnonzero(self.is_ordered):
            line = np.flatnonzero((np.delete(self.cells, axis, axis=1) == 0).all(axis=1))[1:]
            line = line[np.argsort(abs(self.offsets[line, axis]), kind="stable")]
            ways = [own for sign in (1, -1) if len(own := line[sign * self.offsets[line, axis] > 0])]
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
        left = self.is_open & (self.steps < min((each.steps for each in self._fitting()), default=np.inf))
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
