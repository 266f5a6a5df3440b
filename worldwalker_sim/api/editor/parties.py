"""Bringing a party into an open scenario: stat blocks, rows of a spreadsheet, or another scenario file."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from worldwalker_sim.api.editor.fields import homebrew_kinds
from worldwalker_sim.api.editor.opened import OpenScenario
from worldwalker_sim.api.editor.sides import SideRow, sides_of, write_sides
from worldwalker_sim.api.files import unread_line
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.ruleset import Ruleset
from worldwalker_sim.rulesets.importing import read_posts
from worldwalker_sim.rulesets.loading import Source, load, unchecked
from worldwalker_sim.scenario import file_access, limits
from worldwalker_sim.scenario.based_on import standing_alone
from worldwalker_sim.scenario.names import fold, listed, match
from worldwalker_sim.scenario.pasted import data_format
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.rosters import ON_NO_SIDE, read_roster
from worldwalker_sim.scenario.scalars import read_whole
from worldwalker_sim.scenario.text_files import ROSTER_ENDINGS, decode
from worldwalker_sim.scenario.tree import plain

SCENARIO_ENDINGS = (".yaml", ".yml", ".json")
_NOT_BROUGHT = ("rules", "changes", "everyone")


class Brought(NamedTuple):
    text: str
    #: What was assumed or left out.
    notes: list[str]


class _Newcomers(NamedTuple):
    sheets: dict[str, Any]
    #: The numbers of those who join.
    party: dict[str, int]
    notes: list[str]
    #: The gear and abilities that came with them, by kind.
    homebrew: dict[str, dict[str, Any]]


def with_party(path: Path, name: str, content: bytes, side: int, replaces: bool) -> Brought:
    """`name` is that of the uploaded file, or "" for pasted text."""
    scenario = OpenScenario(path)
    sides, found = sides_of(scenario), _read(scenario, name, content)
    if not found.party:
        raise Refusal(f"There are no characters in {name or 'that text'}.")
    others = (row.character for number, each in enumerate(sides) if number != side for row in each.rows)
    if taken := [each for each in others if match(each, found.sheets)]:
        raise Refusal(f"{listed(taken)} is on another side already, and would change too. Rename one of the two.")
    notes = [f"Brought in {listed(found.party)}.", *found.notes]
    if replaced := [each for each in found.sheets if match(each, scenario.draft.own)]:
        notes.append(f"The file had {listed(replaced)} already, and now has what you brought.")
    for kind, entries in found.homebrew.items():
        for entry, written in entries.items():
            scenario.put((kind, entry), written)
    for character, sheet in found.sheets.items():
        scenario.put(("characters", character), sheet)
    present = [row.character for row in sides[side].rows]
    kept = [row for row in sides[side].rows if not replaces or match(row.character, found.party)]
    sides[side].rows = [*kept, *(SideRow(each) for each in found.party if not match(each, present))]
    for row in sides[side].rows:
        if (count := found.party.get(match(row.character, found.party) or "", row.count)) != row.count:
            row.change("count", count)
    write_sides(scenario, sides, sides[side])
    return Brought(scenario.text(), notes)


def _read(scenario: OpenScenario, name: str, content: bytes) -> _Newcomers:
    game, written = scenario.game, scenario.draft.written
    keys = (*homebrew_kinds(game), "changes")
    homebrew = {"ruleset": game.name} | {key: plain(written[key]) for key in keys if key in written}
    ending = Path(name).suffix.lower()
    if ending not in (*ROSTER_ENDINGS, *SCENARIO_ENDINGS):
        text = decode(content, name or "That text")
        ending = ".yaml" if data_format(text) == "a scenario" else ".csv" if _has_headings(text, game) else ""
        if not ending:
            return _from_posts(game, homebrew, name or "Your text", text)
    file = scenario.path.with_name(Path(name or "Your text").stem[:100] + ending)
    try:
        with file_access.pretending(file, content):
            found = _from_a_file(game, homebrew, file)
    except Refusal as refusal:
        raise Refusal(str(refusal).replace(str(file), name or "Your text")) from None
    return found._replace(notes=[note.replace(str(file), name or "Your text") for note in found.notes])


def _from_posts(game: Ruleset, homebrew: dict[str, Any], name: str, text: str) -> _Newcomers:
    if not game.importer:
        cure = "Paste rows from a spreadsheet instead, under headings such as Name and Weapon."
        raise Refusal(f"Stat blocks of {game.title} cannot be read. {cure}")
    posts = read_posts({name: text}, load(homebrew, needs_sides=False))
    unread = [f"Not understood, and left out: {unread_line(*each)}" for each in posts.unread]
    return _Newcomers(posts.characters, dict.fromkeys(posts.characters, 1), [*posts.notes, *unread], {})


def _from_a_file(game: Ruleset, homebrew: dict[str, Any], file: Path) -> _Newcomers:
    """Its first side, or if it names no sides, everyone."""
    is_a_roster = file.suffix in ROSTER_ENDINGS
    if is_a_roster:
        source: Source = {**homebrew, "roster": [str(file)]}
        warnings = load(source, needs_sides=False).warnings
    else:
        source, theirs = file, OpenScenario(file)
        if theirs.game is not game and theirs.get("ruleset"):
            raise Refusal(f"That party is for {theirs.game.title}, and this fight is for {game.title}.")
        warnings = load(file, with_=homebrew, ruleset=game.name, needs_sides=False).warnings
    draft = unchecked(source, ruleset=game.name)
    sheets, sides = standing_alone(game, plain(draft.written["characters"])), draft.written.get("sides") or {}
    if sides and any(list(groups) != [side] for side, groups in sides.items()):
        party = {each: group["count"] for each, group in next(iter(sides.values())).items()}
    else:
        counts = read_roster(file, game, Problems(), list(sheets)).counts if is_a_roster else {}
        party = {each: read_whole(counts.get(each) or 1, 0, limits.COMBATANTS) for each in sheets}
        warnings = [warning for warning in warnings if not warning.endswith(ON_NO_SIDE)]
    notes, new = list(warnings), {}
    if others := [each for each in sheets if each not in party]:
        notes.append(f"Not on its first side, and left out: {listed(others)}.")
    for kind in homebrew_kinds(game):
        ours, own = homebrew.get(kind, {}), plain(draft.written.get(kind) or {})
        new[kind] = {entry: written for entry, written in own.items() if not match(entry, ours)}
        if differing := [entry for entry in own if own[entry] != ours.get(match(entry, ours), own[entry])]:
            notes.append(f"This file has other figures for {listed(differing)}, and keeps its own.")
    if left := [key for key in _NOT_BROUGHT if plain(draft.written.get(key)) not in (None, homebrew.get(key))]:
        notes.append(f"Left out: its {listed(f'`{key}`' for key in left)}.")
    # A built-in that was only named needs no sheet.
    return _Newcomers({each: sheets[each] for each in party if not draft.is_built_in(each)}, party, notes, new)


def _has_headings(text: str, game: Ruleset) -> bool:
    """Whether it has a spreadsheet's row of headings near its top."""
    rows = (re.split(r"[\t,;|]", line) for line in text.strip().split("\n")[:10] if not line.startswith("|"))
    return any(
        {"name", "character"} & set(map(fold, cells)) and (cells[2:] or any(map(game.character_form.key_for, cells)))
        for cells in rows
    )
