"""The combatants of one scenario, with the rules of `attacks` and `track` as tables over them, and the policy."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from worldwalker_sim.engine.batch import Column, Rows, Who
from worldwalker_sim.engine.game import ABSENT, WOUNDED
from worldwalker_sim.engine.plans import Plans
from worldwalker_sim.engine.tables import Table, figure
from worldwalker_sim.engine.tabulated import Tabulated
from worldwalker_sim.engine.values import Values, both, choose, most, no, when
from worldwalker_sim.rulesets.common.referee import Referee
from ..model import track
from ..model.battle import Battle
from ..model.gear import Weapon
from ..model.sheet import Sheet
from . import attacks
from .attacks import MOST_ATTACKERS, WAIT, Declaration
from .policy import Policy


class Setup:
    """Each side starts `distance` metres from every other, and may only advance."""

    def __init__(self, battle: Battle, policy: Callable[["Setup"], Policy]) -> None:
        fighters, sides, formation = battle.fighters, [member.side for member in battle.members], battle.formation
        self.battle, self.fighters, self.sides, self.rules = battle, fighters, sides, battle.rules
        self.formation, self.distance = formation, formation.distance
        self.referee = Referee.of(battle.members, battle.objective)
        self.everyone, self.by_name = range(len(fighters)), formation.present
        self.foes = [[other for other in self.by_name if sides[other] != side] for side in sides]
        self.teams = [[index for index in self.by_name if sides[index] == side] for side in range(max(sides) + 1)]
        self.is_crowded = any(len(foes) > MOST_ATTACKERS for foes in self.foes)
        #: The different characters. Copies share every table.
        self.kinds = kinds = list(dict.fromkeys(fighters))
        self.kind, self.side = Table(map(kinds.index, fighters)), Table(sides, is_fixed=True)

        #: All that have been made so far. Fights know one by its position here.
        self.declarations: list[Declaration] = []
        self._numbers: dict[Declaration, int] = {}
        self.skill = self.of_declared(lambda declared: declared.skill)
        self.dice = self.of_declared(lambda declared: declared.dice)
        self.called = self.of_declared(lambda declared: bool(declared.called))
        self.bullets = self.of_declared(lambda declared: declared.mode.bullets)
        self.waiting = [self.numbered(Declaration(WAIT, fighter, fighter.hand_weapon)) for fighter in fighters]

        rules, wound_track = self.rules, self.rules.track
        self.states = states = track.states(wound_track)
        numbers = {marks: number for number, marks in enumerate(states)}
        self.first_down = next(numbers[marks] for marks in states if track.worst(marks) >= track.INCAPACITATED)
        self.worst = Tabulated(lambda state: track.worst(states[state]))
        self.penalty = Tabulated(lambda state: rules.wound_penalties * track.penalty(states[state]))
        self.marked = Tabulated(lambda state, wound: numbers[wound_track.marked(states[state], wound)], np.int16)
        self._wound = Tabulated(
            lambda declared, kind, margin, die: (
                attacks.blow(self.declarations[declared], kinds[kind], margin, rules, die - rules.fudge_dice).wound
            )
        )
        self.melee_edge = Tabulated(lambda own, foe: attacks.melee_edge(kinds[own], kinds[foe], rules))
        self.least_hit = Tabulated(lambda own, foe: attacks.least_hit(kinds[own], kinds[foe]))
        self.gun_difficulty = Tabulated(
            lambda own, foe, metres: attacks.shot_difficulty(kinds[own].gun, kinds[foe], metres, battle)
        )
        self.missile_difficulty = Tabulated(
            lambda own, foe, metres: attacks.shot_difficulty(kinds[own].missile, kinds[foe], metres, battle)
        )
        self.aim_bonus = Tabulated(lambda kind, rounds: attacks.aim_bonus(kinds[kind], rounds))
        self.vehicle = self.table(lambda fighter: fighter.vehicle is not None)
        self.conspicuousness = self.table(lambda fighter: fighter.conspicuousness)
        self.parry = self.table(attacks.parry)

        hurt = (reduce(wound_track.marked, fighter.wounds, track.UNMARKED) for fighter in fighters)
        nobody = [0] * len(fighters)
        self.plans = Plans([battle.rehearsing])
        self.columns = {
            **self.plans.columns(),
            "wounds": Column([numbers[marks] for marks in hurt], np.int16),
            "points": Column([fighter.fudge_points for fighter in fighters]),
            "loaded": Column([fighter.loaded for fighter in fighters], np.int16),
            "ammo": Column([fighter.ammo or 0 for fighter in fighters], np.int16),
            "missiles": Column([fighter.missiles for fighter in fighters]),
            "unaware": Column([fighter.unaware for fighter in fighters]),
            "advanced": Column([(self.distance - 1) * (n in formation.ambushers) for n in self.everyone], np.int16),
            **{name: Column(nobody) for name in ("aimed", "aimed_at", "reloading", "fumbled", "turn")},
            # ABSENT until its wave arrives, and FLED once its side breaks.
            "away": Column([ABSENT * (index in self.referee.late) for index in self.everyone]),
            **self.referee.columns(),
            **formation.columns(len(fighters)),
        }
        self.policy = policy(self)

    def table(self, constant: Callable[[Sheet], int | bool]) -> Table:
        return Table(map(constant, self.fighters))

    def of_declared(self, fact: Callable[[Declaration], int]) -> Tabulated:
        return Tabulated(lambda declared: fact(self.declarations[declared]))

    def numbered(self, declared: Declaration) -> int:
        if declared not in self._numbers:
            self._numbers[declared] = len(self.declarations)
            self.declarations.append(declared)
        return self._numbers[declared]

    def standing(self, who: Who) -> Values:
        return both(who.get("wounds") < self.first_down, no(who.get("away")))

    def fates(self, rows: Rows) -> list[Values]:
        everyone = ((who.get("away"), who.get("wounds")) for who in map(rows.who, self.everyone))
        return [choose(away > 0, away, when(wounds >= self.first_down, WOUNDED)) for away, wounds in everyone]

    def gap(self, who: Who, foe: Who) -> Values:
        """The metres between two foes."""
        return most(figure(self.distance) - who.get("advanced") - foe.get("advanced"), 0)

    def difficulty(self, who: Who, foe: Who, weapon: Weapon, metres: Values) -> Values:
        """Of an attack with its gun, or with its missile."""
        table = self.missile_difficulty if weapon.thrown else self.gun_difficulty
        return table(who.of(self.kind), foe.of(self.kind), metres)

    def wound(self, declared: Values, victim: Who, margin: Values, damage_die: Values = 0) -> Values:
        return self._wound(declared, victim.of(self.kind), margin, damage_die + self.rules.fudge_dice)
