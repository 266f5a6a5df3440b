"""Playing fights with a compiled program, on several threads. It gives what `engine/play.py` would."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.chance import keys_of
from worldwalker_sim.engine.compiled.blocks import ONE_AT_A_TIME, MemoryBlock
from worldwalker_sim.engine.compiled.layout import MOST_FIGHTS
from worldwalker_sim.engine.compiled.programs import Program
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.play import play_some
from worldwalker_sim.engine.tally import Kept, Tally

#: A call cannot be interrupted, so each is given about this long.
_SECONDS_A_CALL = 0.02
_FIRST_CALL, _SMALLEST_SHARE = 128, 32
#: Fights that were given up are handed to numpy once there are so many.
_MOST_WAITING = 2**17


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


class _Player:
    """One thread's share of a run."""

    def __init__(self, run: Run, program: Program) -> None:
        self._run, self._layout = run, program.layout
        self._block = MemoryBlock(program, run.seed, keeps=run.kept[0] is not None)
        self._sums = program.layout.sums.of(self._block.memory)

    def play(self) -> None:
        count = _FIRST_CALL
        with closing(self._block):
            while (given := self._run.next_fights(count))[1]:
                began, (lineup, places) = time.perf_counter(), given
                self._play(lineup, places)
                fit = len(places) * _SECONDS_A_CALL / max(time.perf_counter() - began, 1e-6)
                count = max(1, min(int(fit), 8 * count, MOST_FIGHTS))

    def _play(self, lineup: int, places: range) -> None:
        run, block = self._run, self._block
        if lineup != block.lineup:
            self.add_to_the_tally()
            block.take(lineup, run.games[lineup].members)
        first = run.start + places.start
        keys, before = keys_of(run.seed, np.arange(first, first + len(places), dtype=np.uint32)), self._sums.copy()
        at: slice | ndarray = slice(places.start, places.stop)
        while (lost := block.play(keys)) is not None:
            # What they have added to the sums cannot be told apart, so the others are played again without them.
            at = np.r_[at]
            run.given_up[lineup].append(at[lost])
            run.waiting += int(lost.sum())
            keys, at, self._sums[:] = keys[~lost], at[~lost], before
        if kept := run.kept[lineup]:
            for line, values in zip(kept.lines, block.kept[: len(keys)].T, strict=True):
                line[at] = values

    def add_to_the_tally(self) -> None:
        if (lineup := self._block.lineup) < 0:
            return
        memory, tally = self._block.memory, self._run.tallies[lineup]
        with ONE_AT_A_TIME:
            for place, name, member, first in self._layout.totals:
                line = tally.line(name, member)[first : first + place.shape[0]]
                line += place.of(memory)[: len(line)]
            for place, what in self._layout.counts:
                tally.counts[what] = tally.counts.get(what, 0) + place.of(memory)[: len(tally.dead)]
        self._sums[:] = 0
