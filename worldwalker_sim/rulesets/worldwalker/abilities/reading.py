"""From an entry as written to rules that can be run. Every mistake is noted at its own line."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from worldwalker_sim.dice.die import Die
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import find, fold, match, quoted
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_text, read_yes_no
from ..model import hook_points
from ..model.abilities import PREPARING, Deed, Mark, Rule, Scope
from ..model.ability_forms import EntryForm, RuleForm
from ..model.gear import Spell, Weapon
from ..model.ladder import LADDER, TERRIBLE, TRANSCENDENT
from ..rules import tracks
from ..rules.points import POOLS
from . import facts, language
from .contexts import Use
from .verbs import VERBS

_POOL_LETTERS = {"xp": "experience", "hp": "hero", "fp": "fudge", "tp": "teamwork"}
_POOL_NAMES = {name: pool for pool, name in POOLS.items()} | _POOL_LETTERS
_MOST_DEEDS = 60
Path = tuple[str | int, ...]


def pool_named(word: str) -> str:
    return find(word, POOLS, "pool", _POOL_NAMES)


class RuleReader:
    def __init__(self, name: str, form: EntryForm, choice: str, use: str, problems: Problems, path: Path) -> None:
        self.form, self.use, self.problems = form, use, problems
        numbers = {fold(key): value for key, value in form.numbers.items()}
        self.scope = Scope(frozenset(), name, choice or form.default, numbers, tuple(form.marks))
        self.marks: dict[str, Mark] = {}
        self.rules: list[Rule] = []
        self.keep: dict[str, int] = {}
        for word, mark in form.marks.items():
            start = 0
            with problems.at(*path, "marks", word, "start"):
                start = language.constant(mark.start, self.scope, 0, 100)
            self.marks[word] = Mark(self.scope.mark(word), word, mark.lasts, frozenset(map(fold, mark.tags)), start)
        for pool, amount in form.keep.items():
            with problems.at(*path, "keep", pool):
                self.keep[pool_named(pool)] = language.constant(amount, self.scope, 0, 30)
        of_marks = ((("marks", word), self.marks[word], mark.rules) for word, mark in form.marks.items())
        for place, owner, forms in [((), None, form.rules), *of_marks]:
            for index, rule in enumerate(forms):
                with problems.at(*(at := (*path, *place, "rules", index))):
                    self.rules.append(self._rule(Rule(rule, owner), at))

    def _rule(self, rule: Rule, path: Path) -> Rule:
        form, at = rule.form, self.problems.at
        scope = self.scope.knowing(*_known(form), *["other"] * bool(rule.mark))
        rule.scope, self._deeds_read = scope, 0
        if form.condition:
            with at(*path, "if"):
                rule.condition = language.condition(form.condition, scope)
        if form.modifies:
            with at(*path, "by"):
                rule.by = (language.modifier if form.modifies in hook_points.ROLLS else language.small)(form.by, scope)
        if not (form.on or form.action):
            return rule
        rule.deeds = self._deeds(rule, form.do, scope.knowing("paid"), (*path, "do"))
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
        with at(*path, "range"):
            rule.range = form.range.lower()
            if rule.range not in ("", "weapon"):
                rule.range = language.constant(form.range, scope, 0, 1000)
        return rule

    def _deeds(self, rule: Rule, written: Any, scope: Scope, path: Path) -> list[Deed]:
        deeds: list[Deed] = []
        is_list = isinstance(written, list | tuple)
        for index, item in enumerate(written if is_list else [written]):
            here = (*path, index) if is_list else path
            self._deeds_read += 1
            if self._deeds_read > _MOST_DEEDS:
                raise Refusal(f"A rule can do at most {_MOST_DEEDS} things.")
            with self.problems.at(*here):
                if isinstance(item, Mapping) and len(item) != 1:
                    example = "`- mark: {name: ..., to: foe}`"
                    raise Refusal(f"Write one verb on each line, with its options inside: {example}.")
                word, given = next(iter(item.items())) if isinstance(item, Mapping) else (read_text(item), None)
                deeds.append(self._deed(rule, find(word, VERBS, "verb"), given, scope, (*here, word)))
        return deeds

    def _deed(self, rule: Rule, name: str, given: Any, scope: Scope, path: Path) -> Deed:
        verb = VERBS[name]
        scope.require(verb.needs, name)
        rule.verbs.add(name)
        names = {option.rstrip("_"): option for option in verb.options}
        if not isinstance(given, Mapping):
            if given not in (None, "") and not names:
                raise Refusal(f"{quoted(name)} takes nothing after it.")
            given = {} if given in (None, "") else {next(iter(names)): given}
        written = {names[find(key, names, f"option of {name}")]: (key, value) for key, value in given.items()}
        options, stated = {}, {}
        for option, description in verb.options.items():
            kind, optional, default = description.partition("=")
            key, value = written.get(option, (option.rstrip("_"), default))
            if option not in written and not optional:
                raise Refusal(f"{quoted(name)} needs {quoted(key)}.")
            stated[option.rstrip("_")] = value
            with self.problems.at(*path, key):
                options[option] = self._option(rule, kind, value, scope, (*path, key)) if value != "" else None
        rule.written_deeds.append((name, stated))
        if name == "gain" and (pool := options.get("pool")):
            rule.gains.add(pool)
        if name == "move":
            rule.moves.append(options)
        if name == "summon":
            rule.summons = options.get("kind") or ""
        by_the_foe = options.get("around") != "me" or options.get("aisle") or options.get("who") == "other foes"
        if name == "each" and by_the_foe:
            scope.require("foe", "each")
        no_deeds = {key: () for key, value in options.items() if value is None and "deeds" in verb.options[key]}
        deed = partial(verb.run, **options | no_deeds)
        return deed if name in PREPARING else partial(_reported, deed)

    def _option(self, rule: Rule, kind: str, value: Any, scope: Scope, path: Path) -> Any:
        kind, _, more = kind.partition(" with ")
        scope = scope.knowing(*more.split())
        if kind == "deeds":
            return self._deeds(rule, value, scope, path)
        if kind == "spell":
            rule.spell = _spell(value, scope)
            return rule.spell
        text = read_text(value)
        readers: dict[str, Callable[[], Any]] = {
            "number": lambda: language.small(text, scope, -40, 40),
            "modifier": lambda: language.modifier(text, scope),
            "condition": lambda: language.condition(text, scope),
            "yes/no": lambda: read_yes_no(text),
            "word": lambda: scope.text(text),
            "pool": lambda: pool_named(text),
            "mark": lambda: self.marks[find(text, self.marks, "mark")],
            "dice": lambda: Die(tracks.dice(*_dice(scope.text(text)))),
            "trait": lambda: _trait(scope.text(text)),
        }
        if kind in readers:
            return readers[kind]()
        word = find(text, kind.replace("person", "|".join(language.PEOPLE)).split("|"), "word")
        scope.require(word if word in language.PEOPLE[1:] else "", word)
        return word


def _reported(deed: Deed, s: Use) -> None:
    s.hooks.fired(s.owned.label, s.owned.rule, s.me)
    deed(s)


def _known(form: RuleForm) -> set[str]:
    """What a rule may speak of. It also refuses keys that do not go together."""
    kinds = [key for key in ("modifies", "grants", "on", "action") if getattr(form, key)]
    if len(kinds) != 1:
        raise Refusal("A rule has exactly one of the keys modifies, grants, on and action.")
    acts = {"do", "use", "cost", "limit", "priority", "defensive", "quiet"}
    own = {"modifies": {"by", "of"}, "grants": set(), "on": {"of", *acts}, "action": {"when", "target", "range", *acts}}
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


def _dice(text: str) -> tuple[int, int, int]:
    found = re.fullmatch(r"(\d?)d(\d\d?)([+-]\d\d?)?|(\d\d?)", text.lower().replace(" ", ""))
    count, sides, added = (1, 1, int(found[4]) - 1) if found and found[4] else (0, 0, 0)
    if found and not found[4]:
        count, sides, added = int(found[1] or 1), int(found[2]), int(found[3] or 0)
    if not (count and sides and sides**count <= 20_000 and count * sides + abs(added) <= 60):
        raise Refusal(f"{quoted(text)} should be a few dice, such as 2d6 or 1d8+1, that come to at most 60.")
    return count, sides, added


def _trait(text: str) -> str | int:
    if level := match(text, LADDER):
        return LADDER.index(level) + TERRIBLE
    name = text.lower().removesuffix(" attack")
    return name if name.endswith("magic") else find(name, facts.TRAITS, "trait")


def _spell(written: Any, scope: Scope) -> Spell:
    if not isinstance(written, Mapping):
        raise Refusal("A spell is a group of keys: effect_value or damage, range, trait and against.")
    keys = ("effect_value", "damage", "range", "trait", "against")
    given = {find(key, keys, "key of a spell"): scope.text(read_text(value)) for key, value in written.items()}
    if ("effect_value" in given) == ("damage" in given) or "range" not in given:
        raise Refusal("A spell needs a range, and either an effect_value or damage dice.")
    bands = [language.constant(part, scope, 1, 500) for part in given["range"].split("/")]
    if len(bands) not in (1, 3) or bands != sorted(bands):
        raise Refusal("A range is one number, or short, medium and long, as in 10/20/30.")
    short, medium, long = bands * (3 // len(bands))
    value = language.constant(given.get("effect_value", "Mediocre"), scope, TERRIBLE, TRANSCENDENT)
    if isinstance(trait := _trait(given.get("trait", "magic")), int):
        raise Refusal("A spell's trait is the name of one, such as magic.")
    against = find(given.get("against", "evasion"), ("evasion", "willpower"), "defense")
    weapon = Weapon(scope.name, value, range=(short, medium, long), natural=True)
    return Spell(weapon, trait, against, _dice(given["damage"]) if "damage" in given else None)
