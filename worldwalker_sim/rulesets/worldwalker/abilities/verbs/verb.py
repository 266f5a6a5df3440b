"""What a rule can do. Each verb is a function of a `Use`, in which `me` is the rule's owner, and of its options.

An option is described as `kind` or `kind=default`; `reading.py` turns what is written into what the function takes.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from worldwalker_sim.engine.values import Values, both, no
from ...model.abilities import Deed, Expression
from ...rules import paying, rolls
from ...rules.policy import ask
from .. import costs
from ..contexts import Use, do

_Run = Callable[..., None]


class Verb(NamedTuple):
    about: str
    run: _Run
    needs: str
    options: dict[str, str]
    """The first may be written alone, as in `bonus: +2`."""
    special: bool


VERBS: dict[str, Verb] = {}


def verb(needs: str = "", special: bool = False, **options: str) -> Callable[[_Run], _Run]:
    def register(run: _Run) -> _Run:
        VERBS[run.__name__.rstrip("_")] = Verb((run.__doc__ or "").strip(), run, needs, options, special)
        return run

    return register


def branch(s: Use, where: Values, then: Sequence[Deed], otherwise: Sequence[Deed]) -> None:
    do(s.only(where) if then else None, then)
    do(s.only(no(where)) if otherwise else None, otherwise)


@verb(test="condition", then="deeds=", else_="deeds=")
def if_(s: Use, test: Expression, then: Sequence[Deed], else_: Sequence[Deed]) -> None:
    """Do one thing or another."""
    branch(s, test(s), then, else_)


@verb(level="number", then="deeds=", else_="deeds=")
def chance(s: Use, level: Expression, then: Sequence[Deed], else_: Sequence[Deed]) -> None:
    """Take a chance of some level: it comes off if the level and the dice reach Fair."""
    branch(s, rolls.chance(s, s.me, s.owned.label, level(s)), then, else_)


@verb("foe", pool="pool", then="deeds")
def unless_foe_pays(s: Use, pool: str, then: Sequence[Deed]) -> None:
    """The foe may spend a point to prevent something, and will unless its tactics never spend."""
    pays = both(paying.affords(s, s.foe, pool), ask(s).shakes_off(s, s.foe, pool))
    if free := s.only(pays):
        free.tell("  {} spends a point to shake it off", free.foe)
        pays = s.paste(False, free, paying.pay(free, free.foe, pool))
    do(s.only(no(pays)), then)


@verb(then="deeds")
def pay(s: Use, then: Sequence[Deed]) -> None:
    """Pay the rule's cost only now, if it comes to this, for what follows."""
    paid, works = costs.pay(s.owned, s)
    do(Use(s, s.owned, s.triggered, paid).only(works), then)
