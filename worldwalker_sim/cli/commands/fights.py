"""`duel`, `encounter` and `replay`."""

from typing import Annotated

import typer

import worldwalker_sim as ww
from worldwalker_sim.cli import options
from worldwalker_sim.cli.options import argument, flag
from worldwalker_sim.cli.sharing import Shared, command

Fighters = Annotated[
    list[str],
    argument(
        "FILE | NAME NAME", 'A scenario file, or two built-in characters. Either may be a group, as in "Goblin x3".'
    ),
]


@command(options.RUN, options.SCENARIO)
def duel(source: Fighters, shared: Shared) -> "ww.Result":
    """Who wins, how fast, and how hurt?

    Plays 100,000 fights, unless given --fights, --precision or --exact.
    """
    return ww.duel(source, **shared)


@command(options.RUN, options.SCENARIO)
def encounter(
    source: Fighters,
    shared: Shared,
    what_ifs: Annotated[bool, typer.Option(help="Also try dumb, ruthless and surprising foes.")] = True,
) -> "ww.Result":
    """How deadly is this for the first side?

    Plays until every chance is within one point, unless given --fights, --precision or --exact.
    """
    return ww.encounter(source, what_ifs=what_ifs, **shared)


@command(options.FIGHTS, options.SEED, options.WORKERS, options.SCENARIO, output=options.TEXT)
def replay(
    source: Fighters,
    shared: Shared,
    fight: Annotated[str | None, flag("N", "A fight's number, from 0; or shortest, median or longest.")] = None,
    dies: Annotated[str | None, flag("NAME", "Find a fight that leaves this character dead or dying.")] = None,
    grid: Annotated[bool, typer.Option("--grid", help="Draw the field as each round begins.")] = False,
) -> "ww.Result":
    """What happened in one fight, blow by blow?

    It is the same fight that `duel` and `encounter` play with this seed. --fights is how many to search.
    """
    return ww.replay(source, fight=fight, dies=dies, grid=grid, **shared)
