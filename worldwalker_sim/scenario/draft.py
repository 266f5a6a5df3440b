"""A scenario as written, put in one regular shape so that a path can name any value of it. No form has read it yet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from worldwalker_sim.scenario.based_on import Resolver
from worldwalker_sim.scenario.game_format import GameFormat
from worldwalker_sim.scenario.names import quoted
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.sides import NumberedSide
from worldwalker_sim.scenario.tree import KeyPath, Place, Tree, place_in


@dataclass(frozen=True)
class Draft:
    ruleset: GameFormat
    #: The top-level keys. Characters have `based_on` resolved, and each side is {character: {count: 3}}.
    written: Tree
    #: The characters before `based_on` was resolved.
    own: Tree
    #: Characters of included files, which join the scenario only when it names them.
    library: Tree
    files: tuple[Path, ...] = ()
    warnings: tuple[str, ...] = ()
    #: The keys of `everyone`. Those who fight have them on their sheets, and whoever joins them later gets them too.
    everyone: Tree = field(default_factory=Tree)

    def line_up(self) -> tuple[tuple[str, ...], list[NumberedSide]]:
        """The names of the sides, and every group of combatants with its path, side and encounter."""
        sides = self.written.get("sides", {})
        groups: list[NumberedSide] = [(("sides", name), number, 0, sides[name]) for number, name in enumerate(sides)]
        if not groups or not self.written.get("day"):
            return (tuple(sides), groups) if len(groups) > 1 else ((), [])
        party, *others = groups
        foes = [
            (("day", number, "foes"), 1, number, encounter["foes"])
            if "foes" in encounter or not others
            else (others[0][0], 1, number, others[0][3])
            for number, encounter in enumerate(self.written["day"])
        ]
        return (*sides, "Enemies" if "Foes" in sides else "Foes")[:2], [party, *foes]

    def ancestors(self) -> dict[str, list[str]]:
        """For each character on a side, the folded names of those on whom it is based."""
        resolver = self.resolver(Problems())
        return {name: resolver.ancestors(name) for name in self.fighting()}

    def fighting(self) -> set[str]:
        """The characters that are on a side."""
        return {character for *_, group in self.line_up()[1] for character in group}

    def is_built_in(self, name: str) -> bool:
        """Whether one of its characters is the game's own, unchanged."""
        return self.own.get(name) == {"based_on": name} and name not in self.library

    def resolver(self, problems: Problems) -> Resolver:
        return Resolver(self.ruleset, self.own, self.library, self.written["characters"], problems)


def as_group(value: Any, path: KeyPath, problems: Problems, place: Place | None = None) -> Tree:
    """Named things, whether they were written under their names or as a list in which each has a `name`."""
    if value is None or isinstance(value, Mapping):
        return Tree(value)
    group = Tree()
    for index, item in enumerate(value if isinstance(value, list) else [value]):
        where = place_in(value, index) or place
        entry = Tree(item) if isinstance(item, Mapping) else Tree()
        name = next((entry.pop(key) for key in list(entry) if key.casefold() == "name"), None)
        if name is None and len(entry) == 1 and isinstance(next(iter(entry.values())), Mapping | list):
            name, entry = entry.popitem()
        if isinstance(item, str) and path == ("characters",):
            name, entry = item, Tree({"based_on": item})
        if not isinstance(name, str | int):
            problems.add(path, "Each of these needs a name, followed by a colon and what belongs to it.", where)
        elif str(name) in group:
            problems.add(path, f"{quoted(name)} is given twice. Rename one.", where)
        else:
            group.put(str(name), entry, where)
    return group
