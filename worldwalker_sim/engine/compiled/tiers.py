"""How much work goes into a program. A run begins with the least, and moves up if what is left of it repays that."""

from enum import Enum


class CompileTier(Enum):
    QUICK = "quick"
    """It reads its numbers from tables, so it serves any game of its shape."""
    TAILORED = "tailored"
    """Its game's numbers are written into it, and it is fully optimised."""


QUICK, TAILORED = CompileTier
#: Rough figures, for a tailored program: how much faster it plays, and what it takes to make.
_GAIN, _SECONDS_TO_START, _SECONDS_AN_OPERATION = 2, 0.15, 3e-4


def repays_tailoring(operations: int, seconds_left: float) -> bool:
    return seconds_left * (1 - 1 / _GAIN) > _SECONDS_TO_START + operations * _SECONDS_AN_OPERATION
