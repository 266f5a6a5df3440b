"""A few changed values as a file of their own, for `--with`."""

from collections.abc import Iterable
from typing import Any

from worldwalker_sim.scenario.everyone import EVERYONE
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.tree import KeyPath


def overlay(scenario: Scenario, changed: Scenario, paths: Iterable[KeyPath]) -> dict[str, Any]:
    """What gives a scenario the values that a changed one has at these paths."""
    document: dict[str, Any] = {"ruleset": changed.ruleset.name}
    for path in (each for given in paths for each in ([given] if given[0] == EVERYONE else changed.for_each(given))):
        *groups, key = _replaced_whole(path)
        holder = document
        for group in groups:
            holder = holder.setdefault(str(group), {})
        value = changed.written((*groups, key))
        holder[str(key)] = "none" if value is None else value
    # Where both sides had a character, to change one side's gives it a sheet and a name of its own.
    if new := {name: sheet for name, sheet in changed.stated["characters"].items() if name not in scenario.characters}:
        document["characters"] = document.get("characters", {}) | new
        document |= {key: changed.stated[key] for key in ("sides", "day") if key in changed.stated}
    return document


def _replaced_whole(path: KeyPath) -> KeyPath:
    """A later file cannot change part of a list, nor of who fights whom. A key of a sheet may be a bare name."""
    most = {"sides": 1, "day": 1, EVERYONE: 2, "characters": 3}.get(str(path[0]), len(path))
    return path[: min([most, *(at for at, key in enumerate(path) if isinstance(key, int))])]
