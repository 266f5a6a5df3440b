"""Calling off fights that can lead nowhere, rather than playing them to a far-off round limit.

A very long fight is tried out with loaded dice, each side in turn having the luck. If even so nobody drops, it is a
stalemate. A fight that is merely slow passes the trial, and is played on.
"""

import numpy as np
from numpy import ndarray

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.batch import OPEN, RESULT, STALEMATE, Batch, Who
from worldwalker_sim.engine.chance import KeyedDice
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, look_up

#: None comes before the default round limit, where a trial would cost about as much as it saves.
_TRIED_AFTER = frozenset(200 << doubling for doubling in range(10))
#: Luck has grades, since tactics may spend a wide hit on a harmless effect and a narrow one on damage. While nothing
#: changes, each grade is kept for as many rounds as the slowest weapon takes to load and fire.
_GRADES, _ROUNDS_A_GRADE = 17, 3
#: A choice by lot cannot be loaded, so it takes this many rounds with one to count as a round.
_ROUNDS_OF_LOTS = 8
#: With more sides than this, several share a turn at being lucky.
_MOST_LUCKY = 3
#: Combatants times fights that are tried at once.
_MOST_CELLS = 2**17


def first_trial(game: Game) -> int | None:
    """The round after which its fights are first tried, if ever."""
    return first if 2 * (first := min(_TRIED_AFTER)) <= game.max_rounds else None


def call_off(game: Game, fights: Batch, round_: int) -> None:
    """After a round, end the fights that are stalled. What is found depends on a fight's state alone."""
    if round_ not in _TRIED_AFTER or 2 * round_ > game.max_rounds or not (going := fights.rows().open()):
        return
    at = np.arange(fights.size) if going.at is None else going.at
    lines = np.concatenate([np.zeros((1, len(at)), np.int16), *(each[:, at] for each in fights.columns.values())])
    states = np.ascontiguousarray(lines.T).view(f"V{lines.itemsize * len(lines)}").ravel()
    _, firsts, alike = np.unique(states, return_index=True, return_inverse=True)
    step = _MOST_CELLS // len(game.members)
    parts = (firsts[start : start + step] for start in range(0, len(firsts), step))
    found = [_can_go_on(game, fights, at[part], round_) for part in parts]
    stalled = going.only(~np.concatenate(found)[alike])
    stalled.tell("Even with the best of luck, nobody could drop anybody now.")
    stalled.end(STALEMATE)


def _can_go_on(game: Game, fights: Batch, at: ndarray, round_: int) -> ndarray:
    assert isinstance(fights.chance, KeyedDice)
    ways = min(len(game.sides), _MOST_LUCKY) + 1
    fight, lucky = np.divmod(np.arange(len(at) * ways), ways)
    dice = _LoadedDice(game, fights.chance, lucky)
    trial = fights.keep(at[fight], dice)
    trial.counts = trial.story = None
    before, extremes = _standing(game, trial), _Extremes(trial)
    goes_on, quiet, grade = np.zeros(len(at), bool), np.zeros(trial.size, int), np.zeros(trial.size, int)
    for tried in range(1, game.max_rounds - round_ + 1):
        dice.start_round(tried)
        dice.grade = grade % _GRADES
        game.play_round(trial.rows())
        goes_on[fight[(_standing(game, trial) != before).any(axis=0)]] = True
        counts = ~dice.has_drawn | (tried % _ROUNDS_OF_LOTS == 0)
        quiet = np.where(extremes.widen(trial), 0, quiet + counts)
        grade += counts & (quiet > 0) & (quiet % _ROUNDS_A_GRADE == 0)
        left = ((quiet < _GRADES * _ROUNDS_A_GRADE) & ~goes_on[fight]).nonzero()[0]
        dice = _LoadedDice(game, dice, dice.lucky[left])
        trial, fight, before = trial.keep(left, dice), fight[left], before[:, left]
        quiet, grade = quiet[left], grade[left]
        extremes.keep(left)
        if not len(left):
            break
    # A trial that is still getting somewhere proves nothing.
    goes_on[fight] = True
    return goes_on


def _standing(game: Game, fights: Batch) -> ndarray:
    """All that the chances of a result depend on."""
    ending = game.ending(rows := fights.rows())
    lines = [rows.get(RESULT) == OPEN, *ending.fate, *ending.dead, *ending.got_up]
    return np.array([np.broadcast_to(line, fights.size) for line in lines])


class _Extremes:
    """The lowest and highest that each column has been in each fight. A new one shows that a trial gets somewhere."""

    def __init__(self, fights: Batch) -> None:
        self.bounds = {name: np.array([column, column]) for name, column in fights.columns.items()}

    def widen(self, fights: Batch) -> ndarray:
        """Take in how the fights stand now, and say which have a new extreme."""
        is_wider = np.zeros(fights.size, bool)
        for name, column in fights.columns.items():
            if name not in self.bounds:
                self.bounds[name] = np.array([fights.declared[name].filled(fights.size)] * 2)
            low, high = self.bounds[name]
            is_wider |= ((column < low) | (column > high)).any(axis=0)
            np.minimum(low, column, out=low)
            np.maximum(high, column, out=high)
        return is_wider

    def keep(self, at: ndarray) -> None:
        self.bounds = {name: bounds[..., at] for name, bounds in self.bounds.items()}


class _LoadedDice(KeyedDice):
    """In each fight the `lucky` side rolls its best, and the rest their worst. Past the last side, a coin says which.

    Each `grade` takes a face off that lead: from the lucky side's rolls and then from the others', never from damage.
    """

    def __init__(self, game: Game, like: KeyedDice, lucky: ndarray) -> None:
        super().__init__(like.names, 0, lucky.astype(np.uint32), rollers=like.rollers)
        self.game, self.lucky, self.grade = game, lucky, np.zeros_like(lucky)
        self.has_drawn = np.zeros(len(lucky), bool)
        self.sides = Table(member.side % _MOST_LUCKY for member in game.members)

    def roll(self, who: Who, purpose: str, die: Die, variant: Values = 0) -> Values:
        at = slice(None) if who.rows.at is None else who.rows.at
        lucky, grade = self.lucky[at], self.grade[at] * (not purpose.endswith("damage"))
        is_lucky = np.where(lucky > max(self.sides.values), self._uniform(who, purpose, 2), lucky == who.of(self.sides))
        steps = np.where(is_lucky, np.minimum(grade, _GRADES // 2), np.maximum(grade - _GRADES // 2, 0))
        lowest, highest = look_up(die.faces, variant, 0), look_up(die.faces, variant, die.sides - 1)
        is_high = (is_lucky > 0) != (die in self.game.rolled_under)
        return np.clip(np.where(is_high, highest - steps, lowest + steps), lowest, highest).astype(die.faces.dtype)

    def pick(self, who: Who, purpose: str, count: Values) -> Values:
        self.has_drawn[slice(None) if who.rows.at is None else who.rows.at] |= count > 1
        return super().pick(who, purpose, count)
