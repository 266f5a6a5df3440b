"""The choice at every decision that gives the one who makes it the best chance of winning."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.batch import RESULT
from worldwalker_sim.engine.exact.chain import Chain, ChainStage
from worldwalker_sim.engine.exact.decisions import Decisions

Worth = list[ndarray]
"""For each side that decides, its chance of winning from each state of a stage, or with each option."""
Allowed = Sequence[ndarray | None]

_NOTICEABLE = 1e-6
_TIE = 1e-12
_ROUNDS_PER_POLICY = 30
_MOST_POLICIES = 30
_NOTHING = np.zeros(0, np.intp)


@dataclass
class Play:
    wins: ndarray
    """Deciding sides by the chain's openings."""
    choices: list[ndarray]
    """For each stage, the option taken at each decision."""
    worth: Worth
    """Of the first stage's states."""
    timed: bool = False
    """Whether the round limit is near enough to matter. `choices` are then those of the first round."""


class Solver:
    """Each of `sides` chooses so as to win. Any other side that chooses does so to stop the first from winning."""

    def __init__(self, chain: Chain, sides: Sequence[int]) -> None:
        self.chain, self.sides = chain, sides
        self._won = [[_won(stage, side) for side in sides] for stage in chain.stages]
        first = np.array([member.side == sides[0] for member in chain.game.members])
        self._others = [_others(stage.decisions, first) for stage in chain.stages]

    def best(self, allowed: Allowed | None = None, like: Play | None = None, tolerance: float = 1e-10) -> Play:
        """`allowed` masks each stage's options, and must leave one in every decision.

        With `like`, a first guess, only the first opening is worked out with care.
        """
        allowed = allowed or [None] * len(self.chain.stages)
        choices = list(like.choices) if like else [_first(stage) for stage in self.chain.stages]
        openings = slice(1 if like else None)
        worth = like.worth if like else self._won[0]
        # Policy iteration, blind to the round limit: one round of choosing costs as much as many of following.
        for _ in range(_MOST_POLICIES):
            before = worth
            worth = self._improved(worth, choices, allowed)
            chain = self.following(choices)
            worth = self._carried(chain, worth, _ROUNDS_PER_POLICY, tolerance)
            change = self._wins(worth) - self._wins(before)
            if np.abs(change[:, openings]).max() < tolerance and (like or _apart(worth, before) < 100 * tolerance):
                # A limit can only lower the best chance, so a policy that loses nothing to it is the best within it.
                limited = self._carried(chain, self._won[0], self.chain.game.max_rounds, tolerance / 10)
                if np.abs(self._wins(limited) - self._wins(worth))[:, openings].max() < 100 * tolerance:
                    return Play(self._wins(limited), choices, limited)
                break
        worth = self._won[0]
        for _ in range(self.chain.game.max_rounds):
            worth, before = self._improved(worth, choices, allowed), worth
            if _apart(worth, before) < tolerance / 100:
                return Play(self._wins(worth), choices, worth)
        timed = np.abs(self._wins(worth) - self._wins(before))[:, 0].max() > _NOTICEABLE
        return Play(self._wins(worth), choices, worth, bool(timed))

    def held_to(self, choices: list[ndarray]) -> Play:
        """What comes of these choices, good or bad."""
        worth = self._carried(self.following(choices), self._won[0], self.chain.game.max_rounds, _TIE)
        return Play(self._wins(worth), choices, worth)

    def following(self, choices: Sequence[ndarray]) -> Chain:
        """The chain with its decisions made."""
        stages = []
        for stage, choice in zip(self.chain.stages, choices, strict=True):
            moves, decisions = stage.moves, stage.decisions
            if decisions is not None:
                asked, outcomes = decisions.asked, decisions.outcomes[choice]
                while asked.nnz:
                    moves = moves + asked @ outcomes
                    if not decisions.asked_next.nnz:
                        break
                    asked = asked @ decisions.asked_next[choice]
            stages.append(ChainStage(stage.states, moves, None))
        return replace(self.chain, stages=stages)

    def regrets(self, play: Play) -> list[ndarray]:
        """For each stage's options: the chance that the decider gives away by taking it once, then playing on well."""
        regrets = [np.zeros(0)] * len(play.choices)
        self._improved(play.worth, list(play.choices), [None] * len(regrets), regrets)
        return regrets

    def visits(self, play: Play, rounds: int | None = None) -> list[ndarray]:
        """For each stage's decisions: how often it comes up in a fight from the first opening."""
        forward = [stage.moves.T for stage in self.following(play.choices).stages]
        chances, totals = self.chain.start, [np.zeros(stage.states.size) for stage in self.chain.stages]
        for _ in range(rounds or self.chain.game.max_rounds):
            for moves, total in zip(forward, totals, strict=True):
                total += chances
                chances = moves @ chances
            if chances.sum() < 1e-6:
                break
        return [
            np.zeros(0) if stage.decisions is None else _met(stage.decisions, choice, total)
            for stage, choice, total in zip(self.chain.stages, play.choices, totals, strict=True)
        ]

    def _wins(self, worth: Worth) -> ndarray:
        return np.array([self.chain.starts @ values for values in worth])

    def _carried(self, chain: Chain, worth: Worth, rounds: int, tolerance: float) -> Worth:
        for round_ in range(rounds):
            before = worth
            for stage, won in zip(reversed(chain.stages), reversed(self._won), strict=True):
                worth = [stage.moves @ values + ended for values, ended in zip(worth, won, strict=True)]
            if round_ % 4 == 3 and _apart(worth, before) < tolerance:
                break
        return worth

    def _improved(
        self,
        worth: Worth,
        choices: list[ndarray],
        allowed: Allowed,
        regrets: list[ndarray] | None = None,
    ) -> Worth:
        """One round earlier, choosing the best at each decision. It alters `choices` and fills in `regrets`."""
        for place, stage in reversed(list(enumerate(self.chain.stages))):
            later = worth
            worth = [stage.moves @ values + ended for values, ended in zip(later, self._won[place], strict=True)]
            if (decisions := stage.decisions) is None:
                continue
            direct = options = [decisions.outcomes @ values for values in later]
            decided = [np.full(len(decisions.starts), -1.0)] * len(later)
            while True:
                own, others = options[0], self._others[place]
                if others is not None:
                    own = np.where(others, options[1] if options[1:] else 1 - own, own)
                choice = _choose(decisions, own, allowed[place], choices[place])
                decided, before = [values.take(choice) for values in options], decided
                if not decisions.asked_next.nnz or not _apart(decided, before):
                    break
                options = [now + decisions.asked_next @ then for now, then in zip(direct, decided, strict=True)]
            choices[place] = choice
            if regrets is not None:
                regrets[place] = decisions.spread(own.take(choice)) - own
            worth = [values + decisions.asked @ then for values, then in zip(worth, decided, strict=True)]
        return worth


