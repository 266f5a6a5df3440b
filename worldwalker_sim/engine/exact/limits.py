"""How large a fight may be before enumeration gives up."""

from dataclasses import dataclass

from worldwalker_sim.errors import Refusal


class TooLarge(Refusal):
    """The fight cannot be enumerated in reasonable time and memory."""

    verdict = "is too large for exact odds"

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return f"This fight {self.verdict}: {self.cause}. Simulate it instead, by leaving out --exact."


class UnlistableRoll(TooLarge):
    """A rule rolled for a fight only because of the others in its batch. Simulation is none the worse for that."""

    verdict = "has no exact odds"

    def __init__(self) -> None:
        super().__init__("one of its rules makes rolls that cannot be listed")


@dataclass(frozen=True)
class Limits:
    states: int = 250_000
    """Ways that an open fight can stand at any one point of a round."""
    paths: int = 60_000_000
    """Ways through a step, summed over all states: this bounds time."""
    paths_from_one: int = 500_000
    """Ways through a step from a single state."""
    cells: int = 400_000_000
    """Bytes of states and of the moves between them: this bounds memory."""


class Budget:
    """What one enumeration has used of its limits."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.paths = 0
        self.cells = 0

    def check_states(self, count: int) -> None:
        if count > self.limits.states:
            raise TooLarge(f"it has more than {self.limits.states:,} states")

    def check_paths(self, foreseen: float) -> None:
        if self.paths + foreseen > self.limits.paths:
            raise TooLarge(f"its turns can go more than {self.limits.paths:,} ways in all")

    def check_paths_from_one(self, count: int) -> None:
        if count > self.limits.paths_from_one:
            raise TooLarge(f"a single turn of it can go more than {self.limits.paths_from_one:,} ways")

    def store(self, cells: int) -> None:
        self.cells += cells
        if self.cells > self.limits.cells:
            raise TooLarge(f"its states need more than {self.limits.cells // 10**6} MB")
