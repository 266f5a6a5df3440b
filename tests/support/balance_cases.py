"""The reference fights, and their known odds, for the balance tests."""

import json
from pathlib import Path

REFERENCE = Path(__file__).parent.parent / "reference"
#: Veteran (Good) against Recruit (Fair), both with swords. At equal skill it is a mirror match, so exactly even.
ONE_LEVEL = REFERENCE / "one-level.yaml"
BASELINE = REFERENCE / "baseline.yaml"
TERRA = REFERENCE / "terra-incognita.yaml"
GODS = REFERENCE / "gods-and-monsters.yaml"
EXPECTED = json.loads((REFERENCE / "expected.json").read_text())
VETERAN = EXPECTED["one-level"]["win"]["Veteran"]
HERE = {"workers": 1, "store": "none"}
QUICK = {**HERE, "fights": 2_000}


def by(result, key="option"):
    return {row[key]: row for row in result["rows"]}


def swordsmen(**levels):
    """A scenario of plain swordsmen, each named for an argument and with that melee skill."""
    sheets = {name: {"melee": level, "weapon": "Sword", "tactics": "plain"} for name, level in levels.items()}
    return {"characters": sheets}
