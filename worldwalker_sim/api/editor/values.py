"""Giving one key a value, so that nothing else changes with it."""

from collections.abc import Mapping, Sequence
from typing import Any

from worldwalker_sim.api.editor.opened import OpenScenario
from worldwalker_sim.api.editor.sides import SideRow, sides_of, write_sides
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.scenario.based_on import NO_BASE, base_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import fold, match
from worldwalker_sim.scenario.problems import Mistakes
from worldwalker_sim.scenario.rewriting import as_written, data_of
from worldwalker_sim.scenario.tree import KeyPath, key_in, plain, value_at


def set_value(
    scenario: OpenScenario, path: Sequence[str | int], value: Any = None, is_yaml: bool = False, first: Any = None
) -> None:
    """With None, the file no longer states it. `first` is a shorter path with a value, which the change starts from."""
    keys = tuple(path)
    if first:
        scenario.put(tuple(first[0]), first[1])
    if is_yaml and value and value.lstrip()[:1] in ("[", "{"):
        try:
            value = data_of(value)
        except Mistakes as mistakes:
            raise Refusal(mistakes.problems[0].message) from None
    if keys[0] == "characters" and keys[2:]:
        _set_on_a_sheet(scenario, str(keys[1]), keys[2:], value)
        return
    scenario.put(keys, None if value == [] else value)
    if value == []:
        with scenario.as_it_stands() as after:
            if value_at(after.draft.written, keys):
                scenario.put(keys, [])
    if keys[0] == "changes" and scenario.get(*keys[:3]) == {}:
        scenario.put(keys[:3], None)


def clear(scenario: OpenScenario, path: Sequence[str]) -> None:
    """Take back a sheet's own value. If it has none, do without the one that it inherits."""
    sheet, key = tuple(path[:2]), path[2]
    field = scenario.fields.inner(path[0]).inner(path[1])
    inherited = as_written(value_at(scenario.draft.written, sheet))
    if scenario.get(*path) is not None or key not in inherited or path[3:] not in ([], [field.inner(key).shorthand]):
        set_value(scenario, path)
    elif instead := field.inner(key).default or ("none" if field.inner(key).names else ""):
        set_value(scenario, (*sheet, key), instead)
    else:
        write_sides(scenario, sides_of(scenario))
        scenario.put(sheet, {"based_on": NO_BASE, **{known: each for known, each in inherited.items() if known != key}})


def _set_on_a_sheet(scenario: OpenScenario, name: str, keys: KeyPath, value: Any) -> None:
    game, sides, sheet = scenario.game, sides_of(scenario), ("characters", name)
    field, is_new = scenario.fields.inner("characters").inner(name), scenario.get(*sheet) is None
    before = field.in_full(scenario.get(*sheet)) or {}
    inherited = value_at(scenario.draft.written, (*sheet, keys[0]))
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


def apply(scenario: OpenScenario, changes: Mapping[str, Any]) -> None:
    """Paths and values as `--set` takes them, such as those that `tune` finds."""
    tuned, sides = load(scenario.path, set=changes), sides_of(scenario)
    changed = []
    for path in (inner for short in changes for inner in tuned.for_each(tuned.path(short))):
        if side := next((side for side in sides if path[: len(side.path)] == side.path), None):
            name = str(path[len(side.path)])
            group, names = tuned.written((*side.path, name)), [row.character for row in side.rows]
            side.rows = [row for row in side.rows if row.character != name]
            side.rows[names.index(name) : names.index(name)] = [SideRow(name, as_written(group))] * bool(group["count"])
            changed.append(side)
        else:
            set_value(scenario, path, tuned.written(path))
    if changed:
        write_sides(scenario, sides, *changed)
    with scenario.as_it_stands() as after:
        if _as_played(load(after.path)) != _as_played(tuned):
            raise Refusal("That change reaches further than one value of the file. Make it by hand.")


def _as_played(scenario: Scenario) -> Any:
    sheets = {member.character: scenario.characters[member.character] for member in scenario.members}
    rest = {key: value for key, value in scenario.stated.items() if key not in ("characters", "sides", "day")}
    return sheets, scenario.members, [each.settings for each in scenario.day], as_written(rest)
