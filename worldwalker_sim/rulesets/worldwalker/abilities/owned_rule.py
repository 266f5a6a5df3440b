"""A rule, who has it, and the fights in which it holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, anywhere, both, either, no
from worldwalker_sim.rulesets.common.targeting import foremost
from ..model.abilities import Ability, Mark, Rule
from ..rules import gear
from ..rules.context import Context
from ..rules.happenings import Viewpoint


@dataclass(eq=False)
class OwnedRule:
    """A rule, and who in this fight has it."""

    unread = ("rule",)
    """In a game's shape, its ability and its name say which rule it is."""

    rule: Rule
    ability: Ability
    owners: Table
    name: str
    """Of the column that remembers a limited use."""
    label: str
    seen_in: str = ""
    """For an action that is mimicked, the column that says who has just shown it."""
    carried_in: str = ""
    """For a power of a magic weapon, the column that says who has the weapon now."""
    putters: Table | None = None
    """Where a mark's rules differ by what is in the brackets, whose marks this version is for."""
    runs_out: int = 0
    """The encounter of a day from which the party no longer has it; 0 for none."""
    party: Table | None = None
    fails_on_the_spellproof: bool = False

    @cached_property
    def needs(self) -> tuple[str, ...]:
        """The foci without which a trigger or a modifier does nothing. An action may get them out first."""
        return () if self.rule.mark or self.rule.form.action else self.ability.entry.form.needs

    @property
    def is_at_will(self) -> bool:
        """Whether it is an attack spell that can be cast turn after turn."""
        rule = self.rule
        return bool(rule.spell) and not (rule.costs or rule.form.limit or rule.mark)

    @cached_property
    def is_unconditional(self) -> bool:
        return not (self.rule.form.condition or self.needs or self.putters or self.fails_on_the_spellproof)

    def applies(self, who: Who) -> Values:
        if self.rule.mark:
            return who.get(self.rule.mark.column) > 0
        if self.carried_in:
            # Only its owner has the tables for a spell.
            return both(who.get(self.carried_in) > 0, not self.rule.spell or who.of(self.owners))
        if self.party is None:
            return who.of(self.owners)
        return both(who.of(self.owners), either(who.rows.get("encounter") < self.runs_out, no(who.of(self.party))))

    def views(
        self, s: Context, where: Values, me: Who, foe: Who | None, ally: Who | None = None
    ) -> Iterator[Viewpoint]:
        """The fights in which `me` has it, its focus is to hand and its `if` is true: once for each pair, of a mark."""
        if where is False or not anywhere(where := both(where, self.applies(me))):
            return
        mark = self.rule.mark
        for other, bears in others_of(s, mark, me) if mark else [(me, True)]:
            seen = Viewpoint(s, me=me, foe=foe or me, ally=ally or me, other=other, spell=self.rule.spell)
            if v := self._holding(seen.only(both(where, bears))):
                yield v
                where = (
                    where if not (mark and mark.is_paired) or mark.stacks else both(where, no(s.paste(False, v, True)))
                )

    def view(self, s: Context, where: Values, me: Who, foe: Who | None, ally: Who | None = None) -> Viewpoint | None:
        """The same for an action, which is taken once however many have put its mark there."""
        if where is False or not anywhere(where := both(where, self.applies(me))):
            return None
        mark = self.rule.mark
        other = foremost(s.rows, others_of(s, mark, me))[0] if mark and mark.is_paired else me
        seen = Viewpoint(s, me=me, foe=foe or me, ally=ally or me, other=other, spell=self.rule.spell)
        return self._holding(seen.only(where))

    def _holding(self, v: Viewpoint | None) -> Viewpoint | None:
        if v and self.putters and self.rule.mark:
            v = v.only((v.me if self.rule.mark.is_about else v.other).of(self.putters))
        if v and self.fails_on_the_spellproof:
            v = v.only(no(v.hooks.grants("spellproof", v, v.me)))
        for focus in self.needs:
            v = v and v.only(gear.holds(v, v.me, focus))
        return v and v.only(self.rule.condition(v))


def others_of(s: Context, mark: Mark, bearer: Who) -> Iterator[tuple[Who, Values]]:
    """Each who has put this mark on it, or whom it is about, with the fights in which that is so."""
    if not mark.is_paired:
        yield bearer, True
    elif anywhere(has_any := bearer.get(mark.column) > 0):
        for other in s.everyone():
            if anywhere(bears := bearer.get(mark.line(other.index)) > 0):
                yield other, both(has_any, bears)
