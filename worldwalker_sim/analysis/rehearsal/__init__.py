"""Rehearsal: before a scenario is played, each side tries out its tactics on dice that no result uses."""

from collections.abc import Sequence
from typing import Any

from worldwalker_sim.analysis.rehearsal.search import Search
from worldwalker_sim.analysis.store import Store, scenario_key
from worldwalker_sim.engine import processes
from worldwalker_sim.engine.engines import AUTO
from worldwalker_sim.engine.plan_trials import plan_trials
from worldwalker_sim.engine.plans import Rehearsal
from worldwalker_sim.scenario.model import Scenario

SEED = -1
"""No user's seed is negative."""
#: Few fights last longer, and those that never end would take all the time.
_MOST_ROUNDS = 200


def rehearsed(
    scenarios: Sequence[Scenario], engine: str = AUTO, workers: int | None = None, beside: Sequence[Scenario] = ()
) -> list[Scenario]:
    """The scenarios with their plans, from the store if it has them.

    Others that will be played `beside` them are named so that one compiled program can serve for all.
    """
    store = Store()
    found = [each.rehearsal or recalled(store, each) for each in scenarios]
    if lacking := [at for at, known in enumerate(found) if not known]:
        others = [*(each for at, each in enumerate(scenarios) if at not in lacking), *beside]
        searched = rehearse([scenarios[at] for at in lacking], engine, workers, beside=others)
        for at, rehearsal in zip(lacking, searched, strict=True):
            keep(store, scenarios[at], rehearsal)
            found[at] = rehearsal
    return list(map(Scenario.following, scenarios, found))


def rehearse(
    scenarios: Sequence[Scenario],
    engine: str = AUTO,
    threads: int | None = 1,
    seed: int = SEED,
    beside: Sequence[Scenario] = (),
) -> list[Rehearsal]:
    """Each is searched as it would be alone. To take several at once only saves compiling."""
    if not (wanted := [at for at, each in enumerate(scenarios) if each.knobs]):
        return [Rehearsal()] * len(scenarios)
    games = [_for_trials(each).game() for each in (*scenarios, *beside)]
    with plan_trials(games, wanted, seed, engine, threads or processes.cores()) as trials:
        found = {at: Search(scenarios[at], trials[at]).finished() for at in wanted}
    return [found.get(at, Rehearsal()) for at in range(len(scenarios))]


def _for_trials(scenario: Scenario) -> Scenario:
    short = scenario.changed({"max_rounds": _MOST_ROUNDS}) if scenario.max_rounds > _MOST_ROUNDS else scenario
    return short.following(Rehearsal())


def recalled(store: Store, scenario: Scenario) -> Rehearsal | None:
    if not (stored := store.get(_key(scenario))):
        return None
    sides = (tuple((frozenset(map(tuple, plan)), share) for plan, share in side) for side in stored["mixtures"])
    return Rehearsal(tuple(sides), stored["is_settled"])


def keep(store: Store, scenario: Scenario, rehearsal: Rehearsal) -> None:
    mixtures: list[Any] = [[(sorted(plan, key=repr), share) for plan, share in side] for side in rehearsal.mixtures]
    if mixtures:
        store.put(_key(scenario), {"mixtures": mixtures, "is_settled": rehearsal.is_settled})


def _key(scenario: Scenario) -> str:
    return f"plans {scenario_key(scenario)}"
