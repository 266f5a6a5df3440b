"""One fight, told as it is played."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from worldwalker_sim.engine.batch import OPEN, Who
from worldwalker_sim.engine.values import one

Board = dict[str, tuple[int, int]]
"""The square of each combatant on the field."""


@dataclass
class Story:
    names: Sequence[str]
    lines: list[tuple[int, str]] = field(default_factory=list)
    """The round (0 is before the first) and what happened. A line that starts with spaces is a detail of the last."""
    boards: dict[int, Board] = field(default_factory=dict)
    """Where everyone stood as each round began, in games with a grid."""
    round: int = 0
    result: int = OPEN

    def tell(self, text: str, parts: Sequence[Any]) -> None:
        self.lines.append((self.round, text.format(*map(self._word, parts))))

    def _word(self, part: Any) -> Any:
        part = part() if callable(part) else part
        return self.names[one(part.index)] if isinstance(part, Who) else one(part)
