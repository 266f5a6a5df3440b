"""The distinct states found at one point of a round, each with a number."""

import hashlib
from functools import cache

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.batch import OPEN, RESULT, Batch, Chance
from worldwalker_sim.engine.exact.limits import Budget


@cache
def _multiplier(name: str, line: int) -> np.int64:
    digest = hashlib.blake2b(f"{name}/{line}".encode(), digest_size=8).digest()
    return np.int64(int.from_bytes(digest, "little", signed=True) | 1)


def fingerprints(fights: Batch) -> ndarray:
    """64 bits that tell states apart. A column at its start adds nothing, so it is no matter whether it was made."""
    keys, term = np.zeros(fights.size, np.int64), np.empty(fights.size, np.int64)
    for name, array in fights.columns.items():
        for line, start in enumerate(fights.declared[name].start.values):
            if fights.changed[name][line]:
                change = array[line] - start if start else array[line]
                keys += np.multiply(change, _multiplier(name, line), out=term)
    return keys


def is_open(fights: Batch) -> ndarray:
    return np.broadcast_to(fights.rows().get(RESULT) == OPEN, fights.size)


class Numbering:
    """Gives each new key the next number. An open-addressed table, as sorting every batch is several times slower."""

    def __init__(self) -> None:
        self.count = 0
        self._keys = np.zeros(1, np.int64)
        self._slots = np.zeros(1, np.int32)

    def number(self, keys: ndarray) -> tuple[ndarray, ndarray]:
        """The number of each key, and a position of each new one, in the order of their numbers."""
        if 2 * (self.count + len(keys)) >= len(self._slots):
            self._grow(self.count + len(keys))
        slots, at = self._home(keys), np.arange(len(keys))
        numbers, new = np.empty(len(keys), np.int32), []
        while len(at):
            found = self._slots.take(slots)
            if len(empty := (found < 0).nonzero()[0]):
                wanted = slots.take(empty)
                winners = empty[self._claim(wanted, empty)]
                self._slots[slots.take(winners)] = np.arange(self.count, self.count + len(winners))
                self._keys[self.count : self.count + len(winners)] = keys.take(winners)
                self.count += len(winners)
                new.append(at.take(winners))
                found[empty] = self._slots.take(wanted)
            numbers[at] = found
            others = (self._keys.take(found) != keys).nonzero()[0]
            at, keys, slots = at.take(others), keys.take(others), (slots.take(others) + 1) % len(self._slots)
        return numbers, np.concatenate([*new, at])

    def _home(self, keys: ndarray) -> ndarray:
        return (keys >> (65 - len(self._slots).bit_length())) & (len(self._slots) - 1)  # type: ignore[no-any-return]

    def _claim(self, slots: ndarray, marks: ndarray) -> ndarray:
        """Write the marks, and say which stayed: one for each slot."""
        self._slots[slots] = marks
        return self._slots.take(slots) == marks  # type: ignore[no-any-return]

    def _grow(self, room: int) -> None:
        size = 1 << max(14, (4 * room).bit_length())
        known = self._keys[: self.count]
        self._slots, self._keys = np.full(size, -1, np.int32), np.empty(size // 2, np.int64)
        self._keys[: self.count] = known
        numbers, slots = np.arange(self.count), self._home(known)
        while len(numbers):
            placed = self._slots.take(slots) < 0
            placed[placed] = self._claim(slots[placed], numbers[placed])
            numbers, slots = numbers[~placed], (slots[~placed] + 1) % size


class States:
    """Ended fights are among them; they lead nowhere. With `results_only`, all that end the same way are one."""

    def __init__(self, budget: Budget, idle: Chance, results_only: bool) -> None:
        self._budget, self._idle, self._results_only = budget, idle, results_only
        self._numbering = Numbering()
        self._taken: list[Batch] = []
        self._fresh: list[Batch] = []
        self._open = 0
        self.waiting = 0
        """How many open states `take_fresh` has yet to give."""

    def __len__(self) -> int:
        return self._numbering.count

    def number(self, fights: Batch) -> ndarray:
        """The number of each fight's state, adding those that are new."""
        keys = fingerprints(fights)
        if self._results_only and (ended := fights.rows().only(~is_open(fights))):
            at = slice(None) if ended.at is None else ended.at
            keys[at] = np.multiply(ended.get(RESULT) - OPEN, _multiplier("", 0))
        numbers, new = self._numbering.number(keys)
        if len(new):
            fresh = fights.keep(new, self._idle)
            self._fresh.append(fresh)
            opened = int(np.count_nonzero(is_open(fresh)))
            self._open += opened
            self.waiting += opened
            self._budget.check_states(self._open)
            self._budget.store(sum(array.nbytes for array in fresh.columns.values()) + 48 * len(new))
        return numbers

    def take_fresh(self) -> Batch | None:
        """The states added since the last call, which have the highest numbers."""
        if not self._fresh:
            return None
        self._taken.append(_joined(self._fresh))
        self._fresh, self.waiting = [], 0
        return self._taken[-1]

    def all(self) -> Batch | None:
        self.take_fresh()
        return _joined(self._taken) if self._taken else None


def _joined(parts: list[Batch]) -> Batch:
    return Batch.joined(parts, parts[0].chance) if parts[1:] else parts[0]
