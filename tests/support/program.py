"""Running the `worldwalker` program in tests: in this process for speed, or in one of its own."""

import json
import sys
from pathlib import Path

from typer.testing import CliRunner

from worldwalker_sim.cli.app import app

ROOT = Path(__file__).resolve().parents[2]
REFERENCE = ROOT / "tests" / "reference"
BASELINE = REFERENCE / "baseline.yaml"
PROGRAM = [sys.executable, "-m", "worldwalker_sim"]


def run(*arguments):
    """The result has `exit_code`, `stdout` and `stderr`. An error that would be a traceback is raised."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, env={"COLUMNS": "100"})


def text(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def data(*arguments):
    return json.loads(text(*arguments, "--format", "json"))


def refusal(*arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def brawl(guards=2, bandits=3, tactics="plain"):
    return {
        "characters": {
            "Guard": {"melee": "Great", "weapon": "Sword", "armor": "Light Rigid", "tactics": tactics},
            "Bandit": {"melee": "Good", "weapon": "Short Sword", "tactics": tactics},
        },
        "sides": {"Party": [f"Guard x{guards}"], "Foes": [f"Bandit x{bandits}"]},
        "distance": 2,
    }
