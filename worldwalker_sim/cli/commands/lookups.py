"""`list`, `show` and `new`."""

from typing import Annotated

import worldwalker_sim as ww
from worldwalker_sim.cli import options, terminal
from worldwalker_sim.cli.options import argument
from worldwalker_sim.cli.sharing import Shared, command

_KINDS = "abilities, items, rituals, weapons, armor, shields, cover, characters, rules or tactics."


@command(options.SCENARIO, output=options.TEXT)
def list_(kind: Annotated[str, argument("KIND", _KINDS)], shared: Shared) -> "ww.Result":
    """What is built in?"""
    return ww.built_in(kind, **shared)


@command(options.SCENARIO, output=options.FORMAT)
def show(name: Annotated[list[str], argument("NAME", "Any name that `list` gives.")], shared: Shared) -> "ww.Result":
    """That built-in, as YAML to copy and edit."""
    return ww.show(" ".join(name), **shared)


@command(options.RULESET, output=())
def new(
    shared: Shared,
    file: Annotated[str | None, argument("[FILE]", "Where to write it. Default: print it.")] = None,
) -> None:
    """Write a commented starter scenario."""
    from worldwalker_sim.api.lookups import starter
    from worldwalker_sim.report.files import check_new, write_whole

    text = starter(**shared)
    if file is None:
        terminal.show(text, data=True)
        return
    check_new(file)
    write_whole(file, text.encode())
    terminal.say(f'Wrote {file}. Edit it, then run: worldwalker duel "{file}"')
