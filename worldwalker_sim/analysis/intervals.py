"""95% intervals, and the fixed fight counts at which a run to a given precision may stop."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import accumulate
from statistics import NormalDist
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)
FIRST_CHECKPOINT = 1_000
#: Each tenfold step is divided so, which wastes a fifth more fights at worst.
_STEPS = (100, 120, 150, 175, 200, 250, 300, 350, 400, 500, 600, 700, 850)


class Interval(NamedTuple):
    """An estimate with its bounds. All three are equal when it is exact."""

    value: float
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    def fields(self, name: str) -> dict[str, float]:
        """As the output names them: `win`, `win_low` and `win_high`."""
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def around(value: float, half_width: float) -> Interval:
    return Interval(float(value), float(value - half_width), float(value + half_width))


def certain(value: float) -> Interval:
    return Interval(float(value), float(value), float(value))


def z_for(comparisons: int) -> float:
    """The multiplier at which so many intervals all hold together 95% of the time (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons))


def wilson(count: float, fights: float, z: float = Z) -> Interval:
    """The chance of something seen `count` times in `fights`."""
    if fights <= 0:
        return Interval(0.0, 0.0, 1.0)
    count, fights = float(count), float(fights)
    centre = (count + z * z / 2) / (fights + z * z)
    spread = z * math.sqrt(count * (fights - count) / fights + z * z / 4) / (fights + z * z)
    return Interval(count / fights, centre - spread if count else 0.0, centre + spread if count < fights else 1.0)


def chance(count: float, fights: float, exact: bool = False, z: float = Z) -> Interval:
    """As `wilson`; but the count of an exact tally is the chance itself."""
    return certain(min(1.0, max(0.0, count / fights))) if exact else wilson(count, fights, z)


def paired(gained: float, lost: float, fights: float) -> Interval:
    """The change in a chance between two variants that shared their dice.

    `gained` fights were won only by the variant, and `lost` only by the original. This is Bonett and Price's interval,
    which adds one fight of each kind, so that a difference never seen is not taken for one that cannot happen.
    """
    up, down = (float(gained) + 1) / (fights + 2), (float(lost) + 1) / (fights + 2)
    spread = Z * math.sqrt((up + down - (up - down) ** 2) / (fights + 2))
    value = (float(gained) - float(lost)) / fights
    return Interval(value, min(value, max(-1.0, up - down - spread)), max(value, min(1.0, up - down + spread)))


def difference(before: Interval, after: Interval) -> Interval:
    """Between independent estimates. Of ones that shared some luck, it is the cautious figure."""
    change = after.value - before.value
    # Intervals near 0% and 100% are lopsided, so each end takes the arms that face it (Newcombe's method).
    below = math.hypot(after.value - after.low, before.high - before.value)
    above = math.hypot(after.high - after.value, before.value - before.low)
    return Interval(change, change - below, change + above)


def is_clear(change: Interval, z: float) -> bool:
    """Whether it is still apart from 0 when its 95% interval is stretched to this multiplier."""
    arm = change.value - change.low if change.value > 0 else change.high - change.value
    return abs(change.value) > max(1e-9, z / Z * arm)


def mean(total: float, squares: float, fights: float, z: float = Z) -> Interval:
    """The mean of something whose values add up to `total`, and their squares to `squares`."""
    value = float(total) / fights
    return around(value, z * math.sqrt(max(0.0, float(squares) / fights - value * value) / max(1, fights - 1)))


def quantile(counts: Mapping[int, float], share: float, z: float = Z) -> Interval:
    """The least value that this share of the fights do not pass. Its bounds are those of the share's interval."""
    values = sorted(counts)
    within = list(accumulate(counts[value] for value in values))
    shares = wilson(share * within[-1], within[-1], z)
    return Interval(*(float(values[bisect_left(within, each * within[-1] * (1 - 1e-12))]) for each in shares))


def checkpoints(first: int = FIRST_CHECKPOINT) -> Iterator[int]:
    """1,000, 1,200, 1,500 and so on for ever, from `first` up. They depend on neither the clock nor the workers."""
    scale = 1
    while True:
        yield from (step * scale for step in _STEPS if step * scale >= first)
        scale *= 10


def fights_for(half_width: float) -> int:
    """The first checkpoint that should reach this half-width (a fraction). An even fight needs the most."""
    return next(checkpoints(max(FIRST_CHECKPOINT, math.ceil(0.25 * (Z / half_width) ** 2))))


def next_checkpoint(fights: int, half_width: float, wanted: float) -> int:
    """Where to look again, when `fights` gave `half_width` and that is wider than `wanted`.

    It skips the checkpoints that cannot be enough, but never trusts an estimate further than a hundredfold.
    """
    needed = min(100.0, (half_width / wanted) ** 2) * fights
    return next(checkpoints(max(fights + 1, math.floor(needed))))
