"""All that a page shows of a scenario file, as plain data. A file with mistakes is shown as far as it can be read."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from worldwalker_sim.analysis.balance.sections import FORMS, entries
from worldwalker_sim.analysis.store import UNPLAYED, digest
from worldwalker_sim.api.editor.catalogue import choices_in
from worldwalker_sim.api.editor.opened import OpenScenario
from worldwalker_sim.api.editor.sides import EditedSide, sides_of
from worldwalker_sim.api.files import check_sections
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import fold
from worldwalker_sim.scenario.problems import Mistakes, Problem
from worldwalker_sim.scenario.rewriting import as_written
from worldwalker_sim.scenario.tree import KeyPath, plain


def view(path: Path) -> dict[str, Any]:
    """Each of `revisions` changes whenever its part does: the fight, the whole with its questions, or the catalogue."""
    try:
        opened = OpenScenario(path)
        sides, draft = sides_of(opened), opened.draft
    except Refusal as refusal:
        return {"is_readable": False, "mistakes": mistakes_in(refusal, path), "revisions": {}, "files": []}
    scenario, refusal_found = _checked(path)
    mistakes = [_in_rows(each, sides) for each in mistakes_in(refusal_found, path)]
    if opened.unread_files:
        mistakes = [each | {"path": each["path"] or [opened.unread_files]} for each in mistakes]
    sheet = opened.fields.inner("characters")
    whole = plain({**draft.written, "ruleset": opened.game.name, "library": draft.library})
    played = {key: value for key, value in whole.items() if key not in UNPLAYED or key in ("title", "deadliness")}
    return {
        "is_readable": True,
        "game": {"name": opened.game.name, "title": opened.game.title, "unit": opened.game.unit},
        "mistakes": mistakes,
        "is_sound": scenario is not None,
        "has_fight": bool(scenario and scenario.members),
        "written": opened.written,
        "in_force": opened.fields.in_full(as_written({**draft.written, "characters": {}, "sides": None})),
        "sheets": sheet.in_full(as_written(draft.written["characters"])),
        "sides": [_side(side) for side in sides],
        "figures": list(_figures(sides, scenario, opened)),
        "questions": _questions(scenario) if scenario else {},
        "revisions": {
            **{key: digest([key, keys, scenario is None]) for key, keys in (("fight", played), ("whole", whole))},
            "catalogue": digest(choices_in(opened)),
        },
        "files": [str(file) for file in draft.files[1:]],
    }


def mistakes_in(refusal: Refusal | None, path: Path) -> list[dict[str, Any]]:
    """Each with the keys that lead to it, and its file if that is another."""
    problems = refusal.problems if isinstance(refusal, Mistakes) else [Problem(str(refusal))] * bool(refusal)
    return [
        {
            "message": each.message.replace(str(path.parent / "_")[:-1], ""),
            "path": each.path,
            "line": each.place.line if each.place else 0,
            "file": Path(each.place.source).name if each.place and each.place.source != str(path) else "",
        }
        for each in problems
    ]


def _checked(path: Path) -> tuple[Scenario | None, Refusal | None]:
    """A mistake in one of its questions does not stop the fight from being played."""
    scenario = None
    try:
        loaded = load(path, needs_sides=False)
        if loaded.members:
            loaded.game()
        scenario = loaded
        check_sections(scenario)
    except Refusal as refusal:
        return scenario, refusal
    return scenario, None


def _side(side: EditedSide) -> dict[str, Any]:
    rows = [{"character": row.character, "keys": row.keys, "count": row.count} for row in side.rows]
    return {"name": side.name, "path": side.path, "encounter": side.encounter, "rows": rows}


def _in_rows(mistake: dict[str, Any], sides: list[EditedSide]) -> dict[str, Any]:
    """A side's entry is known to the page by its number, however the file names it."""
    path: KeyPath = mistake["path"]
    for side in sides:
        depth = len(side.path)
        if path[:depth] == side.path and isinstance(name := path[depth] if path[depth:] else None, str):
            names = ({fold(row.character), fold(str((row.written or [""])[0]))} for row in side.rows)
            row = next((number for number, own in enumerate(names) if fold(name) in own), name)
            return mistake | {"path": (*side.path, row, *path[depth + 1 :])}
    return mistake


def _figures(sides: list[EditedSide], scenario: Scenario | None, opened: OpenScenario) -> Iterator[dict[str, Any]]:
    """Each combatant, with the square that it was given, and on each encounter's map the one that it starts on."""
    members = scenario.members if scenario else ()
    maps = opened.game.gm_aids.maps(scenario) if scenario and members else {}
    numbers = {(member.character, member.copy): at for at, member in enumerate(members)}
    totals, seen = Counter[str](), Counter[str]()
    for row in (row for side in sides for row in side.rows):
        totals[row.character] += row.count
    for side_number, side in enumerate(sides):
        for row_number, row in enumerate(side.rows):
            for copy, square in enumerate(row.squares):
                seen[row.character] += 1
                member = numbers.get((row.character, seen[row.character]), -1)
                yield {
                    "name": row.character + f" {seen[row.character]}" * (totals[row.character] > 1),
                    "character": row.character,
                    **{"side": side_number, "row": row_number, "copy": copy, "square": square},
                    "starts": {encounter: drawn.squares.get(member) for encounter, drawn in maps.items()},
                }


def _questions(scenario: Scenario) -> dict[str, Any]:
    """The first of each kind that the file asks."""
    found = {}
    for key, form in FORMS.items():
        with suppress(Refusal):
            for _, asked in entries(scenario, key, form)[:1]:
                found[key] = as_written(asked.model_dump(exclude_unset=True))
    return found
