"""Rehearsal: before a scenario is played, each side tries out its tactics on dice that no result uses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from worldwalker_sim.analysis.rehearsal.care import FULL, QUICK
from worldwalker_sim.analysis.rehearsal.search import PlanSearch
from worldwalker_sim.analysis.store import Store, digest, scenario_key
from worldwalker_sim.engine import processes
from worldwalker_sim.engine.engines import AUTO
from worldwalker_sim.engine.plan_trials import plan_trials
from worldwalker_sim.engine.plans import Rehearsal
from worldwalker_sim.scenario.model import Scenario

SEED = -1
"""No user's seed is negative."""


@dataclass(frozen=True)
class RehearsalRequest:
    """A scenario to be rehearsed. Only a long comparison has a use for the rest."""

    scenario: Scenario
    base: RehearsalRequest | None = None
    """If there is one, the search is a quick one that starts from its plans."""
    searches: bool = True
    """If not, the base's plans are taken as they are; and with no base, the rules of thumb."""

    @cached_property
    def key(self) -> str:
        return digest(["plans", scenario_key(self.scenario), self.base and self.base.key, self.searches])

    @property
    def bases(self) -> list[RehearsalRequest]:
        """Those whose plans must be found first."""
        return [self.base, *self.base.bases] if self.base else []

    def recalled(self, store: Store) -> Rehearsal | None:
        if stored := store.get(self.key):
            return Rehearsal.restored(stored)
        return None if self.scenario.knobs else Rehearsal()

    def keep(self, store: Store, found: Rehearsal) -> None:
        store.put(self.key, found.stored())


def rehearsed(
    scenarios: Sequence[Scenario], engine: str = AUTO, workers: int | None = None, beside: Sequence[Scenario] = ()
) -> list[Scenario]:
    """The scenarios with their plans, from the store if it has them.

    Others that will be played `beside` them are named so that one compiled program can serve for all.
    """
    store, requests = Store(), list(map(RehearsalRequest, scenarios))
    found = [each.recalled(store) for each in requests]
    if lacking := [at for at, known in enumerate(found) if not known]:
        searched = rehearse([*requests, *map(RehearsalRequest, beside)], lacking, engine, workers or processes.cores())
        for at, rehearsal in zip(lacking, searched, strict=True):
            requests[at].keep(store, rehearsal)
            found[at] = rehearsal
    return list(map(Scenario.following, scenarios, found))


def quickly_rehearsed(scenario: Scenario, engine: str, workers: int | None, base: Scenario | None = None) -> Scenario:
    """With plans that a quick search finds, from those of a `base` that has been rehearsed or else from nothing."""
    start = base or scenario.following(Rehearsal())
    store, request = Store(), RehearsalRequest(scenario, RehearsalRequest(start))
    if not (found := request.recalled(store)):
        known = {RehearsalRequest(start).key: start.rehearsal or Rehearsal()}
        [found] = rehearse([request], [0], engine, workers or processes.cores(), known)
        request.keep(store, found)
    return scenario.following(found)


def rehearse(
    requests: Sequence[RehearsalRequest],
    wanted: Sequence[int],
    engine: str = AUTO,
    threads: int = 1,
    known: Mapping[str, Rehearsal] | None = None,
    seed: int = SEED,
) -> list[Rehearsal]:
    """For those at the `wanted` places. `known` has the plans of their bases, by key.

    Each is searched as it would be alone. The others only share its compiled program, which can then play them all.
    """
    games, found = [request.scenario.following(Rehearsal()).game() for request in requests], dict[int, Rehearsal]()
    due = [at for at in wanted if games[at].plans.knobs]
    with plan_trials(games, due, seed, engine, threads) as trials:
        for at in due:
            search = PlanSearch(requests[at].scenario, trials[at], QUICK if requests[at].base else FULL)
            if (base := requests[at].base) and known:
                search.start_from(base.scenario.following(known[base.key]))
            found[at] = search.finished()
    return [found.get(at, Rehearsal()) for at in wanted]
