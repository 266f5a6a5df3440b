"""Making, renaming and deleting what has a name: characters, sides and homebrew."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from worldwalker_sim.api.editor.opened import OpenScenario
from worldwalker_sim.api.editor.sides import SideRow, sides_of, write_sides
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.based_on import NO_BASE, base_of
from worldwalker_sim.scenario.names import fold, match, quoted, tidy
from worldwalker_sim.scenario.outline import SECTIONS
from worldwalker_sim.scenario.rewriting import as_written
from worldwalker_sim.scenario.tree import KeyPath, key_in, value_at


def new_character(scenario: OpenScenario, side: int, name: str) -> None:
    sides, name = sides_of(scenario), _free_name(name, scenario.names())
    scenario.put(("characters", name), NO_BASE)
    sides[side].rows.append(SideRow(name))
    write_sides(scenario, sides, sides[side])


def delete_character(scenario: OpenScenario, name: str) -> None:
    write_sides(scenario, sides_of(scenario))
    scenario.put(("characters", name), None)


def new_entry(scenario: OpenScenario, kind: str, name: str, like: Mapping[str, Any]) -> None:
    """A piece of homebrew, which starts as a copy."""
    taken = [*scenario.game.changeable.get(kind, ()), *(scenario.draft.written.get(kind) or ())]
    scenario.put((kind, _free_name(name, taken)), like)


def rename_character(scenario: OpenScenario, name: str, to: str) -> None:
    """One that is not the file's own gets a sheet that is based on it."""
    sides, sheets = sides_of(scenario), scenario.get("characters") or {}
    to = _free_name(to, [other for other in scenario.names() if other != name])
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
    _keep_sheets(scenario, {name: to})
    _rename_mentions(scenario, name, to)
    if name in (scenario.get("sides") or ()) and key_in(scenario.get("sides"), to) is None:
        _rename_key(scenario, name, to)


def rename_side(scenario: OpenScenario, side: int, to: str) -> None:
    sides = sides_of(scenario)
    name, to = sides[side].name, _free_name(to, [each.name for each in sides if each is not sides[side]])
    if sides[side].path[0] == "day":
        scenario.put((*sides[side].path[:2], "name"), to)
        return
    write_sides(scenario, sides, sides[side])
    _rename_key(scenario, name, to)
    if not match(name, scenario.draft.own):
        _rename_mentions(scenario, name, to)


def _rename_key(scenario: OpenScenario, side: str, to: str) -> None:
    for path in (("sides",), *_in_each_encounter(scenario, "morale")):
        if isinstance(written := scenario.get(*path), Mapping):
            scenario.put(path, {to if fold(key) == fold(side) else key: each for key, each in written.items()})


def _keep_sheets(scenario: OpenScenario, renamed: Mapping[str, str]) -> None:
    """Entries of one name merge in ways that `based_on` does not. A sheet that would differ is written out whole."""
    with scenario.as_it_stands() as after:
        for name, sheet in scenario.draft.written["characters"].items():
            path = ("characters", renamed.get(name, name))
            own, now = after.fields.inner(path[0]).inner(name), value_at(after.draft.written, path)
            was = as_written(sheet)
            if now is not None and as_written(now) != was:
                remarks = {key: value for key, value in own.in_full(after.get(*path) or {}).items() if key == "notes"}
                scenario.put(path, {"based_on": NO_BASE, **was, **remarks})


def _rename_mentions(scenario: OpenScenario, name: str, to: str) -> None:
    """Alone, with a copy's number, at the start of a path, or within a claim."""
    as_a_word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")

    def renamed(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {renamed(key) if "." in key else key: renamed(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(renamed, value))
        return value and (to if fold(value) == fold(name) else as_a_word.sub(lambda _: to, value))

    paths = [*_in_each_encounter(scenario, "objective"), *_in_each_encounter(scenario, "surprised")]
    paths += [(key,) for key in SECTIONS if key not in ("deadliness", "report")]
    paths += [("characters", other, "tactics", "target") for other in scenario.get("characters") or ()]
    for path in paths:
        if (written := as_written(scenario.get(*path))) != renamed(written):
            scenario.put(path, renamed(written))


def _in_each_encounter(scenario: OpenScenario, key: str) -> Iterator[KeyPath]:
    yield (key,)
    yield from (("day", number, key) for number in range(len(scenario.draft.written.get("day", ()))))


def _free_name(name: str, taken: Sequence[str]) -> str:
    if not 0 < len(name := " ".join(name.split())) <= limits.NAME_LETTERS or not tidy(name):
        raise Refusal(f"A name must have from 1 to {limits.NAME_LETTERS} letters.")
    if other := match(name, taken):
        raise Refusal(f"The name {quoted(other)} is taken. Choose another.")
    return name
