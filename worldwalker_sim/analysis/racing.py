"""Racing: finding which of many candidates beats the one in hand, for few fights.

All play the same dice, so luck mostly cancels. After each heat those that cannot matter drop out, and the rest play on.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy import ndarray

T = TypeVar("T")

#: In standard errors: how far below the least gain an entrant drops out; behind the leader too; how far above nothing
#: a gain is clear; and how far above it a gain ends the race early.
_HOPELESS, _BEHIND, _CLEAR, _OBVIOUS = 1.5, 2.0, 2.3, 4.0


class Heat(NamedTuple):
    fights: int
    """In all, with those of the heats before it."""
    room: int
    """The most entrants that may play it."""


@dataclass(frozen=True)
class Showing(Generic[T]):
    entrant: T
    gain: float
    """Its mean score, less the holder's in the same fights."""
    error: float
    fights: int

    @property
    def is_clear(self) -> bool:
        return self.gain > _CLEAR * self.error


class Race(NamedTuple, Generic[T]):
    winner: Showing[T] | None
    """None if nothing clearly beat the holder."""
    standings: list[Showing[T]]
    """Best first, each as of its last heat. Those that played just as the holder or an earlier entrant are left out."""


def difference(scores: ndarray, others: ndarray) -> tuple[float, float]:
    """The mean by which some fights' scores exceed those of the same fights, and its standard error."""
    gaps = np.subtract(scores, others, dtype=float)
    mean = gaps.sum() / len(gaps)
    # As if one more fight had differed, so that a few which went alike do not pass for certainty.
    doubt = max(np.var(scores), np.var(others))
    return float(mean), sqrt(np.square(gaps - mean).sum() + doubt) / len(gaps)


def race(
    holder: T,
    entrants: Sequence[T],
    scores: Callable[[Sequence[T], int], Sequence[ndarray]],
    heats: Sequence[Heat],
    least_gain: float = 0.0,
) -> Race[T]:
    """`scores` gives each candidate's score, of about 0 to 1, in each of the first so many fights.

    A winner's gain is flattered by the luck that made it win: measure it again on other dice before reporting it.
    """
    standings: dict[int, Showing[T]] = {}
    running = list(range(len(entrants)))
    for heat in heats:
        if not (running := running[: heat.room]):
            break
        held, *played = scores([holder, *(entrants[at] for at in running)], heat.fights)
        seen, lines = {held.tobytes()}, dict[int, ndarray]()
        for at, line in zip(running, played, strict=True):
            if (key := line.tobytes()) not in seen:
                seen.add(key)
                lines[at], standings[at] = line, Showing(entrants[at], *difference(line, held), heat.fights)
        running = [at for at in lines if standings[at].gain + _HOPELESS * standings[at].error > least_gain]
        if not running:
            break
        leader = max(running, key=lambda at: standings[at].gain)
        if standings[leader].gain - least_gain > _OBVIOUS * standings[leader].error:
            break
        if standings[leader].is_clear:
            leads = {at: difference(lines[leader], lines[at]) for at in running}
            running = [at for at, (lead, error) in leads.items() if lead < _BEHIND * error]
        running.sort(key=lambda at: -standings[at].gain - standings[at].error)
    finishers = (standings[at] for at in running if standings[at].is_clear)
    winner = max(finishers, key=lambda standing: standing.gain, default=None)
    return Race(winner, sorted(standings.values(), key=lambda standing: -standing.gain))
