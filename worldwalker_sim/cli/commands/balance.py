"""`compare`, `sweep`, `tournament`, `tune`, `check` and `diff`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from worldwalker_sim.cli import options
from worldwalker_sim.cli.sharing import Shared, command

if TYPE_CHECKING:
    from worldwalker_sim.api.result import Result


def _option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text, show_default=False)


def _argument(metavar: str, text: str) -> Any:
    return typer.Argument(metavar=metavar, help=text, show_default=False)


Store = Annotated[str | None, _option("--store", "FOLDER", "Where finished work is kept, or `none`.")]
Scheduler = Annotated[str | None, _option("--scheduler", "ADDRESS", "Run on the Dask cluster at this address.")]
Entry = Annotated[str | None, _option("--entry", "N", "Which of the file's questions of this kind. Default: 1.")]
For = Annotated[str | None, _option("--for", "NAME", "Whose chances count. Default: the first character.")]
Only = Annotated[list[str] | None, _option("--only", "NAMES", "Just these, with commas between. May be repeated.")]
Measure = Annotated[
    str | None,
    _option("--measure", "NAME", "win (default), draw, stalemate, any_down, any_down_at_end, any_dead or all_down."),
]


@command(options.RUN, options.SCENARIO)
def compare(
    shared: Shared,
    what: Annotated[
        str | None,
        _argument("WHAT", "weapons, armor, shields, abilities, items, strategies, advancement, rules or changes."),
    ] = None,
    file: Annotated[str | None, _argument("[FILE]", "A scenario. Without one, a panel of opponents.")] = None,
    for_: For = None,
    only: Only = None,
    pairs: Annotated[bool, typer.Option("--pairs", help="Which two come to more, or less, than their parts?")] = False,
    entry: Entry = None,
    store: Store = None,
    scheduler: Scheduler = None,
) -> "Result":
    """Which option is best, and by how much?

    Plays until each change is within one point, unless given --fights, --precision or --exact.
    """
    from worldwalker_sim.api import balance

    return balance.compare(
        what, file, for_=for_, only=only, pairs=pairs, entry=entry, store=store, scheduler=scheduler, **shared
    )


@command(options.RUN, options.SCENARIO)
def sweep(
    file: options.File,
    shared: Shared,
    vary: Annotated[
        list[str] | None,
        _option("--vary", "PATH=VALUES", "As in Knight.melee=Fair..Superb or Raider.armor=all. May be repeated."),
    ] = None,
    measure: Measure = None,
    entry: Entry = None,
    store: Store = None,
    scheduler: Scheduler = None,
) -> "Result":
    """How do the odds move across a grid?

    Plays until each cell is within one point, unless given --fights, --precision or --exact.
    """
    from worldwalker_sim.api import balance

    return balance.sweep(file, vary, measure=measure, entry=entry, store=store, scheduler=scheduler, **shared)


@command(options.RUN, options.SCENARIO)
def tournament(
    shared: Shared,
    file: Annotated[str | None, _argument("[FILE]", "A scenario or roster. Without one, the built-ins.")] = None,
    only: Only = None,
    entry: Entry = None,
    store: Store = None,
    scheduler: Scheduler = None,
) -> "Result":
    """Who beats whom?"""
    from worldwalker_sim.api import balance

    return balance.tournament(file, only=only, entry=entry, store=store, scheduler=scheduler, **shared)


@command(options.RUN, options.SCENARIO)
def tune(
    shared: Shared,
    file: Annotated[str | None, _argument("[FILE]", "A scenario. With --option it may be left out.")] = None,
    vary: Annotated[
        list[str] | None,
        _option("--vary", "PATH[=VALUES]", "As in Bandit.count. Default: the foes' number, or a lone foe's skill."),
    ] = None,
    target: Annotated[
        str | None, _option("--target", "AMOUNT", 'A chance, 50% by default; with --option, "0.5 steps" or "5 points".')
    ] = None,
    measure: Measure = None,
    option: Annotated[str | None, _option("--option", "NAME", "Tune what this ability or gear is worth.")] = None,
    for_: For = None,
    entry: Entry = None,
    store: Store = None,
    scheduler: Scheduler = None,
) -> "Result":
    """What must change for this fight to hit a target?"""
    from worldwalker_sim.api import balance

    asked: dict[str, Any] = {"target": target, "measure": measure, "option": option, "for_": for_, "entry": entry}
    return balance.tune(file, vary, **asked, store=store, scheduler=scheduler, **shared)


@command(options.RUN, options.SCENARIO)
def check(file: options.File, shared: Shared, store: Store = None, scheduler: Scheduler = None) -> "Result":
    """Do my balance claims still hold?

    The exit status is 0 if all pass, 1 if one fails, and 3 if none fails but one is undecided.
    """
    from worldwalker_sim.api import balance

    return balance.check(file, store=store, scheduler=scheduler, **shared)


@command()
def diff(
    before: Annotated[str, _argument("BEFORE", "A result saved as JSON.")],
    after: Annotated[str, _argument("AFTER", "A later result of the same command.")],
) -> "Result":
    """Which numbers really moved between two saved results?"""
    from worldwalker_sim.api import balance

    return balance.diff(before, after)
