"""Playing many plans of a game on the same dice, with either engine."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from worldwalker_sim.engine import engines
from worldwalker_sim.engine.batch import Rows
from worldwalker_sim.engine.chance import KeyedDice
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.plans import PLAN, Plan
from worldwalker_sim.engine.play import play_numbered
from worldwalker_sim.engine.tally import Kept

if TYPE_CHECKING:
    from worldwalker_sim.engine.compiled.plan_trials import CompiledTrials

#: About what a rehearsal asks for, to choose an engine by.
_RUNS, _FIGHTS = 25, 200_000


class Stretch(NamedTuple):
    """Fights `start` to `stop - 1`, in which each side follows its plan."""

    plans: tuple[Plan, ...]
    start: int
    stop: int


class PlanTrials:
    def __init__(self, game: Game, seed: int, compiled: CompiledTrials | None = None, lineup: int = 0) -> None:
        self.game, self._seed, self._compiled, self._lineup = game, seed, compiled, lineup

    def play(self, stretches: Sequence[Stretch]) -> Kept:
        """A line for each fight, stretch after stretch."""
        numbers = np.concatenate([np.arange(each.start, each.stop, dtype=np.uint32) for each in stretches])
        lengths, plans = [each.stop - each.start for each in stretches], [each.plans for each in stretches]
        kept, left = Kept.empty(self.game, len(numbers)), np.arange(len(numbers))
        if self._compiled:
            left = self._compiled.play(self._lineup, plans, lengths, numbers, kept)
        whose = np.repeat(np.arange(len(stretches), dtype=np.int16), lengths)

        def follow(rows: Rows) -> None:
            assert isinstance(rows.chance, KeyedDice)
            for index in range(len(self.game.members)):
                rows.who(index).set(PLAN, whose[rows.chance.numbers])

        if len(left):
            with self.game.plans.held_to(plans):
                play_numbered(self.game, self._seed, numbers, left, kept, follow)
        return kept


@contextmanager
def plan_trials(
    games: Sequence[Game], wanted: Collection[int], seed: int, engine: str, threads: int
) -> Iterator[list[PlanTrials]]:
    """For each game. Line-ups of one share a program.

    Only those at the `wanted` places will be tried. The rest are to be played next, and are compiled meanwhile.
    """
    trials = [PlanTrials(game, seed) for game in games]
    groups = engines.in_groups(games)
    counts = (sum(at in wanted for at in group) for group in groups)
    is_worth_it = any(count and _is_worth_compiling(games[0], count, engine) for count in counts)
    if not is_worth_it or not engines.can_compile():
        yield trials
        return
    from worldwalker_sim.engine.compiled.plan_trials import compiled_trials

    with compiled_trials([[games[at] for at in group] for group in groups], seed, threads) as made:
        for group, compiled in zip(groups, made, strict=True):
            for lineup, at in enumerate(group):
                trials[at] = PlanTrials(games[at], seed, compiled, lineup)
        yield trials


def _is_worth_compiling(game: Game, count: int, engine: str) -> bool:
    costs = game.costs()
    saved = _RUNS * costs.with_numpy(_FIGHTS // _RUNS) - _FIGHTS * costs.each_fight / costs.gain
    return engine == engines.COMPILED or (engine == engines.AUTO and saved * count > costs.compiling)
