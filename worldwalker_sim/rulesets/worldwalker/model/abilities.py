"""An ability, item or ritual, and the rules that it has been read into."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from worldwalker_sim.engine.values import Values
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import find, fold, listed, quoted
from .ability_forms import EntryForm, RuleForm
from .gear import Spell, Weapon

Expression = Callable[[Any], Values]
"""A condition or a sum. It is asked of a `Viewpoint` in a fight, and of a `Wielded` before one."""
Deed = Callable[[Any], None]
"""A verb with its options, to be given a `Use`."""
#: These only lead to other verbs, or to a mark's rules, so an entry that gets no further has not fired.
PREPARING = ("if", "each", "chance", "contest", "mark", "unmark", "count", "pay")
BOOKKEEPING = frozenset({"if", "mark", "unmark", "count"})
_IMPROVING = frozenset({"bonus", "dice", "effect_value", "extra_damage", "alter"})


@dataclass(frozen=True)
class Scope:
    """What the words of an expression mean where it stands."""

    known: frozenset[str] = frozenset()
    name: str = ""
    """The entry's, which `this` stands for."""
    choice: str = ""
    numbers: Mapping[str, str] = field(default_factory=dict)
    marks: tuple[str, ...] = ()
    deals: tuple[str, ...] = ()
    """The kinds of harm that the entry does, such as fire."""

    def knowing(self, *more: str) -> Scope:
        return replace(self, known=self.known | set(more))

    def require(self, needs: str, what: str) -> None:
        if missing := [need for need in needs.split() if need not in self.known]:
            raise Refusal(f"{quoted(what)} cannot be used here: this rule's moment has no {listed(missing)}.")

    def text(self, word: str) -> str:
        """What a word stands for: one of the entry's numbers, its choice, its name, or just itself."""
        return {**self.numbers, "choice": self.choice, "this": self.name}.get(fold(word), word)

    def mark(self, word: str) -> str:
        """The column of one of the entry's marks."""
        return f"{self.name}/{find(word, self.marks, 'mark')}"


@dataclass(frozen=True)
class Mark:
    """What an ability leaves on someone, for some turns or as a running count."""

    column: str
    word: str
    lasts: str
    tags: frozenset[str] = frozenset()
    start: int = 0
    """The count that the ability's owner begins with."""
    makes: str = ""
    """A condition that its bearer is in for as long as it lasts."""
    stacks: bool = True
    """Whether its rules apply once for each who has put it there. If not, a count is everyone's together."""
    is_paired: bool = False
    """Whether it is ever put on another, or is about another. Then `column` has the greatest of the pairs' lines."""
    is_about: bool = False
    is_on_others: bool = False
    is_harmful: bool = False
    """Whether it does anything by itself, so that to put it on a foe is an attack."""

    def line(self, other: int) -> str:
        """The column for the mark that this combatant put there, or that is about it."""
        return f"{self.column} with {other}"

    def columns(self, combatants: int) -> list[str]:
        return [self.column, *map(self.line, range(combatants * self.is_paired))]


@dataclass(eq=False)
class Power:
    """An attack that earns no Effect Points and cannot be Blocked: a gaze, a blast, a manoeuvre, a Coup de Grace."""

    name: str
    of_ability: bool = True
    """If not, it is made with a weapon or a hand."""
    magic: bool = False
    touch: bool = False
    area: bool = False
    aimed: bool = True
    """Whether concealment can spoil it."""
    rolled: bool = False
    """Whether its attacker rolls for it."""
    against: str = ""
    """The trait that its victim rolls."""
    damage: tuple[int, int] | None = None
    """About how much it deals, and at most, for estimates."""
    ignores_ddf: bool = False
    is_action: bool = True
    kinds: tuple[str, ...] = ()
    """Of harm, such as fire."""
    hits: bool = True
    """False for a mark that is only pronounced, such as a curse. That is declared as an attack, and no more."""

    @property
    def is_a_blow(self) -> bool:
        """Whether what adds to its attacker's hits adds to this, as it does not to an aura, thorns or a bare mark."""
        return self.is_action and (self.rolled or bool(self.damage))

    @cached_property
    def spell(self) -> Spell:
        """What a condition on the attack's `weapon` sees."""
        weapon = Weapon(self.name, kinds=self.kinds, range=None if self.touch else (1, 1, 1), natural=True)
        return Spell(weapon, "magic", "evasion" if self.against == "evasion" else "willpower")


class Placing(NamedTuple):
    """A deed that puts a mark on, or counts it."""

    column: str
    verb: str
    on_another: bool
    about_another: bool


def _always(_: object) -> bool:
    return True


