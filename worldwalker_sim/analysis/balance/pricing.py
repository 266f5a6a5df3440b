"""What an edit is worth to a character: in points of win chance, and in ladder steps."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Self

from worldwalker_sim.analysis.balance.baseline import side_of
from worldwalker_sim.analysis.balance.cells import Cell
from worldwalker_sim.analysis.balance.estimates import Mix, Sample, less, mean
from worldwalker_sim.analysis.balance.runner import Question, Runner
from worldwalker_sim.analysis.intervals import Interval, Z, certain
from worldwalker_sim.analysis.rehearsal import RehearsalRequest
from worldwalker_sim.rulesets.contract.options import Edits, changed_in_place
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import fold

#: Beyond this many steps either way, a price is only "more than that".
MOST_STEPS = 8
_BETWEEN_REHEARSALS = 0.01
#: Quick rehearsals put a figure about as far off as playing only so many fights would (benchmarks/quick_rehearsals.py).
_QUICK_IS_LIKE = 1_000


def edited(scenario: Scenario, edits: Edits) -> Scenario:
    """The very same scenario if the edits say nothing new, so that an option against itself is exactly 0."""
    for path, value in edits.items():
        written = scenario.written(path)
        is_respelt = isinstance(written, str) and isinstance(value, str) and fold(written) == fold(value)
        if written != value and not is_respelt:
            return changed_in_place(scenario, edits)
    return scenario


def paired(scenario: Scenario, character: str, luck: str = "") -> Cell:
    return Cell(scenario, side_of(scenario, character), paired=True, luck=luck)


def widening(sample: Sample) -> float:
    """How many times wider an interval is after quick rehearsals than the fights alone would make it."""
    return math.sqrt(1 + sample.fights / _QUICK_IS_LIKE)


def starting_from(base: RehearsalRequest, cell: Cell) -> Cell:
    return cell if cell.request.key == base.key else replace(cell, shortcut=RehearsalRequest(cell.scenario, base))


@dataclass(frozen=True)
class Trial:
    """A character's fights before and after an edit, one of each for every opponent."""

    character: str
    before: tuple[Cell, ...]
    after: tuple[Cell, ...]
    is_quick: bool = False

    @classmethod
    def of(cls, character: str, fights: Iterable[tuple[Scenario, Scenario]]) -> Self:
        before, after = zip(*((paired(old, character), paired(new, character)) for old, new in fights), strict=True)
        return cls(character, before, after)

    def quickly(self, fights: Sequence[Scenario]) -> Self:
        """With quick rehearsals. Before the edit each starts from the likest of these fights, which has a full one."""

        def likest(cell: Cell) -> RehearsalRequest:
            return RehearsalRequest(
                max(fights, key=lambda fight: len({*fight.characters} & {*cell.scenario.characters}))
            )

        before = tuple(starting_from(likest(cell), cell) for cell in self.before)
        after = (
            base if new == old else starting_from(base.request, new)
            for old, new, base in zip(self.before, self.after, before, strict=True)
        )
        return replace(self, before=before, after=tuple(after), is_quick=True)

    def widening(self, sample: Sample) -> float:
        return widening(sample) if self.is_quick else 1

    @property
    def change(self) -> Mix:
        return less(mean(self.after), mean(self.before))

    @property
    def allies(self) -> int:
        """How many fight beside the character, with the edit and without it."""
        cells = self.before[0], self.after[0]
        return min(sum(member.side == cell.side for member in cell.scenario.members) for cell in cells) - 1

    @property
    def question(self) -> Question:
        change, cells = self.change, self.before + self.after
        return Question(cells, lambda sample: sample.mixed(change).half_width, opponents=len(set(self.before)))


@dataclass(frozen=True)
class Price:
    trial: Trial
    sample: Sample
    #: Infinite where it lies past the ladder's end; None where the ladder says nothing, as in a fight always won.
    steps: Interval | None

    @property
    def before(self) -> Interval:
        return self._mixed(mean(self.trial.before))

    @property
    def after(self) -> Interval:
        return self._mixed(mean(self.trial.after))

    def change(self, z: float = Z) -> Interval:
        return self._mixed(self.trial.change, z)

    def _mixed(self, mix: Mix, z: float = Z) -> Interval:
        return self.sample.mixed(mix, z * self.trial.widening(self.sample))

    @property
    def may_be_the_plans(self) -> bool:
        """Whether the change is so small that two rehearsals of one scenario could differ by it."""
        is_small = 0 < abs(self.change().value) < _BETWEEN_REHEARSALS
        return is_small and not all(map(self.sample.same_plans, self.trial.before, self.trial.after))


