"""Paths such as `characters.Knight.melee`, their short forms, and putting a value at one."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.draft import Draft
from worldwalker_sim.scenario.everyone import EVERYONE, characters_on
from worldwalker_sim.scenario.merging import as_sheet
from worldwalker_sim.scenario.names import find, fold, listed, match, nearest, quoted
from worldwalker_sim.scenario.objectives import ObjectiveForm
from worldwalker_sim.scenario.outline import EncounterFrame, Frame, belongs_elsewhere, shape_in, top_key
from worldwalker_sim.scenario.shapes import forms_of, shape_at
from worldwalker_sim.scenario.sides import Group
from worldwalker_sim.scenario.tree import Items, KeyPath, Place, dotted, key_in, value_at


def full_path(path: str | Sequence[str | int], draft: Draft) -> KeyPath:
    """The one full path that a path, perhaps short or oddly spelled, stands for."""
    parts = _split(path) if isinstance(path, str) else list(path)
    if not 0 < len(parts) <= limits.NESTING or "" in parts:
        raise Refusal(f"{quoted(path)} is not a path. One looks like Knight.melee or changes.armor.Heavy Rigid.ddf.")
    key = top_key(str(parts[0]), draft.ruleset)
    if key == "sides" and (of_a_side := _of_a_side(parts[1:], draft)):
        return of_a_side
    if key and not (isinstance(path, str) and _is_about_a_character(parts, draft)):
        in_full = _walk([key, *parts[1:]], draft)
        if not isinstance(path, str):
            return in_full
        is_kind = len(in_full) > 2 and any(form.key_for(key) for form in _forms(("changes",), draft))
        is_new = is_kind and key_in(draft.written.get(key), in_full[1]) is None
        # `armor.Heavy Rigid.ddf` means the built-in armor, not a new one of the same name.
        changed = _changed_built_ins(parts[1:], draft, [key]) if is_new else []
        return changed[0] if changed else _as_changed(in_full, draft)
    meanings = list(dict.fromkeys(_as_changed(meaning, draft) for meaning in _short_forms(parts, draft)))
    meanings = meanings or _changed_built_ins(parts, draft, draft.ruleset.changeable)
    if len(meanings) > 1:
        raise Refusal(f"{quoted(path)} could mean {listed(map(dotted, meanings), 'or')}. Write the one you mean.")
    if meanings:
        return meanings[0]
    raise Refusal(_unknown_start(parts, draft))


def assigned(holder: Any, path: KeyPath, value: Any, place: Place | None) -> Any:
    """A copy with a value at a path, or with None nothing there. Everything off the path is shared."""
    key: Any = path[0]
    copy: Any
    if isinstance(key, int):
        copy = Items(holder)
    elif isinstance(holder, list):
        raise Refusal(f"{quoted(key)} cannot be set inside a list. Give the whole list, or an item's number.")
    else:
        copy = as_sheet(holder)
    old = copy[key] if isinstance(key, int) or key in copy else None
    if len(path) > 1:
        if old is not None or value is not None:
            copy[key] = assigned(old, path[1:], value, place)
    elif value is not None:
        copy[key] = value
        copy.places[key] = place or Place("")
    elif isinstance(key, int) or key in copy:
        del copy[key]
    return copy


def _split(path: str) -> list[str | int]:
    return [part.strip().strip('"') for part in re.findall(r'(?:^|\.)(\s*"[^"]*"\s*(?=\.|$)|[^.]*)', path)]


def _leading(parts: Sequence[str | int], names: Collection[str]) -> tuple[str, list[str | int]] | None:
    """The name that a path starts with, which may have dots of its own (`Dr. Moreau`), and the rest of the path."""
    for length in range(len(parts), 0, -1):
        found = match(".".join(map(str, parts[:length])), names)
        if found and found.count(".") >= length - 1:
            return found, list(parts[length:])
    return None


def _is_about_a_character(parts: Sequence[str | int], draft: Draft) -> bool:
    """A character may be called Armor or Day, so what follows the name decides."""
    _, rest = _leading(parts, draft.own) or ("", [])
    return bool(rest) and any(form.key_for(str(rest[0])) for form in (draft.ruleset.character_form, Group))


def _of_a_side(parts: Sequence[str | int], draft: Draft) -> KeyPath | None:
    """`Party.armor` is the armor of everyone on that side, and `Party.morale` its morale."""
    side, rest = _leading(parts, draft.line_up()[0]) or ("", [])
    if not rest or _leading(rest, characters_on(draft, side)):
        return None
    if rest[1:] and Frame.key_for(str(rest[0])) == EVERYONE:
        rest = rest[1:]
    elif [Frame.key_for(str(part)) for part in rest] == ["morale"]:
        return "morale", side
    is_of_a_sheet = draft.ruleset.character_form.key_for(str(rest[0]))
    return ("sides", side, *_walk([EVERYONE, *rest], draft)) if is_of_a_sheet else None


def _walk(parts: Sequence[str | int], draft: Draft) -> KeyPath:
    """A full path, spelled as the forms and the scenario spell it."""
    path: KeyPath = (parts[0],)
    holder, rest = draft.written.get(str(parts[0])), list(parts[1:])
    while rest:
        key: str | int
        if isinstance(holder, list):
            key = _position(rest.pop(0), holder, path)
        elif known := next(filter(None, (form.key_for(str(rest[0])) for form in _forms(path, draft))), None):
            key, rest = known, rest[1:]
        else:
            names = list(holder) if isinstance(holder, Mapping) else []
            found = _leading(rest, names)
            if not found and path[0] == "changes" and len(path) == 2 and len(rest) > 2:
                found = _leading(rest, draft.ruleset.changeable.get(str(path[1]), ()))
            if not found and path == ("sides",) and rest[1:]:
                find(str(rest[0]), names, "side")
            key, rest = found or (str(rest[0]), rest[1:])
            key = "based_on" if fold(key) == "basedon" else key
        path = (*path, key)
        holder = value_at(holder, (key,))
    return path


def _forms(path: KeyPath, draft: Draft) -> list[Any]:
    if (path[0] == "sides" and len(path) == 3) or (path[0] == "day" and len(path) == 4 and path[2] == "foes"):
        return [Group]
    if path == ("day",):
        return []
    return [*forms_of(shape_in(draft.ruleset, path)), *([EncounterFrame] * (path[0] == "day" and len(path) == 2))]


def _position(part: str | int, items: list[Any], path: KeyPath) -> int:
    """Text counts from 1, as people do, or gives an item's `name`. A path from a program counts from 0."""
    if isinstance(part, int):
        position = part
    elif re.fullmatch(r"[0-9]{1,6}", part):
        position = int(part) - 1
    else:
        names = [fold(str(item.get("name"))) if isinstance(item, Mapping) else None for item in items]
        position = names.index(fold(part)) if fold(part) in names else -1
    if not 0 <= position < len(items):
        raise Refusal(f"{dotted(path)} is a list, so a number from 1 to {len(items)} comes next, not {quoted(part)}.")
    return position


