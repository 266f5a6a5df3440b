"""`solve`."""

from typing import Annotated

import typer

import worldwalker_sim as ww
from worldwalker_sim.cli import options, terminal
from worldwalker_sim.cli.commands.fights import Fighters
from worldwalker_sim.cli.options import flag
from worldwalker_sim.cli.sharing import Shared, command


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
