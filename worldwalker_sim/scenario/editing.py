"""Putting a draft in its regular shape, and giving it another value at one path."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.based_on import REMARKS, Resolver, base_of
from worldwalker_sim.scenario.draft import Draft, as_group
from worldwalker_sim.scenario.forms import as_list
from worldwalker_sim.scenario.merging import Change, as_sheet, changed
from worldwalker_sim.scenario.names import find, fold, match, quoted
from worldwalker_sim.scenario.outline import EncounterFrame, shape_in
from worldwalker_sim.scenario.paths import assigned
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.shapes import is_list, respelled
from worldwalker_sim.scenario.sides import tidy_side
from worldwalker_sim.scenario.tree import (
    Items,
    KeyPath,
    Place,
    Tree,
    dotted,
    from_python,
    key_in,
    place_in,
    value_at,
)

#: A path, its new value, and where that was asked for.
Edit = tuple[Any, Any, Place | None]
TWO_SIDES = "A fight needs two sides, such as `Party: [Knight]` and `Foes: [Bandit x3]`."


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


def with_edit(
    draft: Draft, keys: KeyPath, value: Any, place: Place | None, problems: Problems, touched: list[KeyPath]
) -> Draft:
    """The paths of characters that it gives a value are added to `touched`."""
    if isinstance(value, Amendment):
        if not is_list(shape_in(draft.ruleset, keys)):
            raise Refusal(f"+= and -= are for lists such as abilities. Give {dotted(keys)} a value with =.")
        value = value.applied(value_at(draft.written, keys))
    is_change, value = isinstance(value, Change) and keys[0] == "characters", from_python(value)
    for inner, item in _changes(draft, keys, value, problems) if is_change else [(keys, value)]:
        draft = with_value(draft, inner, item, place, problems)
        touched += [inner] if inner[0] == "characters" and inner[1:] else []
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


def with_value(draft: Draft, path: KeyPath, value: Any, place: Place | None, problems: Problems) -> Draft:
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


def with_changes_inherited(draft: Draft, touched: list[str], problems: Problems) -> Draft:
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
    elif not sides and not problems:
        problems.add(("sides",), TWO_SIDES)
