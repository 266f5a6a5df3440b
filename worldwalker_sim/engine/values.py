"""Values that are either one number for every row or an array with a number for each.

Keeping plain numbers plain is what makes an absent feature free: `both(False, ...)` and `plus(x, 0)` do no array work.
Use `no` in place of `~`, which turns Python's True into -2. While rules are traced, a `Symbol` stands for the array.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine import symbols
from worldwalker_sim.engine.symbols import TRACE, Symbol

Values: TypeAlias = Any
_BOOL, _INT8 = np.dtype(bool), np.dtype(np.int8)
_BYTES = {plain: np.array(plain, np.int8) for plain in range(-128, 128)}
"""numpy takes longer to convert a Python number than to add it to a thousand rows."""
_FEW = 1000
"""Below so many rows, the way with the fewest calls beats the one with the least work."""


def varies(values: Values) -> bool:
    """Whether there is a number for each row."""
    return type(values) is ndarray or type(values) is Symbol


def anywhere(mask: Values) -> bool:
    """Whether any row is true, or not zero. A symbol may be, so this is only for skipping what would do nothing."""
    return bool(np.count_nonzero(mask)) if type(mask) is ndarray else type(mask) is Symbol or bool(mask)


def one(values: Values) -> Any:
    """The first row's value, for a fight that is being told."""
    if type(values) is Symbol:
        return 0
    return values.flat[0].item() if isinstance(values, ndarray | np.generic) else values


def no(mask: Values) -> Values:
    """True where the mask is false, or zero."""
    if type(mask) is ndarray:
        return ~mask if mask.dtype == _BOOL else mask == 0
    return symbols.negate(mask) if type(mask) is Symbol else not mask


def truth(values: Values) -> Values:
    """True where they are not zero."""
    if type(values) is ndarray:
        return values if values.dtype == _BOOL else values != 0
    return symbols.as_mask(values)


def both(*masks: Values) -> Values:
    """True where every mask is."""
    result: Values = True
    for mask in masks:
        if type(mask) is ndarray:
            result = mask if result is True else result & mask
        elif type(mask) is Symbol:
            result = symbols.conjoin(result, mask)
            if result is False:
                break
        elif not mask:
            return False
    return result


def either(*masks: Values) -> Values:
    """True where any mask is."""
    result: Values = False
    for mask in masks:
        if type(mask) is ndarray:
            result = mask if result is False else result | mask
        elif type(mask) is Symbol:
            result = symbols.disjoin(result, mask)
            if result is True:
                break
        elif mask:
            return True
    return result


def number(values: Values) -> Values:
    """A mask as 0 or 1; numbers stay as they are."""
    if type(values) is ndarray:
        return values.view(_INT8) if values.dtype == _BOOL else values
    return symbols.as_number(values)


def plus(*terms: Values) -> Values:
    """The sum, adding the plain numbers first."""
    fixed, total = 0, None
    for term in terms:
        if type(term) is ndarray:
            term = term.view(_INT8) if term.dtype == _BOOL else term
            total = term if total is None else total + term
        elif type(term) is Symbol:
            total = symbols.as_number(term) if total is None else total + term
        elif term:
            fixed += int(term)
    if total is None:
        return fixed
    if not fixed:
        return total
    if type(total) is not ndarray:
        return total + fixed
    if -64 <= fixed < 64:
        return total + _BYTES[fixed]
    return (total.astype(np.int32) if total.itemsize == 1 else total) + fixed


def times(first: Values, second: Values) -> Values:
    """The product, which small integers would overflow."""
    return wide(first) * wide(second)


def when(mask: Values, values: Values) -> Values:
    """The numbers where the mask is true, and 0 elsewhere."""
    if type(mask) is not ndarray:
        return symbols.multiply(symbols.as_mask(mask), values) if type(mask) is Symbol else values if mask else 0
    if type(values) is not ndarray and not values:
        return 0
    ones = mask.view(_INT8) if mask.dtype == _BOOL else mask
    if type(values) is ndarray:
        return ones * values
    return ones if values == 1 else ones * _as_array(values)


