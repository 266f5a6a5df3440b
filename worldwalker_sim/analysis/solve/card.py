"""Shortens a policy over thousands of states to a few lines: a small tree of questions that a player can answer."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy import ndarray

from worldwalker_sim.rulesets.contract.best_play import CardLine, Plan

MOST_LINES = 10
_DEEPEST = 5
_LEAST_GAIN = 0.001
"""What a line must add to the chance of winning to earn its place."""


def shortened(facts: Mapping[str, ndarray], losses: ndarray, plans: Sequence[Plan]) -> list[CardLine]:
    """`losses` is situations by plans: the chance of winning lost over a whole fight by using that plan there."""
    # A simpler plan wins a tie.
    losses = losses * (1 + 1e-9 * np.arange(len(plans)))
    pruned = _pruned(_grown(facts, losses, np.arange(len(losses)), _DEEPEST))
    size = min(pruned, key=lambda size: pruned[size].loss + size * _LEAST_GAIN)
    return list(pruned[size].lines(plans, {}))


def covers(line: CardLine, facts: Mapping[str, ndarray]) -> ndarray:
    """The situations in which the line holds."""
    mask = np.ones(len(next(iter(facts.values()))), bool)
    for name, (low, high) in line.bounds.items():
        if low is not None:
            mask &= facts[name] >= low
        if high is not None:
            mask &= facts[name] <= high
    return mask


@dataclass(frozen=True)
class _Node:
    plan: int
    loss: float
    fact: str = ""
    most: int = 0
    """The first branch is for this value of the fact, or less."""
    branches: tuple[_Node, ...] = ()

    def lines(self, plans: Sequence[Plan], bounds: Mapping[str, tuple[int | None, int | None]]) -> Iterator[CardLine]:
        if not self.branches:
            yield CardLine(bounds, plans[self.plan])
            return
        low, high = bounds.get(self.fact, (None, None))
        for branch, span in zip(self.branches, ((low, self.most), (self.most + 1, high)), strict=True):
            yield from branch.lines(plans, {**bounds, self.fact: span})


def _splits(facts: Mapping[str, ndarray], at: ndarray) -> Iterator[tuple[str, int, ndarray, ndarray]]:
    for name, values in facts.items():
        here = values[at]
        for most in np.unique(here)[:-1]:
            yield name, int(most), at[here <= most], at[here > most]


def _loss_after_one_split(facts: Mapping[str, ndarray], losses: ndarray, at: ndarray) -> float:
    here = losses[at]
    whole = here.sum(axis=0)
    least = whole.min()
    for values in facts.values():
        below = (values[at] <= np.arange(values.min(), values.max())[:, None]) @ here
        least = (below.min(axis=1) + (whole - below).min(axis=1) + _LEAST_GAIN).min(initial=least)
    return float(least)


def _grown(facts: Mapping[str, ndarray], losses: ndarray, at: ndarray, depth: int) -> _Node:
    totals = losses[at].sum(axis=0)
    leaf = _Node(int(totals.argmin()), float(totals.min()))
    if not depth or leaf.loss - losses[at].min(axis=1).sum() < _LEAST_GAIN:
        return leaf
    # A question often pays only together with the next one, so look two ahead.
    splits = list(_splits(facts, at))
    if not splits:
        return leaf
    fact, most, *halves = min(splits, key=lambda split: sum(_loss_after_one_split(facts, losses, h) for h in split[2:]))
    return _Node(leaf.plan, leaf.loss, fact, most, tuple(_grown(facts, losses, half, depth - 1) for half in halves))


def _pruned(node: _Node) -> dict[int, _Node]:
    """For each number of lines that a card may have, the subtree that loses least, with that loss."""
    best = {1: _Node(node.plan, node.loss)}
    if node.branches:
        for (few, first), (more, second) in product(*(_pruned(branch).items() for branch in node.branches)):
            size, loss = few + more, first.loss + second.loss
            if size <= MOST_LINES and (size not in best or loss < best[size].loss):
                best[size] = replace(node, loss=loss, branches=(first, second))
    return best
