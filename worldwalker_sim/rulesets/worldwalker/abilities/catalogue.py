"""The built-in abilities, items and rituals, with a scenario's homebrew and changes."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import find, fold, match, quoted, tidy, unknown
from worldwalker_sim.scenario.problems import Problems
from ..model.abilities import Ability, Entry
from ..model.ability_forms import EntryForm
from .deed_reading import Path
from .reading import RuleReader

ByKind = Mapping[str, Mapping[str, Any]]
KINDS = ("abilities", "items", "rituals")
_NOUNS = {"abilities": "ability", "items": "item", "rituals": "ritual", None: "ability, item or ritual"}


def _taken(entry: Entry, choice: str, use: str) -> Ability:
    problems = Problems()
    reader = RuleReader(entry, choice, use, problems, ())
    if problems:
        raise Refusal(f"{entry.name}: {problems.found[0].message}")
    return Ability(entry, choice, use, tuple(reader.rules), tuple(reader.marks.values()), reader.keep, reader.duration)


@cache
def _built_in() -> dict[str, dict[str, Entry]]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    found: dict[str, dict[str, Entry]] = {kind: {} for kind in KINDS}
    for file in (files("worldwalker_sim.rulesets.worldwalker") / "data" / "catalogue").iterdir():
        for kind, entries in yaml.load(file.read_text("utf-8"), loader).items():
            found[kind] |= {name: Entry(name, kind, written, _taken, True) for name, written in entries.items()}
    return {kind: dict(sorted(entries.items(), key=lambda pair: fold(pair[0]))) for kind, entries in found.items()}


def _aliases(names: Any) -> dict[str, str]:
    bare = {name: name.removeprefix("The ") for name in names}
    return {spelling: name for name, short in bare.items() for spelling in (short, f"{short}, The", f"The {short}")}


class Catalogue:
    def __init__(self) -> None:
        self.own: dict[str, dict[str, Entry]] = {kind: {} for kind in KINDS}
        self.replaced: set[str] = set()
        """The monsters' abilities whose names homebrew has taken."""

    def entries(self, kind: str | None) -> dict[str, Entry]:
        kinds = [kind] if kind else KINDS
        found = {name: entry for each in kinds for name, entry in (_built_in()[each] | self.own[each]).items()}
        return {name: entry for name, entry in found.items() if not (entry.is_built_in and name in self.replaced)}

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
        if choice and not entry.form.choice:
            raise Refusal(f"{entry.name} takes nothing in brackets.")
        if use and not any(rule.is_optional for rule in entry.take().rules):
            raise Refusal(f"{entry.name} always applies, so there is no choice of when to use it.")
        return entry.take(choice, use)

    def add(self, name: str, kind: str, written: Mapping[str, Any], problems: Problems, path: Path) -> None:
        before = len(problems.found)
        form = problems.read(EntryForm, written, *path)
        if form is not None and len(problems.found) == before:
            RuleReader(Entry(name, kind, written, _taken), "", "", problems, path)
            if form.status == "simulated" and not form.rules and not form.weapon:
                problems.add(path, "This has no rules. Give it some, or write `status: no combat effect`.")
        # One with mistakes keeps its name, so that those who have it are not refused as well.
        is_sound = len(problems.found) == before
        self.own[kind][name] = Entry(name, kind, written if is_sound else {"choice": "weapon"}, _taken)


_last_read: dict[str, Catalogue] = {}


def read_catalogue(homebrew: ByKind, changes: ByKind, problems: Problems) -> Catalogue:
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


def _read(homebrew: ByKind, changes: ByKind, problems: Problems) -> Catalogue:
    catalogue = Catalogue()
    for kind in KINDS:
        for name, written in (homebrew.get(kind) or {}).items():
            with problems.at(kind, name):
                entries = catalogue.entries(None)
                known = match(name, entries)
                # Homebrew that was written before the monsters had these names must still open.
                if known and not entries[known].is_for_monsters:
                    raise Refusal(f"There is already a {quoted(known)}. Use another name, or alter it under `changes`.")
                base = next((v for key, v in _group(written).items() if EntryForm.key_for(key) == "based_on"), None)
                written = _altered(catalogue.find(str(base)), written) if base else _renumbered(written)
                catalogue.replaced |= {known} if known else set()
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
    numbers = dict(entry.form.numbers)
    for key, value in change.items():
        proper = None if match(key, numbers) else EntryForm.key_for(key)
        if proper == "numbers":
            numbers |= {match(name, numbers) or name: given for name, given in _group(value).items()}
        elif proper is None:
            numbers[find(key, numbers, f"number of {entry.name}")] = value
        elif proper != "based_on":
            written[proper] = value
    return {**{str(key): value for key, value in written.items()}, "numbers": numbers}
