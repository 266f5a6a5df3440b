"""The words of homebrew, to look up while writing it. docs/vocabulary.md has the details of each."""

from collections.abc import Mapping
from typing import Any

from ..abilities import facts
from ..abilities.verbs import VERBS
from ..model import hook_points


def vocabulary() -> dict[str, Mapping[str, str]]:
    known: dict[str, Mapping[str, facts.Fact[Any]]] = {"me.": facts.PERSON, "weapon.": facts.WEAPON, "": facts.OTHERS}
    return {
        "Modifies": {name: point.about for name, point in hook_points.STATS.items()},
        "On": {name: point.about for name, point in hook_points.EVENTS.items()},
        "Do": {name: verb.about for name, verb in sorted(VERBS.items())},
        "If, use and by": {whose + name: fact.about for whose, among in known.items() for name, fact in among.items()},
        "Grants": hook_points.SWITCHES,
    }
