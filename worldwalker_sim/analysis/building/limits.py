"""What a GM asks of the foes."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from worldwalker_sim.analysis.balance.amounts import CHANCE, read_amount
from worldwalker_sim.analysis.deadliness import read_rating
from worldwalker_sim.analysis.effort import read_flag
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.names import quoted, tidy
from worldwalker_sim.scenario.scalars import read_text, read_whole

_COUNTS = [
    re.compile(pattern)
    for pattern in (
        r"(?P<least>\d+) ?(?:\.{2,3}|[-–]|to) ?(?P<most>\d+)",
        r"(?:at most|up to|max|<=|\.\.) ?(?P<most>\d+)|(?P<least>\d+) ?(?:\+|or more|\.\.)",
        r"(?:at least|min|>=) ?(?P<least>\d+)|(?P<most>\d+) or (?:less|fewer)",
        r"(?P<least>(?P<most>\d+))",
    )
]


@dataclass(frozen=True)
class BuildLimits:
    rating: str
    #: Of the number of foes.
    least: int = 1
    most: int | None = None
    #: Of the chance that anyone of the party ends dead or dying.
    max_dying: float | None = None

    @classmethod
    def read(cls, rating: object, count: object = None, max_dying: object = None) -> Self:
        least, most = (1, None) if count is None else read_flag("count", _read_count, count)
        cap = None if max_dying is None else read_flag("max-dying", _read_chance, max_dying)
        return cls(read_flag("rating", read_rating, rating), least, most, cap)


def _read_count(given: object) -> tuple[int, int | None]:
    text = "..".join(map(str, given)) if isinstance(given, tuple | list) else tidy(read_text(given)).lower()
    if not (found := next(filter(None, (pattern.fullmatch(text) for pattern in _COUNTS)), None)):
        raise Refusal(f"{quoted(text)} is not a number of foes. Write one such as 4, 2..6 or `at most 5`.")
    least, most = (each and read_whole(each, 1, limits.COMBATANTS - 1) for each in found.group("least", "most"))
    if least and most and int(least) > int(most):
        raise Refusal(f"no number of foes is at least {least} and at most {most}.")
    return int(least or 1), int(most) if most else None


def _read_chance(given: object) -> float:
    with suppress(Refusal):
        if (amount := read_amount(read_text(given))).unit == CHANCE:
            return amount.value
    raise Refusal(f"{quoted(given)} is not a chance. Write one from 0% to 100%, such as 5%.")
