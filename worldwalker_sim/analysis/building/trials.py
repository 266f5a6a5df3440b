"""Playing one line-up: after a quick rehearsal, and if that looks right, just as `encounter` would."""

from typing import NamedTuple

import numpy as np

from worldwalker_sim.analysis.building.forecast import LineupResult
from worldwalker_sim.analysis.building.goal import BuildTarget, probit
from worldwalker_sim.analysis.deadliness import MEASURES
from worldwalker_sim.analysis.duel import played, played_somehow
from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.analysis.outcome import Outcome
from worldwalker_sim.analysis.rehearsal import quickly_rehearsed, rehearsed
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.plans import Rehearsal
from worldwalker_sim.engine.tally import Tally
from worldwalker_sim.scenario.model import Scenario

_QUICK_FIGHTS = 1_500
#: Neither a user's nor a rehearsal's, so that the fights that confirm a line-up had no part in picking it.
_SEED = -2
#: In probits, how far a quick rehearsal may be from a full one.
_DOUBT_OF_QUICK = 0.25
_WORTH_REHEARSING = 0.33


class LineupTrial(NamedTuple):
    reading: LineupResult
    stalemate: float
    #: With `plans`, only if it was played to the end.
    tally: Tally | None = None
    plans: Rehearsal | None = None


def trial(number: int, scenario: Scenario, effort: Effort, goal: BuildTarget | None) -> LineupTrial:
    """With no `goal` it is played to the end, however it looks."""
    with progress.watching(None):
        if goal:
            quick = quickly_rehearsed(scenario, effort.engine, effort.workers)
            first = _trial(
                number, played(quick, Effort(_QUICK_FIGHTS, seed=_SEED, workers=effort.workers, engine=effort.engine))
            )
            doubt = _DOUBT_OF_QUICK if scenario.knobs else 0.1
            means = probit(np.array([first.reading.chances]), 0.5 / _QUICK_FIGHTS)
            if goal.prospects(means, np.full(means.shape, doubt), any_fight=True)[0] < _WORTH_REHEARSING:
                return first._replace(reading=first.reading._replace(doubt=doubt))
        [scenario] = rehearsed([scenario], effort.engine, effort.workers)
        outcome = played_somehow(scenario, effort)
    return _trial(number, outcome)._replace(tally=outcome.tally, plans=scenario.rehearsal)


def _trial(number: int, outcome: Outcome) -> LineupTrial:
    chances = [outcome.measure(name).value for name in MEASURES]
    fights = 100_000 if outcome.tally.exact else outcome.tally.fights
    return LineupTrial(LineupResult(number, chances, fights), outcome.measure("stalemate").value)
