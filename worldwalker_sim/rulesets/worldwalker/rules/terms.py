"""The terms of a battle: all that the rules can read of it, besides the sheets.

Battles on equal terms can be played in one batch. The rules are never handed the battle itself, so nothing that they
read can be left out of that comparison.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from worldwalker_sim.engine.formation import Group, by_name
from worldwalker_sim.rulesets.common.referee import Referee
from ..model.battle import Battle, summoned
from ..model.effects import Effects
from ..model.gear import Armor, Weapon
from ..model.house_rules import HouseRules
from ..model.ladder import POOR, SUPERB
from ..model.sheet import Sheet
from . import deployment
from .deployment import Deployment, Field


@dataclass(frozen=True)
class Opening:
    """How one encounter begins. Combatants are given by their numbers."""

    deployment: Deployment
    referee: Referee
    rest_minutes: int
    teams: Group
    """The sides that roll for Teamwork Points."""
    surprised: Group
    """Those who may be caught unaware."""
    rollers: Group
    """If they roll for that, everyone in order of name."""
    name: str = field(compare=False)


@dataclass(frozen=True)
class Terms:
    rules: HouseRules
    effects: Effects
    armors: tuple[Armor, ...]
    cover: tuple[tuple[int, int], ...]
    """DDF and Resist, from Poor to Superb."""
    unarmed: Weapon
    openings: tuple[Opening, ...]
    max_rounds: int
    side_of: Group
    encounter_of: Group
    by_name: Group
    summoned: frozenset[int]
    sides: tuple[str, ...] = field(compare=False)
    field: Field

    @staticmethod
    def of(battle: Battle) -> Terms:
        ground, deployments = deployment.lay_out(battle)
        return Terms(
            battle.rules,
            battle.effects,
            battle.armors,
            tuple(battle.cover[level] for level in range(POOR, SUPERB + 1)),
            battle.unarmed,
            tuple(_opening(battle, *each) for each in enumerate(deployments)),
            battle.max_rounds,
            tuple(member.side for member in battle.members),
            tuple(member.encounter for member in battle.members),
            by_name(battle.members),
            frozenset(summoned(battle.members, battle.sheets)),
            battle.sides,
            ground,
        )

    @cached_property
    def size(self) -> int:
        return len(self.side_of)

    @cached_property
    def is_duel(self) -> bool:
        """Whether the fight is over once either of two is out of it."""
        return self.size == 2 and not self.late

    @cached_property
    def late(self) -> frozenset[int]:
        """Those who come in a wave."""
        return frozenset(index for opening in self.openings for index in opening.referee.late)

    @cached_property
    def has_objective(self) -> bool:
        return any(opening.referee.objective.is_given for opening in self.openings)

    @cached_property
    def is_day(self) -> bool:
        return len(self.openings) > 1

    @cached_property
    def clock(self) -> tuple[int, ...]:
        """For each encounter, the minutes of all the rests before it. Fights take no time to speak of."""
        return (0, *accumulate(opening.rest_minutes for opening in self.openings[1:]))

    @cached_property
    def turns(self) -> int:
        """In a round of the largest encounter."""
        return max(len(opening.deployment.present) for opening in self.openings)


def _opening(battle: Battle, number: int, placed: Deployment) -> Opening:
    encounter, members, sheets, present = battle.encounters[number], battle.members, battle.sheets, placed.present
    sides = [members[index].side for index in present]
    # A side has a pool only if someone's sheet speaks of it, so that no mob has points by accident.
    teams = {members[index].side for index in present if _speaks_of_teamwork(sheets[index])}
    named = tuple(sorted(present, key=lambda index: members[index].name)) if encounter.surprise_rolled else ()

    return Opening(
        placed,
        Referee.of(members, encounter.objective, number),
        encounter.rest_minutes,
        tuple(side for side in sorted(teams) if sides.count(side) > 1),
        tuple(index for index in present if index in encounter.formation.surprised),
        named,
        encounter.name or f"Encounter {number + 1}",
    )


def _speaks_of_teamwork(sheet: Sheet) -> bool:
    return "teamwork" in sheet.traits or any(ability.entry.is_teamwork for ability in sheet.abilities)
