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
    scenarios: Sequence[Scenario], engine: str = AUTO, workers: int | None = None, store: Store | None = None
) -> list[Scenario]:
    """The scenarios with their plans, from the store if it has them. Those that have plans already keep them."""
    store = store or Store()
    found = {at: each.rehearsal or recalled(store, each) for at, each in enumerate(scenarios)}
    if lacking := [at for at in found if found[at] is None]:
        searched = rehearse([scenarios[at] for at in lacking], engine, workers or processes.cores())
        for at, rehearsal in zip(lacking, searched, strict=True):
            keep(store, scenarios[at], rehearsal)
            found[at] = rehearsal
    return [each.following(found[at]) for at, each in enumerate(scenarios)]


def rehearse(scenarios: Sequence[Scenario], engine: str = AUTO, threads: int = 1, seed: int = SEED) -> list[Rehearsal]:
    """Each is searched as it would be alone. To take several at once only saves compiling."""
    short = [
        each.changed({"max_rounds": _MOST_ROUNDS}) if each.max_rounds > _MOST_ROUNDS else each for each in scenarios
    ]
    games = {at: game for at, each in enumerate(short) if (game := each.following(Rehearsal()).game()).plans.knobs}
    with plan_trials(list(games.values()), seed, engine, threads) as trials:
        found = {at: Search(short[at], each).finished() for at, each in zip(games, trials, strict=True)}
    return [found.get(at, Rehearsal()) for at in range(len(scenarios))]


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
