"""Turning a condition or a sum into a function of a `Viewpoint`."""

import ast
import operator
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from worldwalker_sim.engine.values import Values, anywhere, both, either, least, most, no, truth, varies, wide, within
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.conditions import parse
from worldwalker_sim.scenario.names import find, fold, listed, quoted, unknown
from ..model.abilities import Expression, Scope
from ..model.gear import FOCI, Spell
from ..model.ladder import LADDER, TERRIBLE, WOUNDS
from ..model.sheet import Sheet, Wielded
from ..rules.happenings import Attack
from . import facts

WORDS = {
    **{fold(word): level for level, word in enumerate(LADDER, TERRIBLE)},
    **{fold(word): level for level, word in enumerate(WOUNDS)},
    **{"always": 1, "yes": 1, "true": 1, "never": 0, "no": 0, "false": 0},
}
PEOPLE = ("me", "foe", "ally", "other")
TACTICAL = {"hit": frozenset({"foe", "attack", "hit", "margin"}), "turn": frozenset({"foe", "turn", "plan"})}
_LARGEST = 30_000
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    **{ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul},
    **{ast.Eq: operator.eq, ast.NotEq: operator.ne},
    **{ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge},
    **dict.fromkeys((ast.Div, ast.FloorDiv), lambda top, bottom: top // (bottom + (bottom == 0))),
}


def number(text: str, scope: Scope) -> Expression:
    return _compile(parse(text), scope)


def condition(text: str, scope: Scope) -> Expression:
    return _truth(number(text, scope))


def small(text: str, scope: Scope, low: int = -20, high: int = 20) -> Expression:
    """A number held within what the rules' small integers can take."""
    value = number(text, scope)
    if _is_constant(parse(text), scope) and not low <= value(None) <= high:
        raise Refusal(f"{quoted(scope.text(text))} is out of range: it must be from {low} to {high}.")

    def held(s: Any) -> Values:
        result = within(wide(value(s)), low, high)
        return result.astype(np.int8) if varies(result) else result

    return held


def modifier(text: str, scope: Scope) -> Expression:
    """A modifier to a roll, in half steps."""
    written = text.replace(" ", "")
    sign, rest = (-1, written[1:]) if written.startswith("-") else (1, written.removeprefix("+"))
    minor = {"m": 1, "+m": 1, "-m": -1}.get(scope.text(rest).lower().replace(" ", "").replace("−", "-"))
    if minor:
        return lambda _: sign * minor
    whole = small(text, scope, -10, 10)
    return lambda s: whole(s) * 2


def constant(text: str, scope: Scope, low: int = -_LARGEST, high: int = _LARGEST) -> int:
    if not _is_constant(parse(text), scope):
        raise Refusal(f"{quoted(text)} must be a fixed number here.")
    if not low <= (value := int(number(text, scope)(None))) <= high:
        raise Refusal(f"{quoted(scope.text(text))} is out of range: it must be from {low} to {high}.")
    return value


@lru_cache(maxsize=1024)
def tactical(text: str, about: str) -> Expression:
    """A condition in a user's list for a `hit` or a `turn`."""
    return condition(text, Scope(TACTICAL[about]))


def check_condition(text: str, about: str) -> None:
    tactical(text, about)


def _is_constant(tree: ast.expr, scope: Scope) -> bool:
    names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
    return all(fold(name) in WORDS or fold(name) in scope.numbers or name in ("min", "max") for name in names)


def _truth(value: Expression) -> Expression:
    return lambda s: truth(value(s))


def _compile(node: ast.expr, scope: Scope) -> Expression:
    if isinstance(node, ast.BoolOp):
        return _chain([_truth(_compile(part, scope)) for part in node.values], isinstance(node.op, ast.And))
    if isinstance(node, ast.UnaryOp):
        inner = _compile(node.operand, scope)
        if isinstance(node.op, ast.Not):
            return lambda s: no(inner(s))
        return (lambda s: -wide(inner(s))) if isinstance(node.op, ast.USub) else inner
    if isinstance(node, ast.BinOp):
        left, right, work = _compile(node.left, scope), _compile(node.right, scope), _OPERATORS[type(node.op)]
        return lambda s: _bounded(work(_bounded(wide(left(s))), _bounded(wide(right(s)))))
    if isinstance(node, ast.Compare):
        terms = [_compile(term, scope) for term in (node.left, *node.comparators)]
        return _chain([_comparison(*three) for three in zip(terms, node.ops, terms[1:], strict=False)], True)
    if isinstance(node, ast.Constant):
        if isinstance(node.value, str):
            return _compile(parse(node.value), scope) if node.value.isidentifier() else _refuse(node.value)
        return lambda _: node.value
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in ("min", "max") and node.args:
        parts, pick = [_compile(part, scope) for part in node.args], least if node.func.id == "min" else most
        return lambda s: reduce(pick, (wide(part(s)) for part in parts))
    if isinstance(node, ast.Name) and fold(node.id) in scope.numbers:
        return _compile(parse(scope.numbers[fold(node.id)]), replace(scope, numbers={}))
    if isinstance(node, ast.Name) and fold(node.id) in WORDS:
        return lambda _: WORDS[fold(node.id)]
    return _fact(node.func, node.args, scope) if isinstance(node, ast.Call) else _fact(node, [], scope)


