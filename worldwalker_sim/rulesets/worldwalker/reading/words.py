"""Levels, modifiers and wounds in the ways that people write them."""

import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.forms import ReadBy, suggesting, whole
from worldwalker_sim.scenario.names import find, fold, quoted, tidy
from worldwalker_sim.scenario.scalars import read_text, read_whole
from ..model.ladder import DEAD, LADDER, SCRATCH, TERRIBLE, TRANSCENDENT, WOUNDS, level_word, modifier_word

#: In half steps, for any one modifier on a sheet.
LARGEST_MODIFIER = 16
_NOTHING = {"none", "no", "nothing", "never", "nil", "na", "-", "--", "false"}
_MODIFIER = re.compile(r"\s*([+-])\s*(m|[0-9]{1,3})\s*,?", re.IGNORECASE)
_RATED = re.compile(
    r"(?P<level>[a-z]+|[+-]? ?[0-9]{1,3}(?:\.0+)?)(?: ?\((?P<number>[+-]?[0-9])\))?(?P<rest>.*)", re.IGNORECASE
)
_WOUND_WORDS = {f"{wound} {noun}": wound for wound in WOUNDS for noun in ("wound", "wounds", "injury")}
_WOUND_WORDS |= {"scratches": "Scratch", "scratched": "Scratch", "incap": "Incapacitated"}


class Rated(NamedTuple):
    """A trait level with the lasting modifier that advancement can add, as in `Good+M`."""

    level: int
    nudge: int = 0

    def __str__(self) -> str:
        return level_word(self.level) + (modifier_word(self.nudge) if self.nudge else "")


def is_nothing(value: object) -> bool:
    """`none`, `no`, a dash and the like."""
    return value is None or value is False or (isinstance(value, str) and (not value or fold(value) in _NOTHING))


def read_modifiers(text: str) -> list[int]:
    """Each of `+M +1 -2`, in half steps."""
    written, found, position = tidy(text), [], 0
    while position < len(written):
        term = _MODIFIER.match(written, position)
        if not term:
            raise Refusal(f"{quoted(written[position:].strip())} is not a modifier. Write +M, -M, +1, -2 and so on.")
        halves = 1 if term[2].lower() == "m" else 2 * int(term[2])
        if halves > LARGEST_MODIFIER:
            raise Refusal(f"A modifier goes up to {LARGEST_MODIFIER // 2} either way, not {term[1]}{term[2]}.")
        found.append(-halves if term[1] == "-" else halves)
        position = term.end()
    return found


def read_signed(value: object) -> list[int]:
    """As `read_modifiers`, where the first needs no plus sign and `none` is allowed."""
    if is_nothing(value):
        return []
    text = tidy(read_text(value))
    return read_modifiers(f"+{text}" if text[:1].isdigit() or text.lower() == "m" else text)


def read_modifier(value: object) -> int:
    """One modifier in half steps. `+1 +M` is three."""
    halves = sum(read_signed(value))
    if abs(halves) > LARGEST_MODIFIER:
        raise Refusal(f"A modifier goes up to {LARGEST_MODIFIER // 2} either way, not {quoted(value)}.")
    return halves


def split_level(text: str) -> tuple[int, list[int]]:
    """`Good +M +1` as its level and each of its modifiers."""
    found = _RATED.fullmatch(tidy(text))
    if not found or found["rest"].strip()[:1] not in ("", "+", "-"):
        return LADDER.index(find(text, LADDER, "level")) + TERRIBLE, []
    if found["level"].isalpha():
        level = LADDER.index(find(found["level"], LADDER, "level")) + TERRIBLE
    else:
        level = read_whole(found["level"])
    if not TERRIBLE <= level <= TRANSCENDENT:
        raise Refusal(f"{quoted(text)} is off the ladder, which runs from Terrible (-3) to Transcendent (+7).")
    if found["number"] and int(found["number"]) != level:
        raise Refusal(f"{level_word(level)} is {level:+}, not {found['number']}. Write just the word or the number.")
    return level, read_modifiers(found["rest"])


def read_rated(value: object) -> Rated:
    """`Great`, `+2`, `Great (+2)` or `Good+M`."""
    level, modifiers = split_level(read_text(value))
    if modifiers not in ([], [1], [-1]):
        cure = "Write the level that you mean, with at most +M or -M after it."
        raise Refusal(f"{quoted(value)} could be another level or a modifier to rolls. {cure}")
    return Rated(level, sum(modifiers))


def read_level(value: object) -> int:
    """A level that is never rolled, so that an M could do nothing."""
    rated = read_rated(value)
    if rated.nudge:
        raise Refusal(f"This is never rolled, so {quoted(value)} can only be {level_word(rated.level)}.")
    return rated.level


def read_wound(value: object) -> int:
    return WOUNDS.index(find(read_text(value), WOUNDS[SCRATCH:DEAD], "wound", _WOUND_WORDS))


def track_level(what: str, names: Sequence[str]) -> ReadBy:
    """Reads a level of Durability, Endurance or Sanity as its place among `names`."""
    return ReadBy(lambda value: names.index(find(read_text(value), names, f"{what} level")), suggesting(names))


def amount(low: int, high: int) -> ReadBy:
    """A whole number, where the book's dash for nothing is 0."""
    return ReadBy(lambda value: read_whole(0 if is_nothing(value) else value, low, high), whole(low, high).schema)


Trait = Annotated[Rated, ReadBy(read_rated, suggesting(LADDER))]
Level = Annotated[int, ReadBy(read_level, suggesting(LADDER))]
_LEVEL_OR_NONE = ReadBy(lambda value: None if is_nothing(value) else read_level(value), suggesting(["none", *LADDER]))
LevelOrNone = Annotated[int | None, _LEVEL_OR_NONE]
Modifier = Annotated[int, ReadBy(read_modifier, suggesting(["+M", "-M", "+1", "-1"]))]
Ddf = Annotated[int, amount(-10, 20)]
