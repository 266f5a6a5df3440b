"""A duel in which every way to spend a hit's Effect Points is a branch of the enumeration."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import combinations, permutations
from math import prod

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.exact import TooLarge
from worldwalker_sim.engine.exact.branching import Branching
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, choose, most, no, plus, when
from worldwalker_sim.rulesets.contract.best_play import CardLine, Changes, Plan
from ..abilities.language import TACTICAL, number
from ..game import WorldwalkerGame
from ..model.abilities import Scope
from ..model.battle import Battle
from ..model.effects import CombatEffect
from ..model.sheet import Sheet
from ..rules.effects import allowed, attackers_view, shortfall
from ..rules.happenings import Hit
from ..rules.policy import Spending
from ..rules.sheet_tables import SheetTables
from ..tactics.buying_effects import rest_on_damage
from ..tactics.card import TacticsCard
from . import wording
from .wording import POINTS

MOST_OPTIONS = 512
_OUT_OF_REACH = 100
_SEEN = ("foe.wound", "foe.endurance", "me.wound", "me.endurance")
_SEEN_WITH = {"topple": "foe.prone", "grab": "foe.grabbed", "disarm": "foe.armed"}

Facts = Mapping[str, Values]
Chooser = Callable[[Hit], Values]


class Search(TacticsCard):
    """The policy in which some members leave the spending of their hits to the search."""

    def __init__(self, deciders: Sequence[int], spend: Callable[[Hit], Spending], sheets: SheetTables) -> None:
        super().__init__(sheets)
        self._decides, self._spend = Table(index in deciders for index in range(sheets.terms.size)), spend

    def effects(self, hit: Hit) -> Iterator[tuple[Hit, Spending]]:
        decides = hit.attacker.of(self._decides)
        if h := hit.only(decides):
            yield h, self._spend(h)
        if h := hit.only(no(decides)):
            yield from super().effects(h)

    def may_take(self, sheet: Sheet) -> bool:
        return True


class HitDecisions:
    """An option is a tier, or none, of each effect with just the boosts that make it land, and then whether the points
    left go to Damage. Its label counts through those with Damage first, so that label 0 is Damage alone.
    """

    def __init__(self, battle: Battle, deciders: Sequence[int], effects: Sequence[str]) -> None:
        """`effects` are those on the menu beside Damage."""
        if battle.rules.rolled_effects and effects:
            raise TooLarge("when effects are rolled, every boost is a choice of its own")
        records = [battle.effects[effect] for effect in effects]
        if boosted := [record.name for record in records if record.boosts_damage]:
            raise TooLarge(f"with {boosted[0]} on the menu, a hit can be spent in too many ways")
        self._battle, self._deciders, self._effects = battle, deciders, effects
        self._purchases: dict[str, tuple[str, int]] = {}
        """As a list of tactics would name each, its effect and its price."""
        for effect in effects:
            self._purchases |= {name: (effect, price) for name, price in purchases(battle.effects[effect]).items()}
        prices = [[0, *purchases(record).values()] for record in records]
        self._shape = (2, *map(len, prices))
        self.options = prod(self._shape)
        if self.options > MOST_OPTIONS:
            raise TooLarge(f"with this menu a hit can be spent in more than {MOST_OPTIONS} ways")
        withheld, *tiers = np.indices(self._shape).reshape(len(self._shape), -1)
        self._damaging = withheld == 0
        self._price = {e: np.array(p, np.int8)[tier] for e, p, tier in zip(effects, prices, tiers, strict=True)}
        marks = [f"foe.suffers({record.key})" for record in records if record.ability.marks]
        self.visible: Sequence[str] = (POINTS, *_SEEN, *filter(None, map(_SEEN_WITH.get, effects)), *marks)
        self._seen = {name: number(name, Scope(TACTICAL["hit"])) for name in self.visible[1:]}

    @cached_property
    def game(self) -> Game:
        return self.played_by(self._decide)

    def played_by(self, chooser: Chooser) -> WorldwalkerGame:
        """The fight in which the deciders take the options that `chooser` gives."""
        return WorldwalkerGame(self._battle, partial(Search, self._deciders, lambda h: self._spent(h, chooser(h))))

    def _spent(self, h: Hit, label: Values) -> Spending:
        return self._spending(label, h.points, self._needs(h))

    def _needs(self, h: Hit) -> Facts:
        """The boosts that make each effect land."""
        effects = (h.terms.effects[key] for key in self._effects)
        return {e.key: choose(allowed(h, e), most(shortfall(h, e), 0), _OUT_OF_REACH) for e in effects}

    def _decide(self, a: Hit) -> Values:
        chance = a.rows.chance
        assert isinstance(chance, Branching)
        return chance.decide(a.attacker, lambda: self._affordable(a), lambda: self.facts(a))

    def _affordable(self, a: Hit) -> ndarray:
        left = np.empty((self.options, a.rows.size), np.int16)
        left[:], needs = a.points, self._needs(a)
        for effect, price in self._price.items():
            left -= (price > 0)[:, None] * (price[:, None] + np.asarray(needs[effect], np.int16))
        affordable: ndarray = left >= self._damaging[:, None]
        if not self.can_ban("damage"):
            affordable &= self._damaging[:, None] | (left == 0)
        return affordable.T

    def can_ban(self, effect: str) -> bool:
        """Leaving points unspent doubles the options, which is too slow when both sides choose."""
        return effect.lower() != "damage" or len(self._deciders) == 1

    def facts(self, a: Hit) -> Facts:
        """What a card can see, and the boosts that each effect needs."""
        view = attackers_view(a)
        return {POINTS: a.points, **{name: plus(read(view)) for name, read in self._seen.items()}, **self._needs(a)}

    def _spending(self, label: Values, left: Values, needs: Facts) -> Spending:
        spending = Spending()
        for effect, prices in self._price.items():
            price = prices.take(label)
            left = left - spending.buy(effect, price > 0, price, needs[effect])
        return rest_on_damage(spending, when(self._damaging.take(label), left))

    @cached_property
    def plans(self) -> Sequence[Plan]:
        def sensible(plan: Plan) -> bool:
            """A cheaper tier may follow a dearer one, to fall back on."""
            pairs = combinations((self._purchases[name] for name in plan), 2)
            return all(first[0] != second[0] or first[1] > second[1] for first, second in pairs)

        longest = 3 if len(self._purchases) <= 8 else 2
        return [plan for n in range(longest + 1) for plan in permutations(self._purchases, n) if sensible(plan)]

    def buying(self, effect: str) -> ndarray:
        return self._price[effect.lower()] > 0 if effect.lower() in self._price else self._damaging

    def picks(self, plan: Plan, facts: Mapping[str, ndarray]) -> ndarray:
        left, kept = facts[POINTS].astype(np.int16), np.zeros(len(facts[POINTS]), bool)
        tiers = {effect: np.zeros(len(left), np.intp) for effect in self._effects}
        for name in plan:
            effect, price = self._purchases[name]
            record = self._battle.effects[effect]
            takes = (tiers[effect] == 0) & (left - price - (kept | record.alters_damage) >= facts[effect])
            kept |= takes & record.alters_damage
            tiers[effect][takes] = list(purchases(record)).index(name) + 1
            left = left - takes * (price + facts[effect])
        return np.ravel_multi_index((left == 0, *tiers.values()), self._shape)

    def spelled_out(self, label: int, facts: Mapping[str, int]) -> tuple[int, str]:
        spending = self._spending(np.array([label]), np.array([facts[POINTS]]), facts)
        names = {bought: name for name, bought in self._purchases.items()}
        parts = [
            wording.purchase(names.get((effect, price[0]), effect), int(np.sum(spending.boosts[effect])))
            for effect, price in spending.bought.items()
            if price[0]
        ]
        return facts[POINTS], ", ".join(parts)

    def words(self, line: CardLine) -> tuple[str, str]:
        return wording.situation(line.bounds), wording.shopping_list(line.plan)

    def as_tactics(self, card: Sequence[CardLine]) -> Changes:
        lines = [wording.tactic(name, line.bounds) for line in card for name in line.plan]
        is_held_back = any(self._battle.sheets[index].tactics.damage_first for index in self._deciders)
        return {"effects": [*lines, "damage"] if lines else "damage"} | (
            {"damage_first": False} if is_held_back else {}
        )


def purchases(effect: CombatEffect) -> dict[str, int]:
    """The price of each tier that is not banned, by the name that a list of tactics would give it."""
    own = {"": "daze", "stun": "stun", "unconscious": "unconscious"} if effect.key == "knock out" else {}
    multiple = " x{}" if effect.tiers[1:] else ""
    return {own.get(tier.name, effect.key + multiple.format(tier.price)): tier.price for tier in effect.on_offer}
