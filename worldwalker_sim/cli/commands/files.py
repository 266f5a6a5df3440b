"""`validate`, `schema` and `import`."""

import json
import sys
from typing import Annotated

from worldwalker_sim.cli import options, terminal
from worldwalker_sim.cli.options import argument, flag
from worldwalker_sim.cli.sharing import Shared, command
from worldwalker_sim.errors import Refusal
from worldwalker_sim.user_paths import user_path

Out = Annotated[str | None, flag("FILE", "Write it to a file. Default: print it.")]


@command(options.SCENARIO, output=())
def validate(
    files: Annotated[list[str], argument("FILE...", "Scenarios, libraries or rosters.")],
    shared: Shared,
) -> None:
    """Check a file for mistakes, without running it."""
    from worldwalker_sim.api.files import validate

    refusals = []
    for file in files:
        try:
            checked = validate(file, **shared)
        except Refusal as refusal:
            refusals.append(str(refusal))
            continue
        terminal.show("\n  ".join([f"{file} is valid.", *checked.summary]) + "\n")
        for warning in checked.warnings:
            terminal.say(f"Warning: {warning}")
    if refusals:
        raise Refusal("\nError: ".join(refusals))


@command(options.RULESET, output=())
def schema(shared: Shared, out: Out = None) -> None:
    """The JSON Schema of scenario files, which gives editors completion."""
    from worldwalker_sim.api.files import schema

    _deliver(json.dumps(schema(**shared), indent=1, ensure_ascii=False) + "\n", out)


@command(options.WITH, options.RULESET, output=())
def import_(
    files: Annotated[list[str], argument("FILE...", "Pasted text, spreadsheets, or - to read standard input.")],
    shared: Shared,
    against: Annotated[list[str] | None, flag("FOES", 'Whom they fight, as in "Goblin x4".')] = None,
    out: Annotated[str | None, flag("FILE", "Write it to a new file. Default: print it.")] = None,
) -> None:
    """Make a scenario from stat blocks pasted from a forum, or from a spreadsheet."""
    from worldwalker_sim.api.files import import_stat_blocks
    from worldwalker_sim.report.files import check_new
    from worldwalker_sim.scenario.names import listed
    from worldwalker_sim.scenario.scalars import split_list
    from worldwalker_sim.scenario.text_files import ROSTER_ENDINGS

    out = None if out == "-" else out
    if out is not None:
        check_new(out)
    rosters = [user_path(file) for file in files if file.lower().endswith(ROSTER_ENDINGS)]
    posts = dict(_post(file) for file in files if user_path(file) not in rosters)
    foes = [foe for typed in against or () for foe in split_list(typed)]
    folder = user_path(out or "").parent
    written = import_stat_blocks(posts, rosters=rosters, against=foes, folder=folder, **shared)
    terminal.say(f"Imported {listed(written.names)}.")
    for note in written.notes:
        terminal.say(f"Note: {note}")
    if written.unread:
        terminal.say("\n  ".join(["Not understood, and left out:", *written.unread]))
    if out is not None:
        check_new(out)  # again, as pasting can take minutes
    _deliver(written.text, out)


def _post(file: str) -> tuple[str, str]:
    from worldwalker_sim.scenario.text_files import read_stream, read_text_file

    if file != "-":
        return file, read_text_file(user_path(file))
    if sys.stdin is None:
        raise Refusal("There is no standard input to read. Name a file instead.")
    if sys.stdin.isatty():
        terminal.say("Paste the stat blocks, then press Ctrl-D on a new line (on Windows: Ctrl-Z, then Enter).")
    return "pasted text", read_stream(sys.stdin.buffer, "The pasted text")


def _deliver(text: str, out: str | None) -> None:
    from worldwalker_sim.report.files import write_whole

    if out is None or out == "-":
        terminal.show(text, data=True)
    else:
        write_whole(out, text)
        terminal.say(f"Wrote {out}")
