"""What an entry's rules say about the fights in which they matter, and so which built-in entry it is like.

A cue is a few words for one thing that a rule does or waits for, such as `on felling`, `grants fearless` or
`foe.prone`. `data/settings.yaml` says what each cue calls for.
"""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.scenario.names import fold, match
from worldwalker_sim.scenario.scalars import read_text
from ..abilities.catalogue import Catalogue
from ..abilities.deed_reading import pool_named
from ..abilities.verbs import VERBS
from ..model import hook_points
from ..model.abilities import Ability, Entry, Rule, Scope
from ..model.ladder import LADDER
from .requirements import ALLY, FOE, ME, Condition, read_condition

#: The moments at which the attack is another's, so that `weapon` is the attacker's.
_DEFENDING = ("attacked", "threatened", "blocked", "hit", "damaged", "attack_over", "attacks_on_me", "resist")
#: Of the pools that can pay one cost, a setting provides the first.
_POOLS = ("experience", "hero", "teamwork", "fudge", "planning", "endurance", "sanity")
_ASKING_OF_TAGS = ("me.suffers", "foe.suffers", "ally.suffers", "mark.tagged")
#: The options of verbs that say how much is done.
_AMOUNTS = ("by", "bonus", "effect_value", "amount", "steps")
#: What the verb `make` brings about, as the facts that ask of it.
_MADE = {"unconscious": "stunned helpless", "slowed": "rooted"}


class Cues:
    """Those of one entry, as a character has it."""

    def __init__(self, ability: Ability) -> None:
        self.ability = ability
        #: Of what its rules do, and the moments that they attach to.
        self.plain = [f"needs {focus}" for focus in ability.entry.form.needs] + ["teamwork"] * ability.entry.is_teamwork
        self.tags = {tag for mark in ability.marks for tag in mark.tags}
        #: What it brings about itself, so that no setting has to.
        self.provided = {f"{fact}({tag})" for tag in self.tags for fact in _ASKING_OF_TAGS}
        self._conditions: list[Condition] = []
        for rule in ability.rules:
            self._read(rule)
        self.condition = Condition(True, self._conditions)

    @cached_property
    def every(self) -> frozenset[str]:
        """They hold none of the entry's own names and numbers, so they show which entries are alike."""
        return frozenset([*self.plain, *(cue for clause in self.condition.clauses() for cue in clause.cues)])

    def _people(self, rule: Rule) -> dict[str, str]:
        bearer, form = ME, rule.form
        for verb, options in (deed for each in self.ability.rules for deed in each.written_deeds):
            if rule.mark and verb in ("mark", "count") and fold(read_text(options["name"])) == fold(rule.mark.word):
                bearer = _word(options.get("to" if verb == "mark" else "of"))
        bearer = bearer if bearer in (FOE, ALLY) else ME
        people = {"me": bearer, "foe": ME if bearer == FOE else FOE, "ally": FOE if bearer == FOE else ALLY}
        people["ally"] = bearer if form.of == "team" else people["ally"]
        subject = people.get(form.of, bearer)
        if "attack" not in rule.scope.known:
            holder = bearer
        elif (form.on or form.modifies) in _DEFENDING:
            holder = ME if subject == FOE else FOE
        else:
            holder = subject
        return people | {"other": FOE if bearer == ME else ME, "weapon": holder, "subject": subject}

    def _read(self, rule: Rule) -> None:
        form, people = rule.form, self._people(rule)
        whose = f" of {people['subject']}" * (people["subject"] != ME)
        self.plain += [f"on {form.on}{whose}"] if form.on else []
        self.plain += [f"modifies {form.modifies}{whose}"] if form.modifies else []
        self.plain += [f"grants {switch}{whose}" for switch in form.grants]
        self.plain += ["an ally"] * ((form.of == "ally" and people["ally"] == ALLY) or "ally" in form.target)
        self.plain += ["a choice"] * bool(rule.is_optional or form.grants)
        texts = [form.condition, rule.use_text]
        if form.modifies and form.modifies not in hook_points.PERMANENT:
            texts += _not_nothing(rule.scope.text(form.by))
        for pools, amount in form.cost.items():
            pool = min(map(pool_named, re.split(r"\s+or\s+", pools)), key=_POOLS.index)
            self.plain.append(f"pays {pool}")
            held = f"me.{pool}" if pool in ("endurance", "sanity") else f"me.{pool}_points"
            texts += [f"{held} >= {figure}"] if (figure := rule.scope.text(amount)).isdigit() else []
        if rule.spell:
            self.plain.append("a spell")
            self._rolls(rule.spell.trait)
        scope = rule.scope.knowing("spell")
        self._conditions += [read_condition(text, scope, people) for text in texts if text]
        for verb, options in rule.written_deeds:
            self._read_deed(verb, options, rule.scope, people)

    def _read_deed(self, verb: str, options: Mapping[str, Any], scope: Scope, people: Mapping[str, str]) -> None:
        kinds = {option.rstrip("_"): kind.partition("=")[0] for option, kind in VERBS[verb].options.items()}
        worded = {key: value for key, value in options.items() if _is_word(kinds[key], value)}
        words = {key: _word(scope.text(read_text(value))) for key, value in worded.items()}
        whose = {key: people.get(word, word) for key, word in words.items()}
        self.plain += [f"does {verb}", *(f"does {verb} {words[key]}" for key in ("how", "with", "who") if key in words)]
        self.plain += ["an ally"] * (words.get("who") == "allies")
        if verb in ("gain", "lose"):
            self.plain.append(f"{verb}s {pool_named(words['pool'])} of {whose['to']}")
            self.plain += [f"refills {pool_named(words['pool'])}"] * (words.get("up_to_full") in ("yes", "true"))
        elif verb == "heal":
            self.plain.append(f"heals {whose['to']}")
        elif verb == "make":
            self.provided |= {f"{whose['to']}.{fact}" for fact in _MADE.get(words["state"], words["state"]).split()}
        elif verb == "contest":
            self._rolls(words["roll" if whose["by"] == ME else "against"].removesuffix(" attack"))
        elif verb == "cure":
            self._conditions.append(read_condition(f"{words['from']}.suffers({words['tag']})", scope, people))
        texts = [text for key, word in words.items() if key in _AMOUNTS for text in _not_nothing(word)]
        texts += [words["test"]] if "test" in words and not options.get("else") else []
        if words.get("who") == "allies":
            people = {**people, "foe": people["ally"]}
        self._conditions += [read_condition(text, scope, people) for text in texts]

    def _rolls(self, trait: str) -> None:
        if not match(trait, LADDER):
            self.plain.append(f"rolls {trait}")
            self.provided |= {f"modifies {trait}"}


