"""The contexts that only abilities have."""

from collections.abc import Sequence

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values
from ..model.abilities import Deed
from ..rules.context import Inner
from ..rules.happenings import Viewpoint
from ..rules.several import Several
from .owned_rule import OwnedRule


class Use(Viewpoint):
    """A rule that has been paid for, and is doing what it does."""

    owned: OwnedRule
    triggered: bool
    """False for an action."""
    paid: Values

    def __init__(self, view: Viewpoint, owned: OwnedRule, triggered: bool, paid: Values) -> None:
        self._fill(view.rows, view, view, {"owned": owned, "triggered": triggered, "paid": paid, "_cause": owned.rule})


class Burst(Inner):
    """The verb `each`, going from one victim to the next."""

    x: Values
    """With `y`, its centre."""
    y: Values
    reached: Values = 0
    stopped: Values = False
    """Whether a free attack has cut it short."""
    caught: Sequence[tuple[Who, Values]] = ()
    """Everyone in it, each with the fights in which that is so."""
    is_aisle: bool = False
    done: Several
    """Those whom it has come to already."""


class NewMark(Inner):
    tags: frozenset[str]


def do(s: Use | None, deeds: Sequence[Deed]) -> None:
    for deed in deeds if s else ():
        deed(s)
