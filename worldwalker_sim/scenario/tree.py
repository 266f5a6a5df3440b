"""What was written, before any form has read it: groups of keys and lists that remember where each entry stood."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

from pydantic import BaseModel

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.names import fold, quoted

#: The way to one value, as keys and list positions: ("characters", "Knight", "abilities", 0).
KeyPath = tuple[str | int, ...]


class Place(NamedTuple):
    """A file and line, or a flag of the command line."""

    source: str
    line: int = 0
    unit: str = "line"

    def __str__(self) -> str:
        return f"{self.source}, {self.unit} {self.line}" if self.line else self.source


class Tree(dict[str, Any]):
    """A group of keys, with the place of each."""

    def __init__(self, entries: Mapping[str, Any] | None = None) -> None:
        super().__init__(entries or {})
        self.places: dict[str | int, Place | None] = dict(getattr(entries, "places", {}))

    def put(self, key: str, value: Any, place: Place | None) -> None:
        self[key] = value
        self.places[key] = place

    def take(self, other: Mapping[str, Any], keys: Iterable[str] | None = None) -> None:
        """Copy entries from another group, places and all."""
        for key in other if keys is None else keys:
            self.put(key, other[key], place_in(other, key))


class Items(list[Any]):
    """A list, with the place of each item."""

    def __init__(self, items: Iterable[Any] = ()) -> None:
        super().__init__(items)
        self.places: dict[str | int, Place | None] = dict(getattr(items, "places", {}))

    def add(self, item: Any, place: Place | None) -> None:
        self.places[len(self)] = place
        self.append(item)


def place_in(holder: object, key: str | int) -> Place | None:
    return holder.places.get(key) if isinstance(holder, Tree | Items) else None


def key_in(holder: object, key: str | int) -> Any:
    """How this group or list spells the key, or None if it has no such entry."""
    if isinstance(holder, list):
        return key if isinstance(key, int) and 0 <= key < len(holder) else None
    if not isinstance(holder, Mapping) or isinstance(key, int):
        return None
    return key if key in holder else next((known for known in holder if fold(known) == fold(key)), None)


def follow(data: object, path: Iterable[str | int]) -> tuple[KeyPath, Place | None]:
    """The part of a path that was really written, and the nearest place known along it."""
    found: list[str | int] = []
    place, holder = None, data
    for part in path:
        key = key_in(holder, part)
        if key is not None and isinstance(holder, Mapping | list):
            found.append(key)
            place, holder = place_in(holder, key) or place, holder[key]
    return tuple(found), place


def value_at(data: Any, path: KeyPath) -> Any:
    """What is written at a path, or None."""
    for part in path:
        key = key_in(data, part)
        data = None if key is None else data[key]
    return data


def without(data: Any, path: KeyPath) -> Any:
    """A copy that lacks the entry at a written path. Everything off the path is shared."""
    key: Any = path[0]
    copy = Items(data) if isinstance(data, list) else Tree(data)
    if len(path) > 1:
        copy[key] = without(data[key], path[1:])
    elif isinstance(copy, Tree):
        del copy[key]
    else:
        copy = Items()
        for index, item in enumerate(data):
            if index != key:
                copy.add(item, place_in(data, index))
    return copy


def merged(under: Any, over: Any) -> Any:
    """Groups of keys are merged at every depth; any other value of `over` replaces that of `under`."""
    if not isinstance(under, Mapping):
        return over
    if not isinstance(over, Mapping):
        return under if over is None else over
    both = Tree(under)
    for written, value in over.items():
        key = key_in(under, written) or written
        both.put(key, merged(under.get(key), value), place_in(over, written))
    return both


def plain(value: Any) -> Any:
    """A copy made of ordinary dicts and lists."""
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else value


def from_python(given: Any) -> Any:
    """A private copy of a program's own data, held to the limits of a file."""
    count = 0

    def copied(value: Any, depth: int) -> Any:
        nonlocal count
        count += 1
        if depth > limits.NESTING or count > limits.VALUES:
            raise Refusal(f"A scenario may hold {limits.VALUES:,} values, nested {limits.NESTING} deep.")
        if value is None or isinstance(value, str | bool):
            return value
        if isinstance(value, BaseModel):
            value = value.model_dump(exclude_unset=True, by_alias=True)
        if isinstance(value, Mapping):
            tree = Tree()
            for key, item in value.items():
                tree.put(str(key), copied(item, depth + 1), place_in(value, key))
            return tree
        if isinstance(value, list | tuple | range):
            items = Items()
            for index, item in enumerate(value):
                items.add(copied(item, depth + 1), place_in(value, index))
            return items
        if isinstance(value, Real):
            return int(value) if isinstance(value, Integral) else float(value)
        raise Refusal(f"A scenario holds text, numbers, lists and dicts, so it cannot hold {quoted(repr(value))}.")

    return copied(given, 0)


def dotted(path: Iterable[str | int]) -> str:
    """A path as users write it. Lists count from 1."""
    return ".".join(str(part + 1) if isinstance(part, int) else quoted(part.strip())[1:-1] for part in path)
