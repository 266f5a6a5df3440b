"""Telling where one character's block ends and the next begins, and what each is called."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import takewhile

from worldwalker_sim.scenario.names import match
from ..sheets import TRAITS
from .entries import PostEntry
from .phrases import TRACKS
from .traits import ATTACKS

_ONCE = (*TRAITS, *TRACKS, "armor", "shield")
_FORUM_WORDS = re.compile(
    r"(?i)^(re|joined|posts|location|quote|edit|ooc|notes?)\b|\bposted\b|\bwrote\b|\d:\d\d|^#\d|^\d$"
)
#: A line made of these words heads a part of a sheet.
_SECTION = re.compile(
    r"(?i)(\W*\b(and|of|the|my|background|backstory|history|description|appearance|personality|notes?|gear|equipment"
    r"|loadout|weapons?|armou?r|abilities|gifts|faults|flaws|talents|spells|magic|magical|special|state|status|current"
    r"|body|mind|spirit|soul|general|misc|miscellaneous|resistances|derived|base|main|major|minor|extra|training|stats"
    r"|proficiencies|skills|attributes|traits|defen[cs]es|non|combat|mental|physical|social|other|more|continued)\b)+\W*"
)
_AFTER_NAME = re.compile(r"\s*(?:,|\(|\s[-–—]\s|:$)")


@dataclass
class Block:
    title: PostEntry | None = None
    entries: list[PostEntry] = field(default_factory=list)


def split_title(text: str) -> tuple[str, str]:
    """`Sir Bors, human knight` as the name and the rest."""
    cut = _AFTER_NAME.search(text, 1)
    return (text[: cut.start()], text[cut.start() :].strip(" ,:-–—")) if cut else (text, "")


def blocks_of(entries: list[PostEntry], built_in: Collection[str]) -> list[Block]:
    """A line starts a new block if it stands as a name does, or if what follows could not belong to the last block."""
    has_bold_headings = any(entry.is_heading and entry.line.is_prominent for entry in entries)
    blocks, held = [Block()], set[str]()
    between: list[PostEntry] = []
    for position, entry in enumerate(entries):
        if not entry.is_labelled:
            between.append(entry)
            continue
        title, block = _best_title(between), blocks[-1]
        is_named = _is_named(entry)
        if is_named:
            title, is_new = entry, bool(held or (block.title and _is_named(block.title)))
        elif title and _stands_as_a_name(title, block, between, entries[position : position + 60], built_in):
            is_new = True
        elif title and not title.facts and held:
            coming = _coming(entries, position)
            is_set_off = title.follows_gap or title.line.is_prominent
            is_bold_too = title.line.is_prominent and bool(block.title and block.title.line.is_prominent)
            is_new = bool(coming & held) or (is_set_off and bool(coming & ATTACKS and held & ATTACKS))
            is_new |= is_bold_too and not has_bold_headings and bool(coming)
        else:
            repeats = held & (_coming(entries, position, 3) if entry.is_heading else _keys(entry)) - {"weapon"}
            is_new = bool(repeats) and (entry.follows_gap or title is not None)
        is_first = not held and (block.title is None or is_named) and title is not None
        cut = between.index(title) if title in between and (is_new or is_first) else len(between)
        block.entries += between[:cut]
        if is_new:
            blocks.append(block := Block())
            held = set()
        if is_new or is_first:
            block.entries += [block.title] if block.title else []
            block.title = title
        block.entries += [other for other in [*between[cut:], entry] if other is not block.title]
        held |= _keys(entry)
        between = []
    blocks[-1].entries += between
    return blocks


def _is_named(entry: PostEntry) -> bool:
    return any(fact.path == ("name",) for fact in entry.facts)


def _keys(entry: PostEntry) -> set[str]:
    return {".".join(fact.path) for fact in entry.facts if fact.path[0] in (*_ONCE, "weapon", "attacks")}


def _is_rated(entry: PostEntry) -> bool:
    return entry.is_unclear or any(fact.path[0] in (*TRAITS, *TRACKS, "attacks") for fact in entry.facts)


def _stands_as_a_name(
    title: PostEntry, block: Block, between: list[PostEntry], coming: list[PostEntry], built_in: Collection[str]
) -> bool:
    """Whether a line is a built-in's name, or is capitalised, set like the last name, and has traits under it."""
    if not any(entry.facts or entry.is_unclear for entry in block.entries):
        return False
    if title.follows_gap and match(title.text, built_in):
        return True
    if block.title is None or _is_named(block.title) or title.line.is_prominent != block.title.line.is_prominent:
        return False
    words = split_title(title.text)[0].split() or [title.text]
    if words[0][0].islower() or words[-1][0].islower() or _SECTION.fullmatch(title.text):
        return False
    is_set_off = title.follows_gap or title.line.is_prominent
    if title.facts:
        # An Archer is a character only if traits come straight after.
        return is_set_off and title is between[-1] and not block.entries[-1].is_heading and _is_rated(coming[0])
    if is_set_off:
        paragraph = [coming[0], *takewhile(lambda entry: entry.is_labelled and not entry.follows_gap, coming[1:])]
        return any(map(_is_rated, paragraph))
    return between == [title] and _is_rated(block.entries[-1]) and _is_rated(coming[0])


def _coming(entries: list[PostEntry], position: int, most: int = 60) -> set[str]:
    """What is stated from here until the next thing that could be a name."""
    keys: set[str] = set()
    for entry in entries[position : position + most]:
        if not entry.is_labelled and not entry.facts and _could_be_name(entry):
            break
        keys |= _keys(entry) if entry.is_labelled else set()
    return keys


def _could_be_name(entry: PostEntry) -> bool:
    name = split_title(entry.text)[0]
    if len(name) > 60 or len(re.findall(r"\S*\w\S*", name)) > 6 or ":" in name or name.endswith((".", "?")):
        return False
    return not entry.line.is_bullet and not _FORUM_WORDS.search(entry.text)


def _best_title(between: list[PostEntry]) -> PostEntry | None:
    """The last prominent line, or else the first line of the last paragraph. A Skirmisher may be a name too."""
    possible = [entry for entry in between if _could_be_name(entry)]
    strange = [entry for entry in possible if not entry.facts]
    strange = [entry for entry in strange if not _SECTION.fullmatch(entry.text)] or strange
    preferred = [entry for entry in strange if entry.line.is_prominent]
    preferred = preferred or [entry for entry in strange if entry.follows_gap]
    preferred = preferred or [entry for entry in possible[-1:] if entry.follows_gap] or strange[:1] or possible
    return preferred[-1] if preferred else None