def _won(stage: ChainStage, side: int) -> ndarray:
    return np.broadcast_to(stage.states.rows().get(RESULT) == side, stage.states.size).astype(float)


def _others(decisions: Decisions | None, first: ndarray) -> ndarray | None:
    """Which options are not the first side's to choose, if any."""
    return None if decisions is None or first[decisions.member].all() else decisions.spread(~first[decisions.member])


def _first(stage: ChainStage) -> ndarray:
    return _NOTHING if stage.decisions is None else stage.decisions.starts


def _apart(one: Worth, other: Worth) -> float:
    return max(float(np.abs(a - b).max(initial=0)) for a, b in zip(one, other, strict=True))


def _choose(decisions: Decisions, worth: ndarray, allowed: ndarray | None, held: ndarray) -> ndarray:
    """A choice is held until another is plainly better: where a win is certain, a tie could put it off for ever."""
    if allowed is not None:
        worth = np.where(allowed, worth, -1)
    best = np.maximum.reduceat(worth, decisions.starts) - _TIE
    beaten = (worth.take(held) < best).nonzero()[0]
    choice = held.copy()
    choice[beaten] = decisions.starts.take(beaten)
    while len(beaten := beaten[worth.take(choice.take(beaten)) < best.take(beaten)]):
        choice[beaten] += 1
    return choice


def _met(decisions: Decisions, choice: ndarray, states: ndarray) -> ndarray:
    total = newly = decisions.asked.T @ states
    while decisions.asked_next.nnz and (newly := decisions.asked_next[choice].T @ newly).any():
        total = total + newly
    return total  # type: ignore[no-any-return]
