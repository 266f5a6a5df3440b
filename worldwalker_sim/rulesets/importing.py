"""From pasted stat blocks and rosters to a scenario that runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.importer import PastedCharacter, Unread
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.based_on import base_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import fold, match, quoted
from worldwalker_sim.scenario.pasted import data_format
from worldwalker_sim.scenario.problems import Mistakes
from worldwalker_sim.scenario.tree import dotted, follow, plain, value_at, without

#: Of more characters than this, only so many are put on the first side.
_PARTY = 8
_REASONS = 10
_EXAMPLE = "A block is a name, then lines such as `Melee Attack – Great`. A roster's file name ends in .csv or .xlsx."


@dataclass
class Import:
    """What came of some posts."""

    characters: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: Empty when there are just two characters, who then fight each other.
    sides: dict[str, list[str]] = field(default_factory=dict)
    #: Each with the name of its post.
    unread: list[tuple[str, Unread]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def import_posts(
    posts: Mapping[str, str], scenario: Scenario, against: Sequence[str] = (), roster: Scenario | None = None
) -> Import:
    """Read each named post, and add its characters to those of the roster.

    The scenario gives the game and its homebrew; `against` lists foes as a side would.
    """
    result = read_posts(posts, scenario, roster)
    if roster and len(roster.members) > 2 and not (posts or against):
        for side, groups in roster.written("sides").items():
            result.sides[side] = [f"{name} x{group['count']}".removesuffix(" x1") for name, group in groups.items()]
    else:
        _take_sides(result, scenario, against)
    return result


def read_posts(posts: Mapping[str, str], scenario: Scenario, roster: Scenario | None = None) -> Import:
    """The characters, on no side yet."""
    ruleset = ruleset_of(scenario)
    result = Import(plain(roster.stated["characters"]), notes=list(roster.warnings)) if roster else Import()
    for source, text in posts.items():
        if text.count("\n") > limits.PASTED_LINES:
            raise Refusal(f"{source} has more than {limits.PASTED_LINES:,} lines, which is the limit.")
        _check_is_post(source, text)
        if not ruleset.importer:
            cure = "Write its characters in a scenario or roster."
            raise Refusal(f"Stat blocks of {ruleset.title} cannot be imported. {cure}")
        imported = ruleset.importer(text, scenario)
        for sheet in imported.sheets:
            name = _free_name(sheet.name, result)
            result.characters[name] = _playable(name, sheet, scenario, imported.unread)
            if match(name, ruleset.built_in_characters()) and not ruleset.is_whole(sheet.keys):
                result.notes.append(f"{name} is built in, and has whatever its block does not state.")
        result.unread += [(source, unread) for unread in sorted(imported.unread, key=lambda unread: unread.line)]
        result.notes += imported.notes
    if not any(keys.keys() - {"support", "languages"} for keys in result.characters.values()) and not roster:
        refused = [(source, unread) for source, unread in result.unread if unread.reason][:_REASONS]
        reasons = [f"{source}, line {unread.line}: {quoted(unread.text)} {unread.reason}" for source, unread in refused]
        raise Refusal("\n  ".join([f"No stat block was found in {', '.join(posts)}. {_EXAMPLE}", *reasons]))
    return result


def changes_to_libraries(roster: Scenario) -> dict[str, Any]:
    """The rows of those who are in a library too, without its keys, so that a later edit of the library counts."""
    changes = {}
    for name, row in roster.draft.own.items():
        if isinstance(in_library := value_at(roster.draft.library, (name,)), Mapping):
            if base_of(row) == fold(name):
                changes[name] = plain(without(row, ("based_on",)))
            elif row and in_library.keys() == {"start"} and row.get("start") == in_library["start"]:
                changes[name] = plain(without(row, ("start",)))
    return changes


def _check_is_post(source: str, text: str) -> None:
    cures = {
        "a scenario": "Give it to `duel` or `encounter` as it is.",
        **dict.fromkeys(["Rich Text", "PDF"], "Copy its text into a plain text file."),
    }
    if kind := data_format(text):
        raise Refusal(f"{source} is {kind}, not a stat block. {cures.get(kind, _EXAMPLE)}")


def _free_name(name: str, result: Import) -> str:
    stem = name[: limits.NAME_LETTERS - 10] or "Unnamed"
    spellings = [stem, *(f"{stem} {number}" for number in range(2, len(result.characters) + 2))]
    free = next(spelling for spelling in spellings if not match(spelling, result.characters))
    if not name:
        result.notes.append(f"A block has no name above it, so it is called {free}.")
    elif free != stem:
        result.notes.append(f"{name} appears more than once, so the later one is called {free}.")
    return free


def _playable(name: str, sheet: PastedCharacter, scenario: Scenario, unread: list[Unread]) -> dict[str, Any]:
    """The sheet without whatever the game refuses, such as a shield beside a two-handed weapon."""
    keys: dict[str, Any] = sheet.keys
    while True:
        try:
            scenario.ruleset.check(scenario.changed({("characters", name): keys}))
        except Mistakes as mistakes:
            problem = mistakes.problems[0]
            path = follow(keys, problem.path[2:])[0]
            if not path:
                raise
            said = f"{dotted(key for key in path if isinstance(key, str))}: {value_at(keys, path)}"
            unread.append(Unread(sheet.lines.get(str(path[0]), 0), said, problem.message))
            keys = plain(without(keys, path))
        else:
            return {key: value for key, value in keys.items() if value not in ({}, [])}


def _take_sides(result: Import, scenario: Scenario, against: Sequence[str]) -> None:
    names = list(result.characters)
    if against:
        trial = {("characters", name): keys for name, keys in result.characters.items()}
        foes = scenario.changed({**trial, "sides": {"Party": names[:1], "Foes": list(against)}}).written("sides.Foes")
        party = [name for name in names if name not in foes] or names
        result.sides = {"Party": party, "Foes": list(against)}
    elif len(names) != 2:
        party = names[:_PARTY]
        foe = next((name for name in ruleset_of(scenario).stand_ins if not match(name, names)), names[0])
        result.sides = {"Party": party, "Foes": [f"{foe} x{len(party)}" if party[1:] else foe]}
        result.notes.append(f"The foes ({result.sides['Foes'][0]}) are stand-ins. Edit `sides`, or use --against.")
        if names[_PARTY:]:
            result.notes.append(f"Only the first {_PARTY} characters were put in the party.")
