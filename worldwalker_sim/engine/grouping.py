"""Runs that differ only in their sheets are played together, as line-ups of one game.

A round costs nearly as much for five fights as for five thousand, so that is several times faster than a run of each.
Every fight goes just as it would alone, so how runs are grouped never shows in a result.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from worldwalker_sim.engine.batch import MOST_SHEETS
from worldwalker_sim.engine.engines import NUMPY, play_compiled
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.play import play
from worldwalker_sim.engine.tally import Kept

T = TypeVar("T")

#: Fights times the combatants on the field: a few seconds' work, which is all that an interruption can lose.
_LARGEST = 2**19


class GroupKey(NamedTuple):
    """Runs with equal ones can share a group, of so many at most."""

    room: int = 1
    key: Hashable = None


def group_key(game: Game, seed: int, start: int, stop: int) -> GroupKey:
    at_once = sum(not member.encounter for member in game.members)
    room = min(MOST_SHEETS // len(game.members), _LARGEST // at_once // (stop - start))
    key = game.batch_key() if room > 1 else None
    return GroupKey() if key is None else GroupKey(room, (key, seed, start, stop))


def grouped(runs: Mapping[T, GroupKey], workers: int) -> list[list[T]]:
    """Neighbours stay together. The largest groups come first, and there are enough to keep the workers busy."""
    alike: defaultdict[GroupKey, list[T]] = defaultdict(list)
    for run, own in runs.items():
        alike[own].append(run)
    groups, share = [], -(-len(runs) // workers)
    for own, equal in alike.items():
        parts = -(-len(equal) // min(own.room, share))
        groups += [equal[len(equal) * part // parts : len(equal) * (part + 1) // parts] for part in range(parts)]
    return sorted(groups, key=lambda group: -(len(group) - 1) / runs[group[0]].room)


def play_together(games: Sequence[Game], seed: int, start: int, stop: int, engine: str = NUMPY) -> list[Kept]:
    """For each game, a line for every fight."""
    if tallies := play_compiled(games, seed, start, stop, engine, keep=True):
        return [tally.kept for tally in tallies if tally.kept]
    game = games[0].with_lineups(games[1:]) if games[1:] else games[0]
    kept = play(game, seed, start, stop, keep=True).kept
    assert kept
    lines = (np.split(each, len(games), axis=-1) for each in vars(kept).values())
    return [Kept(*own) for own in zip(*lines, strict=True)]
