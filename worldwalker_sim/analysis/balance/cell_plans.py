"""The plans that cells are played by. Each rehearsal is done once, on any worker, and kept in the store."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import starmap

from worldwalker_sim.analysis.balance.cells import Job
from worldwalker_sim.analysis.rehearsal import RehearsalRequest, rehearse
from worldwalker_sim.analysis.store import Store
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.plans import Rehearsal
from worldwalker_sim.engine.pool import Pool

#: Rehearsals. A task's are reported and kept only when it ends, which should be within about half a minute.
_FULL_IN_A_TASK, _QUICK_IN_A_TASK = 6, 64


class CellPlans:
    def __init__(self, store: Store, engine: str) -> None:
        self._store, self._engine = store, engine
        self._found: dict[str, Rehearsal] = {}

    def added_to(self, job: Job) -> Job:
        """As it is, if they have yet to be found."""
        return replace(job, rehearsal=self._known(job.cell.request))

    def rehearsed(self, groups: Sequence[Sequence[Job]], pool: Pool) -> list[list[Job]]:
        """In the groups that they will be played in, so that one compiled program serves for both."""
        requests = [[job.cell.request for job in group] for group in groups]
        keys = {each.key for group in requests for each in group}
        bases = {base.key: base for group in requests for each in group for base in each.bases}
        requests += [[base] for key, base in bases.items() if key not in keys]
        places = {each.key: (number, at) for number, group in enumerate(requests) for at, each in enumerate(group)}
        due = [(n, at) for n, at in places.values() if requests[n][at].searches and not self._known(requests[n][at])]
        done = 0
        # Those that start from another's plans must wait for them.
        for depth in sorted({len(requests[number][at].bases) for number, at in due}):
            shares: dict[int, list[int]] = defaultdict(list)
            for number, at in due:
                shares[number] += [at] * (len(requests[number][at].bases) == depth)
            size = _QUICK_IN_A_TASK if depth else _FULL_IN_A_TASK
            # The groups take turns, so that two workers seldom compile the same program at once.
            starts = sorted((at, number) for number, wanted in shares.items() for at in range(0, len(wanted), size))
            work = [(requests[number], shares[number][at : at + size]) for at, number in starts]
            for place, found in pool.run(list(starmap(self._task, work))):
                group, wanted = work[place]
                for at, rehearsal in zip(wanted, found, strict=True):
                    group[at].keep(self._store, rehearsal)
                    self._found[group[at].key] = rehearsal
                progress.report(done := done + len(found), len(due), "rehearsals")
        return [list(map(self.added_to, group)) for group in groups]

    def _known(self, request: RehearsalRequest) -> Rehearsal | None:
        if not request.searches:
            return self._known(request.base) if request.base else None
        if request.key not in self._found and (recalled := request.recalled(self._store)):
            self._found[request.key] = recalled
        return self._found.get(request.key)

    def _task(self, requests: Sequence[RehearsalRequest], wanted: Sequence[int]) -> Callable[[], list[Rehearsal]]:
        known = {base.key: self._found[base.key] for at in wanted if (base := requests[at].base)}
        return partial(_rehearse, requests, wanted, self._engine, known)


def _rehearse(
    requests: Sequence[RehearsalRequest], wanted: Sequence[int], engine: str, known: Mapping[str, Rehearsal]
) -> list[Rehearsal]:
    with progress.watching(None):
        return rehearse(requests, wanted, engine, known=known)
