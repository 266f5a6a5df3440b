"""Finds every state that a fight can reach, and the chance of each move between them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine import progress
from worldwalker_sim.engine.batch import Batch, Chance
from worldwalker_sim.engine.exact.branching import Branching, Paths
from worldwalker_sim.engine.exact.decisions import DecisionLog, Decisions, Links
from worldwalker_sim.engine.exact.edges import Matrix
from worldwalker_sim.engine.exact.limits import Budget, Limits
from worldwalker_sim.engine.exact.states import States, is_open
from worldwalker_sim.engine.game import Game, Step

_BATCH = 2**15
_PATHS_PER_CHUNK = 2**18
_FIRST_CHUNK = 32
_MOST_UNTAKEN = 2**19


@dataclass
class ChainStage:
    """The states before one step, and where that step takes the open ones."""

    states: Batch
    moves: Matrix
    """These states by the next stage's: the chance of getting there without meeting a decision."""
    decisions: Decisions | None


@dataclass
class Chain:
    game: Game
    starts: Matrix
    """Openings by the first stage's states: their chances once the fight has begun."""
    stages: list[ChainStage]
    """One for each step. The last leads back to the first."""

    @property
    def size(self) -> int:
        return sum(stage.states.size for stage in self.stages)

    @property
    def start(self) -> ndarray:
        """The first opening's chances."""
        return self.starts[[0]].toarray()[0]  # type: ignore[no-any-return]


def explore(game: Game, limits: Limits, openings: Sequence[Step] = (), results_only: bool = False) -> Chain:
    """The first opening is the game as it stands. Each of `openings` makes another, by altering it before it begins.

    With `results_only`, how an ended fight stood is forgotten, which halves the states.
    """
    budget, idle = Budget(limits), Chance(len(game.members))
    found = [States(budget, idle, results_only) for _ in game.steps]
    nothing = Batch(game.columns, 0, idle)
    beginning = _StepExplorer(game.begin, found[0], budget)
    unbegun = Batch(game.columns, 1 + len(openings), idle)
    for place, alter in enumerate(openings, 1):
        alter(unbegun.rows().only(np.arange(unbegun.size) == place))
    beginning.run(unbegun, 0)
    steps = [_StepExplorer(step, after, budget) for step, after in zip(game.steps, found[1:] + found[:1], strict=True)]
    for _ in range(game.max_rounds):
        if not found[0].waiting:
            break
        for states, step in zip(found, steps, strict=True):
            if fresh := states.take_fresh():
                step.run(fresh, len(states) - fresh.size)
    stages = [step.finished(states.all() or nothing) for states, step in zip(found, steps, strict=True)]
    return Chain(game, beginning.finished(unbegun).moves, stages)


class _StepExplorer:
    def __init__(self, rule: Step, after: States, budget: Budget) -> None:
        self.rule, self.after, self.budget = rule, after, budget
        self.links, self.log = Links(budget), DecisionLog(budget)
        self.states = self.paths = 0

    def run(self, fights: Batch, first: int) -> None:
        """Follow every path from these states, which are numbered from `first`, a chunk at a time."""
        waiting = is_open(fights).nonzero()[0]
        while len(waiting):
            each = self.paths / self.states if self.states else 1
            # Seeing the work to come is what makes a refusal prompt. Half, as the states so far may be unusual.
            self.budget.check_paths(each * len(waiting) / 2)
            size = int(np.clip(_PATHS_PER_CHUNK / each, 1, min(_BATCH, max(_FIRST_CHUNK, 32 * self.states))))
            chunk, waiting = waiting[:size], waiting[size:]
            self._follow(fights, Paths.from_states(chunk, first))
            self.states += len(chunk)
            progress.report(self.budget.paths, None, "paths")
            for links in (self.links, self.log.links):
                links.done_below(first + int(chunk[-1]) + 1, self.log.options)

    def _follow(self, fights: Batch, paths: Paths) -> None:
        stack, total, lowest = [(paths, _BATCH)], 0, paths.state[0]
        from_each = np.zeros(paths.state[-1] - lowest + 1, np.int64)
        while stack:
            paths, most = stack.pop()
            if len(paths) > most:
                stack.append((paths.part(most, len(paths)), most))
                paths = paths.part(0, most)
            chance = Branching(fights.chance.combatants, paths, self.log)
            batch = fights.keep(paths.state, chance)
            self.rule(batch.rows())
            self.links.add(chance.source, self.after.number(batch), chance.weight)
            total += len(paths)
            if untaken := chance.untaken():
                # Where paths branch widely, run fewer at once, or their offspring would fill memory.
                stack.append((untaken, min(_BATCH, 1 + _MOST_UNTAKEN * len(paths) // len(untaken))))
                from_each += np.bincount(untaken.state - lowest, minlength=len(from_each))
                self.budget.check_paths_from_one(int(from_each.max()))
                self.budget.check_paths(int(from_each.sum()))
        self.paths += total
        self.budget.paths += total

    def finished(self, states: Batch) -> ChainStage:
        moves = self.links.from_states.matrix(states.size, len(self.after))
        return ChainStage(states, moves, self.log.finished(states.size, self.links.from_options, len(self.after)))
