"""What every command shares: its common flags, the progress bar, its output and its exit status.

    @command(options.RUN, options.SCENARIO)
    def duel(file: options.File, shared: Shared) -> "ww.Result":
        '''Who wins, how fast, and how hurt?'''
        return ww.duel(file, **shared)

`shared` holds those flags of the named groups that the user gave, read and checked: `fights` (int), `precision`
(percentage points), `exact`, `seed`, `workers`, `set` (as typed), `with_` (paths) and so on. The command's own
parameters are ordinary Typer ones. Its Result is printed, saved and plotted as the `output` flags ask, and the page's
`status` is the exit status. A command that writes for itself takes `output=()` and returns None. A Refusal is printed
and ends with status 2. Long work shows its progress by calling `engine.progress.report`.
"""

import inspect
from collections.abc import Callable
from typing import Any

import typer

import worldwalker_sim as ww
from worldwalker_sim.cli import options, terminal
from worldwalker_sim.errors import Refusal

Shared = dict[str, Any]
Body = Callable[..., "ww.Result | None"]
Command = Callable[..., None]

REFUSED, INTERRUPTED = 2, 130


def command(*groups: options.Flags, output: options.Flags = options.OUTPUT) -> Callable[[Body], Command]:
    """Make a function a command, with these groups of flags added to its own parameters. `app.COMMANDS` lists them."""
    flags = sum(groups, ())

    def wrap(body: Body) -> Command:
        def run(**given: Any) -> None:
            try:
                status = _carry_out(body, given, flags, output)
            except Refusal as refusal:
                terminal.say(f"Error: {refusal}")
                status = REFUSED
            except MemoryError:
                terminal.say("Error: The computer ran out of memory. Try fewer --workers, or a smaller fight.")
                status = REFUSED
            except KeyboardInterrupt:
                terminal.say("Stopped.")
                status = INTERRUPTED
            raise typer.Exit(status)

        own = [parameter for parameter in inspect.signature(body).parameters.values() if parameter.name != "shared"]
        signature = inspect.Signature([*own, *flags, *output])
        vars(run)["__signature__"] = signature
        run.__annotations__ = {key: parameter.annotation for key, parameter in signature.parameters.items()}
        run.__name__, run.__doc__ = body.__name__.rstrip("_"), body.__doc__
        return run

    return wrap


def _carry_out(body: Body, given: dict[str, Any], flags: options.Flags, output: options.Flags) -> int:
    from worldwalker_sim.cli.destination import Destination
    from worldwalker_sim.scenario import overwriting

    wanted = {flag.name: given.pop(flag.name) for flag in output}
    destination = Destination(given.values(), **wanted)
    shared = {flag.name: given.pop(flag.name) for flag in flags}
    if shared:
        given["shared"] = _read(shared)
    # A command that plays no fights may be waiting for something to be pasted.
    with overwriting.writing(destination.files), terminal.progress_bar(wanted="workers" in shared):
        result = body(**given)
    if result is None:
        return 0
    destination.deliver(result)
    return result.page.status


def _read(flags: dict[str, Any]) -> Shared:
    from worldwalker_sim.analysis.effort import READERS

    shared = {flag: value for flag, value in flags.items() if value not in (None, False, [])}
    for flag, read in READERS.items():
        if flag in shared:
            shared[flag] = read(shared[flag])
    if "set" in shared:
        assignments(shared["set"], "--set")
    return shared


def assignments(texts: list[str], flag: str) -> dict[str, str]:
    """The paths and values of a repeated flag such as `--set Knight.weapon=Mace`."""
    from worldwalker_sim.scenario.names import quoted

    found: dict[str, str] = {}
    for text in texts:
        path, equals, value = (part.strip() for part in text.partition("="))
        if not (path and equals):
            raise Refusal(f"{flag} {quoted(text)} needs a path and a value, as in {flag} Knight.weapon=Mace.")
        if path in found and not path.endswith(("+", "-")):
            raise Refusal(f"{flag} names {quoted(path)} twice. Keep one.")
        found[path] = value
    return found
