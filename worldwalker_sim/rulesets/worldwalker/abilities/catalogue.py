"""The built-in abilities, items and rituals, with a scenario's homebrew and changes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

import yaml

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.worldwalker.abilities.forms import EntryForm
from worldwalker_sim.rulesets.worldwalker.abilities.marks import Mark
from worldwalker_sim.rulesets.worldwalker.abilities.reading import Path, Reader, Rule
from worldwalker_sim.scenario.names import find, fold, match, quoted, tidy, unknown
from worldwalker_sim.scenario.problems import Problems

KINDS = ("abilities", "items", "rituals")
_NOUNS = {"abilities": "ability", "items": "item", "rituals": "ritual", None: "ability, item or ritual"}


@dataclass(eq=False)
class Entry:
    """One ability, item or ritual. It has the attributes of its form as well, which is read when first needed."""

    name: str
    kind: str
    written: Mapping[str, Any]
    _taken: dict[tuple[str, str], Ability] = field(default_factory=dict, repr=False)

    @cached_property
    def form(self) -> EntryForm:
        return EntryForm.model_validate(self.written)

    def __getattr__(self, name: str) -> Any:
        if name not in EntryForm.model_fields:
            raise AttributeError(name)
        return getattr(self.form, name)

    def take(self, choice: str = "", use: str = "") -> Ability:
        if (choice, use) not in self._taken:
            problems = Problems()
            reader = Reader(self.name, self.form, choice, use, problems, ())
            if problems:
                raise Refusal(f"{self.name}: {problems.found[0].message}")
            label = f"{self.name} ({choice})" if choice else self.name
            self._taken[choice, use] = Ability(
                self, choice, use, label, tuple(reader.rules), tuple(reader.marks.values()), reader.keep
            )
        return self._taken[choice, use]

    @property
    def is_built_in(self) -> bool:
        """False for homebrew, and for an entry that the scenario changes."""
        return self is _built_in()[self.kind].get(self.name)

    @property
    def pools(self) -> frozenset[str]:
        """Those that it spends."""
        return frozenset(pool for rule in self.take().rules for pools, _ in rule.costs for pool in pools)

    @property
    def is_teamwork(self) -> bool:
        rules = self.take().rules
        return "teamwork" in self.pools or any(r.modifies == "teamwork_points" or "teamwork" in r.gains for r in rules)

    @property
    def is_watched(self) -> bool:
        """Whether it has done nothing unless a use was counted. One that partly just applies is not."""
        rules = self.take().rules
        is_counted = any(rule.deeds and not rule.form.quiet and not rule.mark for rule in rules)
        return is_counted and not any(rule.simply_applies for rule in rules)


@dataclass(frozen=True, eq=False)
class Ability:
    """An entry as one character has it."""

    entry: Entry
    choice: str
    use: str
    """The user's own condition for using it, if any."""
    label: str
    rules: tuple[Rule, ...]
    marks: tuple[Mark, ...]
    keep: Mapping[str, int]


@cache
def _built_in() -> dict[str, dict[str, Entry]]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    found: dict[str, dict[str, Entry]] = {kind: {} for kind in KINDS}
    for file in (files("worldwalker_sim.rulesets.worldwalker") / "data" / "catalogue").iterdir():
        for kind, entries in yaml.load(file.read_text("utf-8"), loader).items():
            found[kind] |= {name: Entry(name, kind, written) for name, written in entries.items()}
    return {kind: dict(sorted(entries.items(), key=lambda pair: fold(pair[0]))) for kind, entries in found.items()}


def _aliases(names: Any) -> dict[str, str]:
    bare = {name: name.removeprefix("The ") for name in names}
    return {spelling: name for name, short in bare.items() for spelling in (short, f"{short}, The", f"The {short}")}


