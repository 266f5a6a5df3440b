"""Walking written data alongside the type that will read it, to learn how its keys are properly spelled."""

from collections.abc import Mapping, Sequence
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from worldwalker_sim.scenario.forms import Form
from worldwalker_sim.scenario.tree import Items, Tree, place_in


def forms_of(shape: Any) -> list[type[Form]]:
    """The forms that a value of this type may be read by."""
    return [choice for choice in _choices(shape) if isinstance(choice, type) and issubclass(choice, Form)]


def step(shape: Any, part: str | int) -> tuple[Any, Any]:
    """The proper spelling of a key within a type, and the type of its value; None where that is not known."""
    if isinstance(part, str):
        for form in forms_of(shape):
            if (key := form.key_for(part)) and (field := form.valid_keys().get(key)):
                return key, field.annotation
    for choice in _choices(shape):
        origin, inside = get_origin(choice), get_args(choice)
        if isinstance(origin, type) and inside and issubclass(origin, Sequence if isinstance(part, int) else Mapping):
            return part, inside[0 if isinstance(part, int) else -1]
    return part, None


def shape_at(shape: Any, *path: str | int) -> Any:
    """The type of the value at a path, or None if there is no such key."""
    for part in path:
        shape = step(shape, part)[1]
    return shape


def is_list(shape: Any) -> bool:
    """Whether a value of this type may be a list."""
    return shape_at(shape, 0) is not None


def respelled(value: Any, shape: Any) -> Any:
    """The same data with each key that a form knows spelled properly. A second spelling is left for the form."""
    if shape is None or not isinstance(value, Mapping | list):
        return value
    if isinstance(value, list):
        items = Items(value)
        items[:] = [respelled(item, shape_at(shape, 0)) for item in value]
        return items
    tree = Tree()
    for written, item in value.items():
        key, inner = step(shape, written)
        if key != written and (key in tree or key in value):
            key = written
        tree.put(key, respelled(item, inner), place_in(value, written))
    return tree


def _choices(shape: Any) -> list[Any]:
    origin = get_origin(shape)
    if origin is Annotated:
        return _choices(get_args(shape)[0])
    if origin in (Union, UnionType):
        return [choice for member in get_args(shape) for choice in _choices(member)]
    return [shape]
