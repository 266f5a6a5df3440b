"""The size of a chart, as people type it."""

import math
import re
from dataclasses import dataclass

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import quoted, tidy

PRINT_DPI, SCREEN_DPI = 300, 96
_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4, "pt": 72, "px": SCREEN_DPI}
_SPELLINGS = {
    "in": r"""inch(?:es)?|"|''|′′""",
    "cm": r"centimet(?:er|re)s?",
    "mm": r"millimet(?:er|re)s?",
    "pt": r"points?",
    "px": r"pixels?",
}
_SIDE = rf"(\d*[.,]?\d+)({'|'.join(_PER_INCH)})?"
#: In inches.
_LEAST_WIDTH, _LEAST_HEIGHT, _LONGEST = 2, 1, 36
_MOST_PIXELS = 10_000

TypedSize = str | float | tuple[float, float]


@dataclass(frozen=True)
class ChartSize:
    """In inches, whatever the `unit` that it was asked in. Without a height, the chart is as tall as it needs."""

    width: float
    height: float | None = None
    unit: str = "in"

    @property
    def dpi(self) -> int:
        return SCREEN_DPI if self.unit == "px" else PRINT_DPI

    def __str__(self) -> str:
        sides = (side * _PER_INCH[self.unit] for side in (self.width, self.height) if side)
        return "x".join(f"{side:g}" for side in sides) + self.unit

    def rounded_up(self, inches: float) -> float:
        """A length that is round in this unit."""
        step = (0.1 if self.unit in ("in", "cm") else 1) / _PER_INCH[self.unit]
        return math.ceil(inches / step - 1e-6) * step


def read_size(typed: TypedSize) -> ChartSize:
    """Without a unit, small numbers are inches and large ones are pixels."""
    given = "x".join(map(str, typed)) if isinstance(typed, tuple | list) else str(typed)
    text = tidy(given[:100]).lower()
    for unit, spelling in _SPELLINGS.items():
        text = re.sub(spelling, unit, text)
    text = re.sub(r"(?<!\d) | (?!\d)", "", text)
    found = re.fullmatch(rf"{_SIDE}(?:(?:[x×*]|by){_SIDE})?", text)
    if not found or len({found[2], found[4]} - {None}) > 1:
        raise Refusal(
            f"Cannot read the size {quoted(given)}. Give a width, or a width and a height in one unit: "
            "3.3in, 3.3x4in, 85mm, 1200px or 1200x800px."
        )
    unit = found[2] or found[4]
    sides = [_number(side, unit) for side in (found[1], found[3]) if side]
    unit = unit or ("in" if max(sides) <= _LONGEST else "px")
    if unit == "px" and not all(side.is_integer() for side in sides):
        raise Refusal(f"The size {quoted(given)} needs whole pixels.")
    width, *height = (side / _PER_INCH[unit] for side in sides)
    size = ChartSize(width, height[0] if height else None, unit)
    if width < _LEAST_WIDTH or min(height, default=_LEAST_HEIGHT) < _LEAST_HEIGHT:
        least = ChartSize(size.rounded_up(_LEAST_WIDTH), size.rounded_up(_LEAST_HEIGHT), unit)
        raise Refusal(f"The size {quoted(given)} is too small to read. The least is {least}.")
    most = ChartSize(_MOST_PIXELS / SCREEN_DPI if unit == "px" else _LONGEST, unit=unit)
    if max([width, *height]) > most.width + 1e-9:
        raise Refusal(f"The size {quoted(given)} is too large. A side may be up to {most}.")
    return size


def _number(text: str, unit: str | None) -> float:
    """A comma is a decimal one, except in a count of pixels such as 1,200."""
    is_thousands = unit in ("px", None) and re.fullmatch(r"\d+,\d{3}", text)
    return float(text.replace(",", "" if is_thousands else "."))
