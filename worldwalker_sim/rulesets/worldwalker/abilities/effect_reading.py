"""From a combat effect as written to one that can be bought. Every mistake is noted at its own line."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from worldwalker_sim.engine.tables import Table
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import fold, match, quoted
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_yes_no
from ..model.abilities import Ability, Entry, Expression, Rule, Scope
from ..model.ability_forms import EntryForm, RuleForm
from ..model.effect_forms import MOST_COST, MOST_PRICE, EffectForm, TierForm
from ..model.effects import CombatEffect, Tier
from ..model.hook_points import PERMANENT
from ..rules.happenings import Attack, Effect, Viewpoint
from . import language
from .contexts import Use, do
from .deed_reading import DeedReader, Path
from .owned_rule import OwnedRule
from .powers import SortedDeed
from .reading import RuleReader

MOST_TIERS = 8
_NOT_IN_AN_EFFECT = {
    "attack": "An effect cannot attack, as that hit could buy the effect again, without end. Use `damage` or `wound`.",
    "summon": "An effect cannot summon anyone. Give that to an ability.",
}
_WHOM = {"mark": "to", "make": "to", "lose": "to", "count": "of"}
"""These mean `me` if nobody is named, which in an effect is seldom what is meant."""


class _EffectDeeds(DeedReader):
    def _deed(self, name: str, given: Any, scope: Scope, path: Path) -> SortedDeed:
        if name in _NOT_IN_AN_EFFECT:
            raise Refusal(_NOT_IN_AN_EFFECT[name])
        deed = super()._deed(name, given, scope, path)
        if (key := _WHOM.get(name)) and not (isinstance(given, Mapping) and match(key, given)):
            raise Refusal(f"Say whom {quoted(name)} is for: `{key}: foe` for the target, `{key}: me` for the attacker.")
        return deed


class EffectReader(RuleReader):
    def __init__(self, name: str, form: EffectForm, problems: Problems, path: Path) -> None:
        self._record, self._path = form, path
        first = TierForm.model_construct(cost=form.cost, worth=form.worth, do=form.do)
        higher = ((word, tier, (*path, "tiers", word)) for word, tier in form.tiers.items())
        self._tier_forms = [("", first, path), *higher][:MOST_TIERS]
        # The tag lets any condition ask `foe.suffers(Bleed)`, and any ability cure it.
        marks = {word: mark.model_copy(update={"tags": (*mark.tags, name)}) for word, mark in form.marks.items()}
        self._entry = Entry(name, "effects", {}, _whole)
        self._entry.form = EntryForm.model_construct(numbers=form.numbers, marks=marks)
        super().__init__(self._entry, "", "", problems, path)

    @property
    def _of_hit(self) -> Scope:
        return self.scope.knowing(*language.TACTICAL["hit"])

    def _rules(self, path: Path) -> list[Rule]:
        """One for what each tier does, and then those of the marks."""
        rules: list[Rule] = []
        for _, tier, at in self._tier_forms:
            rule = Rule(RuleForm.model_construct(do=tier.do), scope=self._of_hit.knowing("effect", "paid"))
            with self.problems.at(*at, "do"):
                if tier.do:
                    rule.deeds = _EffectDeeds(rule, self.marks, False, self.problems).read(rule.scope, (*at, "do"))
            rules.append(rule if tier.do or not rules else rules[-1])
        return rules + super()._rules(path)

    def effect(self, written: Mapping[str, Any], unconscious_cost: int, is_new: bool, is_stated: bool) -> CombatEffect:
        form, doing = self._record, [rule for rule in self.rules if not rule.mark]
        self._check_marks()
        of_marks = tuple(rule for rule in self.rules if rule.mark)
        ability = Ability(self._entry, "", "", of_marks, tuple(self.marks.values()), {})
        deeds = (deed for rule in doing for deed in rule.written_deeds)
        marks_foe = any(verb == "mark" and fold(str(given["to"])) == "foe" for verb, given in deeds)
        return CombatEffect(
            self.scope.name,
            written,
            form,
            tuple(self._tiers(ability, doing, unconscious_cost)),
            self._condition("if", form.condition),
            self._condition("use", form.use or "not foe.suffers(this)" * marks_foe),
            frozenset(verb for rule in doing for verb in rule.verbs),
            frozenset(pool for rule in self.rules for pool in rule.gains),
            ability,
            is_new,
            not is_stated,
        )

    def _check_marks(self) -> None:
        for word, mark in self._record.marks.items():
            at = (*self._path, "marks", word)
            if mark.start != "0":
                self.problems.add((*at, "start"), "Nobody starts with an effect's mark. Remove `start`.")
            for index, rule in enumerate(mark.rules):
                if rule.modifies in PERMANENT:
                    cause = f"{quoted(rule.modifies)} is settled before the fight, so a mark cannot change it."
                    self.problems.add((*at, "rules", index), cause)

    def _condition(self, key: str, text: str) -> Expression | None:
        with self.problems.at(*self._path, key):
            return language.condition(text, self._of_hit) if text else None
        return None

    def _tiers(self, ability: Ability, doing: Sequence[Rule], unconscious_cost: int) -> Iterator[Tier]:
        form, at = self._record, self.problems.at
        if not form.do:
            self.problems.add(self._path, "This does nothing. Give it a `do`, or copy another effect with `based_on`.")
        if len(form.tiers) >= MOST_TIERS:
            self.problems.add((*self._path, "tiers"), f"An effect can have at most {MOST_TIERS - 1} higher tiers.")
        prices = replace(self.scope, numbers={fold("unconscious_cost"): str(unconscious_cost), **self.scope.numbers})
        price = 0
        for (name, tier, path), rule in zip(self._tier_forms, doing, strict=True):
            with at(*path, "cost" if tier.cost else "extra"):
                price = _price(tier, price, prices)
            worth = None
            with at(*path, "worth"):
                worth = language.small(tier.worth, self._of_hit, 0, 100) if tier.worth else None
            owned = OwnedRule(rule, ability, Table([False]), ability.label, ability.label)
            needs_item = rule.verbs == {"disarm"} and not any(
                read_yes_no(given["shield"]) for _, given in rule.written_deeds
            )
            yield Tier(name, price, form.banned or tier.banned, worth, partial(_carry_out, owned), needs_item)


def _price(tier: TierForm, below: int, scope: Scope) -> int:
    price = tier.cost or below + language.constant(tier.extra, scope, 1, MOST_COST)
    if price <= below:
        cure = "Raise it, or write `extra: 1` in place of `cost`."
        raise Refusal(f"A tier must cost more than the one before it, which costs {below}. {cure}")
    if price > MOST_PRICE:
        raise Refusal(f"This comes to {price} Effect Points, and the limit is {MOST_PRICE}.")
    return price


def _whole(entry: Entry, choice: str, use: str) -> Ability:
    raise Refusal(f"{entry.name} is a combat effect, which anyone can buy.")


def _carry_out(owned: OwnedRule, e: Effect) -> None:
    view = Viewpoint.of(e, e.the(Attack).attacker, e.target)
    do(Use(view, owned, triggered=True, paid=e.bought), owned.rule.deeds)