def price(runner: Runner, trials: Sequence[Trial], precision: float | None = None, z: float = Z) -> list[Price]:
    """Each trial's change and its worth in steps. `z` is for the interval on the steps."""
    rung = cache(_rung)  # Most trials share theirs.
    ladders = {trial: partial(rung, trial.before, trial.character, trial.is_quick) for trial in trials}
    samples = runner.settle([replace(trial.question, ahead=list(ladders[trial](1))) for trial in trials], precision)
    searches = [_StepSearch(trial, ladders[trial], sample, z) for trial, sample in zip(trials, samples, strict=True)]
    while wanted := [(search, step) for search in searches if (step := search.next_step())]:
        found = runner.settle([search.question(step) for search, step in wanted], precision)
        for (search, step), sample in zip(wanted, found, strict=True):
            search.gaps[step] = sample.mixed(search.gap(step), search.z)
    return [Price(search.trial, search.sample, search.steps()) for search in searches]


def price_in_points(runner: Runner, trials: Sequence[Trial]) -> list[Price]:
    samples = runner.settle([trial.question for trial in trials])
    return [Price(trial, sample, None) for trial, sample in zip(trials, samples, strict=True)]


def _rung(before: Sequence[Cell], character: str, keeps_plans: bool, step: int) -> Mix:
    """The `before` of a trial with the character's attack skill moved. It is empty past the ladder's end."""
    cells = []
    for cell in before:
        edits = ruleset_of(cell.scenario).options.stepped(cell.scenario, character, step)
        if edits is None or abs(step) > MOST_STEPS:
            return {}
        rung = paired(cell.scenario.changed(edits), character)
        shortcut = RehearsalRequest(rung.scenario, cell.request, searches=False)
        cells.append(replace(rung, shortcut=shortcut) if keeps_plans else rung)
    return mean(cells)


class _StepSearch:
    """Finds where on the ladder the edit stands, by trying rungs until it lies between two."""

    def __init__(self, trial: Trial, rung: Callable[[int], Mix], sample: Sample, z: float) -> None:
        self.trial, self.rung, self.sample = trial, rung, sample
        self.z = z * trial.widening(sample)
        self.gaps = {0: sample.mixed(trial.change, self.z)}

    def gap(self, step: int) -> Mix:
        """The win chance with the edit, less that on a rung."""
        return less(mean(self.trial.after), self.rung(step))

    def next_step(self) -> int | None:
        top, bottom, way = max(self.gaps), min(self.gaps), 1 if self.gaps[0].value >= 0 else -1
        is_open = {1: self.gaps[top].high > 0, -1: self.gaps[bottom].low < 0}
        steps = [top + 1 if side > 0 else bottom - 1 for side in (way, -way) if is_open[side] and not self._rise(side)]
        return next(filter(self.rung, steps), None)

    def question(self, step: int) -> Question:
        gap, cells, way = self.gap(step), [*self.rung(step), *self.trial.after], 1 if step > 0 else -1
        ahead = [*self.rung(step + way), *self.rung(step + 2 * way)]
        return Question(cells, lambda sample: sample.mixed(gap).half_width, fights=self.sample.fights, ahead=ahead)

    def steps(self) -> Interval | None:
        if not any(self.gaps[0]):
            return certain(0)
        value = self._crossing(lambda gap: gap.value)
        low = min(self._crossing(lambda gap: gap.low), value, max(self.gaps))
        high = max(self._crossing(lambda gap: gap.high), value, min(self.gaps))
        return None if math.isinf(low) and math.isinf(high) else Interval(value, low, high)

    def _rise(self, side: int) -> float:
        """What the top (1) or bottom (-1) step is worth, if that can stand in for the next; otherwise 0.

        It can when only the fringe of the interval lies beyond. That spares most trials a second rung.
        """
        end = max(self.gaps) if side > 0 else min(self.gaps)
        if end - side not in self.gaps or side * self.gaps[end].value > 0:
            return 0
        last, inner = self.gaps[end], self.gaps[end - side]
        rise = side * (inner.value - last.value)
        noise = (last.half_width + inner.half_width) / self.trial.widening(self.sample)
        return rise if rise > 3 * noise else 0

    def _crossing(self, read: Callable[[Interval], float]) -> float:
        """The step, nearest 0, at which the gap closes. Between rungs the ladder is taken as straight.

        Asking this of the gap's bounds gives the steps that the fights cannot rule out (Fieller's method), so the
        interval allows for the noise in the ladder too.
        """
        here = read(self.gaps[0])
        step, way = 0, 1 if here > 0 else -1
        while here:
            if step + way not in self.gaps:
                return step + here / rise if (rise := self._rise(way)) else way * math.inf
            there = read(self.gaps[step + way])
            if way * there <= 0:
                return step + way * here / (here - there)
            step, here = step + way, there
        return 0.0
