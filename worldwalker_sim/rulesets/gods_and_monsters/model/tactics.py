"""What a character's player has decided beforehand."""

from dataclasses import dataclass, replace

from .sheet import Points

TARGETS = ("nearest", "random", "most wounded", "most dangerous", "focus fire")
#: The most that anyone can have, and so a bid of everything.
MOST_MOJO = 50


@dataclass(frozen=True)
class Tactics:
    """None is whatever does most against the scenario's foes. The defaults are the `sensible` preset."""

    based_on: str = "sensible"
    #: One of `TARGETS`.
    target: str = "focus fire"
    #: The character who is attacked before any other.
    hunted: str | None = None
    maneuver: str = "best"
    combat_points: Points | None = None
    quickdraw: bool | None = None
    switch_weapons: bool | None = None
    fire_into_melee: bool | None = None
    finish_off: bool = False
    #: The most mojo to spend on each kind of roll.
    bid_attack: int = 3
    bid_unconsciousness: int = 6
    bid_death: int = MOST_MOJO
    rouse: bool = True
    #: Whether it plays for the scenario's objective, or against it.
    objective: bool = True
    #: What was stated, but for combat points, as a result prints it: "finish off: yes".
    changes: tuple[str, ...] = ()


PRESETS = {
    "sensible": Tactics(),
    "plain": Tactics(
        "plain",
        target="nearest",
        maneuver="attack",
        combat_points=Points(),
        quickdraw=False,
        switch_weapons=False,
        fire_into_melee=True,
        bid_attack=0,
        bid_unconsciousness=0,
        bid_death=0,
        rouse=False,
        objective=False,
    ),
}


def points_named(choice: object) -> Points:
    """A purchase that is made every round, as a plan names it: `damage 2`."""
    kind, amount = str(choice).split()
    points = Points(**{kind: int(amount)})
    return replace(points, each_round=points.cost)
