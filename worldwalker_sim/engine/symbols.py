"""`Symbol`: a value of one fight that is not known yet. Rules that are run on symbols leave a program behind.

Each has the range that it is sure to lie in. That settles many comparisons at once, and says which indices are safe.
Arithmetic is in 64 bits. A mask is a symbol that is true or false.
"""

from __future__ import annotations

from contextvars import ContextVar
from typing import Any

LOWEST, HIGHEST = -(2**63), 2**63 - 1
_OPPOSITE = {"eq": "ne", "ne": "eq", "slt": "sle", "sle": "slt"}


class Uncompilable(Exception):
    """This game is left to numpy."""


class Symbol:
    """The operation that gives it, with its arguments. `compiled/` fills in the rest."""

    __slots__ = (
        *("op", "args", "low", "high", "is_mask", "detail", "time", "key"),
        *("home", "guard", "first", "name", "opening", "line", "lanes"),
    )
    # Makes numpy's own numbers hand their operators over.
    __array_ufunc__ = None

    def __init__(self, op: str, args: tuple[Any, ...], low: int, high: int, is_mask: bool, detail: Any) -> None:
        self.op, self.args, self.low, self.high, self.is_mask, self.detail = op, args, low, high, is_mask, detail
        self.time: float = TRACE.get().add(self)
        self.key = self.time + 0.5
        """Stands for it in a dictionary, where it differs from every whole number."""
        self.home: Any = None
        self.guard: Any = None
        self.first: Any = None
        self.name, self.opening, self.line, self.lanes = "", 0, 0, 0

    def __bool__(self) -> bool:
        raise Uncompilable("A rule asks `if` of a value that differs between fights. It must use `only` or `choose`.")

    def __hash__(self) -> int:
        return id(self)

    def astype(self, *_: object, **__: object) -> Any:
        return as_number(self)

    def clip(self, low: Any, high: Any) -> Any:
        return smaller(larger(self, low), high)

    def __add__(self, other: Any) -> Any:
        return add(self, other)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return subtract(self, other)

    def __rsub__(self, other: Any) -> Any:
        return subtract(other, self)

    def __neg__(self) -> Any:
        return subtract(0, self)

    def __abs__(self) -> Any:
        return self if self.low >= 0 else made("abs", (self,), 0, max(-self.low, self.high))

    def __mul__(self, other: Any) -> Any:
        return multiply(self, other)

    __rmul__ = __mul__

    def __floordiv__(self, other: Any) -> Any:
        return divide(self, other)

    def __rfloordiv__(self, other: Any) -> Any:
        return divide(other, self)

    def __mod__(self, other: Any) -> Any:
        return self - self // other * other

    def __and__(self, other: Any) -> Any:
        return conjoin(self, other) if self.is_mask and is_mask(other) else _bitwise("and", self, other)

    __rand__ = __and__

    def __or__(self, other: Any) -> Any:
        return disjoin(self, other) if self.is_mask and is_mask(other) else _bitwise("or", self, other)

    __ror__ = __or__

    def __xor__(self, other: Any) -> Any:
        return _bitwise("xor", self, other)

    __rxor__ = __xor__

    def __invert__(self) -> Any:
        return negate(self) if self.is_mask else subtract(-1, self)

    def __lshift__(self, other: Any) -> Any:
        return _shift_left(self, other)

    def __rlshift__(self, other: Any) -> Any:
        return _shift_left(other, self)

    def __rshift__(self, other: Any) -> Any:
        return _shift_right(self, other)

    def __eq__(self, other: object) -> Any:
        return equal(self, other)

    def __ne__(self, other: object) -> Any:
        return negate(equal(self, other))

    def __lt__(self, other: Any) -> Any:
        return less(self, other)

    def __gt__(self, other: Any) -> Any:
        return less(other, self)

    def __le__(self, other: Any) -> Any:
        return negate(less(other, self))

    def __ge__(self, other: Any) -> Any:
        return negate(less(self, other))


TRACE: ContextVar[Any] = ContextVar("trace", default=None)
"""The `compiled.trace.Trace` that this thread is making, if any."""


