"""A scenario file that is open for editing, mistakes and all."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from worldwalker_sim.api.editor.fields import scenario_fields
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.ruleset import Ruleset, find_ruleset
from worldwalker_sim.rulesets.loading import unchecked
from worldwalker_sim.scenario.documents import stated_ruleset
from worldwalker_sim.scenario.draft import Draft, as_group
from worldwalker_sim.scenario.form_fields import FormField, is_nested
from worldwalker_sim.scenario.names import fold
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.rewriting import data_of, rewritten
from worldwalker_sim.scenario.text_files import read_text_file
from worldwalker_sim.scenario.tree import KeyPath, plain

_NAMED_THINGS = ("characters", "sides")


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
        with suppress(Refusal):
            return unchecked(self.path)
        return unchecked({key: value for key, value in self.written.items() if key not in ("include", "roster")})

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
        if path[1:] and self.get(path[0]) is not None:
            self.data[_written_key(self.data, self.fields, str(path[0]))] = self.get(path[0])
        self.data = _with(self.data, self.fields, path, value) or {}

    def text(self) -> str:
        return rewritten(self._text, self.data)

    def _by_name(self, key: str) -> Any:
        """Characters and sides may be written as lists, in which each has a `name`."""
        value, proper = self.data.get(key), self.fields.spelled(key)
        if proper in _NAMED_THINGS and not isinstance(value, Mapping | None):
            return plain(as_group(value, (proper,), Problems()))
        return value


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
