"""`build` and `handout`.

A `source` is a scenario or party file, an example's name, or a dict laid out like a file. The other arguments are the
commands' flags.
"""

import os
from collections.abc import Sequence

from worldwalker_sim.analysis.effort import Effort, read_flag
from worldwalker_sim.api.result import Result
from worldwalker_sim.errors import Refusal
from worldwalker_sim.report.files import check_new, check_yaml_path, write_whole
from worldwalker_sim.rulesets.loading import Libraries, Settings, Source, load
from worldwalker_sim.scenario.scalars import read_whole
from worldwalker_sim.scenario.writing import as_yaml


def build(
    source: Source,
    rating: str = "Moderate",
    *,
    foes: str | Sequence[str] | None = None,
    count: int | str | Sequence[int] | None = None,
    max_dying: float | str | None = None,
    save: str | os.PathLike[str] | None = None,
    pick: int | str | None = None,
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
    """Unlike line-ups of foes that give the first side, or all the characters, a fight of this rating.

    `foes` are tags or names, `count` a number of foes or a range such as "2..6", and `max_dying` a chance such as "5%".
    `save` writes the first line-up as a scenario, or the one that `pick` counts from 1.
    """
    from worldwalker_sim.analysis.building import search
    from worldwalker_sim.analysis.building.limits import BuildLimits
    from worldwalker_sim.report.pages.build import build_page

    effort = Effort.read(fights, precision, exact, seed, workers, engine)
    limits, number = (
        BuildLimits.read(rating, count, max_dying),
        read_flag("pick", read_whole, 1 if pick is None else pick, low=1),
    )
    scenario = load(source, set=set, with_=with_, ruleset=ruleset, with_a_foe=True)
    if save is not None:
        check_yaml_path(save, scenario.files)
        check_new(save)
    elif pick is not None:
        raise Refusal("--pick says which line-up to save. Add --save tonight.yaml, or leave it out.")
    built = search.build(scenario, limits, [foes] if isinstance(foes, str) else foes or (), effort)
    if save is not None:
        if number > len(built.offers):
            raise Refusal(f"--pick: there is no line-up {number}, as the search found {len(built.offers)}.")
        write_whole(save, as_yaml(built.party.document(built.offers[number - 1].counts)))
    return Result(build_page(built, number if save is not None else None))


def handout(
    source: Source,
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
    """The sheet to run a fight from: `handout(file).save("fight.html")`."""
    from worldwalker_sim.analysis.dials import with_dials
    from worldwalker_sim.report.pages.handout import handout_page

    effort = Effort.read(fights, precision, exact, seed, workers, engine)
    return Result(handout_page(with_dials(load(source, set=set, with_=with_, ruleset=ruleset), effort)))