def made(op: str, args: tuple[Any, ...], low: int, high: int, is_mask: bool = False, detail: Any = None) -> Any:
    """The symbol for an operation that has no effect. The same one is made only once."""
    if low == high:
        return bool(low) if is_mask else low
    known = (trace := TRACE.get()).known
    key = op, detail, *[arg.key if type(arg) is Symbol else arg for arg in args]
    if (found := known.get(key)) is None:
        if low < LOWEST or high > HIGHEST:
            low, high = LOWEST, HIGHEST
        found = Symbol(op, args, low, high, is_mask, detail)
        found = known[key] = trace.composer(found) if trace.composer else found
    return found


def is_mask(value: Any) -> bool:
    return value.is_mask if type(value) is Symbol else type(value).__name__ == "bool"


def as_number(value: Any) -> Any:
    if type(value) is not Symbol:
        return int(value)
    return made("number", (value,), 0, 1) if value.is_mask else value


def as_mask(value: Any) -> Any:
    if type(value) is not Symbol:
        return bool(value)
    return value if value.is_mask else negate(equal(value, 0))


def ranged(value: Any) -> tuple[Any, int, int]:
    """It as a number, and its bounds."""
    if type(value) is not Symbol:
        return (value := int(value)), value, value
    return made("number", (value,), 0, 1) if value.is_mask else value, value.low, value.high


def add(first: Any, second: Any) -> Any:
    (a, a_low, a_high), (b, b_low, b_high) = ranged(first), ranged(second)
    if type(a) is int:
        a, b = b, a
    if type(b) is int:
        if not b:
            return a
        if type(a) is Symbol and a.op == "add" and type(a.args[1]) is int:
            return add(a.args[0], a.args[1] + b)
    elif b.op == "sub" and type(b.args[0]) is int and not b.args[0]:
        return subtract(a, b.args[1])
    return made("add", (a, b), a_low + b_low, a_high + b_high)


def subtract(first: Any, second: Any) -> Any:
    (a, a_low, a_high), (b, b_low, b_high) = ranged(first), ranged(second)
    if type(b) is int:
        return add(a, -b)
    if type(a) is int and b.op == "sub" and type(b.args[0]) is int:
        return add(b.args[1], a - b.args[0])
    return 0 if a is b else made("sub", (a, b), a_low - b_high, a_high - b_low)


def multiply(first: Any, second: Any) -> Any:
    for mask, other in ((first, second), (second, first)):
        if is_mask(mask):
            return select(mask, as_number(other), 0)
    (a, a_low, a_high), (b, b_low, b_high) = ranged(first), ranged(second)
    if a_low == a_high == 1 or b_low == b_high == 1:
        return b if a_low == a_high == 1 else a
    corners = a_low * b_low, a_low * b_high, a_high * b_low, a_high * b_high
    return made("mul", (a, b), min(corners), max(corners))


