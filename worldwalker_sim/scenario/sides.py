"""Who fights whom: `Bandit x6` and its other spellings, the encounters of a day, and the combatants they add up to."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from worldwalker_sim.engine.game import Member
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.forms import Form, Listed, ReadBy, as_list, whole
from worldwalker_sim.scenario.names import fold, match, quoted, singulars, tidy
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_text, read_whole, split_list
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


ANY_SQUARE, _NEVER = "any", "never"


def squares_in(value: Any) -> Any:
    """One square or several, each as [x, y], as `x, y`, or as `any` for a copy that has none of its own."""
    squares = as_list(value)
    is_one = len(squares) == 2 and not any(isinstance(part, list | tuple) or "," in str(part) for part in squares)
    is_one = is_one and ANY_SQUARE not in squares
    pairs = [
        None if each == ANY_SQUARE else as_list(each.strip("()[] ") if isinstance(each, str) else each)
        for each in ([squares] if is_one else squares)
    ]
    if any(pair is not None and len(pair) != 2 for pair in pairs):
        raise Refusal("A square is two numbers, such as [0, 3]; several are written [[0, 3], [1, 3]].")
    return pairs


def _read_round(value: object) -> int:
    return read_whole(re.sub(r"(?i)^(in )?round ?", "", tidy(read_text(value))), 1, limits.ROUNDS)


def _read_leaving(value: object) -> int:
    return 0 if fold(read_text(value)) in (_NEVER, "no", "none") else _read_round(value)


_ROUND_SCHEMA = {"type": ["integer", "string"]}
_Coordinate = Annotated[int, whole(-limits.DISTANCE, limits.DISTANCE)]


class Group(Form):
    """The copies of one character on one side."""

    aliases: ClassVar = {
        **{"number": "count", "square": "at", "squares": "at", "position": "at"},
        **dict.fromkeys(["arrive", "arrival", "arrives in round"], "arrives"),
        **dict.fromkeys(["leave", "flees", "leaves in round"], "leaves"),
    }
    shorthand = "count"

    count: Annotated[int, whole(0, limits.COMBATANTS)] = 1
    at: Annotated[tuple[tuple[_Coordinate, _Coordinate] | None, ...], BeforeValidator(squares_in)] = ()
    #: A round for each copy in turn. The last holds for any more, so that a sweep can vary the count.
    arrives: Annotated[tuple[Annotated[int, ReadBy(_read_round, _ROUND_SCHEMA)], ...], Listed] = Field(
        default=(), description="The round in which they join the fight: one for all, or one for each."
    )
    leaves: Annotated[tuple[Annotated[int, ReadBy(_read_leaving, _ROUND_SCHEMA)], ...], Listed] = Field(
        default=(), description="The round in which they flee."
    )


#: A tidied side or an encounter's foes, after its path, side number and encounter number.
NumberedSide = tuple[KeyPath, int, int, Mapping[str, Any]]
#: Gives the proper name of a character, or with `must` false None if there is none such.
Lookup = Callable[[str, bool], str | None]


def tidy_side(written: Any, path: KeyPath, lookup: Lookup, problems: Problems) -> Tree:
    """However a side was written, as {character: {count: 3}}."""
    side = Tree()
    for name, details, key in side_entries(written):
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


def side_entries(written: Any) -> Iterator[tuple[Any, Any, str | int]]:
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


def name_for_foes(sides: Iterable[str]) -> str:
    """For a side that the file does not name."""
    return "Enemies" if match("Foes", sides) else "Foes"


def is_plain(name: str) -> bool:
    """Whether ` x3` may follow it. A name that ends like a count, or has a comma, must keep its number apart."""
    return not split_count(name) and split_list(name) == [name]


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
    for key, for_each_copy in (("at", _squares), ("arrives", _rounds), ("leaves", partial(_rounds, usual=_NEVER))):
        spellings = [each for each in both if Group.key_for(each) == key]
        own = ((next((g[each] for each in spellings if each in g), None), g["count"]) for g in (first, second))
        joined = [item for value, count in own for item in for_each_copy(value, count)]
        for each in spellings:
            del both[each]
        if spellings:
            both[key] = joined
    return both


def _squares(given: Any, count: int) -> list[Any]:
    return [pair or ANY_SQUARE for pair in squares_in(given) or [None] * count]


def _rounds(given: Any, count: int, usual: object = 1) -> list[Any]:
    rounds = as_list(given) or [usual]
    return [*rounds, *[rounds[-1]] * count][:count]


def written_group(copies: Sequence[Member]) -> dict[str, Any]:
    """What a side says of these copies of one character."""
    keys: dict[str, list[Any]] = {
        "at": [[*each.square] if each.square else ANY_SQUARE for each in copies],
        "arrives": [each.arrives for each in copies],
        "leaves": [each.leaves or _NEVER for each in copies],
    }
    stated = {key: own for key, own in keys.items() if any(each not in (ANY_SQUARE, 1, _NEVER) for each in own)}
    return {"count": len(copies), **stated}


def members_of(groups: list[NumberedSide], npcs: set[str], max_rounds: int, problems: Problems) -> tuple[Member, ...]:
    listed: list[Member] = []
    taken: set[tuple[int, tuple[int, int]]] = set()
    for path, side, encounter, written in groups:
        before = len(listed)
        for character, details in written.items():
            group = problems.read(Group, details, *path, character) or Group()
            if group.at and len(group.at) != group.count:
                problems.add((*path, character), f"There are {group.count} of these, but {len(group.at)} squares.")
            rounds = _rounds(group.arrives, group.count)
            if (last := max(rounds, default=1)) > max_rounds:
                cure = f"A fight is called off after {max_rounds} rounds, so these would never arrive in round {last}."
                problems.add((*path, character, "arrives"), cure)
            last_rounds = _rounds(group.leaves, group.count, 0)
            if any(0 < leaves <= arrives for arrives, leaves in zip(rounds, last_rounds, strict=True)):
                cure = "They leave as that round begins, so it must be later than their first."
                problems.add((*path, character, "leaves"), cure)
            for square, round_, leaves in zip([*group.at, *[None] * group.count], rounds, last_rounds, strict=False):
                # A later wave steps aside if its square is taken.
                if square and round_ == 1:
                    if (encounter, square) in taken or (side and (-1, square) in taken):
                        problems.add((*path, character), f"Two combatants start on the square {list(square)}.")
                    taken.add((encounter if side else -1, square))
                listed.append(Member("", character, side, 1, encounter, square, round_, character in npcs, leaves))
            if len(listed) > limits.COMBATANTS:
                problems.add(path, f"This makes more than {limits.COMBATANTS} combatants, which is the limit.")
                return ()
        if before == len(listed) and not problems:
            problems.add(path, "Nobody is on this side. List at least one character.")
    totals, seen = Counter(member.character for member in listed), Counter[str]()
    members = []
    for member in listed:
        seen[character := member.character] += 1
        name = f"{character} {seen[character]}" if totals[character] > 1 else character
        if name != character and name in totals:
            name = f"{character} #{seen[character]}"
        members.append(replace(member, name=name, copy=seen[character]))
    return tuple(members)
