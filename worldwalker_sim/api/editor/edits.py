"""What each thing that a user can do in a form does to the scenario."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from worldwalker_sim.api.editor.opened import OpenScenario
from worldwalker_sim.api.editor.sides import EditedSide, SideRow, Square, rows_of, sides_of, write_sides
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.scenario import file_access, limits
from worldwalker_sim.scenario.based_on import NO_BASE, base_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import fold, match, quoted, tidy
from worldwalker_sim.scenario.problems import Mistakes
from worldwalker_sim.scenario.rewriting import as_written, data_of
from worldwalker_sim.scenario.tree import KeyPath, from_python, key_in, plain, value_at

#: Where a character or a side may be named, besides under `sides` and `day`.
_MENTIONS = ("objective", "morale", "surprised")


def edited(path: Path, action: str, details: Mapping[str, Any]) -> str:
    """The file's text after one of `ACTIONS`."""
    scenario = OpenScenario(path)
    ACTIONS[action](scenario, **plain(from_python(details)))
    return scenario.text()


def with_a_foe(path: Path) -> str:
    """The file's text for `build`, which replaces the second side but cannot read one that is empty."""
    scenario = OpenScenario(path)
    foes = sides_of(scenario)[1]
    if not foes.rows and scenario.get(*foes.path) is not None:
        _join(scenario, 1, scenario.game.stand_ins[0])
    return scenario.text()


def _set(
    scenario: OpenScenario, path: Sequence[str | int], value: Any = None, is_yaml: bool = False, first: Any = None
) -> None:
    """`first` is a shorter path with its value, which the change starts from."""
    if first:
        scenario.put(tuple(first[0]), first[1])
    if is_yaml and value and value.lstrip()[:1] in ("[", "{"):
        try:
            value = data_of(value)
        except Mistakes as mistakes:
            raise Refusal(mistakes.problems[0].message) from None
    if path[0] == "characters" and path[2:]:
        _set_on_a_sheet(scenario, str(path[1]), tuple(path[2:]), value)
    else:
        scenario.put(tuple(path), value if value != [] else None)
    if path[0] == "changes":
        _drop_if_empty(scenario, tuple(path[:3]))


def _drop_if_empty(scenario: OpenScenario, path: KeyPath) -> None:
    if scenario.get(*path) == {}:
        scenario.put(path, None)


def _set_on_a_sheet(scenario: OpenScenario, name: str, keys: KeyPath, value: Any) -> None:
    game, sides, sheet = scenario.game, sides_of(scenario), ("characters", name)
    field, is_new = scenario.fields.inner("characters").inner(name), scenario.get(*sheet) is None
    before = field.in_full(scenario.get(*sheet)) or {}
    inherited = value_at(_sheet_of(scenario, name), keys[:1])
    # Under another character's name a group replaces the base's whole, and a list always does.
    is_replacing = base_of(before) not in (None, fold(name)) or field.inner(keys[0]).kind == "list"
    if keys[1:] and keys[0] not in before and inherited is not None and is_replacing:
        scenario.put((*sheet, keys[0]), plain(inherited))
    scenario.put((*sheet, *keys), value)
    after = field.in_full(scenario.get(*sheet)) or {}
    # A weapon and an attack skill would otherwise turn a change to a built-in into a sheet of its own, and back.
    if keys != ("based_on",) and base_of(after) is None and game.is_whole(before) != game.is_whole(after):
        base = value_at(scenario.draft.own, (name, "based_on")) or match(name, game.built_in_characters())
        if base and key_in(scenario.draft.library, name) is None:
            scenario.put((*sheet, "based_on"), base if game.is_whole(after) else NO_BASE)
    if not after and match(name, [*scenario.draft.library, *game.built_in_characters()]):
        scenario.put(sheet, None)
    if is_new:
        write_sides(scenario, sides)


def _sheet_of(scenario: OpenScenario, name: str) -> Any:
    return value_at(scenario.draft.written, ("characters", name))


def _join(scenario: OpenScenario, side: int, name: str) -> None:
    """One more of a character."""
    sides = sides_of(scenario)
    if row := next((row for row in sides[side].rows if row.character == name and "arrives" not in row.keys), None):
        row.change("count", row.count + 1)
    else:
        sides[side].rows.append(SideRow(name))
    write_sides(scenario, sides, sides[side])


def _change_row(scenario: OpenScenario, side: int, row: int, key: str, value: Any) -> None:
    sides = sides_of(scenario)
    sides[side].rows[row].change(key, value[0] if isinstance(value, list) and len(value) == 1 else value)
    write_sides(scenario, sides, sides[side])


def _leave(scenario: OpenScenario, side: int, row: int) -> None:
    """Its sheet stays in the file."""
    sides = sides_of(scenario)
    del sides[side].rows[row]
    write_sides(scenario, sides, sides[side])


def _place(scenario: OpenScenario, side: int, row: int, copy: int, square: Square) -> None:
    sides = sides_of(scenario)
    squares = sides[side].rows[row].squares
    squares[copy] = square
    sides[side].rows[row].place(squares)
    write_sides(scenario, sides, sides[side])


def _choose_map(scenario: OpenScenario, path: Sequence[str | int], value: str | None) -> None:
    """Squares that were given on the old map mean nothing on the new."""
    sides = sides_of(scenario)
    on_it = [side for side in sides if path[0] != "day" or side.path[:2] == tuple(path[:2])]
    placed = [side for side in on_it if any("at" in row.keys for row in side.rows)]
    for row in (row for side in placed for row in side.rows if "at" in row.keys):
        row.place([])
    scenario.put(tuple(path), value)
    if placed:
        write_sides(scenario, sides, *placed)


