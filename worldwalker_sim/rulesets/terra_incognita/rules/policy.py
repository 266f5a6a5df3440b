"""The choices that a player has, and what the rules show of a fight when they ask for one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.values import Values
from .attacks import ROLL, WAIT


@dataclass
class Order:
    """One combatant's part in a round, fixed before anything is rolled. Each field has a value for every row."""

    who: Who
    standing: Values
    acts: Values
    penalty: Values
    target: Values
    #: A position in `Setup.declarations`, and the action and the dice of that one.
    declared: Values
    action: Values = WAIT
    dice: Values = ROLL
    #: The rounds spent aiming at that target.
    aimed: Values = 0

    def cut(self, rows: Rows) -> "Order":
        """The same order in some of its rows."""
        return Order(*map(rows.cut, vars(self).values()))

    @property
    def foe(self) -> Who:
        return self.who.rows.who(self.target)


class Means(NamedTuple):
    """How someone can get at its target. A difficulty is Impossible where that weapon may not be used."""

    gap: Values
    gun_difficulty: Values
    missile_difficulty: Values
    can_reload: Values


class Hit(NamedTuple):
    """A hit that is not yet marked on the victim's track, which is in the state `before`."""

    attacker: Who
    declared: Values
    victim: Who
    damage_die: Values
    before: Values
    wound: Values


class Policy(Protocol):
    """Answers for every combatant, with a value for each row, and changes nothing. What is illegal is not granted."""

    def targets(self, orders: Sequence[Order]) -> Iterable[Values]:
        """A standing foe for each. All are asked for at once, so that allies can agree. A duel asks for none."""

    def declarations(self, orders: Sequence[Order], means: Mapping[int, Means]) -> Mapping[int, Values]:
        """For each who has means, a number from `Setup.numbered`. One who declares what is illegal waits."""

    def defends_with_zero(self, who: Who) -> Values:
        """Whether to take 0 on a melee roll that is only a defense."""

    def buys_hit(self, shooter: Who, declared: Values, target: Who) -> Values:
        """Whether to pay a Fudge Point if this shot has missed."""

    def buys_critical(self, hit: Hit) -> Values:
        """Whether to pay a Fudge Point for each level that the margin is short of a critical hit."""

    def resists(self, hit: Hit, price_of_dodge: Values) -> tuple[Values, Values]:
        """Whether the victim pays for a miss; and if not, by how many levels it lessens the wound, at a point each."""

    def may_call_attacks(self, index: int) -> bool:
        """Asked once, to tell a fight in which nobody can be hurt."""
