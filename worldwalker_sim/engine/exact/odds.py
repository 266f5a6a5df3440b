"""Carries the chance of every state forward, round by round, and tallies the fights as they end."""

from itertools import product
from math import prod

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.batch import RESULT, STALEMATE, Batch
from worldwalker_sim.engine.exact.chain import Chain, explore
from worldwalker_sim.engine.exact.limits import Limits
from worldwalker_sim.engine.exact.states import is_open
from worldwalker_sim.engine.game import Game, is_out
from worldwalker_sim.engine.plans import SHARES
from worldwalker_sim.engine.tally import Tally
from worldwalker_sim.engine.values import Values

NEGLIGIBLE = 1e-15
"""A chance this small is lost in the rounding of the sums that it would join."""


def exact(game: Game, limits: Limits | None = None) -> Tally:
    """The tally of all possible fights, with probabilities in place of counts. Raises `TooLarge`."""
    if not any(mixture[1:] for mixture in game.plans.mixtures):
        return tally_of(explore(game, limits or Limits()))
    # One draw of plans at a time has far fewer states than all together.
    total = Tally.empty(game, exact=True)
    for drawn in product(*game.plans.mixtures):
        with game.plans.held_to([[plan for plan, _ in drawn]]):
            total.add_share(tally_of(explore(game, limits or Limits())), prod(share / SHARES for _, share in drawn))
    return total


def tally_of(chain: Chain) -> Tally:
    """The chain must hold no decisions."""
    game, first = chain.game, chain.stages[0].states
    forward = [stage.moves.T for stage in chain.stages]
    ends = [_Ends(game, stage.states) for stage in chain.stages]
    by_round = np.zeros((game.max_rounds + 1, 1 + len(game.members)))
    still_open = is_open(first)
    out = _stacked(map(is_out, game.fates(first.rows())), first.size) * still_open if len(game.members) > 2 else None
    tally = Tally.empty(game, exact=True)

    chances = chain.start
    by_round[0] = ends[0].reached(chances)
    for round_ in range(1, game.max_rounds + 1):
        before = chances
        for moves, end in zip(forward, ends[1:] + ends[:1], strict=True):
            chances = moves @ chances
            by_round[round_] += end.reached(chances)
        if out is not None:
            tally.out_open[:, round_ : game.max_rounds] = (out @ chances)[:, None]
        if np.abs(chances - before).sum() < NEGLIGIBLE:
            break

    for end in ends:
        if end.states.size:
            tally.record(game, end.states.rows(), 0, end.total)
    tally.rounds[0] = 0
    tally.rounds += by_round[:, 0]
    tally.out_ended[:] = by_round[:, 1:].T
    left = chances * still_open
    if left.sum() > 1000 * NEGLIGIBLE:
        at = left.nonzero()[0]
        tally.record(game, first.keep(at, first.chance).rows(), game.max_rounds, left[at])
    # Enumeration gave copies their places in order, where a fight draws them.
    for group in map(list, game.copies):
        for lines in (tally.harm, tally.dead, tally.down, tally.fates, tally.out_ended, tally.out_open):
            lines[group] = lines[group].mean(axis=0)
    return tally


def _stacked(lines: Values, size: int) -> ndarray:
    return np.array([np.broadcast_to(line, size) for line in lines], float)


class _Ends:
    """One stage's ended states. They are tallied once, at the end, but for the few figures that go by round."""

    def __init__(self, game: Game, states: Batch) -> None:
        self.at = (~is_open(states)).nonzero()[0]
        self.states = states.keep(self.at, states.chance)
        self.total = np.zeros(len(self.at))
        rows = self.states.rows()
        out = map(is_out, game.fates(rows)) if rows else [False] * len(game.members)
        self.by_round = _stacked([rows.get(RESULT) != STALEMATE, *out], rows.size)

    def reached(self, chances: ndarray) -> ndarray:
        """Add these chances; give that of a decided fight, then that of each member being out."""
        ended = chances.take(self.at)
        self.total += ended
        return self.by_round @ ended  # type: ignore[no-any-return]
