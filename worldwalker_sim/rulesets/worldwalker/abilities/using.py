"""What every trigger and action goes through: may it, can it be paid for, is it wanted; then do it."""

from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Values, both, either, no
from ..rules import points
from ..rules.happenings import Viewpoint
from ..rules.policy import ask
from .contexts import Use
from .index import OwnedRule, index_of
from .verbs.moves import can_be_made
from .verbs.verb import do


def _ways_to_pay(v: Viewpoint, pools: tuple[str, ...], amount: Values) -> list[tuple[str, Values]]:
    """Where each pool could and would pay. A Fudge Point stands in for a point of another kind."""
    ways = [(pool, both(ask(v).pays(v, v.me, pool), points.can_pay(v, v.me, pool, amount))) for pool in pools]
    if v.sheets.has_fudge and {"experience", "hero", "teamwork"} & set(pools):
        ways.append(("fudge", both(ask(v).pays_with_fudge(v, v.me, amount), points.can_pay(v, v.me, "fudge", amount))))
    return ways


def willing(owned: OwnedRule, view: Viewpoint, ordered: bool = False) -> Viewpoint | None:
    """The fights in which it is within its limit, affordable and wanted. What is `ordered` needs no wanting."""
    rule, me = owned.rule, view.me
    barred = rule.form.defensive and (
        view.hooks.grants("no_defense", view, me) if rule.form.action else index_of(view).suffers(me, "reckless")
    )
    v = view.only(both(no(rule.form.limit and me.get(owned.name)), no(barred)))
    for pools, amount in rule.costs:
        v = v and v.only(either((due := amount(v)) == 0, *(can for _, can in _ways_to_pay(v, pools, due))))
    v = v and v.only(ordered or not rule.is_optional or ask(v).uses(v, rule))
    return v and v.only(can_be_made(owned, v))


def carry_out(owned: OwnedRule, v: Viewpoint, triggered: bool, spoiled: Values = False) -> None:
    rule, paid = owned.rule, 0
    if rule.form.limit:
        v.me.set(owned.name, 1)
    if not rule.form.quiet:
        v.me.count((USED, owned.label))
        v.tell("  {}: {}", v.me, owned.label)
    for pools, amount in rule.costs:
        owing = (paid := amount(v)) > 0
        for pool, can in _ways_to_pay(v, pools, paid):
            if pays := v.only(both(owing, can)):
                pays.tell("    for {} {}", paid, points.POOLS[pool])
                works = points.pay(pays, pays.me, pool, pays.cut(paid), owned.label)
                owing, spoiled = both(owing, no(can)), either(spoiled, v.paste(False, pays, no(works)))
    if rule.only_prepares:
        v.hooks.fired(owned.label, rule, v.me)
    do(Use(v, owned, triggered, paid).only(no(spoiled)), rule.deeds)
