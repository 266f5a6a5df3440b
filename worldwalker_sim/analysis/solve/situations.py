"""One combatant's decisions, grouped by the facts that a plan or a card can see."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray

from worldwalker_sim.analysis.solve.card import covers
from worldwalker_sim.engine.exact.chain import Chain
from worldwalker_sim.engine.exact.policy import Allowed
from worldwalker_sim.rulesets.contract.best_play import CardLine, DecisionModel, Plan


class Situations:
    def __init__(self, chain: Chain, model: DecisionModel, member: int) -> None:
        self._model, self._stages = model, len(chain.stages)
        self._decisions = {
            place: stage.decisions
            for place, stage in enumerate(chain.stages)
            if stage.decisions is not None and (stage.decisions.member == member).any()
        }
        self._mine = {place: (found.member == member).nonzero()[0] for place, found in self._decisions.items()}
        facts = {
            name: np.concatenate([found.facts[name][self._mine[place]] for place, found in self._decisions.items()])
            for first in list(self._decisions.values())[:1]
            for name in first.facts
        }
        keys = np.zeros(sum(map(len, self._mine.values())), np.int64)
        for values in facts.values():
            keys = keys * 1_000_003 + values
        _, example, group = np.unique(keys, return_index=True, return_inverse=True)
        self.count = len(example)
        self.facts = {name: values[example] for name, values in facts.items()}
        ends = np.cumsum([len(mine) for mine in self._mine.values()], dtype=int)
        self._group: dict[int, ndarray] = {}
        """By stage: the situation of each decision, or `count` for one that is the foe's."""
        for (place, mine), part in zip(self._mine.items(), np.split(group, ends), strict=False):
            self._group[place] = np.full(len(self._decisions[place].starts), self.count, np.int32)
            self._group[place][mine] = part

    def picks(self, card: Sequence[CardLine]) -> ndarray:
        """The label that the card comes to in each situation."""
        labels = np.zeros(self.count, np.intp)
        for line in card if self.count else ():
            labels = np.where(covers(line, self.facts), self._model.picks(line.plan, self.facts), labels)
        return labels

    def only(self, card: Sequence[CardLine]) -> Allowed:
        """The options left to one who follows the card."""
        return self._allowing(self.picks(card)[:, None] == np.arange(self._model.options))

    def without(self, effect: str) -> Allowed:
        return self._allowing(np.tile(~self._model.buying(effect), (self.count, 1)))

    def _allowing(self, labels: ndarray) -> Allowed:
        table = np.vstack([labels, np.ones(self._model.options, bool)])
        allowed: list[ndarray | None] = [None] * self._stages
        for place, found in self._decisions.items():
            allowed[place] = table[found.spread(self._group[place]), found.label]
        return allowed

    def taken(self, visits: Sequence[ndarray], choices: Sequence[ndarray]) -> ndarray:
        """Situations by labels: how often in a fight each is chosen."""
        table = np.zeros((self.count + 1, self._model.options))
        for place, found in self._decisions.items():
            np.add.at(table, (self._group[place], found.label[choices[place]]), visits[place])
        return table[:-1]

    def losses(self, visits: Sequence[ndarray], regrets: Sequence[ndarray]) -> ndarray:
        """Situations by labels: the chance of winning lost over a fight by always choosing so there."""
        table = np.zeros((self.count + 1) * self._model.options)
        for place, found in self._decisions.items():
            cell = found.spread(self._group[place]) * self._model.options + found.label
            table += np.bincount(cell, found.spread(visits[place]) * regrets[place], len(table))
        return table.reshape(self.count + 1, -1)[:-1]

    def by_plan(self, losses: ndarray, plans: Sequence[Plan]) -> ndarray:
        """Situations by plans, from situations by labels."""
        return np.stack([losses[np.arange(self.count), self._model.picks(plan, self.facts)] for plan in plans], axis=1)
