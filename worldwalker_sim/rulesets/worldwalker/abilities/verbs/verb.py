"""What a rule can do. Each verb is a function of a `Use`, in which `me` is the rule's owner, and of its options.

An option is described as `kind` or `kind=default`; `reading.py` turns what is written into what the function takes.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from worldwalker_sim.engine.values import Values, no
from worldwalker_sim.rulesets.worldwalker.abilities.contexts import Use
from worldwalker_sim.rulesets.worldwalker.model.abilities import Deed


class Verb(NamedTuple):
    about: str
    run: Callable[..., None]
    needs: str
    options: dict[str, str]
    """The first may be written alone, as in `bonus: +2`."""
    special: bool


VERBS: dict[str, Verb] = {}


def verb(
    needs: str = "", special: bool = False, **options: str
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def register(run: Callable[..., None]) -> Callable[..., None]:
        VERBS[run.__name__.rstrip("_")] = Verb((run.__doc__ or "").strip(), run, needs, options, special)
        return run

    return register


def do(s: Use | None, deeds: Sequence[Deed]) -> None:
    for deed in deeds if s else ():
        deed(s)


def branch(s: Use, where: Values, then: Sequence[Deed], otherwise: Sequence[Deed]) -> None:
    do(s.only(where) if then else None, then)
    do(s.only(no(where)) if otherwise else None, otherwise)
