"""Strategies for a hit's Effect Points."""

from collections.abc import Iterator, Sequence

from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import (
    Values,
    anywhere,
    both,
    choose,
    either,
    least,
    most,
    no,
    plus,
    times,
    when,
    wide,
)
from ..abilities import estimates
from ..abilities.language import tactical
from ..abilities.stated_or_planned import has_tactic
from ..model.effects import DAMAGE, CombatEffect
from ..model.sheet import Sheet
from ..model.tactics import Buy
from ..rules import gear
from ..rules.effects import allowed, attackers_view, has_choice, shortfall
from ..rules.happenings import Hit
from ..rules.policy import Spending
from ..rules.sheet_tables import SheetTables
from .effect_worth import EffectOffer, on_offer
from .strategies import buys_of

_GO_TOGETHER = (("tire", ""), ("knock out", "stun"))
_OUT_OF_REACH = 60
_Options = dict[CombatEffect, tuple[Values, Values, Values]]
"""For each effect its price, its boosts, and where it is possible."""


class EffectTactics:
    def effects(self, hit: Hit) -> Iterator[tuple[Hit, Spending]]:
        for name, users in hit.sheets.derived(_strategies):
            if h := hit.only(hit.attacker.of(users)):
                yield h, _by_strategy(name, h)


def buys_by(sheet: Sheet, way: str | tuple[Buy, ...]) -> bool:
    return sheet.tactics.effects == way


def _strategies(sheets: SheetTables) -> list[tuple[str, Table]]:
    ways = dict.fromkeys(sheet.tactics.effects for sheet in sheets.roles)
    return [(way, sheets.table(buys_by, way)) for way in ways if isinstance(way, str)]


def _by_strategy(name: str, h: Hit) -> Spending:
    if name in ("greedy", "random"):
        return _as_rehearsed(h) if name == "greedy" else at_random(h)
    return down_the_list(buys_of(name, h.terms.effects), h, by_use=True)


def _as_rehearsed(hit: Hit) -> Spending:
    """`greedy`, or the strategy that a plan has in its place. They share one answer, which is then resolved once."""
    plans, spending = hit.sheets.plans, Spending()
    if not anywhere(place := plans.place(hit.attacker, "effects")):
        return greedy(hit)
    for number, strategy in enumerate(["greedy", *map(str, plans.choices["effects"])]):
        if h := hit.only(place == number):
            own = _by_strategy(strategy, h) if number else greedy(h)
            for whole, part in ((spending.bought, own.bought), (spending.boosts, own.boosts)):
                whole.update({key: hit.paste(whole.get(key, 0), h, points) for key, points in part.items()})
    return spending


def _buys(a: Hit, effect: CombatEffect, way: str) -> Values:
    stated = a.sheets.of(a.attacker, lambda sheet, pair: pair in sheet.tactics.buys, (effect.key, way))
    return a.sheets.plans.has(a.attacker, f"buy.{effect.key}", way, stated)