def divide(first: Any, second: Any) -> Any:
    """Rounded down. Nothing can make the processor trap: a divisor of 0 counts as 1."""
    (a, a_low, a_high), (b, b_low, b_high) = ranged(first), ranged(second)
    if type(b) is int and b > 0 and b.bit_count() == 1:
        return _shift_right(a, b.bit_length() - 1)
    if b_low <= 0 <= b_high:
        b = b + equal(b, 0)
    if a_low == LOWEST:
        a, a_low = larger(a, LOWEST + 1), LOWEST + 1
    if a_low >= 0 and b_low >= 0:
        return made("sdiv", (a, b), 0, a_high // max(b_low, 1))
    furthest = max(-a_low, a_high)
    toward_zero = made("sdiv", (a, b), -furthest, furthest)
    left = a - toward_zero * b
    return toward_zero - (left < 0 if b_low >= 0 else select(b < 0, left > 0, left < 0))


def _bitwise(op: str, first: Any, second: Any) -> Any:
    (a, a_low, a_high), (b, b_low, b_high) = ranged(first), ranged(second)
    if type(b) is int and (not b if op != "and" else a_low >= 0 and a_high <= b and not b & (b + 1)):
        return a
    if op == "and" and max(a_low, b_low) >= 0:
        return made(op, (a, b), 0, min(high for low, high in ((a_low, a_high), (b_low, b_high)) if low >= 0))
    top = (1 << max(a_high, b_high, ~a_low, ~b_low).bit_length()) - 1
    return made(op, (a, b), 0 if min(a_low, b_low) >= 0 else ~top, top)


def _shift_left(first: Any, second: Any) -> Any:
    (a, a_low, a_high), (by, _, furthest) = ranged(first), ranged(second & 63)
    return made("shl", (a, by), min(a_low << furthest, a_low), max(a_high << furthest, a_high))


def _shift_right(first: Any, second: Any) -> Any:
    (a, low, high), (by, least, furthest) = ranged(first), ranged(second & 63)
    if not furthest:
        return a
    return made("ashr", (a, by), min(low >> least, low >> furthest), max(high >> least, high >> furthest))


def larger(first: Any, second: Any) -> Any:
    if is_mask(first) and is_mask(second):
        return disjoin(first, second)
    (a, a_low, a_high), (b, b_low, b_high) = ranged(first), ranged(second)
    if a_low >= b_high or b_low >= a_high or a is b:
        return a if a_low >= b_high else b
    return made("max", (a, b), max(a_low, b_low), max(a_high, b_high))


def smaller(first: Any, second: Any) -> Any:
    if is_mask(first) and is_mask(second):
        return conjoin(first, second)
    (a, a_low, a_high), (b, b_low, b_high) = ranged(first), ranged(second)
    if a_high <= b_low or b_high <= a_low or a is b:
        return a if a_high <= b_low else b
    return made("min", (a, b), min(a_low, b_low), min(a_high, b_high))


def equal(first: Any, second: Any) -> Any:
    (a, a_low, a_high), (b, b_low, b_high) = ranged(first), ranged(second)
    if a_high < b_low or b_high < a_low:
        return False
    if a is b or a_low == a_high == b_low == b_high:
        return True
    if type(a) is int or (type(b) is Symbol and b.time < a.time):
        a, b = b, a
    if type(b) is int and a.op == "number":
        return a.args[0] if b else negate(a.args[0])
    return made("eq", (a, b), 0, 1, True)


def less(first: Any, second: Any) -> Any:
    (a, a_low, a_high), (b, b_low, b_high) = ranged(first), ranged(second)
    if a_high < b_low or a_low >= b_high or a is b:
        return a_high < b_low
    if a_low == a_high == b_low:
        return negate(equal(b, a))
    return made("slt", (a, b), 0, 1, True)


def negate(value: Any) -> Any:
    if type(value) is not Symbol:
        return not value
    if not value.is_mask:
        return equal(value, 0)
    if opposite := _OPPOSITE.get(value.op):
        return made(opposite, value.args if opposite in ("eq", "ne") else value.args[::-1], 0, 1, True)
    return value.args[0] if value.op == "not" else made("not", (value,), 0, 1, True)


def conjoin(first: Any, second: Any) -> Any:
    a, b = as_mask(first), as_mask(second)
    if a is False or b is False:
        return False
    return b if a is True or a is b else a if b is True else made("both", (a, b), 0, 1, True)


def disjoin(first: Any, second: Any) -> Any:
    a, b = as_mask(first), as_mask(second)
    if a is True or b is True:
        return True
    return b if a is False or a is b else a if b is False else made("either", (a, b), 0, 1, True)


def select(mask: Any, yes: Any, otherwise: Any) -> Any:
    if type(mask := as_mask(mask)) is bool:
        return yes if mask else otherwise
    if yes is otherwise:
        return yes
    if is_mask(yes) and is_mask(otherwise):
        return disjoin(conjoin(mask, yes), conjoin(negate(mask), otherwise))
    (a, a_low, a_high), (b, b_low, b_high) = ranged(yes), ranged(otherwise)
    if a_low == a_high == 1 and b_low == b_high == 0:
        return as_number(mask)
    return made("select", (mask, a, b), min(a_low, b_low), max(a_high, b_high))
