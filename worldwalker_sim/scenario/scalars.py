"""Single values as people type them. Light enough for the command line to import: no pydantic, no numpy."""

import re
from decimal import Decimal
from numbers import Real

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import fold, quoted, tidy

_NUMBER = re.compile(
    r"(?P<sign>[+-]?) ?(?P<digits>(?:[1-9]\d{0,2}(?P<gap>[, _'])\d{3}(?:(?P=gap)\d{3})*|\d+)(?:\.\d*)?|\.\d+)"
    r"(?:e(?P<power>[+-]?\d{1,2}))? ?(?P<unit>k|thousand|m|million|b|billion)?",
    re.IGNORECASE | re.ASCII,
)
_UNITS = {"k": 3, "t": 3, "m": 6, "b": 9}
_YES = {"yes", "y", "true", "on", "1"}
_NO = {"no", "n", "false", "off", "0"}


class NotSingle(Refusal):
    """A list or a group of keys stands where one value belongs."""


def read_text(value: object) -> str:
    """One line of text, spelled as it was written."""
    if value is None:
        raise Refusal("This has no value. Give it one, or remove the line.")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str | Real):
        raise NotSingle("This takes a single value, not a list or a group of keys.")
    return " ".join(str(value).split())


def read_whole(value: object, low: int | None = None, high: int | None = None) -> int:
    """A whole number within bounds: `3`, `+2`, `−1`, `1e6`, `1,000,000`, `1M` or `250k`."""
    text = tidy(read_text(value))
    if re.fullmatch(r"[1-9]\d{0,2}(\.000)+|[1-9]\d{0,2}(\.\d{3}){2,}", text):
        raise Refusal(f"{quoted(text)} could be read in two ways. Write it without dots, as {text.replace('.', '')}.")
    number = _decimal(text, "a whole number")
    if number != number.to_integral_value():
        raise Refusal(f"{quoted(text)} is not a whole number.")
    _check_bounds(text, int(number), low, high)
    return int(number)


def read_number(value: object, low: float | None = None, high: float | None = None) -> float:
    """Any finite number within bounds. `20%` is 0.2."""
    text = tidy(read_text(value))
    number = _decimal(text[:-1].strip(), "a number") / 100 if text.endswith("%") else _decimal(text, "a number")
    _check_bounds(text, float(number), low, high)
    return float(number)


def read_yes_no(value: object) -> bool:
    """Yes or no, true or false, on or off."""
    text = read_text(value)
    if fold(text) not in _YES | _NO:
        raise Refusal(f"{quoted(text)} should be yes or no.")
    return fold(text) in _YES


def split_list(text: str, separators: str = ",;\n") -> list[str]:
    """The items of a list written on one line. Separators inside brackets do not count."""
    items, start, depth = [], 0, 0
    for position, letter in enumerate(text):
        depth = max(0, depth + (letter in "([{") - (letter in ")]}"))
        if letter in separators and not depth:
            items.append(text[start:position])
            start = position + 1
    return [item.strip() for item in [*items, text[start:]] if item.strip()]


def as_one_item(name: str, separators: str = ",;") -> str:
    """A name that a list will not split. It is still the same name, as punctuation does not count in one."""
    return " ".join(split_list(name, separators))


def _decimal(text: str, what: str) -> Decimal:
    found = _NUMBER.fullmatch(text) if len(text) <= 40 else None
    if not found:
        cure = " Write decimals with a dot." if re.fullmatch(r"[+-]?\d+,\d+", text) else ""
        raise Refusal(f"{quoted(text)} is not {what}.{cure}")
    power = int(found["power"] or 0) + _UNITS.get((found["unit"] or " ")[0].lower(), 0)
    return Decimal(f"{found['sign']}{re.sub(r'[^0-9.]', '', found['digits'])}e{power}")


def _check_bounds(text: str, number: float, low: float | None, high: float | None) -> None:
    """There may be no bounds, a lower one, or both."""
    if low is not None and (number < low or (high is not None and number > high)):
        bounds = f"at least {low:,}" if high is None else f"from {low:,} to {high:,}"
        raise Refusal(f"{quoted(text)} is out of range: it must be {bounds}.")