def _refuse(text: str) -> Expression:
    raise Refusal(f"{quoted(text)} is not a number or a fact.")


def _bounded(values: Values) -> Values:
    return values.clip(-_LARGEST, _LARGEST) if varies(values) else within(values, -_LARGEST, _LARGEST)


def _comparison(left: Expression, op: ast.cmpop, right: Expression) -> Expression:
    compare = _OPERATORS[type(op)]
    return lambda s: compare(left(s), right(s))


def _chain(parts: list[Expression], all_of: bool) -> Expression:
    def chain(s: Any) -> Values:
        result: Values = all_of
        for part in parts:
            result = (both if all_of else either)(result, part(s))
            if not anywhere(result) if all_of else result is True:
                return not all_of
        return result

    return chain if len(parts) > 1 else parts[0]


def _fact(node: ast.expr, given: list[ast.expr], scope: Scope) -> Expression:
    name = ast.unparse(node)
    owner, _, rest = name.partition(".")
    is_other = owner not in (*PEOPLE, "weapon")
    table: Mapping[str, Any] = facts.PERSON if owner in PEOPLE else facts.WEAPON if owner == "weapon" else facts.OTHERS
    fact: facts.Fact[Any] | None = table.get(name if is_other else rest)
    if fact is None:
        people = (f"{person}.{last}" for person in PEOPLE for last in facts.PERSON)
        names = [*facts.OTHERS, *people, *(f"weapon.{last}" for last in facts.WEAPON)]
        if name == "m":
            raise Refusal("+M and -M can be used only alone, and only as a modifier to a roll.")
        raise Refusal(unknown(name, [*names, *scope.numbers, *LADDER, *WOUNDS], "fact"))
    scope.require(f"{fact.needs} {owner if owner in PEOPLE[1:] else ''}", name)
    takes = fact.takes.split()
    if len(given) != len(takes):
        raise Refusal(f"{quoted(name)} takes {f'a {listed(takes)}' if takes else 'nothing'} in brackets.")
    words = tuple(_argument(part, kind, scope, rest) for part, kind in zip(given, takes, strict=True))
    if "standing" in scope.known:
        return _permanent(owner, rest, fact, words, scope)
    if owner == "weapon":
        if "attack" in scope.known:
            return lambda s: _of_the_attack(s.the(Attack), fact.read, *words)
        return lambda s: s.arms.of(s.me.get("weapon"), fact.read, *words)
    if owner in PEOPLE:
        return lambda s: fact.read(s, s.person(owner), *words)
    return lambda s: fact.read(s, *words)


def _of_the_attack(a: Attack, read: Callable[..., int], *words: Any) -> Values:
    if a.power and a.power.of_ability:
        return a.sheets.of(a.attacker, _of_a_power, a.power.spell, read, *words)
    return a.arms.of(a.arm, read, *words)


def _of_a_power(sheet: Sheet, spell: Spell, read: Callable[..., int], *words: Any) -> int:
    return read(Wielded(sheet, spell.weapon, spell), *words)


def _argument(node: ast.expr, kind: str, scope: Scope, fact: str) -> Any:
    if kind == "number":
        is_word = isinstance(node, ast.Constant) and isinstance(node.value, str)
        return constant(ast.literal_eval(node) if is_word else ast.unparse(node), scope)
    if not isinstance(node, ast.Constant) or not isinstance(node.value, str):
        raise Refusal(f"{quoted(ast.unparse(node))} should be a name.")
    if kind == "mark":
        return scope.mark(node.value)
    word = scope.text(node.value).lower()
    return find(word, FOCI, "focus") if fact == "holds" else word


def _permanent(owner: str, rest: str, fact: facts.Fact[Any], words: tuple[Any, ...], scope: Scope) -> Expression:
    if owner == "weapon" and rest != "attuned":
        scope.require("held", f"weapon.{rest}")
        return lambda held: fact.read(held, *words)
    if owner == "me" and rest in (*facts.TRAITS, "level"):
        return lambda held: held.sheet.level(words[0] if words else rest)
    raise Refusal("This is settled before the fight, so it can depend only on my traits and the weapon.")
