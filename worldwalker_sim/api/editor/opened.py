"""A scenario file that is open for editing, mistakes and all."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from worldwalker_sim.api.editor.fields import scenario_fields
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.ruleset import Ruleset, find_ruleset
from worldwalker_sim.rulesets.loading import unchecked
from worldwalker_sim.scenario import file_access
from worldwalker_sim.scenario.documents import stated_ruleset
from worldwalker_sim.scenario.draft import Draft, as_group
from worldwalker_sim.scenario.form_fields import FormField, is_nested
from worldwalker_sim.scenario.names import fold
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.rewriting import data_of, rewritten
from worldwalker_sim.scenario.text_files import read_text_file
from worldwalker_sim.scenario.tree import KeyPath, key_in, plain, value_at

_NAMED_THINGS, _FILES = ("characters", "sides"), ("include", "roster")


class OpenScenario:
    """`put` changes its data, and `text` then gives the file. Text that is not a scenario's YAML is refused."""

    def __init__(self, path: Path) -> None:
        self.path, self._text = path, read_text_file(path)
        self.data = data_of(self._text, str(path)) or {}
        if not isinstance(self.data, dict):
            raise Refusal(f"{path.name} is not a scenario, which has keys such as `characters:`.")
        stated, _ = stated_ruleset(self.data)
        self.game: Ruleset = find_ruleset(*[str(stated)] * bool(stated))
        self.fields = scenario_fields(self.game)

    @cached_property
    def draft(self) -> Draft:
        """As it was opened, with all that it includes. If one of those cannot be read, without them."""
        return self._whole or unchecked({key: value for key, value in self.written.items() if key not in _FILES})

    @cached_property
    def _whole(self) -> Draft | None:
        with suppress(Refusal):
            return unchecked(self.path)
        return None

    @property
    def unread_files(self) -> str | None:
        """The key that names other files, if one of them cannot be read."""
        return None if self._whole else next((key for key in _FILES if self.get(key)), None)

    @property
    def written(self) -> dict[str, Any]:
        """What the file itself says, in full and properly spelled."""
        found: dict[str, Any] = self.fields.in_full({key: self._by_name(key) for key in self.data})
        return found

    def names(self) -> list[str]:
        """Of every character that it could use."""
        return self.draft.resolver(Problems()).names()

    def get(self, *path: str | int) -> Any:
        """As it is written."""
        holder, field = self.data, self.fields
        for depth, key in enumerate(path):
            holder = field.opened(holder)
            if isinstance(holder, list) and isinstance(key, int):
                holder = holder[key] if key < len(holder) else None
            elif isinstance(holder, Mapping):
                written = _written_key(holder, field, str(key))
                holder = holder.get(written) if depth else self._by_name(written)
            else:
                return None
            field = field.inner(key)
        return holder

    def put(self, path: KeyPath, value: Any) -> None:
        """With None the key goes, and so does a group of settings that this leaves empty."""
        key, proper = _written_key(self.data, self.fields, str(path[0])), path[0]
        # A list from an included file is replaced whole, so a change to one item starts from a copy.
        depth = next((depth for depth, part in enumerate(path) if isinstance(part, int)), 0)
        if depth and proper != "characters" and self.get(*path[:depth]) is None:
            self.put(path[:depth], plain(value_at(self.draft.written, path[:depth])))
        listed = self.data.get(key) if proper in _NAMED_THINGS and not isinstance(self.data.get(key), Mapping) else None
        if listed is not None:
            as_group(listed, (proper,), problems := Problems())
            if problems:
                raise Refusal(f"The file's `{proper}` cannot be read. Mend them in its text first.")
            self.data[key] = self._by_name(key)
        self.data = _with(self.data, self.fields, path, value) or {}
        if isinstance(listed, list) and self.data.get(key):
            self.data[key] = _listed_like(listed, self.data[key], str(proper))

    def text(self) -> str:
        return rewritten(self._text, self.data)

    @contextmanager
    def as_it_stands(self) -> Iterator["OpenScenario"]:
        """Meanwhile its file reads as it would if it were saved now."""
        with file_access.pretending(self.path, self.text().encode()):
            yield OpenScenario(self.path)

    def _by_name(self, key: str) -> Any:
        """Characters and sides may be written as lists, in which each has a `name`."""
        value, proper = self.data.get(key), self.fields.spelled(key)
        if proper in _NAMED_THINGS and not isinstance(value, Mapping | None):
            return plain(as_group(value, (proper,), Problems()))
        return value


def _listed_like(old: list[Any], group: Mapping[str, Any], key: str) -> list[Any]:
    """Back as a list, with each item in the style that it had."""
    items = {name: (item, was) for item in old for name, was in plain(as_group([item], (key,), Problems())).items()}
    listed = []
    for name, value in group.items():
        item, was = items.get(name, (old[-1], None))
        name_key = key_in(item, "name") if key == "characters" else None
        full = {"based_on": value} if isinstance(value, str) else value
        if value == was:
            listed.append(item)
        else:
            listed.append({name_key: name, **full} if name_key and "name" not in full else {name: full})
    return listed


def _written_key(holder: Mapping[str, Any], field: FormField, key: str) -> str:
    return key if key in holder else next((each for each in holder if fold(field.spelled(each)) == fold(key)), key)


def _with(old: Any, field: FormField, path: KeyPath, value: Any) -> Any:
    if not path:
        return _in_short(value, field, old)
    holder, key = field.opened(old), path[0]
    new: Any
    if isinstance(key, int):
        new = list(holder) if isinstance(holder, list) else []
        if not 0 <= key <= len(new):
            raise Refusal("That item is no longer there.")
        inner = _with(new[key] if new[key:] else None, field.inner(key), path[1:], value)
        new[key : key + 1] = [inner] * (inner is not None) if not path[1:] else [inner or {}]
        return field.closed(new) if not isinstance(old, list) else new
    new = dict(holder) if isinstance(holder, Mapping) else {}
    written = _written_key(new, field, key)
    inner = _with(new.get(written), field.inner(key), path[1:], value)
    # A character or a piece of homebrew outlives its last key.
    if inner is None and path[1:] and written in new and field.kind == "named":
        inner = {}
    if inner is None:
        new.pop(written, None)
    else:
        new[written] = inner
    return (new if isinstance(old, Mapping) else field.closed(new)) or None


def _in_short(value: Any, field: FormField, old: Any) -> Any:
    if not is_nested(value) or field.kind == "yaml":
        return value
    if isinstance(value, list):
        before = field.opened(old) if field.kind == "list" else []
        # What was there already keeps its spelling.
        kept = [(field.inner(0).in_full(item), item) for item in before]
        items = [
            next((item for full, item in kept if full == each), None) or _in_short(each, field.inner(0), None)
            for each in value
        ]
        return items if isinstance(old, list) else field.closed(items)
    return field.closed({key: _in_short(item, field.inner(key), None) for key, item in value.items()})
