"""The commands that play no fight: `odds`, `table`, `list`, `show` and `new`."""

from typing import Annotated

import typer

import worldwalker_sim as ww
from worldwalker_sim.cli import options, terminal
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
    name: Annotated[str, argument("hits|wounds", "Which table. Terra Incognita has shots too.")],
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


_KINDS = "abilities, items, rituals, effects, weapons, armor, shields, cover, characters, maps, rules or tactics."


@command(options.SCENARIO, output=options.TEXT)
def list_(
    kind: Annotated[str, argument("KIND", _KINDS)],
    shared: Shared,
    tag: Annotated[list[str] | None, flag("TAG", "Only the characters with this tag, such as undead.")] = None,
) -> "ww.Result":
    """What is built in?"""
    return ww.built_in(kind, tag=tag or (), **shared)


@command(options.SCENARIO, output=options.FORMAT)
def show(name: Annotated[list[str], argument("NAME", "Any name that `list` gives.")], shared: Shared) -> "ww.Result":
    """That built-in, as YAML to copy and edit."""
    return ww.show(" ".join(name), **shared)


@command(options.RULESET, output=())
def new(
    shared: Shared,
    file: Annotated[str | None, argument("[FILE]", "Where to write it. Default: print it.")] = None,
    party: Annotated[bool, typer.Option("--party", help="Write just a party, to keep from week to week.")] = False,
) -> None:
    """Write a commented starter scenario, or a party."""
    from worldwalker_sim.api.lookups import starter
    from worldwalker_sim.report.files import check_new, write_whole

    text = starter(party=party, **shared)
    if file is None:
        terminal.show(text, data=True)
        return
    check_new(file)
    write_whole(file, text.encode())
    then = f'build "{file}" --rating Hard' if party else f'duel "{file}"'
    terminal.say(f"Wrote {file}. Edit it, then run: worldwalker {then}")
