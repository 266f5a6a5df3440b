"""`encounter` for those who are waiting: a rough answer at once, and better ones as they come."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.api.result import Result
from worldwalker_sim.rulesets.loading import Libraries, Settings, Source, load
from worldwalker_sim.scenario.model import Scenario

ROUGH = "This is a rough first figure. The sides are still rehearsing, which can move it by more than its margin."


@dataclass(frozen=True)
class RatingSoFar:
    result: Result
    is_rough: bool
    #: With the plans that it was played by.
    _scenario: Scenario = field(repr=False)


def estimates(
    source: Source,
    *,
    after: RatingSoFar | None = None,
    seed: int = 0,
    workers: int | None = None,
    engine: str = "auto",
    set: Settings = None,
    with_: Libraries = None,
    ruleset: str | None = None,
) -> Iterator[RatingSoFar]:
    """One or two rough results, then that of `encounter` without its what-ifs, and last that of `encounter`.

    `after` is an estimate of the same fight before an edit. Its tactics make the rough results closer.
    """
    from worldwalker_sim.analysis.encounter import encounter
    from worldwalker_sim.analysis.rough_ratings import rough_ratings
    from worldwalker_sim.report.pages.encounter import encounter_page

    effort = Effort.read(seed=seed, workers=workers, engine=engine)
    scenario = load(source, set=set, with_=with_, ruleset=ruleset)
    earlier = after._scenario if after and after._scenario.ruleset.name == scenario.ruleset.name else None
    for rated in rough_ratings(scenario, effort, earlier):
        page = encounter_page(rated, full=True)
        yield RatingSoFar(Result(replace(page, warnings=[ROUGH, *scenario.warnings])), True, rated.outcome.scenario)
    for what_ifs in (False, True):
        rated = encounter(scenario, effort, what_ifs)
        yield RatingSoFar(Result(encounter_page(rated)), False, rated.outcome.scenario)
