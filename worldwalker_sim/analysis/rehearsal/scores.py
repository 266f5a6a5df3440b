"""What a side makes of each fight that it rehearses."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.batch import STALEMATE
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.plan_trials import PlanTrials, Stretch
from worldwalker_sim.engine.plans import MOST_PLANS, SHARES, Mixture, Plan
from worldwalker_sim.engine.tally import Kept

Profile = tuple[Plan, ...]
"""A plan for each side."""

#: Winning counts most. The rest gives a side that is sure to win or to lose something to play for.
_WIN, _TOLL, _FIRST_LOSS, _DEATHS = 0.7, 0.1, 0.05, 0.05
#: Each set of dice is a range of so many fights.
_APART = 2**16
#: A stalemate counts as the round limit, however far off that is, but is not played so long.
_LONGEST = 200


def tolls(game: Game, kept: Kept) -> tuple[ndarray, ndarray]:
    """By side and fight, the harm that it did and that it took, each from 0 to a quarter."""
    sizes = np.bincount([member.side for member in game.members])[:, None]
    # One who is held or gives up counts for as much as one who is cut down.
    harm = np.maximum(kept.harm / len(game.harm_levels), kept.lost)
    suffered = _TOLL * (kept.lost + harm) / sizes + _FIRST_LOSS * (kept.lost > 0)
    return (suffered.sum(axis=0) - suffered) / (len(sizes) - 1), suffered


def scored(game: Game, kept: Kept) -> ndarray:
    """By side and fight. In a duel, a win is about 1 above a loss."""
    sides = np.array([member.side for member in game.members])
    sizes, numbers = np.bincount(sides)[:, None], np.arange(len(game.sides))
    dead = np.array([kept.dead[sides == side].sum(axis=0) for side in numbers])
    dealt, suffered = tolls(game, kept)
    scores = _WIN * (kept.result == numbers[:, None]) + dealt - suffered - _DEATHS * dead / sizes
    # Otherwise the weaker side would learn to drag the fight out for ever.
    return np.where(kept.result == STALEMATE, -_TOLL - _FIRST_LOSS - _DEATHS, scores).astype(np.float32)


class Scores:
    def __init__(self, trials: PlanTrials) -> None:
        self._trials = trials
        self._known: dict[tuple[Profile, int], ndarray] = {}
        self._none = np.zeros((len(trials.game.sides), 0), np.float32)
        self.fights = self.rounds = 0
        """Played so far."""
        self._dice = 0

    def change_dice(self) -> None:
        """For `against`. A plan that was chosen on some dice is flattered by them, and would keep out better ones."""
        self._known = {key: known for key, known in self._known.items() if not key[1]}
        self._dice += MOST_PLANS

    def of(self, profiles: Sequence[Profile], fights: int) -> list[ndarray]:
        """For each, by side and fight, always on the same dice."""
        return self._played([(profile, 0, fights) for profile in profiles])

    def against(self, mixtures: Sequence[Mixture], side: int, plans: Sequence[Plan], fights: int) -> list[ndarray]:
        """This side's, for each of these plans. At most one of the others has more than one plan."""
        foe = max((other for other in range(len(mixtures)) if other != side), key=lambda other: len(mixtures[other]))
        wanted = []
        for plan in plans:
            for part, (theirs, share) in enumerate(mixtures[foe], self._dice + 1):
                profile = tuple({side: plan, foe: theirs}.get(at, each[0][0]) for at, each in enumerate(mixtures))
                wanted.append((profile, part, -(-fights * share // SHARES)))
        lines, parts = [each[side] for each in self._played(wanted)], len(mixtures[foe])
        return [np.concatenate(lines[first : first + parts]) for first in range(0, len(lines), parts)]

    def _played(self, wanted: Sequence[tuple[Profile, int, int]]) -> list[ndarray]:
        lacking = {}
        for profile, part, fights in wanted:
            if (had := self._known.setdefault((profile, part), self._none).shape[1]) < fights:
                lacking[profile, part] = Stretch(profile, part * _APART + had, part * _APART + fights)
        if lacking:
            kept = self._trials.play(list(lacking.values()))
            self.fights, self.rounds = (
                self.fights + len(kept.rounds),
                self.rounds + int(kept.rounds.clip(1, _LONGEST).sum()),
            )
            ends = np.cumsum([stretch.stop - stretch.start for stretch in lacking.values()])
            for key, more in zip(lacking, np.split(scored(self._trials.game, kept), ends[:-1], axis=1), strict=True):
                self._known[key] = np.concatenate([self._known[key], more], axis=1)
        return [self._known[profile, part][:, :fights] for profile, part, fights in wanted]
