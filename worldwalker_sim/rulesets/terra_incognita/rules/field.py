"""The combatants of one scenario, with the rules of `attacks` and `track` as tables over them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from worldwalker_sim.dice.die import EVEN, fudge
from worldwalker_sim.engine.batch import Column, Who
from worldwalker_sim.engine.formation import Formation
from worldwalker_sim.engine.game import COST, SPENT, USED
from worldwalker_sim.engine.values import Table, Values, anywhere, look_up, most, plus, when
from worldwalker_sim.rulesets.terra_incognita.model import track
from worldwalker_sim.rulesets.terra_incognita.model.battle import Battle
from worldwalker_sim.rulesets.terra_incognita.model.ladder import RANGE_BANDS
from worldwalker_sim.rulesets.terra_incognita.model.sheet import Fighter
from worldwalker_sim.rulesets.terra_incognita.rules import attacks
from worldwalker_sim.rulesets.terra_incognita.rules.attacks import (
    CLOSE,
    FIXED_DICE,
    MOST_ATTACKERS,
    PLUS_FOUR,
    ROLL,
    TAKE_ZERO,
    Plan,
)
from worldwalker_sim.rulesets.terra_incognita.rules.batches import Tabulated

POINTS = "Fudge Points"


@dataclass
class Order:
    """One combatant's part in a round, fixed before anything is rolled. Each field has a value for every row."""

    who: Who
    standing: Values
    penalty: Values
    #: A position in `Field.plans`.
    plan: Values
    action: Values
    target: Values
    aimed: Values = 0


