"""Sharing work between this process and workers.

    with Pool(workers) as pool:
        tally = pool.tally(scenario.game, seed, 0, 1_000_000)
        for index, result in pool.run(tasks): ...

A task is anything picklable that can be called with no arguments, such as a `Unit` or a `functools.partial`. This
process begins on the tasks at once; workers are started only when enough is left to repay their start. Tasks decide
their own dice, so where one runs changes nothing. A cluster stands in by overriding `run`, `close` and `workers`.
"""

from __future__ import annotations

import sys
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from itertools import pairwise
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, Self, TypeVar

from worldwalker_sim.engine import processes, progress
from worldwalker_sim.errors import Refusal

if TYPE_CHECKING:
    from worldwalker_sim.engine.game import Game
    from worldwalker_sim.engine.tally import Tally

T = TypeVar("T")
Recipe = Callable[[], "Game"]

#: Fights in a unit. Small ones spend their time in Python rather than in numpy; large ones end unevenly.
SMALLEST_UNIT, LARGEST_UNIT = 4_096, 262_144
MOST_UNITS = 4_096
#: Work that is left, in seconds, from which workers repay their start.
WORTH_STARTING = 0.8
#: The most that Windows can wait on.
MOST_WORKERS = 60

_last_game: dict[str, Game] = {}


@dataclass(frozen=True)
class Unit:
    """Fights `start` up to `stop` of the game that `recipe` gives. Units with the same `key` share one Game."""

    recipe: Recipe
    seed: int
    start: int
    stop: int
    keep: bool = False
    key: str = ""

    def __call__(self) -> Tally:
        from worldwalker_sim.engine.play import play

        game = _last_game.get(self.key) or self.recipe()
        if self.key:
            _last_game.clear()
            _last_game[self.key] = game
        return play(game, self.seed, self.start, self.stop, keep=self.keep)


def spans(start: int, stop: int, ways: int = 1) -> list[tuple[int, int]]:
    """Even ranges of fights, in a number that `ways` workers can share evenly."""
    fights = stop - start
    count = min(MOST_UNITS, -(-fights // (LARGEST_UNIT * ways)) * ways)
    count = max(1, min(count, fights // SMALLEST_UNIT))
    return list(pairwise(start + fights * part // count for part in range(count + 1)))


@dataclass
class _Work:
    """The tasks of one `run`, as this process and the threads that feed the workers see them."""

    waiting: deque[tuple[int, Callable[[], Any]]]
    finished: SimpleQueue[tuple[int, Any]] = field(default_factory=SimpleQueue)
    #: What a worker could not finish. This process tries it again, and so raises the task's own error, if any.
    returned: deque[tuple[int, Callable[[], Any]]] = field(default_factory=deque)
    began: float = field(default_factory=time.perf_counter)
    done_here: int = 0

    def take(self) -> tuple[int, Callable[[], Any]] | None:
        try:
            return self.waiting.popleft()
        except IndexError:
            return None


class Pool:
    """`workers` counts this process too, and is all the cores by default. Use it in a `with` block."""

    def __init__(self, workers: int | None = None) -> None:
        if workers is not None and workers < 1:
            raise Refusal("The number of workers must be at least 1.")
        self.workers = min(MOST_WORKERS, workers or processes.cores())
        self.done_by_workers = 0
        self._executor: Executor | None = None
        self._lock = threading.Lock()
        self._closed = False
        self._seconds_worked = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._executor is not None:
                processes.stop(self._executor)
                self._executor = None

    def run(self, tasks: Iterable[Callable[[], T]]) -> Generator[tuple[int, T], None, None]:
        """Each task's position and result, in the order in which they finish."""
        work = _Work(deque(enumerate(tasks)))
        left = len(work.waiting)
        mine = work.take()
        if self.workers > 1 and work.waiting:
            threading.Thread(target=self._call_for_help, args=(work,), daemon=True).start()
        try:
            while left:
                if mine is not None:
                    work.finished.put((mine[0], mine[1]()))
                    work.done_here += 1
                try:
                    # The time-out lets Ctrl-C through on Windows, and returned tasks be noticed.
                    while left and (not work.finished.empty() or not (work.waiting or work.returned)):
                        yield work.finished.get(timeout=0.05)
                        left -= 1
                except Empty:
                    pass
                mine = work.returned.popleft() if work.returned else work.take()
        finally:
            work.waiting.clear()
            self._seconds_worked += time.perf_counter() - work.began

    def map(self, tasks: Iterable[Callable[[], T]]) -> list[T]:
        """The results in the order of the tasks."""
        results = dict(self.run(tasks))
        return [results[index] for index in range(len(results))]

    def tally(self, recipe: Recipe, seed: int, start: int, stop: int) -> Tally:
        """Fights `start` up to `stop`, added up."""
        return self.tallies([(recipe, start, stop)], seed)[0]

    def tallies(self, runs: Sequence[tuple[Recipe, int, int]], seed: int) -> list[Tally]:
        """The same for several games at once, each a recipe with its start and stop. Memory stays flat."""
        ways = -(-self.workers // len(runs))
        owners, units = [], []
        for owner, (recipe, start, stop) in enumerate(runs):
            key = uuid.uuid4().hex
            for span in spans(start, stop, ways):
                owners.append(owner)
                units.append(Unit(recipe, seed, *span, key=key))
        sums: dict[int, Tally] = {}
        done, total = 0, sum(stop - start for _, start, stop in runs)
        for index, tally in self.run(units):
            owner = owners[index]
            sums[owner] = sums[owner] + tally if owner in sums else tally
            done += units[index].stop - units[index].start
            progress.report(done, total)
        return [sums[owner] for owner in range(len(runs))]

    def _call_for_help(self, work: _Work) -> None:
        while work.waiting and self._executor is None and not self._worth_starting(work):
            time.sleep(0.02)
        with self._lock:
            if self._closed or not work.waiting:
                return
            try:
                self._executor = executor = self._executor or processes.start(self.workers - 1)
            except (OSError, NotImplementedError):
                return  # Where no process may be started, this one does it all.
        for _ in range(min(self.workers - 1, len(work.waiting))):
            threading.Thread(target=self._feed, args=(executor, work), daemon=True).start()

    def _worth_starting(self, work: _Work) -> bool:
        seconds = time.perf_counter() - work.began
        # The first task pays for imports and tables, so it says little about the rest until it has run for a while.
        if seconds < 0.1:
            return self._seconds_worked > WORTH_STARTING
        ahead = seconds / (work.done_here + 1) * (len(work.waiting) + 1)
        return self._seconds_worked + ahead > WORTH_STARTING

    def _feed(self, executor: Executor, work: _Work) -> None:
        task = None
        modules = [
            name
            for name in list(sys.modules)
            if name.startswith(("worldwalker_sim.engine", "worldwalker_sim.rulesets"))
        ]
        try:
            executor.submit(processes.warm_up, modules).result()
            while task := work.take():
                work.finished.put((task[0], executor.submit(task[1]).result()))
                self.done_by_workers += 1
        except Exception:
            if task:
                work.returned.append(task)
