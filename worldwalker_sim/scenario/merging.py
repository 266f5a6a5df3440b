"""Laying one entry of a character over another, key by key."""

from collections.abc import Mapping
from typing import Any

from worldwalker_sim.scenario.names import fold
from worldwalker_sim.scenario.shapes import forms_of, shape_at
from worldwalker_sim.scenario.tree import Tree, key_in, place_in


class Change(Tree):
    """A group of keys that changes the group which is already there, where a plain one would replace it."""


def as_sheet(written: Any) -> Tree:
    """A copy of an entry, where a bare name stands for `based_on` that name."""
    return Tree(written if isinstance(written, Mapping | None) else {"based_on": written})


def as_change(value: Any) -> Any:
    return Change(value) if isinstance(value, Mapping) else value


def with_changes(sheet: Mapping[str, Any]) -> Tree:
    """A sheet whose groups, such as `start` and `tactics`, change those that it inherits."""
    marked = Tree(sheet)
    marked.update((key, as_change(value)) for key, value in sheet.items())
    return marked


def changed(old: Any, new: Any, shape: Any) -> Any:
    """`new` laid over `old`, both of the type `shape`. Groups merge at every depth, and a list is one value."""
    if new is None:
        return old
    if not isinstance(new, Mapping):
        return new
    # One weapon may be written in place of a list of them.
    forms = forms_of(shape) or forms_of(shape_at(shape, 0))
    if any(form.key_for(key) in form.naming_keys for form in forms for key in new):
        return Tree(new)
    if isinstance(old, str) and fold(old) not in ("none", "no", "-") and any(f.shorthand == "based_on" for f in forms):
        old = as_sheet(old)
    if not isinstance(old, Mapping):
        return new
    both = Change(old) if isinstance(old, Change) else Tree(old)
    taken: set[str] = set()
    for written, value in new.items():
        known = key_in(old, written)
        # A key that `new` spells in two ways stays so, for the form to refuse.
        key = known if known and known not in taken else written
        taken.add(key)
        if value is not None or key not in old:
            both.put(key, changed(old.get(key), value, shape_at(shape, key)), place_in(new, written))
    return both
