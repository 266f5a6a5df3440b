"""Who pays for an ability, and with what."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, either, no
from worldwalker_sim.rulesets.common.targeting import foremost
from ..rules import paying, points, state
from ..rules.happenings import Viewpoint
from ..rules.policy import ask
from .owned_rule import OwnedRule

_Pools = tuple[str, ...]


def _ways_to_pay(v: Viewpoint, payer: Who, pools: _Pools, amount: Values, insists: Values) -> list[tuple[str, Values]]:
    """Where each pool could and would pay: first by itself, and then with Fudge Points."""
    would = {pool: ask(v).pays(v, v.me, pool) for pool in pools}
    ways = [(pool, both(would[pool], points.can_pay(v, payer, pool, amount))) for pool in pools]
    if v.sheets.has_fudge:
        ways += [(pool, both(would[pool], paying.affords(v, payer, pool, amount, insists))) for pool in pools]
    return ways


def _payer(owned: OwnedRule, v: Viewpoint, pools: _Pools, amount: Values, insists: Values) -> tuple[Who, Values]:
    """Who would pay, and where it can."""

    def can(who: Who) -> Values:
        return either(*(can for _, can in _ways_to_pay(v, who, pools, amount, insists)))

    if (word := owned.rule.form.paid_by) != "teammate":
        return v.person(word), can(v.person(word))
    return foremost(v.rows, ((who, both(there, can(who))) for who, there in state.able_allies(v, v.me)))


def can_pay(owned: OwnedRule, v: Viewpoint, insists: Values) -> Values:
    affords: Values = True
    for pools, amount in owned.rule.costs:
        affords = both(affords, either((due := amount(v)) == 0, _payer(owned, v, pools, due, insists)[1]))
    return affords


def pay(owned: OwnedRule, v: Viewpoint) -> tuple[Values, Values]:
    """Gives the last of the costs, and where all were paid and no foe spoiled that."""
    paid, works = 0, True
    for pools, amount in owned.rule.costs:
        owing = (paid := amount(v)) > 0
        payer, _ = _payer(owned, v, pools, paid, insists=True)
        for pool, can in _ways_to_pay(v, payer, pools, paid, insists=True):
            if pays := v.only(both(owing, can)):
                whose = "" if owned.rule.form.paid_by == "me" else ", which {} spends"
                pays.tell("    for {} {}" + whose, paid, points.POOLS[pool], payer)
                took = paying.pay(pays, pays.cut(payer), pool, pays.cut(paid), owned.label)
                owing, works = both(owing, no(can)), both(works, v.paste(True, pays, took))
        works = both(works, no(owing))
    return paid, works
