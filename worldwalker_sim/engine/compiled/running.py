"""Playing fights with a compiled program, on several threads. It gives what `engine/play.py` would."""

from __future__ import annotations

import ctypes
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import lru_cache

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.chance import keys_of, salt
from worldwalker_sim.engine.compiled.layout import (
    COUNT,
    GIVEN_UP,
    KEEPS,
    MOST_FIGHTS,
    SALTED,
    SALTS,
    in_lineup,
    room_for,
)
from worldwalker_sim.engine.compiled.programs import Program
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.play import play_some
from worldwalker_sim.engine.tally import Kept, Tally

#: A call cannot be interrupted, so each is given about this long.
_SECONDS_A_CALL = 0.02
_FIRST_CALL, _SMALLEST_SHARE = 128, 32
#: Fights that were given up are handed to numpy once there are so many.
_MOST_WAITING = 2**17
_Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
_ONE_AT_A_TIME = threading.Lock()


class Run:
    """The same fights of each of some games, which are the line-ups of the program's."""

    def __init__(self, games: Sequence[Game], seed: int, start: int, stop: int, keep: bool) -> None:
        self.games, self.seed, self.start, self.length = games, seed, start, stop - start
        self.size, self.handed_out = self.length * len(games), 0
        self.tallies = [Tally.empty(game) for game in games]
        self.kept = [Kept.empty(game, self.length) if keep else None for game in games]
        self.given_up: list[list[ndarray]] = [[] for _ in games]
        self.waiting, self._until, self._players, self._lock = 0, 0.0, 1, threading.Lock()

    def play(self, program: Program, threads: int, seconds: float, report: Callable[[int], None]) -> float:
        """Go on for about so long, and say how long the rest would take.

        Signals reach only the main thread, so this one just waits, and is free to stop the others.
        """
        began, before = time.perf_counter(), self.handed_out
        self._until = began + seconds
        players = [_Player(self, program) for _ in range(min(threads, -(-(self.size - before) // _FIRST_CALL)))]
        self._players = len(players)
        with ThreadPoolExecutor(threads) as pool:
            try:
                playing = [pool.submit(player.play) for player in players]
                while wait(playing, timeout=0.1).not_done:
                    report(self.handed_out)
            finally:
                self._until = 0
        for each, player in zip(playing, players, strict=True):
            each.result()
            player.add_to_the_tally()
        took = time.perf_counter() - began
        if self.waiting >= _MOST_WAITING or self.handed_out == self.size:
            self._leave_to_numpy()
        return took / max(self.handed_out - before, 1) * (self.size - self.handed_out)

    def _leave_to_numpy(self) -> None:
        for lineup, parts in enumerate(self.given_up):
            if parts:
                places, kept = np.sort(np.concatenate(parts)), self.kept[lineup]
                self.tallies[lineup] += play_some(self.games[lineup], self.seed, self.start, places, kept)
                parts.clear()
        self.waiting = 0

    def finished(self) -> list[Tally]:
        for tally, kept in zip(self.tallies, self.kept, strict=True):
            tally.fights, tally.kept = self.length, kept
        return [tally.tidied() for tally in self.tallies]

    def next_fights(self, most: int) -> tuple[int, range]:
        """A line-up, and places among its fights. There are none once it is time to stop."""
        with self._lock:
            lineup, first = divmod(self.handed_out, self.length)
            # Shares shrink toward the end, so that all the threads finish together.
            most = min(most, max(_SMALLEST_SHARE, (self.size - self.handed_out) // (2 * self._players - 1)))
            is_over = lineup == len(self.games) or self.waiting >= _MOST_WAITING or time.perf_counter() > self._until
            places = range(first, first if is_over else min(first + most, self.length))
            self.handed_out += len(places)
            return lineup, places


@lru_cache(256)
def _salts(seed: int, round_: int, rollers: tuple[str, ...], purposes: tuple[object, ...]) -> ndarray:
    """Every thread needs them, and so does every cell of a sweep."""
    salts = [salt(seed, round_, name, purpose) for purpose in purposes for name in rollers]
    return np.array(salts, np.uint32).reshape(-1, len(rollers))


class _Player:
    """A block of memory, which one thread at a time plays in."""

    def __init__(self, run: Run, program: Program) -> None:
        self._run, self._program, layout = run, program, program.layout
        self._block = block = np.zeros(layout.size, np.uint8)
        self._header, self._keys, self._sums = layout.header.of(block), layout.keys.of(block), layout.sums.of(block)
        self._arguments, self._salts = layout.arguments.of(block), layout.salts.of(block)
        self._header[KEEPS] = run.kept[0] is not None
        for place, values in layout.constants:
            place.of(block)[:] = values
        self._lineup, self._rollers, self._has_failed = -1, tuple[str, ...](), False

    def play(self) -> None:
        callback, count = _Callback(self._answer), _FIRST_CALL
        self._program.layout.callback.of(self._block)[0] = ctypes.cast(callback, ctypes.c_void_p).value
        while (given := self._run.next_fights(count))[1]:
            began, (lineup, places) = time.perf_counter(), given
            self._play(lineup, places)
            fit = len(places) * _SECONDS_A_CALL / max(time.perf_counter() - began, 1e-6)
            count = max(1, min(int(fit), 8 * count, MOST_FIGHTS))

    def _play(self, lineup: int, places: range) -> None:
        run, layout = self._run, self._program.layout
        if lineup != self._lineup:
            self._take(lineup)
        first = run.start + places.start
        keys, before = keys_of(run.seed, np.arange(first, first + len(places), dtype=np.uint32)), self._sums.copy()
        at: slice | ndarray = slice(places.start, places.stop)
        while self._has_given_up(keys):
            # What they have added to the sums cannot be told apart, so the others are played again without them.
            lost, at = layout.given_up.of(self._block)[: len(keys)], np.r_[at]
            lost |= self._has_failed
            run.given_up[lineup].append(at[lost])
            run.waiting += int(lost.sum())
            keys, at, self._sums[:] = keys[~lost], at[~lost], before
            lost[:] = self._has_failed = False
        if kept := run.kept[lineup]:
            for line, values in zip(kept.lines, layout.kept.of(self._block)[: len(keys)].T, strict=True):
                line[at] = values

    def _has_given_up(self, keys: ndarray) -> bool:
        self._keys[: len(keys)], self._header[COUNT], self._header[GIVEN_UP] = keys, len(keys), 0
        self._program.code.play(self._block.ctypes.data)
        return bool(self._header[GIVEN_UP] or self._has_failed)

    def _take(self, lineup: int) -> None:
        self.add_to_the_tally()
        program = self._program
        for source, place in program.layout.inputs:
            values = in_lineup(program.sources[source], lineup)
            place.of(self._block)[tuple(map(slice, values.shape))] = values
        for source, place in program.layout.starts:
            values = in_lineup(program.sources[source], lineup)
            place.of(self._block)[: len(values)] = values[:, None]
        rollers = tuple(member.roller for member in self._run.games[lineup].members)
        if rollers != self._rollers:
            self._header[SALTED] = 0
        self._lineup, self._rollers = lineup, rollers

    def _answer(self, number: int, count: int) -> int:
        run, arguments = self._run, self._arguments[:count].tolist()
        try:
            if number != SALTS:
                with _ONE_AT_A_TIME:
                    return int(self._program.functions[number](*arguments))
            (round_,), purposes = arguments, self._program.layout.purposes
            salts = _salts(run.seed, round_, self._rollers, tuple(purposes))
            room = room_for(count := len(self._rollers))
            self._salts[round_, : len(purposes) * room].reshape(-1, room)[:, :count] = salts
            self._header[SALTED] = round_ + 1
        except Exception:
            # Nothing can be raised through machine code. numpy plays these fights, and raises it if it is real.
            self._has_failed = True
        return 0

    def add_to_the_tally(self) -> None:
        if self._lineup < 0:
            return
        layout, tally = self._program.layout, self._run.tallies[self._lineup]
        with _ONE_AT_A_TIME:
            for place, name, member, first in layout.totals:
                line = tally.line(name, member)[first : first + place.shape[0]]
                line += place.of(self._block)[: len(line)]
            for place, what in layout.counts:
                tally.counts[what] = tally.counts.get(what, 0) + place.of(self._block)[: len(self._rollers)]
        self._sums[:] = 0
