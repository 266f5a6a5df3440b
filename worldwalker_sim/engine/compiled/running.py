"""Playing fights with a compiled program, on several threads. It gives what `engine/play.py` would."""

from __future__ import annotations

import ctypes
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.chance import keys_of, salt
from worldwalker_sim.engine.compiled.layout import COUNT, GIVEN_UP, KEEPS, MOST_FIGHTS, SALTED, SALTS, Layout, Source, in_lineup
from worldwalker_sim.engine.compiled.machine_code import MachineCode
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.play import play_some
from worldwalker_sim.engine.tally import Kept, Tally

#: A call cannot be interrupted, so each is given about this long.
_SECONDS_A_CALL = 0.02
_FIRST_CALL = 128
#: Fights that were given up are handed to numpy once there are so many.
_MOST_WAITING = 2**17
_Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
_ANSWERING = threading.Lock()


class Program(NamedTuple):
    """Machine code with one game's tables."""

    code: MachineCode
    layout: Layout
    sources: Sequence[Source]
    functions: Sequence[Callable[..., int]] = ()


def play(
    program: Program,
    game: Game,
    seed: int,
    start: int,
    stop: int,
    keep: bool = False,
    threads: int = 1,
    report: Callable[[int], None] | None = None,
) -> Tally:
    """Signals reach only the main thread, so it just waits, and is free to stop the others."""
    run, tally = _Run(program, game, seed, start, stop, keep), Tally.empty(game)
    players = [_Player(run) for _ in range(min(threads, -(-run.size // _FIRST_CALL)))]
    with ThreadPoolExecutor(threads) as pool:
        try:
            while run.handed_out < run.size:
                playing = [pool.submit(player.play) for player in players]
                while wait(playing, timeout=0.1).not_done:
                    if report:
                        report(run.handed_out)
                for each in playing:
                    each.result()
                if run.given_up:
                    places, run.given_up, run.waiting = np.concatenate(run.given_up), [], 0
                    tally += play_some(game, seed, start, stop, np.sort(places), run.kept)
        finally:
            run.handed_out = run.size
    for player in players:
        player.add_to(tally)
    tally.fights, tally.kept = run.size, run.kept
    return tally.tidied()


class _Run:
    """A fight's place counts through each line-up in turn."""

    def __init__(self, program: Program, game: Game, seed: int, start: int, stop: int, keep: bool) -> None:
        self.program, self.game, self.seed, self.start, self.length = program, game, seed, start, stop - start
        self.size, self.handed_out = self.length * game.lineups, 0
        self.kept = Kept.empty(game, self.size) if keep else None
        self.given_up: list[ndarray] = []
        self.waiting = 0
        self._lock = threading.Lock()

    def next_places(self, most: int) -> range:
        with self._lock:
            first = self.handed_out
            if first < self.size and self.waiting < _MOST_WAITING:
                self.handed_out = min(first + most, (first // self.length + 1) * self.length)
            return range(first, self.handed_out)


class _Player:
    """A block of memory, which one thread at a time plays in."""

    def __init__(self, run: _Run) -> None:
        self._run, layout = run, run.program.layout
        self._block = block = np.zeros(layout.size, np.uint8)
        self._header, self._keys, self._sums = layout.header.of(block), layout.keys.of(block), layout.sums.of(block)
        self._arguments, self._salts = layout.arguments.of(block), layout.salts.of(block)
        self._header[KEEPS] = run.kept is not None
        for place, values in layout.constants:
            place.of(block)[:] = values
        self._lineup, self._rollers, self._has_failed = -1, list[str](), False

    def play(self) -> None:
        callback, count = _Callback(self._answer), _FIRST_CALL
        self._run.program.layout.callback.of(self._block)[0] = ctypes.cast(callback, ctypes.c_void_p).value
        while places := self._run.next_places(count):
            began = time.perf_counter()
            self._play(places)
            fit = len(places) * _SECONDS_A_CALL / max(time.perf_counter() - began, 1e-6)
            count = max(1, min(int(fit), 8 * count, MOST_FIGHTS))

    def _play(self, places: range) -> None:
        run, layout = self._run, self._run.program.layout
        lineup, first = divmod(places.start, run.length)
        if lineup != self._lineup:
            self._take(lineup)
        first += run.start
        keys, before = keys_of(run.seed, np.arange(first, first + len(places), dtype=np.uint32)), self._sums.copy()
        at: slice | ndarray = slice(places.start, places.stop)
        while self._has_given_up(keys):
            # What they have added to the sums cannot be told apart, so the others are played again without them.
            lost, at = layout.given_up.of(self._block)[: len(keys)], np.r_[at]
            lost |= self._has_failed
            run.given_up.append(at[lost])
            run.waiting += len(run.given_up[-1])
            keys, at, self._sums[:] = keys[~lost], at[~lost], before
            lost[:] = self._has_failed = False
        if run.kept:
            for line, values in zip(run.kept.lines, layout.kept.of(self._block)[: len(keys)].T, strict=True):
                line[at] = values

    def _has_given_up(self, keys: ndarray) -> bool:
        self._keys[: len(keys)], self._header[COUNT], self._header[GIVEN_UP] = keys, len(keys), 0
        self._run.program.code.play(self._block.ctypes.data)
        return bool(self._header[GIVEN_UP] or self._has_failed)

    def _take(self, lineup: int) -> None:
        program, game = self._run.program, self._run.game
        for source, place in (*program.layout.inputs, *program.layout.starts):
            values = in_lineup(program.sources[source], lineup)
            place.of(self._block)[tuple(map(slice, values.shape))] = values
        rollers = [member.roller for member in (game.members, *game.others)[lineup]]
        if rollers != self._rollers:
            self._header[SALTED] = 0
        self._lineup, self._rollers = lineup, rollers

    def _answer(self, number: int, count: int) -> int:
        run, arguments = self._run, self._arguments[:count].tolist()
        try:
            if number != SALTS:
                with _ANSWERING:
                    return int(run.program.functions[number](*arguments))
            (round_,), purposes = arguments, run.program.layout.purposes
            salts = [salt(run.seed, round_, name, purpose) for purpose in purposes for name in self._rollers]
            self._salts[round_, :, : len(self._rollers), 0] = np.reshape(salts, (-1, len(self._rollers)))
            self._header[SALTED] = round_ + 1
        except Exception:
            # Nothing can be raised through machine code. numpy plays these fights, and raises it if it is real.
            self._has_failed = True
        return 0

    def add_to(self, tally: Tally) -> None:
        layout, members = self._run.program.layout, len(self._run.game.members)
        for place, name, member, first in layout.totals:
            line = tally.line(name, member)[first : first + place.shape[0]]
            line += place.of(self._block)[: len(line)]
        for place, what in layout.counts:
            tally.counts[what] = tally.counts.get(what, 0) + place.of(self._block)[:members]
