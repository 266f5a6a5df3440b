"""`build` and `handout`."""

from typing import Annotated

import worldwalker_sim as ww
from worldwalker_sim.cli import options, terminal
from worldwalker_sim.cli.options import argument, flag
from worldwalker_sim.cli.sharing import Shared, command


@command(options.RUN, options.SCENARIO)
def build(
    file: Annotated[str, argument("FILE", "A party, or a scenario whose first side is the party.")],
    shared: Shared,
    rating: Annotated[
        str, flag("RATING", "Trivial, Easy, Moderate (the default), Hard, Deadly or Overwhelming.")
    ] = "Moderate",
    foes: Annotated[
        list[str] | None, flag("TAGS", "Tags or names, as in undead or Ogre,goblin. May be repeated.")
    ] = None,
    count: Annotated[str | None, flag("RANGE", "How many foes: 4, or 2..6.")] = None,
    max_dying: Annotated[
        str | None, flag("CHANCE", "The most chance that anyone ends dead or dying, as in 5%.")
    ] = None,
    save: Annotated[str | None, flag("FILE", "Save a line-up as a new scenario.")] = None,
    pick: Annotated[str | None, flag("N", "Which line-up to save. Default: 1.")] = None,
) -> "ww.Result":
    """What should this party fight?

    Searches the bestiary and your own characters. Another --seed gives other ideas.
    """
    result = ww.build(file, rating, foes=foes, count=count, max_dying=max_dying, save=save, pick=pick, **shared)
    if save is not None:
        terminal.say(f'Wrote {save}. For a sheet to run it from: worldwalker handout "{save}" --out fight.html')
    return result


@command(options.RUN, options.SCENARIO)
def handout(file: options.File, shared: Shared) -> "ww.Result":
    """What do I run this fight from?

    With --out fight.html, writes a page or two to print: the map, stat blocks, wound tracks, tactics and two dials.
    """
    return ww.handout(file, **shared)
