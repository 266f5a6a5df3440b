"""How hard to work at an answer: so many fights, to a precision, or exactly."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.scalars import read_number, read_text, read_whole

T = TypeVar("T")

#: A fight's number must fit 32 bits.
MOST_FIGHTS = 4_000_000_000


def _naming(flag: str, read: Callable[[object], T]) -> Callable[[object], T]:
    def named(value: object) -> T:
        try:
            return read(value)
        except Refusal as refusal:
            raise Refusal(f"--{flag}: {refusal}") from None

    return named


def _points(value: object) -> float:
    """`0.5`, `0.5%` and `±0.5` are all half a percentage point."""
    return read_number(read_text(value).removeprefix("±").removesuffix("%"), 0.001, 50)


READERS: dict[str, Callable[[object], Any]] = {
    "fights": _naming("fights", lambda value: read_whole(value, 1, MOST_FIGHTS)),
    "precision": _naming("precision", _points),
    "seed": _naming("seed", lambda value: read_whole(value, 0, 2**63 - 1)),
    "workers": _naming("workers", lambda value: read_whole(value, 1, 1024)),
}


@dataclass(frozen=True)
class Effort:
    """At most one of `fights`, `precision` (in percentage points) and `exact` is set."""

    fights: int | None = None
    precision: float | None = None
    exact: bool = False
    seed: int = 0
    workers: int | None = None

    @classmethod
    def read(
        cls,
        fights: object = None,
        precision: object = None,
        exact: bool = False,
        seed: object = 0,
        workers: object = None,
    ) -> Self:
        """From values as people give them, with a Refusal for any that cannot be used."""
        given = {"fights": fights, "precision": precision, "seed": seed, "workers": workers}
        ways = [f"--{way}" for way in ("fights", "precision") if given[way] is not None] + ["--exact"] * bool(exact)
        if len(ways) > 1:
            raise Refusal(f"{' and '.join(ways)} each decide how much to play. Give only one of them.")
        return cls(exact=bool(exact), **{key: READERS[key](value) for key, value in given.items() if value is not None})
