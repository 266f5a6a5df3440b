"""`AbilityHooks` answers what the rules ask of abilities."""

from collections.abc import Callable, Iterable, Iterator

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, either, most, no, one, plus, within
from ..model.abilities import Rule
from ..model.hook_points import EVENTS
from ..rules import economy, state
from ..rules.context import Context
from ..rules.happenings import Attack, ComingRoll, Turn, Viewpoint
from ..rules.sheet_tables import SheetTables
from . import marks, using
from .contexts import Use
from .index import Index, OwnedRule

_LARGEST_SUM = 24
_Combine = Callable[[Values, Values], Values]


class AbilityHooks:
    def __init__(self, sheets: SheetTables) -> None:
        self.index = index = sheets.derived(Index)
        self.is_empty = not index.rules
        verbs = {verb for owned in index.rules for verb in owned.rule.verbs}
        self._points = {*index.triggers, *index.switches, *index.modifiers, *verbs & {"scorch"}}

    def listens(self, *points: str) -> bool:
        return not self._points.isdisjoint(points)

    def fired(self, label: str, rule: Rule, who: Who, amount: Values = True) -> None:
        """A subclass can watch abilities here."""

    def fire(self, event: str, s: Context, who: Who, foe: Who | None = None, costing: bool | None = None) -> None:
        for owned in self.index.triggers.get(event, ()):
            rule, even_down = owned.rule, "even_down" in EVENTS[event].known
            # A free attack sets off no further attacks.
            if (costing is not None and costing != bool(rule.costs)) or ("attack" in rule.verbs and s.reaction):
                continue
            for found in _views(owned, s, who, foe):
                v = found.only(even_down or state.able(found.me))
                if v and rule.is_optional and not even_down and event not in ("wounded", "surprised"):
                    v = v.only(state.alert(v.me))
                if v and (v := using.willing(owned, v)):
                    using.carry_out(owned, v, triggered=True)

    def grants(self, switch: str, s: Context, who: Who, foe: Who | None = None) -> Values:
        found: Values = False
        for owned in self.index.switches.get(switch, ()):
            if not owned.rule.form.condition and not owned.needs:
                found = either(found, applies := owned.applies(who))
                self.fired(owned.label, owned.rule, who, applies)
            elif v := owned.view(s, True, who, foe):
                found = either(found, s.paste(False, v, True))
                self.fired(owned.label, owned.rule, v.me)
        return found

    def total(self, figure: str, s: Context, who: Who, foe: Who | None = None) -> Values:
        return self._combined(figure, s, who, foe, 0, plus) if figure in self._points else 0

    def highest(self, figure: str, s: Context, who: Who, foe: Who | None, otherwise: Values) -> Values:
        return self._combined(figure, s, who, foe, otherwise, most)

    def _combined(self, figure: str, s: Context, who: Who, foe: Who | None, total: Values, combine: _Combine) -> Values:
        for owned in self.index.modifiers.get(figure, ()):
            if v := owned.view(s, True, who, foe):
                by = owned.rule.by(v)
                self.fired(owned.label, owned.rule, v.me, by)
                total = s.paste(total, v, within(combine(v.cut(total), by), -_LARGEST_SUM, _LARGEST_SUM))
                if v.rows.told and one(by) and (a := s.find(Attack)) and a.telling:
                    v.tell("  {:+} {} from {}", by, figure.replace("_", " ").replace("ddf", "DDF"), owned.label)
        return total

    def modify(self, tags: Iterable[str], s: Context, who: Who, foe: Who | None) -> None:
        if self.is_empty:
            return
        for tag in sorted(tags if "attacks_on_me" in tags else {*tags, "any_roll"}):
            for owned in self.index.modifiers.get(tag, ()):
                for v in _views(owned, s, who, foe):
                    by, roll = owned.rule.by(v), v.the(ComingRoll)
                    roll.mods = roll.mods.add(by, owned.label)
                    self.fired(owned.label, owned.rule, v.me, by)

    def start_turn(self, s: Context) -> None:
        t, index = s.the(Turn), self.index
        for name in (*(owned.name for owned in index.rules if owned.rule.form.limit == "round"), *index.mimicked):
            t.me.set(name, 0)
        for mark in index.marks:
            for m, bearer in marks.timed_by(t, mark) if mark.lasts.endswith(("starts", "upkeep")) else ():
                if mark.lasts != "upkeep":
                    marks.tick(m, mark, bearer)
                elif lapsed := m.only(no(economy.keep_up(m))):
                    marks.remove(lapsed, mark, lapsed.cut(bearer))

    def end_turn(self, s: Context) -> None:
        for mark in self.index.marks:
            for m, bearer in marks.timed_by(s.the(Turn), mark) if mark.lasts.endswith("next turn") else ():
                marks.tick(m, mark, bearer)

    def forget(self, s: Context, span: str) -> None:
        outlasting = {"encounter": ("day", "always"), "day": ("always",)}[span]
        limits = [owned.name for owned in self.index.rules if owned.rule.form.limit not in ("", *outlasting)]
        for who in s.everyone():
            for name in (*limits, *self.index.mimicked):
                who.set(name, 0)
            for mark in self.index.marks:
                if mark.lasts not in outlasting:
                    who.reset(mark.column)
                    who.reset(mark.by)


def _views(owned: OwnedRule, s: Context, subject: Who, other: Who | None) -> Iterator[Viewpoint]:
    """One for each owner to whom the subject is what the rule's `of` asks."""
    rule, of = owned.rule, owned.rule.form.of
    for me in [subject] if of == "me" else s.everyone():
        if rule.mark or owned.carried_in or me.of(owned.owners) is not False:
            where = of == "me" or both(_related(s, of, me, subject), state.able(me))
            v = owned.view(s, where, me, subject if of == "foe" else other, subject)
            if v and not (rule.form.on and _is_under_way(rule, s)):
                yield v


def _is_under_way(rule: Rule, s: Context) -> bool:
    """A trigger does not answer what its own deeds bring about, so that every chain of them ends."""
    return any(isinstance(use, Use) and use.owned.rule is rule for use in s.outward())


def _related(s: Context, of: str, me: Who, subject: Who) -> Values:
    if of == "ally":
        return state.allied(s, me, subject)
    return state.hostile(s, me, subject) if of == "foe" else no(state.hostile(s, me, subject))
