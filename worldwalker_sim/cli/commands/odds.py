"""`odds` and `table`."""

from typing import Annotated, Any

import typer

import worldwalker_sim as ww
from worldwalker_sim.cli import options
from worldwalker_sim.cli.sharing import Shared, assignments, command
from worldwalker_sim.errors import Refusal


def _assumed(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


@command(options.SCENARIO)
def odds(
    rolls: Annotated[list[str], typer.Argument(metavar="ROLL...", help="One or more rolls, each in quotes.")],
    shared: Shared,
) -> "ww.Result":
    """What are the odds of this roll?

    Try "4dF+M", "Great vs Good", "Good +M +1 vs Fair (Poor)", "1d8+1" or "4dF-4dF". Several stand side by side.
    """
    return ww.odds(*rolls, **shared)


@command(options.SCENARIO)
def table(
    name: Annotated[str, typer.Argument(metavar="hits|wounds", help="Which table.", show_default=False)],
    shared: Shared,
    modifier: Annotated[str | None, _assumed("MODIFIERS", 'On the attack roll, such as +M or "+1 +1".')] = None,
    floor: Annotated[str | None, _assumed("LEVEL", "The attack's fixed value, or none. Default: Poor.")] = None,
    attack: Annotated[str | None, _assumed("LEVEL", "wounds: the attacker's skill. Default: Fair.")] = None,
    evasion: Annotated[str | None, _assumed("LEVEL", "wounds: the target's Evasion. Default: Fair.")] = None,
    durability: Annotated[str | None, _assumed("LEVEL", "wounds: the target's. Default: Standard.")] = None,
    points: Annotated[str | None, _assumed("USE", "wounds: spare Effect Points go on damage, or are unspent.")] = None,
    per: Annotated[str | None, _assumed("attack|hit", "wounds: whether misses count. Default: attack.")] = None,
    assume: Annotated[list[str] | None, _assumed("NAME=VALUE", "Change any assumption that the table prints.")] = None,
) -> "ww.Result":
    """The exact odds of one attack, for every pair of levels or of weapon and armor."""
    flags = {"modifier": modifier, "floor": floor, "attack": attack, "evasion": evasion}
    flags |= {"durability": durability, "points": points, "per": per}
    assumed = assignments(assume or [], "--assume")
    for key, value in flags.items():
        if value is not None and assumed.setdefault(key, value) != value:
            raise Refusal(f"--{key} and --assume {key} disagree. Keep one.")
    return ww.table(name, assume=assumed, **shared)
