"""The characters that a scenario can name, and what `based_on` makes of them."""

from collections.abc import Mapping
from typing import Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.game_format import GameFormat
from worldwalker_sim.scenario.merging import Change, as_sheet, changed
from worldwalker_sim.scenario.names import find, fold, match, quoted
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_text
from worldwalker_sim.scenario.shapes import respelled, shape_at
from worldwalker_sim.scenario.tree import Tree, from_python, key_in, place_in

#: Keys that any character may have, and that no game needs to know.
REMARKS = ("notes", "note", "description", "player", "comment", "comments", "remarks")
#: As `based_on`, it makes a sheet start from nothing, whatever its name.
NO_BASE = "none"


class Resolver:
    """A name is looked for in the scenario, then in its libraries, then among the game's built-in characters."""

    def __init__(self, ruleset: GameFormat, own: Tree, library: Tree, sheets: Tree, problems: Problems) -> None:
        self.ruleset, self.library, self.problems = ruleset, library, problems
        #: The scenario's characters as written, and the same with `based_on` resolved.
        self.own, self.sheets = Tree(own), Tree(sheets)

    def lookup(self, name: str, must: bool) -> str | None:
        """The proper name of a character, who joins the scenario if it is a library's or the game's."""
        if found := name if name in self.own else match(name, self.own):
            return found
        found = match(name, self.library) or match(name, self.ruleset.built_in_characters())
        if found is None:
            return find(name, self.names(), "character") if must else None
        self.define(found, Tree({"based_on": found}))
        return found

    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.own, *self.library, *self.ruleset.built_in_characters()]))

    def define(self, name: str, written: Any) -> None:
        """Add a character, or replace one."""
        self.own[name] = written
        self.sheets.pop(name, None)
        self.resolve(name)

    def resolve(self, name: str, chain: tuple[str, ...] = ()) -> Tree:
        """One of the scenario's characters with all that it inherits."""
        if name not in self.sheets:
            self.sheets.put(name, self._sheet(name, self.own, chain), place_in(self.own, name))
        sheet: Tree = self.sheets[name]
        return sheet

    def descendants(self, name: str) -> list[str]:
        """Those based on a character, directly or not."""
        family = [name]
        for ancestor in family:
            family += [
                descendant
                for descendant, own in self.own.items()
                if descendant not in family and base_of(own) == fold(ancestor)
            ]
        return family[1:]

    def ancestors(self, name: str) -> list[str]:
        """The folded names of those on whom a character is based, directly or not."""
        line = [fold(name)]
        for descendant in line:
            entries = (home[key] for home in (self.own, self.library) if (key := key_in(home, descendant)) is not None)
            line += [base for base in map(base_of, entries) if base and base not in line]
        return line[1:]

    def _sheet(self, name: str, home: Tree, chain: tuple[str, ...]) -> Tree:
        given, form = home[name], self.ruleset.character_form
        written = as_sheet(given)
        if given is None and home is self.own and match(name, [*self.library, *self.ruleset.built_in_characters()]):
            written = as_sheet(name)
        sheet, base_key = Tree(), key_in(written, "based_on")
        try:
            if not 0 < len(name) <= limits.NAME_LETTERS:
                raise Refusal(f"A name must have from 1 to {limits.NAME_LETTERS} letters.")
            if not isinstance(given, Mapping | None) and form.key_for(name):
                raise Refusal(f"{quoted(name)} belongs to a character. Indent it further than the character's name.")
            if base_key and (fold(base := read_text(written[base_key])) != NO_BASE or match(base, self.names())):
                sheet = self._inherited(base, name, home, chain)
        except Refusal as refusal:
            self.problems.add(("characters", name), str(refusal), place_in(written, base_key) or place_in(home, name))
            self.problems.dropped.append(("characters", name))
        for key in written:
            if key != base_key and (form.key_for(key) or fold(key) not in REMARKS):
                value = written[key]
                if isinstance(value, Change) or (value is None and base_of(written) == fold(name)):
                    value = changed(sheet.get(key), value, shape_at(form, key))
                sheet.put(key, value, place_in(written, key))
        if base_of(written) == fold(name):
            for key in self.ruleset.displaced(sheet, written):
                if key not in written:
                    sheet.pop(key, None)
        return sheet

    def _inherited(self, base: str, name: str, home: Tree, chain: tuple[str, ...]) -> Tree:
        """A copy of the sheet that a character starts from."""
        is_own, built_in = home is self.own, self.ruleset.built_in_characters()
        # A character may take the name of the library's or built-in one that it is based on.
        own = match(base, [other for other in self.own if other != name]) if is_own else None
        found = own or match(base, [other for other in self.library if is_own or other != name])
        if not found and (in_book := match(base, built_in)):
            written = respelled(from_python(built_in[in_book]), self.ruleset.character_form)
            key = key_in(written, "based_on")
            sheet = self._inherited(written.pop(key), in_book, self.library, chain) if key else Tree()
            sheet.take(written)
            return sheet
        may_be_self = fold(base) == fold(name)
        proper = found or find(base, [other for other in self.names() if other != name or may_be_self], "character")
        chain = chain if is_own and found and not own else (*chain, name)
        if proper in chain or not found:
            raise Refusal(f"`based_on` goes round in a circle: {' > '.join(map(quoted, [*chain, proper]))}.")
        if len(chain) >= limits.BASED_ON_CHAIN:
            raise Refusal(f"`based_on` may go back through at most {limits.BASED_ON_CHAIN} characters.")
        return Tree(self.resolve(own, chain)) if own else self._sheet(found, self.library, () if is_own else chain)


def base_of(written: Any) -> str | None:
    """The folded name of the character that an entry is based on."""
    base = written.get(key_in(written, "based_on")) if isinstance(written, Mapping) else written
    return None if base is None else fold(str(base))


def standing_alone(ruleset: GameFormat, sheets: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """Finished sheets as a file must have them, so that none reads as a change to a built-in of the same name."""
    built_in, written = ruleset.built_in_characters(), {}
    for name, sheet in sheets.items():
        namesake = None if ruleset.is_whole(sheet) else match(name, built_in)
        form = ruleset.character_form
        differs = namesake and changed(respelled(built_in[namesake], form), sheet, form) != sheet
        written[name] = {"based_on": NO_BASE, **sheet} if differs else sheet
    return written
