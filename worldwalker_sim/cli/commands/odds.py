"""`odds` and `table`."""

from typing import Annotated

import worldwalker_sim as ww
from worldwalker_sim.cli import options
from worldwalker_sim.cli.options import argument, flag
from worldwalker_sim.cli.sharing import Shared, assignments, command
from worldwalker_sim.errors import Refusal


@command(options.SCENARIO)
def odds(
    rolls: Annotated[list[str], argument("ROLL...", "One or more rolls, each in quotes.")],
    shared: Shared,
) -> "ww.Result":
    """What are the odds of this roll?

    Try "4dF+M", "Great vs Good", "Good +M +1 vs Fair (Poor)", "1d8+1" or "4dF-4dF". Several stand side by side.
    """
    return ww.odds(*rolls, **shared)


@command(options.SCENARIO)
def table(
    name: Annotated[str, argument("hits|wounds", "Which table.")],
    shared: Shared,
    modifier: Annotated[str | None, flag("MODIFIERS", 'On the attack roll, such as +M or "+1 +1".')] = None,
    floor: Annotated[str | None, flag("LEVEL", "The attack's fixed value, or none. Default: Poor.")] = None,
    attack: Annotated[str | None, flag("LEVEL", "wounds: the attacker's skill. Default: Fair.")] = None,
    evasion: Annotated[str | None, flag("LEVEL", "wounds: the target's Evasion. Default: Fair.")] = None,
    durability: Annotated[str | None, flag("LEVEL", "wounds: the target's. Default: Standard.")] = None,
    points: Annotated[str | None, flag("USE", "wounds: spare Effect Points go on damage, or are unspent.")] = None,
    per: Annotated[str | None, flag("attack|hit", "wounds: whether misses count. Default: attack.")] = None,
    assume: Annotated[list[str] | None, flag("NAME=VALUE", "Change any assumption that the table prints.")] = None,
) -> "ww.Result":
    """The exact odds of one attack, for every pair of levels or of weapon and armor."""
    flags = {"modifier": modifier, "floor": floor, "attack": attack, "evasion": evasion}
    flags |= {"durability": durability, "points": points, "per": per}
    assumed = assignments(assume or [], "--assume")
    for key, value in flags.items():
        if value is not None and assumed.setdefault(key, value) != value:
            raise Refusal(f"--{key} and --assume {key} disagree. Keep one.")
    return ww.table(name, assume=assumed, **shared)
