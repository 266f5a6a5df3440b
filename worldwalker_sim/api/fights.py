"""`duel`, `encounter` and `replay`.

A `source` is a scenario file, an example's name, a dict laid out like a file, or a pair of characters' names. The
other arguments are the commands' flags.
"""

from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.api.result import Result
from worldwalker_sim.rulesets.loading import Libraries, Settings, Source, load


def duel(
    source: Source,
    opponent: str | None = None,
    *,
    fights: int | str | None = None,
    precision: float | None = None,
    exact: bool = False,
    seed: int = 0,
    workers: int | None = None,
    engine: str = "auto",
    set: Settings = None,
    with_: Libraries = None,
    ruleset: str | None = None,
) -> Result:
    """Who wins, how fast, and how hurt. With an `opponent`, the source is a character's name too.

    It plays 100,000 fights, unless given `fights`, a `precision` in percentage points, or `exact`.
    """
    from worldwalker_sim.analysis import duel as analysis
    from worldwalker_sim.report.pages.duel import duel_page

    effort = Effort.read(fights, precision, exact, seed, workers, engine)
    scenario = load(_paired(source, opponent), set=set, with_=with_, ruleset=ruleset)
    return Result(duel_page(analysis.duel(scenario, effort)))


def encounter(
    source: Source,
    *,
    what_ifs: bool = True,
    full: bool = False,
    fights: int | str | None = None,
    precision: float | None = None,
    exact: bool = False,
    seed: int = 0,
    workers: int | None = None,
    engine: str = "auto",
    set: Settings = None,
    with_: Libraries = None,
    ruleset: str | None = None,
) -> Result:
    """How deadly a fight is for the first side, by default to one percentage point.

    As a table the answer fits one screen, unless it is `full`. That also plays the absence of each of the party.
    """
    from worldwalker_sim.analysis import encounter as analysis
    from worldwalker_sim.report.pages.encounter import encounter_page

    effort = Effort.read(fights, precision, exact, seed, workers, engine)
    scenario = load(source, set=set, with_=with_, ruleset=ruleset)
    return Result(encounter_page(analysis.encounter(scenario, effort, what_ifs, each_absence=full), full))


def replay(
    source: Source,
    opponent: str | None = None,
    *,
    fight: int | str | None = None,
    dies: str | None = None,
    grid: bool = False,
    short: bool = False,
    steps: bool = False,
    fights: int | str | None = None,
    seed: int = 0,
    workers: int | None = None,
    engine: str = "auto",
    set: Settings = None,
    with_: Libraries = None,
    ruleset: str | None = None,
) -> Result:
    """One fight, blow by blow: by its number from 0, or the "shortest", "median" or "longest" of `fights`.

    `dies` looks only at fights that leave the named character dead or dying. `short` tells each round in a line or two.
    `steps` adds a field of that name, which says how things stand after each turn.
    """
    from worldwalker_sim.analysis import replay as analysis
    from worldwalker_sim.report.pages.replay import replay_page

    effort = Effort.read(fights, seed=seed, workers=workers, engine=engine)
    scenario = load(_paired(source, opponent), set=set, with_=with_, ruleset=ruleset)
    return Result(replay_page(analysis.replay(scenario, effort, fight, dies, steps), grid, short))


def _paired(source: Source, opponent: str | None) -> Source:
    return source if opponent is None else [str(source), opponent]
