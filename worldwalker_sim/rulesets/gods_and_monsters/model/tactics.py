"""What a character's player has decided beforehand."""

from dataclasses import dataclass

from worldwalker_sim.rulesets.gods_and_monsters.model.sheet import Points

TARGETS = ("nearest", "random", "most wounded", "most dangerous", "focus fire")
#: The most that anyone can have, and so a bid of everything.
MOST_MOJO = 50


@dataclass(frozen=True)
class Tactics:
    """None is as the preset has it."""

    based_on: str
    #: One of `TARGETS`, or a character.
    target: str | None
    maneuver: str | None
    combat_points: Points | None
    quickdraw: bool | None
    switch_weapons: bool | None
    fire_into_melee: bool | None
    finish_off: bool
    bid_attack: int | None
    bid_unconsciousness: int | None
    bid_death: int | None
    rouse: bool | None
    #: What was stated, but for combat points, as a result prints it: "finish off: yes".
    changes: tuple[str, ...]
