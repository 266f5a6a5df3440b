"""What the pages that look for the smallest change have in common."""

from collections.abc import Mapping, Sequence
from typing import Any

from worldwalker_sim.analysis.balance.axes import label
from worldwalker_sim.analysis.balance.change_grid import ChangeGrid, GridChange
from worldwalker_sim.report import numbers
from worldwalker_sim.report.page import PageColumn, Row

_STEP = "A step is one more or fewer, one level of a ladder, one stride of a range, or any other change of a value."


def said(grid: ChangeGrid, change: GridChange) -> str:
    axes = (axis for axis in grid.axes if axis.name in change.values)
    return ", ".join(f"{axis.title} to {label(change.values[axis.name])}" for axis in axes) or "as written"


def moves(grid: ChangeGrid, change: GridChange) -> str:
    """With what each path was before. It is empty for no change."""
    before = {name: "" if now is None else f" from {label(now)}" for name, now in grid.now.items()}
    moved = (axis for axis in grid.axes if axis.name in change.values)
    return numbers.listed(f"{axis.title}{before[axis.name]} to {label(change.values[axis.name])}" for axis in moved)


def row(grid: ChangeGrid, change: GridChange) -> dict[str, Any]:
    values = {name: label(change.values.get(name, now)) for name, now in grid.now.items()}
    return values | {"change": said(grid, change), "steps": change.steps}


def columns(rows: Sequence[Row]) -> list[PageColumn]:
    digits = 0 if all(each["steps"] % 1 == 0 for each in rows) else 1
    return [PageColumn("change", "Change"), PageColumn("steps", "Steps", "number", digits=digits)]


def to_play(changes: Mapping[str, Any]) -> list[str]:
    flags = " ".join(f'--set "{path}={label(value)}"' for path, value in changes.items())
    return [f"To play it: {flags}"] * bool(flags)


def notes(figure: str, has_assumed: bool) -> list[str]:
    return [_STEP] + [
        f"The search took each path to move {figure} one way, and passed over what that ruled out."
    ] * has_assumed


def warnings(grid: ChangeGrid, tried: int, has_given_up: bool) -> list[str]:
    refused = [f"{numbers.counted(len(grid.refused), 'change')} could not be played. {why}" for why in grid.refused[:1]]
    return [f"The search stopped after {tried} changes. Narrow the ranges to be sure."] * has_given_up + refused
