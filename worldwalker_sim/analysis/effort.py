"""How hard to work at an answer: so many fights, to a precision, or exactly."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Self, TypeVar

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import find
from worldwalker_sim.scenario.scalars import read_number, read_text, read_whole

T = TypeVar("T")

#: A fight's number must fit 32 bits.
MOST_FIGHTS = 4_000_000_000
#: With no more `--fights` than this, searches are rough too: their errors are then no larger than those of the dice.
ROUGH = 1_000


def read_flag(flag: str, read: Callable[..., T], value: object, **bounds: int) -> T:
    """A refusal of the value names the flag."""
    try:
        return read(value, **bounds)
    except Refusal as refusal:
        raise Refusal(f"--{flag}: {refusal}") from None


def _points(value: object) -> float:
    """`0.5`, `0.5%` and `±0.5` are all half a percentage point."""
    return read_number(read_text(value).removeprefix("±").removesuffix("%"), 0.001, 50)


def _engine(value: object) -> str:
    from worldwalker_sim.engine import engines

    engine = find(read_text(value), engines.ENGINES, "engine")
    if engine == engines.COMPILED and not engines.can_compile():
        raise Refusal("compiling needs llvmlite, which is not installed. Leave this out: numpy gives the same results.")
    return engine


READERS: dict[str, Callable[[object], Any]] = {
    "fights": partial(read_flag, "fights", read_whole, low=1, high=MOST_FIGHTS),
    "precision": partial(read_flag, "precision", _points),
    "seed": partial(read_flag, "seed", read_whole, low=0, high=2**63 - 1),
    "workers": partial(read_flag, "workers", read_whole, low=1, high=1024),
    "engine": partial(read_flag, "engine", _engine),
}


@dataclass(frozen=True)
class Effort:
    """At most one of `fights`, `precision` (in percentage points) and `exact` is set."""

    fights: int | None = None
    precision: float | None = None
    exact: bool = False
    seed: int = 0
    workers: int | None = None
    engine: str = "auto"

    @property
    def is_rough(self) -> bool:
        return self.fights is not None and self.fights <= ROUGH

    @classmethod
    def read(
        cls,
        fights: object = None,
        precision: object = None,
        exact: bool = False,
        seed: object = 0,
        workers: object = None,
        engine: object = None,
    ) -> Self:
        """From values as people give them, with a Refusal for any that cannot be used."""
        given = {"fights": fights, "precision": precision, "seed": seed, "workers": workers, "engine": engine}
        ways = [f"--{way}" for way in ("fights", "precision") if given[way] is not None] + ["--exact"] * bool(exact)
        if len(ways) > 1:
            raise Refusal(f"{' and '.join(ways)} each decide how much to play. Give only one of them.")
        return cls(exact=bool(exact), **{key: READERS[key](value) for key, value in given.items() if value is not None})
