"""Dice as people write them: `4dF`, `d20`, `1d8+1`, `2d6 - 1d4`, `d%`."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import accumulate

from worldwalker_sim.dice.distribution import Distribution
from worldwalker_sim.errors import Refusal

MOST_CHARACTERS = 200
MOST_DICE = 100
MOST_SIDES = 1_000
MOST_RESULTS = 5_000
LARGEST_NUMBER = 1_000_000

_DASHES = dict.fromkeys(map(ord, "−–—‐‑‒―"), "-")
# Two hyphens before a space may be somebody's dash, so they are left to be refused.
_SIGNED_TERM = re.compile(r"(?!--\s)([+-])\s*(?:([+-])(?=\s*\w)|\(\s*([+-])\s*(\w+)\s*\))")
_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)\s*d\s*([0-9]+|f|%)|([0-9]+))\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Dice:
    """Several like dice, each with one face for every number from `lowest` to `highest`."""

    count: int
    lowest: int
    highest: int


@dataclass(frozen=True)
class DiceExpression:
    dice: tuple[Dice, ...]
    bonus: int

    def distribution(self) -> Distribution:
        ways = [1]
        for dice in self.dice:
            for _ in range(dice.count):
                ways = _with_die(ways, dice.highest - dice.lowest + 1)
        lowest = self.bonus + sum(dice.count * dice.lowest for dice in self.dice)
        return Distribution(dict(enumerate(ways, lowest)))


def plain_signs(text: str) -> str:
    """The text in ASCII signs, digits and spaces, and with one sign to a term: `+ -1` and `+ (−1)` are `-1`."""
    text = unicodedata.normalize("NFKC", text).translate(_DASHES).strip()
    return _SIGNED_TERM.sub(lambda term: ("+" if term[1] == (term[2] or term[3]) else "-") + (term[4] or ""), text)


def parse(text: str) -> DiceExpression:
    """Read a sum of dice and whole numbers, or refuse it."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"A roll can be at most {MOST_CHARACTERS} characters long; this one has {len(text):,}.")
    written = plain_signs(text)
    dice, bonus, position = [], 0, 0
    while position < len(written) or not position:
        term = _TERM.match(written, position)
        if not term or (position and not term[1]):
            where = f' at "{written[position:]}"' if position else ""
            raise Refusal(f'Cannot read the roll "{text}"{where}. Write dice like 4dF, d20, 1d8+1 or 2d6-1d4.')
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            bonus += sign * int(term[4])
        else:
            dice.append(_dice(sign, int(term[2] or 1), term[3].lower(), text))
        position = term.end()
    return _within_limits(DiceExpression(tuple(dice), bonus), text)


def distribution(text: str) -> Distribution:
    return parse(text).distribution()


def _dice(sign: int, count: int, kind: str, text: str) -> Dice:
    lowest, highest = (-1, 1) if kind == "f" else (1, 100 if kind == "%" else int(kind))
    if not 1 <= highest <= MOST_SIDES:
        raise Refusal(f'A die has from 1 to {MOST_SIDES:,} sides, but "{text}" asks for {highest:,}.')
    if not count:
        raise Refusal(f'"{text}" asks for 0 dice. Leave that part out.')
    return Dice(count, lowest, highest) if sign > 0 else Dice(count, -highest, -lowest)


def _within_limits(roll: DiceExpression, text: str) -> DiceExpression:
    if (count := sum(dice.count for dice in roll.dice)) > MOST_DICE:
        raise Refusal(f'A roll can have at most {MOST_DICE} dice, but "{text}" has {count:,}.')
    if (results := 1 + sum(dice.count * (dice.highest - dice.lowest) for dice in roll.dice)) > MOST_RESULTS:
        raise Refusal(f'A roll can have at most {MOST_RESULTS:,} different results, but "{text}" has {results:,}.')
    if abs(roll.bonus) > LARGEST_NUMBER:
        raise Refusal(f'The numbers in a roll can add up to at most {LARGEST_NUMBER:,}, but "{text}" goes past that.')
    return roll


def _with_die(ways: list[int], sides: int) -> list[int]:
    """Adding a die sums a sliding window of the ways so far, which running totals do in one pass."""
    running = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
    return [ahead - behind for behind, ahead in zip(running, running[sides:], strict=False)]