def _replace_foes(scenario: OpenScenario, foes: list[Any]) -> None:
    """With a line-up that `build` found, which is for a single fight."""
    sides = [side for side in sides_of(scenario) if side.path[0] == "sides"]
    if not sides[1:]:
        name = "Enemies" if match("Foes", [sides[0].name]) else "Foes"
        sides.append(EditedSide(("sides", name), name, []))
    sides[1].rows, sides[1].is_by_name = rows_of(foes, scenario.draft), False
    scenario.put(("day",), None)
    write_sides(scenario, sides, sides[1])


def _new_character(scenario: OpenScenario, side: int, name: str, base: str = "") -> None:
    sides, name = sides_of(scenario), _free_name(name, scenario.names())
    scenario.put(("characters", name), {"based_on": base or NO_BASE})
    sides[side].rows.append(SideRow(name))
    write_sides(scenario, sides, sides[side])


def _delete_character(scenario: OpenScenario, name: str) -> None:
    write_sides(scenario, sides_of(scenario))
    scenario.put(("characters", name), None)


def _rename_character(scenario: OpenScenario, name: str, to: str) -> None:
    """One that is not the file's own gets a sheet that is based on it."""
    sides, others = sides_of(scenario), scenario.names()
    to, sheets = _free_name(to, [other for other in others if other != name]), scenario.get("characters") or {}
    base = value_at(scenario.draft.own, (name, "based_on"))
    if (key := key_in(sheets, name)) is not None:
        scenario.put(("characters",), {to if each == key else each: sheet for each, sheet in sheets.items()})
    if base or key is None:
        scenario.put(("characters", to, "based_on"), base or name)
    for other in sheets:
        if other != key and base_of(sheets[other]) == fold(name):
            scenario.put(("characters", other, "based_on"), to)
    changed = [side for side in sides if any(row.character == name for row in side.rows)]
    for side in changed:
        side.rows = [SideRow(to, row.keys) if row.character == name else row for row in side.rows]
    write_sides(scenario, sides, *changed)
    _rename_mentions(scenario, name, to)


def _rename_side(scenario: OpenScenario, side: int, to: str) -> None:
    sides = sides_of(scenario)
    name, to = sides[side].name, _free_name(to, [each.name for each in sides if each is not sides[side]])
    if sides[side].path[0] == "day":
        scenario.put((*sides[side].path[:2], "name"), to)
        return
    write_sides(scenario, sides, sides[side])
    scenario.put(
        ("sides",), {to if fold(key) == fold(name) else key: each for key, each in scenario.get("sides").items()}
    )
    _rename_mentions(scenario, name, to)


def _rename_mentions(scenario: OpenScenario, name: str, to: str) -> None:
    def renamed(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {renamed(key): renamed(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(renamed, value))
        return to if isinstance(value, str) and fold(value) == fold(name) else value

    holders: list[KeyPath] = [(), *(("day", number) for number in range(len(scenario.draft.written.get("day", ()))))]
    for path in ((*holder, key) for holder in holders for key in _MENTIONS):
        if (written := scenario.get(*path)) != renamed(written):
            scenario.put(path, renamed(written))


def _apply(scenario: OpenScenario, changes: Mapping[str, Any]) -> None:
    """Paths and values as `--set` takes them, such as those that `tune` finds."""
    tuned, sides = load(scenario.path, set=changes), sides_of(scenario)
    changed = []
    for path in (inner for short in changes for inner in tuned.for_each(tuned.path(short))):
        value = tuned.written(path)
        if side := next((side for side in sides if path[: len(side.path)] == side.path), None):
            name = str(path[len(side.path)])
            group = plain(tuned.written((*side.path, name)))
            side.rows = [row for row in side.rows if row.character != name]
            side.rows += [SideRow(name, as_written(group))] * bool(group["count"])
            changed.append(side)
        else:
            _set(scenario, path, value)
    if changed:
        write_sides(scenario, sides, *changed)
    with file_access.pretending(scenario.path, scenario.text().encode()):
        if _as_played(load(scenario.path)) != _as_played(tuned):
            raise Refusal("That change reaches further than one value of the file. Make it by hand.")


def _as_played(scenario: Scenario) -> Any:
    sheets = {member.character: scenario.characters[member.character] for member in scenario.members}
    rest = {key: value for key, value in scenario.stated.items() if key not in ("characters", "sides", "day")}
    return (
        sheets,
        sorted(scenario.members, key=lambda member: member.name),
        [each.settings for each in scenario.day],
        as_written(rest),
    )


def _new_entry(scenario: OpenScenario, kind: str, name: str, like: Mapping[str, Any]) -> None:
    """A piece of homebrew, which starts as a copy."""
    taken = [*scenario.game.changeable.get(kind, ()), *(scenario.draft.written.get(kind) or ())]
    scenario.put((kind, _free_name(name, taken)), like)


def _free_name(name: str, taken: Sequence[str]) -> str:
    if not 0 < len(name := " ".join(name.split())) <= limits.NAME_LETTERS or not tidy(name):
        raise Refusal(f"A name must have from 1 to {limits.NAME_LETTERS} letters.")
    if other := match(name, taken):
        raise Refusal(f"The name {quoted(other)} is taken. Choose another.")
    return name


ACTIONS: dict[str, Callable[..., None]] = {
    "set": _set,
    "join": _join,
    "change row": _change_row,
    "leave": _leave,
    "place": _place,
    "choose map": _choose_map,
    "replace foes": _replace_foes,
    "new character": _new_character,
    "delete character": _delete_character,
    "rename character": _rename_character,
    "rename side": _rename_side,
    "apply": _apply,
    "new entry": _new_entry,
}
