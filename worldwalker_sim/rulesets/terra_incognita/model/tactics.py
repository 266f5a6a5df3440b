"""What a character's player has decided beforehand."""

from dataclasses import dataclass

TARGETING = ("nearest", "most wounded", "most dangerous", "focus fire", "random")
POINT_USES = ("plus four", "sure hit", "criticals", "dodges", "wounds")
#: The narrower uses of Fudge Points that rehearsal tries.
SPENDING = {
    "never": (),
    "attack": POINT_USES[:3],
    "defense": POINT_USES[3:],
    "a +4": POINT_USES[:1],
    "mending a roll": POINT_USES[1:],
}


@dataclass(frozen=True)
class Tactics:
    """`best` is whatever does most to this target, worked out from the odds."""

    based_on: str = "sensible"
    target: str = "nearest"
    fire: str = "best"
    aim: str = "best"
    called: str = "best"
    payoff: str = "best"
    spare: bool = False
    take_zero: str = "best"
    spend: tuple[str, ...] = POINT_USES
    #: Whether it plays for the scenario's objective, or against it.
    objective: bool = True


_PLAIN = Tactics("plain", fire="basic", aim="0", called="never", take_zero="never", spend=(), objective=False)
PRESETS = {"sensible": Tactics(), "plain": _PLAIN}
