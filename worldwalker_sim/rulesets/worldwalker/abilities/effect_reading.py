"""From a combat effect as written to one that can be bought. Every mistake is noted at its own line."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from worldwalker_sim.engine.values import Table
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import fold, match, quoted
from worldwalker_sim.scenario.problems import Problems
from ..model.abilities import Ability, Deed, Entry, Expression, Rule, Scope
from ..model.ability_forms import EntryForm, RuleForm
from ..model.effect_forms import MOST_COST, MOST_PRICE, EffectForm, TierForm
from ..model.effects import CombatEffect, Tier
from ..model.hook_points import PERMANENT
from ..rules.happenings import Attack, Effect, Viewpoint
from . import language
from .contexts import Use
from .index import OwnedRule
from .reading import Path, RuleReader
from .verbs.verb import do

MOST_TIERS = 8
_NOT_IN_AN_EFFECT = {
    "attack": "An effect cannot attack, as that hit could buy the effect again, without end. Use `damage` or `wound`.",
    "summon": "An effect cannot summon anyone. Give that to an ability.",
}
_WHOM = {"mark": "to", "make": "to", "lose": "to", "count": "of"}
"""These mean `me` if nobody is named, which in an effect is seldom what is meant."""


class EffectReader(RuleReader):
    def __init__(self, name: str, form: EffectForm, problems: Problems, path: Path) -> None:
        # The tag lets any condition ask `foe.suffers(Bleed)`, and any ability cure it.
        marks = {word: mark.model_copy(update={"tags": (*mark.tags, name)}) for word, mark in form.marks.items()}
        self._record, self._path = form, path
        super().__init__(name, EntryForm.model_construct(numbers=form.numbers, marks=marks), "", "", problems, path)
        self._of_hit = self.scope.knowing(*language.TACTICAL["hit"])
        self._doing = Rule(RuleForm.model_construct(), scope=self._of_hit.knowing("effect", "paid"))
        """What every tier does, taken together."""

    def effect(self, written: Mapping[str, Any], unconscious_cost: int, is_new: bool, is_stated: bool) -> CombatEffect:
        form, name, doing = self._record, self.scope.name, self._doing
        self._check_marks()
        entry = Entry(name, "effects", {key: written[key] for key in ("numbers", "marks") if key in written}, _whole)
        ability = Ability(entry, "", "", tuple(self.rules), tuple(self.marks.values()), {})
        tiers = tuple(self._tiers(OwnedRule(doing, ability, Table([False]), name, name), unconscious_cost))
        marks_foe = any(verb == "mark" and fold(str(given["to"])) == "foe" for verb, given in doing.written_deeds)
        return CombatEffect(
            name,
            written,
            form,
            tiers,
            self._condition("if", form.condition),
            self._condition("use", form.use or "not foe.suffers(this)" * marks_foe),
            frozenset(doing.verbs),
            frozenset(pool for rule in (doing, *self.rules) for pool in rule.gains),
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

    def _tiers(self, owned: OwnedRule, unconscious_cost: int) -> Iterator[Tier]:
        form, at = self._record, self.problems.at
        if not form.do:
            self.problems.add(self._path, "This does nothing. Give it a `do`, or copy another effect with `based_on`.")
        if len(form.tiers) >= MOST_TIERS:
            self.problems.add((*self._path, "tiers"), f"An effect can have at most {MOST_TIERS - 1} higher tiers.")
        first = TierForm.model_construct(cost=form.cost, worth=form.worth, do=form.do)
        higher = ((name, tier, (*self._path, "tiers", name)) for name, tier in form.tiers.items())
        prices = replace(self.scope, numbers={fold("unconscious_cost"): str(unconscious_cost), **self.scope.numbers})
        price, deeds = 0, list[Deed]()
        for name, tier, path in [("", first, self._path), *higher][:MOST_TIERS]:
            with at(*path, "cost" if tier.cost else "extra"):
                price = _price(tier, price, prices)
            worth, self._deeds_read = None, 0
            with at(*path, "worth"):
                worth = language.small(tier.worth, self._of_hit, 0, 100) if tier.worth else None
            with at(*path, "do"):
                deeds = self._deeds(self._doing, tier.do, self._doing.scope, (*path, "do")) if tier.do else deeds
            yield Tier(name, price, form.banned or tier.banned, worth, partial(_carry_out, owned, deeds))

    def _deed(self, rule: Rule, name: str, given: Any, scope: Scope, path: Path) -> Deed:
        if not rule.mark and name in _NOT_IN_AN_EFFECT:
            raise Refusal(_NOT_IN_AN_EFFECT[name])
        deed = super()._deed(rule, name, given, scope, path)
        if not rule.mark and (key := _WHOM.get(name)) and not (isinstance(given, Mapping) and match(key, given)):
            raise Refusal(f"Say whom {quoted(name)} is for: `{key}: foe` for the target, `{key}: me` for the attacker.")
        return deed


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


def _carry_out(owned: OwnedRule, deeds: Sequence[Deed], e: Effect) -> None:
    do(Use(Viewpoint.of(e, e.the(Attack).attacker, e.target), owned, triggered=True, paid=e.bought), deeds)
