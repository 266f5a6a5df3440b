"""The figures that an audit looks at, and the limits past which it calls one a flaw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from worldwalker_sim.analysis.balance.builds.optimize import Optimum
from worldwalker_sim.analysis.balance.cells import Cell
from worldwalker_sim.analysis.balance.compare import BETTER, RULES, WORSE, Comparison, ComparisonRow
from worldwalker_sim.analysis.balance.pricing import Price
from worldwalker_sim.analysis.balance.sweep import Sweep
from worldwalker_sim.analysis.intervals import Interval, difference
from worldwalker_sim.rulesets.contract.builds import NONE
from worldwalker_sim.scenario.names import fold

BUILDS, PACE = "builds", "pace"
CHANGE, WIN, ROUNDS, DEAD, STALEMATE = "change", "win", "mean_rounds", "any_dead", "stalemate"
STRONG, HARMFUL, RULING, UNBEATEN, TOGETHER = (
    "may be too strong",
    "harmful",
    "ruling",
    "strongest build",
    "only together",
)
BETTER_WITHOUT, SLOW, DEADLY, ENDLESS = "better without", "slow", "deadly", "often a stalemate"
WORSE_THAN_NONE = "worse than none"
#: In the figure's own unit. 15 points turn an even fight into about two to one.
LIMITS = {STRONG: 0.15, HARMFUL: -0.03, RULING: 0.05, UNBEATEN: 0.8, TOGETHER: 0.05}
LIMITS |= {BETTER_WITHOUT: 0.03, WORSE_THAN_NONE: -0.03, SLOW: 20, DEADLY: 0.25, ENDLESS: 0.05}
_OF_PACE = {ROUNDS: SLOW, DEAD: DEADLY, STALEMATE: ENDLESS}


@dataclass(frozen=True)
class AuditFigure:
    #: A kind of option, BUILDS or PACE.
    chapter: str
    #: The option; the two parts of a build; or the key and the gear that both sides of a mirror match have.
    names: tuple[str, ...]
    measure: str
    #: None for an option that never fired, or that no fight can price.
    value: Interval | None
    #: How the fight was altered, if it was.
    setting: str = ""
    flaw: str = ""
    row: ComparisonRow | None = field(default=None, compare=False)
    #: For armor or a shield that is tried in place of another, its worth over having none.
    over_none: Interval | None = None

    @property
    def key(self) -> tuple[object, ...]:
        return self.chapter, self.names, self.measure

    @property
    def price(self) -> Price | None:
        return self.row.price if self.row else None

    @property
    def against(self) -> tuple[Cell, ...]:
        """The fights without the option. Two options can be ranked together only if these are the same."""
        return self.row.candidate.trial.before if self.row and self.row.candidate.trial else ()

    @property
    def is_own_chance(self) -> bool:
        """Each chapter on gear has the character's win chance as it is."""
        return self.measure == WIN and bool(self.row)

    @property
    def excess(self) -> float:
        """How many times its limit a flaw is. It picks what is said first, and is never shown."""
        value = self.over_none if self.flaw == WORSE_THAN_NONE else self.value
        return abs(value.value / LIMITS[self.flaw]) if value and self.flaw else 0


def of_options(found: Comparison, own: str) -> Iterator[AuditFigure]:
    """`own` is the character's piece, for a kind of gear. It changes nothing, so its figure is the win chance."""
    bare = next((row.price for row in found.rows if fold(row.candidate.name) == NONE != own), None)
    for row in found.rows:
        price, name = row.price, row.candidate.name
        if price and fold(name) == fold(own) and not price.change().value:
            yield AuditFigure(found.what, (name,), WIN, price.before, row.candidate.setting, row=row)
            continue
        # To lose by a swap is no flaw. To be worse off for having something is.
        flaw = _flaw(row, found.what, own == NONE or found.kind.combines or found.what == "abilities")
        change = price.change() if price else None
        over_none = _over(price, bare) if price and bare else None
        if over_none and over_none.high < 0 and over_none.value <= LIMITS[WORSE_THAN_NONE]:
            flaw = WORSE_THAN_NONE
        yield AuditFigure(found.what, (name,), CHANGE, change, row.candidate.setting, flaw, row, over_none)


def _over(price: Price, other: Price) -> Interval | None:
    return difference(other.change(), price.change()) if price.trial.before == other.trial.before else None


def _flaw(row: ComparisonRow, what: str, is_against_nothing: bool) -> str:
    if not row.price or row.verdict not in (BETTER, WORSE):
        return ""
    change = row.price.change().value
    if what == RULES:
        return RULING * (abs(change) >= LIMITS[RULING])
    if fold(row.candidate.name) == NONE:
        return BETTER_WITHOUT * (change >= LIMITS[BETTER_WITHOUT])
    return STRONG if change >= LIMITS[STRONG] else HARMFUL * (is_against_nothing and change <= LIMITS[HARMFUL])


def of_builds(found: Optimum) -> Iterator[AuditFigure]:
    win = found.strongest.win
    yield AuditFigure(BUILDS, (), WIN, win, flaw=UNBEATEN * (win.low >= LIMITS[UNBEATEN]))
    setting = f"with {steps} more in their attack skill" if (steps := found.listed.steps) else ""
    for two in found.strongest.anatomy.partners:
        names, flaw = tuple(sorted([two.first.name, two.second.name])), TOGETHER * (two.both.low >= LIMITS[TOGETHER])
        yield AuditFigure(BUILDS, names, CHANGE, two.both, setting, flaw)


def of_pace(sweeps: Sequence[Sweep]) -> Iterator[AuditFigure]:
    for found in sweeps:
        for point in found.points:
            names = str(found.axes[0].path[-1]), str(point.labels[0])
            for measure, flaw in _OF_PACE.items():
                value = point.figures[measure]
                yield AuditFigure(PACE, names, measure, value, point.note, flaw * (value.low >= LIMITS[flaw]))
