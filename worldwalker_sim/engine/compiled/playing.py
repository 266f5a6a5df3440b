"""Playing some games' fights with compiled programs, made as they are needed."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial

from worldwalker_sim.engine.compiled import tiers
from worldwalker_sim.engine.compiled.programs import Program, Programs
from worldwalker_sim.engine.compiled.running import Run
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.symbols import Uncompilable
from worldwalker_sim.engine.tally import Tally

#: In seconds, how long a program plays before it is asked whether a faster one would repay its making.
_FIRST_STRETCH, _STRETCH = 0.05, 5.0


class Group:
    """Games that are played as the line-ups of one."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.games = games
        self.programs = Programs(games[0].with_lineups(games[1:]) if games[1:] else games[0])
        self.program = self.programs.kept()


def compile_missing(groups: Sequence[Group], most_operations: int) -> None:
    """LLVM works on each while the next is traced."""
    with ExitStack() as making:
        missing = [group for group in groups if not group.program]
        begun = [making.enter_context(group.programs.making(tiers.QUICK, most_operations)) for group in missing]
        for group, finished in zip(missing, begun, strict=True):
            group.program = finished()


def play(
    groups: Sequence[Group], seed: int, start: int, stop: int, keep: bool, threads: int, report: Callable[[float], None]
) -> list[Tally]:
    """`report` is told the share of all the fights that has been played."""
    tallies: list[Tally] = []
    total = (stop - start) * sum(len(group.games) for group in groups)

    def reported(played: int) -> None:
        report((len(tallies) * (stop - start) + played) / total)

    for group in groups:
        assert group.program
        run = Run(group.games, seed, start, stop, keep)
        play_for = partial(run.play, threads=threads, report=reported)
        program, seconds, may_improve = group.program, _FIRST_STRETCH, True
        while run.handed_out < run.size:
            left, seconds = play_for(program, seconds=seconds), _STRETCH
            if may_improve and (better := _better(group.programs, program, left)) is not program:
                program, may_improve = better or program, bool(better)
        tallies += run.finished()
    return tallies


def _better(programs: Programs, now: Program, seconds_left: float) -> Program | None:
    """The same one if no other is worth making, and None if that has failed."""
    if not (tier := tiers.worth_making(now.tier, now.operations, seconds_left, now.code.seconds)):
        return now
    now.code.seconds = 0
    with suppress(Uncompilable), programs.making(tier) as finished:
        return finished()
    return None
