"""A block of memory with a program's tables in it, which one thread at a time plays in."""

import ctypes
import threading
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.chance import salt
from worldwalker_sim.engine.compiled.layout import (
    COUNT,
    CUTS_SHORT,
    GIVEN_UP,
    KEEPS,
    SALTED,
    SALTS,
    in_lineup,
    room_for,
)
from worldwalker_sim.engine.compiled.programs import Program
from worldwalker_sim.engine.game import Member

_Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
ONE_AT_A_TIME = threading.Lock()


@lru_cache(256)
def _salts(seed: int, round_: int, rollers: tuple[str, ...], purposes: tuple[object, ...]) -> ndarray:
    """Every thread needs them, and so does every cell of a sweep."""
    salts = [salt(seed, round_, name, purpose) for purpose in purposes for name in rollers]
    return np.array(salts, np.uint32).reshape(-1, len(rollers))


class MemoryBlock:
    def __init__(self, program: Program, seed: int, keeps: bool, cuts_short: bool = False) -> None:
        self._program, self._seed, layout = program, seed, program.layout
        self.memory = memory = np.zeros(layout.size, np.uint8)
        self._header, self._keys, self.kept = layout.header.of(memory), layout.keys.of(memory), layout.kept.of(memory)
        self._arguments, self._salts = layout.arguments.of(memory), layout.salts.of(memory)
        self._header[KEEPS], self._header[CUTS_SHORT] = keeps, cuts_short
        for place, values in layout.constants:
            place.of(memory)[:] = values
        self.lineup, self._rollers, self._has_failed = -1, tuple[str, ...](), False
        self._callback = _Callback(self._answer)
        layout.callback.of(memory)[0] = ctypes.cast(self._callback, ctypes.c_void_p).value

    def take(self, lineup: int, members: Sequence[Member]) -> None:
        program = self._program
        for source, place in program.layout.inputs:
            values = in_lineup(program.sources[source], lineup)
            place.of(self.memory)[tuple(map(slice, values.shape))] = values
        for source, place in program.layout.starts:
            values = in_lineup(program.sources[source], lineup)
            place.of(self.memory)[: len(values)] = values[:, None]
        rollers = tuple(member.roller for member in members)
        if rollers != self._rollers:
            self._header[SALTED] = 0
        self.lineup, self._rollers = lineup, rollers

    def play(self, keys: ndarray) -> ndarray | None:
        """Play the fights that have these keys. If any are given up, for numpy to play, it says which."""
        self._keys[: len(keys)], self._header[COUNT], self._header[GIVEN_UP] = keys, len(keys), 0
        self._program.code.play(self.memory.ctypes.data)
        if not (self._header[GIVEN_UP] or self._has_failed):
            return None
        given_up = self._program.layout.given_up.of(self.memory)[: len(keys)]
        lost: ndarray = given_up | self._has_failed
        given_up[:] = self._has_failed = False
        return lost

    def close(self) -> None:
        """The callback refers back to the block, whose memory would otherwise wait for a collection."""
        del self._callback

    def _answer(self, number: int, count: int) -> int:
        arguments = self._arguments[:count].tolist()
        try:
            if number != SALTS:
                with ONE_AT_A_TIME:
                    return int(self._program.functions[number](*arguments))
            (round_,), purposes = arguments, self._program.layout.purposes
            salts = _salts(self._seed, round_, self._rollers, tuple(purposes))
            room = room_for(count := len(self._rollers))
            self._salts[round_, : len(purposes) * room].reshape(-1, room)[:, :count] = salts
            self._header[SALTED] = round_ + 1
        except Exception:
            # Nothing can be raised through machine code. numpy plays these fights, and raises it if it is real.
            self._has_failed = True
        return 0
