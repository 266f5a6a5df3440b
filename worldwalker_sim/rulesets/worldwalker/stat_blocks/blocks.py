"""Telling where one character's block ends and the next begins, and what each is called."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from worldwalker_sim.rulesets.worldwalker.reading.sheets import TRAITS
from worldwalker_sim.rulesets.worldwalker.stat_blocks.entries import Entry
from worldwalker_sim.rulesets.worldwalker.stat_blocks.phrases import TRACKS

_ONCE = (*TRAITS, *TRACKS, "armor", "shield")
_ATTACKS = {"melee", "ranged", "magic"}
_FORUM_WORDS = re.compile(
    r"(?i)^(re|joined|posts|location|quote|edit|ooc|notes?)\b|\bposted\b|\bwrote\b|\d:\d\d|^#\d|^\d$"
)
_AFTER_NAME = re.compile(r"\s*(?:,|\(|\s[-–—]\s|:$)")


@dataclass
class Block:
    title: Entry | None = None
    entries: list[Entry] = field(default_factory=list)


def split_title(text: str) -> tuple[str, str]:
    """`Sir Bors, human knight` as the name and the rest."""
    cut = _AFTER_NAME.search(text, 1)
    return (text[: cut.start()], text[cut.start() :].strip(" ,:-–—")) if cut else (text, "")


def blocks_of(entries: list[Entry]) -> list[Block]:
    """A name starts a new block if what follows could not belong to the block before."""
    has_bold_headings = any(entry.is_heading and entry.line.is_prominent for entry in entries)
    blocks, held = [Block()], set[str]()
    between: list[Entry] = []
    for position, entry in enumerate(entries):
        if not entry.is_labelled:
            between.append(entry)
            continue
        title, block = _best_title(between), blocks[-1]
        is_named = any(fact.path == ("name",) for fact in entry.facts)
        if is_named:
            title, is_new = entry, bool(held)
        elif title and not title.facts and held:
            coming = _coming(entries, position)
            is_set_off = title.follows_gap or title.line.is_prominent
            is_bold_too = title.line.is_prominent and bool(block.title and block.title.line.is_prominent)
            is_new = bool(coming & held) or (is_set_off and bool(coming & _ATTACKS and held & _ATTACKS))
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


def _keys(entry: Entry) -> set[str]:
    return {fact.path[0] for fact in entry.facts if fact.path[0] in (*_ONCE, "weapon")}


def _coming(entries: list[Entry], position: int, most: int = 60) -> set[str]:
    """What is stated from here until the next thing that could be a name."""
    keys: set[str] = set()
    for entry in entries[position : position + most]:
        if not entry.is_labelled and not entry.facts and _could_be_name(entry):
            break
        keys |= _keys(entry) if entry.is_labelled else set()
    return keys


def _could_be_name(entry: Entry) -> bool:
    name = split_title(entry.text)[0]
    is_short = len(name) <= 60 and len(name.split()) <= 6 and ":" not in name and not name.endswith((".", "?"))
    return is_short and not entry.line.is_bullet and not _FORUM_WORDS.search(entry.text)


def _best_title(between: list[Entry]) -> Entry | None:
    """The last prominent line, or else the first line of the last paragraph. A Skirmisher may be a name too."""
    possible = [entry for entry in between if _could_be_name(entry)]
    strange = [entry for entry in possible if not entry.facts]
    preferred = [entry for entry in strange if entry.line.is_prominent]
    preferred = preferred or [entry for entry in strange if entry.follows_gap]
    preferred = preferred or [entry for entry in possible[-1:] if entry.follows_gap] or strange[:1] or possible
    return preferred[-1] if preferred else None
