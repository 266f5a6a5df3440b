"""Calling off fights that can lead nowhere, rather than playing them to the round limit.

Now and then a long fight is tried out with loaded dice: each side in turn has the best of luck and its foes the worst.
If even that changes nothing, it is a stalemate. A fight that is merely slow passes the test, and is played on.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy import ndarray

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.chance import KeyedDice
from worldwalker_sim.engine.fights import OPEN, RESULT, STALEMATE, Fights, Who
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.values import Table, Values, look_up

#: From this round on, a fight is called off if nobody could drop. Before it, only if nobody could even be hurt, so that
#: the final wounds of a fight with the default limit are those of playing it out.
LONG = 200
_TRIED_AFTER = frozenset({30, 100, *(LONG << doubling for doubling in range(10))})
#: A trial goes on until so many rounds have brought no figure of the fight to a new high or low.
_PATIENCE = 15
#: With more sides than this, several share a turn at being lucky.
_MOST_LUCKY = 3
#: Combatants times fights that are tried at once.
_MOST_CELLS = 2**17


def call_off(game: Game, fights: Fights, round_: int) -> None:
    """After a round, end the fights that are stalled. What is found depends on a fight's state alone."""
    if round_ not in _TRIED_AFTER or round_ >= game.max_rounds or not (going := fights.rows().open()):
        return
    at = np.arange(fights.size) if going.at is None else going.at
    lines = np.concatenate([np.zeros((1, len(at)), np.int16), *(each[:, at] for each in fights.columns.values())])
    states = np.ascontiguousarray(lines.T).view(f"V{lines.itemsize * len(lines)}").ravel()
    _, firsts, alike = np.unique(states, return_index=True, return_inverse=True)
    step = _MOST_CELLS // len(game.members)
    found = [
        _can_go_on(game, fights, at[firsts[start : start + step]], round_) for start in range(0, len(firsts), step)
    ]
    stalled = going.only(~np.concatenate(found)[alike])
    stalled.tell("Even with the best of luck, nobody could {} anybody now.", "drop" if round_ >= LONG else "hurt")
    stalled.end(STALEMATE)


def _can_go_on(game: Game, fights: Fights, at: ndarray, round_: int) -> ndarray:
    assert isinstance(fights.chance, KeyedDice)
    ways = min(len(game.sides), _MOST_LUCKY) + 1
    fight, luck = np.divmod(np.arange(len(at) * ways), ways)
    dice = _LoadedDice(game, fights.chance, luck)
    trial = fights.keep(at[fight], dice)
    trial.counts = trial.story = None
    before, record = _standing(game, trial, round_), _Record(trial)
    moves, quiet = np.zeros(len(at), bool), np.zeros(trial.size, int)
    for tried in range(1, game.max_rounds - round_ + 1):
        dice.start_round(tried)
        game.play_round(trial.rows())
        moves[fight[(_standing(game, trial, round_) != before).any(axis=0)]] = True
        quiet = np.where(record.is_broken(trial), 0, quiet + 1)
        if not len(left := ((quiet < _PATIENCE) & ~moves[fight]).nonzero()[0]):
            break
        dice = _LoadedDice(game, dice, dice.luck[left])
        trial, fight, quiet, before = trial.keep(left, dice), fight[left], quiet[left], before[:, left]
        record.keep(left)
    return moves


def _standing(game: Game, fights: Fights, round_: int) -> ndarray:
    """All that a fight must be able to change."""
    ending = game.ending(rows := fights.rows())
    lines: Sequence[Values] = [rows.get(RESULT) == OPEN, *ending.fate, *ending.dead, *ending.got_up]
    return np.array([np.broadcast_to(line, fights.size) for line in [*lines, *(ending.harm if round_ < LONG else ())]])


class _Record:
    """The lowest and highest that each column has been, in each fight."""

    def __init__(self, fights: Fights) -> None:
        self.bounds = {name: np.array([column, column]) for name, column in fights.columns.items()}

    def is_broken(self, fights: Fights) -> ndarray:
        broken = np.zeros(fights.size, bool)
        for name, column in fights.columns.items():
            if name not in self.bounds:
                self.bounds[name] = np.array([fights.declared[name].filled(fights.size)] * 2)
            low, high = self.bounds[name]
            broken |= ((column < low) | (column > high)).any(axis=0)
            np.minimum(low, column, out=low)
            np.maximum(high, column, out=high)
        return broken

    def keep(self, at: ndarray) -> None:
        self.bounds = {name: bounds[..., at] for name, bounds in self.bounds.items()}


class _LoadedDice(KeyedDice):
    """Each die shows its best face or its worst. `luck` is the side that has the best; past the last, a coin says.

    Every third round the lucky roll fairly, for tactics that do more with a narrow hit than with a wide one.
    """

    def __init__(self, game: Game, like: KeyedDice, luck: ndarray) -> None:
        super().__init__(like.names, 0, luck.astype(np.uint32), rollers=like.rollers)
        self.game, self.luck = game, luck
        self.sides = Table(member.side % _MOST_LUCKY for member in game.members)

    def roll(self, who: Who, purpose: str, die: Die, variant: Values = 0) -> Values:
        luck, fair = (
            self.luck if who.rows.at is None else self.luck[who.rows.at],
            self._uniform(who, purpose, die.sides),
        )
        best, worst = (0, die.sides - 1) if die in self.game.rolled_under else (die.sides - 1, 0)
        face = np.where(luck == who.of(self.sides), fair if self.round % 3 == 0 else best, worst)
        by_coin = np.where(fair < die.sides // 2, 0, die.sides - 1)
        return look_up(die.faces, variant, np.where(luck > max(self.sides.values), by_coin, face).astype(np.int32))
