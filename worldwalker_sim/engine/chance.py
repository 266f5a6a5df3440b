"""The dice of simulated fights."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy import ndarray

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.batch import Chance, Who
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, look_up

MIXERS, STRIDE = (0x21F0AAAD, 0xD35A2D97), 0x9E3779B9


@lru_cache(maxsize=2**16)
def salt(*words: object) -> int:
    # Python's own string hash differs between processes.
    return int.from_bytes(hashlib.blake2b(repr(words).encode(), digest_size=4).digest(), "little")


def _mix(bits: ndarray) -> ndarray:
    """Scramble 32-bit numbers in place, one to one. Only the high bits of the result are well mixed."""
    bits *= np.uint32(MIXERS[0])
    bits ^= bits >> np.uint32(15)
    bits *= np.uint32(MIXERS[1])
    return bits


def keys_of(seed: int, numbers: ndarray) -> ndarray:
    """What each of these fights puts into all its rolls."""
    keys = _mix(numbers + np.uint32(salt(seed)))
    keys = _mix(keys ^ (keys >> np.uint32(16)))
    keys ^= keys >> np.uint32(16)
    return keys


class KeyedDice(Chance):
    """Each roll is a hash of the seed, fight, round, roller's name, purpose and occurrence.

    So a fight's luck depends on nothing else: not on its batch, its worker, or who else is on the field.
    """

    def __init__(
        self,
        names: Sequence[str],
        seed: int,
        numbers: ndarray,
        keys: ndarray | None = None,
        rollers: Table | None = None,
    ) -> None:
        """`names` has one for each combatant, unless `rollers` says which of them is whose."""
        super().__init__(len(rollers.values) // rollers.lineups if rollers else len(names))
        self.names, self.seed, self.numbers, self.rollers = names, seed, numbers, rollers
        self.keys = keys_of(seed, numbers) if keys is None else keys
        self.start_round(0)

    def keep(self, at: ndarray) -> KeyedDice:
        numbers = self.numbers.take(at) if len(self.numbers) else self.numbers
        return KeyedDice(self.names, self.seed, numbers, self.keys.take(at), self.rollers)

    @staticmethod
    def joined(parts: Sequence[KeyedDice]) -> KeyedDice:
        numbers, keys = np.concatenate([p.numbers for p in parts]), np.concatenate([p.keys for p in parts])
        return KeyedDice(parts[0].names, parts[0].seed, numbers, keys, parts[0].rollers)

    def start_round(self, round_: int) -> None:
        self.round = round_
        self._first: dict[str, dict[int, ndarray | None]] = {}
        self._seen: dict[str, ndarray] = {}

    def _occurrence(self, who: Who, purpose: str) -> Values:
        """How often each roller has already rolled for this purpose this round. Mostly never, which needs no array."""
        at = who.rows.at
        seen = self._seen.get(purpose)
        if seen is None:
            first = self._first.setdefault(purpose, {})
            if type(who.index) is not ndarray and who.index not in first:
                first[who.index] = at
                return 0
            seen = self._seen[purpose] = np.zeros((self.combatants, len(self.keys)), np.uint16)
            for index, rows in first.items():
                seen[index][slice(None) if rows is None else rows] = 1
        if type(who.index) is ndarray:
            line, where = seen.reshape(-1), who.flat()
        else:
            line, where = seen[who.index], np.arange(who.rows.size) if at is None else at
        before = line.take(where)
        line[where] = before + 1
        return before

    def _uniform(self, who: Who, purpose: str, count: Values) -> Values:
        salted: Values
        roller = who.of(self.rollers) if self.rollers else who.index
        if type(roller) is ndarray:
            salts = [salt(self.seed, self.round, name, purpose) for name in self.names]
            salted = np.array(salts, np.uint32).take(roller if self.rollers else who.wide())
        else:
            salted = np.uint32(salt(self.seed, self.round, self.names[roller], purpose))
        bits = (self.keys if who.rows.at is None else self.keys.take(who.rows.at)) ^ salted
        occurrence = self._occurrence(who, purpose)
        if type(occurrence) is ndarray and occurrence.any():
            bits += occurrence * np.uint32(STRIDE)
        _mix(bits)
        if type(count) is not ndarray and count > 255:
            return (bits.astype(np.uint64) * np.uint64(count) >> np.uint64(32)).astype(np.int32)
        bits >>= np.uint32(8)
        bits *= count.astype(np.uint32) if type(count) is ndarray else np.uint32(count)
        bits >>= np.uint32(24)
        return bits.astype(np.uint8)

    def roll(self, who: Who, purpose: str, die: Die, variant: Values = 0) -> Values:
        return look_up(die.faces, variant, self._uniform(who, purpose, die.sides))

    def pick(self, who: Who, purpose: str, count: Values) -> Values:
        return self._uniform(who, purpose, count).astype(np.int8)
