"""The rules that someone in this fight has, indexed by where they attach. What nobody has costs nothing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from worldwalker_sim.engine.batch import Column, Who
from worldwalker_sim.engine.values import (
    Table,
    Values,
    both,
    choose,
    either,
    look_up,
    most,
    no,
    one,
    plus,
    when,
    within,
)
from worldwalker_sim.rulesets.worldwalker.abilities import acting, gate, marks
from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import Ability
from worldwalker_sim.rulesets.worldwalker.abilities.gate import Held
from worldwalker_sim.rulesets.worldwalker.abilities.marks import Mark
from worldwalker_sim.rulesets.worldwalker.abilities.moments import EVENTS
from worldwalker_sim.rulesets.worldwalker.model.battle import summoned
from worldwalker_sim.rulesets.worldwalker.model.sheet import Sheet
from worldwalker_sim.rulesets.worldwalker.rules import economy, gear, state
from worldwalker_sim.rulesets.worldwalker.rules.cast import Cast
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.wielding import Spell
from worldwalker_sim.scenario.names import fold

_LARGEST_SUM = 24


def _all_of(conditions: Iterable[Callable[[Scene], Values]], s: Scene) -> Values:
    return both(*(condition(s) for condition in conditions))


class Book:
    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        # In order of name, so that the order of a character's list changes nothing.
        self.abilities = sorted({a for sheet in cast.roles for a in sheet.abilities}, key=lambda a: (a.label, a.use))
        self.by_side: list[set[Ability]] = [set() for _ in cast.battle.sides]
        for sheet, side in zip(cast.first, cast.side.values, strict=True):
            self.by_side[side].update(sheet.abilities)
        self.marks = list({mark.column: mark for ability in self.abilities for mark in ability.marks}.values())
        self.rules = sorted(self._held(), key=lambda held: (-held.rule.priority, bool(held.rule.costs)))
        self.rules = [
            copy for held in self.rules for copy in (self._mimicry(held) if "mimic" in held.rule.verbs else [held])
        ]
        self._at: dict[str, list[Held]] = defaultdict(list)
        for held in self.rules:
            form = held.rule.form
            timing = form.action and (form.when or ("main" if form.action == "standard" else "first"))
            for key in (
                *(f"grants {switch}" for switch in form.grants),
                f"on {form.on}",
                f"by {form.modifies}",
                f"act {timing}",
            ):
                self._at[key].append(held)
        self._at = dict(self._at)
        self._events = {held.rule.form.on for held in self.rules}
        self.granted = {switch for held in self.rules for switch in held.rule.form.grants}
        self.gives_fudge = any("fudge" in held.rule.gains for held in self.rules)
        self.scorches = any("scorch" in held.rule.verbs for held in self.rules)
        self.summoned = summoned(cast.battle.members, cast.first)
        self._mimicked = {held.seen_in for held in self.rules if held.seen_in}
        self.on_firing: Callable[[Held, Who, Values], None] = lambda held, who, amount: None
        """Told whenever a rule takes effect, with who has it and what a modifier comes to. It must change nothing."""

    def _held(self) -> Iterator[Held]:
        marked: dict[str, Ability] = {}
        for ability in self.abilities:
            holders = self.cast.by_sheet(ability in sheet.abilities for sheet in self.cast.sheets)
            for number, rule in enumerate(ability.rules):
                # A mark's rules apply to its bearer, so they are needed once however many can put it there.
                if not rule.mark or marked.setdefault(ability.entry.name, ability) is ability:
                    label = ability.entry.name if rule.mark else ability.label
                    yield Held(rule, ability, holders, f"{label}#{number}", label)

    def _mimicry(self, mimic: Held) -> list[Held]:
        copies = []
        for held in self.rules:
            others = any(has and not mine for has, mine in zip(held.holders.values, mimic.holders.values, strict=True))
            if others and held.rule.form.action == "standard" and not held.rule.mark and "mimic" not in held.rule.verbs:
                use = partial(_all_of, [each.use for each in (mimic.rule, held.rule) if each.use])
                rule = replace(held.rule, costs=[*mimic.rule.costs, *held.rule.costs], use=use)
                copies.append(Held(rule, held.ability, mimic.holders, held.name, mimic.label, f"{held.name} shown"))
        return copies

    def is_mimicked(self, held: Held) -> bool:
        return f"{held.name} shown" in self._mimicked and not held.seen_in

    def columns(self) -> dict[str, Column]:
        size = len(self.cast.first)
        zeros = Column([0] * size)
        columns = dict.fromkeys([*(held.name for held in self.rules if held.rule.form.limit), *self._mimicked], zeros)
        for mark in self.marks:
            owns = (
                any(m.column == mark.column for a in sheet.abilities for m in a.marks) for sheet in self.cast.sheets
            )
            columns[mark.column] = Column([mark.start * own for own in owns], lineups=self.cast.lineups)
            columns[mark.by] = Column([-1] * size)
        return columns

    def spells_of(self, sheet: Sheet) -> Iterable[Spell]:
        place = next(n for n, each in enumerate(self.cast.sheets) if each is sheet)
        own = (held for held in self.rules if held.holders.written[place] or held.rule.mark)
        return dict.fromkeys(held.rule.spell for held in own if held.rule.spell)

    def keeps(self, pool: str) -> Table:
        """How many points of a pool each holds back for abilities; Teamwork Points for those of the whole team."""

        def kept(sheet: Sheet) -> int:
            return sheet.tactics.abilities * max((ability.keep.get(pool, 0) for ability in sheet.abilities), default=0)

        return (self.cast.team_table if pool == "teamwork" else self.cast.table)(kept, ("keeps", pool))

    def listens(self, *events: str) -> bool:
        return not self._events.isdisjoint(events)

    def answers(self, event: str, who: Who) -> Values:
        """Whether it has a trigger on an event."""
        return either(*(held.applies(who) for held in self._at.get(f"on {event}", ())))

    def modifies(self, *stats: str) -> bool:
        return any(f"by {stat}" in self._at for stat in stats)

    def tagged(self, tag: str) -> list[Mark]:
        return [mark for mark in self.marks if fold(tag) in mark.tags]

    def suffers(self, who: Who, tag: str) -> Values:
        return either(*(who.get(mark.column) > 0 for mark in self.tagged(tag)))

    def _scenes(self, held: Held, s: Scene, subject: Who, other: Who | None) -> Iterator[Scene]:
        """The rule's scene for each holder to whom the subject is what the rule's `of` asks."""
        of = held.rule.form.of
        if of == "me":
            if r := held.scene(s, True, subject, other):
                yield r
            return
        for me in s.everyone():
            if held.rule.mark or me.of(held.holders) is not False:
                hostile = state.hostile(s, me, subject)
                related = hostile if of == "foe" else no(hostile) if of == "team" else state.allied(s, me, subject)
                where = related is not False and both(related, state.able(me))
                if r := held.scene(s, where, me, subject if of == "foe" else other, subject):
                    yield r

    def _sum(
        self, stat: str, s: Scene, who: Who, foe: Who | None, start: Values, combine: Callable[..., Values]
    ) -> Values:
        if f"by {stat}" not in self._at:
            return start
        total = s.new(running=start)
        for held in self._at[f"by {stat}"]:
            if r := held.scene(total, True, who, foe):
                by = held.rule.by(r)
                self.on_firing(held, r.me, by)
                r.put("running", within(combine(r.running, by), -_LARGEST_SUM, _LARGEST_SUM))
                if r.rows.told and r.telling and one(by):
                    r.tell("  {:+} {} from {}", by, stat.replace("_", " ").replace("ddf", "DDF"), held.label)
        return total.running

    def total(self, stat: str, s: Scene, who: Who, foe: Who | None = None) -> Values:
        return self._sum(stat, s, who, foe, 0, plus)

    def highest(self, stat: str, s: Scene, who: Who, foe: Who | None, otherwise: Values) -> Values:
        return self._sum(stat, s, who, foe, otherwise, most)

    def grants(self, switch: str, s: Scene, who: Who, foe: Who | None = None) -> Values:
        if switch not in self.granted:
            return False
        found: Values = False
        for held in self._at[f"grants {switch}"]:
            if not held.rule.form.condition and not held.needs:
                found = either(found, applies := held.applies(who))
                self.on_firing(held, who, applies)
            elif r := held.scene(asked := s.new(running=False), True, who, foe):
                r.put("running", True)
                self.on_firing(held, r.me, True)
                found = either(found, asked.running)
        return found

    def modify(self, s: Scene, tags: Iterable[str], who: Who, foe: Who | None) -> None:
        """Add to `s.mods` whatever modifies rolls of these kinds."""
        for tag in (
            sorted({*tags, "any_roll"} - ({"any_roll"} if "attacks_on_me" in tags else set())) if self.rules else ()
        ):
            for held in self._at.get(f"by {tag}", ()):
                for r in self._scenes(held, s, who, foe):
                    by = held.rule.by(r)
                    r.put("mods", r.mods.add(by, held.label))
                    self.on_firing(held, r.me, by)

    def fire(self, event: str, s: Scene, subject: Who, other: Who | None = None, costing: bool | None = None) -> None:
        """Run the triggers on an event. With `costing`, only those that cost something, or only those that do not."""
        for held in self._at.get(f"on {event}", ()):
            rule = held.rule
            # A free attack sets off no further attacks (ruling D24).
            if (costing is not None and costing != bool(rule.costs)) or (s.reaction and "attack" in rule.verbs):
                continue
            for found in self._scenes(held, s, subject, other):
                r = found.only("even_down" in EVENTS[event].known or state.able(found.me))
                if r and rule.is_optional and "even_down" not in EVENTS[event].known:
                    r = r.only(either(state.alert(r.me), event in ("wounded", "surprised")))
                if r and (r := gate.willing(held, r)):
                    gate.carry_out(held, r, triggered=True)

    def wards_off(self, s: Scene, who: Who, caster: Who) -> Values:
        """Whether magic from another fails on it."""
        if threatened := s.where(
            no(state.same(who, caster)) if self.listens("bewitched") else False, victim=who, caster=caster
        ):
            self.fire("bewitched", threatened, threatened.victim, threatened.caster)
        return self.grants("spellproof", s, who, caster)

    def act(
        self,
        t: Scene,
        when: str = "",
        named: str = "",
        only_cures: bool = False,
        ready: Callable[[Scene], Values] | None = None,
    ) -> None:
        """Take the actions that are wanted at this point of the turn, or the one that a user's list names."""
        for held in (
            [h for h in self.rules if h.rule.form.action and not h.rule.mark]
            if named
            else self._at.get(f"act {when}", ())
        ):
            if named and fold(named) not in (fold(held.label), fold(held.ability.entry.name)):
                continue
            if not only_cures or "cure" in held.rule.verbs:
                acting.try_action(held, t, bool(named), ready)

    @cached_property
    def _spells(self) -> list[Held]:
        return [held for held in self._at.get("act main", ()) if held.is_staple]

    def best_spell(self, s: Scene, who: Who, foe: Who) -> tuple[Values, Values]:
        """The arm of the spell that outdoes its weapon against this foe, and where there is one."""
        arms, judge = s.fight.arms, s.fight.judgement
        arm, found = who.get("weapon"), False
        best = judge.pace(arm, foe)
        for held in self._spells:
            assert held.rule.spell
            spell = who.of(arms.for_spell(held.rule.spell))
            focus = not held.ability.entry.needs or who.get("focus") == state.HELD
            pace = judge.pace(spell, foe)
            better = both(who.of(held.holders), who.of(self.cast.tactic("abilities")), focus, pace >= best)
            arm, best, found = choose(better, spell, arm), choose(better, pace, best), either(found, better)
        return arm, found

    def best_attack(self, s: Scene, who: Who, foe: Who) -> Values:
        return self.best_spell(s, who, foe)[0] if self._spells else who.get("weapon")

    def ready_focus(self, t: Scene) -> None:
        """Get out what its best attack needs, before lesser spells use up the actions that it takes."""
        for held in self._spells:
            in_hand = both(*(gear.holds(t, t.me, focus) for focus in held.ability.entry.needs))
            if held.rule.spell and (r := t.only(both(held.applies(t.me), no(in_hand), t.aiming))):
                is_best = self.best_attack(r, r.me, r.foe) == r.me.of(r.fight.arms.for_spell(held.rule.spell))
                if wanting := r.only(is_best):
                    acting.with_focus(held, wanting)

    def pace_without_focus(self, s: Scene, who: Who, foe: Who) -> Values:
        """Of its best spell that needs nothing in hand, or 0."""
        best: Values = 0
        for held in self._spells:
            if held.rule.spell and not held.ability.entry.needs:
                pace = s.fight.judgement.pace(who.of(s.fight.arms.for_spell(held.rule.spell)), foe)
                best = most(best, when(who.of(held.holders), pace))
        return best

    def spell_range(self, t: Scene) -> Values:
        """The medium range of the spell that it would rather use than its weapon, or 0."""
        if not self.rules or not self._spells or not any(t.me.of(held.holders) is not False for held in self._spells):
            return 0
        arm, found = self.best_spell(t, t.me, t.foe)
        ranges = np.array([each.weapon.range[1] if each.weapon.range else 0 for each in t.fight.arms.all], np.int16)
        return choose(found, look_up(ranges, arm), 0)

    def start_turn(self, t: Scene) -> None:
        for name in (*(held.name for held in self.rules if held.rule.form.limit == "round"), *self._mimicked):
            t.me.set(name, 0)
        for mark in self.marks:
            for m in marks.on_the_clock(t, mark, t.me) if mark.lasts.endswith(("starts", "upkeep")) else ():
                if mark.lasts != "upkeep":
                    marks.tick(m, mark)
                    continue
                pays = economy.spare(m, "minor")
                if kept := m.only(pays):
                    economy.spend(kept, "minor")
                if lapsed := m.only(no(pays)):
                    marks.remove(lapsed, mark, lapsed.bearer)

    def end_turn(self, t: Scene) -> None:
        for mark in self.marks:
            for m in marks.on_the_clock(t, mark, t.me) if mark.lasts.endswith("next turn") else ():
                marks.tick(m, mark)

    def forget(self, s: Scene, span: str) -> None:
        """Clear the marks and limits that end with the encounter, or with the day."""
        outlasting = {"encounter": ("day", "always"), "day": ("always",)}[span]
        limits = [held.name for held in self.rules if held.rule.form.limit not in ("", *outlasting)]
        for who in s.everyone():
            for name in (*limits, *self._mimicked):
                who.set(name, 0)
            for mark in self.marks:
                if mark.lasts not in outlasting:
                    who.reset(mark.column)
                    who.reset(mark.by)
