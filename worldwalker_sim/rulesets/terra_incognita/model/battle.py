"""A whole scenario: who fights, where, and by which rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from worldwalker_sim.engine.formation import Formation
from worldwalker_sim.engine.game import Member
from worldwalker_sim.engine.objective import Objective
from worldwalker_sim.engine.plans import Rehearsing
from .house_rules import HouseRules
from .sheet import Sheet


@dataclass(frozen=True)
class Battle:
    members: Sequence[Member]
    #: One for each member. Copies share theirs.
    fighters: Sequence[Sheet]
    sides: Sequence[str]
    max_rounds: int
    formation: Formation
    rules: HouseRules
    #: As a result should print them.
    house_rules: Mapping[str, str]
    #: Added to the difficulty of every shot.
    shot_difficulty: int
    #: Metres between allies who stand abreast.
    spacing: int
    #: What a user may not expect of the characters.
    cautions: Sequence[str]
    rehearsing: Rehearsing = field(default_factory=lambda: Rehearsing(()))
    objective: Objective = field(default_factory=Objective)
