"""The one gate that every trigger and action passes: may it, should it, can it be paid for; then do it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Table, Values, anywhere, both, choose, either, no
from worldwalker_sim.rulesets.worldwalker.abilities.verbs import do
from worldwalker_sim.rulesets.worldwalker.rules import gear, points
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.tactics import thrift

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import Ability
    from worldwalker_sim.rulesets.worldwalker.abilities.reading import Rule


@dataclass(eq=False)
class Held:
    """A rule, and who in this fight has it."""

    rule: Rule
    ability: Ability
    holders: Table
    name: str
    """Of the column that remembers a limited use."""
    label: str
    seen_in: str = ""
    """For an action that is mimicked, the column that says who has just shown it."""

    @cached_property
    def needs(self) -> tuple[str, ...]:
        """The foci without which a trigger or a modifier does nothing. An action may get them out first."""
        return () if self.rule.mark or self.rule.form.action else tuple(self.ability.entry.needs)

    @property
    def is_staple(self) -> bool:
        """Whether it is an attack spell that can be cast turn after turn."""
        rule = self.rule
        return bool(rule.spell) and not (rule.costs or rule.form.limit or rule.mark)

    def applies(self, who: Who) -> Values:
        return who.get(self.rule.mark.column) > 0 if self.rule.mark else who.of(self.holders)

    def scene(self, s: Scene, where: Values, me: Who, foe: Who | None, ally: Who | None = None) -> Scene | None:
        """The rows in which it is held, its focus is to hand and its `if` is true."""
        if where is False or not anywhere(where := both(where, self.applies(me))):
            return None
        r = s.where(where, me=me, foe=foe or me, ally=ally or me)
        if r and self.rule.mark:
            by = r.me.get(self.rule.mark.by)
            r = r.new(other=r.who(choose(by < 0, r.me.index, by)))
        for focus in self.needs:
            r = r and r.only(gear.holds(r, r.me, focus))
        return r and r.only(self.rule.condition(r))


def _ways_to_pay(r: Scene, pools: tuple[str, ...], amount: Values) -> list[tuple[str, Values]]:
    """Where each pool could pay. A spare Fudge Point stands in for a point of another kind."""
    spends = no(r.me.of(r.fight.cast.tactic("points", "never")))
    ways = [(pool, both(pool in points.TRACKS or spends, points.can_pay(r, r.me, pool, amount))) for pool in pools]
    if r.fight.has_fudge and {"experience", "hero", "teamwork"} & set(pools):
        ways.append(("fudge", thrift.surplus(r, r.me, "fudge") >= amount))
    return ways


def willing(held: Held, r: Scene, ordered: bool = False) -> Scene | None:
    """The rows in which it is within its limit, wanted and affordable. What is `ordered` needs no wanting."""
    rule, book, found = held.rule, r.fight.book, r
    allowed = both(
        no(r.me.get(held.name)) if rule.form.limit else True,
        no(
            rule.form.defensive
            and (book.grants("no_defense", r, r.me) if rule.form.action else book.suffers(r.me, "reckless"))
        ),
    )
    if rule.is_optional and not ordered:
        allowed = both(allowed, r.me.of(r.fight.cast.tactic("abilities")))
    w = found.only(allowed)
    for pools, amount in rule.costs:
        w = w and w.only(either((due := amount(w)) == 0, *(can for _, can in _ways_to_pay(w, pools, due))))
    if w and rule.spell:
        w = w.new(spell_arm=w.me.of(r.fight.arms.for_spell(rule.spell)))
    return w and (w.only(rule.use(w)) if rule.use and not ordered else w)


def carry_out(held: Held, r: Scene, triggered: bool) -> None:
    rule = held.rule
    answering = triggered and bool({"attack", "move"} & rule.scope.known)
    r = r.new(ability=held.label, magic=held.ability.entry.magic, triggered=triggered, answering=answering)
    r = r.new(held=held, planning=not triggered, spoiled=not triggered and r.warded, paid=0, owing=False)
    if rule.form.limit:
        r.me.set(held.name, 1)
    if not rule.form.quiet:
        r.me.count((USED, held.label))
        r.tell("  {}: {}", r.me, held.label)
    for pools, amount in rule.costs:
        r.put("paid", amount(r))
        r.put("owing", r.paid > 0)
        for pool, can in _ways_to_pay(r, pools, r.paid):
            if pays := r.only(both(r.owing, can)):
                pays.put("owing", False)
                pays.tell("    for {} {}", pays.paid, points.POOLS[pool])
                pays.put("spoiled", either(pays.spoiled, no(points.pay(pays, pays.me, pool, pays.paid, held.label))))
    if rule.only_prepares:
        r.fight.book.on_firing(held, r.me, True)
    do(r.only(no(r.spoiled)), rule.deeds)
