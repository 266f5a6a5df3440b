"""How much work goes into a program. A run begins with the least, and moves up if what is left of it repays that."""

from enum import Enum


class CompileTier(Enum):
    QUICK = "quick"
    """It reads its numbers from tables, so it serves any game of its shape."""
    TAILORED = "tailored"
    """Its game's numbers are written into it, and it is fully optimised."""


QUICK, TAILORED = CompileTier
#: How many times faster a tailored program plays, roughly.
_GAIN = 2.5


def repays_tailoring(operations: int, seconds_left: float) -> bool:
    to_make = 0.15 + 2e-4 * operations * (1 + operations / 50_000)
    return seconds_left * (1 - 1 / _GAIN) > to_make
