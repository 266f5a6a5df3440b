"""The top-level keys that every game shares, and how they are told from a game's own."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.everyone import divided
from worldwalker_sim.scenario.forms import Form, ReadBy, Text, YesNo, whole
from worldwalker_sim.scenario.game_format import GameFormat
from worldwalker_sim.scenario.names import listed, match, quoted, unknown
from worldwalker_sim.scenario.objectives import ObjectiveForm, ObjectiveKeys
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_number
from worldwalker_sim.scenario.shapes import respelled, shape_at
from worldwalker_sim.scenario.tree import KeyPath, Tree, place_in

#: Each belongs to an analysis, which reads it with a form of its own.
SECTIONS = ("sweep", "claims", "compare", "tune", "tournament", "budget", "deadliness", "report")
#: Tells an editor where the JSON Schema is, and is no part of the scenario.
SCHEMA_KEY = "$schema"

_Distance = Annotated[int, whole(1, limits.DISTANCE)]


def _read_format(value: object) -> int:
    if read_number(value) != 1:
        raise Refusal(f"This program reads format 1, not {quoted(value)}. A newer version may read it.")
    return 1


class Frame(ObjectiveKeys):
    """The shared keys. Those typed `Any` are read elsewhere."""

    aliases: ClassVar = {
        "game": "ruleset",
        "includes": "include",
        "rosters": "roster",
        "teams": "sides",
        "everybody": "everyone",
        "maximum rounds": "max_rounds",
        "description": "notes",
        "rehearsal": "rehearse",
    }

    format: Annotated[int, ReadBy(_read_format, {"const": 1})] = 1
    ruleset: Any = None
    title: Text = ""
    notes: Any = None
    include: Any = None
    roster: Any = None
    characters: Any = None
    everyone: Any = None
    sides: Any = None
    day: Any = None
    distance: _Distance = Field(default=0, description="How far apart the sides start, when there is no map.")
    max_rounds: Annotated[int, whole(1, limits.ROUNDS)] = Field(
        default=200, description="A longer fight is a stalemate."
    )
    rehearse: YesNo = Field(
        default=True, description="Whether the sides practise this fight first. With no, answers come sooner."
    )
    sweep: Any = None
    claims: Any = None
    compare: Any = None
    tune: Any = None
    tournament: Any = None
    budget: Any = None
    deadliness: Any = None
    report: Any = None


class EncounterFrame(ObjectiveKeys):
    """What every encounter of a day has."""

    aliases: ClassVar = {"enemies": "foes", "monsters": "foes"}

    name: Text = ""
    foes: Any = None
    distance: _Distance = 0


def top_key(written: str, ruleset: GameFormat) -> str | None:
    """The proper spelling of a top-level key."""
    return Frame.key_for(written) or ruleset.settings_form.key_for(written)


def _unknown_key(written: str, value: Any, ruleset: GameFormat) -> str:
    if isinstance(value, Mapping) and value and all(map(ruleset.character_form.key_for, value)):
        return f"{quoted(written)} looks like a character. Indent it under a line that says `characters:`."
    if ruleset.character_form.key_for(written):
        return f"{quoted(written)} belongs to a character. Indent it under the character's name."
    keys = [*Frame.valid_keys(), *ruleset.settings_form.valid_keys()]
    return belongs_elsewhere(ruleset, (written,)) or unknown(written, keys, "key")


def top_level(document: Tree, ruleset: GameFormat, problems: Problems) -> Tree:
    """A file's known keys, properly spelled at every depth that a form describes."""
    known = Tree()
    for written, value in document.items():
        if written == SCHEMA_KEY:
            continue
        key, place = top_key(written, ruleset), place_in(document, written)
        if key is None:
            problems.add((), _unknown_key(written, value, ruleset), place)
        elif key in known:
            problems.add((), f"{quoted(key)} is given twice. Keep one.", place)
        else:
            known.put(key, respelled(value, shape_in(ruleset, (key,))), place)
    return known


def divide(written: Tree, frame: type[Form]) -> tuple[Tree, Tree]:
    """The keys of `Frame` or `EncounterFrame`, and the game's own."""
    shared, own = Tree(), Tree()
    for key in written:
        (shared if frame.key_for(key) else own).take(written, [key])
    return shared, own


def shape_in(ruleset: GameFormat, path: KeyPath) -> Any:
    """The type that the game expects at a full path, or None."""
    if path[0] == "characters":
        return shape_at(ruleset.character_form, *path[2:]) if path[1:] else dict[str, ruleset.character_form]  # type: ignore[name-defined]
    if several := divided(path):
        return shape_at(ruleset.character_form, *several[1])
    if "objective" in path[:1] + path[2:3] * (path[0] == "day"):
        return shape_at(ObjectiveForm, *path[path.index("objective") + 1 :])
    if path[0] == "day":
        return shape_at(ruleset.encounter_form, *path[2:])
    return shape_at(ruleset.settings_form, *path)


def belongs_elsewhere(ruleset: GameFormat, path: KeyPath) -> str | None:
    """If the key at this path is another game's, or a sheet's and a side's are confused, the sentence that says so."""
    key = str(path[-1])
    if path[0] == "characters" and len(path) == 3 and match(key, ("arrives", "leaves", "at", "count")):
        return f"{quoted(key)} belongs under `sides`, as in `{path[1]}: {{{key}: ...}}` on its side."
    if path[0] in ("sides", "day") and len(path) > 3 and ruleset.character_form.key_for(key):
        return f"{quoted(key)} belongs on the sheet, under `characters`."
    homes = [other for other in ruleset.others() if shape_in(other, path) is not None]
    if not homes:
        return None
    titles, lines = listed(home.title for home in homes), listed((f"`ruleset: {home.name}`" for home in homes), "or")
    cure = f"Remove it, or write {lines}."
    return f"{quoted(path[-1])} belongs to {titles}, but this scenario is for {ruleset.title}. {cure}"
