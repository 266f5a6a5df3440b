"""The policy that follows each sheet's `tactics`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values
from worldwalker_sim.rulesets.terra_incognita.rules.policy import Means, Order
from worldwalker_sim.rulesets.terra_incognita.rules.setup import Setup
from worldwalker_sim.rulesets.terra_incognita.tactics.actions import ActionChoice
from worldwalker_sim.rulesets.terra_incognita.tactics.points import PointChoices
from worldwalker_sim.rulesets.terra_incognita.tactics.targets import Targeting


class Presets(PointChoices):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._targeting, self._actions = Targeting(setup), ActionChoice(setup)
        self._takes_zero = setup.table(lambda fighter: fighter.tactics.take_zero == "always")

    def targets(self, orders: Sequence[Order]) -> Iterable[Values]:
        return self._targeting.targets(orders)

    def declarations(self, orders: Sequence[Order], means: Mapping[int, Means]) -> Mapping[int, Values]:
        return self._actions.declarations(orders, means)

    def defends_with_zero(self, who: Who) -> Values:
        return who.of(self._takes_zero)

    def may_call_attacks(self, index: int) -> bool:
        return self.setup.fighters[index].tactics.called != "never"
