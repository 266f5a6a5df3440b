"""Gathering a scenario's files: the one named, those it includes, its rosters, and those given with `--with`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.draft import as_group
from worldwalker_sim.scenario.names import fold, quoted
from worldwalker_sim.scenario.outline import Frame, top_level
from worldwalker_sim.scenario.problems import Mistakes, Problems
from worldwalker_sim.scenario.scalars import read_text
from worldwalker_sim.scenario.shapes import respelled
from worldwalker_sim.scenario.text_files import ROSTER_ENDINGS, read_text_file
from worldwalker_sim.scenario.tree import Place, Tree, key_in, merged, place_in
from worldwalker_sim.scenario.yaml_text import parse_yaml

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.ruleset import Ruleset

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


@dataclass
class Gatherer:
    """Merges documents, keeping count of the files read."""

    ruleset: Ruleset
    problems: Problems
    library: Tree = field(default_factory=Tree)
    files: list[Path] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def gathered(self, document: Tree, path: Path | None, chain: tuple[Path, ...] = ()) -> Tree:
        """A document laid over those it includes, with its rosters' characters among its own."""
        if path:
            self._count(path)
            chain = (*chain, path.resolve())
        own = top_level(document, self.ruleset, self.problems)
        self._check_ruleset(own.pop("ruleset", None), place_in(own, "ruleset"))
        characters = as_group(own.get("characters"), ("characters",), self.problems, place_in(own, "characters"))
        own["characters"] = respelled(characters, dict[str, self.ruleset.character_form])  # type: ignore[name-defined]
        under = Tree()
        for key in ("roster", "include"):
            named = own.pop(key, None) or []
            for index, name in enumerate(named if isinstance(named, list) else [named]):
                place = place_in(named, index) or place_in(own, key)
                with self.problems.located(place):
                    other = (path.parent if path else Path()) / read_text(name).replace("\\", "/")
                    if key == "roster":
                        self._add_roster(own, other)
                    else:
                        under = laid_over(under, self._included(other, chain))
        return laid_over(under, own)

    def shelve(self, characters: Tree) -> None:
        """Make characters available by name."""
        for name in characters:
            self.library.pop(key_in(self.library, name), None)
            self.library.take(characters, [name])

    def _included(self, path: Path, chain: tuple[Path, ...]) -> Tree:
        document = read_document(path, self.problems)
        if path.resolve() in chain:
            raise Refusal(f"These files include each other: {' > '.join(link.name for link in [*chain, path])}.")
        included = self.gathered(document, path, chain)
        self.shelve(included.pop("characters"))
        return included

    def _add_roster(self, own: Tree, path: Path) -> None:
        from worldwalker_sim.scenario.rosters import read_roster

        roster = read_roster(path, self.ruleset, self.problems)
        self._count(path)
        self.warnings += roster.warnings
        for name in roster.characters:
            if key_in(own["characters"], name) is None:
                own["characters"].take(roster.characters, [name])
            else:
                self.problems.add(
                    (), f"{quoted(name)} is defined twice. Rename one.", place_in(roster.characters, name)
                )
        if roster.sides:
            own["sides"] = merged(roster.sides, own.get("sides"))

    def _count(self, path: Path) -> None:
        self.files.append(path)
        if len(self.files) > limits.FILES:
            raise Refusal(f"A scenario may be made of at most {limits.FILES} files.")

    def _check_ruleset(self, stated: Any, place: Place | None) -> None:
        if stated is not None and not fold(str(stated)).startswith(fold(self.ruleset.name)):
            self.problems.add((), f"This file is for {quoted(stated)}, but the game is {self.ruleset.title}.", place)


def laid_over(under: Tree, over: Tree) -> Tree:
    """Two documents as one. Who fights whom is replaced whole; all else is merged."""
    both: Tree = merged(under, over)
    both.take(over, [key for key in ("sides", "day") if over.get(key) is not None])
    return both
