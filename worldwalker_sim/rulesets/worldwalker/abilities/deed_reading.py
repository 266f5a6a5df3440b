"""From a rule's `do` as written to deeds that can be run."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from worldwalker_sim.dice.die import Die
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import find, match, quoted
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_text, read_yes_no
from ..model.abilities import PREPARING, Deed, Mark, Placing, Power, Rule, Scope
from ..model.gear import Spell, Weapon
from ..model.ladder import LADDER, TERRIBLE, TRANSCENDENT
from ..rules import tracks
from ..rules.points import POOLS
from . import facts, language, powers
from .contexts import Use
from .powers import BRANCH, HARM, HARMLESS, OWN_ATTACKS, ROLL, SortedDeed
from .verbs import VERBS

_POOL_LETTERS = {"xp": "experience", "hp": "hero", "fp": "fudge", "tp": "teamwork"}
_POOL_NAMES = {name: pool for pool, name in POOLS.items()} | _POOL_LETTERS
_MOST_DEEDS = 60
_KINDLY = ("standing", "dodging", "clear-headed")
Path = tuple[str | int, ...]


def pool_named(word: str) -> str:
    return find(word, POOLS, "pool", _POOL_NAMES)


class DeedReader:
    def __init__(self, rule: Rule, marks: Mapping[str, Mark], is_magic: bool, problems: Problems) -> None:
        self.rule, self.marks, self.is_magic, self.problems = rule, marks, is_magic, problems
        self._read = self._harms = self._contests = 0
        """How many deeds have been read, how many of them harm the foe, and how many contests this one is within."""
        self._power = self._new_power()

    def read(self, scope: Scope, path: Path) -> list[Deed]:
        return self._deeds(self.rule.form.do, scope, path)

    def _new_power(self, area: bool = False) -> Power:
        form = self.rule.form
        aimed = bool(form.action) if form.aimed is None else form.aimed
        power = Power(self.rule.scope.name, magic=self.is_magic, touch=self.rule.range == 1, area=area, aimed=aimed)
        power.is_action, power.hits, power.kinds = bool(form.action), not form.hostile, self.rule.scope.deals
        return power

    def _deeds(self, written: Any, scope: Scope, path: Path) -> list[Deed]:
        deeds: list[SortedDeed] = []
        is_list = isinstance(written, list | tuple)
        for index, item in enumerate(written if is_list else [written]):
            here = (*path, index) if is_list else path
            self._read += 1
            if self._read > _MOST_DEEDS:
                raise Refusal(f"A rule can do at most {_MOST_DEEDS} things.")
            with self.problems.at(*here):
                if isinstance(item, Mapping) and len(item) != 1:
                    example = "`- mark: {name: ..., to: foe}`"
                    raise Refusal(f"Write one verb on each line, with its options inside: {example}.")
                word, given = next(iter(item.items())) if isinstance(item, Mapping) else (read_text(item), None)
                deeds.append(self._deed(find(word, VERBS, "verb"), given, scope, (*here, word)))
        return powers.as_attacks(deeds, self._power, is_outcome=self._contests > 0)

    def _deed(self, name: str, given: Any, scope: Scope, path: Path) -> SortedDeed:
        verb, outer = VERBS[name], (self._power, self._harms, self._contests)
        scope.require(verb.needs, name)
        self.rule.verbs.add(name)
        if name in ("each", "attack"):
            self._power, self._contests = self._new_power(), 0
        self._contests += name == "contest"
        options = self._options(name, given, scope, path)
        self._note(name, options, scope)
        inner, harms = self._power, self._harms > outer[1]
        self._power, self._contests = outer[0], outer[2]
        if name == "each":
            inner.area = not options.get("most_") and options.get("around") != "last"
            options["power"] = inner if harms else None
        if name == "contest" and harms and not self._contests:
            options["power"] = self._rolled_for(options)
        if name == "scorch":
            options["power"] = self._new_power(area=True)
        deed: Deed = partial(verb.run, **options)
        deed = deed if name in PREPARING else partial(_reported, deed)
        if name in ("each", "attack"):
            self._harms = outer[1]
            return SortedDeed(deed, OWN_ATTACKS)
        if harms:
            return SortedDeed(deed, BRANCH if name in ("if", "pay") else ROLL)
        return self._sorted(name, options, deed)

    def _options(self, name: str, given: Any, scope: Scope, path: Path) -> dict[str, Any]:
        verb = VERBS[name]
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
                empty = () if "deeds" in kind else None
                options[option] = self._option(kind, value, scope, (*path, key)) if value != "" else empty
        self.rule.written_deeds.append((name, stated))
        return options

    def _note(self, name: str, options: Mapping[str, Any], scope: Scope) -> None:
        """What others need to know of the rule without running it."""
        rule = self.rule
        if name == "gain" and (pool := options.get("pool")):
            rule.gains.add(pool)
        if name == "move":
            rule.moves.append(dict(options))
        if name == "summon":
            rule.summons = options.get("kind") or ""
        if name in ("mark", "count") and (mark := options.get("name")):
            rule.placings.append(Placing(mark.column, name, _person(name, options) != "me", bool(options.get("about"))))
        trait = options.get("roll" if options.get("by") == "me" else "against") if name == "contest" else None
        trait = options["spell"].trait if options.get("spell") else trait
        if isinstance(trait, str) and trait.endswith(" magic") and not rule.mark:
            rule.schools.add(trait)
        by_the_foe = options.get("around") != "me" or options.get("aisle") or options.get("who") == "other foes"
        if name == "each" and by_the_foe:
            scope.require("foe", "each")

    def _rolled_for(self, contest: Mapping[str, Any]) -> Power | None:
        """A contest that leads to harm is the attack's roll if its owner begins it, and otherwise the victim's own."""
        power, is_mine = self._power, contest.get("by") == "me"
        power.against = str(contest.get("against" if is_mine else "roll"))
        power.rolled, power.hits = is_mine, True
        return power if is_mine else None

    def _sorted(self, name: str, options: Mapping[str, Any], deed: Deed) -> SortedDeed:
        hostile, person = self.rule.form.hostile, _person(name, options)
        if name in ("mark", "count"):
            harms = hostile or (options.get("name") and options["name"].is_harmful)
        else:
            harms = name in ("damage", "lose", "push") or (name == "make" and options.get("state_") not in _KINDLY)
        if not harms or hostile is False or person == "me":
            return SortedDeed(deed, HARMLESS)
        power = self._power if person == "foe" else self._new_power()
        power.hits |= name not in ("mark", "count")
        if name == "damage" and (die := options.get("dice")):
            power.damage = max(power.damage or (0, 0), (int(die.faces.mean()), int(die.faces.max())))
            power.ignores_ddf = options.get("ddf") == "none"
        self.rule.powers += [power] * (power not in self.rule.powers)
        if person != "foe":
            return SortedDeed(powers.against(person, deed, power), HARMLESS)
        self._harms += 1
        return SortedDeed(deed, HARM)

    def _option(self, kind: str, value: Any, scope: Scope, path: Path) -> Any:
        kind, _, more = kind.partition(" with ")
        scope = scope.knowing(*more.split())
        if kind == "deeds":
            return self._deeds(value, scope, path)
        if kind == "spell":
            self.rule.spell = _spell(value, scope)
            return self.rule.spell
        text = read_text(value)
        readers: dict[str, Callable[[], Any]] = {
            "number": lambda: language.small(text, scope, -40, 40),
            "count": lambda: language.small(text, scope, -100, 100),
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


def _person(verb: str, options: Mapping[str, Any]) -> str:
    """Whom a verb is done to."""
    return str(options.get("of" if verb == "count" else "to") or "me")


def _reported(deed: Deed, s: Use) -> None:
    s.hooks.fired(s.owned.label, s.owned.rule, s.me)
    deed(s)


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
    weapon = Weapon(scope.name, value, scope.deals, range=(short, medium, long), natural=True)
    return Spell(weapon, trait, against, _dice(given["damage"]) if "damage" in given else None)