@dataclass(eq=False)
class Rule:
    form: RuleForm
    mark: Mark | None = None
    """If it belongs to a mark, it applies to whoever bears that."""
    scope: Scope = field(default_factory=Scope)
    condition: Expression = _always
    by: Expression = _always
    use: Expression | None = None
    use_text: str = ""
    """The user's own, or else the entry's."""
    costs: list[tuple[tuple[str, ...], Expression]] = field(default_factory=list)
    """Each with the pools that may pay it, in order."""
    deeds: Sequence[Deed] = ()
    verbs: set[str] = field(default_factory=set)
    written_deeds: list[tuple[str, dict[str, Any]]] = field(default_factory=list)
    """Every verb, however deep, with its options as written and their defaults."""
    placings: list[Placing] = field(default_factory=list)
    moves: list[dict[str, Any]] = field(default_factory=list)
    """The options, as read, of each verb `move`."""
    gains: set[str] = field(default_factory=set)
    summons: str | None = None
    spell: Spell | None = None
    powers: list[Power] = field(default_factory=list)
    """The attacks that its other harm to foes comes to."""
    schools: set[str] = field(default_factory=set)
    """Those of magic that its owner rolls."""
    range: int | str = ""
    priority: int = 0
    mimicked_by: str = ""
    """The ability that has copied it, if any."""

    @property
    def modifies(self) -> str:
        return self.form.modifies

    @property
    def simply_applies(self) -> bool:
        """Whether it is a modifier or a switch that waits for none of its entry's marks."""
        waits = self.mark or re.search(r"\.(has|has_my|count)\(", self.form.condition.lower())
        return not (self.deeds or waits)

    @property
    def only_prepares(self) -> bool:
        return bool(self.verbs) and self.verbs.issubset(PREPARING)

    def is_wasted_on(self, power: Power) -> bool:
        """Whether it only changes a roll, an Effect Value or damage that this lacks, or strikes back at mere words."""
        if "attack" in self.verbs:
            return not power.hits
        changes = self.verbs & _IMPROVING
        if not changes or not self.verbs <= _IMPROVING | BOOKKEEPING:
            return False
        has = {"bonus": power.rolled, "dice": power.rolled, "effect_value": not power.of_ability and bool(power.damage)}
        lacks = [not has.get(verb, bool(power.damage)) for verb in changes]
        return any(lacks) if self.is_optional else all(lacks)

    @property
    def is_optional(self) -> bool:
        return bool(self.use or self.costs or self.form.action)


@dataclass(eq=False)
class Entry:
    """One ability, item or ritual of the catalogue."""

    name: str
    kind: str
    written: Mapping[str, Any]
    read: Callable[[Entry, str, str], Ability] = field(repr=False)
    is_built_in: bool = False
    """False for homebrew, and for an entry that the scenario changes."""
    _taken: dict[tuple[str, str], Ability] = field(default_factory=dict, repr=False)

    @cached_property
    def form(self) -> EntryForm:
        """Checked only when first needed, which keeps start-up short."""
        return EntryForm.model_validate(self.written)

    @property
    def is_for_monsters(self) -> bool:
        """One of the bestiary's own, which no player chooses."""
        return self.is_built_in and self.form.monstrous

    def take(self, choice: str = "", use: str = "") -> Ability:
        if (choice, use) not in self._taken:
            self._taken[choice, use] = self.read(self, choice, use)
        return self._taken[choice, use]

    @property
    def is_magic(self) -> bool:
        """Items and rituals are, unless they say otherwise."""
        return self.form.magic if "magic" in self.form.model_fields_set else self.kind in ("items", "rituals")

    @property
    def pools(self) -> frozenset[str]:
        """Those that it spends."""
        return frozenset(pool for rule in self.take().rules for pools, _ in rule.costs for pool in pools)

    @property
    def is_teamwork(self) -> bool:
        rules = self.take().rules
        return "teamwork" in self.pools or any(r.modifies == "teamwork_points" or "teamwork" in r.gains for r in rules)

    @property
    def is_watched(self) -> bool:
        """Whether it has done nothing unless a use was counted. One that partly just applies is not."""
        rules = self.take().rules
        is_counted = any(rule.deeds and not rule.form.quiet and not rule.mark for rule in rules)
        # Safety from falls does nothing in most fights.
        return is_counted and not any(rule.simply_applies and "lands_safely" not in rule.form.grants for rule in rules)


@dataclass(frozen=True, eq=False)
class Ability:
    """An entry as one character has it."""

    entry: Entry
    choice: str
    use: str
    """The user's own condition for using it, if any."""
    rules: tuple[Rule, ...]
    marks: tuple[Mark, ...]
    keep: Mapping[str, int]
    duration: int = 0
    """The minutes of a day's rests after which it has run out; 0 if it never does."""

    @property
    def label(self) -> str:
        return f"{self.entry.name} ({self.choice})" if self.choice else self.entry.name

    @property
    def has_a_limit(self) -> bool:
        return any(rule.form.limit and not rule.mark for rule in self.rules)

    @property
    def is_unwanted(self) -> bool:
        """Whether the user has said never to use it."""
        return fold(self.use) in ("never", "no", "false")

    @property
    def identity(self) -> tuple[str, ...]:
        """All that its rules are read from, but for those of an effect's marks, which `Effects.homebrew` has."""
        entry = self.entry
        return entry.kind, entry.name, self.choice, self.use, "" if entry.is_built_in else repr(entry.written)

    @property
    def is_attack_spell(self) -> bool:
        is_spell = self.entry.form.magic and not self.entry.form.weapon
        actions = (rule for rule in self.rules if rule.form.action and not rule.mark)
        return any(rule.spell or (is_spell and "damage" in rule.verbs) for rule in actions)