def _short_forms(parts: list[str | int], draft: Draft) -> Iterator[KeyPath]:
    written = draft.written
    if found := _leading(parts, draft.own):
        name, rest = found
        if not rest or not Group.key_for(str(rest[0])) or draft.ruleset.character_form.key_for(str(rest[0])):
            yield _walk(["characters", name, *rest], draft)
            return
        groups = [path for path, *_, group in draft.line_up()[1] if name in group]
        if not groups:
            raise Refusal(f"{quoted(name)} is on no side, so it has no {rest[0]}.")
        yield from (_walk([*path, name, *rest], draft) for path in groups)
        if len(rest) == 1:
            return
    if top_key(str(parts[0]), draft.ruleset):
        return
    if of_a_side := _of_a_side(parts, draft):
        yield of_a_side
    elif _leading(parts, written.get("sides", ())):
        yield _walk(["sides", *parts], draft)
    if not parts[1:] and ObjectiveForm.key_for(str(parts[0])):
        yield _walk(["objective", *parts], draft)
    for key in draft.ruleset.settings_form.valid_keys():
        inner = written.get(key)
        is_field = any(form.key_for(str(parts[0])) for form in forms_of(shape_at(draft.ruleset.settings_form, key)))
        if is_field or (isinstance(inner, Mapping) and _leading(parts, inner)):
            yield _walk([key, *parts], draft)


def _as_changed(path: KeyPath, draft: Draft) -> KeyPath:
    """A figure of homebrew that `changes` also gives is the one under `changes`, as that has the last word."""
    if len(path) < 3 or key_in(draft.written.get("changes"), str(path[0])) is None:
        return path
    in_changes = _walk(["changes", *path[:2], path[-1]], draft)
    return path if value_at(draft.written, in_changes) is None else in_changes


def _changed_built_ins(parts: list[str | int], draft: Draft, kinds: Iterable[str]) -> list[KeyPath]:
    if not parts[1:] or not draft.ruleset.settings_form.key_for("changes"):
        return []
    named = {kind: _leading(parts, draft.ruleset.changeable.get(kind, ())) for kind in kinds}
    return [_walk(["changes", kind, found[0], *found[1]], draft) for kind, found in named.items() if found]


def _unknown_start(parts: list[str | int], draft: Draft) -> str:
    start, ruleset = str(parts[0]), draft.ruleset
    opening = f"Nothing in this scenario is called {quoted(start)}."
    if not parts[1:] and ruleset.character_form.key_for(start):
        return f"Say whose {start} is meant, as in {next(iter(draft.own), 'Knight')}.{start} or everyone.{start}."
    names = [*draft.own, *draft.written.get("sides", ()), *Frame.valid_keys(), *ruleset.settings_form.valid_keys()]
    names += [name for kind in ruleset.changeable.values() for name in kind] if parts[1:] else []
    if close := nearest(start, names):
        return f"{opening} Did you mean {listed(map(quoted, close), 'or')}?"
    hint = f"Its characters are {listed(list(draft.own)[:12])}." if draft.own else "It has no characters."
    return belongs_elsewhere(ruleset, (start,)) or f"{opening} {hint}"
