"""Merging a scenario's files: the one named, those it includes, its rosters, and those given with `--with`."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.data_frames import FrameRoster
from worldwalker_sim.scenario.draft import as_group
from worldwalker_sim.scenario.entries import Entries, Source
from worldwalker_sim.scenario.game_format import GameFormat
from worldwalker_sim.scenario.listed_sides import as_named_in, party_first, with_listed
from worldwalker_sim.scenario.names import fold, quoted
from worldwalker_sim.scenario.outline import Frame, shape_in, top_level
from worldwalker_sim.scenario.problems import Mistakes, Problems
from worldwalker_sim.scenario.scalars import read_text
from worldwalker_sim.scenario.shapes import respelled
from worldwalker_sim.scenario.text_files import ROSTER_ENDINGS, read_text_file
from worldwalker_sim.scenario.tree import Place, Tree, merged, place_in
from worldwalker_sim.scenario.yaml_text import parse_yaml

if TYPE_CHECKING:
    from worldwalker_sim.scenario.rosters import Roster

_IMPORT_HINT = "If it holds stat blocks, `worldwalker import` makes a scenario of them."


def read_document(path: Path, problems: Problems) -> Tree:
    """A file's top-level keys. A spreadsheet stands for a scenario that has just that roster."""
    if path.suffix.lower() in ROSTER_ENDINGS:
        return Tree({"roster": [path.name]})
    try:
        document = parse_yaml(read_text_file(path), str(path), problems)
    except Mistakes:
        if path.suffix.lower() == ".txt":
            problems.add((), _IMPORT_HINT, Place(str(path)))
            problems.refuse()
        raise
    if document is None:
        raise Refusal(f"{path} is empty. `worldwalker new` writes a scenario to start from.")
    if not isinstance(document, Tree):
        raise Refusal(f"{path} is not a scenario, which has keys such as `characters:`. {_IMPORT_HINT}")
    return document


def stated_ruleset(document: Mapping[str, Any]) -> tuple[Any, Place | None]:
    """What a document gives as its `ruleset`, if anything, and where."""
    key = next((key for key in document if Frame.key_for(key) == "ruleset"), "ruleset")
    return document.get(key), place_in(document, key)


def _beside(path: Path | None, name: Any) -> Path:
    return (path.parent if path else Path()) / read_text(name).replace("\\", "/")


class DocumentMerger:
    """Merges documents, keeping count of the files read. Their characters go to `entries`."""

    def __init__(self, ruleset: GameFormat, problems: Problems) -> None:
        self.ruleset, self.problems = ruleset, problems
        self.entries = Entries(ruleset)
        self.files: list[Path] = []
        self._rosters: list[Roster] = []

    def warnings(self) -> list[str]:
        known, form = self.entries.names(), self.ruleset.character_form
        with self.problems.located(None):
            return [warning for roster in self._rosters for warning in roster.all_warnings(known, form)]

    def merged(
        self, under: Tree, document: Tree, path: Path | None, source: Source, chain: tuple[Path, ...] = ()
    ) -> Tree:
        """`under`, with a document's includes, its rosters and its own keys laid over it in turn."""
        if path:
            self._count(path)
            chain = (*chain, path.resolve())
        own = top_level(document, self.ruleset, self.problems)
        self._check_ruleset(own.pop("ruleset", None), place_in(own, "ruleset"))
        characters = as_group(own.pop("characters", None), ("characters",), self.problems, place_in(own, "characters"))
        characters = respelled(characters, shape_in(self.ruleset, ("characters",)))
        listed_sides = Tree()
        for key in ("include", "roster"):
            named = own.pop(key, None) or []
            for index, name in enumerate(named if isinstance(named, list) else [named]):
                with self.problems.located(place_in(named, index) or place_in(own, key)):
                    if key == "include":
                        other = _beside(path, name)
                        under = self._included(under, other, "with" if source == "with" else "included", chain)
                    else:
                        roster = name if isinstance(name, FrameRoster) else _beside(path, name)
                        listed = self._roster(roster, source, characters)
                        listed_sides = merged(listed_sides, as_named_in(listed_sides, listed, self.entries))
        self.entries.add(characters, source)
        if listed_sides and own.get("sides") is not None:
            stated = as_group(own["sides"], ("sides",), self.problems)
            own["sides"] = party_first(merged(as_named_in(stated, listed_sides, self.entries), stated))
        elif listed_sides:
            own["sides"] = with_listed(under.get("sides"), listed_sides, self.entries)
        both: Tree = merged(under, own)
        # Who fights whom is replaced whole.
        both.take(own, [key for key in ("sides", "day") if own.get(key) is not None])
        return both

    def _included(self, under: Tree, path: Path, source: Source, chain: tuple[Path, ...]) -> Tree:
        document = read_document(path, self.problems)
        if path.resolve() in chain:
            raise Refusal(f"These files include each other: {' > '.join(link.name for link in [*chain, path])}.")
        return self.merged(under, document, path, source, chain)

    def _roster(self, path: Path | FrameRoster, source: Source, beside: Tree) -> Tree:
        """Take in a roster's characters, and give its sides."""
        from worldwalker_sim.scenario.rosters import read_roster

        roster = read_roster(path, self.ruleset, self.problems, [*beside, *self.entries.names()])
        if isinstance(path, Path):
            self._count(path)
        self._rosters.append(roster)
        self.entries.add(roster.characters, source, are_rows=True)
        return roster.sides

    def _count(self, path: Path) -> None:
        self.files.append(path)
        if len(self.files) > limits.FILES:
            raise Refusal(f"A scenario may be made of at most {limits.FILES} files.")

    def _check_ruleset(self, stated: Any, place: Place | None) -> None:
        if stated is not None and not fold(str(stated)).startswith(fold(self.ruleset.name)):
            self.problems.add((), f"This file is for {quoted(stated)}, but the game is {self.ruleset.title}.", place)
