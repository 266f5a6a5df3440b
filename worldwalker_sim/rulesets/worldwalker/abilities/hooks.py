"""`AbilityHooks` answers what the rules ask of abilities."""

from collections.abc import Callable, Iterable, Iterator

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, either, most, no, one, plus, within
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.targeting import foremost
from ..model.abilities import Rule
from ..model.hook_points import EVENTS
from ..rules import economy, state, targeting
from ..rules.context import Context
from ..rules.happenings import Attack, Cancellable, ComingRoll, Turn, Viewpoint
from ..rules.movement import Stride
from ..rules.sheet_tables import SheetTables
from . import marks, using
from .facts.moves import watches_the_path
from .index import Index
from .owned_rule import OwnedRule

_LARGEST_SUM = 24
_ACTIONS = ("attack", "block", "take_hit", "move", "contest")
_Combine = Callable[[Values, Values], Values]


class AbilityHooks:
    def __init__(self, sheets: SheetTables) -> None:
        self.index = index = sheets.derived(Index)
        self.is_empty = not index.rules
        verbs = {verb for owned in index.rules for verb in owned.rule.verbs}
        self._points = {*index.triggers, *index.switches, *index.modifiers, *verbs & {"scorch", "smoke"}}
        self._stepwise = [owned for owned in index.rules if watches_the_path(owned.rule)]

    def listens(self, *points: str) -> bool:
        return not self._points.isdisjoint(points)

    def fired(self, label: str, rule: Rule, who: Who, amount: Values = True) -> None:
        """A subclass can watch abilities here."""

    def fire(self, event: str, s: Context, who: Who, foe: Who | None = None, costing: bool | None = None) -> None:
        for owned in self.index.triggers.get(event, ()):
            rule, known = owned.rule, EVENTS[event].known
            # A free attack sets off no further attacks.
            if (costing is not None and costing != bool(rule.costs)) or ("attack" in rule.verbs and s.reaction):
                continue
            if (owned in self._stepwise) != isinstance(s, Stride):
                continue
            if "attack" in known and (power := s.the(Attack).power) and rule.is_wasted_on(power):
                continue
            for found in _views(owned, s, who, foe):
                v = found.only(_can_answer(owned, found, event))
                if v and (v := using.willing(owned, v)):
                    using.carry_out(owned, v, triggered=True)

    def watches_path(self, s: Context, mover: Who) -> Values:
        watchers = ((owned, me) for owned in self._stepwise for me in s.everyone())
        return either(*(both(owned.applies(me), _related(s, owned.rule.form.of, me, mover)) for owned, me in watchers))

    def grants(self, switch: str, s: Context, who: Who, foe: Who | None = None) -> Values:
        found: Values = False
        for owned in self.index.switches.get(switch, ()):
            if owned.is_unconditional:
                found = either(found, applies := owned.applies(who))
                self.fired(owned.label, owned.rule, who, applies)
                continue
            try:
                for v in owned.views(s, True, who, foe):
                    found = either(found, s.paste(False, v, True))
                    self.fired(owned.label, owned.rule, v.me)
            except RecursionError:
                raise _circular(owned, switch) from None
        return found

    def may_grant(self, switch: str, who: Who) -> Values:
        return either(*(owned.applies(who) for owned in self.index.switches.get(switch, ())))

    def cause(self, switch: str, s: Context, who: Who) -> tuple[Who, Values]:
        views = (v for owned in self.index.switches.get(switch, ()) for v in owned.views(s, True, who, None))
        causes = [(s.who(s.paste(0, v, v.other.index)), s.paste(False, v, True)) for v in views]
        return foremost(s.rows, ((other, both(where, state.hostile(s, who, other))) for other, where in causes))

    def total(self, figure: str, s: Context, who: Who, foe: Who | None = None) -> Values:
        return self._combined(figure, s, who, foe, 0, plus) if figure in self._points else 0

    def highest(self, figure: str, s: Context, who: Who, foe: Who | None, otherwise: Values) -> Values:
        return self._combined(figure, s, who, foe, otherwise, most)

    def _combined(self, figure: str, s: Context, who: Who, foe: Who | None, total: Values, combine: _Combine) -> Values:
        for owned in self.index.modifiers.get(figure, ()):
            try:
                for v in owned.views(s, True, who, foe):
                    by = owned.rule.by(v)
                    self.fired(owned.label, owned.rule, v.me, by)
                    total = s.paste(total, v, within(combine(v.cut(total), by), -_LARGEST_SUM, _LARGEST_SUM))
                    if v.rows.told and one(by) and (a := s.find(Attack)) and a.telling:
                        v.tell("  {:+} {} from {}", by, figure.replace("_", " ").replace("ddf", "DDF"), owned.label)
            except RecursionError:
                raise _circular(owned, figure) from None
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
            for m, bearer, other in marks.timed_by(t, mark) if mark.lasts.endswith(("starts", "upkeep")) else ():
                if mark.lasts != "upkeep":
                    marks.tick(m, mark, bearer, other)
                elif lapsed := m.only(no(economy.keep_up(m))):
                    marks.remove(lapsed, mark, lapsed.cut(bearer), lapsed.cut(other))

    def end_turn(self, s: Context) -> None:
        for mark in self.index.marks:
            for m, bearer, other in marks.timed_by(s.the(Turn), mark) if mark.lasts.endswith("next turn") else ():
                marks.tick(m, mark, bearer, other)

    def forget(self, s: Context, span: str) -> None:
        outlasting = {"encounter": ("day", "always"), "day": ("always",)}[span]
        limits = [owned.name for owned in self.index.rules if owned.rule.form.limit not in ("", *outlasting)]
        for who in s.everyone():
            # Foes who are yet to be met keep what their sheets say that they have used.
            for name in (*limits, *self.index.mimicked) if not s.terms.encounter_of[who.index] else ():
                who.set(name, 0)
        marks.forget(s, outlasting)