class Field:
    """Each side starts `distance` metres from every other, and may only advance."""

    def __init__(
        self, fighters: Sequence[Fighter], sides: Sequence[int], formation: Formation, settings: Battle
    ) -> None:
        self.fighters, self.sides, self.formation, self.distance = fighters, sides, formation, formation.distance
        self.settings, self.rules = settings, settings.rules
        self.everyone, self.by_name = range(len(fighters)), formation.present
        self.foes = [[other for other in self.by_name if sides[other] != side] for side in sides]
        #: For each place of the formation, all who may be foes of the one that has it.
        self.foes_of_place = [
            list(self.by_name) if formation.orders[1:] else self.foes[index]
            for index in formation.line_up(formation.orders[0])
        ]
        self.is_crowded = any(len(foes) > MOST_ATTACKERS for foes in self.foes)
        self.in_front = Table(index in formation.melee for index in self.everyone)
        self.rank = Table(2 * side + (index in formation.melee) for index, side in enumerate(sides))
        self.longest_reach = self.table(lambda each: max(CLOSE, int(each.weapon.range * max(RANGE_BANDS.values()))))
        styles = sorted({fighter.tactics.target for fighter in fighters})
        self.styles = {style: Table(fighter.tactics.target == style for fighter in fighters) for style in styles}
        #: The different characters. Copies share every table.
        self.kinds = kinds = list(dict.fromkeys(fighters))
        self.kind, self.side = Table(map(kinds.index, fighters)), Table(sides)

        self.plans: list[Plan] = []
        self._plan_numbers: dict[Plan, int] = {}
        self.action = self.of_plan(lambda plan: plan.action)
        self.skill = self.of_plan(lambda plan: plan.skill)
        self.dice = self.of_plan(lambda plan: plan.dice)

        rules, wound_track = self.rules, self.rules.track
        self.states = states = track.states(wound_track)
        numbers = {marks: number for number, marks in enumerate(states)}
        self.first_down = next(numbers[marks] for marks in states if track.worst(marks) >= track.INCAPACITATED)
        self.worst = Tabulated(lambda state: track.worst(states[state]))
        self.penalty = Tabulated(lambda state: rules.wound_penalties * track.penalty(states[state]))
        self.marked = Tabulated(lambda state, wound: numbers[wound_track.marked(states[state], wound)], np.int16)
        self._wound = Tabulated(
            lambda plan, kind, margin, die: attacks.wound(
                self.plans[plan], kinds[kind], margin, rules, die - rules.fudge_dice
            )
        )
        self.melee_edge = Tabulated(lambda own, foe: attacks.melee_edge(kinds[own], kinds[foe], rules))
        self.least_hit = Tabulated(lambda own, foe: attacks.least_hit(kinds[own], kinds[foe]))
        self.gun_difficulty = Tabulated(
            lambda own, foe, metres: attacks.shot_difficulty(kinds[own].gun, kinds[foe], metres, settings)
        )
        self.missile_difficulty = Tabulated(
            lambda own, foe, metres: attacks.shot_difficulty(kinds[own].missile, kinds[foe], metres, settings)
        )
        self.aim_bonus = Tabulated(lambda kind, rounds: attacks.aim_bonus(kinds[kind], rounds))
        self.vehicle = self.table(lambda fighter: fighter.sheet.vehicle is not None)
        self.conspicuousness = self.table(lambda fighter: fighter.conspicuousness)
        self.parry = self.table(attacks.parry)
        self.defense_dice = self.table(
            lambda fighter: TAKE_ZERO if rules.taking_zero and fighter.tactics.take_zero == "always" else ROLL
        )
        self._spends: dict[str, Table] = {}

        def starting_wounds(fighter: Fighter) -> int:
            return numbers[reduce(wound_track.marked, fighter.sheet.start.wounds, track.UNMARKED)]

        nobody = [0] * len(fighters)
        self.columns = {
            "wounds": Column([starting_wounds(fighter) for fighter in fighters], np.int16),
            "points": Column([fighter.fudge_points for fighter in fighters]),
            "loaded": Column([fighter.loaded for fighter in fighters], np.int16),
            "ammo": Column([fighter.sheet.ammo or 0 for fighter in fighters], np.int16),
            "missiles": Column([fighter.missiles for fighter in fighters]),
            "unaware": Column([fighter.sheet.start.unaware for fighter in fighters]),
            "advanced": Column([(self.distance - 1) * (n in formation.ambushers) for n in self.everyone], np.int16),
            **{name: Column(nobody) for name in ("aimed", "aimed_at", "reloading", "fumbled", "turn")},
            **formation.columns(len(fighters)),
        }

    def table(self, constant: Callable[[Fighter], int | bool]) -> Table:
        return Table(map(constant, self.fighters))

    def of_plan(self, fact: Callable[[Plan], int]) -> Tabulated:
        return Tabulated(lambda plan: fact(self.plans[plan]))

    def numbered(self, plan: Plan) -> int:
        if plan not in self._plan_numbers:
            self._plan_numbers[plan] = len(self.plans)
            self.plans.append(plan)
        return self._plan_numbers[plan]

    def standing(self, who: Who) -> Values:
        return who.get("wounds") < self.first_down

    def gap(self, who: Who, foe: Who) -> Values:
        """The metres between two foes."""
        return most(self.distance - who.get("advanced") - foe.get("advanced"), 0)

    def wound(self, plan: Values, victim: Who, margin: Values, damage_die: Values = 0) -> Values:
        return self._wound(plan, victim.of(self.kind), margin, damage_die + self.rules.fudge_dice)

    def points_for(self, who: Who, use: str) -> Values:
        """The Fudge Points that this combatant's tactics would put to a use."""
        if use not in self._spends:
            self._spends[use] = self.table(lambda fighter: use in fighter.tactics.spend and fighter.fudge_points > 0)
        willing = who.of(self._spends[use])
        return when(willing, who.get("points")) if anywhere(willing) else 0

    def roll(self, who: Who, purpose: str, dice: Values = ROLL) -> Values:
        """The Fudge dice, or what is taken in their place."""
        faces = look_up(_FIXED, dice)
        if rolling := who.only(dice == ROLL):
            faces = rolling.rows.paste(
                faces, who.rows.chance.roll(rolling, purpose, fudge(self.rules.fudge_dice), EVEN)
            )
        who.count((USED, "Taking 0"), dice == TAKE_ZERO)
        return faces


_FIXED = np.array([FIXED_DICE.get(dice, 0) for dice in (ROLL, TAKE_ZERO, PLUS_FOUR)], np.int8)


def spend(who: Who, use: str, points: Values) -> None:
    if anywhere(points):
        who.add("points", -plus(points))
        who.count((USED, use), points > 0)
        who.count((COST, use, POINTS), points)
        who.count((SPENT, POINTS), points)
