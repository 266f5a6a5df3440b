"""Reading `rules:`, and the house rules that are tables or wounds."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from math import lcm
from typing import Any

from worldwalker_sim.dice.notation import parse
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.house_rules import HouseRule, RuleTable
from worldwalker_sim.scenario.forms import ReadBy, as_list, suggesting, whole
from worldwalker_sim.scenario.names import find, listed, quoted
from worldwalker_sim.scenario.scalars import read_text, read_whole
from ..model.house_rules import HouseRules
from ..model.ladder import (
    DEAD,
    DURABILITY,
    LADDER,
    LIGHT,
    POOR,
    SCRATCH,
    SERIOUS,
    SUPERB,
    WOUNDS,
    level_word,
    modifier_word,
)
from .words import read_level, read_modifier, read_wound

_DEFAULTS = HouseRules()
MOST_DAMAGE = 40
#: All the damage dice share one table of faces, whose length is the least common multiple of their outcomes.
MOST_FACES = 30_000


def _table(
    name: str,
    about: str,
    rows: Sequence[str],
    read: Callable[[Any], Any],
    write: Callable[[Any], Any],
    check: Callable[[Any], Any] = lambda table: table,
) -> tuple[str, HouseRule]:
    """A table is written whole as a list, or as just the rows that differ."""

    def read_table(value: Any) -> Any:
        table = dict(zip(rows, getattr(_DEFAULTS, name), strict=True))
        if not isinstance(value, Mapping):
            if len(cells := as_list(value)) != len(rows):
                raise Refusal(f"Give a value for each of {listed(rows)}, or name those to change.")
            value = dict(zip(rows, cells, strict=True))
        wounds = {f"{row} wound": row for row in rows}
        table |= {find(row, rows, "row", wounds): read(cell) for row, cell in value.items()}
        return check(tuple(table.values()))

    schema = {"type": ["object", "array", "string"]}
    return name, HouseRule(
        about, ReadBy(read_table, schema), (), lambda table: dict(zip(rows, map(write, table), strict=True))
    )


def _penalties(name: str, about: str, *rows: str) -> tuple[str, HouseRule]:
    def read(value: Any) -> int:
        if not -8 <= (halves := read_modifier(value)) <= 0:
            raise Refusal(f"A penalty is from 0 to -4, such as -M or -1, not {quoted(value)}.")
        return halves

    return _table(name, about, rows, read, lambda halves: modifier_word(halves) if halves else 0)


def _read_fourth_scratch(value: Any) -> int:
    if (wound := read_wound(value)) not in (LIGHT, SERIOUS):
        raise Refusal(f"Scratches are traded for a Light or a Serious wound, not {quoted(value)}.")
    return wound


def _check_boxes(boxes: tuple[int, ...]) -> tuple[int, ...]:
    if not all(1 <= count <= 4 for count in boxes[1:]):
        raise Refusal("There can be 0 to 6 boxes for Scratches, and 1 to 4 for each worse wound.")
    return boxes


def _read_thresholds(value: Any) -> tuple[int, ...]:
    least = tuple(read_whole(damage, 1, 60) for damage in as_list(value))
    if len(least) != 5 or any(lower >= higher for lower, higher in pairwise(least)):
        raise Refusal("Give the least damage for each wound from Light to Near Death, rising, as in [3, 5, 7, 9, 11].")
    return least


def _read_damage(value: Any) -> tuple[int, int, int]:
    roll = parse(read_text(value))
    if len(roll.dice) != 1 or roll.dice[0].lowest != 1:
        raise Refusal(f"Damage is one kind of numbered die and a bonus, such as 1d8 or 2d6+1, not {quoted(value)}.")
    count, sides = roll.dice[0].count, roll.dice[0].highest
    if count * sides + abs(roll.bonus) > MOST_DAMAGE:
        raise Refusal(f"The dice and bonus of {quoted(value)} come to more than {MOST_DAMAGE}, which is the limit.")
    return count, sides, roll.bonus


def dice_word(dice: tuple[int, int, int]) -> str:
    return f"{dice[0]}d{dice[1]}" + (f"{dice[2]:+}" if dice[2] else "")


def _check_damage(table: tuple[tuple[int, int, int], ...]) -> tuple[tuple[int, int, int], ...]:
    if lcm(*(sides**count for count, sides, _ in table)) > MOST_FACES:
        raise Refusal("These dice have too many outcomes between them. Use fewer dice, or fewer different sizes.")
    return table


def _read_cover(value: Any) -> int:
    if not POOR <= (level := read_level(value)) <= SUPERB:
        raise Refusal(f"Cover is from Poor to Superb, not {quoted(value)}.")
    return level


_FOURTH_SCRATCH = ReadBy(_read_fourth_scratch, suggesting(WOUNDS[LIGHT : SERIOUS + 1]))
_COVER = ReadBy(_read_cover, suggesting(LADDER[1:7]))
_LEVEL = ReadBy(read_level, suggesting(LADDER))
_TABLES = [
    _table("wound_boxes", "The boxes of the wound track", WOUNDS[SCRATCH:DEAD], whole(0, 6).read, int, _check_boxes),
    _table("wound_thresholds", "The least damage for Light to Near Death", DURABILITY, _read_thresholds, list),
    _penalties("wound_penalties", "The penalty of each wound", "Light", "Serious", "Critical"),
    _penalties("fatigue_penalties", "The penalty of lost Endurance", "Fatigued", "Very Fatigued", "Exhausted"),
    _penalties("sanity_penalties", "The penalty of lost Sanity", "Shaken", "Disturbed", "Crazed"),
    _table("damage_dice", "The damage of each Effect Value", LADDER, _read_damage, dice_word, _check_damage),
]
RULES = RuleTable(
    HouseRules,
    fourth_scratch=HouseRule("What a fourth Scratch becomes", _FOURTH_SCRATCH, ["Serious"], WOUNDS.__getitem__),
    low_cover=HouseRule("The cover of low cover and pillars on a map", _COVER, ["Poor", "Fair"], level_word),
    climb_difficulty=HouseRule("What Athletics must reach to climb out of a pit", _LEVEL, ["Great"], level_word),
    **dict(_TABLES),
)
RulesForm: Any = RULES.form(__name__)
