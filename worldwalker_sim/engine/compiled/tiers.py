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


def _seconds_to_tailor(operations: int) -> float:
    return 0.15 + 2e-4 * operations * (1 + operations / 50_000)


def seconds_to_judge_by(operations: int) -> float:
    """How long to play first. In much less, one pause of the machine could make a short run look long."""
    return _seconds_to_tailor(operations) / 8


def repays_tailoring(operations: int, seconds_left: float) -> bool:
    return seconds_left * (1 - 1 / _GAIN) > _seconds_to_tailor(operations)
