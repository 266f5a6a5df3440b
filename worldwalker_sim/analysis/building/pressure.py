"""A first guess at how hard some foes press a party, from how fast each side wears the other down."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy import ndarray

from worldwalker_sim.rulesets.contract.gm_aids import Pace

#: Even what the estimate calls harmless or unhurtable has some luck and some tricks.
_LEAST_PACE = 0.004


class Pressure:
    def __init__(self, pace: Pace, party: Sequence[str], kinds: Sequence[str], kept: Mapping[str, int]) -> None:
        foes = [*kinds, *kept]
        self._kept = [(len(kinds) + at, count) for at, count in enumerate(kept.values())]
        dealt = np.clip([[pace(foe, name) for name in party] for foe in foes], _LEAST_PACE, 2)
        taken = np.clip([[pace(name, foe) for name in party] for foe in foes], _LEAST_PACE, 1)
        #: In rounds, with the whole party on it.
        self._lasts: ndarray = 1 / taken.sum(axis=1)
        #: The share that it takes in a round of the frailest of the party, and of them all.
        self._harms = np.stack([dealt.max(axis=1), 1 / (1 / dealt).sum(axis=1)], axis=1)
        self.strengths: list[float] = (self._lasts * self._harms[:, 1]).tolist()

    def of(self, groups: Sequence[Sequence[tuple[int, int]]]) -> ndarray:
        """For each line-up, the logarithms of those two shares over a fight in which the foes fall one by one."""
        padded = np.array([[*each, *[(0, 0)] * (2 - len(each)), *self._kept] for each in groups])
        kinds, counts = padded[..., 0], padded[..., 1]
        order = np.argsort(-self._harms[kinds, 1] / self._lasts[kinds], axis=1)
        kinds, counts = (np.take_along_axis(each, order, axis=1) for each in (kinds, counts))
        spans = counts * self._lasts[kinds]
        rounds = counts * (spans.cumsum(axis=1) - (spans - self._lasts[kinds]) / 2)
        return np.log((rounds[..., None] * self._harms[kinds]).sum(axis=1))  # type: ignore[no-any-return]

    def shares(self, groups: Sequence[tuple[int, int]]) -> dict[int, float]:
        """Each kind's part in a line-up's strength."""
        weights = {kind: count * self.strengths[kind] ** 0.5 for kind, count in (*groups, *self._kept)}
        return {kind: weight / sum(weights.values()) for kind, weight in weights.items()}
