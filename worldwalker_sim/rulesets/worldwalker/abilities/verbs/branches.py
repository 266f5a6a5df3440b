"""The verbs that choose among other verbs."""

from collections.abc import Sequence

from worldwalker_sim.engine.values import both, no
from worldwalker_sim.rulesets.worldwalker.abilities.contexts import Use
from worldwalker_sim.rulesets.worldwalker.abilities.verbs.verb import branch, do, verb
from worldwalker_sim.rulesets.worldwalker.model.abilities import Deed, Expression
from worldwalker_sim.rulesets.worldwalker.rules import points, rolls
from worldwalker_sim.rulesets.worldwalker.rules.policy import ask


@verb(test="condition", then="deeds=", else_="deeds=")
def if_(s: Use, test: Expression, then: Sequence[Deed], else_: Sequence[Deed]) -> None:
    """Do one thing or another."""
    branch(s, test(s), then, else_)


@verb(level="number", then="deeds=", else_="deeds=")
def chance(s: Use, level: Expression, then: Sequence[Deed], else_: Sequence[Deed]) -> None:
    """Take a chance of some level: it comes off if the level and the dice reach Fair."""
    branch(s, rolls.chance(s, s.me, s.owned.label, level(s)), then, else_)


@verb("foe", pool="pool", then="deeds")
def unless_foe_pays(s: Use, pool: str, then: Sequence[Deed]) -> None:
    """The foe may spend a point to prevent something, and will unless its tactics never spend."""
    pays = both(points.can_pay(s, s.foe, pool), ask(s).shakes_off(s, s.foe, pool))
    if paying := s.only(pays):
        points.pay(paying, paying.foe, pool)
        paying.tell("  {} spends a point to shake it off", paying.foe)
    do(s.only(no(pays)), then)
