"""The characters of a scenario's files. Entries of one name, in several files, make one sheet."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from worldwalker_sim.scenario.cast import NO_BASE, base_of
from worldwalker_sim.scenario.merging import changed, with_changes
from worldwalker_sim.scenario.names import fold, is_meant_for, match, quoted
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.tree import Place, Tree, key_in, place_in

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.ruleset import Ruleset

#: Where an entry stands: in an included file, in the scenario or its rosters, or in a file given with `--with`.
Source = Literal["included", "own", "with"]


@dataclass(frozen=True)
class _Entry:
    name: str
    sheet: Any
    place: Place | None
    #: Counts the files and rosters.
    file: int
    is_row: bool


class Entries:
    """Give `add` each file's characters, from the first to the one that has the last word, and then call `settle`."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        #: The scenario's characters, and those who join it only when it names them.
        self.own, self.library = Tree(), Tree()
        self._all: list[_Entry] = []
        #: The folded names for which some entry is a whole sheet, or says whom it is based on.
        self._complete: set[str] = set()

    def names(self) -> list[str]:
        return [*self.own, *self.library, *self.ruleset.built_in_characters()]

    def add(self, characters: Tree, source: Source, are_rows: bool = False) -> None:
        file, earlier = len(self._all), {"own": Tree(self.own), "library": Tree(self.library)}
        for name, sheet in characters.items():
            place = place_in(characters, name)
            self._all.append(_Entry(name, sheet, place, file, are_rows))
            is_own = source == "own" or (source == "with" and key_in(self.own, name) is not None)
            home, known = (self.own, earlier["own"]) if is_own else (self.library, earlier["library"])
            key, shelved = key_in(known, name), key_in(earlier["library"], name)
            has_base, had_sheet = base_of(sheet) not in (None, fold(name)), fold(name) in self._complete
            # One that is based on another takes the place of a library's sheet, but not of a mere change.
            if key and not (has_base and had_sheet and not is_own):
                sheet = self._laid_over(home[key], sheet, name)
            elif shelved and has_base and not had_sheet:
                sheet = self._laid_over(self.library[shelved], sheet, name)
            if has_base or self.ruleset.is_whole(characters[name]):
                self._complete.add(fold(name))
            if key and key != name and fold(name) in self._complete and not had_sheet:
                # The name is spelled as its sheet has it, whichever file comes first.
                del home[key]
                key = name
            home.put(key or name, sheet, place_in(home, key or name) or place)

    def settle(self) -> None:
        """Say whose sheet each entry changes, if anyone's."""
        built_in = self.ruleset.built_in_characters()
        rows = {entry.name for entry in self._all if entry.is_row}
        for home in (self.library, self.own):
            entries = Tree(home)
            home.clear()
            for name, sheet in entries.items():
                is_complete, base = fold(name) in self._complete, None
                if base_of(sheet) in (None, fold(name)):
                    base = key_in(self.library, name) if home is self.own else None
                    base = base or (None if is_complete and base_of(sheet) is None else match(name, built_in))
                if base:
                    proper = name if is_complete or (name != base and base in entries) else base
                    home.put(proper, _based_on(base, sheet), place_in(entries, name))
                elif name in rows and not is_complete and (kind := self._numbered(name, [*entries, *self.names()])):
                    home.put(name, _based_on(kind, sheet), place_in(entries, name))
                else:
                    home.put(name, sheet, place_in(entries, name))

    def only_changes_the_library(self) -> bool:
        """Whether the scenario has no character of its own, and at most changes included ones."""
        return all(
            key_in(self.library, name) is not None
            and base_of(sheet) == fold(name)
            and len(sheet) > 1
            and not self.ruleset.is_whole(sheet)
            for name, sheet in self.own.items()
        )

    def check_names(self, used: Collection[str], problems: Problems) -> Iterator[str]:
        """Refuse an entry that seems meant for another character, and give warnings of those that have no sheet.

        `used` are the characters who fight, and those on whom they are based.
        """
        built_in, in_use = self.ruleset.built_in_characters(), set(map(fold, used))
        for entry in self._all:
            name, sheet = entry.name, entry.sheet or {}
            if fold(name) in self._complete or not isinstance(sheet, Mapping) or match(name, built_in):
                continue
            others = [*(other.name for other in self._all if other.file != entry.file), *built_in]
            if match(name, others) and any(
                fold(other.name) == fold(name) and set(other.sheet or ()) - {"start"} for other in self._all
            ):
                continue
            kind, is_used = self._numbered(name, self.names()), fold(name) in in_use
            meant = kind or next(
                (other for other in others if fold(other) != fold(name) and is_meant_for(name, other)), None
            )
            is_lost = meant and fold(meant) in in_use and not is_used and not self.ruleset.is_armed(sheet)
            if kind and is_lost:
                cure = f"Give it a name of its own with `based_on: {kind}`, and list it on its side."
                problems.add((), f"{quoted(name)} is on no side, and one copy cannot be changed. {cure}", entry.place)
            elif kind and entry.is_row:
                continue
            elif meant and (is_lost or entry.is_row or set(sheet) == {"start"}):
                base = (
                    f"write {quoted(NO_BASE)} in a column headed Based on" if entry.is_row else f"`based_on: {NO_BASE}`"
                )
                cure = f"If it is someone new, give it a weapon and an attack skill, or {base}."
                problems.add((), f"Unknown character {quoted(name)}. Did you mean {quoted(meant)}? {cure}", entry.place)
            elif set(sheet) <= {"start"} and (sheet or entry.is_row):
                fate = "so it fights unarmed, with every trait at its default" if is_used else "and is on no side"
                yield f"{entry.place or name}: {quoted(name)} has no sheet, {fate}."

    def _laid_over(self, old: Any, new: Any, name: str) -> Tree:
        under, over = (_as_sheet(sheet) for sheet in (old, new))
        if base_of(over) == fold(name) and base_of(under) is not None:
            del over[key_in(over, "based_on")]
        # A group that only one of the two states changes what is inherited through the other.
        if base_of(under) is None:
            under = with_changes(under)
        both: Tree = changed(under, with_changes(over) if base_of(over) is None else over, self.ruleset.character_form)
        return both

    @staticmethod
    def _numbered(name: str, among: list[str]) -> str | None:
        """The character of which this is one by number, as `Goblin 2` is of Goblin."""
        found = re.fullmatch(r"(.*\D) ?#?\d{1,3}", name)
        return match(found[1], among) if found else None


def _as_sheet(written: Any) -> Tree:
    return Tree(written) if written is None or isinstance(written, Mapping) else Tree({"based_on": written})


def _based_on(base: str, written: Any) -> Tree:
    sheet = with_changes(_as_sheet(written))
    sheet[key_in(sheet, "based_on") or "based_on"] = base
    return sheet
