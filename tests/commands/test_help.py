"""What Typer makes of our commands, which has changed from one of its versions to the next."""

import re

import pytest
from program import refusal, text

from worldwalker_sim.cli.app import COMMANDS


@pytest.mark.parametrize("name", [command.__name__ for command in COMMANDS])
def test_help_is_free_of_markup_and_python(name):
    shown = text(name, "--help")
    assert shown.startswith(f"Usage: worldwalker {name} [OPTIONS]")
    assert not re.search(r"[{}]", shown.partition("\n")[0])
    assert not re.search(r"\\\[|<(list|str|int|bool)", shown)


def test_arguments_are_named_and_explained():
    shown = text("odds", "--help")
    assert shown.startswith("Usage: worldwalker odds [OPTIONS] ROLL...\n")
    assert "One or more rolls" in shown
    assert text("compare", "--help").startswith("Usage: worldwalker compare [OPTIONS] WHAT [FILE]\n")


@pytest.mark.parametrize("name", ["duel", "table", "check", "diff"])
def test_a_missing_argument_is_refused(name):
    assert "Missing argument" in refusal(name)
