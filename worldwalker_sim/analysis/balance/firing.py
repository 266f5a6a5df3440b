"""Making sure that an option comes into play before it is priced.

These few fights have their own fixed dice, so the setting chosen does not depend on --seed, --fights or --exact.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from worldwalker_sim.analysis.balance.pricing import Trial, edited
from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.contract.options import Firing, Option
from worldwalker_sim.scenario.model import Scenario

#: In fights. One that misses the first look is rare enough there to be worth trying elsewhere.
FIRST_LOOK, LAST_LOOK = 200, 2_000
NEVER_FIRED = f"never fired in {LAST_LOOK:,} fights"
NO_DIFFERENCE = "made no difference to any fight that was tried"


@dataclass(frozen=True)
class Offered:
    """One option, as offered for the fight against each opponent."""

    each: Sequence[tuple[Scenario, Option]]
    #: Which of its settings `elsewhere` this is, if not its own.
    moved_to: int | None = None

    @property
    def fights(self) -> list[tuple[Scenario, Option]]:
        """Each in the option's setting."""
        return [(option.setting.scenario if option.setting else fight, option) for fight, option in self.each]

    def attempts(self) -> Iterator[Offered]:
        """This, and then the same in each further setting that can be made."""
        yield self
        for place in range(len(self.each[0][1].elsewhere)):
            moved = [(fight, option.elsewhere[place]()) for fight, option in self.each]
            if not any(option.not_tried or option.not_applicable for _, option in moved):
                yield Offered(moved, place)


def where_it_fires(offered: Offered) -> tuple[Offered, Firing | None]:
    """The first setting in which all of it fires; failing that, the first in which part of it does."""
    partly = []
    for attempt in offered.attempts():
        if found := firing(attempt.fights[: 1 if attempt.moved_to is not None else None], FIRST_LOOK):
            if not found.note:
                return attempt, found
            partly.append(attempt)
    best = partly[0] if partly else offered
    return best, firing(best.fights, LAST_LOOK)


def firing(fights: Sequence[tuple[Scenario, Option]], count: int = LAST_LOOK) -> Firing | None:
    """None if it fired against no opponent. One that cannot go unused always has."""
    partly = None
    for fight, option in fights:
        found = fired_in(edited(fight, option.edits), option, count)
        if found and not found.note:
            return found
        partly = partly or found
    return partly


def fired_in(fight: Scenario, option: Option, count: int = LAST_LOOK) -> Firing | None:
    """In a fight that has the option already."""
    return option.watch(fight, count) if option.watch else Firing()


def differs(trial: Trial) -> bool:
    """Whether the edit alters who wins, how soon or with what harm."""
    for cells in zip(trial.before, trial.after, strict=True):
        for count in (FIRST_LOOK, LAST_LOOK):
            old, new = (play(cell.scenario.game(), 0, 0, count) for cell in cells)
            if not all(np.array_equal(getattr(old, key), getattr(new, key)) for key in ("wins", "rounds", "harm")):
                return True
    return False