def _as_array(plain: Values) -> ndarray:
    return _BYTES[plain] if -128 <= plain < 128 else np.array(plain, np.int32)


def choose(mask: Values, yes: Values, otherwise: Values) -> Values:
    """Like numpy's `where`, but small integers stay small, and it is several times faster on them."""
    if type(mask) is not ndarray:
        return symbols.select(mask, yes, otherwise) if type(mask) is Symbol else yes if mask else otherwise
    if yes is otherwise or (type(yes) is not ndarray and type(otherwise) is not ndarray and yes == otherwise):
        return yes
    if _is_mask(yes) and _is_mask(otherwise):
        return either(both(mask, yes), both(~mask, otherwise))
    if mask.size < _FEW:
        return np.where(mask, *(each if type(each) is ndarray else _as_array(each) for each in (yes, otherwise)))
    return plus(when(mask, yes), when(~mask, otherwise))


def _is_mask(values: Values) -> bool:
    return values.dtype == _BOOL if type(values) is ndarray else isinstance(values, bool | np.bool_)


def most(first: Values, second: Values) -> Values:
    """The larger of the two in each row."""
    if type(first) is Symbol or type(second) is Symbol:
        return symbols.larger(first, second)
    if type(first) is not ndarray:
        return max(first, second) if type(second) is not ndarray else np.maximum(second, _filled(second, first))
    return np.maximum(first, second if type(second) is ndarray else _filled(first, second))


def least(first: Values, second: Values) -> Values:
    """The smaller of the two in each row."""
    if type(first) is Symbol or type(second) is Symbol:
        return symbols.smaller(first, second)
    if type(first) is not ndarray:
        return min(first, second) if type(second) is not ndarray else np.minimum(second, _filled(second, first))
    return np.minimum(first, second if type(second) is ndarray else _filled(first, second))


def _filled(like: ndarray, plain: int) -> ndarray:
    if like.size < _FEW and like.dtype != _BOOL:
        return _as_array(plain)
    # numpy compares two arrays of small integers many times faster than an array and a number.
    filled = np.empty(like.shape, like.dtype if like.itemsize > 1 or -128 <= plain < 128 else np.int32)
    filled.fill(plain)
    return filled


def within(values: Values, low: Values, high: Values) -> Values:
    """The values, held between two bounds."""
    return least(most(values, low), high)


def wide(values: Values, dtype: type[np.signedinteger[Any]] = np.int32) -> Values:
    """The same numbers with room for products and long sums."""
    return values.astype(dtype) if type(values) is ndarray else symbols.as_number(values)


def look_up(table: ndarray, *at: Values) -> Values:
    """`table[at]`, for indices that are never negative. Plain indices give a plain number.

    The table is part of the rules. One that has a sheet's numbers in it is a `Table` or a `Grid`.
    """
    if (trace := TRACE.get()) and Symbol in map(type, at):
        return trace.tables.look_up(table, at)
    while at and type(at[0]) is not ndarray:
        table, at = table[int(at[0])], at[1:]
    if not at:
        return table.item()
    # Enumeration adds a leading axis to some indices, which only numpy's own indexing lines up.
    if at[0].size < _FEW or any(type(index) is ndarray and index.ndim > at[0].ndim for index in at[1:]):
        return table[tuple(map(number, at))] if len(at) > 1 else table.take(at[0])
    flat, tiny = number(at[0]), table.size <= 256 and table.itemsize == 1
    if len(at) > 1:
        flat = flat.astype(np.uint8 if tiny else np.int16 if table.size < 2**15 else np.int32)
        for length, index in zip(table.shape[1:], at[1:], strict=True):
            flat *= length
            bytewise = tiny and type(index) is ndarray and index.itemsize == 1
            np.add(flat, index.view(np.uint8) if bytewise else index, out=flat, casting="unsafe")
    if tiny and flat.itemsize == 1 and flat.ndim == 1:
        # Translating bytes is twice as fast as numpy's gather.
        return np.frombuffer(bytearray(flat.data).translate(table.tobytes().ljust(256)), table.dtype)
    return table.take(flat)
