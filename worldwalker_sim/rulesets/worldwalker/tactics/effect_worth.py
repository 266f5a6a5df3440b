"""What a sensible fighter takes each combat effect to be worth, against the target of a hit."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, anywhere, both, choose, least, look_up, most, no, times, when
from ..abilities import estimates
from ..model.effects import CombatEffect, Tier
from ..model.maps import PIT
from ..rules import gear, ground, points, state
from ..rules.effects import allowed, attackers_view
from ..rules.happenings import Hit
from ..rules.sheet_tables import SheetTables
from ..rules.tracks import MOST_PIPS
from . import pushing
from .disarm_worth import worth_of_taking


class EffectOffer(NamedTuple):
    effect: CombatEffect
    tier: Tier
    worth: Values
    """The share of the target that it is as good as."""


def on_offer(a: Hit, plain: Values) -> list[EffectOffer]:
    """`plain` is the share that damage alone would take."""
    return [offer for offer in (*_by_rule_of_thumb(a, plain), *_by_record(a), *_into_a_pit(a)) if anywhere(offer.worth)]


def _by_record(a: Hit) -> Iterator[EffectOffer]:
    """A tier that states no `worth` has that of another, in proportion to its price."""
    for effect in a.terms.effects.with_worth:
        others = effect.tiers if effect.is_new else effect.tiers[:1]
        for tier in effect.on_offer:
            stated = next((each for each in (tier, *others) if each.worth), tier)
            if stated.worth:
                yield EffectOffer(effect, tier, times(stated.worth(attackers_view(a)), tier.price) // stated.price)


def _into_a_pit(a: Hit) -> Iterator[EffectOffer]:
    """Each tier of the book's Scoot goes twice as far as the last."""
    effect = a.terms.effects["scoot"]
    if not (ground.has(a, PIT) and effect.is_built_in):
        return
    squares, worth = pushing.squares_to_a_pit(a, a.attacker, a.target), pushing.worth_of_a_fall(a, a.attacker, a.target)
    for number, tier in enumerate(effect.tiers[:3]):
        yield EffectOffer(effect, tier, when(both(squares <= 2**number, 2 * squares > 2**number), worth))


def _by_rule_of_thumb(a: Hit, plain: Values) -> Iterator[EffectOffer]:
    alone = a.attacker.of(a.sheets.derived(_fights_alone))
    for key, (name, worth) in _extras(a, plain, alone).items():
        effect = a.terms.effects[key]
        if not ((tier := effect.tier(name)).is_banned or tier.worth or effect.form.worth):
            # In a team, allies' wounds bring a target down sooner, so whatever is not damage has half as long to tell.
            yield EffectOffer(effect, tier, worth if alone is True else choose(alone, worth, worth // 2))


def _extras(a: Hit, plain: Values, alone: Values) -> dict[str, tuple[str, Values]]:
    """The book's effects that are worth weighing, each with a tier and its worth."""
    attacker, target, effects = a.attacker, a.target, a.terms.effects
    # A stun is worth the turn that it hands me; in a team that is also a turn that the foe loses.
    denied = 0 if alone is True else when(no(alone), estimates.threat(a, target, attacker) // 2)
    turn = most(estimates.pace(a, a.arm, target), denied) // 8
    lands = both(state.tier(target, "knocked") < state.STUNNED, no(target.get("just_stunned")))
    extras = {"tire": ("", look_up(_tiring(), plain, least(points.left(a, target, "endurance"), MOST_PIPS)))}
    extras["knock out"] = "stun", when(lands, least(turn + 2, 60))
    affords = a.points >= effects["disarm"].tier("take").price
    if anywhere(affords) and (stealable := a.only(both(affords, gear.can_be_disarmed(a, target)))):
        extras["disarm"] = "take", a.paste(0, stealable, worth_of_taking(stealable))
    # In a crowd, a hold leaves the holder open to everyone else.
    if (holdable := alone is not False and both(alone, allowed(a, effects["grab"]))) is not False:
        extras["grab"] = "", when(both(holdable, target.get("holders") == 0), 24)
    if (grabbed := attacker.get("holders") > 0) is not False:
        extras["escape"] = "", when(both(grabbed, allowed(a, effects["escape"])), 15)
    return extras


def _fights_alone(sheets: SheetTables) -> Table:
    """With no ally all day, against one foe at a time."""
    sides = sheets.terms.side_of
    return Table(sheets.terms.turns == 2 and sides.count(side) == 1 for side in sides)


@cache
def _tiring() -> ndarray:
    """By the share that damage would take, and pips left. A pip is worth little if wounds will end it sooner."""
    share, left = np.arange(101)[:, None], np.maximum(np.arange(MOST_PIPS + 1), 1)
    toward_collapse = 100 / left * np.minimum(1, 100 / np.maximum(share * left, 1)) ** 2
    return np.array(np.minimum(toward_collapse + np.where(left <= 4, 8, 0), 100), np.int8)
