"""From an entry as written to rules that can be run. Every mistake is noted at its own line."""

import re
from dataclasses import replace

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import fold, quoted
from worldwalker_sim.scenario.problems import Problems
from ..model import hook_points
from ..model.abilities import BOOKKEEPING, Entry, Mark, Rule, Scope
from ..model.ability_forms import RuleForm
from . import language
from .deed_reading import DeedReader, Path, pool_named


class RuleReader:
    def __init__(self, entry: Entry, choice: str, use: str, problems: Problems, path: Path) -> None:
        name, form = entry.name, entry.form
        self.form, self.is_magic, self.use, self.problems = form, entry.is_magic, use, problems
        numbers = {fold(key): value for key, value in form.numbers.items()}
        numbers |= {"choice": choice or form.default} if form.choice == "number" else {}
        self.scope = Scope(frozenset(), name, choice or form.default, numbers, tuple(form.marks))
        self.scope = replace(self.scope, deals=tuple(map(self.scope.text, form.deals)))
        self.marks: dict[str, Mark] = {}
        self.keep: dict[str, int] = {}
        self.duration = 0
        for word, mark in form.marks.items():
            start = 0
            with problems.at(*path, "marks", word, "start"):
                start = language.constant(mark.start, self.scope, 0, 100)
            tags = frozenset(map(fold, mark.tags))
            self.marks[word] = Mark(self.scope.mark(word), word, mark.lasts, tags, start, mark.makes, mark.stacks)
        for pool, amount in form.keep.items():
            with problems.at(*path, "keep", pool):
                self.keep[pool_named(pool)] = language.constant(amount, self.scope, 0, 30)
        if form.duration_hours:
            with problems.at(*path, "duration_hours"):
                self.duration = 60 * language.constant(form.duration_hours, self.scope, 1, 10_000)
        if self.marks:
            # What sort of mark each is follows from the rules, which are then read again knowing that.
            self.problems = Problems()
            rules = self._rules(path)
            self.problems, self.marks = problems, {word: _as_used(mark, rules) for word, mark in self.marks.items()}
        self.rules = self._rules(path)

    def _rules(self, path: Path) -> list[Rule]:
        rules = []
        of_marks = ((("marks", word), self.marks[word], mark.rules) for word, mark in self.form.marks.items())
        for place, owner, forms in [((), None, self.form.rules), *of_marks]:
            for index, rule in enumerate(forms):
                with self.problems.at(*(at := (*path, *place, "rules", index))):
                    rules.append(self._rule(Rule(rule, owner), at))
        return rules

    def _rule(self, rule: Rule, path: Path) -> Rule:
        form, at = rule.form, self.problems.at
        scope = self.scope.knowing(*_known(form), *["other"] * bool(rule.mark))
        rule.scope = scope
        if form.condition:
            with at(*path, "if"):
                rule.condition = language.condition(form.condition, scope)
        if form.modifies:
            with at(*path, "by"):
                rule.by = (language.modifier if form.modifies in hook_points.ROLLS else language.small)(form.by, scope)
        if not (form.on or form.action):
            return rule
        with at(*path, "range"):
            rule.range = form.range.lower()
            if rule.range not in ("", "weapon"):
                rule.range = language.constant(form.range, scope, 0, 1000)
        rule.deeds = DeedReader(rule, self.marks, self.is_magic, self.problems).read(
            scope.knowing("paid"), (*path, "do")
        )
        # The user's own condition replaces that of each rule that comes with one, or that costs something.
        use = self.use if self.use and (form.use or form.cost or form.action) and not rule.mark else form.use
        rule.use_text = use
        with at(*path, "use"):
            rule.use = language.condition(use, scope.knowing(*["spell"] * bool(rule.spell))) if use else None
        for pools, amount in form.cost.items():
            with at(*path, "cost", pools):
                payable = tuple(map(pool_named, re.split(r"\s+or\s+", pools)))
                rule.costs.append((payable, language.small(amount, scope, 0, 30)))
        with at(*path, "priority"):
            rule.priority = language.constant(form.priority, scope)
        if form.paid_by == "ally":
            with at(*path, "paid_by"):
                scope.require("ally", "paid_by: ally")
        return rule


def _as_used(mark: Mark, rules: list[Rule]) -> Mark:
    placings = [each for rule in rules for each in rule.placings if each.column == mark.column]
    is_about, is_on_others = any(each.about_another for each in placings), any(each.on_another for each in placings)
    is_shared = not mark.stacks and all(each.verb == "count" for each in placings)
    # One's own mark is one mark, however many it is about.
    stacks = mark.stacks and is_on_others
    acts = any(not rule.deeds or not rule.verbs <= BOOKKEEPING for rule in rules if rule.mark == mark)
    mark = replace(mark, is_about=is_about, is_on_others=is_on_others, stacks=stacks)
    return replace(mark, is_paired=(is_about or is_on_others) and not is_shared, is_harmful=acts or bool(mark.makes))


def _known(form: RuleForm) -> set[str]:
    """What a rule may speak of. It also refuses keys that do not go together."""
    kinds = [key for key in ("modifies", "grants", "on", "action") if getattr(form, key)]
    if len(kinds) != 1:
        raise Refusal("A rule has exactly one of the keys modifies, grants, on and action.")
    acts = {"do", "use", "cost", "paid_by", "limit", "priority", "defensive", "hostile", "aimed", "quiet"}
    own = {
        "modifies": {"by", "of", "even_down"},
        "grants": set(),
        "on": {"of", "even_down", *acts},
        "action": {"when", "target", "range", *acts},
    }
    if stray := sorted(form.model_fields_set - own[kinds[0]] - {kinds[0], "condition"}):
        raise Refusal(f"{quoted(stray[0])} does not go with {quoted(kinds[0])}.")
    if needed := next((key for key in ("by", "do") if key in own[kinds[0]] and not getattr(form, key)), None):
        raise Refusal(f"A rule with {quoted(kinds[0])} needs {quoted(needed)}.")
    if form.modifies and form.of != "me" and not (form.of == "ally" and form.modifies in hook_points.ROLLS):
        raise Refusal("A modifier can be given to an ally only if it is to a roll, and never to anyone else.")
    if form.action:
        return {"foe", "turn", "plan", *["ally"] * ("ally" in form.target)}
    point = hook_points.STATS[form.modifies] if form.modifies else hook_points.EVENTS.get(form.on)
    known = set(point.known if point else {"foe"})
    known |= {"margin"} if "hit" in known else set()
    return known | {"me": set(), "foe": {"foe"}}.get(form.of, {"ally"})
