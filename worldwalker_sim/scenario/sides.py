"""Who fights whom: `Bandit x6` and its other spellings, the encounters of a day, and the combatants they add up to."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator

from worldwalker_sim.engine.game import Member
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.forms import Form, as_list, whole
from worldwalker_sim.scenario.names import quoted, singulars, tidy
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_text, read_whole
from worldwalker_sim.scenario.tree import KeyPath, Tree, key_in, place_in, without

_NUMBER = r"(?P<count>-?\d[\d,.]*)"
_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.+?) ?\( ?[x×*]? ?{_NUMBER} ?[x×]?\)",
        rf"(?P<name>.+?)(?: x| ?[×*]) ?{_NUMBER}",
        rf"(?P<name>.+?) {_NUMBER} ?[x×]",
        rf"{_NUMBER}(?: ?x | ?[×*] ?| )(?P<name>.+)",
    )
]


def _pairs(value: Any) -> Any:
    """One square or several, each as [x, y] or `x, y`."""
    squares = as_list(value)
    is_one = len(squares) == 2 and not any(isinstance(part, list | tuple) or "," in str(part) for part in squares)
    squares = [as_list(s.strip("()[] ") if isinstance(s, str) else s) for s in ([squares] if is_one else squares)]
    if any(len(square) != 2 for square in squares):
        raise Refusal("A square is two numbers, such as [0, 3]; several are written [[0, 3], [1, 3]].")
    return squares


_Coordinate = Annotated[int, whole(-limits.DISTANCE, limits.DISTANCE)]


class Group(Form):
    """The copies of one character on one side."""

    aliases: ClassVar = {"number": "count", "square": "at", "squares": "at", "position": "at"}
    shorthand = "count"

    count: Annotated[int, whole(0, limits.COMBATANTS)] = 1
    at: Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], BeforeValidator(_pairs)] = ()


#: A tidied side or an encounter's foes, after its path, side number and encounter number.
NumberedSide = tuple[KeyPath, int, int, Mapping[str, Any]]
#: Gives the proper name of a character, or with `must` false None if there is none such.
Lookup = Callable[[str, bool], str | None]


def tidy_side(written: Any, path: KeyPath, lookup: Lookup, problems: Problems) -> Tree:
    """However a side was written, as {character: {count: 3}}."""
    side = Tree()
    for name, details, key in _entries(written):
        with problems.at(*path, *([key] if isinstance(written, Mapping | list) else [])):
            character, count = counted(read_text(name), lookup)
            group = Tree(details if isinstance(details, Mapping) else {} if details is None else {"count": details})
            count_key = next((known for known in group if Group.key_for(known) == "count"), None)
            if count is not None and count_key:
                raise Refusal(f"The number of {quoted(character)} is given twice. Keep one.")
            if count_key:
                count = read_whole(group.pop(count_key), 0, limits.COMBATANTS)
            group["count"] = 1 if count is None else count
            if character in side:
                group = _joined(side[character], group)
            side.put(character, group, place_in(written, key))
    return side


def _entries(written: Any) -> Iterator[tuple[Any, Any, str | int]]:
    """Each name with its details, and the key or position at which it was written."""
    if isinstance(written, Mapping):
        yield from ((name, details, name) for name, details in written.items())
        return
    for index, item in enumerate(as_list(written)):
        if not isinstance(item, Mapping):
            yield item, None, index
        elif name_key := key_in(item, "name") or key_in(item, "character"):
            yield item[name_key], without(item, (name_key,)), index
        else:
            yield from ((name, details, index) for name, details in item.items())


def split_count(text: str) -> tuple[str, str] | None:
    """The name and the number in `Bandit x3` and its other spellings."""
    if len(text) > limits.NAME_LETTERS:
        return None
    found = next(filter(None, (pattern.fullmatch(tidy(text)) for pattern in _COUNTED)), None)
    return (found["name"], found["count"]) if found else None


def counted(text: str, lookup: Lookup) -> tuple[str, int | None]:
    """The character and the number in `Bandit x3`. A bare name has no number."""
    found = split_count(text)
    if not found or lookup(text, False):
        return lookup(text, True) or text, None
    name, count = found
    character = next(filter(None, (lookup(one, False) for one in singulars(name))), None) or lookup(name, True)
    return character or name, read_whole(count, 0, limits.COMBATANTS)


def _joined(first: Tree, second: Tree) -> Tree:
    """A character listed twice on one side."""
    both = Tree(first)
    both.take(second)
    both["count"] = first["count"] + second["count"]
    placings = [(key, group[key]) for group in (first, second) for key in group if Group.key_for(key) == "at"]
    for key, _ in placings:
        both.pop(key, None)
    if placings:
        both["at"] = [square for _, squares in placings for square in _pairs(squares)]
    return both


def members_of(groups: list[NumberedSide], problems: Problems) -> tuple[Member, ...]:
    listed: list[tuple[str, int, int, tuple[int, int] | None]] = []
    taken: set[tuple[int, tuple[int, int]]] = set()
    for path, side, encounter, written in groups:
        before = len(listed)
        for character, details in written.items():
            group = problems.read(Group, details, *path, character) or Group()
            if group.at and len(group.at) != group.count:
                problems.add((*path, character), f"There are {group.count} of these, but {len(group.at)} squares.")
            for square in group.at:
                if (encounter, square) in taken or (side and (-1, square) in taken):
                    problems.add((*path, character), f"Two combatants start on the square {list(square)}.")
                taken.add((encounter if side else -1, square))
            squares = [*group.at, *[None] * group.count][: group.count]
            listed += [(character, side, encounter, square) for square in squares]
            if len(listed) > limits.COMBATANTS:
                problems.add(path, f"This makes more than {limits.COMBATANTS} combatants, which is the limit.")
                return ()
        if before == len(listed) and not problems:
            problems.add(path, "Nobody is on this side. List at least one character.")
    totals, seen = Counter(entry[0] for entry in listed), Counter[str]()
    members = []
    for character, side, encounter, at in listed:
        seen[character] += 1
        name = f"{character} {seen[character]}" if totals[character] > 1 else character
        if name != character and name in totals:
            name = f"{character} #{seen[character]}"
        members.append(Member(name, character, side, seen[character], encounter, at))
    return tuple(members)
