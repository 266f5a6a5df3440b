"""Targets and ranges as designers say them: `20%`, `half a step`, `45-55%`, `at most 5 points`."""

import math
import re
from dataclasses import dataclass

from worldwalker_sim.analysis.balance.estimates import ROUNDING
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import quoted, tidy

CHANCE, POINTS, STEPS, ROUNDS = "%", "points", "steps", "rounds"
PASS, FAIL, UNDECIDED = "pass", "fail", "undecided"

_WORDS = {
    "zero": 0, "a quarter of a": 0.25, "a third of a": 1 / 3, "half a": 0.5, "half of a": 0.5, "one and a half": 1.5,
    "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "ten": 10,
}  # fmt: skip
_NUMBER = rf"[+-]?(?:\d{{1,9}}(?:\.\d+)?|\.\d+)|{'|'.join(_WORDS)}"
_UNIT = r"%|per ?cent|(?:percentage )?points?|(?:ladder )?steps?|levels?|rounds?"
_AMOUNT = re.compile(rf"(?P<number>{_NUMBER}) ?(?P<unit>{_UNIT})?")
_BETWEEN = re.compile(rf"(?:between |from )?(?P<low>{_NUMBER}) ?(?:{_UNIT})? ?(?:-|to|and|\.\.) ?(?P<high>.+)")
_BOUNDS = {
    "at least": ">=", "no less than": ">=", "not less than": ">=", "≥": ">=", ">=": ">=",
    "at most": "<=", "no more than": "<=", "not more than": "<=", "up to": "<=", "≤": "<=", "<=": "<=",
    "more than": ">", "over": ">", "above": ">", ">": ">",
    "less than": "<", "under": "<", "below": "<", "<": "<",
}  # fmt: skip


@dataclass(frozen=True)
class Quantity:
    #: Chances and points are fractions.
    value: float
    unit: str


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    unit: str

    def judge(self, figure: Interval) -> str:
        if self.low <= figure.low and figure.high <= self.high:
            return PASS
        return FAIL if figure.high < self.low or figure.low > self.high else UNDECIDED


def is_amount(given: str) -> bool:
    return bool(_AMOUNT.fullmatch(tidy(given).lower()))


def read_amount(given: str, is_length: bool = False) -> Quantity:
    """A length needs no unit."""
    found = _AMOUNT.fullmatch(tidy(given).lower())
    if not found:
        raise Refusal(f"{quoted(given)} is not an amount. Write one such as 20%, 8 rounds, 5 points or 0.5 steps.")
    number, unit = float(_WORDS.get(found["number"], found["number"])), found["unit"]
    if ("round" in unit) if unit else is_length:
        return Quantity(number, ROUNDS)
    if not unit:
        if not 0 <= number < 1:
            raise Refusal(f"{quoted(given)} needs its unit: {number:g}%, {number:g} points or {number:g} steps.")
        return Quantity(number, CHANCE)
    if "step" in unit or "level" in unit:
        return Quantity(number, STEPS)
    if "point" not in unit and not 0 <= number <= 100:
        raise Refusal(f"{quoted(given)} is not a chance: it must be from 0% to 100%.")
    return Quantity(number / 100, POINTS if "point" in unit else CHANCE)


def read_range(given: str, is_length: bool = False) -> Range:
    """Its bounds keep an exact figure that lies on one from falling either side of it by rounding."""
    text = tidy(given).lower().removesuffix(" of the time").removesuffix(" of fights")
    text = re.sub(r"(.+) or (more|less)$", lambda m: f"at {'least' if m[2] == 'more' else 'most'} {m[1]}", text)
    for words, sign in _BOUNDS.items():
        if text.startswith(words):
            bound = read_amount(text.removeprefix(words), is_length)
            edge = bound.value + (ROUNDING if sign in (">", "<=") else -ROUNDING)
            return Range(edge, math.inf, bound.unit) if ">" in sign else Range(-math.inf, edge, bound.unit)
    if not (found := _BETWEEN.fullmatch(text)):
        raise Refusal(f"{quoted(given)} is not a range. Write one such as 45-55%, at least 60% or at most 1 step.")
    high = read_amount(found["high"], is_length)
    has_unit = re.search(_UNIT, found["high"])
    low = read_amount(f"{found['low']} {high.unit if has_unit else ''}", is_length)
    if low.value > high.value:
        raise Refusal(f"{quoted(given)} runs backwards. Put the smaller number first.")
    return Range(low.value - ROUNDING, high.value + ROUNDING, high.unit)
