"""Everyone in one scenario, their constants, the state that a fight keeps for each, and the policy to ask."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from worldwalker_sim.engine import game
from worldwalker_sim.engine.batch import Column, Rows, Who
from worldwalker_sim.engine.plans import Plans
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, most, no, varies, when
from worldwalker_sim.rulesets.common.referee import Referee
from ..model import tables
from ..model.battle import Battle
from .policy import Policy

#: The values of `state` and `fate`.
UP, SEMI_CONSCIOUS, UNCONSCIOUS, DEAD = range(4)
#: Of `state`, for those who are not on the field.
ABSENT, FLED = -1, -2
#: Of `surprise`. Those from FROZEN on lose the round's action.
READY, SURPRISED, FROZEN, UNAWARE = range(4)
#: Of `action`.
ATTACK, NOTHING, GRAB = range(3)
#: Of `held`, and of `holding` for the one whose target is held.
FREE, PARTLY_HELD, IMMOBILIZED = range(3)
NOBODY = -1
REACH = 1

#: Columns that last one round, and start it at 0.
PASSING = (
    "action",
    "paid",  # attack given up for combat points
    "bought_damage",  # these three are what combat points have bought
    "bought_defense",
    "bought_attacks",
    "engaged",  # in reach of its target, hand to hand
    "mobbed",  # how many foes are in close combat with it
    "grabbed",  # whether its grab took hold
    "jolted",  # brought to exactly 0 survival
    "fate",  # the state that it is left in when the round ends
)
_LASTING = ("dying", "bled", "bank", "loading", "holding")


def total(*terms: Values) -> Values:
    """A sum in 16 bits, which hold any that the bounds on a character allow."""
    fixed, result = 0, None
    for term in terms:
        if not varies(term):
            fixed += int(term)
        elif result is None:
            result = term.astype(np.int16, copy=False)
        else:
            result = result + term
    if result is None:
        return fixed
    return result + fixed if fixed else result


class Setup:
    """Each side has a road to the middle of the field, so that all start equally far apart. Two roads make a line.

    A position is a `road` and the `half_yards` from the middle along it.
    """

    def __init__(self, battle: Battle, policy: Callable[["Setup"], Policy]) -> None:
        members, sheets, rules, formation = battle.members, battle.sheets, battle.rules, battle.formation
        self.battle, self.members, self.sheets, self.rules, self.formation = battle, members, sheets, rules, formation
        self.everyone, gap = formation.present, formation.distance
        self.foes = [[at for at in self.everyone if members[at].side != member.side] for member in members]
        self.referee = Referee.of(members, battle.objective)
        self.duel = len(members) == 2 and not self.referee.waves
        self.rolls_each_hit = rules.injury_rolls == "once a hit"
        self.missiles = any(sheet.missile for sheet in sheets)
        #: If not, everyone can reach anyone in the first round, and nobody needs a position.
        self.spread_out = self.missiles or any(sheet.movement < gap - REACH for sheet in sheets)

        self.reaction = {name: Table(sheet.reactions[name] for sheet in sheets) for name in tables.REACTIONS}
        self.side = Table((member.side for member in members), is_fixed=True)
        self.warrior = Table(sheet.warrior for sheet in sheets)
        self.size = Table(sheet.size for sheet in sheets)
        self.endurance = Table(sheet.endurance for sheet in sheets)
        self.ignored = Table(tables.injuries_ignored(sheet.size) for sheet in sheets)
        self.defense = Table(sheet.defense for sheet in sheets)
        self.ground = Table(sheet.defense_from_ground for sheet in sheets)
        self.posted = Table(bool(sheet.attack_from_ground or sheet.defense_from_ground) for sheet in sheets)
        ambushers = formation.ambushers if gap > REACH else ()
        victims = {at: next(n for n in self.foes[at] if n in formation.surprised) for at in ambushers}
        self.home_road = Table(members[victims.get(at, at)].side for at in range(len(members)))
        self.home = Table(gap - 2 * REACH * (at in victims) for at in range(len(members)))
        self.mobile = Table(sheet.movement > 0 and not sheet.immobilized for sheet in sheets)
        self.agility = Table(sheet.agility_defense for sheet in sheets)
        self.one_foe = Table(sheet.one_foe_defense for sheet in sheets)
        self.headgear = Table(sheet.headgear for sheet in sheets)
        self.cover = Table(sheet.cover for sheet in sheets)
        self.unseen = Table(sheet.unseen for sheet in sheets)
        self.open = Table(not sheet.defending for sheet in sheets)
        self.has_verve = Table(sheet.start_verve > 0 for sheet in sheets)
        self.rolls_survival = Table(bool(sheet.survival.sides) for sheet in sheets)
        self.death_bonus = Table(sheet.level * (sheet.warrior and rules.level_on_death_roll) for sheet in sheets)
        self.plans = Plans([battle.rehearsing])
        self.policy = policy(self)

    def columns(self) -> dict[str, Column]:
        sheets, count = self.sheets, len(self.sheets)

        def large(values: Iterable[int]) -> Column:
            return Column(list(values), np.int16)

        zero = Column([0] * count)
        surprises = {"surprised": FROZEN, "unaware": UNAWARE}
        return dict.fromkeys(PASSING + _LASTING, zero) | {
            "state": Column(
                [
                    ABSENT if at in self.referee.late else UNCONSCIOUS * s.starts_unconscious
                    for at, s in enumerate(sheets)
                ]
            ),
            **self.referee.columns(),
            "verve": large(sheet.start_verve for sheet in sheets),
            "survival": large(s.survival.bonus if s.start_survival is None else s.start_survival for s in sheets),
            "injuries": large(sheet.start_injuries for sheet in sheets),
            "fresh": large([0] * count),  # injuries gained this round, which count from its end
            "clock": large([0] * count),  # the rounds left to someone dying and conscious
            "mojo": large(sheet.mojo for sheet in sheets),
            "surprise": Column([surprises.get(sheet.surprise, READY) for sheet in sheets]),
            "target": Column([foes[0] if len(foes) == 1 else NOBODY for foes in self.foes], np.int16, is_fixed=True),
            "road": Column(self.home_road.values),
            "half_yards": large(self.home.values),
            **self.formation.columns(count),
            **self.plans.columns(),
            "shooting": Column([sheet.missile is not None for sheet in sheets]),
            "shots": Column([sheet.shots or 0 for sheet in sheets]),
            "sheathed": Column([not sheet.drawn for sheet in sheets]),
            "covering": Column([sheet.covering for sheet in sheets]),
            "held": Column([IMMOBILIZED * sheet.immobilized for sheet in sheets]),
        }

    def standing(self, rows: Rows, index: int) -> Who:
        """That member, in the fights where it is conscious and has a foe on the field."""
        me, foes = rows.who(index), self.foes[index]
        has_a_foe = not self.referee.waves or either(*(rows.who(at).get("state") == UP for at in foes))
        return me.only(self.duel or both(me.get("state") == UP, has_a_foe))

    def fates(self, rows: Rows) -> list[Values]:
        states = [rows.who(index).get("state") for index in range(len(self.members))]
        if not (self.referee.waves or self.referee.may_flee):
            return [when(state != UP, game.WOUNDED) for state in states]
        away = (choose(state == FLED, game.FLED, game.ABSENT) for state in states)
        return [
            choose(state < UP, fate, when(state > UP, game.WOUNDED)) for state, fate in zip(states, away, strict=True)
        ]

    def all_standing(self, rows: Rows) -> Iterator[Who]:
        """Each member that is conscious in any of the fights."""
        return filter(None, (self.standing(rows, index) for index in self.everyone))

    def on_its_ground(self, who: Who) -> Values:
        """Whether it has cover or high ground, and has not walked away from it."""
        posted = who.of(self.posted)
        if not anywhere(posted):
            return False
        return both(posted, who.get("half_yards") == who.of(self.home), who.get("road") == who.of(self.home_road))

    def out_of_shots(self, me: Who) -> Values:
        return both(self.sheets[me.index].shots is not None, no(me.get("shots")))

    def distance(self, me: Who, other: Who) -> Values:
        if not self.spread_out:
            return REACH
        mine, theirs = total(me.get("half_yards")), total(other.get("half_yards"))
        return choose(me.get("road") == other.get("road"), abs(mine - theirs), mine + theirs) // 2


def target_of(me: Who) -> Who:
    return me.rows.who(me.get("target"))


def last_target_of(me: Who) -> Who:
    """The same for one who may have none yet. That gives the first member, so as to be safe to read."""
    return me.rows.who(most(me.get("target"), 0))


def attacking(attacker: Who, victim: Who) -> Values:
    """Whether the one is at the other, hand to hand."""
    return both(attacker.get("engaged") > 0, attacker.get("target") == victim.index)


def into_melee(shooter: Who) -> Values:
    """Whether its target is in close combat with anyone but the shooter."""
    foe = target_of(shooter)
    return foe.get("mobbed") > attacking(foe, shooter)


def free_to_act(me: Who) -> Values:
    """Neither caught out nor in a hold."""
    return both(me.get("surprise") < FROZEN, no(me.get("held")), me.get("holding") != PARTLY_HELD)
