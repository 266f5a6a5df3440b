"""Laying one entry of a character over another, key by key."""

from collections.abc import Mapping
from typing import Any

from worldwalker_sim.scenario.names import fold
from worldwalker_sim.scenario.shapes import forms_of, step
from worldwalker_sim.scenario.tree import Tree, key_in, place_in


class Change(Tree):
    """A group of keys that changes the group which is already there, where a plain one would replace it."""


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
    forms = forms_of(shape) or forms_of(step(shape, 0)[1])
    if any(form.key_for(key) in form.naming_keys for form in forms for key in new):
        return Tree(new)
    if isinstance(old, str) and fold(old) not in ("none", "no", "-") and any(f.shorthand == "based_on" for f in forms):
        old = Tree({"based_on": old})
    if not isinstance(old, Mapping):
        return new
    both = Change(old) if isinstance(old, Change) else Tree(old)
    taken: set[str] = set()
    for written, value in new.items():
        # A key that `new` spells in two ways stays so, for the form to refuse.
        key = written if (key_in(old, written) or written) in taken else key_in(old, written) or written
        taken.add(key)
        if value is not None or key not in old:
            both.put(key, changed(old.get(key), value, step(shape, key)[1]), place_in(new, written))
    return both
