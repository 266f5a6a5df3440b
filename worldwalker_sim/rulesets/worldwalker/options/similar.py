"""Which built-in entry another is like, judged by its rules and never by its name."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from worldwalker_sim.rulesets.contract.data_files import data_file
from ..abilities.catalogue import Catalogue
from ..model.abilities import Entry
from .cues import Cues

#: Two entries are alike if they have this share of their cues in common.
ALIKE = 0.75


@cache
def _built_in(name: str) -> Cues:
    return Cues(Catalogue().entries(None)[name].take())


def adjustment(entry: Entry) -> Mapping[str, Any]:
    """The row of `like` in `data/settings.yaml` for the entry that this is most like, if it is like any."""
    rows: Mapping[str, Mapping[str, Any]] = data_file("worldwalker", "settings")["like"]
    if entry.is_built_in:
        return rows.get(entry.name, {})
    own = Cues(entry.take()).every
    share, nearest = _nearest(own)
    if share < ALIKE or nearest not in rows:
        return {}
    # In an entry that lacks part of what the other does, the side effect may be the whole point.
    return {**rows[nearest], **({} if own.issuperset(_built_in(nearest).plain) else {"without": []})}


def is_in_catalogue(entry: Entry) -> bool:
    """Whether it is a built-in entry, or one but for its name and numbers."""
    return entry.is_built_in or _nearest(Cues(entry.take()).every)[0] == 1


def _nearest(own: frozenset[str]) -> tuple[float, str]:
    others = {name: _built_in(name).every for name in Catalogue().entries(None)}
    return max((len(own & cues) / len(own | cues), name) for name, cues in others.items() if cues)
