"""The sides as rows that can be edited one by one: a row for each entry, as it was typed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from worldwalker_sim.api.editor.opened import OpenScenario
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.loading import unchecked
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.draft import Draft
from worldwalker_sim.scenario.names import fold, match
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.rewriting import as_written
from worldwalker_sim.scenario.scalars import read_whole
from worldwalker_sim.scenario.sides import ANY_SQUARE, Group, counted, is_plain, name_for_foes, side_entries, squares_in
from worldwalker_sim.scenario.tree import KeyPath, plain, value_at

Square = list[int] | None


@dataclass
class SideRow:
    character: str
    #: The keys of `Group`, as typed.
    keys: dict[str, Any] = field(default_factory=dict)
    #: Its name and details as they were written, until it is changed.
    written: tuple[Any, Any] | None = None

    @property
    def count(self) -> int:
        with suppress(Refusal):
            return read_whole(self.keys.get("count", 1), 0, limits.COMBATANTS)
        return 0

    @property
    def squares(self) -> list[Square]:
        """One for each copy."""
        given: list[Square] = []
        with suppress(Refusal):
            far = limits.DISTANCE
            given = [
                pair and [read_whole(part, -far, far) for part in pair] for pair in squares_in(self.keys.get("at"))
            ]
        return [*given, *[None] * self.count][: self.count]

    def change(self, key: str, value: Any) -> None:
        squares, self.written = self.squares, None
        self.keys = {known: item for known, item in {**self.keys, key: value}.items() if item not in (None, [])}
        if key == "count" and self.count:
            self.place([*squares, *[None] * self.count][: self.count])

    def place(self, squares: list[Square]) -> None:
        each = [square or ANY_SQUARE for square in squares] if any(squares) else None
        self.change("at", each[0] if each and not each[1:] else each)

    def entry(self, in_a_list: bool) -> tuple[Any, Any]:
        if self.written:
            return self.written
        count = str(self.keys.get("count", 1))
        if self.keys.keys() - {"count"}:
            return self.character, {key: value for key, value in self.keys.items() if (key, count) != ("count", "1")}
        if in_a_list and is_plain(self.character) and count == str(self.count):
            return self.character + f" x{count}" * (count != "1"), None
        return self.character, count


@dataclass
class EditedSide:
    path: KeyPath
    name: str
    rows: list[SideRow]
    is_by_name: bool = False
    #: In a day, which encounter's foes these are.
    encounter: int = 0

    def as_written(self) -> Any:
        names = [fold(row.character) for row in self.rows]
        if self.is_by_name and self.rows and len(set(names)) == len(names):
            return dict(row.entry(in_a_list=False) for row in self.rows)
        entries = (row.entry(in_a_list=True) for row in self.rows)
        return [name if details is None else {name: details} for name, details in entries]


def sides_of(scenario: OpenScenario) -> list[EditedSide]:
    """At least two. A file that names none is a party, with nobody to fight yet."""
    draft = scenario.draft
    in_force = dict(draft.written.get("sides") or {"Party": _party(scenario)})
    sides = [_side(scenario, ("sides", name), name, groups) for name, groups in in_force.items()]
    for number, encounter in enumerate(draft.written.get("day", ())):
        if "foes" in encounter:
            name = str(encounter.get("name") or f"Encounter {number + 1}")
            sides.append(_side(scenario, ("day", number, "foes"), name, encounter["foes"]))
            sides[-1].encounter = number
    name = name_for_foes(in_force)
    return sides if sides[1:] else [*sides, EditedSide(("sides", name), name, [])]


def write_sides(scenario: OpenScenario, sides: list[EditedSide], *changed: EditedSide) -> None:
    """Those that the file only implied, or took from another, are written too, so that they stay as they are."""
    if scenario.unread_files and scenario.get("sides") is None:
        raise Refusal("Who is in the party depends on a file that cannot be read. Mend that first.")
    for side in sides:
        # An empty party must keep its place before the foes.
        is_needed = side.rows or (changed and side is sides[0])
        is_implied = is_needed and side.path[0] == "sides" and scenario.get(*side.path) is None
        if any(side is each for each in changed) or is_implied:
            scenario.put(side.path, side.as_written())
    order = [str(side.path[1]) for side in sides if side.path[0] == "sides"]
    if written := scenario.get("sides"):
        in_order = sorted(written, key=lambda name: order.index(match(name, order) or order[-1]))
        scenario.put(("sides",), {name: written[name] for name in in_order})


def rows_of(written: Any, draft: Draft) -> list[SideRow]:
    resolver, rows = draft.resolver(Problems()), []
    for name, details, _ in side_entries(written):
        character, count = str(name), None
        with suppress(Refusal):
            character, count = counted(character, resolver.lookup)
        given = details if isinstance(details, Mapping) else {"count": details}
        keys = {Group.key_for(key) or key: value for key, value in given.items() if value is not None}
        rows.append(
            SideRow(character, as_written({"count": 1 if count is None else count} | keys), (name, plain(details)))
        )
    return rows


def _side(scenario: OpenScenario, path: KeyPath, name: str, groups: Mapping[str, Any]) -> EditedSide:
    written = scenario.get(*path)
    rows = rows_of(written, scenario.draft)
    if {row.character for row in rows} >= groups.keys():
        return EditedSide(path, name, rows, isinstance(written, Mapping))
    rows = [SideRow(row.character, row.keys) for row in rows_of(plain(groups), scenario.draft)]
    return EditedSide(path, name, rows)


def _party(scenario: OpenScenario) -> Mapping[str, Any]:
    with suppress(Refusal):
        return value_at(unchecked(scenario.path, with_a_foe=True).written, ("sides", "Party")) or {}
    return {}
