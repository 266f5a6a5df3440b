"""`load`: from what a user names to a checked scenario."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets import DEFAULT, NAMES
from worldwalker_sim.rulesets.contract.ruleset import Ruleset, find_ruleset, ruleset_of
from worldwalker_sim.scenario import overwriting
from worldwalker_sim.scenario.data_frames import document_of, is_frame
from worldwalker_sim.scenario.documents import DocumentMerger, read_document, stated_ruleset
from worldwalker_sim.scenario.draft import Draft, as_group
from worldwalker_sim.scenario.editing import Amendment, Edit, regular
from worldwalker_sim.scenario.entries import CharacterEntry, Entries
from worldwalker_sim.scenario.everyone import EVERYONE
from worldwalker_sim.scenario.forms import as_list
from worldwalker_sim.scenario.group_editing import edited
from worldwalker_sim.scenario.lost_changes import check_changes
from worldwalker_sim.scenario.merging import as_change
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, fold, match, nearest, quoted
from worldwalker_sim.scenario.outline import belongs_elsewhere
from worldwalker_sim.scenario.problems import Mistakes, Problems
from worldwalker_sim.scenario.scalars import read_text
from worldwalker_sim.scenario.sides import counted, name_for_foes
from worldwalker_sim.scenario.tree import Place, Tree, dotted, key_in, place_in, without
from worldwalker_sim.scenario.writing import on_one_line
from worldwalker_sim.scenario.yaml_text import parse_yaml

if TYPE_CHECKING:
    from pandas import DataFrame

File = str | os.PathLike[str]
#: A file, an example's name, a mapping laid out like a file, a roster, a loaded scenario, two characters' names, or
#: nothing.
Source = Union[File, Mapping[str, Any], "DataFrame", Scenario, Sequence[File], None]
#: {"Knight.weapon": "Mace"}, or as typed after `--set`: ["Knight.weapon=Mace"].
Settings = Mapping[str, Any] | Sequence[str] | str | None
_Library = Union[File, Mapping[str, Any], "DataFrame"]
Libraries = _Library | Sequence[_Library] | None
Check = Callable[[Scenario], object]


def load(
    source: Source = None,
    *,
    set: Settings = None,
    with_: Libraries = None,
    ruleset: str | None = None,
    needs_sides: bool = True,
    with_a_foe: bool = False,
    checks: Sequence[Check] = (),
) -> Scenario:
    """Read and check a scenario, or raise a `Refusal` that lists all of its mistakes.

    `with_` is laid over the source, and `set` over both. `ruleset` is for a source that does not name its own.
    Without `needs_sides`, a scenario may have any number of characters and no `members`. Whatever `checks` refuse
    is reported along with the rest. `with_a_foe` makes all the characters one party unless there are sides, and gives
    a party that has no foes a stand-in.
    """
    problems, extras = Problems(), libraries(with_)
    if isinstance(source, Scenario) and not extras:
        game, draft = ruleset_of(source), source.draft
    else:
        game, draft = _draft(
            source.stated if isinstance(source, Scenario) else source, extras, ruleset, with_a_foe, problems
        )
    if isinstance(source, Scenario) and not (set or extras or checks):
        scenario = source
    else:
        scenario = _checked(game, draft, _edits(set, problems), checks, problems)
    if needs_sides:
        scenario.require_sides()
    overwriting.reading(scenario.files)
    return scenario


def libraries(with_: Libraries) -> list[Any]:
    """One or several, as a list."""
    given: Any = with_
    return [given] if is_frame(given) or isinstance(given, str | os.PathLike | Mapping) else list(given or ())


def typed_settings(settings: Settings) -> list[str]:
    """As each would be typed after `--set`."""
    if isinstance(settings, Mapping):
        paths = (path if isinstance(path, str) else dotted(path) for path in settings)
        return [f"{path}={on_one_line(value)}" for path, value in zip(paths, settings.values(), strict=True)]
    return [settings] if isinstance(settings, str) else list(settings or ())


def unchecked(source: Source, with_a_foe: bool = False, ruleset: str | None = None) -> Draft:
    """As much as can be made of a scenario that may have mistakes, for an editor to show. `everyone` is not applied."""
    return _draft(source, (), ruleset, with_a_foe, Problems())[1]


def examples() -> dict[str, Path]:
    """The example scenarios by name: those installed with the package, or those of a checkout."""
    package = Path(__file__).parent.parent
    folder = package / "examples" if (package / "examples").is_dir() else package.parent / "scenarios"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def locate(name: File) -> Path:
    """The file of that name or, if there is none, the example of that name."""
    path = Path(name)
    if os.path.exists(path) or path.parent not in (Path(), Path("scenarios")):  # noqa: PTH110 - it never raises
        return path
    known = examples()
    bare = path.stem if path.suffix.lower() in (".yaml", ".yml") else path.name
    # The user's own ambush.yaml comes before the example called ambush.
    for own in (Path(f"{path}.yaml"), Path(f"{path}.yml"), Path(f"{path}.txt")):
        if os.path.isfile(own):  # noqa: PTH113
            return own
    if found := match(bare, known):
        return known[found]
    if not path.suffix and (close := nearest(bare, known)):
        raise Refusal(f"There is no file or example called {quoted(name)}. Did you mean the example {close[0]}?")
    if not path.suffix and match(bare, find_ruleset().built_in_characters()):
        raise Refusal(f"{quoted(name)} is a character, not a scenario. `duel` takes two of them, or a file.")
    return path


def _draft(
    source: Any, extras: Sequence[Any], name: str | None, with_a_foe: bool, problems: Problems
) -> tuple[Ruleset, Draft]:
    if isinstance(source, Sequence) and not isinstance(source, str) and len(source) < 2:
        source = source[0] if source else None
    pair = [str(part) for part in source] if isinstance(source, Sequence) and not isinstance(source, str) else []
    if len(pair) == 3 and fold(pair[1]) in ("v", "vs", "versus", "against"):
        del pair[1]
    if len(pair) > 2:
        raise Refusal('Name one scenario file, or two characters. Put a name with spaces in quotes: "Armored Fighter".')
    documents = [_document(given, problems) for given in [None if pair else source, *extras]]
    game = _game(name, [document for document, _ in documents], pair, problems)

    merger = DocumentMerger(game, problems)
    written, entries = Tree(), merger.entries
    for number, document in enumerate(documents):
        written = merger.merged(written, *document, "with" if number else "own")
    warnings = merger.warnings()
    entries.settle()
    draft = _with_characters(written, entries, pair, with_a_foe, problems)
    ancestors = draft.ancestors()
    fighting = set(map(fold, ancestors))
    for descendant, line in ancestors.items():
        if seen := entries.as_seen_by(descendant, fighting.intersection(line)):
            sheets = _with_characters(written, seen, pair, with_a_foe, Problems()).written["characters"]
            draft.written["characters"][descendant] = sheets[key_in(sheets, descendant)]
    warnings += check_changes(entries, fighting.union(*ancestors.values()), problems)
    return game, replace(draft, files=tuple(dict.fromkeys(merger.files)), warnings=tuple(warnings))


def _with_characters(keys: Tree, entries: Entries, pair: list[str], with_a_foe: bool, problems: Problems) -> Draft:
    """The top-level keys with their characters."""
    written = Tree(keys)
    own, written["characters"] = entries.own, Tree()
    if pair:
        own, written["sides"] = _duellists(pair, entries.names())
        written.pop("day", None)
    elif not written.get("sides") and entries.only_changes_the_library():
        own = Tree({name: own.get(key_in(own, name)) or Tree({"based_on": name}) for name in entries.library})
    if with_a_foe and not written.get("day"):
        written["sides"] = _party_and_foes(written.get("sides"), own, entries, problems)
    return regular(Draft(entries.ruleset, written, own, entries.library), problems)


def _party_and_foes(stated: Any, own: Tree, entries: Entries, problems: Problems) -> Tree:
    """Libraries of foes are not of the party: those that only `--with` brings, and included characters with tags."""

    def may_be_a_player(entry: CharacterEntry) -> bool:
        is_tagged = isinstance(entry.sheet, Mapping) and "tags" in entry.sheet
        return entry.source == "own" or (entry.source == "included" and not is_tagged)

    party = [name for name in own if any(map(may_be_a_player, entries.named(name)))] or list(own)
    if not (stated or party):
        raise Refusal("There is no party. `worldwalker new party.yaml --party` writes one to start from.")
    sides = as_group(stated or Tree({"Party": Tree(dict.fromkeys(party))}), ("sides",), problems)
    if len(sides) == 1:
        sides[name_for_foes(sides)] = next(iter(entries.ruleset.stand_ins))
    return sides


def _document(given: Any, problems: Problems) -> tuple[Tree, Path | None]:
    if given is None or isinstance(given, Mapping) or is_frame(given):
        return document_of(given), None
    if not isinstance(given, str | os.PathLike):
        raise Refusal(
            f"A scenario is a file's name, a dict, a DataFrame or two characters' names, not {quoted(given)}."
        )
    path = locate(given)
    with problems.located(None):
        return read_document(path, problems), path


def _game(name: str | None, documents: list[Tree], pair: list[str], problems: Problems) -> Ruleset:
    if name:
        return find_ruleset(name)
    # A scenario that names no game is of the default one, whatever its libraries say.
    for stated, place in map(stated_ruleset, documents[:1] if documents[0].keys() - {"roster"} else documents):
        if stated is not None:
            with problems.located(place):
                return find_ruleset(read_text(stated))
    for game in map(find_ruleset, NAMES if pair else ()):
        if all(match(character, game.built_in_characters()) for character in pair):
            return game
    return find_ruleset(DEFAULT)


def _duellists(pair: list[str], known: list[str]) -> tuple[Tree, Tree]:
    """The characters and sides of two names, either of which may be a group: `Goblin x3`."""

    def lookup(name: str, must: bool) -> str | None:
        return find(name, known, "character") if must else match(name, known)

    if files := [name for name in pair if not match(name, known) and os.path.isfile(name)]:  # noqa: PTH113
        raise Refusal(f"Name one scenario file, or two characters. To use the characters of {files[-1]}, add --with.")
    characters, sides = Tree(), Tree()
    for base, count in (counted(name, lookup) for name in pair):
        name = f"{base} 2" if base in characters else base
        characters[name] = Tree({"based_on": base})
        sides[name if count in (None, 1) else f"{name} x{count}"] = Tree({name: 1 if count is None else count})
    return characters, sides


def _edits(settings: Settings, problems: Problems) -> list[Edit]:
    if isinstance(settings, Mapping):
        return [_edit(path, value, None) for path, value in settings.items()]
    edits: list[Edit] = []
    for setting in typed_settings(settings):
        path, _, text = (part.strip() for part in setting.partition("="))
        place = Place(f"--set {quoted(setting)[1:-1]}")
        if any(path == earlier for earlier, value, _ in edits if not isinstance(value, Amendment)):
            problems.add((), f"{quoted(path)} is set twice. Keep one.", place)
        elif not text:
            problems.add((), "Write a path, = and a value, as in Knight.weapon=Mace.", place)
        else:
            value = parse_yaml(text, place.source, problems, with_lines=False) if text[0] in "[{" else text
            edits.append(_edit(path, value, place))
    return edits


def _edit(path: Any, value: Any, place: Place | None) -> Edit:
    """`Knight.abilities+=Cleave` adds to a list, and `-=` takes from it."""
    if isinstance(path, str) and path.endswith(("+", "-")):
        return path[:-1].strip(), Amendment(as_list(value), is_addition=path.endswith("+")), place
    return path, as_change(value), place


def _checked(game: Ruleset, draft: Draft, edits: list[Edit], checks: Sequence[Check], problems: Problems) -> Scenario:
    problems.elsewhere = partial(belongs_elsewhere, game)
    if EVERYONE in draft.written:
        edits = [((EVERYONE,), draft.written[EVERYONE], place_in(draft.written, EVERYONE)), *edits]
        draft = replace(draft, written=without(draft.written, (EVERYONE,)))
    scenario = Scenario(game, edited(draft, edits, problems) if edits else draft, problems)
    for check in checks:
        with problems.at():
            check(scenario)
    is_whole = scenario.settings is not None and all(encounter.settings is not None for encounter in scenario.day)
    if is_whole:
        if problems:
            scenario.members, scenario.sides = (), ()
        try:
            game.check(scenario)
        except Mistakes as mistakes:
            problems.found += [problem for problem in mistakes.problems if not problems.explains(problem)]
        except Refusal as refusal:
            problems.add((), str(refusal), Place(str(draft.files[0])) if draft.files else None)
    problems.refuse()
    return scenario
