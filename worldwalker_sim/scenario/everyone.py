"""Paths that stand for several characters at once: `everyone.armor`, and `Party.armor` for one side."""

from worldwalker_sim.scenario.draft import Draft
from worldwalker_sim.scenario.tree import KeyPath

EVERYONE = "everyone"
"""In full the two are (EVERYONE, "armor") and ("sides", "Party", EVERYONE, "armor")."""


def divided(path: KeyPath) -> tuple[str | None, KeyPath] | None:
    """The side, if it is one side's, and the keys within each sheet. None for any other path."""
    if path[0] == EVERYONE:
        return None, path[1:]
    return (str(path[1]), path[3:]) if path[0] == "sides" and path[2:3] == (EVERYONE,) and path[3:] else None


def characters_on(draft: Draft, side: str | None) -> list[str]:
    """Those of a side, or with None all who fight. If nobody does, as in a library, it is all its characters."""
    sides, groups = draft.line_up()
    if side is None and not groups:
        return list(draft.own)
    return list(dict.fromkeys(name for _, n, _, group in groups if side in (None, sides[n]) for name in group))


def shared_with_others(draft: Draft, side: str) -> list[str]:
    """The characters of a side that another side has too."""
    others = {name for other in draft.line_up()[0] if other != side for name in characters_on(draft, other)}
    return [name for name in characters_on(draft, side) if name in others]


def own_name(character: str, side: str) -> str:
    """Of a shared character, once one side's is changed."""
    return f"{character} ({side})"


def for_each(draft: Draft, path: KeyPath) -> list[KeyPath]:
    """The path of each character that it stands for; or itself, if it is not one of these."""
    if not (parts := divided(path)):
        return [path]
    return [("characters", name, *parts[1]) for name in characters_on(draft, parts[0])]
