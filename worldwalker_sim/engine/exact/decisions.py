"""The choices met within one step. Each is a node of its own, between the rolls before it and those after."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.exact.edges import Edges, Matrix
from worldwalker_sim.engine.exact.limits import Budget
from worldwalker_sim.engine.values import Values, varies


@dataclass
class Decisions:
    member: ndarray
    """Who makes each decision."""
    facts: dict[str, ndarray]
    starts: ndarray
    """Where each decision's options begin; they lie together."""
    label: ndarray
    """For each option, its place among all that the rule code offers."""
    asked: Matrix
    """States by decisions: the chance that this is the first one met."""
    asked_next: Matrix
    """Options by decisions: the chance that this is the next one met in the same step."""
    outcomes: Matrix
    """Options by the next states: the chance of getting there with no more decisions."""

    def spread(self, values: ndarray) -> ndarray:
        """A value for each decision, repeated for each of its options."""
        return values.repeat(np.diff(self.starts, append=len(self.label)))


class Links:
    """Moves that start from states, and those that start from options (numbered with `~`)."""

    def __init__(self, budget: Budget) -> None:
        self.from_states, self.from_options = Edges(budget), Edges(budget)

    def add(self, sources: ndarray, targets: ndarray, weights: ndarray) -> None:
        chosen = sources < 0
        if not chosen.any():
            self.from_states.add(sources, targets, weights)
            return
        for edges, numbers, mask in ((self.from_states, sources, ~chosen), (self.from_options, ~sources, chosen)):
            at = mask.nonzero()[0]
            edges.add(numbers.take(at), targets.take(at), weights.take(at))

    def done_below(self, states: int, options: int) -> None:
        self.from_states.done_below(states)
        self.from_options.done_below(options)


class DecisionLog:
    def __init__(self, budget: Budget) -> None:
        self.links = Links(budget)
        self.count = self.options = 0
        self._budget = budget
        self._parts: list[tuple[ndarray, ndarray, ndarray]] = []
        self._facts: list[dict[str, ndarray]] = []

    def add(
        self,
        sources: ndarray,
        weights: ndarray,
        member: Values,
        facts: Mapping[str, Values],
        among: ndarray,
        row: ndarray,
        label: ndarray,
    ) -> ndarray:
        """Log a decision in each row `among` those asked, with an option for each `row` and `label`; number those."""

        def cut(values: Values) -> ndarray:
            return values.take(among) if varies(values) else np.full(len(among), values, np.int8)

        self.links.add(sources, np.arange(self.count, self.count + len(among), dtype=np.int32), weights)
        self._parts.append((cut(member), np.bincount(row).astype(np.int16), label.astype(np.int16)))
        self._facts.append({name: cut(values) for name, values in facts.items()})
        self._budget.store(len(among) * (3 + len(facts)) + 6 * len(row))
        self.count += len(among)
        self.options += len(row)
        return np.arange(self.options - len(row), self.options, dtype=np.int32)

    def finished(self, states: int, outcomes: Edges, next_states: int) -> Decisions | None:
        if not self.count:
            return None
        member, sizes, label = map(np.concatenate, zip(*self._parts, strict=True))
        return Decisions(
            member,
            {name: np.concatenate([facts[name] for facts in self._facts]) for name in self._facts[0]},
            sizes.cumsum() - sizes,
            label,
            self.links.from_states.matrix(states, self.count),
            self.links.from_options.matrix(self.options, self.count),
            outcomes.matrix(self.options, next_states),
        )
