"""A path and the values that it runs through: `Fair..Superb`, `1..12`, `0..20 step 5`, `all`, or a list."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral
from typing import Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.options import Scale
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.everyone import divided
from worldwalker_sim.scenario.merging import as_change
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, fold, match, quoted, tidy
from worldwalker_sim.scenario.objectives import MORALE
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_number, split_list
from worldwalker_sim.scenario.tree import KeyPath, plain
from worldwalker_sim.scenario.yaml_text import parse_yaml

MOST_CELLS = 20_000
_RANGE = re.compile(r"(?P<first>.+?) ?\.{2,3} ?(?P<last>.+?)(?: (?:step|by) (?P<step>.+))?", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?(0|[1-9]\d{0,11})(\.\d{1,6})?")
_EXAMPLES = "such as Fair..Superb, 1..6, all, or Sword,Mace"


@dataclass(frozen=True)
class Axis:
    #: The path as the user typed it.
    name: str
    path: KeyPath
    values: Sequence[Any]
    #: Whether a value lies between its neighbours, so that a line may join them.
    ordered: bool

    @property
    def title(self) -> str:
        """The path in words: "Knight's melee", "Bandit count", "Heavy Rigid's ddf"."""
        if several := divided(self.path):
            return f"{several[0] or 'Everyone'}'s " + " ".join(map(str, several[1])).replace("_", " ")
        if self.path[-2:] == ("objective", "survive"):
            return "rounds to survive"
        if self.path[-1] in ("arrives", "leaves"):
            return f"{self.path[-2]}'s round of {'arrival' if self.path[-1] == 'arrives' else 'leaving'}"
        first, *rest = (str(key + 1) if isinstance(key, int) else key for key in self.path)
        if first in ("sides", "day") and rest[-1:] == ["count"]:
            return f"{rest[-2]} count" + f" in encounter {rest[0]}" * (first == "day")
        # What follows the section, or a kind of change, is the name of a character, an ability or a piece of gear.
        rest = rest[1:] if first == "changes" and rest[1:] else rest
        if rest[1:] and first not in ("rules", "sides", "day"):
            return f"{rest[0]}'s " + " ".join(rest[1:]).replace("_", " ")
        return " ".join(rest if first in ("rules", "changes") and rest else [first, *rest]).replace("_", " ")


def read_axis(scenario: Scenario, name: str, given: Any) -> Axis:
    path = scenario.path(name)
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
    return Axis(name, path, list(values.values()), is_ordered)


def scale_of(scenario: Scenario, path: KeyPath) -> Scale | None:
    if "morale" in path[:1] + path[2:3] * (path[0] == "day"):
        return Scale(MORALE)
    return ruleset_of(scenario).options.scale(scenario, tuple(map(str, scenario.first_of(path))))


def label(value: Any) -> Any:
    """A value as one flat field of a row."""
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
