"""Putting a draft in its regular shape, and giving it other values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import everyone, limits
from worldwalker_sim.scenario.based_on import NO_BASE, REMARKS, Resolver, base_of
from worldwalker_sim.scenario.draft import Draft, as_group
from worldwalker_sim.scenario.forms import as_list
from worldwalker_sim.scenario.game_format import GameFormat
from worldwalker_sim.scenario.merging import Change, as_sheet, changed
from worldwalker_sim.scenario.names import find, fold, match, quoted
from worldwalker_sim.scenario.outline import EncounterFrame, shape_in
from worldwalker_sim.scenario.paths import assigned, full_path
from worldwalker_sim.scenario.problems import Mistakes, Problems
from worldwalker_sim.scenario.shapes import forms_of, is_list, respelled, shape_at
from worldwalker_sim.scenario.sides import tidy_side
from worldwalker_sim.scenario.tree import (
    Items,
    KeyPath,
    Place,
    Tree,
    dotted,
    from_python,
    key_in,
    merged,
    place_in,
    value_at,
)

#: A path, its new value, and where that was asked for.
Edit = tuple[Any, Any, Place | None]


@dataclass(frozen=True)
class Amendment:
    """As the value of an edit: items to add to the list that is there, or to take from it."""

    items: Sequence[Any]
    is_addition: bool

    def applied(self, old: Any) -> list[Any]:
        items = list(as_list(old))
        if self.is_addition:
            return [*items, *self.items]
        for unwanted in self.items:
            items.remove(find(str(unwanted), [item for item in items if isinstance(item, str)], "item"))
        return items

    def where_it_applies(self, old: Any) -> "Amendment":
        """For one of several characters, who may have an item already, or lack it."""
        had = [item for item in as_list(old) if isinstance(item, str)]
        return replace(self, items=[item for item in self.items if bool(match(str(item), had)) != self.is_addition])


def regular(draft: Draft, problems: Problems) -> Draft:
    """The draft with its characters resolved and its sides tidied."""
    return _with(draft, draft.resolver(problems), problems)


def edited(draft: Draft, edits: Iterable[Edit], problems: Problems) -> Draft:
    """The draft with other values at some paths. One character's own outranks its side's, and that everyone's."""
    had_everyone = set(everyone.characters_on(draft, None))
    touched: list[KeyPath] = []
    for_several: list[Edit] = []
    for path, value, place in edits:
        with _noting(problems, place):
            if everyone.divided(keys := full_path(path, draft)):
                for_several.append((keys, value, place))
            else:
                draft = _edited(draft, keys, value, place, problems, touched)
    draft = _with_changes_inherited(draft, [str(path[1]) for path in touched if path[2:]], problems)
    had_everyone -= {str(path[1]) for path in touched if not path[2:]}
    for name in everyone.characters_on(draft, None) if draft.everyone else ():
        if name not in had_everyone:
            draft = _laid_over(draft, name, draft.everyone, touched, problems)
    for keys, value, place in sorted(for_several, key=lambda edit: edit[0][0] != everyone.EVERYONE):
        with _noting(problems, place):
            draft = _edited_for_several(draft, keys, value, place, touched, problems)
    return draft


@contextmanager
def _noting(problems: Problems, place: Place | None) -> Iterator[None]:
    try:
        yield
    except Mistakes:
        raise
    except Refusal as refusal:
        problems.add((), str(refusal), place)


def _edited(
    draft: Draft, keys: KeyPath, value: Any, place: Place | None, problems: Problems, touched: list[KeyPath]
) -> Draft:
    """The paths of characters that it gives a value are added to `touched`."""
    if isinstance(value, Amendment):
        if not is_list(shape_in(draft.ruleset, keys)):
            raise Refusal(f"+= and -= are for lists such as abilities. Give {dotted(keys)} a value with =.")
        value = value.applied(value_at(draft.written, keys))
    is_change, value = isinstance(value, Change) and keys[0] == "characters", from_python(value)
    for inner, item in _changes(draft, keys, value, problems) if is_change else [(keys, value)]:
        draft = _assigned(draft, inner, item, place, problems)
        touched += [inner] if inner[0] == "characters" and inner[1:] else []
    return draft


