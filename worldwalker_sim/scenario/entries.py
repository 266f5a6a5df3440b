"""The characters of a scenario's files. Entries of one name, in several files, make one sheet."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any, Literal

from worldwalker_sim.scenario.based_on import REMARKS, base_of
from worldwalker_sim.scenario.game_format import GameFormat
from worldwalker_sim.scenario.merging import as_sheet, changed, with_changes
from worldwalker_sim.scenario.names import fold, match, match_singular, one_of
from worldwalker_sim.scenario.tree import Place, Tree, key_in, place_in, without

#: Where an entry stands: in an included file, in the scenario or its rosters, or in a file given with `--with`.
Source = Literal["included", "own", "with"]


@dataclass(frozen=True)
class CharacterEntry:
    name: str
    sheet: Any
    place: Place | None
    #: Counts the files and rosters.
    file: int
    source: Source
    is_row: bool


class Entries:
    """Give `add` each file's characters, from the first to the one that has the last word, and then call `settle`."""

    def __init__(self, ruleset: GameFormat) -> None:
        self.ruleset = ruleset
        #: The scenario's characters, and those who join it only when it names them.
        self.own, self.library = Tree(), Tree()
        self.all: list[CharacterEntry] = []
        self._by_name: dict[str, list[CharacterEntry]] = {}
        #: The folded names for which some entry is a whole sheet, or says whom it is based on.
        self._complete: set[str] = set()

    def names(self) -> list[str]:
        return [*self.own, *self.library, *self.ruleset.built_in_characters()]

    def is_complete(self, name: str) -> bool:
        return fold(name) in self._complete

    def add(self, characters: Tree, source: Source, are_rows: bool = False) -> None:
        file, earlier_own, earlier_library = len(self.all), Tree(self.own), Tree(self.library)
        for name, sheet in characters.items():
            place = place_in(characters, name)
            self.all.append(CharacterEntry(name, sheet, place, file, source, are_rows))
            self._by_name.setdefault(fold(name), []).append(self.all[-1])
            is_own = source == "own" or (source == "with" and key_in(self.own, name) is not None)
            in_library = key_in(earlier_library, name)
            home, key = (self.own, key_in(earlier_own, name)) if is_own else (self.library, in_library)
            has_base, had_sheet = base_of(sheet) not in (None, fold(name)), self.is_complete(name)
            # One that is based on another takes the place of a library's sheet, but not of a mere change.
            if key and not (has_base and had_sheet and not is_own):
                sheet = self._laid_over(home[key], sheet, name)
            elif in_library and has_base and not had_sheet:
                sheet = self._laid_over(self.library[in_library], sheet, name)
            if has_base or (self.ruleset.is_whole(characters[name]) and not self._changes_a_built_in(name)):
                self._complete.add(fold(name))
            if key and key != name and self.is_complete(name) and not had_sheet:
                # The name is spelled as its sheet has it, whichever file comes first.
                del home[key]
                key = name
            home.put(key or name, sheet, place_in(home, key or name) or place)

    def settle(self) -> None:
        """Say whose sheet each entry changes, if anyone's."""
        built_in = self.ruleset.built_in_characters()
        kinds = {entry.name: self.kind_of(entry.name) for entry in self.all}
        for home in (self.library, self.own):
            entries = Tree(home)
            home.clear()
            for name, sheet in entries.items():
                is_complete, base = self.is_complete(name), None
                if base_of(sheet) in (None, fold(name)):
                    base = key_in(self.library, name) if home is self.own else None
                    base = base or (None if is_complete and base_of(sheet) is None else match(name, built_in))
                proper = base if base and not is_complete and base not in entries else name
                base = base or kinds[name]
                home.put(proper, _based_on(base, sheet) if base else sheet, place_in(entries, name))

    def only_changes_the_library(self) -> bool:
        """Whether the scenario has no character of its own, and at most changes included ones."""
        return all(
            key_in(self.library, name) is not None
            and base_of(sheet) == fold(name)
            and len(sheet) > 1
            and not self.ruleset.is_whole(sheet)
            for name, sheet in self.own.items()
        )

    def kind_of(self, name: str) -> str | None:
        """The character of which a name with no whole sheet is one, or the plural: `Goblin 2`, `Ogres`."""
        if self.is_complete(name) or match(name, built_in := self.ruleset.built_in_characters()):
            return None
        plural = match_singular(name, built_in)
        kind = plural or one_of(name, self.names())
        # In a scenario, `Knight 2` with traits of its own may well be meant as a new character.
        is_copy = kind and any(entry.is_row or _is_condition(entry.sheet) for entry in self.named(name))
        return kind if plural or is_copy else None

    def as_seen_by(self, descendant: str, ancestors: Collection[str]) -> "Entries | None":
        """Without what is for these ancestors alone, who fight too, or None if there is no such thing.

        Nobody inherits wounds that were noted on another, and the row `Goblin 2` inherits nothing of the row `Goblin`.
        """
        rosters = {entry.file for entry in self.named(descendant) if entry.is_row and self.kind_of(descendant)}
        kept = {
            id(entry): Tree() if entry.file in rosters else without(entry.sheet, ("start",))
            for ancestor in ancestors
            for entry in self._changes(ancestor)
            if entry.file in rosters or "start" in entry.sheet
        }
        if not kept or not self.named(descendant):
            return None
        seen = Entries(self.ruleset)
        for (_, source, are_rows), file in groupby(self.all, attrgetter("file", "source", "is_row")):
            characters = Tree()
            for entry in file:
                characters.put(entry.name, kept.get(id(entry), entry.sheet), entry.place)
            seen.add(characters, source, are_rows)
        seen.settle()
        return seen

    def named(self, name: str) -> list[CharacterEntry]:
        return self._by_name.get(fold(name), [])

    def _changes(self, name: str) -> list[CharacterEntry]:
        """The entries of a name that change its sheet, and are not that sheet."""
        entries = [entry for entry in self.named(name) if isinstance(entry.sheet, Mapping)]
        changes = [each for each in entries if base_of(each.sheet) is None and not self.ruleset.is_whole(each.sheet)]
        if changes and not self.is_complete(name) and not match(name, self.ruleset.built_in_characters()):
            changes.remove(max(changes, key=lambda entry: len(entry.sheet)))
        return changes

    def _changes_a_built_in(self, name: str) -> bool:
        """Whether an earlier file has made a built-in its own. A later sheet then changes that, as it would any."""
        earlier = self.named(name)[:-1]
        return bool(match(name, self.ruleset.built_in_characters())) and any(
            isinstance(entry.sheet, Mapping) and not _is_condition(entry.sheet) for entry in earlier
        )

    def _laid_over(self, old: Any, new: Any, name: str) -> Tree:
        under, over = as_sheet(old), as_sheet(new)
        if base_of(over) == fold(name) and base_of(under) is not None:
            del over[key_in(over, "based_on")]
        # A group that only one of the two states changes what is inherited through the other.
        if base_of(under) is None:
            under = with_changes(under)
        both: Tree = changed(under, with_changes(over) if base_of(over) is None else over, self.ruleset.character_form)
        return both


def _is_condition(sheet: Any) -> bool:
    """Whether an entry says at most how its character starts and behaves."""
    return isinstance(sheet, Mapping) and {fold(key) for key in sheet} <= {"start", "tactics", *REMARKS}


def _based_on(base: str, written: Any) -> Tree:
    sheet = with_changes(as_sheet(written))
    sheet[key_in(sheet, "based_on") or "based_on"] = base
    return sheet
