"""A chart shows levels and numbers from the lowest up, in whatever order they were typed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from worldwalker_sim.analysis.balance.axes import Axis, InStep, scale_of
from worldwalker_sim.analysis.balance.sweep import Sweep
from worldwalker_sim.scenario.model import Scenario


def ladder_order(scenario: Scenario, axis: Axis, values: Sequence[Any]) -> list[int] | None:
    """The numbers of these values of the axis, in order. None if they have no order, as weapons have none."""
    if axis.ordered:
        return list(range(len(values)))
    scale = scale_of(scenario, axis.path)
    ladder = list(scale.values) if scale and scale.ordered else []
    places = [_place(value[0] if isinstance(value, InStep) else value, ladder) for value in values]
    known = [place for place in places if place is not None]
    return sorted(range(len(values)), key=known.__getitem__) if len(known) == len(values) else None


def _place(value: Any, ladder: list[Any]) -> float | None:
    """A level with a modifier, such as Good+M, is next to that level."""
    if value in ladder:
        return ladder.index(value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    for sign, step in (("+", 0.3), ("-", -0.3)):
        if (level := str(value).partition(sign)[0].strip()) in ladder:
            return ladder.index(level) + step
    return None


def in_ladder_order(found: Sweep) -> Sweep:
    axes, orders = [], []
    for axis in found.axes:
        order = ladder_order(found.scenario, axis, axis.values)
        axes.append(replace(axis, values=[axis.values[at] for at in order], ordered=True) if order else axis)
        orders.append(order or range(len(axis.values)))
    points = dict(zip(product(*(range(len(axis.values)) for axis in axes)), found.points, strict=True))
    return replace(found, axes=axes, points=[points[cell] for cell in product(*orders)])
