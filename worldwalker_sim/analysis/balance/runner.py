"""The runner plays as many fights as each question needs, and none twice.

How many that is depends only on the fights themselves. So the answer is the same on any number of workers, on a
cluster, and whether or not the store had some of it already.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from worldwalker_sim.analysis import intervals
from worldwalker_sim.analysis.balance.cell_plans import CellPlans
from worldwalker_sim.analysis.balance.cells import Cell, Job, Record, work
from worldwalker_sim.analysis.balance.estimates import Mix, Sample
from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.analysis.store import Store
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.entries import program
from worldwalker_sim.engine.grouping import grouped
from worldwalker_sim.engine.pool import Pool
from worldwalker_sim.errors import Refusal

#: In percentage points.
DEFAULT_PRECISION, FINEST_PRECISION = 1.0, 0.01
MOST_FIGHTS = 200_000_000
#: In fights. With few combatants, starting a run costs as much as thousands of fights, so a small look saves nothing.
_FIRST_LOOK, _FIRST_LOOK_AT_A_CROWD, _FEW = 10_000, 2_000, 5


@dataclass(frozen=True)
class Question:
    #: The first is the one that most other questions share: if it is too large for exact odds, the rest are not tried.
    cells: Sequence[Cell]
    #: The half-width that must come within the precision.
    width: Callable[[Sample], float]
    #: In place of that, just so many fights.
    fights: int = 0
    #: Over how many opponents the answer is an average. Each then needs fewer fights.
    opponents: int = 1
    #: Those that the next question may need. They are played now if that costs little, by joining a group.
    ahead: Sequence[Cell] = ()


@dataclass(frozen=True)
class Method:
    """How the numbers of a result were made."""

    seed: int
    #: For each answer, its fights per cell; 0 if it is exact.
    fights: Sequence[int]
    #: The half-width aimed at, in percentage points, unless the number of fights was fixed.
    precision: float | None
    wanted_exact: bool
    warnings: Sequence[str]
    #: How many answers rest on a rehearsal that had not settled.
    unsettled: int = 0


class Runner:
    """Use it in a `with` block, which ends its workers."""

    def __init__(
        self, effort: Effort, store: str | os.PathLike[str] | None = None, scheduler: str | None = None
    ) -> None:
        if (effort.fights or 0) > MOST_FIGHTS or (effort.precision or 1) < FINEST_PRECISION:
            raise Refusal(f"Balance commands go up to {MOST_FIGHTS:,} fights a row, or --precision {FINEST_PRECISION}.")
        if scheduler is not None and effort.workers:
            raise Refusal("--workers counts this computer's cores, and --scheduler uses a cluster's. Give only one.")
        self.effort = effort
        self.store = Store(store)
        self.played = 0
        self._records: dict[Cell, Record] = {}
        #: Played ahead of need. They join the records only when asked for, so that they cannot change an answer.
        self._early: dict[Job, Record] = {}
        self._exact: dict[Job, Record] = {}
        self._plans = CellPlans(self.store, effort.engine)
        if scheduler is None:
            self.pool = Pool(effort.workers)
        else:
            from worldwalker_sim.engine.cluster import Cluster

            self.pool = Cluster(scheduler, program)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pool.close()

    def afresh(self) -> Self:
        """One that answers as it would in a command of its own. It shares the workers, the store and the plans."""
        other = copy(self)
        other._records, other._early = {}, {}
        return other

    def on_other_dice(self) -> Self:
        """For a search whose pick this runner is to confirm."""
        other = self.afresh()
        other.effort = replace(self.effort, seed=self.effort.seed ^ 2**40)
        return other

    def settle(self, questions: Sequence[Question], precision: float | None = None) -> list[Sample]:
        """A sample for each question. `precision` stands in for the user's."""
        samples = self._exactly(questions) if self.effort.exact else {}
        aim = (precision or self.effort.precision or DEFAULT_PRECISION) / 100
        fixed = {at: question.fights or self.effort.fights for at, question in enumerate(questions)}
        wanted = {at: fixed[at] or _first_look(questions[at], aim) for at in fixed if at not in samples}
        while wanted:
            self._play([(questions[at], fights) for at, fights in wanted.items()])
            for at, fights in list(wanted.items()):
                sample = Sample({cell: self._records[cell] for cell in questions[at].cells}, fights)
                if fixed[at] or (width := questions[at].width(sample)) <= aim:
                    samples[at] = sample
                    del wanted[at]
                else:
                    # A little extra costs less than another look.
                    wanted[at] = intervals.next_checkpoint(fights, 1.02 * width, aim)
        return [samples[at] for at in range(len(questions))]

    def method(self, samples: Iterable[Sample | None], precision: float | None = None) -> Method:
        effort, answers = self.effort, list(filter(None, samples))
        return Method(
            seed=effort.seed,
            fights=[sample.fights for sample in answers],
            unsettled=sum(sample.is_unsettled for sample in answers),
            precision=None if effort.fights else precision or effort.precision or DEFAULT_PRECISION,
            wanted_exact=effort.exact,
            warnings=[self.store.trouble] if self.store.trouble else [],
        )

    def _exactly(self, questions: Sequence[Question]) -> dict[int, Sample]:
        # Exact odds have no luck to share, so every command can use the same ones.
        jobs = {cell: Job(replace(cell, paired=False, luck="")) for question in questions for cell in question.cells}
        fitting = {at: question.cells for at, question in enumerate(questions) if not question.fights}
        for tried in (slice(1), slice(None)):
            needed = (jobs[cell] for cells in fitting.values() for cell in cells[tried])
            self._exact |= self._do([job for job in needed if job not in self._exact])
            odds = {cell: self._exact[job] for cell, job in jobs.items() if job in self._exact}
            fitting = {at: cells for at, cells in fitting.items() if all(odds[cell].fights for cell in cells[tried])}
        return dict.fromkeys(fitting, Sample(odds, 0))

    def _play(self, wanted: Sequence[tuple[Question, int]]) -> None:
        jobs = self._jobs((cell, fights) for question, fights in wanted for cell in question.cells)
        # Each question's cells stay together, since they share abilities and are about as long.
        hoped = self._jobs((cell, fights) for question, fights in wanted for cell in (*question.cells, *question.ahead))
        done = self._do(jobs, hoped)
        for job in jobs:
            self._records[job.cell] = self._records[job.cell].then(done.pop(job))
        self._early |= done

    def _jobs(self, wanted: Iterable[tuple[Cell, int]]) -> list[Job]:
        """What would bring each cell up to so many fights."""
        stops: dict[Cell, int] = {}
        for cell, fights in wanted:
            stops[cell] = max(fights, stops.get(cell, 0))
        jobs = []
        for cell, stop in stops.items():
            # Each job is about a second's work at most.
            size = max(8_192, 2**20 // len(cell.scenario.members) ** 2)
            starts = range(self._records.setdefault(cell, Record()).fights, stop, size)
            jobs += [
                Job(cell, self.effort.seed, start, min(stop, start + size), self.effort.engine) for start in starts
            ]
        return jobs

    def _do(self, jobs: Sequence[Job], hoped: Sequence[Job] = ()) -> dict[Job, Record]:
        """The records of all the jobs, and of those among `hoped` that could be had for little."""
        done = {job: self._early.pop(job) for job in (*hoped, *jobs) if job in self._early}
        unknown = [job for job in dict.fromkeys([*hoped, *jobs]) if job not in done]
        done |= {job: Record.restored(stored) for job in unknown if (stored := self.store.get(job.key))}
        needed = set(jobs) - set(done)
        jobs = [self._plans.added_to(job) for job in unknown if needed and job not in done]
        # What must first be rehearsed cannot be had for little.
        keys = {job: job.group_key() for job in jobs if job in needed or job.rehearsal or not job.cell.request.searches}
        groups = [group for group in grouped(keys, self.pool.workers) if not needed.isdisjoint(group)]
        groups = self._plans.rehearsed(groups, self.pool)
        total = self.played + sum(job.stop - job.start for group in groups for job in group)
        for count, (at, records) in enumerate(self.pool.run([partial(work, group) for group in groups]), 1):
            for job, record in zip(groups[at], records, strict=True):
                self.store.put(job.key, record.stored())
                done[job] = record
                self.played += job.stop - job.start
            if job.stop:
                progress.report(self.played, total)
            else:
                progress.report(count, len(groups), "exact odds")
        return done


def chances(cell: Cell, measures: Sequence[str] = ("win",)) -> Question:
    """The question of how often these things happen in one cell, or of how long its fights are."""
    return Question([cell], lambda sample: max(sample.width(cell, measure) for measure in measures))


def question_of(mix: Mix, opponents: int = 1) -> Question:
    """That of a win chance over several opponents, or of a change in one."""
    return Question(list(mix), lambda sample: sample.mixed(mix).half_width, opponents=opponents)


def _first_look(question: Question, aim: float) -> int:
    at_once = max((sum(not each.encounter for each in cell.scenario.members) for cell in question.cells), default=0)
    fights = min(intervals.fights_for(aim), _FIRST_LOOK if at_once <= _FEW else _FIRST_LOOK_AT_A_CROWD)
    return next(intervals.checkpoints(max(intervals.FIRST_CHECKPOINT, fights // question.opponents)))