class Catalogue:
    def __init__(self) -> None:
        self.own: dict[str, dict[str, Entry]] = {kind: {} for kind in KINDS}

    def entries(self, kind: str | None) -> dict[str, Entry]:
        kinds = [kind] if kind else KINDS
        return {name: entry for each in kinds for name, entry in (_built_in()[each] | self.own[each]).items()}

    def find(self, text: str, kind: str | None = None) -> Entry:
        entries = self.entries(kind)
        if name := match(text, entries) or match(text, entries, _aliases(entries)):
            return entries[name]
        if kind and (name := match(text, everything := self.entries(None), _aliases(everything))):
            raise Refusal(f"{quoted(name)} belongs under {everything[name].kind}, not {kind}.")
        raise Refusal(unknown(text, entries, _NOUNS[kind]))

    def take(self, kind: str | None, text: str, use: str = "") -> Ability:
        """An entry by name, with what its brackets choose, and the user's own condition for using it."""
        name, choice = text, ""
        if (found := re.fullmatch(r"(.+?)\s*[(\[](.*)[)\]]", tidy(text))) and not match(text, self.entries(kind)):
            name, choice = found[1], found[2].strip()
        entry = self.find(name, kind)
        if choice and not entry.choice:
            raise Refusal(f"{entry.name} takes nothing in brackets.")
        if use and not any(rule.is_optional for rule in entry.take().rules):
            raise Refusal(f"{entry.name} always applies, so there is no choice of when to use it.")
        return entry.take(choice, use)

    def add(self, name: str, kind: str, written: Mapping[str, Any], problems: Problems, path: Path) -> None:
        entry, before = Entry(name, kind, written), len(problems.found)
        form = problems.read(EntryForm, written, *path)
        if form is not None and len(problems.found) == before:
            Reader(name, form, "", "", problems, path)
            if form.status == "simulated" and not form.rules and not form.weapon:
                problems.add(path, "This has no rules. Give it some, or write `status: no combat effect`.")
        # One with mistakes keeps its name, so that those who have it are not refused as well.
        self.own[kind][name] = entry if len(problems.found) == before else Entry(name, kind, {"choice": "weapon"})


_last_read: dict[str, Catalogue] = {}


def read_catalogue(
    homebrew: Mapping[str, Mapping[str, Any]], changes: Mapping[str, Mapping[str, Any]], problems: Problems
) -> Catalogue:
    """The last one without mistakes is remembered, as a comparison reads the same homebrew hundreds of times."""
    key = repr((homebrew, changes))
    if catalogue := _last_read.get(key):
        return catalogue
    before = len(problems.found)
    catalogue = _read(homebrew, changes, problems)
    if len(problems.found) == before:
        _last_read.clear()
        _last_read[key] = catalogue
    return catalogue


def _read(
    homebrew: Mapping[str, Mapping[str, Any]], changes: Mapping[str, Mapping[str, Any]], problems: Problems
) -> Catalogue:
    catalogue = Catalogue()
    for kind in KINDS:
        for name, written in (homebrew.get(kind) or {}).items():
            with problems.at(kind, name):
                if known := match(name, catalogue.entries(None)):
                    raise Refusal(f"There is already a {quoted(known)}. Use another name, or alter it under `changes`.")
                base = next(
                    (value for key, value in _group(written).items() if EntryForm.key_for(key) == "based_on"), None
                )
                written = _altered(catalogue.find(str(base)), written) if base else _renumbered(written)
                catalogue.add(name, kind, written, problems, (kind, name))
    for kind in KINDS:
        for name, change in (changes.get(kind) or {}).items():
            with problems.at("changes", kind, name):
                entry = catalogue.find(name, kind)
                catalogue.add(entry.name, kind, _altered(entry, _group(change)), problems, ("changes", kind, name))
    return catalogue


def _group(written: Any) -> Mapping[str, Any]:
    if not isinstance(written, Mapping):
        raise Refusal("This takes a group of keys, each written as `key: value`.")
    return written


def _renumbered(written: Mapping[str, Any]) -> Mapping[str, Any]:
    """`--set "Last Stand.bonus=2"` puts a number beside the entry's keys, from where it replaces the one declared."""
    key = next((key for key in written if EntryForm.key_for(key) == "numbers"), "")
    numbers = written.get(key)
    if not isinstance(numbers, Mapping):
        return written
    moved = {each: name for each in written if not EntryForm.key_for(each) and (name := match(each, numbers))}
    kept = {each: value for each, value in written.items() if each not in moved}
    return kept | {key: {**numbers, **{name: written[each] for each, name in moved.items()}}} if moved else written


def _altered(entry: Entry, change: Mapping[str, Any]) -> dict[str, Any]:
    """The entry with some keys replaced. One of its numbers may be named directly."""
    written = {EntryForm.key_for(key): value for key, value in entry.written.items()}
    numbers = dict(entry.numbers)
    for key, value in change.items():
        proper = None if match(key, numbers) else EntryForm.key_for(key)
        if proper == "numbers":
            numbers |= {match(name, numbers) or name: given for name, given in _group(value).items()}
        elif proper is None:
            numbers[find(key, numbers, f"number of {entry.name}")] = value
        elif proper != "based_on":
            written[proper] = value
    return {**{str(key): value for key, value in written.items()}, "numbers": numbers}
