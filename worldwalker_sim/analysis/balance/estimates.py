"""From records to numbers with intervals."""

import math
from collections.abc import Iterable, Mapping

from worldwalker_sim.analysis import intervals
from worldwalker_sim.analysis.balance.cells import LEAD, LEAD_UNITS, Cell, Record
from worldwalker_sim.analysis.balance.measures import LENGTHS, QUANTILES
from worldwalker_sim.analysis.intervals import Interval, Z

#: A weighted sum of the win chances of paired cells: {with: 1, without: -1} is a change.
Mix = Mapping[Cell, float]
#: Exact odds closer than this are the same.
ROUNDING = 1e-9


def mean(cells: Iterable[Cell]) -> Mix:
    each = list(cells)
    return blend(*((1 / len(each), {cell: 1}) for cell in each))


def less(mix: Mix, other: Mix) -> Mix:
    return blend((1, mix), (-1, other))


def blend(*parts: tuple[float, Mix]) -> Mix:
    """The sum of some mixes, each times a weight. A cell that cancels out is dropped."""
    total: dict[Cell, float] = {}
    for weight, mix in parts:
        for cell, share in mix.items():
            total[cell] = total.get(cell, 0) + weight * share
    return {cell: share for cell, share in total.items() if abs(share) > 1e-12}


class Sample:
    """The first `fights` fights of some cells, or their exact odds when that is 0."""

    def __init__(self, records: Mapping[Cell, Record], fights: int) -> None:
        self.fights = fights
        self._records = records
        self.is_unsettled = any(record.is_unsettled for record in records.values())

    def beside(self, other: "Sample") -> "Sample":
        """The paired cells of both, over the fights that both have. Neither may be exact."""
        fuller, shorter = (self, other) if self.fights >= other.fights else (other, self)
        return Sample({**shorter._records, **fuller._records}, shorter.fights)

    def same_plans(self, cell: Cell, other: Cell) -> bool:
        return self._records[cell].plans == self._records[other].plans

    @property
    def exact(self) -> bool:
        return not self.fights

    def chance(self, cell: Cell, measure: str = "win", z: float = Z) -> Interval:
        if cell.paired and measure == "win" and not self.exact:
            return intervals.wilson(self._wins(cell).bit_count(), self.fights, z)
        record = self._records[cell]
        # A fight without an objective has no count of that ending.
        count = sum(record.counts.get(name, 0) for name in (["loss", "draw"] if measure == "defeat" else [measure]))
        return intervals.chance(count, record.fights, self.exact, z)

    def figure(self, cell: Cell, measure: str, z: float = Z) -> Interval:
        """A chance, or a length in rounds."""
        if measure not in LENGTHS:
            return self.chance(cell, measure, z)
        record = self._records[cell]
        if measure in QUANTILES:
            return intervals.quantile(record.lengths, QUANTILES[measure], 0 if self.exact else z)
        total, squares = (math.fsum(count * length**n for length, count in record.lengths.items()) for n in (1, 2))
        return intervals.certain(total) if self.exact else intervals.mean(total, squares, record.fights, z)

    def width(self, cell: Cell, measure: str) -> float:
        """What `--precision` is about. For a mean length it is a share of that; for a median, of the fights."""
        if measure in QUANTILES:
            return intervals.wilson(QUANTILES[measure] * self.fights, self.fights).half_width
        figure = self.figure(cell, measure)
        return figure.half_width / (max(1, figure.value) if measure in LENGTHS else 1)

    def rounds(self, mix: Mix) -> float:
        """The mean length of the fights."""
        return math.fsum(weight * self.figure(cell, "mean_rounds").value for cell, weight in mix.items())

    def lead(self, cell: Cell) -> float:
        """The harm that its side did less that which it took, from minus a quarter to a quarter. Exact odds give 0."""
        record = self._records[cell]
        return record.counts.get(LEAD, 0) / LEAD_UNITS / record.fights

    def same_winners(self, mix: Mix) -> bool:
        """Whether a change was nothing in every single fight."""
        return not self.exact and abs(self._squares(mix)) < 1e-6

    def mixed(self, mix: Mix, z: float = Z) -> Interval:
        """A mix, with an interval from how it varies fight by fight. Luck that the cells share cancels there."""
        if len(mix) == 1 and math.isclose(sum(mix.values()), 1):
            return self.chance(next(iter(mix)), z=z)
        if self.exact or not mix:
            value = math.fsum(weight * self.chance(cell).value for cell, weight in mix.items())
            return intervals.certain(0 if abs(value) < ROUNDING else value)
        total = round(math.fsum(weight * self._wins(cell).bit_count() for cell, weight in mix.items()), 6) + 0.0
        # One imagined fight each way (Bonett and Price) keeps the interval honest when few fights differ.
        imagined = 2 * max(weight * weight for weight in mix.values()) * (z / Z) ** 2
        arm = z * math.sqrt(max(0.0, self._squares(mix) - total * total / self.fights) + imagined) / self.fights
        value = total / self.fights
        least, most = (math.fsum(bound(0, weight) for weight in mix.values()) for bound in (min, max))
        return Interval(value, min(value, max(least, value - arm)), max(value, min(most, value + arm)))

    def _wins(self, cell: Cell) -> int:
        record = self._records[cell]
        return record.wins if record.fights == self.fights else record.wins & ((1 << self.fights) - 1)

    def _squares(self, mix: Mix) -> float:
        terms = [(weight, self._wins(cell)) for cell, weight in mix.items()]
        return math.fsum(a * b * (these & those).bit_count() for a, these in terms for b, those in terms)
