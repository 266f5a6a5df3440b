"""Playing one scenario with the effort asked for."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from worldwalker_sim.analysis import intervals
from worldwalker_sim.analysis.effort import MOST_FIGHTS, Effort
from worldwalker_sim.analysis.outcome import Outcome
from worldwalker_sim.analysis.rehearsal import rehearsed
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.pool import Pool
from worldwalker_sim.engine.tally import Tally
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.model import Scenario

DEFAULT_FIGHTS = 100_000
#: Fewer fights than this are hardly quicker, so a run to a precision has no earlier look at its interval.
FIRST_LOOK = 10_000


def duel(scenario: Scenario, effort: Effort) -> Outcome:
    return played(rehearsed([scenario], effort.engine, effort.workers)[0], effort)


def played_somehow(scenario: Scenario, effort: Effort) -> Outcome:
    """For a search, which simulates what is too large for exact odds."""
    if effort.exact:
        from worldwalker_sim.engine.exact import TooLarge

        with suppress(TooLarge):
            return played(scenario, effort)
    return played(
        scenario, replace(effort, exact=False, fights=effort.fights or (None if effort.precision else FIRST_LOOK))
    )


def played(scenario: Scenario, effort: Effort) -> Outcome:
    """By the plans that it has."""
    game = scenario.game()
    if effort.exact:
        from worldwalker_sim.engine.exact import exact

        return Outcome(scenario, game, exact(game), effort.seed)
    with Pool(effort.workers, effort.engine) as pool:
        tally = play_to(effort, partial(pool.tally, scenario.game, effort.seed, game=game))
    return Outcome(scenario, game, tally, effort.seed)


def play_to(effort: Effort, play: Callable[[int, int], Tally]) -> Tally:
    """Ask `play` for ranges of fights until there are enough, or every headline chance is narrow enough."""
    if effort.precision is None:
        return play(0, effort.fights or DEFAULT_FIGHTS)
    wanted = effort.precision / 100
    tally = play(0, min(FIRST_LOOK, intervals.fights_for(wanted)))
    while (widest := _widest(tally)) > wanted:
        needed = tally.fights * (widest / wanted) ** 2
        if needed > MOST_FIGHTS and _is_uncertain(tally):
            raise Refusal(f"That precision needs more than {MOST_FIGHTS:,} fights. Ask for less, or try --exact.")
        stop = min(MOST_FIGHTS, intervals.next_checkpoint(tally.fights, widest, wanted))
        with progress.part(tally.fights, max(stop, needed) if _is_uncertain(tally) else stop):
            tally += play(tally.fights, stop)
    return tally


def _widest(tally: Tally) -> float:
    return max(intervals.wilson(count, tally.fights).half_width for count in (*tally.wins, *tally.happened))


def _is_uncertain(tally: Tally) -> bool:
    """Whether any chance has gone both ways. If none has, the interval narrows far faster than usual."""
    return any(0 < count < tally.fights for count in (*tally.wins, *tally.happened))
