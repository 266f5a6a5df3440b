"""The flags that commands share, in groups. A flag's value reaches the API under the same name."""

from inspect import Parameter
from typing import Annotated, Any

import typer

from worldwalker_sim.rulesets import DEFAULT, NAMES
from worldwalker_sim.scenario.names import listed

Flags = tuple[Parameter, ...]

File = Annotated[str, typer.Argument(metavar="FILE", help="A scenario file.", show_default=False)]
_GAMES = listed([f"{DEFAULT} (the default)", *NAMES[1:]], "or") + "."


def _flag(name: str, kind: Any, metavar: str | None, text: str, default: Any = None) -> Flags:
    option = typer.Option(f"--{name.rstrip('_')}", metavar=metavar, help=text, show_default=False)
    return (Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]),)


FIGHTS = _flag("fights", str | None, "N", "How many fights to play: 50000, 1e6 or 1M.")
PRECISION = _flag("precision", str | None, "P", "Play until the 95% interval is within P percentage points.")
EXACT = _flag("exact", bool, None, "Work the odds out exactly, if the fight is small enough.", default=False)
SEED = _flag("seed", str | None, "N", "The same seed gives the same fights. Default: 0.")
WORKERS = _flag("workers", str | None, "N", "How many cores to use. Default: all of them.")
STORE = _flag("store", str | None, "FOLDER", "Where finished work is kept, or `none`.")
SCHEDULER = _flag("scheduler", str | None, "ADDRESS", "Run on the Dask cluster at this address.")
SET = _flag("set", list[str] | None, "PATH=VALUE", "Change one value, as in Knight.weapon=Mace. May be repeated.")
WITH = _flag("with_", list[str] | None, "FILE", "Add a file of changes or homebrew. May be repeated.")
RULESET = _flag("ruleset", str | None, "GAME", _GAMES)
FORMAT = _flag("format", str | None, "FORMAT", "table (the default), json, csv, markdown, bbcode or html.")
OUT = _flag("out", str | None, "FILE", "Write the result to a file. Its ending picks the format.")
PLOT = _flag("plot", str | None, "FILE", "Draw the chart as a .png, .svg or .pdf file.")
THEME = _flag("theme", str | None, "THEME", "The chart's look: light (the default), dark or print.")

RUN = FIGHTS + PRECISION + EXACT + SEED + WORKERS
BALANCE = STORE + SCHEDULER + RUN
SCENARIO = SET + WITH + RULESET
TEXT = FORMAT + OUT
OUTPUT = TEXT + PLOT + THEME
