"""The `worldwalker` program."""

import os
import re
from itertools import pairwise
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand

from worldwalker_sim.cli import terminal
from worldwalker_sim.cli.commands import balance, fights, files, gm, lookups, page
from worldwalker_sim.engine import memory
from worldwalker_sim.version import __version__

#: As `--help` lists them.
COMMANDS = (
    page.serve,
    *(fights.duel, fights.encounter, gm.build, gm.handout, fights.replay, lookups.odds, lookups.table),
    *(balance.compare, balance.sweep, balance.tournament, balance.tune, balance.optimize, balance.audit),
    *(balance.check, balance.diff),
    *(
        fights.solve,
        fights.report,
        lookups.new,
        lookups.list_,
        lookups.show,
        files.validate,
        files.import_,
        files.schema,
    ),
)
EPILOG = 'Try: worldwalker serve, or worldwalker duel "Armored Fighter" "Unstoppable Berserker"'
_NEGATIVE_ROLL = re.compile(r"-(?:[\s\d]|d\s*[\df%])", re.IGNORECASE)


class _Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        """Without the Python types that Typer prints beside arguments."""
        return re.sub(r"<(list\[)?str\]?>", lambda found: " " * len(found[0]), super().get_help(ctx))

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Arguments as we name them, without the braces and dots that Typer adds."""
        arguments = (argument for argument in self.params if isinstance(argument, TyperArgument))
        return ["[OPTIONS]", *(argument.metavar or str(argument.name).upper() for argument in arguments)]


class _OddsCommand(_Command):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """A space goes before a roll that starts with a minus sign, so that it is not taken for a flag."""
        valued = {name for flag in self.params if not getattr(flag, "is_flag", True) for name in flag.opts}
        pairs = pairwise(["", *args])
        spaced = [f" {word}" if _NEGATIVE_ROLL.match(word) and before not in valued else word for before, word in pairs]
        return super().parse_args(ctx, spaced)


def _version(wanted: bool) -> None:
    if wanted:
        terminal.show(f"worldwalker {__version__}\n")
        raise typer.Exit


def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Combat odds and balance for Worldwalker Fudge, Terra Incognita and Gods & Monsters."""


# Plain help starts faster than Rich's, and fits any terminal.
app = typer.Typer(
    name="worldwalker",
    callback=_program,
    epilog=EPILOG,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
)
for command in COMMANDS:
    summary = (command.__doc__ or "").partition("\n")[0]
    app.command(cls=_OddsCommand if command is lookups.odds else _Command, short_help=summary)(command)


def main() -> None:
    # Nothing here gains from numpy's own threads, which only slow its start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    memory.keep_when_freed()
    memory.collect_seldom()
    terminal.prepare()
    app(prog_name="worldwalker", windows_expand_args=False)
