"""The rules that someone in this fight has, indexed by where they attach. What nobody has costs nothing."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from worldwalker_sim.engine.batch import Column, Who
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.values import Values, both, either
from worldwalker_sim.scenario.names import fold
from ..model.abilities import Ability, Expression, Mark, Rule
from ..model.ability_forms import RuleForm
from ..model.gear import Spell
from ..model.sheet import Sheet
from ..rules.context import Context
from ..rules.happenings import Viewpoint
from ..rules.kits import Kits
from ..rules.sheet_tables import SheetTables
from .owned_rule import OwnedRule


class Index:
    def __init__(self, sheets: SheetTables) -> None:
        self.sheets = sheets
        # In order of name, so that the order of a character's list changes nothing.
        self.abilities = sorted({a for sheet in sheets.roles for a in sheet.abilities}, key=lambda a: (a.label, a.use))
        self.abilities += sheets.terms.effects.marking
        self.marks = list({mark.column: mark for ability in self.abilities for mark in ability.marks}.values())
        self.mark_in = {mark.column: mark for mark in self.marks}
        makers = ((mark, a.entry.is_magic) for a in self.abilities for mark in a.marks if mark.makes)
        self.makers = list(dict.fromkeys(makers))
        """The marks that hold their bearer in a condition, each with whether it is magic."""
        rules = sorted(self._owned(), key=lambda owned: (-owned.rule.priority, bool(owned.rule.costs)))
        self.rules = [copy for o in rules for copy in (_mimicry(o, rules) if "mimic" in o.rule.verbs else [o])]
        self.rules += list(_what_mimicry_sets_going(self.rules))
        self.triggers = self._by(lambda form: [form.on])
        self.modifiers = self._by(lambda form: [form.modifies])
        self.switches = self._by(lambda form: form.grants)
        self.actions = self._by(lambda form: [form.timing])
        self.at_will = [owned for owned in self.actions.get("main", ()) if owned.is_at_will]
        self.mimicked = {owned.seen_in for owned in self.rules if owned.seen_in}

    def _owned(self) -> Iterator[OwnedRule]:
        sheets = self.sheets
        has_wards = any("spellproof" in rule.form.grants for ability in self.abilities for rule in ability.rules)
        for ability in self.abilities:
            owners = Table((ability in sheet.abilities for sheet in sheets.all), sheets.lineups)
            versions = {a.choice: a for a in reversed(self.abilities) if a.entry.name == ability.entry.name}
            runs_out = sum(minutes < ability.duration for minutes in sheets.terms.clock)
            for place, rule in enumerate(ability.rules):
                # A mark's rules apply to its bearer, so they are needed once however many can put it there.
                if rule.mark and versions[ability.choice] is not ability:
                    continue
                label = ability.entry.name if rule.mark else ability.label
                owned = OwnedRule(rule, ability, owners, f"{label}#{place}", label)
                owned.carried_in = "" if rule.mark else sheets.derived(Kits).powers.get(ability, "")
                owned.fails_on_the_spellproof = has_wards and _is_magic_on_me(ability, rule)
                if rule.mark and len(versions) > 1:
                    owned.putters = self._putters(ability, is_first=ability.choice == min(versions))
                if 0 < runs_out < len(sheets.terms.clock):
                    owned.runs_out, owned.party = runs_out, Table(side == 0 for side in sheets.terms.side_of)
                yield owned

    def _putters(self, version: Ability, is_first: bool) -> Table:
        """The first version also serves those who have none, such as a mimic."""
        name = version.entry.name
        choices = ([a.choice for a in sheet.abilities if a.entry.name == name] for sheet in self.sheets.all)
        return Table((min(own) == version.choice if own else is_first for own in choices), self.sheets.lineups)

    def _by(self, keys: Callable[[RuleForm], Iterable[str]]) -> dict[str, list[OwnedRule]]:
        found: dict[str, list[OwnedRule]] = {}
        for owned in self.rules:
            for key in filter(None, keys(owned.rule.form)):
                found.setdefault(key, []).append(owned)
        return found

    @property
    def batch_key(self) -> Hashable:
        """The abilities that every line-up of a batch must have alike."""
        return frozenset(
            (ability.label, repr(ability.entry.written), self._to_be_copied(ability))
            for ability in self.abilities
            if _touches_other_lineups(ability)
        )

    def _to_be_copied(self, ability: Ability) -> Hashable:
        is_mimic = any("mimic" in rule.verbs for rule in ability.rules)
        others = (sheet for sheet in self.sheets.roles if is_mimic and ability not in sheet.abilities)
        return frozenset((each.label, each.use, repr(each.entry.written)) for one in others for each in one.abilities)

    def columns(self) -> dict[str, Column]:
        size = self.sheets.terms.size
        columns = dict.fromkeys(self.mimicked, Column([0] * size))
        for owned in (owned for owned in self.rules if owned.rule.form.limit):
            is_used = [owned.ability.label in sheet.start.used and not owned.rule.mark for sheet in self.sheets.all]
            columns[owned.name] = Column(is_used, lineups=self.sheets.lineups)
        for mark in self.marks:
            owns = (any(m.column == mark.column for a in each.abilities for m in a.marks) for each in self.sheets.all)
            starts, lineups = [mark.start * own for own in owns], self.sheets.lineups
            columns |= dict.fromkeys(mark.columns(size), Column([0] * size))
            columns[mark.column] = Column(starts, lineups=lineups)
            for n in range(size if mark.is_paired and mark.start else 0):
                own = [start * (place // lineups == n) for place, start in enumerate(starts)]
                columns[mark.line(n)] = Column(own, lineups=lineups)
        return columns

    def spells_of(self, sheet: Sheet) -> Iterable[Spell]:
        place = next(n for n, each in enumerate(self.sheets.all) if each is sheet)
        own = (owned for owned in self.rules if owned.owners.written[place] or owned.rule.mark)
        return dict.fromkeys(owned.rule.spell for owned in own if owned.rule.spell)

    def answers(self, event: str, who: Who) -> Values:
        """Whether it has a trigger on an event."""
        return either(*(owned.applies(who) for owned in self.triggers.get(event, ())))

    def tagged(self, tag: str) -> list[Mark]:
        return [mark for mark in self.marks if fold(tag) in mark.tags]

    def suffers(self, who: Who, tag: str) -> Values:
        return either(*(who.get(mark.column) > 0 for mark in self.tagged(tag)))


def index_of(s: Context) -> Index:
    return s.sheets.derived(Index)


def _touches_other_lineups(ability: Ability) -> bool:
    """Marks and limits are kept in columns of the entry's name, which another version of it would share.

    Anyone may come to bear a mark, so all have a place for its spell. What mimics and summons do hangs on who is there.
    """
    is_a_version = ability.choice or not ability.entry.is_built_in
    if is_a_version and (ability.marks or any(rule.form.limit for rule in ability.rules)):
        return True
    return any(rule.summons or "mimic" in rule.verbs or (rule.mark and rule.spell) for rule in ability.rules)


def _is_magic_on_me(ability: Ability, rule: Rule) -> bool:
    """Whether it is a lasting effect of magic on whoever has it, and not on those whom it attacks."""
    if not ability.entry.is_magic or rule.deeds or "spellproof" in rule.form.grants:
        return False
    return bool(rule.mark) or not (ability.entry.form.weapon or "attack" in rule.scope.known)


def _mimicry(mimic: OwnedRule, rules: Iterable[OwnedRule]) -> Iterator[OwnedRule]:
    for owned in rules:
        others = any(has and not mine for has, mine in zip(owned.owners.written, mimic.owners.written, strict=True))
        is_copied = others and owned.ability.entry.kind == "abilities"
        if (
            is_copied
            and owned.rule.form.action == "standard"
            and not owned.rule.mark
            and "mimic" not in owned.rule.verbs
        ):
            use = partial(_all_of, [each.use for each in (mimic.rule, owned.rule) if each.use])
            rule = replace(
                owned.rule, costs=[*mimic.rule.costs, *owned.rule.costs], use=use, mimicked_by=mimic.ability.entry.name
            )
            yield OwnedRule(rule, owned.ability, mimic.owners, owned.name, mimic.label, f"{owned.name} shown")


def _what_mimicry_sets_going(rules: Sequence[OwnedRule]) -> Iterator[OwnedRule]:
    """A mimic also has those other rules of an entry that wait for its marks or its spell."""
    for entry, copy in {owned.ability.entry: owned for owned in rules if owned.seen_in}.items():
        for owned in (each for each in rules if each.ability is copy.ability and not each.rule.mark):
            waits = re.search(r"\.has_my\(|weapon\.kind\(this\)", owned.rule.form.condition.lower())
            if waits and not owned.rule.form.action and not entry.form.weapon:
                pairs = zip(copy.owners.written, owned.owners.written, strict=True)
                yield replace(owned, owners=Table((mimics and not owns for mimics, owns in pairs), copy.owners.lineups))


def _all_of(tests: Iterable[Expression], view: Viewpoint) -> Values:
    return both(*(test(view) for test in tests))
