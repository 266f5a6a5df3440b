"""What every trigger and action goes through: may it, can it be paid for, is it wanted; then do it."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Values, both, either, no
from worldwalker_sim.rulesets.common.targeting import foremost
from ..rules import paying, points, state
from ..rules.happenings import Viewpoint
from ..rules.policy import ask
from .contexts import Use, do
from .index import OwnedRule, index_of

_Pools = tuple[str, ...]


def _ways_to_pay(v: Viewpoint, payer: Who, pools: _Pools, amount: Values, insists: bool) -> list[tuple[str, Values]]:
    """Where each pool could and would pay: first by itself, and then with Fudge Points."""
    would = {pool: ask(v).pays(v, v.me, pool) for pool in pools}
    ways = [(pool, both(would[pool], points.can_pay(v, payer, pool, amount))) for pool in pools]
    if v.sheets.has_fudge:
        ways += [(pool, both(would[pool], paying.affords(v, payer, pool, amount, insists))) for pool in pools]
    return ways


def _payer(owned: OwnedRule, v: Viewpoint, pools: _Pools, amount: Values, insists: bool) -> tuple[Who, Values]:
    """Who would pay, and where it can."""

    def can(who: Who) -> Values:
        return either(*(can for _, can in _ways_to_pay(v, who, pools, amount, insists)))

    if (word := owned.rule.form.paid_by) != "teammate":
        return v.person(word), can(v.person(word))
    allies = ((who, both(state.allied(v, v.me, who), state.able(who))) for who in v.everyone())
    return foremost(v.rows, ((who, both(there, can(who))) for who, there in allies if there is not False))


def willing(owned: OwnedRule, view: Viewpoint, ordered: bool = False) -> Viewpoint | None:
    """The fights in which it is within its limit, affordable and wanted. What is `ordered` needs no wanting."""
    rule, me = owned.rule, view.me
    barred = rule.form.defensive and (
        view.hooks.grants("no_defense", view, me) if rule.form.action else index_of(view).suffers(me, "reckless")
    )
    v = view.only(both(no(rule.form.limit and me.get(owned.name)), no(barred)))
    insists = ordered or bool(owned.ability.use)
    for pools, amount in rule.costs:
        v = v and v.only(either((due := amount(v)) == 0, _payer(owned, v, pools, due, insists)[1]))
    return v and v.only(ordered or not rule.is_optional or ask(v).uses(v, rule))


def carry_out(owned: OwnedRule, v: Viewpoint, triggered: bool, spoiled: Values = False) -> None:
    rule = owned.rule
    if rule.form.limit:
        v.me.set(owned.name, 1)
    if not rule.form.quiet:
        v.me.count((USED, owned.label))
        v.tell("  {}: {}", v.me, owned.label)
    paid, works = (0, True) if "pay" in rule.verbs else pay(owned, v)
    if rule.only_prepares:
        v.hooks.fired(owned.label, rule, v.me)
    do(Use(v, owned, triggered, paid).only(both(works, no(spoiled))), rule.deeds)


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
