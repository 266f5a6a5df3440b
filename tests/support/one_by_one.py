"""A rule that skips work where no fight of a batch needs it must still leave each of those fights alone."""

from worldwalker_sim.engine.play import play


def figures(game, fights, **batching):
    tally = play(game, 0, 0, fights, **batching)
    counts = {key: counted.tolist() for key, counted in tally.counts.items() if counted.any()}
    return tally.wins.tolist(), tally.rounds.tolist(), tally.harm.tolist(), counts


def assert_same_together_as_one_by_one(scenario, fights):
    game = scenario.game()
    assert figures(game, fights) == figures(game, fights, batch=1)
