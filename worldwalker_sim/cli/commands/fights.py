"""`duel`, `encounter`, `replay`, `solve` and `report`."""

from typing import Annotated

import typer

import worldwalker_sim as ww
from worldwalker_sim.cli import options, terminal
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
    what_ifs: Annotated[bool, typer.Option(help="Also try other ways for the foes and the party to be.")] = True,
    full: Annotated[bool, typer.Option("--full", help="Show every table, and try each player's absence.")] = False,
) -> "ww.Result":
    """How deadly is this for the first side?

    Plays until every chance is within one point, unless given --fights, --precision or --exact.
    """
    return ww.encounter(source, what_ifs=what_ifs, full=full, **shared)


@command(options.FIGHTS, options.SEED, options.WORKERS, options.ENGINE, options.SCENARIO, output=options.TEXT)
def replay(
    source: Fighters,
    shared: Shared,
    fight: Annotated[str | None, flag("N", "A fight's number, from 0; or shortest, median or longest.")] = None,
    dies: Annotated[str | None, flag("NAME", "Find a fight that leaves this character dead or dying.")] = None,
    grid: Annotated[bool, typer.Option("--grid", help="Draw the field as each round begins.")] = False,
    short: Annotated[bool, typer.Option("--short", help="Tell each round in a line or two.")] = False,
) -> "ww.Result":
    """What happened in one fight, blow by blow?

    It is the same fight that `duel` and `encounter` play with this seed. --fights is how many to search.
    """
    return ww.replay(source, fight=fight, dies=dies, grid=grid, short=short, **shared)


@command(options.RUN, options.SCENARIO)
def solve(
    source: Fighters,
    shared: Shared,
    for_: Annotated[str | None, flag("NAME", "A character or side. Default: the first character.", "--for")] = None,
    both: Annotated[bool, typer.Option("--both", help="The opponent plays best too.")] = False,
    effects: Annotated[
        list[str] | None, flag("NAMES", 'What may be bought beside Damage. Default: "knock out, tire".')
    ] = None,
    search: Annotated[bool, typer.Option("--search", help="Search by simulation, even in a small fight.")] = False,
    save: Annotated[str | None, flag("FILE", "Save the tactics found, for --with or to paste in a scenario.")] = None,
) -> "ww.Result":
    """What is the best way to play?

    A small duel is solved exactly. In any other fight, tactics are searched by simulation.
    """
    result = ww.solve(source, for_, both=both, effects=effects, search=search, save=save, **shared)
    if save is not None:
        terminal.say(f"Wrote {save}")
    return result


@command(options.BALANCE, options.SCENARIO, output=options.TEXT)
def report(file: options.File, shared: Shared) -> "ww.Result":
    """One page to publish.

    With --out report.html, writes the fight and every question that the scenario asks as one self-contained file.
    """
    return ww.make_report(file, **shared)
