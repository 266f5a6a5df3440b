"""The flags that commands share, in groups. A flag's value reaches the API under the same name."""

from inspect import Parameter
from typing import Annotated, Any

import typer

from worldwalker_sim.rulesets import DEFAULT, NAMES
from worldwalker_sim.scenario.names import listed

Flags = tuple[Parameter, ...]

_GAMES = listed([f"{DEFAULT} (the default)", *NAMES[1:]], "or") + "."


def flag(metavar: str | None, text: str, *names: str) -> Any:
    """Without `names`, it is named after its parameter."""
    return typer.Option(*names, metavar=metavar, help=text, show_default=False)


def argument(metavar: str, text: str) -> Any:
    return typer.Argument(metavar=metavar, help=text, show_default=False)


def _shared(name: str, kind: Any, metavar: str | None, text: str, default: Any = None) -> Flags:
    annotation = Annotated[kind, flag(metavar, text, f"--{name.rstrip('_')}")]
    return (Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation),)


File = Annotated[str, argument("FILE", "A scenario file.")]

FIGHTS = _shared("fights", str | None, "N", "How many fights to play: 50000, 1e6 or 1M.")
PRECISION = _shared("precision", str | None, "P", "Play until the 95% interval is within P percentage points.")
EXACT = _shared("exact", bool, None, "Work the odds out exactly, if the fight is small enough.", default=False)
SEED = _shared("seed", str | None, "N", "The same seed gives the same fights. Default: 0.")
WORKERS = _shared("workers", str | None, "N", "How many cores to use. Default: all of them.")
ENGINE = _shared("engine", str | None, "ENGINE", "auto (the default), numpy or compiled. It changes only the speed.")
STORE = _shared("store", str | None, "FOLDER", "Where finished work is kept, or `none`.")
SCHEDULER = _shared("scheduler", str | None, "ADDRESS", "Run on the Dask cluster at this address.")
SET = _shared("set", list[str] | None, "PATH=VALUE", "Change one value, as in Knight.weapon=Mace. May be repeated.")
WITH = _shared("with_", list[str] | None, "FILE", "Add a file of changes or homebrew. May be repeated.")
RULESET = _shared("ruleset", str | None, "GAME", _GAMES)
FORMAT = _shared(
    "format",
    str | None,
    "FORMAT",
    "table (the default), json, csv, markdown, bbcode, code (for chat), bbcode-code or html.",
)
OUT = _shared("out", str | None, "FILE", "Write the result to a file. Its ending picks the format.")
PLOT = _shared("plot", str | None, "FILE", "Draw the chart as a .png, .svg or .pdf file.")
THEME = _shared("theme", str | None, "THEME", "The chart's look: light (the default), dark or print.")
TITLE = _shared("title", str | None, "TEXT", "Your own title, for the chart and the page.")
SIZE = _shared("size", str | None, "SIZE", "The chart's width, or width and height: 3.3in, 85x60mm or 1200x800px.")
FONT = _shared("font", str | None, "FONT", "The chart's font: an installed family, or a .ttf or .otf file.")

RUN = FIGHTS + PRECISION + EXACT + SEED + WORKERS + ENGINE
BALANCE = STORE + SCHEDULER + RUN
SCENARIO = SET + WITH + RULESET
TEXT = FORMAT + OUT
OUTPUT = TEXT + PLOT + THEME + TITLE + SIZE + FONT
