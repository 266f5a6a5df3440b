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
from typing import Any, TypeVar

import typer

import worldwalker_sim as ww
from worldwalker_sim.cli import options, terminal
from worldwalker_sim.errors import Refusal

Shared = dict[str, Any]
Body = TypeVar("Body", bound=Callable[..., "ww.Result | None"])

REFUSED, INTERRUPTED = 2, 130
COMMANDS: dict[str, Callable[..., None]] = {}


def command(
    *groups: options.Flags, name: str | None = None, output: options.Flags = options.OUTPUT
) -> Callable[[Body], Body]:
    """Register a function as the command of its name, with these groups of flags added to its own parameters."""
    flags = [flag for group in groups for flag in group]

    def register(body: Body) -> Body:
        parameters = inspect.signature(body).parameters

        def run(**given: Any) -> None:
            try:
                status = _carry_out(body, given, [flag.name for flag in flags], [flag.name for flag in output])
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

        own = [parameter for parameter in parameters.values() if parameter.name != "shared"]
        signature = inspect.Signature([*own, *flags, *output])
        vars(run)["__signature__"] = signature
        run.__annotations__ = {key: parameter.annotation for key, parameter in signature.parameters.items()}
        run.__doc__ = body.__doc__
        COMMANDS[name or body.__name__.rstrip("_")] = run
        return body

    return register


def _carry_out(
    body: Callable[..., "ww.Result | None"], given: dict[str, Any], flags: list[str], output: list[str]
) -> int:
    from worldwalker_sim.cli.destination import Destination
    from worldwalker_sim.scenario import overwriting

    wanted = {flag: given.pop(flag) for flag in output}
    destination = Destination.checked(inputs=list(given.values()), **wanted)
    shared = _read({flag: given.pop(flag) for flag in flags})
    if "shared" in inspect.signature(body).parameters:
        given["shared"] = shared
    # A command that plays no fights may be waiting for something to be pasted.
    with overwriting.writing(destination.files), terminal.progress_bar(wanted="workers" in flags):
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
