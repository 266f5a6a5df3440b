"""A rule's condition taken apart into what it requires, and of whom."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from worldwalker_sim.scenario.conditions import parse
from worldwalker_sim.scenario.names import fold
from ..abilities import facts, language
from ..model.abilities import Scope

ME, FOE, ALLY = "me", "foe", "ally"
EVERYONE = frozenset({"foe", "ally", "other", "attack"})
_REST_HOURS = (1, 8, 24, 168)


@dataclass(frozen=True)
class Term:
    """One fact in a clause, such as `foe.kind(undead)`."""

    #: Whom it is about, as the entry's owner sees it; "" for a fact of the moment.
    person: str
    #: `kind`; `weapon.ranged` for the person's weapon; in full for a fact of the moment.
    fact: str
    word: str
    #: Whether the clause wants it true or high, rather than false or low.
    is_wanted: bool
    #: Whether the word is the entry's own name.
    is_this: bool

    @property
    def cue(self) -> str:
        name = "not " * (not self.is_wanted) + ".".join(filter(None, [self.person, self.fact]))
        if self.fact == "roll.of" and self.is_wanted:
            return f"modifies {self.word}"
        return f"{name}({'this' if self.is_this else self.word})" if self.word else name


@dataclass(frozen=True, eq=False)
class Clause:
    """A part of a condition that has no `and`, `or` or `not` left in it."""

    node: ast.expr
    is_wanted: bool
    scope: Scope
    #: Who `me`, `foe`, `ally` and `other` are, and whose `weapon` is, as the entry's owner sees it.
    people: Mapping[str, str]

    @cached_property
    def terms(self) -> list[Term]:
        return list(self._terms(self.node, self.is_wanted))

    @property
    def text(self) -> str:
        return f"{'not ' * (not self.is_wanted)}({ast.unparse(self.node)})"

    @cached_property
    def cues(self) -> list[str]:
        cues = [term.cue for term in self.terms]
        names = {term.fact for term in self.terms}
        if names == {"distance"} and self.terms[0].is_wanted and not self._holds_at(r"(\w+\.)?distance", 1):
            cues.append(f"{self.people['weapon']} at range" if "attack" in self.scope.known else "at range")
        if names == {"rest.hours"}:
            cues += [f"rest of {hours} hours" for hours in _REST_HOURS if self._holds_at("rest.hours", hours)][:1]
        return cues

    def _holds_at(self, fact: str, value: int) -> bool:
        return bool(language.condition(re.sub(rf"\b{fact}\b", str(value), self.text), self.scope)(None))

    def _terms(self, node: ast.expr, is_wanted: bool) -> Iterator[Term]:
        match node:
            case ast.Compare(first, ops, others):
                for left, op, right in zip([first, *others], ops, others, strict=False):
                    is_more = isinstance(op, ast.Gt | ast.GtE)
                    if is_level := isinstance(op, ast.Eq | ast.NotEq):
                        is_more = isinstance(op, ast.Eq) != any(map(self._is_nothing, (left, right)))
                    yield from self._terms(left, is_wanted == is_more)
                    yield from self._terms(right, is_wanted == (is_more == is_level))
            case ast.BinOp(left, operator, right):
                yield from self._terms(left, is_wanted)
                yield from self._terms(right, is_wanted == isinstance(operator, ast.Add | ast.Mult))
            case ast.UnaryOp(sign, operand):
                yield from self._terms(operand, is_wanted != isinstance(sign, ast.Not))
            case ast.BoolOp(_, parts) | ast.Call(ast.Name("min" | "max"), parts):
                yield from (term for part in parts for term in self._terms(part, is_wanted))
            case ast.Name(name) if fold(name) in self.scope.numbers:
                inner = replace(self, scope=replace(self.scope, numbers={}))
                yield from inner._terms(parse(self.scope.numbers[fold(name)]), is_wanted)
            case ast.Call(function, given):
                yield from self._term(ast.unparse(function), given, is_wanted)
            case _:
                yield from self._term(ast.unparse(node), [], is_wanted)

    def _is_nothing(self, node: ast.expr) -> bool:
        return fold(self.scope.text(ast.unparse(node))) in ("0", "unhurt", "no", "false")

    def _term(self, name: str, given: Sequence[ast.expr], is_wanted: bool) -> Iterator[Term]:
        owner, _, rest = name.partition(".")
        if owner == "weapon":
            person, fact, takes = self.people[owner], name, facts.WEAPON[rest].takes
        elif owner in language.PEOPLE:
            person, fact, takes = self.people[owner], rest, facts.PERSON[rest].takes
        elif name in facts.OTHERS:
            person, fact, takes = "", name, facts.OTHERS[name].takes
        else:
            return
        word = str(getattr(given[0], "value", "")) if takes == "word" else ""
        yield Term(person, fact, self.scope.text(word).lower(), is_wanted, word == "this")


@dataclass(frozen=True)
class Condition:
    """Clauses of which all, or any one, must hold."""

    needs_all: bool
    parts: Sequence[Condition | Clause]

    def clauses(self) -> Iterator[Clause]:
        for part in self.parts:
            yield from part.clauses() if isinstance(part, Condition) else [part]


def read_condition(text: str, scope: Scope | None = None, people: Mapping[str, str] | None = None) -> Condition:
    """By default as the entry's owner would put it."""
    known = scope or Scope(EVERYONE)
    cast = people or {"me": ME, "foe": FOE, "ally": ALLY, "other": ME, "weapon": ME}

    def split(node: ast.expr, is_wanted: bool) -> Condition | Clause:
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return split(node.operand, not is_wanted)
        if isinstance(node, ast.BoolOp):
            return Condition(isinstance(node.op, ast.And) == is_wanted, [split(n, is_wanted) for n in node.values])
        return Clause(node, is_wanted, known, cast)

    return Condition(True, [split(parse(text), True)])
