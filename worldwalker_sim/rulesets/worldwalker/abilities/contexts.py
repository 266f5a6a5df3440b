"""The contexts that only abilities have."""

from worldwalker_sim.engine.values import Values
from ..rules.context import Inner
from ..rules.happenings import Viewpoint
from .index import OwnedRule


class Use(Viewpoint):
    """A rule that has been paid for, and is doing what it does."""

    owned: OwnedRule
    triggered: bool
    """False for an action."""
    paid: Values

    def __init__(self, view: Viewpoint, owned: OwnedRule, triggered: bool, paid: Values) -> None:
        self._fill(view.rows, view, view, {"owned": owned, "triggered": triggered, "paid": paid})


class Burst(Inner):
    """The verb `each`, going from one victim to the next."""

    x: Values
    """With `y`, its centre."""
    y: Values
    reached: Values = 0
    is_aisle: bool = False


class NewMark(Inner):
    tags: frozenset[str]
