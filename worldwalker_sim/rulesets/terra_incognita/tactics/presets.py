"""The policy that follows each sheet's `tactics`."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.tabulated import Tabulated
from worldwalker_sim.engine.values import Values, anywhere, both, no, when
from ..model.ladder import CRITICAL
from ..model.tactics import POINT_USES, SPENDING
from ..model.track import HURT
from ..rules.policy import Hit, Means, Order
from ..rules.setup import Setup
from .actions import ActionChoice
from .targets import Targeting


class Presets:
    """Fudge Points go on a hit, or against one, only when that decides whether someone stays up."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self._excess = setup, Tabulated(self._levels_to_stay_up)
        self._for = {use: _points_for(setup, use) for use in POINT_USES}
        self._targeting, self._actions = Targeting(setup), ActionChoice(setup, self._for["plus four"])
        self._takes_zero = setup.table(lambda fighter: fighter.tactics.take_zero == "always")

    def targets(self, orders: Sequence[Order]) -> Iterable[Values]:
        return self._targeting.targets(orders)

    def declarations(self, orders: Sequence[Order], means: Mapping[int, Means]) -> Mapping[int, Values]:
        return self._actions.declarations(orders, means)

    def defends_with_zero(self, who: Who) -> Values:
        return self.setup.plans.has(who, "take_zero", "always", who.of(self._takes_zero))

    def buys_hit(self, shooter: Who, declared: Values, target: Who) -> Values:
        points = self._for["sure hit"](shooter)
        return anywhere(points) and both(points > 0, self.setup.wound(declared, target, 0) >= HURT)

    def buys_critical(self, hit: Hit) -> Values:
        if not anywhere(points := self._for["criticals"](hit.attacker)):
            return False
        critical = self.setup.wound(hit.declared, hit.victim, CRITICAL, hit.damage_die)
        return both(points > 0, self._excess(hit.before, critical) > 0, self._excess(hit.before, hit.wound) == 0)

    def resists(self, hit: Hit, price_of_dodge: Values) -> tuple[Values, Values]:
        """The cheaper way, if any, of staying up."""
        for_dodges, for_wounds = self._for["dodges"](hit.victim), self._for["wounds"](hit.victim)
        if not (anywhere(for_dodges) or anywhere(for_wounds)):
            return False, 0
        levels = self._excess(hit.before, hit.wound)
        lessens = levels <= for_wounds
        dodges = both(levels > 0, price_of_dodge <= for_dodges, no(both(lessens, levels < price_of_dodge)))
        return dodges, when(lessens, levels)

    def may_call_attacks(self, index: int) -> bool:
        return self.setup.fighters[index].tactics.called != "never"

    def _levels_to_stay_up(self, state: int, wound: int) -> int:
        """How far a wound must be lowered to leave standing someone who is standing."""
        setup = self.setup
        if state >= setup.first_down:
            return 0
        return next(levels for levels in range(wound + 1) if setup.marked(state, wound - levels) < setup.first_down)


def _points_for(setup: Setup, use: str) -> Callable[[Who], Values]:
    """Gives the Fudge Points that someone's tactics would put to this use."""
    willing = setup.table(lambda fighter: use in fighter.tactics.spend and fighter.fudge_points > 0)

    def points(who: Who) -> Values:
        if not anywhere(would := who.of(willing)):
            return 0
        planned = setup.plans.of(who, "spend", lambda choice: int(use in SPENDING[str(choice)]), 1)
        return when(both(would, planned > 0), who.get("points"))

    return points
