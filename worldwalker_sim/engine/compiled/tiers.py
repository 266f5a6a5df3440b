"""How much work goes into a program. A run begins with the least, and moves up when what is left of it repays that."""

from typing import NamedTuple


class CompileTier(NamedTuple):
    """The figures are rough, and only their ratios matter."""

    is_tailored: bool
    level: int
    """For `assembler.py`."""
    speed: float
    seconds_an_operation: float
    """To trace and compile."""

    def seconds_to_make(self, operations: int) -> float:
        return _SECONDS_TO_START + operations * self.seconds_an_operation


_SECONDS_TO_START = 0.15
QUICK = CompileTier(False, 0, 1, 2.5e-5)
OPTIMISED = CompileTier(False, 1, 1.6, 7e-5)
TAILORED = CompileTier(True, 2, 2.7, 2.5e-4)


def worth_making(now: CompileTier, operations: int, seconds_left: float, seconds_spent: float) -> CompileTier | None:
    """Time that is spent already counts toward one that later runs, with other numbers, could use too."""

    def seconds(tier: CompileTier) -> float:
        played = seconds_left + (0 if tier.is_tailored else seconds_spent)
        return tier.seconds_to_make(operations) - played * (1 - now.speed / tier.speed)

    best = min((OPTIMISED, TAILORED), key=seconds)
    return best if seconds(best) < 0 else None
