"""What every trigger and action goes through: may it, can it be paid for, is it wanted; then do it."""

from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Values, both, no
from ..rules.happenings import Viewpoint
from ..rules.policy import ask
from . import costs
from .contexts import Use, do
from .index import index_of
from .owned_rule import OwnedRule
from .verbs.moves import can_be_made


def willing(owned: OwnedRule, view: Viewpoint, ordered: bool = False) -> Viewpoint | None:
    """The fights in which it is within its limit, affordable and wanted. What is `ordered` needs no wanting."""
    rule, me = owned.rule, view.me
    barred = rule.form.defensive and (
        view.hooks.grants("no_defense", view, me) if rule.form.action else index_of(view).suffers(me, "reckless")
    )
    v = view.only(both(no(rule.form.limit and me.get(owned.name)), no(barred)))
    v = v and v.only(costs.can_pay(owned, v, insists=ordered or bool(owned.ability.use) or ask(v).insists(v, rule)))
    v = v and v.only(ordered or not rule.is_optional or ask(v).uses(v, rule))
    return v and v.only(can_be_made(owned, v))


def carry_out(owned: OwnedRule, v: Viewpoint, triggered: bool, spoiled: Values = False) -> None:
    rule = owned.rule
    if rule.form.limit:
        v.me.set(owned.name, 1)
    if not rule.form.quiet:
        v.me.count((USED, owned.label))
        v.tell("  {}: {}", v.me, owned.label)
    paid, works = (0, True) if "pay" in rule.verbs else costs.pay(owned, v)
    if rule.only_prepares:
        v.hooks.fired(owned.label, rule, v.me)
    do(Use(v, owned, triggered, paid).only(both(works, no(spoiled))), rule.deeds)
