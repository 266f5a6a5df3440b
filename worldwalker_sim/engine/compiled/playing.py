"""Playing some games' fights with compiled programs, made as they are needed."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from worldwalker_sim.engine.compiled import tiers
from worldwalker_sim.engine.compiled.programs import Program, Programs
from worldwalker_sim.engine.compiled.running import Run
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.symbols import Uncompilable
from worldwalker_sim.engine.tally import Tally

#: In seconds, how long a program plays before it is asked again whether a faster one would repay its making.
_STRETCH = 5.0


class Lineups:
    """Games that are played as the line-ups of one."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.games = games
        self.programs = Programs(games[0].with_lineups(games[1:]) if games[1:] else games[0])
        self.program = self.programs.kept()


def play(
    groups: Sequence[Lineups],
    fights: tuple[int, int, int],
    keep: bool,
    threads: int,
    report: Callable[[float], None],
    most_operations: int,
) -> list[Tally]:
    """`fights` is a seed, a start and a stop. `report` is told the share of them all that has been played."""
    seed, start, stop = fights
    tallies: list[Tally] = []
    total = (stop - start) * sum(len(group.games) for group in groups)

    def reported(played: int) -> None:
        report((len(tallies) * (stop - start) + played) / total)

    with ExitStack() as making:
        # LLVM works on each program while the next is traced, and while those before it play.
        missing = (group for group in groups if not group.program)
        finished = {each: making.enter_context(each.programs.making(tiers.QUICK, most_operations)) for each in missing}
        for group in groups:
            run = Run(group.games, seed, start, stop, keep)
            _play_out(run, group.programs, group.program or finished[group](), threads, reported)
            tallies += run.finished()
    return tallies


def _play_out(run: Run, programs: Programs, program: Program, threads: int, report: Callable[[int], None]) -> None:
    seconds, may_tailor = tiers.seconds_to_judge_by(program.operations), program.tier is tiers.QUICK
    while run.handed_out < run.size:
        left, seconds = run.play(program, threads, seconds, report), _STRETCH
        if may_tailor and tiers.repays_tailoring(program.operations, left):
            may_tailor = False
            with suppress(Uncompilable), programs.making(tiers.TAILORED) as finished:
                program = finished()
