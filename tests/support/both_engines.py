"""Playing the same fights compiled and with numpy, with no way for one to stand in for the other unseen."""

from worldwalker_sim.engine.compiled.programs import Programs
from worldwalker_sim.engine.compiled.running import Run
from worldwalker_sim.engine.compiled.tiers import QUICK
from worldwalker_sim.engine.play import play
from worldwalker_sim.report.writers.data import plain

SEED, FIRST = 7, 5


def figures(tally):
    return plain({**vars(tally), "counts": {key: sums for key, sums in sorted(tally.counts.items()) if sums.any()}})


def made(game, tier=QUICK):
    with Programs(game).making(tier) as finished:
        return finished()


class Counting(Run):
    left_to_numpy = 0

    def _leave_to_numpy(self):
        self.left_to_numpy += self.waiting
        super()._leave_to_numpy()


def compared(games, program, fights=300, threads=1):
    """Every fight's result, length and measures, and every total. The run is returned."""
    run = Counting(games, SEED, FIRST, FIRST + fights, keep=True)
    while run.handed_out < run.size:
        run.play(program, threads, 60, lambda _: None)
    for game, tally in zip(games, run.finished(), strict=True):
        assert figures(tally) == figures(play(game, SEED, FIRST, FIRST + fights, keep=True))
    return run


def agree(game, tier=QUICK, fights=300):
    """The tally, with all its fights played by machine code."""
    run = compared([game], made(game, tier), fights)
    assert not run.left_to_numpy
    return run.tallies[0]