def _edited_for_several(
    draft: Draft, path: KeyPath, value: Any, place: Place | None, own: Sequence[KeyPath], problems: Problems
) -> Draft:
    side, keys = everyone.divided(path) or (None, ())
    if not keys and not isinstance(value, Mapping | None):
        raise Refusal("`everyone` takes keys of a character, as in `everyone: {armor: none}`.")
    if keys:
        value = assigned(Tree(), keys, value, place) if value is not None else {keys[0]: None}
    sheet = respelled(value or Tree(), draft.ruleset.character_form)
    sheet.places = {key: place_in(sheet, key) or place for key in sheet}
    if side:
        own = [*own, *(("characters", everyone.own_name(str(each[1]), side), *each[2:]) for each in own)]
        draft = _with_its_own_characters(draft, side, problems)
    else:
        draft = replace(draft, everyone=merged(draft.everyone, sheet))
    for name in everyone.characters_on(draft, side):
        draft = _laid_over(draft, name, sheet, own, problems)
    return draft


def _laid_over(draft: Draft, name: str, sheet: Tree, own: Sequence[KeyPath], problems: Problems) -> Draft:
    """One character with these keys, but for those at its `own` paths. What cannot stay beside them goes."""
    for path, value, place in _leaves(("characters", name), sheet, draft.ruleset):
        if isinstance(value, Amendment):
            value = value.where_it_applies(value_at(draft.written, path))
        if not any(each[2:] and each == path[: len(each)] for each in own):
            kept = [(each, value_at(draft.written, each)) for each in own if each[: len(path)] == path]
            for at, item in [(path, value), *kept]:
                draft = _edited(draft, at, item, place, problems, [])
    for key in draft.ruleset.displaced(draft.written["characters"][name], sheet):
        if key not in sheet:
            draft = _assigned(draft, ("characters", name, key), None, None, problems)
    return draft


def _leaves(path: KeyPath, group: Tree, ruleset: GameFormat) -> Iterator[Edit]:
    """Each value of a group of keys, which changes what is there. Gear that says what it is replaces it."""
    for key, value in group.items():
        shape = shape_in(ruleset, (*path, key))
        forms = forms_of(shape) or forms_of(shape_at(shape, 0))
        is_group = isinstance(value, Tree) and not any(f.key_for(k) in f.naming_keys for f in forms for k in value)
        if is_group and value:
            value.places = {each: place_in(value, each) or place_in(group, key) for each in value}
            yield from _leaves((*path, key), value, ruleset)
        else:
            yield (*path, key), value, place_in(group, key)


def _with_its_own_characters(draft: Draft, side: str, problems: Problems) -> Draft:
    """A character that another side has too becomes one of this side's own, so that it can be changed alone."""
    for name in everyone.shared_with_others(draft, side):
        copy, (sides, groups) = everyone.own_name(name, side), draft.line_up()
        sheet = Tree({"based_on": NO_BASE})
        sheet.take(draft.written["characters"][name])
        draft = _assigned(draft, ("characters", copy), sheet, None, problems)
        for path, number, _, group in groups:
            if sides[number] == side and name in group:
                renamed = Tree({copy if each == name else each: details for each, details in group.items()})
                draft = _assigned(draft, path, renamed, None, problems)
    return draft


def _changes(draft: Draft, path: KeyPath, value: Tree, problems: Problems) -> Iterator[tuple[KeyPath, Any]]:
    """A group of keys for some part of `characters`, as the values to assign so that its other keys are kept."""
    if len(path) == 1:
        for name, sheet in value.items():
            inner: KeyPath = (*path, key_in(draft.own, name) or name)
            yield from _changes(draft, inner, sheet, problems) if isinstance(sheet, Tree) else [(inner, sheet)]
        return
    resolver = draft.resolver(problems)
    shape, name = shape_in(draft.ruleset, path), str(path[1])
    value, is_new = respelled(value, shape), len(path) == 2 and not match(name, [*draft.own, *draft.library])
    if len(path) > 2:
        sheet = resolver.resolve(resolver.lookup(name, True) or name)
        yield path, changed(value_at(sheet, path[2:]), value, shape)
    elif (is_new and (draft.ruleset.is_whole(value) or not resolver.lookup(name, False))) or base_of(value):
        yield path, value
    else:
        for key, item in value.items():
            inner = (*path, key)
            if item is not None and fold(key) not in REMARKS:
                yield from _changes(draft, inner, item, problems) if isinstance(item, Tree) else [(inner, item)]