def _is_word(kind: str, value: Any) -> bool:
    return value != "" and not kind.startswith(("deeds", "spell"))


def _word(value: Any) -> str:
    return read_text(value or "").lower()


def _not_nothing(amount: str) -> list[str]:
    """The condition that a sum of facts comes to something."""
    return [f"({amount}) != 0"] if is_made_of_facts(amount) else []


def is_made_of_facts(amount: str) -> bool:
    return bool(re.search(r"[a-z]\.[a-z]|distance|displacement|encounters_left", amount.lower()))


#: Two entries are alike if they have this share of their cues in common.
ALIKE = 0.75


@cache
def _built_in(name: str) -> Cues:
    return Cues(Catalogue().entries(None)[name].take())


def adjustment(entry: Entry) -> Mapping[str, Any]:
    """The row of `like` in `data/settings.yaml` for the entry that this is most like, if it is like any."""
    rows: Mapping[str, Mapping[str, Any]] = data_file("worldwalker", "settings")["like"]
    if entry.is_built_in:
        return rows.get(entry.name, {})
    own = Cues(entry.take()).every
    share, nearest = _nearest(own)
    if share < ALIKE or nearest not in rows:
        return {}
    # In an entry that lacks part of what the other does, the side effect may be the whole point.
    return {**rows[nearest], **({} if own.issuperset(_built_in(nearest).plain) else {"without": []})}


def is_in_catalogue(entry: Entry) -> bool:
    """Whether it is a built-in entry, or one but for its name and numbers."""
    return entry.is_built_in or _nearest(Cues(entry.take()).every)[0] == 1


def _nearest(own: frozenset[str]) -> tuple[float, str]:
    others = {name: _built_in(name).every for name in Catalogue().entries(None)}
    return max((len(own & cues) / len(own | cues), name) for name, cues in others.items() if cues)
