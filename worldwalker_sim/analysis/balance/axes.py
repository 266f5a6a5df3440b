"""A path and the values that it runs through: `Fair..Superb`, `1..12`, `0..20 step 5`, `all`, or a list."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from numbers import Integral
from typing import Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.options import Scale
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.everyone import divided
from worldwalker_sim.scenario.merging import as_change
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, fold, listed, match, quoted, tidy
from worldwalker_sim.scenario.objectives import MORALE
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_number, split_list
from worldwalker_sim.scenario.tree import KeyPath, plain, value_at
from worldwalker_sim.scenario.yaml_text import parse_yaml

MOST_CELLS = 20_000
_RANGE = re.compile(r"(?P<first>.+?) ?\.{2,3} ?(?P<last>.+?)(?: (?:step|by) (?P<step>.+))?", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?(0|[1-9]\d{0,11})(\.\d{1,6})?")
_LINK = re.compile(r"[+&,]| and ")
_EXAMPLES = "such as Fair..Superb, 1..6, all, or Sword,Mace"


class InStep(tuple[Any, ...]):
    """On a linked axis whose paths take different values, one for each."""


@dataclass(frozen=True)
class Axis:
    #: As the user typed it.
    name: str
    #: Several if they are linked, each by its own part of the name.
    paths: Mapping[str, KeyPath]
    values: Sequence[Any]
    #: Whether a value lies between its neighbours, so that a line may join them.
    ordered: bool

    @property
    def path(self) -> KeyPath:
        """The first."""
        return next(iter(self.paths.values()))

    @property
    def title(self) -> str:
        """Linked paths share their last words: "Knight's and Raider's armor"."""
        titles = [_title(path).partition("'s ") for path in self.paths.values()]
        if len({title[1:] for title in titles}) == 1 and titles[0][1]:
            return listed(f"{owner}'s" for owner, *_ in titles) + f" {titles[0][2]}"
        return " with ".join(map("".join, titles))

    def settings(self, value: Any) -> dict[str, Any]:
        """What one of its values gives each path, as `--set` takes them."""
        return (
            dict(zip(self.paths, value, strict=True)) if isinstance(value, InStep) else dict.fromkeys(self.paths, value)
        )

    def edits(self, value: Any) -> dict[KeyPath, Any]:
        return {self.paths[name]: each for name, each in self.settings(value).items()}


def _title(path: KeyPath) -> str:
    """A path in words: "Knight's melee", "Bandit count", "Heavy Rigid's ddf"."""
    if several := divided(path):
        return f"{several[0] or 'Everyone'}'s " + " ".join(map(str, several[1])).replace("_", " ")
    if path[-2:] == ("objective", "survive"):
        return "rounds to survive"
    if path[-1] in ("arrives", "leaves"):
        return f"{path[-2]}'s round of {'arrival' if path[-1] == 'arrives' else 'leaving'}"
    first, *rest = (str(key + 1) if isinstance(key, int) else key for key in path)
    if first in ("sides", "day") and rest[-1:] == ["count"]:
        return f"{rest[-2]} count" + f" in encounter {rest[0]}" * (first == "day")
    if first == "budget" and rest:
        return f"the budget's {rest[0]}".replace("_", " ")
    # What follows the section, or a kind of change, is the name of a character, an ability or a piece of gear.
    rest = rest[1:] if first == "changes" and rest[1:] else rest
    if rest[1:] and first not in ("rules", "sides", "day"):
        return f"{rest[0]}'s " + " ".join(rest[1:]).replace("_", " ")
    return " ".join(rest if first in ("rules", "changes") and rest else [first, *rest]).replace("_", " ")


def linked_paths(scenario: Scenario, name: str) -> dict[str, KeyPath]:
    """`Knight.armor + Raider.armor` is two. A sign that is part of a name, as in `Sword +1.attack`, links nothing."""
    paths: dict[str, KeyPath] = {}
    start = 0
    for sign in _LINK.finditer(name):
        part = name[start : sign.start()].strip()
        with suppress(Refusal):
            path = scenario.path(part)
            # The key that ends a path has no sign in it, but the name before that key may.
            has_names = path[0] in ("characters", "sides", "changes", *scenario.ruleset.changeable)
            if not has_names or path[2 + (path[0] == "changes") :]:
                paths[part], start = path, sign.end()
    last = name[start:].strip() if paths else name
    if (path := scenario.path(last)) in paths.values() or len(set(paths.values())) < len(paths):
        raise Refusal(f"{quoted(name)} links a path to itself. Name each once.")
    return paths | {last: path}


def read_axis(scenario: Scenario, name: str, given: Any) -> Axis:
    """Linked paths take the same values; or, with & between them, each its own."""
    paths = linked_paths(scenario, name)
    apart = split_list(given, "&") if isinstance(given, str) and len(paths) > 1 else []
    if not apart[1:]:
        return Axis(name, paths, *_values(scenario, name, next(iter(paths.values())), given))
    if len(apart) != len(paths):
        raise Refusal(f"{quoted(name)} links {len(paths)} paths, but has {len(apart)} lists of values.")
    lists, orders = zip(*map(partial(_values, scenario), paths, paths.values(), apart), strict=True)
    if len(set(map(len, lists))) > 1:
        counts = listed(f"{part} has {len(values)}" for part, values in zip(paths, lists, strict=True))
        raise Refusal(f"Linked paths need as many values each, but {counts}.")
    return Axis(name, paths, list(map(InStep, zip(*lists, strict=True))), orders[0])


def _values(scenario: Scenario, name: str, path: KeyPath, given: Any) -> tuple[list[Any], bool]:
    """And whether they are in order."""
    scale = scale_of(scenario, path)
    if isinstance(given, str):
        items: Iterable[Any] = [_bracketed(item, name) for item in _items(given, scale)]
        items = items[0] if isinstance(items, list) and len(items) == 1 and isinstance(items[0], list) else items
    else:
        items = given if isinstance(given, Iterable) and not isinstance(given, Mapping) else [given]
    values: dict[str, Any] = {}
    expanded = (value for item in items if item is not None for value in _expanded(item, name, scale))
    for count, value in enumerate(expanded):
        if count >= MOST_CELLS:
            raise Refusal(f"{quoted(name)} has more than {MOST_CELLS:,} values, which is the limit.")
        values.setdefault(str(label(value)), as_change(value))
    if not values:
        raise Refusal(f"Say which values {quoted(name)} takes: after = write some, {_EXAMPLES}.")
    places = list(values.values())
    if scale and scale.ordered and all(value in scale.values for value in places):
        places = [scale.values.index(value) for value in places]
    is_ordered = all(isinstance(at, int | float) for at in places) and sorted(places) in (places, places[::-1])
    return list(values.values()), is_ordered


def scale_of(scenario: Scenario, path: KeyPath) -> Scale | None:
    if "morale" in path[:1] + path[2:3] * (path[0] == "day"):
        return Scale(MORALE)
    return ruleset_of(scenario).options.scale(scenario, tuple(map(str, scenario.first_of(path))))


def value_now(scenario: Scenario, path: KeyPath) -> Any:
    """As the scenario writes it, or else as the rulebook has it. None if neither says."""
    if path == ("distance",):
        return scenario.distance
    kind, *keys = path[path[0] == "changes" :]
    reference = ruleset_of(scenario).reference
    if (written := scenario.written(path)) is not None or kind not in scenario.ruleset.changeable or not keys[1:]:
        return written
    entries = {entry.name: entry.fragment for entry in reference.entries(str(kind), scenario)}
    fragment = entries.get(match(str(keys[0]), entries) or "", {})
    entry = value_at(fragment.get("changes", fragment), (kind, keys[0]))
    found = value_at(entry, tuple(keys[1:]))
    return value_at(entry, ("numbers", *keys[1:])) if found is None else found


def label(value: Any) -> Any:
    """A value as one flat field of a row."""
    if isinstance(value, InStep):
        return " & ".join(str(label(item)) for item in value)
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {label(item)}" for key, item in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ", ".join(str(label(item)) for item in value) or "none"
    return value


def _items(text: str, scale: Scale | None) -> list[str]:
    """Split at commas, but for those inside a name such as `Medium, Flexible`."""
    items: list[str] = []
    names = [value for value in scale.values if isinstance(value, str)] if scale else []
    for item in split_list(text):
        if items and not match(item, names) and match(f"{items[-1]} {item}", names):
            items[-1] += f" {item}"
        else:
            items.append(item)
    return items


def _bracketed(item: str, name: str) -> Any:
    if item[0] not in "[{":
        return item
    problems = Problems()
    value = parse_yaml(item, f"--vary {name}", problems, with_lines=False)
    problems.refuse()
    return plain(value)


def _expanded(item: Any, name: str, scale: Scale | None) -> Iterable[Any]:
    if not isinstance(item, str):
        return [int(item) if isinstance(item, Integral) and not isinstance(item, bool) else item]
    text = tidy(item)
    names = {str(label(value)): value for value in scale.values} if scale else {}
    if known := match(text, names) if ".." not in text and not _NUMBER.fullmatch(text) else None:
        return [names[known]]
    if fold(text) == "all":
        if not scale:
            raise Refusal(f"{quoted(name)} has no fixed list of values, so `all` says nothing. Give some, as in 1..6.")
        return scale.values
    if not (span := _RANGE.fullmatch(text)):
        return [_number(Decimal(text)) if _NUMBER.fullmatch(text) else item]
    first, last, step = span["first"], span["last"], Decimal(str(read_number(span["step"] or 1)))
    if step <= 0:
        raise Refusal(f"The step of {quoted(text)} must be more than 0.")
    if _NUMBER.fullmatch(first) and _NUMBER.fullmatch(last):
        start, length = Decimal(first), Decimal(last) - Decimal(first)
        return (_number(start + (at * step).copy_sign(length)) for at in range(int(abs(length) / step) + 1))
    if not scale or step % 1:
        raise Refusal(
            f"{quoted(text)} is not a range for {quoted(name)}. Give numbers, as in 1..6, or list the values."
        )
    begin, end = (list(names).index(find(word, names, f"value for {name}:")) for word in (first, last))
    way = 1 if end >= begin else -1
    return [list(names.values())[at] for at in range(begin, end + way, way * int(step))]


def _number(value: Decimal) -> int | float:
    return float(value) if value % 1 else int(value)
