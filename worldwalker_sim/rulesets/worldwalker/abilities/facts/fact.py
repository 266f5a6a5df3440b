"""One thing that a condition can ask."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from worldwalker_sim.engine.values import Values


class Fact(NamedTuple):
    about: str
    read: Callable[..., Values]
    needs: str = ""
    """What the moment must know."""
    takes: str = ""
    """What goes in its brackets: `word`, `mark`, or `number` once or twice."""
