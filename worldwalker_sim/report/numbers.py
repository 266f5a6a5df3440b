"""Numbers in words and digits. No more digits are printed than the error supports."""

import math
from typing import Literal

from worldwalker_sim.scenario.names import listed as listed

Unit = Literal["percent", "points", "number", "signed", "count"]
"""percent: 0.521 is "52.1%". points: a change in a chance, 0.021 is "+2.1". signed: 0.5 is "+0.50". count: "1,200"."""

MISSING = "–"
MOST_DECIMALS = 6


def decimals_for(half_width: float) -> int:
    """The decimals that reach the first digit of the error."""
    return min(MOST_DECIMALS, max(0, -math.floor(math.log10(half_width) + 1e-9)))


def _half_width(low: float | None, high: float | None) -> float:
    if low is None or high is None or not math.isfinite(high - low):
        return 0.0
    return (high - low) / 2 if high - low > 1e-12 else 0.0


def _fixed(value: float, digits: int, *, sign: bool = False) -> str:
    if round(value, digits) == 0:
        return f"{0:.{digits}f}"
    return f"{value:{'+' if sign else ''},.{digits}f}"


def _percent_decimals(chance: float, half_width: float, digits: int | None) -> int:
    if digits is None:
        digits = min(2, decimals_for(100 * half_width)) if half_width else 1
    # What can happen must not print as 0%, nor what can fail as 100%.
    gap = 100 * min(chance, 1 - chance)
    return max(digits, decimals_for(gap)) if 0 < gap < 10.0**-digits else digits


def percent(chance: float, low: float | None = None, high: float | None = None, *, digits: int | None = None) -> str:
    """A chance: "52.1%". Given its interval, one never seen is "<0.004%" and one always seen ">99.996%"."""
    half_width = _half_width(low, high)
    if chance <= 0 or chance >= 1 - 1e-12:
        if not half_width:
            return "0%" if chance <= 0 else "100%"
        digits = decimals_for(200 * half_width)
        bound = math.ceil(200 * half_width * 10**digits - 1e-9) / 10**digits
        return f"<{bound:.{digits}f}%" if chance <= 0 else f">{100 - bound:.{digits}f}%"
    if min(chance, 1 - chance) < 1e-6:
        return "<0.0001%" if chance < 0.5 else ">99.9999%"
    return f"{100 * chance:.{_percent_decimals(chance, half_width, digits)}f}%"


def points(change: float, low: float | None = None, high: float | None = None, *, digits: int | None = None) -> str:
    """A change in a chance, in percentage points: "+2.1"."""
    return show(change, "points", low, high, digits=digits)


def estimate(figure: tuple[float, float, float], unit: Unit, interval: bool = False, digits: int | None = None) -> str:
    """A value that comes with its bounds."""
    value, low, high = figure
    return show(value, unit, low, high, digits=digits, interval=interval)


def show(
    value: float,
    unit: Unit,
    low: float | None = None,
    high: float | None = None,
    *,
    digits: int | None = None,
    interval: bool = False,
) -> str:
    """A value in any unit; with `interval`, "52.1% (51.8 to 52.4)", unless the value is exact."""
    if not math.isfinite(value):
        return MISSING if math.isnan(value) else f"{'-' if value < 0 else '+'}∞"
    half_width = _half_width(low, high)
    scale = 100 if unit in ("percent", "points") else 1
    sign = unit in ("points", "signed")
    if unit == "percent":
        text = percent(value, low, high, digits=digits)
        if text[0] in "<>":
            return text
        digits = len(text[:-1].partition(".")[2])
    else:
        if digits is None:
            digits = _default_decimals(value, unit, scale * half_width)
        text = _fixed(scale * value, digits, sign=sign)
    if interval and half_width and low is not None and high is not None:
        text += f" ({_fixed(scale * low, digits, sign=sign)} to {_fixed(scale * high, digits, sign=sign)})"
    return text


def _default_decimals(value: float, unit: Unit, half_width: float) -> int:
    if unit == "count" or (unit != "points" and not half_width and not isinstance(value, float)):
        return 0
    if half_width:
        return min(2, decimals_for(half_width))
    return 1 if unit == "points" or abs(value) >= 10 else 2


def one_in(chance: float, high: float | None = None) -> str:
    """A chance as people say it: "1 in 12", "7 in 10". Given its upper bound, one never seen is "under 1 in 26,000"."""
    if chance <= 0:
        return f"under 1 in {_two_figures(1 / high, down=True):,}" if high else "never"
    if chance >= 1:
        return "every time"
    if chance > 0.95:
        return f"all but {one_in(1 - chance)}"
    if chance < 0.18:
        return f"1 in {_two_figures(1 / chance):,}"
    times, out_of = min(
        ((round(chance * out_of), out_of) for out_of in (2, 3, 4, 5, 10, 20)),
        key=lambda odds: max(0.02, abs(odds[0] / odds[1] - chance)),
    )
    return f"{times} in {out_of}"


def _two_figures(value: float, *, down: bool = False) -> int:
    step: int = 10 ** max(0, math.floor(math.log10(value)) - 1)
    return (math.floor(value / step) if down else round(value / step)) * step


def counted(count: int, thing: str, things: str = "") -> str:
    """A count with its noun: "1 fight", "2,000 fights"."""
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"
