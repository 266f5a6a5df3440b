"""Playing many plans with one program, by writing each in turn over the first that its tables hold."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.chance import keys_of
from worldwalker_sim.engine.compiled.blocks import MemoryBlock
from worldwalker_sim.engine.compiled.layout import MOST_FIGHTS
from worldwalker_sim.engine.compiled.programs import Program, Programs
from worldwalker_sim.engine.compiled.tiers import QUICK
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.plans import SHARES, Plan
from worldwalker_sim.engine.symbols import Uncompilable
from worldwalker_sim.engine.tally import Kept

#: Fights times combatants in one call, which cannot be interrupted.
_LARGEST_CALL = 4096
_log = logging.getLogger(__name__)


class CompiledTrials:
    def __init__(self, games: Sequence[Game], seed: int, threads: int, helpers: Executor, stack: ExitStack) -> None:
        """LLVM works on the program until it is first needed."""
        self._games, self._seed, self._threads, self._helpers, self._stack = games, seed, threads, helpers, stack
        self._game = games[0].with_lineups(games[1:]) if games[1:] else games[0]
        programs = Programs(self._game)
        self._program = programs.kept(QUICK)
        self._finished: Callable[[], Program] | None = None
        try:
            self._finished = None if self._program else stack.enter_context(programs.making(QUICK))
        except Uncompilable as cause:
            _log.info("numpy rehearses this, as it cannot be compiled: %s", cause)

    def program(self) -> Program | None:
        """It waits for LLVM, and leaves the program in the cache."""
        finished, self._finished = self._finished, None
        with suppress(Uncompilable):
            self._program = finished() if finished else self._program
        return self._program

    @cached_property
    def _blocks(self) -> list[tuple[MemoryBlock, dict[object, ndarray]]]:
        """One for each thread, with where each table is in it."""
        if not (program := self.program()):
            return []
        found = []
        for _ in range(self._threads):
            self._stack.callback((block := MemoryBlock(program, self._seed, keeps=True, cuts_short=True)).close)
            places = {program.sources[at]: place.of(block.memory) for at, place in program.layout.inputs}
            found.append((block, dict[object, ndarray](places.items())))
        return found

    def play(
        self, lineup: int, plans: Sequence[Sequence[Plan]], lengths: Sequence[int], numbers: ndarray, kept: Kept
    ) -> ndarray:
        """Fill `kept`, and give the places in it of the fights that are left to numpy."""
        if not self._blocks:
            return np.arange(len(numbers))
        known, members = self._game.plans, self._games[lineup].members
        keys, lines = keys_of(self._seed, numbers.copy()), np.empty((len(numbers), len(kept.lines)), np.int32)
        size, lost = min(MOST_FIGHTS, _LARGEST_CALL // len(members)), np.zeros(len(numbers), bool)
        calls, first = deque[tuple[dict[str, list[int]], slice]](), 0
        for each, length in zip(plans, lengths, strict=True):
            places, last = known.places(lineup, each), first + length
            calls += ((places, slice(at, min(at + size, last))) for at in range(first, last, size))
            first = last

        def work(block: MemoryBlock, tables: dict[object, ndarray]) -> None:
            if block.lineup != lineup:
                block.take(lineup, members)
                tables[known.cuts[0]][:] = SHARES
            written: dict[str, list[int]] = dict.fromkeys(known.tables, [])  # noqa: RUF024
            while (call := _next(calls)) is not None:
                places, at = call
                for key in written.keys() | places.keys():
                    if (table := tables.get(known.tables[key])) is not None:
                        table[: len(members)] = places.get(key, 0)
                written = places
                if (given_up := block.play(keys[at])) is not None:
                    lost[at] = given_up
                lines[at] = block.kept[: at.stop - at.start]

        # This thread only waits: a Ctrl-C that came to it in one of the program's callbacks would be lost.
        helping = [self._helpers.submit(work, *each) for each in self._blocks]
        try:
            # The time-out lets Ctrl-C through on Windows.
            while wait(helping, timeout=0.05).not_done:
                pass
        finally:
            calls.clear()
            for helper in helping:
                helper.result()
        for line, values in zip(kept.lines, lines.T, strict=True):
            line[:] = values
        return lost.nonzero()[0]


def _next(calls: deque[tuple[dict[str, list[int]], slice]]) -> tuple[dict[str, list[int]], slice] | None:
    try:
        return calls.popleft()
    except IndexError:
        return None


@contextmanager
def compiled_trials(groups: Sequence[Sequence[Game]], seed: int, threads: int) -> Iterator[list[CompiledTrials]]:
    with ExitStack() as stack, ThreadPoolExecutor(threads) as helpers:
        made = [CompiledTrials(games, seed, threads, helpers, stack) for games in groups]
        yield made
        for each in made:
            each.program()
