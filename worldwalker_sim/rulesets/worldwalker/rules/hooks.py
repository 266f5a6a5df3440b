"""What the rules ask of abilities. `model/hook_points.py` lists the events, figures and switches by name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol, TypeVar

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values
from ..model.abilities import Rule

Where = TypeVar("Where", contravariant=True)
"""The context, which is a parameter only because a context holds the hooks."""


class Hooks(Protocol[Where]):
    """In each, `who` is the combatant whose rules are asked, and `foe` the one that it is dealing with."""

    is_empty: bool

    def listens(self, *points: str) -> bool:
        """Whether anyone has a rule on these events, figures or switches, to skip what only leads to it."""

    def fire(self, event: str, s: Where, who: Who, foe: Who | None = None, costing: bool | None = None) -> None:
        """Run the triggers on an event. With `costing`, only those that cost something, or only those that do not."""

    def watches_path(self, s: Where, mover: Who) -> Values:
        """Where anyone has a rule that is asked at each step of this one's moves."""

    def grants(self, switch: str, s: Where, who: Who, foe: Who | None = None) -> Values: ...

    def may_grant(self, switch: str, who: Who) -> Values:
        """Where it has a rule that grants the switch against anyone, to save asking of each."""

    def cause(self, switch: str, s: Where, who: Who) -> tuple[Who, Values]:
        """The foe whose mark grants it a switch, and where there is one."""

    def total(self, figure: str, s: Where, who: Who, foe: Who | None = None) -> Values: ...

    def highest(self, figure: str, s: Where, who: Who, foe: Who | None, otherwise: Values) -> Values: ...

    def modify(self, tags: Iterable[str], s: Where, who: Who, foe: Who | None) -> None:
        """Add to the coming roll whatever modifies rolls of these kinds."""

    def start_turn(self, s: Where) -> None: ...

    def end_turn(self, s: Where) -> None: ...

    def forget(self, s: Where, span: str) -> None:
        """Clear the marks and limits that end with the `encounter`, or with the `day`."""

    def fired(self, label: str, rule: Rule, who: Who, amount: Values = True) -> None:
        """Told whenever a rule takes effect, with who has it and what a modifier comes to. It must change nothing."""