def _as_valued(a: Hit, offer: EffectOffer) -> EffectOffer:
    sparing = _buys(a, offer.effect, "sparingly")
    return offer if sparing is False else offer._replace(worth=choose(sparing, offer.worth // 2, offer.worth))


def _is_open(a: Hit, effect: CombatEffect) -> Values:
    return both(allowed(a, effect), no(_buys(a, effect, "never")))


def rest_on_damage(spending: Spending, left: Values) -> Spending:
    spending.buy(DAMAGE, left > 0, 1, left - 1)
    return spending


def _boosts(a: Hit, effect: CombatEffect, spare: Values) -> Values:
    return most(spare, 0) if effect.boosts_damage else most(shortfall(a, effect), 0)


def _kept_for_damage(a: Hit) -> Values:
    return plus(has_tactic(a, a.attacker, "damage_first", True))


def down_the_list(buys: Sequence[Buy], a: Hit, by_use: bool = False) -> Spending:
    """With `by_use`, each effect's own `use` decides too."""
    if not buys:
        return Spending({DAMAGE: 1}, {DAMAGE: a.points - 1})
    spending, left, kept, view = Spending(), a.points, _kept_for_damage(a), attackers_view(a)
    for buy in buys:
        effect = a.terms.effects[buy.effect]
        if not (tier := effect.bought_with(buy.points or effect.cost)):
            continue
        spare = plus(left, -tier.price, 0 if effect.key == DAMAGE else -1 if effect.alters_damage else -kept)
        boosts = _boosts(a, effect, spare)
        takes = both(_is_open(a, effect), spare >= boosts, spending.bought.get(effect.key, 0) == 0)
        if tier.needs_item:
            takes = both(takes, gear.can_be_disarmed(a, a.target))
        if buy.condition:
            takes = both(takes, tactical(buy.condition, "hit")(view))
        if by_use and effect.use:
            takes = both(takes, effect.use(view))
        left = left - spending.buy(effect.key, takes, tier.price, boosts)
        if effect.alters_damage:
            kept = most(kept, plus(takes))
    return rest_on_damage(spending, left)


def at_random(a: Hit) -> Spending:
    """One effect, drawn from those that can be made to land; the rest goes to damage."""
    options, kept = {}, _kept_for_damage(a)
    for effect in a.terms.effects.choices:
        spare = plus(a.points, -effect.cost, -1 if effect.alters_damage else -kept)
        boosts = _boosts(a, effect, spare)
        has_use = not effect.tiers[0].needs_item or gear.can_be_disarmed(a, a.target)
        options[effect] = effect.cost, boosts, both(_is_open(a, effect), spare >= boosts, has_use)
    drawn = a.rows.chance.pick(a.attacker, "effect", plus(1, *(possible for _, _, possible in options.values())))
    spending = Spending()
    return rest_on_damage(spending, a.points - _buy_drawn(spending, options, drawn))


def _buy_drawn(spending: Spending, options: _Options, drawn: Values) -> Values:
    """Buy the possible one that has this place among them, counted from 1. Gives what it costs."""
    spent = 0
    for effect, (price, boosts, possible) in options.items():
        drawn = plus(drawn, -plus(possible))
        spent = plus(spent, spending.buy(effect.key, both(possible, drawn == 0), price, boosts))
    return spent


def greedy(a: Hit) -> Spending:
    """Whichever mix of damage with another effect, or with a stun and fatigue, takes most from this target now."""
    if (free := has_choice(a)) is False:
        return down_the_list((), a)

    share_with = estimates.shares(a, a.target, a.value, a.max_damage)
    spending = Spending()
    tried = _try_a_new_effect(a, spending)
    points = plus(a.points, -tried)
    # What has been paid for, to make this blow's damage greater, is not thrown away.
    promised = plus(either(a.max_damage, a.no_ddf, tried > 0, _kept_for_damage(a) > 0))

    def damage(left: Values) -> Values:
        return when(left > 0, share_with(plus(a.added, left, -1)))

    plain = damage(points)
    offers = [_as_valued(a, offer) for offer in on_offer(a, plain)]
    costs = [_cost(a, offer) for offer in offers]
    mixes = [[place] for place in range(len(offers))]
    pair = [place for place, (effect, tier, _) in enumerate(offers) if (effect.key, tier.name) in _GO_TOGETHER]
    mixes += [pair] * (len(pair) > 1)
    best, choice = plain, 0
    for number, mix in enumerate(mixes, 1):
        left = plus(points, *(-costs[place] for place in mix))
        needed = 1 if offers[mix[0]].effect.alters_damage else promised
        if not anywhere(affordable := both(free, left >= needed)):
            continue
        share = damage(left)
        worth = plus(share, times(plus(*(wide(offers[place].worth) for place in mix)), 100 - share) // 100)
        better = both(affordable, worth > best)
        best, choice = choose(better, worth, best), choose(better, number, choice)
    left = points
    for place, (effect, tier, _) in enumerate(offers):
        takes = either(*(choice == number for number, mix in enumerate(mixes, 1) if place in mix))
        left = left - spending.buy(effect.key, takes, tier.price, costs[place] - tier.price)
    return rest_on_damage(spending, left)


def _try_a_new_effect(a: Hit, spending: Spending) -> Values:
    """The highest tier that leaves a point for Damage, of one drawn from those that are wanted. Gives what it costs."""
    options = {}
    for effect in a.terms.effects.on_trial:
        boosts, price = most(shortfall(a, effect), 0), 0
        for tier in effect.on_offer:
            price = choose(a.points > boosts + tier.price, tier.price, price)
        options[effect] = price, boosts, both(price > 0, _is_wanted(a, effect))
    count = plus(*(possible for _, _, possible in options.values()))
    drawn = plus(a.rows.chance.pick(a.attacker, "new effect", most(count, 1)) if len(options) > 1 else 0, 1)
    return _buy_drawn(spending, options, drawn)


def _is_wanted(a: Hit, effect: CombatEffect) -> Values:
    return both(_is_open(a, effect), not effect.use or effect.use(attackers_view(a)))


def _cost(a: Hit, offer: EffectOffer) -> Values:
    effect = offer.effect
    cost = most(shortfall(a, effect), 0) + offer.tier.price
    if effect.is_built_in:
        return choose(_buys(a, effect, "never"), _OUT_OF_REACH, cost)
    # The rules of thumb know only the book's conditions.
    return choose(_is_wanted(a, effect), least(cost, _OUT_OF_REACH), _OUT_OF_REACH)
