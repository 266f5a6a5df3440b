"""What a user can do in a form, by the name that the page gives it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from worldwalker_sim.api.editor import naming, side_edits, values
from worldwalker_sim.api.editor.opened import OpenScenario
from worldwalker_sim.api.editor.sides import sides_of
from worldwalker_sim.scenario.tree import from_python, plain

ACTIONS: dict[str, Callable[..., None]] = {
    "set": values.set_value,
    "clear": values.clear,
    "apply": values.apply,
    "join": side_edits.join,
    "change row": side_edits.change_row,
    "leave": side_edits.leave,
    "place": side_edits.place,
    "choose map": side_edits.choose_map,
    "replace foes": side_edits.replace_foes,
    "add encounter": side_edits.add_encounter,
    "new character": naming.new_character,
    "delete character": naming.delete_character,
    "rename character": naming.rename_character,
    "rename side": naming.rename_side,
    "new entry": naming.new_entry,
}


def edited(path: Path, action: str, details: Mapping[str, Any]) -> str:
    """The file's text after one of `ACTIONS`."""
    scenario = OpenScenario(path)
    ACTIONS[action](scenario, **plain(from_python(details)))
    return scenario.text()


def with_a_foe(path: Path) -> str:
    """The file's text for `build`, which replaces the foes but cannot read a side that is empty."""
    scenario = OpenScenario(path)
    for foes in sides_of(scenario)[1:]:
        if not foes.rows and scenario.get(*foes.path) is not None:
            scenario.put(foes.path, list(scenario.game.stand_ins[:1]))
    return scenario.text()
