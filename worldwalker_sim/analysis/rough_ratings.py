"""Quick, rough ratings of a fight, to show while its sides rehearse."""

from collections.abc import Iterator
from dataclasses import replace

from worldwalker_sim.analysis.deadliness import rate, thresholds_of
from worldwalker_sim.analysis.duel import played
from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.analysis.encounter import RatedEncounter
from worldwalker_sim.analysis.rehearsal import RehearsalRequest, quickly_rehearsed
from worldwalker_sim.analysis.store import Store
from worldwalker_sim.engine.engines import NUMPY, has_program
from worldwalker_sim.engine.plans import Rehearsal
from worldwalker_sim.scenario.model import Scenario

_FIGHTS = 2_000
#: Without a compiled program, the first figure has the most of these that numpy should play in so many seconds.
_FEWER, _SECONDS = (_FIGHTS, 500, 150, 40), 0.5


def rough_ratings(scenario: Scenario, effort: Effort, earlier: Scenario | None) -> Iterator[RatedEncounter]:
    """First by the plans of an `earlier` version of the fight, if there is one, and then by a quick rehearsal."""
    earlier = earlier if earlier and len(earlier.sides) == len(scenario.sides) else None
    known = RehearsalRequest(scenario).recalled(Store())
    borrowing = scenario.following(known or (earlier and earlier.rehearsal) or Rehearsal())
    game, effort = borrowing.game(), replace(effort, fights=_FIGHTS)
    if effort.engine != NUMPY and has_program(game):
        yield _rated(borrowing, effort)
    else:
        fights = next((count for count in _FEWER if game.costs().with_numpy(count) <= _SECONDS), _FEWER[-1])
        yield _rated(borrowing, replace(effort, fights=fights, engine=NUMPY, workers=1))
    if not known:
        yield _rated(quickly_rehearsed(scenario, effort.engine, effort.workers, earlier), effort)


def _rated(scenario: Scenario, effort: Effort) -> RatedEncounter:
    outcome, thresholds = played(scenario, effort), thresholds_of(scenario)
    return RatedEncounter(outcome, thresholds, rate(outcome.measure, thresholds), ())
