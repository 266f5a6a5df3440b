"""`compare`, `sweep`, `tournament`, `tune`, `optimize`, `audit`, `check` and `diff`."""

from typing import Annotated

import typer

import worldwalker_sim as ww
from worldwalker_sim.cli import options
from worldwalker_sim.cli.options import argument, flag
from worldwalker_sim.cli.sharing import Shared, command

Entry = Annotated[str | None, flag("N", "Which of the file's questions of this kind. Default: 1.")]
For = Annotated[str | None, flag("NAME", "Whose chances count. Default: the first character.", "--for")]
Only = Annotated[list[str] | None, flag("NAMES", "Just these, with commas between. May be repeated.")]
Measure = Annotated[
    str | None, flag("NAME", "win (default), any_down, any_dead, draw, mean_rounds, ends_by_surrender and so on.")
]


@command(options.BALANCE, options.SCENARIO)
def compare(
    shared: Shared,
    what: Annotated[
        str | None,
        argument("WHAT", "weapons, armor, shields, abilities, items, rituals, effects, rules, changes and more."),
    ] = None,
    file: Annotated[str | None, argument("[FILE]", "A scenario. Without one, a panel of opponents.")] = None,
    for_: For = None,
    only: Only = None,
    pairs: Annotated[bool, typer.Option("--pairs", help="Which two come to more, or less, than their parts?")] = False,
    entry: Entry = None,
) -> "ww.Result":
    """Which option is best, and by how much?

    Plays until each change is within one point, unless given --fights, --precision or --exact.
    """
    return ww.compare(what, file, for_=for_, only=only, pairs=pairs, entry=entry, **shared)


@command(options.BALANCE, options.SCENARIO)
def sweep(
    shared: Shared,
    file: Annotated[str | None, argument("[FILE]", "A scenario. With --mirror it may be left out.")] = None,
    vary: Annotated[
        list[str] | None,
        flag(
            "PATH=VALUES",
            "As in Knight.melee=Fair..Superb; or, linked, Knight.armor+Raider.armor=all. May be repeated.",
        ),
    ] = None,
    measure: Measure = None,
    mirror: Annotated[str | None, flag("NAME", "Let this character fight a copy of itself.")] = None,
    entry: Entry = None,
) -> "ww.Result":
    """How do the odds move across a grid?

    Plays until each cell is within one point, unless given --fights, --precision or --exact.
    """
    return ww.sweep(file, vary, measure=measure, mirror=mirror, entry=entry, **shared)


@command(options.BALANCE, options.SCENARIO)
def tournament(
    shared: Shared,
    file: Annotated[str | None, argument("[FILE]", "A scenario or roster. Without one, the built-ins.")] = None,
    only: Only = None,
    entry: Entry = None,
) -> "ww.Result":
    """Who beats whom?"""
    return ww.tournament(file, only=only, entry=entry, **shared)


@command(options.BALANCE, options.SCENARIO)
def tune(
    shared: Shared,
    file: Annotated[str | None, argument("[FILE]", "A scenario. With --option it may be left out.")] = None,
    vary: Annotated[
        list[str] | None,
        flag("PATH[=VALUES]", "As in Bandit.count; several for a rating or claims. Default: the foes' number."),
    ] = None,
    target: Annotated[
        str | None,
        flag("TARGET", 'A rating; claims; a chance, 50% by default; "8 rounds"; with --option, "0.5 steps".'),
    ] = None,
    measure: Measure = None,
    option: Annotated[str | None, flag("NAME", "Tune what this ability or gear is worth.")] = None,
    for_: For = None,
    entry: Entry = None,
    save: Annotated[str | None, flag("FILE", "Save the change as a new file, for --with.")] = None,
) -> "ww.Result":
    """What must change to hit a target, or to pass my claims?"""
    return ww.tune(
        file, vary, target=target, measure=measure, option=option, for_=for_, entry=entry, save=save, **shared
    )


@command(options.BALANCE, options.SCENARIO)
def optimize(
    shared: Shared,
    file: Annotated[str | None, argument("[FILE]", "A scenario with a `budget`. Without foes, a panel.")] = None,
    for_: Annotated[str | None, flag("NAME", "Whose sheet to build on. Default: the first character.", "--for")] = None,
    metagame: Annotated[bool, typer.Option("--metagame", help="Let the best builds answer each other.")] = False,
) -> "ww.Result":
    """What is the strongest build within a budget?

    With every ability to choose from, it takes a few minutes. --fights 1000 makes it a rough search.
    """
    return ww.optimize(file, for_=for_, metagame=metagame, **shared)


@command(options.BALANCE, options.SCENARIO)
def audit(
    shared: Shared,
    file: Annotated[str | None, argument("[FILE]", "Your rules as they stand. Without it, the book's.")] = None,
    for_: Annotated[str | None, flag("NAME", "Who tries the options. Default: the panel's own.", "--for")] = None,
) -> "ww.Result":
    """What do these rules do to the whole game?

    With --with, it leads with what that file moved and what it broke. In Worldwalker it takes many minutes:
    --fights 200 makes a rough draft, and --set rehearse=no a quicker one. --out audit.html writes the whole report.
    """
    return ww.audit(file, for_=for_, **shared)


@command(options.BALANCE, options.SCENARIO)
def check(file: options.File, shared: Shared) -> "ww.Result":
    """Do my balance claims still hold?

    The exit status is 0 if all pass, 1 if one fails, and 3 if none fails but one is undecided.
    """
    return ww.check(file, **shared)


@command()
def diff(
    before: Annotated[str, argument("BEFORE", "A result saved as JSON.")],
    after: Annotated[str, argument("AFTER", "A later result of the same command.")],
) -> "ww.Result":
    """Which numbers really moved between two saved results?"""
    return ww.diff(before, after)
