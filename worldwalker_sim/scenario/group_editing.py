"""Making several edits to a draft, of which some may be for everyone or for a whole side."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import everyone
from worldwalker_sim.scenario.based_on import NO_BASE
from worldwalker_sim.scenario.draft import Draft
from worldwalker_sim.scenario.editing import Amendment, Edit, with_changes_inherited, with_edit, with_value
from worldwalker_sim.scenario.game_format import GameFormat
from worldwalker_sim.scenario.outline import shape_in
from worldwalker_sim.scenario.paths import assigned, full_path
from worldwalker_sim.scenario.problems import Mistakes, Problems
from worldwalker_sim.scenario.shapes import forms_of, respelled, shape_at
from worldwalker_sim.scenario.tree import (
    KeyPath,
    Place,
    Tree,
    merged,
    place_in,
    value_at,
)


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
                draft = with_edit(draft, keys, value, place, problems, touched)
    draft = with_changes_inherited(draft, [str(path[1]) for path in touched if path[2:]], problems)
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
                draft = with_edit(draft, at, item, place, problems, [])
    for key in draft.ruleset.displaced(draft.written["characters"][name], sheet):
        if key not in sheet:
            draft = with_value(draft, ("characters", name, key), None, None, problems)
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
        draft = with_value(draft, ("characters", copy), sheet, None, problems)
        for path, number, _, group in groups:
            if sides[number] == side and name in group:
                renamed = Tree({copy if each == name else each: details for each, details in group.items()})
                draft = with_value(draft, path, renamed, None, problems)
    return draft
