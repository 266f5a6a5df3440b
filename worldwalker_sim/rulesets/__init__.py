"""The games. Each is one folder, found by name and imported only when it is asked for."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from worldwalker_sim.scenario.names import find

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.contract.ruleset import Ruleset

NAMES = ("worldwalker", "terra-incognita", "gods-and-monsters")
DEFAULT = NAMES[0]


def find_ruleset(name: str = DEFAULT) -> Ruleset:
    """The game of that name, in any spelling."""
    folder = find(name, NAMES, "ruleset", {"Worldwalker Fudge": DEFAULT}).replace("-", "_")
    found: Ruleset = import_module(f"{__name__}.{folder}").RULESET
    return found
