"""`serve`."""

from typing import Annotated

import typer

import worldwalker_sim as ww
from worldwalker_sim.cli import terminal
from worldwalker_sim.cli.options import argument, flag
from worldwalker_sim.cli.sharing import command


@command(output=())
def serve(
    folder: Annotated[str, argument("[FOLDER]", "Where your scenarios are kept. Default: this folder.")] = ".",
    port: Annotated[str | None, flag("N", "Default: 8420. With 0, any that is free.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
) -> None:
    """Open a page on which to do it all by clicking.

    It runs on this computer alone, until Ctrl-C.
    """

    def announce(address: str) -> None:
        terminal.show(f"The page is at {address}\n")
        terminal.say("Leave this window open while you use it. Ctrl-C stops it, and keeps what you have not saved.")

    ww.serve(folder, port=port, browser=not no_browser, on_ready=announce)
