"""The sides that a roster's Side column gives, laid over those of other files."""

from typing import Any

from worldwalker_sim.scenario.draft import as_group
from worldwalker_sim.scenario.entries import Entries
from worldwalker_sim.scenario.names import fold, match
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.sides import tidy_side
from worldwalker_sim.scenario.tree import Tree, key_in, place_in

_PARTY = ("party", "pc", "pcs", "player", "players", "playercharacters", "hero", "heroes", "adventurers")


def with_listed(earlier: Any, listed: Tree, entries: Entries) -> Tree:
    """A roster's sides over an earlier file's. Only a whole new fight takes anybody out of the old one."""
    sides = as_group(earlier, ("sides",), Problems())
    tidied, listed = _tidied(sides, entries), as_named_in(sides, listed, entries)
    has_newcomers = any(key_in(tidied.get(side), name) is None for side in listed for name in listed[side])
    if has_newcomers and len(listed) > 1:
        return party_first(listed)
    for side in listed:
        group = tidied.get(side, Tree())
        for name, count in listed[side].items():
            if (key := key_in(group, name)) is None:
                group.put(name, count, place_in(listed[side], name))
            elif count:
                group[key]["count"] = count
        sides.put(side, group, place_in(sides, side) or place_in(listed, side))
    return sides if len(tidied) > 1 else party_first(sides)


def as_named_in(sides: Tree, listed: Tree, entries: Entries) -> Tree:
    """A roster's sides under the names that `sides` has for them: its PCs may be the Party, and are no second one."""
    tidied, renamed = _tidied(sides, entries), Tree()
    for side, group in listed.items():
        others = [other for other in tidied if key_in(listed, other) is None and other not in renamed]
        same = [other for other in others if _is_party(side) and _is_party(other)]
        if len(tidied) > 1:
            # Monsters of one kind may stand on several sides, so one of them alone proves nothing.
            persons = [name for name in group if not match(name, entries.ruleset.built_in_characters())]
            same += [other for other in others if any(key_in(tidied[other], name) for name in persons)]
            same += [other for other in others if all(key_in(tidied[other], name) for name in group)]
        renamed.put(key_in(tidied, side) or next(iter(same), side), group, place_in(listed, side))
    return renamed


def party_first(sides: Tree) -> Tree:
    """Results are told for the first side, which must not depend on how a spreadsheet happens to be sorted."""
    ordered = Tree()
    ordered.take(sides, sorted(sides, key=lambda name: not _is_party(name)))
    return ordered


def _is_party(side: str) -> bool:
    return fold(side).removeprefix("the") in _PARTY


def _tidied(sides: Tree, entries: Entries) -> dict[str, Tree]:
    """An unknown name stays as it is, to be refused with the rest of the scenario's mistakes."""
    known = entries.names()
    return {name: tidy_side(side, (), lambda text, _: match(text, known), Problems()) for name, side in sides.items()}