def _circular(owned: OwnedRule, what: str) -> Refusal:
    return Refusal(f"{owned.label} goes round in a circle: its rule for `{what}` reads a fact that the rule changes.")


def _can_answer(owned: OwnedRule, v: Viewpoint, event: str) -> Values:
    """The stunned take no actions, but can still choose to spend a pip or a Fudge Point."""
    rule, me, known = owned.rule, v.me, EVENTS[event].known
    if "even_down" in known:
        return both(me.get("out") < state.ABSENT, event != "dying" or no(v.the(Cancellable).cancelled))
    # A hit that another has taken is no longer one to ward off.
    is_mine = event != "hit" or rule.form.of != "me" or state.same(me, v.the(Attack).target)
    if rule.form.even_down:
        return both(is_mine, state.present(me))
    if not rule.is_optional or event in ("wounded", "surprised"):
        return both(is_mine, state.able(me))
    if rule.verbs.isdisjoint(_ACTIONS):
        return both(is_mine, state.able(me), no(state.helpless(me)))
    if "attack" not in rule.verbs or "each" in rule.verbs:
        return both(is_mine, state.alert(me))
    # Being caught in a friend's blast is no reason to strike back.
    return both(is_mine, state.alert(me), state.hostile(v, me, v.foe), targeting.may_aim_at(v, me, v.foe))


def _views(owned: OwnedRule, s: Context, subject: Who, other: Who | None) -> Iterator[Viewpoint]:
    """One for each owner to whom the subject is what the rule's `of` asks."""
    rule, of = owned.rule, owned.rule.form.of
    for me in [subject] if of == "me" else s.everyone():
        if rule.mark or owned.carried_in or me.of(owned.owners) is not False:
            there = of == "me" or (me.get("out") < state.FLED if rule.form.even_down else state.able(me))
            where = of == "me" or both(_related(s, of, me, subject), there)
            for v in owned.views(s, where, me, subject if of == "foe" else other, subject):
                # A trigger does not answer what its own deeds bring about, so that every chain of them ends.
                if not (rule.form.on and s.comes_of(rule)):
                    yield v


def _related(s: Context, of: str, me: Who, subject: Who) -> Values:
    if of == "ally":
        return state.allied(s, me, subject)
    return state.hostile(s, me, subject) if of == "foe" else no(state.hostile(s, me, subject))
