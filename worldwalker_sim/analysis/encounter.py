"""How deadly a fight is for the first side, and how far that moves if either side is otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice

import numpy as np

from worldwalker_sim.analysis import intervals
from worldwalker_sim.analysis.deadliness import Rating, Thresholds, rate, thresholds_of
from worldwalker_sim.analysis.duel import play_to
from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.analysis.outcome import Outcome
from worldwalker_sim.analysis.party_what_ifs import absences, setbacks
from worldwalker_sim.analysis.rehearsal import quickly_rehearsed, rehearsed
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.engines import NUMPY
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.play import play
from worldwalker_sim.engine.pool import Pool, fight_cost, spans
from worldwalker_sim.engine.tally import MEASURES, Tally
from worldwalker_sim.scenario.model import Scenario

DEFAULT_PRECISION = 1.0
#: Enough for one point either way. What-ifs play no more, unless a precision asks for it.
WHAT_IF_FIGHTS = 10_000
#: Fights whose single results are held at once, for pairing, times their combatants.
_STRETCH = 2**21
#: In combatants. To rehearse each what-if of a larger fight would take several times as long as all the rest.
MOST_TO_REHEARSE_AGAIN = 4
UNREHEARSED = "Foes did not rehearse"


@dataclass(frozen=True)
class Variation:
    label: str
    outcome: Outcome
    rating: Rating
    #: By measure, against the same fights as the scenario has them.
    changes: dict[str, Interval]


@dataclass(frozen=True)
class RatedEncounter:
    outcome: Outcome
    thresholds: Thresholds
    rating: Rating
    what_ifs: Sequence[Variation]
    #: The what-ifs that were too large to work out exactly.
    left_out: Sequence[str] = ()
    #: Whether the what-ifs follow the plans of the scenario as written, and have not rehearsed for themselves.
    keeps_plans: bool = False


def encounter(scenario: Scenario, effort: Effort, what_ifs: bool = True, each_absence: bool = False) -> RatedEncounter:
    thresholds = thresholds_of(scenario)
    absent = absences(scenario, each_absence) if what_ifs else {}
    scenario, varied = _with_plans(scenario, effort, what_ifs, absent)
    game = scenario.game()
    if not (effort.exact or effort.fights or effort.precision):
        effort = replace(effort, precision=DEFAULT_PRECISION)
    with Pool(effort.workers, effort.engine) as pool:
        tally, played = _exactly(game, varied) if effort.exact else _simulated(pool, scenario, game, varied, effort)
    outcome = Outcome(scenario, game, tally, effort.seed)
    variations = []
    for label, (theirs, changes) in played.items():
        # Only its chances are read, and for those the original game serves.
        other = Outcome(varied[label], game, theirs, effort.seed)
        variations.append(
            Variation(label, other, rate(other.measure, thresholds), dict(zip(MEASURES, changes, strict=True)))
        )
    left_out = [label for label in varied if label not in played]
    keeps_plans = bool(varied) and _keeps_plans(scenario)
    return RatedEncounter(outcome, thresholds, rate(outcome.measure, thresholds), variations, left_out, keeps_plans)


def _keeps_plans(scenario: Scenario) -> bool:
    return bool(scenario.knobs) and len(scenario.members) > MOST_TO_REHEARSE_AGAIN


def _with_plans(
    scenario: Scenario, effort: Effort, what_ifs: bool, absent: dict[str, Scenario]
) -> tuple[Scenario, dict[str, Scenario]]:
    """The scenario, and its what-ifs by label."""
    game = scenario.game()
    tried = [*game.what_ifs, *setbacks(scenario)] if what_ifs else []
    varied = {what_if.label: scenario.changed(what_if.changes) for what_if in tried}
    foes = {knob.character for knob in scenario.knobs if knob.side}
    if what_ifs and foes and foes.isdisjoint(member.character for member in game.members if not member.side):
        edits = {("characters", name, "tactics", "rehearse"): False for name in sorted(foes)}
        varied = {UNREHEARSED: scenario.changed(edits), **varied}
    if not _keeps_plans(scenario):
        varied |= absent
        scenario, *others = rehearsed([scenario, *varied.values()], effort.engine, effort.workers)
        return scenario, dict(zip(varied, others, strict=True))
    beside = [] if effort.exact else [*varied.values(), *islice(absent.values(), 1)]
    [scenario] = rehearsed([scenario], effort.engine, effort.workers, beside)
    varied = {label: each.following(scenario.rehearsal) for label, each in varied.items()}
    # The foes' plan may be all about the one who is absent.
    again = partial(quickly_rehearsed, engine=effort.engine, workers=effort.workers, base=scenario)
    return scenario, varied | {label: again(each) for label, each in absent.items()}


#: The scenario's tally; and by label, each what-if's tally with its change in each of MEASURES.
_Played = tuple[Tally, dict[str, tuple[Tally, list[Interval]]]]
#: The tally of some fights, and what happened in each.
_Marked = tuple[Tally, np.ndarray]


def _exactly(game: Game, varied: dict[str, Scenario]) -> _Played:
    from worldwalker_sim.engine.exact import TooLarge, exact

    tally, played = exact(game), {}
    for label, scenario in varied.items():
        try:
            theirs = exact(scenario.game())
        except TooLarge:
            continue
        played[label] = theirs, list(map(intervals.certain, theirs.happened - tally.happened))
    return tally, played


def _simulated(pool: Pool, scenario: Scenario, game: Game, varied: dict[str, Scenario], effort: Effort) -> _Played:
    cost, pairings = fight_cost(game), {label: _Pairing() for label in varied}
    scenarios, stretch = [scenario, *varied.values()], _STRETCH // len(game.members)
    games = cache(lambda: [game, *(each.game() for each in varied.values())])

    def play_range(start: int, stop: int) -> Tally:
        paired_to = min(stop, WHAT_IF_FIGHTS) if effort.fights else stop
        paired_to = paired_to if varied else start
        tallies = []
        for first in range(start, paired_to, stretch):
            with progress.part(first - start, stop - start):
                tallies.append(play_paired(first, min(paired_to, first + stretch)))
        if paired_to < stop:
            with progress.part(paired_to - start, stop - start):
                tallies.append(pool.tally(scenario.game, effort.seed, paired_to, stop, game))
        return sum(tallies[1:], tallies[0])

    def play_marked(start: int, stop: int) -> list[_Marked]:
        """For each of some ranges of the fights, each scenario's."""
        if pool.engine != NUMPY and (compiled := pool.compiled(games(), effort.seed, start, stop, keep=True)):
            return list(map(_marked, compiled))
        ranges = spans(start, stop, -(-pool.workers // len(scenarios)), cost)
        tasks = [partial(_with_numpy, one, effort.seed, *span) for span in ranges for one in scenarios]
        results = {}
        for index, result in pool.run(tasks):
            results[index] = result
            progress.report((stop - start) * len(results) / len(tasks), stop - start)
        return [results[index] for index in range(len(tasks))]

    def play_paired(start: int, stop: int) -> Tally:
        results, tallies = play_marked(start, stop), []
        for first in range(0, len(results), len(scenarios)):
            tally, originally = results[first]
            tallies.append(tally)
            for index, pairing in enumerate(pairings.values(), first + 1):
                pairing.add(*results[index], originally)
        return sum(tallies[1:], tallies[0])

    return play_to(effort, play_range), {label: pairing.summary() for label, pairing in pairings.items()}


class _Pairing:
    """One what-if, with the fights in which each measure came true only there, or only in the original."""

    def __init__(self) -> None:
        self.tally: Tally | None = None
        self.gained, self.lost = np.zeros((2, len(MEASURES)), np.int64)

    def add(self, tally: Tally, happened: np.ndarray, originally: np.ndarray) -> None:
        self.tally = self.tally + tally if self.tally else tally
        self.gained += (happened & ~originally).sum(axis=1)
        self.lost += (originally & ~happened).sum(axis=1)

    def summary(self) -> tuple[Tally, list[Interval]]:
        assert self.tally
        counts = zip(self.gained, self.lost, strict=True)
        return self.tally, [intervals.paired(up, down, self.tally.fights) for up, down in counts]


def _with_numpy(scenario: Scenario, seed: int, start: int, stop: int) -> _Marked:
    return _marked(play(scenario.game(), seed, start, stop, keep=True))


def _marked(tally: Tally) -> _Marked:
    assert tally.kept
    return replace(tally, kept=None), tally.kept.happened
