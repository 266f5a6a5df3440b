"""Each fighter's situation, reduced to a few small numbers, so that each different one is weighed only once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.lines import PerCombatant
from worldwalker_sim.engine.tables import figure
from worldwalker_sim.engine.tabulated import Tabulated
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, least, no, plus, when
from worldwalker_sim.rulesets.common import aims
from ..model.gear import MODES, SPRAY
from ..model.ladder import IMPOSSIBLE
from ..model.sheet import Sheet
from ..model.tactics import SPENDING
from ..rules import attacks
from ..rules.attacks import CLOSE, MOST_ATTACKERS
from ..rules.policy import Means, Order
from ..rules.setup import Setup
from .targets import heeds_objective
from .weighing import Situation, Weighing

_BULLETS = sorted({0, *(mode.bullets for mode in MODES)})
#: The most rounds that anyone with a shot would spend in charging a gun.
_LONGEST_CHARGE = 3


class _Strength:
    """How one side stands against all others as a round begins."""

    def __init__(self, setup: Setup, own: Sequence[int], orders: Sequence[Order]) -> None:
        teams = own, setup.foes[own[0]]
        self.own, self.foes = (plus(*(orders[index].standing for index in team)) for team in teams)
        shooters = ([orders[i].standing for i in team if setup.fighters[i].weapon.range] for team in teams)
        armed, threatened = (either(*standing) for standing in shooters)
        self.outguns = both(armed, no(threatened))


def _outnumbered(own: int, foes: int) -> int:
    penalty = attacks.outnumbered(max(own, foes) // max(1, min(own, foes)))
    return int(-penalty if foes > own else penalty)


class ActionChoice:
    def __init__(self, setup: Setup, points_for_plus_four: Callable[[Who], Values]) -> None:
        self.setup, self.weighing, self._points = setup, Weighing(setup.rules), points_for_plus_four
        #: The keys of tactics that a plan may set, and that the weighing reads.
        self._planned = [key for key in setup.plans.choices if key not in ("target", "objective")]
        self._as_planned = cache(self._with_choices)
        self._chosen = {kind: Tabulated(partial(self._choose, kind), np.int16) for kind in setup.kinds}
        self._outnumbered = Tabulated(lambda own, foes: _outnumbered(own, foes) + MOST_ATTACKERS)
        self._advances = setup.of_declared(lambda declared: declared.action == attacks.MOVE)
        self._fullness = Tabulated(lambda loaded: sum(loaded >= bullets for bullets in _BULLETS) - 1)

    def declarations(self, orders: Sequence[Order], means: Mapping[int, Means]) -> dict[int, Values]:
        setup, penalties = self.setup, PerCombatant(orders[0].who.rows, [order.penalty for order in orders])
        strengths = [_Strength(setup, team, orders) for team in setup.teams]
        declared = {i: self._declaration(orders[i], means[i], penalties, strengths[setup.sides[i]]) for i in means}
        for index in declared:
            if aims.hangs_back(setup.battle.members, setup.battle.objective, index):
                stays = both(self._advances(declared[index]) > 0, heeds_objective(setup, orders[index].who))
                declared[index] = choose(stays, setup.waiting[index], declared[index])
        return declared

    def _declaration(self, order: Order, means: Means, penalties: PerCombatant, strength: _Strength) -> Values:
        who, foe, fighter = order.who, order.foe, self.setup.fighters[order.who.index]
        weighs = _weighs_odds(fighter)
        under_fire, charge = self._against_a_gun(who, foe, means.gap) if weighs else (IMPOSSIBLE, 0)
        return self._chosen[fighter](
            foe.of(self.setup.kind),
            -order.penalty if weighs else 0,
            -penalties[order.target] if weighs else 0,
            self._outnumbered(strength.own, strength.foes) if weighs else MOST_ATTACKERS,
            strength.outguns if weighs else False,
            means.gap <= CLOSE,
            IMPOSSIBLE - means.gun_difficulty,
            IMPOSSIBLE - means.missile_difficulty,
            self._fullness(who.get("loaded")),
            means.can_reload,
            order.aimed,
            least(strength.foes, SPRAY.targets) if fighter.gun or fighter.missile else 0,
            self._points(who) > 0,
            weighs and self._points(foe) > 0,
            IMPOSSIBLE - under_fire,
            charge,
            *(self.setup.plans.place(who, key) for key in self._planned),
        )

    def _against_a_gun(self, who: Who, foe: Who, gap: Values) -> tuple[Values, Values]:
        """For a shooter: the difficulty of the foe's own shot, and the rounds that a charge would take."""
        setup, fighter = self.setup, self.setup.fighters[who.index]
        if not fighter.weapon.range or not anywhere(armed := foe.get("loaded") > 0):
            return IMPOSSIBLE, 0
        difficulty = setup.gun_difficulty(foe.of(setup.kind), who.of(setup.kind), gap)
        under_fire = choose(both(armed, no(foe.get("unaware"))), difficulty, IMPOSSIBLE)
        if fighter.vehicle:
            return under_fire, 0
        stride = figure(fighter.stride(setup.rules.pace))
        rounds = (gap - CLOSE + stride - 1) // stride
        return under_fire, when(both(armed, gap > CLOSE, rounds <= _LONGEST_CHARGE), rounds)

    def _choose(self, fighter: Sheet, foe: int, *facts: Values) -> int:
        """Undoes what `_declaration` did to make each fact a small number that is not negative."""
        first_key = len(facts) - len(self._planned)
        coded, planned = (
            Situation(self.setup.kinds[foe], *facts[:first_key]),
            self._as_planned(fighter, facts[first_key:]),
        )
        situation = replace(
            coded,
            penalty=-coded.penalty,
            foe_penalty=-coded.foe_penalty,
            outnumbered=coded.outnumbered - MOST_ATTACKERS,
            gun_difficulty=IMPOSSIBLE - coded.gun_difficulty,
            missile_difficulty=IMPOSSIBLE - coded.missile_difficulty,
            bullets=_BULLETS[coded.bullets],
            under_fire=IMPOSSIBLE - coded.under_fire,
        )
        return self.setup.numbered(replace(self.weighing.best(planned, situation), fighter=fighter))

    def _with_choices(self, fighter: Sheet, places: tuple[int, ...]) -> Sheet:
        choices, pairs = self.setup.plans.choices, zip(self._planned, places, strict=True)
        chosen: dict[str, Any] = {key: choices[key][place - 1] for key, place in pairs if place}
        if "spend" in chosen:
            chosen["spend"] = SPENDING[chosen["spend"]]
        return replace(fighter, tactics=replace(fighter.tactics, **chosen)) if chosen else fighter


def _weighs_odds(fighter: Sheet) -> bool:
    """If not, wounds cannot change its choice, which is then often the same in every fight and costs nothing."""
    tactics = fighter.tactics
    fixed = tactics.based_on == "plain" and tactics.called == "never" and not tactics.spend
    return not fixed or "best" in (tactics.fire, tactics.aim, tactics.take_zero)
