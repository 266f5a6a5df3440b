"""Sharing work between this process and workers.

    with Pool(workers) as pool:
        tally = pool.tally(scenario.game, seed, 0, 1_000_000)
        for index, result in pool.run(tasks): ...

A task is anything picklable that can be called with no arguments, such as a `functools.partial`. This process begins
on the tasks at once; workers are started only when enough is left to repay their start. Tasks decide their own dice,
so where one runs changes nothing. A cluster stands in by overriding `run`, `close` and `workers`.
"""

import sys
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise
from queue import Empty, SimpleQueue
from typing import Any, Self, TypeVar

from worldwalker_sim.engine import processes, progress
from worldwalker_sim.engine.engines import NUMPY, play_compiled
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.play import play
from worldwalker_sim.engine.tally import Tally
from worldwalker_sim.errors import Refusal

T = TypeVar("T")
GameFactory = Callable[[], Game]

#: Duels in the largest unit, which is about a second's work. Each unit also has a fixed cost, in its last long fights.
LARGEST_UNIT = 2**21
SMALLEST_UNIT = LARGEST_UNIT // 8
#: Work that is left, in seconds, from which workers repay their start.
WORTH_STARTING = 0.8
#: The most that Windows can wait on.
MOST_WORKERS = 60
_PRELOADED = ("worldwalker_sim.engine", "worldwalker_sim.rulesets")

_last_game: dict[str, Game] = {}


def _play_unit(factory: GameFactory, key: str, seed: int, start: int, stop: int) -> Tally:
    """Units with the same `key` share one Game."""
    game = _last_game.get(key) or factory()
    _last_game.clear()
    _last_game[key] = game
    return play(game, seed, start, stop)


def fight_cost(game: Game) -> int:
    """About how many plain duels one of its fights costs. It sizes units, and never touches a result."""
    has_abilities = any(game.summary(member).abilities for member in range(len(game.members)))
    return min(128, max(len(game.members) ** 2 // 6, 2 if has_abilities else 1))


def spans(start: int, stop: int, ways: int = 1, fight_cost: int = 1) -> list[tuple[int, int]]:
    """Ranges of fights for `ways` workers. Light ones shrink toward the end of a long run, so that all end together.

    Heavy ones stay few and equal, since each costs as much to begin as tens of thousands of its fights.
    """
    largest, smallest = LARGEST_UNIT // fight_cost, SMALLEST_UNIT // fight_cost
    cuts = [start]
    if fight_cost == 1 and stop - start > ways * largest:
        while (left := stop - cuts[-1]) > 2 * ways * smallest:
            cuts.append(cuts[-1] + min(largest, left // (2 * ways - 1)))
    first, left = cuts[-1], stop - cuts[-1]
    parts = min(left, max(1, min(ways, left // smallest))) * -(-left // (ways * largest))
    return list(pairwise([*cuts, *(first + left * (part + 1) // parts for part in range(parts))]))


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

    def __init__(self, workers: int | None = None, engine: str = NUMPY) -> None:
        if workers is not None and workers < 1:
            raise Refusal("The number of workers must be at least 1.")
        self._wanted, self.engine = workers, engine
        self.done_by_workers = 0
        self._executor: Executor | None = None
        self._lock = threading.Lock()
        self._closed = False
        self._seconds_worked = 0.0
        self._is_long = False

    @cached_property
    def workers(self) -> int:
        """Counting the cores loads loky, so a run that is too short to share does not ask."""
        return min(MOST_WORKERS, self._wanted or processes.cores())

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
        if work.waiting and self.workers > 1:
            threading.Thread(target=self._start_workers, args=(work,), daemon=True).start()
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

    def compiled(
        self, games: Sequence[Game], seed: int, start: int, stop: int, keep: bool = False
    ) -> list[Tally] | None:
        """The same fights of each game, on threads of this process; or None if numpy is to play them."""

        def report(share: float) -> None:
            progress.report(share * (stop - start), stop - start)

        report(0)
        return play_compiled(
            games, seed, start, stop, self.engine, keep=keep, threads=lambda: self.workers, report=report
        )

    def tally(self, factory: GameFactory, seed: int, start: int, stop: int, game: Game | None = None) -> Tally:
        """Fights `start` up to `stop`, added up as they come, so that memory stays flat.

        `game` is what the factory gives, if the caller has it already.
        """
        game = game or factory()
        if compiled := self.compiled([game], seed, start, stop):
            return compiled[0]
        key, cost = uuid.uuid4().hex, fight_cost(game)
        _last_game[key] = game
        ways = self.workers if stop - start > SMALLEST_UNIT // cost else 1
        units = [partial(_play_unit, factory, key, seed, *span) for span in spans(start, stop, ways, cost)]
        self._is_long |= stop - start > LARGEST_UNIT // cost
        total = None
        progress.report(0, stop - start)
        for _, tally in self.run(units):
            total = total + tally if total else tally
            progress.report(total.fights, stop - start)
        assert total
        return total

    def _start_workers(self, work: _Work) -> None:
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
        ahead = seconds / (work.done_here + 1) * (len(work.waiting) + 1) if seconds >= 0.1 else 0
        return self._is_long or self._seconds_worked + ahead > WORTH_STARTING

    def _feed(self, executor: Executor, work: _Work) -> None:
        task = None
        modules = [name for name in list(sys.modules) if name.startswith(_PRELOADED)]
        try:
            executor.submit(processes.warm_up, modules).result()
            while task := work.take():
                work.finished.put((task[0], executor.submit(task[1]).result()))
                self.done_by_workers += 1
        except Exception:
            if task:
                work.returned.append(task)
