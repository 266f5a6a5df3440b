"""`Policy`: every choice that a player has. The rules ask, hold the answer to what is legal, and apply it.

One policy plays everyone. It answers for many fights at once, each of which may ask about another combatant, and it
changes no column.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol, cast

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, plus, when
from ..model.abilities import Rule
from ..model.sheet import Sheet
from .context import Context
from .happenings import Attack, Effect, Hit, Roll, Turn, Viewpoint, Wound


@dataclass
class Spending:
    """How one hit's Effect Points are spent. Everything is committed before anything is resolved."""

    bought: dict[str, Values] = field(default_factory=dict)
    """Points in each effect itself: 1 for Damage, 2 in Knock Out for a stun."""
    boosts: dict[str, Values] = field(default_factory=dict)
    """Points that raise an effect's Acting Value, or add to Damage or Sunder."""

    def buy(self, effect: str, where: Values, price: Values, boosts: Values) -> Values:
        """Gives what it costs."""
        self.bought[effect] = plus(self.bought.get(effect, 0), when(where, price))
        self.boosts[effect] = plus(self.boosts.get(effect, 0), when(where, boosts))
        return when(where, plus(price, boosts))


class Policy(Protocol):
    blockers: Table
    """Who would ever Block. Nobody else is asked."""
    batch_key: Hashable
    """Whatever it takes from all the sheets together. Only line-ups with equal ones share a batch."""

    # A turn, in the order of asking. Actions are taken by calling `rules/actions.py`, which ignores an illegal one.

    def targets(self, t: Turn, candidates: Sequence[tuple[Who, Values]]) -> Iterable[Values]:
        """Its objection to each foe (see `common/targeting.py`), below 2**28. Each comes with where it is legal."""

    def wanted_range(self, t: Turn) -> Values: ...

    def gives_up(self, t: Turn, fleeing: bool) -> Values: ...

    def surrenders(self, s: Context, who: Who) -> Values:
        """Whether it could be brought to that by a foe."""

    def before_running_in_fear(self, t: Turn) -> None:
        """Take any actions that might end the fear."""

    def first_actions(self, t: Turn) -> None: ...

    def standard_action(self, t: Turn) -> None:
        """Take one, with whatever lesser actions lead up to it."""

    def acts_again(self, t: Turn) -> Values: ...

    def heroic_action(self, t: Turn) -> Values:
        """Whether to buy the standard action for acting again."""

    def last_actions(self, t: Turn) -> None: ...

    def keeps_up(self, t: Turn) -> Values:
        """Whether to spend a minor action on keeping a hold, or an ability, going."""

    # Hitting and being hit.

    def effects(self, hit: Hit) -> Iterable[tuple[Hit, Spending]]:
        """How the Effect Points are spent, for each part of the fights that is played in one way."""

    def scoots(self, s: Context, attacker: Who, who: Who, squares: Values) -> tuple[Values, Values]:
        """The direction in which the attacker Scoots someone, as a pair of signs."""

    def disarms(self, a: Attack, take: Values) -> Values:
        """Which of the items in the target's hands a Disarm is for."""

    def wields_taken(self, a: Attack, arm: Values) -> Values:
        """Whether an attacker with no weapon in hand at once wields the one that it has taken."""

    def may_take(self, sheet: Sheet) -> bool:
        """Whether it might ever wield another's weapon. The tables for that are made for nobody else."""

    def blocks(self, a: Attack, by_move: Values) -> Values:
        """Whether the target Blocks, which costs a standard action unless it is `by_move`."""

    def dives(self, s: Context, who: Who, source: Who, mean_damage: int, by_move: Values) -> Values: ...

    # Points.

    def plans(self, s: Context, who: Who) -> Values:
        """Whether to spend a Planning Point on a roll for surprise."""

    def experience(self, r: Roll, most_points: Values) -> Values:
        """How many Experience Points to spend on a roll."""

    def specific_experience(self, r: Roll) -> Values: ...

    def teamwork(self, r: Roll) -> Values: ...

    def sets_dice(self, r: Roll) -> Values:
        """Like those that follow, whether to spend a Fudge Point. This one buys +4 in place of the dice."""

    def alters_result(self, r: Roll) -> Values: ...

    def critical_hit(self, hit: Hit) -> Values: ...

    def reduces_wound(self, w: Wound, times_already: int) -> Values: ...

    def reduces_effect(self, e: Effect) -> Values: ...

    def saves_pip(self, s: Context, who: Who, track: str, pips: Values) -> Values:
        """Whether to lose Fudge Points in place of as many of these pips as would put it out."""

    # Abilities.

    def uses(self, view: Viewpoint, rule: Rule) -> Values:
        """Whether `me` uses an optional rule that it could."""

    def insists(self, view: Viewpoint, rule: Rule) -> Values:
        """Whether it has settled on using the rule whenever it can."""

    def pays(self, s: Context, who: Who, pool: str) -> Values:
        """Whether it would pay for its own ability from this pool."""

    def pays_with_fudge(self, s: Context, who: Who, amount: Values, insists: Values) -> Values:
        """Whether it would use Fudge Points in place of points that it lacks. It `insists` on what it is told to do."""

    def shakes_off(self, s: Context, who: Who, pool: str) -> Values:
        """Whether it pays to prevent what a foe's ability would do."""


def ask(s: Context) -> Policy:
    return cast(Policy, s.policy)
