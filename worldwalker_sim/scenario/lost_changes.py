"""Entries that miss the character whom they were meant to change."""

from collections.abc import Collection, Iterator, Mapping

from worldwalker_sim.scenario.based_on import NO_BASE
from worldwalker_sim.scenario.entries import CharacterEntry, Entries
from worldwalker_sim.scenario.names import fold, is_meant_for, is_part_of, match, nearest, one_of, quoted
from worldwalker_sim.scenario.problems import Problems


def check_changes(entries: Entries, in_use: Collection[str], problems: Problems) -> Iterator[str]:
    """Refuse an entry that seems meant for another character, and give warnings of those that may be.

    `in_use` are the folded names of those who fight, and of those on whom they are based.
    """
    ruleset = entries.ruleset
    built_in = ruleset.built_in_characters()
    for entry in entries.all:
        name, sheet, is_used = entry.name, entry.sheet or {}, fold(entry.name) in in_use
        if entries.is_complete(name) or not isinstance(sheet, Mapping) or match(name, built_in):
            continue
        others = [other.name for other in entries.all if other.file != entry.file]
        if match(name, others) and any(set(other.sheet or ()) - {"start"} for other in entries.named(name)):
            continue
        others = [other for other in others if fold(other) != fold(name)]
        fighters = [other for other in others if fold(other) in in_use and not match(other, built_in)]
        kind = one_of(name, entries.names())
        meant = kind or next((other for other in [*others, *built_in] if is_meant_for(name, other)), None)
        if not meant and (not is_used or set(sheet) == {"start"}):
            meant = next((other for other in fighters if _is_near(entry, other)), None)
        could_be_change = "start" in sheet or not ruleset.is_armed(sheet)
        is_lost = meant and fold(meant) in in_use and not is_used and could_be_change
        where = f"{entry.place or name}: {quoted(name)}"
        if kind and is_lost and name[-1].isdigit():
            cure = f"Give it a name of its own with `based_on: {kind}`, and list it on its side."
            problems.add((), f"{quoted(name)} is on no side, and one copy cannot be changed. {cure}", entry.place)
        elif entries.kind_of(name) and not is_lost:
            continue
        elif meant and (is_lost or entry.is_row or set(sheet) == {"start"}):
            base = f"write {quoted(NO_BASE)} in a column headed Based on" if entry.is_row else f"`based_on: {NO_BASE}`"
            cure = f"If it is someone new, give it a weapon and an attack skill, or {base}."
            problems.add((), f"Unknown character {quoted(name)}. Did you mean {quoted(meant)}? {cure}", entry.place)
        elif set(sheet) <= {"start"} and (sheet or entry.is_row):
            fate = "so it fights unarmed, with every trait at its default" if is_used else "and is on no side"
            yield f"{where} has no sheet, {fate}."
        elif is_used and not ruleset.is_armed(sheet):
            if like := meant or next((other for other in built_in if is_part_of(other, name)), None):
                yield f"{where} fights unarmed. To start from {quoted(like)}, add `based_on: {like}`."
        elif not is_used and sheet and could_be_change and (close := nearest(name, fighters)):
            yield f"{where} is on no side, so it changes nothing. Did you mean {quoted(close[0])}?"


def _is_near(entry: CharacterEntry, fighter: str) -> bool:
    """Whether only the first letter is wrong, or wounds are noted under a longer or shorter form of the name."""
    name, known = fold(entry.name), fold(fighter)
    is_slip = known[1:] in (name, name[1:]) or name in (name[0] + known, known[1::-1] + known[2:])
    is_other_form = is_part_of(entry.name, fighter) or is_part_of(fighter, entry.name)
    return (is_slip and len(known) > 3) or (is_other_form and "start" in (entry.sheet or ()))
