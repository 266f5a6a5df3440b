"""Bringing a party into an open scenario: stat blocks, rows of a spreadsheet, or another scenario file."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from worldwalker_sim.api.editor.fields import homebrew_kinds
from worldwalker_sim.api.editor.opened import OpenScenario
from worldwalker_sim.api.editor.sides import SideRow, sides_of, write_sides
from worldwalker_sim.api.files import unread_line
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.importing import read_posts
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.scenario import file_access
from worldwalker_sim.scenario.names import fold, listed, match
from worldwalker_sim.scenario.pasted import data_format
from worldwalker_sim.scenario.text_files import ROSTER_ENDINGS, decode
from worldwalker_sim.scenario.tree import plain

SCENARIO_ENDINGS = (".yaml", ".yml", ".json")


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
    notes = [f"Brought in {listed(found.party)}.", *found.notes]
    if replaced := [each for each in found.sheets if scenario.get("characters", each) is not None]:
        notes.append(f"The new sheet takes the place of the old for {listed(replaced)}.")
    if others := [each for each in found.sheets if each not in found.party]:
        notes.append(f"On no side: {listed(others)}.")
    for kind, entries in found.homebrew.items():
        for entry, written in entries.items():
            scenario.put((kind, entry), written)
    for character, sheet in found.sheets.items():
        scenario.put(("characters", character), sheet or {"based_on": character})
    kept = [] if replaces else [row for row in sides[side].rows if not match(row.character, found.party)]
    sides[side].rows = [*kept, *(SideRow(each, {"count": count}) for each, count in found.party.items())]
    write_sides(scenario, sides, sides[side])
    return Brought(scenario.text(), notes)


def _read(scenario: OpenScenario, name: str, content: bytes) -> _Newcomers:
    game, written = scenario.game, scenario.draft.written
    kinds = homebrew_kinds(game)
    homebrew = {"ruleset": game.name} | {key: plain(written[key]) for key in (*kinds, "changes") if key in written}
    ending = Path(name).suffix.lower()
    if ending not in (*ROSTER_ENDINGS, *SCENARIO_ENDINGS):
        text = decode(content, name or "That text")
        ending = ".yaml" if data_format(text) == "a scenario" else ".csv" if _has_headings(text) else ""
        if not ending and not game.importer:
            raise Refusal(
                f"Stat blocks of {game.title} cannot be read. Paste rows from a spreadsheet instead, under headings "
                "such as Name and Weapon."
            )
        if not ending:
            posts = read_posts({name or "Your text": text}, load(homebrew, needs_sides=False))
            unread = [f"Not understood, and left out: {unread_line(*each)}" for each in posts.unread]
            return _Newcomers(posts.characters, dict.fromkeys(posts.characters, 1), [*posts.notes, *unread], {})
    file = scenario.path.with_name(Path(name or "pasted").stem[:100] + ending)
    with file_access.pretending(file, content):
        alone = load(file, with_=homebrew, ruleset=game.name, needs_sides=False)
        has_sides = len(alone.members) > 2 or (ending in SCENARIO_ENDINGS and OpenScenario(file).get("sides"))
    sheets = plain(alone.stated["characters"])
    first_side: dict[str, Any] = next(iter(alone.stated.get("sides", {}).values()), {})
    party = {each: group["count"] for each, group in first_side.items()} if has_sides else dict.fromkeys(sheets, 1)
    theirs = {kind: plain(alone.draft.written.get(kind) or {}) for kind in kinds}
    new = {kind: {k: v for k, v in own.items() if k not in homebrew.get(kind, {})} for kind, own in theirs.items()}
    # A built-in that was only named needs no sheet.
    own = {each: sheet for each, sheet in sheets.items() if not alone.draft.is_built_in(each)}
    left = [key for key in ("rules", "changes") if alone.stated.get(key) != homebrew.get(key)]
    notes = [f"Its {listed(left)} were left out."] * bool(left)
    return _Newcomers(own, party, [*alone.warnings, *notes], new)


def _has_headings(text: str) -> bool:
    """Whether it has a spreadsheet's row of headings near its top."""
    rows = (re.split(r"[\t,;|]", line) for line in text.strip().split("\n")[:10] if not line.startswith("|"))
    return any(len(cells) > 2 and {"name", "character"} & set(map(fold, cells)) for cells in rows)
