"""Changing who is in the fight, and where they stand.

A row is given by its number and its character, since an edit that was made just before may have moved it.
"""

from collections.abc import Sequence
from typing import Any

from worldwalker_sim.api.editor.opened import OpenScenario
from worldwalker_sim.api.editor.sides import EditedSide, SideRow, Square, rows_of, sides_of, write_sides
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import quoted


def join(scenario: OpenScenario, side: int, name: str) -> None:
    """One more of a character."""
    sides = sides_of(scenario)
    if row := next((row for row in sides[side].rows if row.character == name and "arrives" not in row.keys), None):
        row.change("count", row.count + 1)
    else:
        sides[side].rows.append(SideRow(name))
    write_sides(scenario, sides, sides[side])


def change_row(scenario: OpenScenario, side: int, row: int, name: str, key: str, value: Any) -> None:
    sides = sides_of(scenario)
    _row(sides[side], row, name).change(key, value[0] if isinstance(value, list) and len(value) == 1 else value)
    write_sides(scenario, sides, sides[side])


def leave(scenario: OpenScenario, side: int, row: int, name: str) -> None:
    """Its sheet stays in the file."""
    sides = sides_of(scenario)
    leaving = _row(sides[side], row, name)
    sides[side].rows = [each for each in sides[side].rows if each is not leaving]
    write_sides(scenario, sides, sides[side])


def place(scenario: OpenScenario, side: int, row: int, name: str, copy: int, square: Square) -> None:
    sides = sides_of(scenario)
    placed = _row(sides[side], row, name)
    placed.place([square if number == copy else old for number, old in enumerate(placed.squares)])
    write_sides(scenario, sides, sides[side])


def choose_map(scenario: OpenScenario, path: Sequence[str | int], value: str | None) -> None:
    """Squares that were given on the old map mean nothing on the new."""
    sides = sides_of(scenario)
    on_it = [side for side in sides if path[0] != "day" or side.path[:2] == tuple(path[:2])]
    placed = [side for side in on_it if any("at" in row.keys for row in side.rows)]
    for row in (row for side in placed for row in side.rows if "at" in row.keys):
        row.place([])
    scenario.put(tuple(path), value)
    if placed:
        write_sides(scenario, sides, *placed)


def replace_foes(scenario: OpenScenario, side: int, foes: list[Any]) -> None:
    """With a line-up that `build` found."""
    sides = sides_of(scenario)
    sides[side].rows, sides[side].is_by_name = rows_of(foes, scenario.draft), False
    write_sides(scenario, sides, sides[side])


def add_encounter(scenario: OpenScenario) -> None:
    """It has no foes yet. Those of a single fight become the first encounter of the day."""
    sides, day = sides_of(scenario), scenario.draft.written.get("day", ())
    if not day:
        if sides[2:]:
            raise Refusal("A day has two sides at a time, and this fight has more.")
        write_sides(scenario, sides, *sides)
        scenario.put(sides[1].path, None)
        scenario.put(("day",), [{"foes": sides[1].as_written()}])
    elif sides[1].path[0] == "sides":
        raise Refusal("This day's foes are under `sides`. Add the encounter in the file's text.")
    scenario.put(("day", len(day) or 1), {"foes": []})


def _row(side: EditedSide, number: int, name: str) -> SideRow:
    if found := next((row for row in (*side.rows[number : number + 1], *side.rows) if row.character == name), None):
        return found
    raise Refusal(f"{quoted(name)} is no longer on that side.")
