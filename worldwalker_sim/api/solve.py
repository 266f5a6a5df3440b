"""`solve`."""

import os
from collections.abc import Sequence

from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.api.result import Result
from worldwalker_sim.errors import Refusal
from worldwalker_sim.report.files import check_yaml_path, write_whole
from worldwalker_sim.rulesets.loading import Libraries, Settings, Source, load


def solve(
    source: Source,
    for_: str | None = None,
    *,
    both: bool = False,
    effects: str | Sequence[str] | None = None,
    search: bool = False,
    save: str | os.PathLike[str] | None = None,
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
    """The best way for a character or side (by default the first character) to spend Effect Points.

    A duel that is small enough is solved over the menu of `effects`; anything else is searched by simulation.
    `save` writes the tactics found to a YAML file that `with_` accepts.
    """
    from worldwalker_sim.analysis.solve import best_play
    from worldwalker_sim.report.pages.solve import card_file, solve_page

    effort = Effort.read(fights, precision, exact, seed, workers, engine)
    scenario = load(source, set=set, with_=with_, ruleset=ruleset)
    if save is not None:
        check_yaml_path(save, scenario.files)
    answer = best_play(scenario, for_, effort, both=both, effects=_names(effects), search=search)
    if save is not None:
        write_whole(save, card_file(answer))
    return Result(solve_page(answer, effort.seed))


def _names(effects: str | Sequence[str] | None) -> list[str]:
    given = [effects] if isinstance(effects, str) else effects or []
    names = [name.strip() for text in given for name in text.split(",") if name.strip()]
    if given and not names:
        raise Refusal('--effects needs the names of some effects, as in --effects "knock out, tire".')
    return names
