"""The odds in every cell of a grid."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from operator import is_not
from typing import Any

from worldwalker_sim.analysis.balance.axes import MOST_CELLS, Axis, label, read_axis
from worldwalker_sim.analysis.balance.cells import Cell
from worldwalker_sim.analysis.balance.measures import LENGTHS, endings_of, find_measure
from worldwalker_sim.analysis.balance.pricing import starting_from, widening
from worldwalker_sim.analysis.balance.runner import Method, Runner, chances
from worldwalker_sim.analysis.deadliness import rate, thresholds_of
from worldwalker_sim.analysis.intervals import Interval, Z
from worldwalker_sim.analysis.rehearsal import RehearsalRequest
from worldwalker_sim.engine.tally import MEASURES
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.options import Edits
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import quoted


@dataclass(frozen=True)
class Point:
    #: One for each axis.
    values: tuple[Any, ...]
    #: By measure.
    figures: Mapping[str, Interval]
    rating: str
    fights: int
    note: str

    @property
    def labels(self) -> tuple[Any, ...]:
        return tuple(map(label, self.values))


@dataclass(frozen=True)
class Sweep:
    scenario: Scenario
    axes: Sequence[Axis]
    measure: str
    #: The last axis varies fastest.
    points: Sequence[Point]
    method: Method
    #: A cell for each way in which some start, and each objective.
    starts: Sequence[Scenario]


def sweep(
    runner: Runner, scenario: Scenario, vary: Mapping[str, Any], measure: str = "win", may_be_quick: bool = False
) -> Sweep:
    """If it `may_be_quick`, a rough one's rehearsals start from the scenario's. The intervals allow for that."""
    axes = _axes(scenario, vary)
    grid = list(product(*(axis.values for axis in axes)))
    cells, notes, starts = [], [], dict[object, Scenario]()
    for values in grid:
        # Trying each value once finds nearly every mistake before the first fight.
        is_new = sum(map(is_not, values, grid[0])) <= 1
        varied, note = variant(scenario, axes, values, is_new)
        cells.append(Cell(varied))
        waves = frozenset((member.character, member.arrives, member.leaves) for member in varied.members)
        starts.setdefault((varied.distance, varied.formations[0].map, varied.objectives, waves), varied)
        is_moved = varied.distance != scenario.distance and not varied.formations[0].is_stated
        moved = f"the default distance is {varied.distance}" if is_moved else ""
        notes.append("; ".join(filter(None, (note, moved))))
    fights = [scenario, *starts.values()]
    measure = find_measure(measure, fights)
    names = [*MEASURES, "defeat", *LENGTHS, *endings_of(fights)]
    if is_quick := may_be_quick and runner.effort.is_rough and bool(scenario.knobs):
        cells = [starting_from(RehearsalRequest(scenario), cell) for cell in cells]
    samples = runner.settle([chances(cell, ("win", measure)) for cell in cells])
    points = [
        Point(
            values,
            {name: sample.figure(cell, name, Z * widening(sample) if is_quick else Z) for name in names},
            rate(partial(sample.chance, cell), thresholds_of(cell.scenario)).word,
            sample.fights,
            note,
        )
        for values, cell, sample, note in zip(grid, cells, samples, notes, strict=True)
    ]
    return Sweep(scenario, axes, measure, points, runner.method(samples), list(starts.values()))


def legal_edits(scenario: Scenario, axes: Sequence[Axis], values: Sequence[Any]) -> tuple[Edits, str]:
    edits = {path: each for axis, value in zip(axes, values, strict=True) for path, each in axis.edits(value).items()}
    return ruleset_of(scenario).options.made_legal(scenario, edits)


def variant(
    scenario: Scenario, axes: Sequence[Axis], values: Sequence[Any], check: bool = True
) -> tuple[Scenario, str]:
    """The scenario with one value on each axis, and a note of anything else that had to change."""
    pairs = list(zip(axes, values, strict=True))
    try:
        edits, note = legal_edits(scenario, axes, values)
        varied = scenario.changed(edits)
        # Claims that are put to the panel need none.
        if scenario.members:
            varied.require_sides()
        if check:
            scenario.ruleset.check(varied)
    except Refusal as refusal:
        where = ", ".join(f"{axis.name} = {quoted(label(value))}" for axis, value in pairs)
        raise Refusal(f"With {where}: {refusal}") from None
    return varied, note


def check_apart(axes: Sequence[Axis]) -> None:
    paths = [each for axis in axes for each in axis.paths.items()]
    for at, (name, path) in enumerate(paths):
        if twin := next((earlier for earlier, other in paths[:at] if other[: len(path)] == path), None):
            raise Refusal(f"{quoted(name)} would overwrite {quoted(twin)}. Keep one.")


def _axes(scenario: Scenario, vary: Mapping[str, Any]) -> list[Axis]:
    if not vary:
        first = scenario.members[0].character
        raise Refusal(f'Say what to vary, as in --vary "{first}.weapon=all", or give the scenario a `sweep:` section.')
    axes = [read_axis(scenario, name, values) for name, values in vary.items()]
    check_apart(axes)
    if (size := math.prod(len(axis.values) for axis in axes)) > MOST_CELLS:
        raise Refusal(f"This grid has {size:,} cells, and the limit is {MOST_CELLS:,}. Vary fewer values.")
    return axes