def _assigned(draft: Draft, path: KeyPath, value: Any, place: Place | None, problems: Problems) -> Draft:
    if path[0] in ("ruleset", "include", "roster"):
        raise Refusal(f"{quoted(path[0])} can only be changed in the file.")
    value = respelled(value, shape_in(draft.ruleset, path))
    if path[0] != "characters":
        draft = replace(draft, written=assigned(draft.written, path, value, place))
        return regular(draft, problems) if path[0] in ("sides", "day") else draft
    if len(path) == 1:
        resolver = Resolver(draft.ruleset, as_group(value, path, problems), draft.library, Tree(), problems)
        return _with(draft, resolver, problems, with_sides=False)
    resolver = draft.resolver(problems)
    name = str(path[1])
    if len(path) == 2 and value is None:
        resolver.own.pop(name, None)
    elif len(path) == 2:
        resolver.define(name, value)
    else:
        name, key = resolver.lookup(name, True) or name, str(path[2])
        own = resolver.own[name] = as_sheet(resolver.own[name])
        if key == "based_on":
            resolver.define(name, assigned(own, path[2:], value, place))
        else:
            sheet = resolver.sheets[name] = assigned(resolver.sheets[name], path[2:], value, place)
            own.take(sheet, [key]) if key in sheet else own.pop(key, None)
    return _with(draft, resolver, problems, with_sides=False)


def _with_changes_inherited(draft: Draft, touched: list[str], problems: Problems) -> Draft:
    """A change is for one character alone, unless that one does not fight and is only there to base others on."""
    resolver = draft.resolver(problems)
    fighting = draft.fighting()
    for name in touched:
        for descendant in resolver.descendants(name) if fighting and name not in fighting else ():
            resolver.sheets.pop(descendant, None)
    return _with(draft, resolver, problems)


def _with(draft: Draft, resolver: Resolver, problems: Problems, with_sides: bool = True) -> Draft:
    if len(resolver.own) > limits.CHARACTERS:
        raise Refusal(f"A scenario may have at most {limits.CHARACTERS:,} characters, not {len(resolver.own):,}.")
    written = problems.data = Tree(draft.written)
    for name in resolver.own:
        resolver.resolve(name)
    if with_sides:
        _tidy_day(written, resolver, problems)
        _tidy_sides(written, resolver, problems)
    written["characters"] = Tree()
    written["characters"].take(resolver.sheets, resolver.own)
    return replace(draft, written=written, own=resolver.own)


def _tidy_day(written: Tree, resolver: Resolver, problems: Problems) -> None:
    day = written.pop("day", None)
    if day is None:
        return
    place = place_in(written, "day")
    if resolver.ruleset.encounter_form is None:
        homes = " and ".join(other.title for other in resolver.ruleset.others() if other.encounter_form)
        problems.add((), f"'day' belongs to {homes}: {resolver.ruleset.title} plays one fight at a time.", place)
        return
    if not isinstance(day, list) or not 0 < len(day) <= limits.ENCOUNTERS:
        cure = f"A day is a list of 1 to {limits.ENCOUNTERS} encounters, each starting with `- foes:`."
        problems.add(("day",), cure, place)
        return
    written["day"] = Items(day)
    for number, given in enumerate(day):
        encounter = respelled(given, EncounterFrame) if isinstance(given, Mapping) else Tree({"foes": given})
        if "foes" in encounter or len(written.get("sides") or ()) < 2:
            encounter["foes"] = tidy_side(encounter.get("foes"), ("day", number, "foes"), resolver.lookup, problems)
        written["day"][number] = encounter


def _tidy_sides(written: Tree, resolver: Resolver, problems: Problems) -> None:
    given, day = written.get("sides"), written.get("day")
    if given is None:
        written.pop("sides", None)
        if day:
            foes = {name for encounter in day for name in encounter["foes"]}
            party = [name for name in resolver.own if name not in foes and not foes & set(resolver.descendants(name))]
            given = {"Party": party}
        elif len(resolver.own) == 2:
            given = {name: {name: None} for name in resolver.own}
        else:
            return
    sides = as_group(given, ("sides",), problems)
    for name, side in sides.items():
        sides[name] = tidy_side(side, ("sides", name), resolver.lookup, problems)
    written["sides"] = sides
    if day and (not 0 < len(sides) <= 2 or (len(sides) == 2 and all("foes" in encounter for encounter in day))):
        problems.add(("sides",), "With a `day`, list only the party here: each encounter has its own foes.")
    elif not day and len(sides) < 2 and not problems:
        problems.add(("sides",), "A fight needs two sides, such as `Party: [Knight]` and `Foes: [Bandit x3]`.")
