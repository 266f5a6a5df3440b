"""A whole scenario: who fights, in which encounters, and by which rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from worldwalker_sim.engine.formation import Formation
from worldwalker_sim.engine.game import Member, WhatIf
from worldwalker_sim.engine.objective import Objective
from worldwalker_sim.engine.plans import Rehearsing
from .effects import Effects
from .gear import UNARMED, Armor, Weapon
from .house_rules import HouseRules
from .maps import Coordinates, Map
from .sheet import Sheet


@dataclass(frozen=True)
class Encounter:
    name: str
    formation: Formation
    """Its `surprised` are those who may be caught unaware."""
    surprise_rolled: bool = False
    """If so, each of them rolls Perception against the least stealthy foe; otherwise all are surprised."""
    rest_minutes: int = 0
    """The rest before it, in a day."""
    objective: Objective = field(default_factory=Objective)
    map: Map | None = None
    squares: Mapping[int, Coordinates] = field(default_factory=dict)
    """On a map, where each member starts before the places are drawn."""


@dataclass(frozen=True)
class Battle:
    members: tuple[Member, ...]
    sheets: tuple[Sheet, ...]
    """One for each member."""
    sides: tuple[str, ...]
    encounters: tuple[Encounter, ...]
    """One, unless this is a day."""
    max_rounds: int = 200
    """For each encounter."""
    rules: HouseRules = field(default_factory=HouseRules)
    effects: Effects = field(default_factory=Effects)
    armors: tuple[Armor, ...] = ()
    """The book's armor table, lightest first, for Armor Expert."""
    cover: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    """DDF and Resist by level."""
    unarmed: Weapon = UNARMED
    house_rules: Mapping[str, str] = field(default_factory=dict)
    """As a result should print them."""
    notes: tuple[str, ...] = ()
    footnotes: tuple[str, ...] = ()
    what_ifs: tuple[WhatIf, ...] = ()
    new_effects: Mapping[str, bool] = field(default_factory=dict)
    """Each that is not banned, with whether anyone's tactics would buy it."""
    rehearsing: Rehearsing = field(default_factory=lambda: Rehearsing(()))


def summoned(members: Sequence[Member], sheets: Sequence[Sheet]) -> set[int]:
    """Those whom an ally can summon. They are left out of the fight until then."""
    rules = ((index, rule) for index, sheet in enumerate(sheets) for each in sheet.abilities for rule in each.rules)
    calls = [(index, rule.summons) for index, rule in rules if rule.summons]
    return {
        index
        for caller, kind in calls
        for index, sheet in enumerate(sheets)
        if index != caller and members[index].side == members[caller].side and sheet.answers_to(kind)
        if members[index].encounter == members[caller].encounter and members[index].arrives == 1
    }
