"""Every way to change some paths at once, and how large each change is."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy import ndarray

from worldwalker_sim.analysis.balance.axes import Axis, scale_of, value_now
from worldwalker_sim.analysis.balance.sweep import check_apart, legal_edits, variant
from worldwalker_sim.analysis.balance.tune import axis_to_tune
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import fold
from worldwalker_sim.scenario.tree import KeyPath

_LARGEST = 500_000


@dataclass(frozen=True)
class GridChange:
    #: By the name of the axis.
    values: Mapping[str, Any]
    #: The same by each path as it was typed; and whatever else they take, such as dropping a shield.
    settings: Mapping[str, Any]
    others: Mapping[KeyPath, Any]
    steps: float
    scenario: Scenario


class ChangeGrid:
    """A cell has a place on each axis, of which 0 leaves that path as it is. Cell 0 is the scenario as written."""

    def __init__(self, scenario: Scenario, vary: Mapping[str, Any]) -> None:
        self.scenario = scenario
        self.axes = axes = [axis_to_tune(scenario, name, values, least_count=0) for name, values in vary.items()]
        check_apart(axes)
        if (size := math.prod(len(axis.values) + 1 for axis in axes)) > _LARGEST:
            raise Refusal(f"These make {size:,} combinations, and the limit is {_LARGEST:,}. Give each a range.")
        found = [_offsets(scenario, axis) for axis in axes]
        #: What each has now, where that is among its values or on its scale.
        self.now = {axis.name: now for axis, (now, _) in zip(axes, found, strict=True)}
        self.is_ordered = np.array([offsets is not None for _, offsets in found])
        self._values, lines = [], []
        for axis, (now, offsets) in zip(axes, found, strict=True):
            others = [at for at, value in enumerate(axis.values) if value != now]
            self._values.append([None, *(axis.values[at] for at in others)])
            lines.append(np.array([0, *(offsets[at] if offsets else at + 1 for at in others)], float))
        self.cells = np.indices(tuple(map(len, lines))).reshape(len(axes), -1).T
        #: Cells by axes: how many steps up or down each goes.
        self.offsets = np.column_stack([line[places] for line, places in zip(lines, self.cells.T, strict=True)])
        self.steps = np.where(self.is_ordered, abs(self.offsets), self.offsets > 0).sum(axis=1)
        #: Which have not been `taken`; and why the rules would not have some that were.
        self.is_open = np.ones(len(self.cells), bool)
        self.refused: list[str] = []

    def taken(self, cells: Iterable[int]) -> dict[int, GridChange]:
        """Those taken before are passed over, and so are those that the rules refuse, such as an empty side."""
        changes = {}
        for at in (int(at) for at in cells if self.is_open[at]):
            self.is_open[at] = False
            moved = [n for n, place in enumerate(self.cells[at]) if place]
            axes, values = [self.axes[n] for n in moved], [self._values[n][self.cells[at, n]] for n in moved]
            try:
                varied = variant(self.scenario, axes, values)[0]
            except Refusal as refusal:
                self.refused += [str(refusal)] * (0 not in values)
                continue
            pairs, paths = list(zip(axes, values, strict=True)), [path for axis in axes for path in axis.paths.values()]
            changes[at] = GridChange(
                {axis.name: value for axis, value in pairs},
                {name: each for axis, value in pairs for name, each in axis.settings(value).items()},
                {
                    path: value
                    for path, value in legal_edits(self.scenario, axes, values)[0].items()
                    if path not in paths
                },
                float(self.steps[at]),
                varied,
            )
        return changes

    def ways_along(self, axis: int) -> list[ndarray]:
        """The cells that change only this axis, upward and downward, each the nearest first."""
        line = np.flatnonzero((np.delete(self.cells, axis, axis=1) == 0).all(axis=1))[1:]
        line = line[np.argsort(abs(self.offsets[line, axis]), kind="stable")]
        return [own for sign in (1, -1) if len(own := line[sign * self.offsets[line, axis] > 0])]


def as_read(scenario: Scenario) -> object:
    """Equal for two scenarios that differ only in spelling, or in stating what was the default."""
    return (
        {name: form.model_dump(warnings=False) for name, form in scenario.characters.items()},
        scenario.settings.model_dump(warnings=False),
        [each.settings for each in scenario.day],
        scenario.members,
        scenario.objectives,
        scenario.distance,
        scenario.max_rounds,
        scenario.rehearses,
        scenario.written("budget"),
    )


def _offsets(scenario: Scenario, axis: Axis) -> tuple[Any, list[float] | None]:
    """The value that it has now, and how many steps up or down each of its values is; None if they have no order."""
    scale = scale_of(scenario, axis.path)
    ladder = list(scale.values) if scale and scale.ordered and all(each in scale.values for each in axis.values) else []
    is_numeric = all(isinstance(each, int | float) for each in axis.values)
    now = _now(scenario, axis, [*axis.values, *ladder, *[0] * is_numeric])
    if now is not None and now in ladder:
        return now, [ladder.index(value) - ladder.index(now) for value in axis.values]
    if now is not None and is_numeric:
        # Only a range has a stride. From 1 to 9 is eight steps, even if nothing between them is on offer.
        gaps = [round(high - low, 9) for low, high in pairwise(sorted(axis.values))]
        step = gaps[0] if gaps[1:] and len(set(gaps)) == 1 else min([1, *gaps])
        return now, [(value - now) / step for value in axis.values]
    return now, None


def _now(scenario: Scenario, axis: Axis, values: list[Any]) -> Any:
    """The one of these that would change nothing; or a number that the scenario or the rulebook gives."""
    stated = {fold(str(value_now(scenario, path))).removeprefix("+") for path in axis.paths.values()}
    if len(stated) == 1 and "none" not in stated:
        named = {fold(str(value)).removeprefix("+"): value for value in values if isinstance(value, str | int)}
        if (word := stated.pop()) in named:
            return named[word]
        with suppress(ValueError):
            return int(word.replace("−", "-"))
    as_it_is = as_read(scenario)
    for value in values:
        with suppress(Refusal):
            if as_read(scenario.changed(axis.edits(value))) == as_it_is:
                return value
    # A figure of a built-in that the rulebook leaves out is 0.
    is_left_out = axis.path[0] in ("changes", *scenario.ruleset.changeable) and stated == {"none"}
    return next((value for value in values if is_left_out and value in (0, "0")), None)
