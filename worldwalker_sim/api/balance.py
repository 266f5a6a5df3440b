"""`compare`, `sweep`, `tournament`, `tune`, `optimize`, `check` and `diff`.

A `source` is a scenario file, an example's name, or a dict laid out like a file. The other arguments are the
commands' flags. What is not given is taken from the scenario's section of the command's name; where that is a list
of questions, `entry` picks one, counting from 1.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict, Unpack

from worldwalker_sim.analysis.balance import sections
from worldwalker_sim.analysis.balance.baseline import Baseline, mirror_match, own_fight, panel_fights, with_panel
from worldwalker_sim.analysis.balance.compare import find_kind, kind_named, kinds
from worldwalker_sim.analysis.balance.diff import Saved
from worldwalker_sim.analysis.balance.runner import Runner
from worldwalker_sim.analysis.balance.sections import CompareForm, F, SweepForm, TournamentForm, TuneForm
from worldwalker_sim.analysis.effort import READERS, Effort, read_flag
from worldwalker_sim.api.result import Result
from worldwalker_sim.api.saved_changes import with_change_saved
from worldwalker_sim.errors import Refusal
from worldwalker_sim.report.files import check_new, check_yaml_path
from worldwalker_sim.report.page import Page
from worldwalker_sim.rulesets.loading import Libraries, Settings, Source, examples, load
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import listed
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_whole, split_list

Names = str | Sequence[str] | None
#: {"Knight.melee": "Fair..Superb", "distance": [1, 6]}, or as typed after `--vary`.
Paths = Mapping[str, Any] | Sequence[str] | str | None


class Flags(TypedDict, total=False):
    """What these commands share. By default they play until each figure is within one percentage point."""

    fights: int | str | None
    precision: float | None
    exact: bool
    seed: int
    workers: int | None
    #: "auto", "numpy" or "compiled".
    engine: str
    set: Settings
    with_: Libraries
    ruleset: str | None
    #: The folder for finished work, or "none".
    store: str | os.PathLike[str] | None
    #: The address of a Dask scheduler.
    scheduler: str | None


def compare(
    what: Source = None,
    source: Source = None,
    *,
    for_: str | None = None,
    only: Names = None,
    pairs: bool = False,
    entry: int | str | None = None,
    **flags: Unpack[Flags],
) -> Result:
    """Rank "weapons", "armor", "abilities" and so on for one character. Without a source it faces a panel.

    `compare(source)` alone answers the scenario's `compare` section.
    """
    from worldwalker_sim.analysis.balance import compare as ranking
    from worldwalker_sim.analysis.balance import pairs as pairing
    from worldwalker_sim.report.pages.balance.compare import compare_page
    from worldwalker_sim.report.pages.balance.pairs import pairs_page

    if source is None and (not isinstance(what, str) or Path(what).suffix or what in examples()):
        what, source = None, what
    scenario = load_with(source, flags, is_panel=source is None)
    written = [form for _, form in sections.entries(scenario, "compare", CompareForm)]
    if what is not None:
        what = find_kind(scenario, str(what))
        written = [form for form in written if kind_named(scenario, form.what) == what and form.pairs == pairs]
    elif not written:
        raise Refusal(f"Say what to compare: {listed(kinds(scenario), 'or')}.")
    asked, more = _asked(CompareForm, written, entry, what=what, for_=for_, only=_names(only), pairs=pairs)
    baseline, kind = _baseline(source, scenario, asked.for_, flags), find_kind(scenario, asked.what)
    with runner_for(flags) as runner:
        if asked.pairs:
            return _result(pairs_page(pairing.pairs(runner, baseline, kind, asked.only)), more)
        return _result(compare_page(ranking.compare(runner, baseline, kind, asked.only)), more)


def sweep(
    source: Source = None,
    vary: Paths = None,
    *,
    measure: str | None = None,
    mirror: str | None = None,
    entry: int | str | None = None,
    **flags: Unpack[Flags],
) -> Result:
    """The first side's odds for every combination of the values in `vary`.

    `mirror` names a character who fights a copy of itself, in place of the scenario's sides.
    """
    from worldwalker_sim.analysis.balance import sweep as analysis
    from worldwalker_sim.report.pages.balance.sweep import sweep_page

    if source is None and not mirror:
        raise Refusal("Name a scenario file to sweep; or, for a character against a copy of itself, give --mirror.")
    scenario = load_with(source, flags, is_panel=source is None)
    written = [] if vary else [form for _, form in sections.entries(scenario, "sweep", SweepForm)]
    if mirror:
        scenario = mirror_match(on_the_panel(scenario, mirror, flags.get("set") if source is None else None))
    scenario.require_sides()
    asked, more = _asked(SweepForm, written, entry, vary=vary, measure=measure)
    with runner_for(flags) as runner:
        found = analysis.sweep(runner, scenario, asked.vary, asked.measure, may_be_quick=bool(mirror))
        return _result(sweep_page(found), more)


def tournament(
    source: Source = None, *, only: Names = None, entry: int | str | None = None, **flags: Unpack[Flags]
) -> Result:
    """Every character of a scenario or roster against every other. Without a source, the built-in characters."""
    from worldwalker_sim.analysis.balance import tournament as analysis
    from worldwalker_sim.report.pages.balance.tournament import tournament_page

    scenario = load_with(source, flags)
    written = [] if only else [form for _, form in sections.entries(scenario, "tournament", TournamentForm)]
    asked, more = _asked(TournamentForm, written, entry, only=_names(only))
    with runner_for(flags) as runner:
        return _result(tournament_page(analysis.tournament(runner, scenario, asked.only)), more)


def tune(
    source: Source = None,
    vary: Paths = None,
    *,
    target: str | float | None = None,
    measure: str | None = None,
    option: str | None = None,
    for_: str | None = None,
    entry: int | str | None = None,
    save: str | os.PathLike[str] | None = None,
    **flags: Unpack[Flags],
) -> Result:
    """The value of one path that brings a measure ("20%"), or the worth of an `option` ("0.5 steps"), to a target.

    For a rating ("Hard") or "claims", the smallest change over all the paths in `vary` that gives it or passes them.
    `save` writes the change as a file for `with_`.
    """
    from worldwalker_sim.analysis.balance import tune as analysis
    from worldwalker_sim.analysis.balance.errata import errata
    from worldwalker_sim.analysis.balance.smallest_change import smallest_change
    from worldwalker_sim.report.pages.balance.errata import errata_page
    from worldwalker_sim.report.pages.balance.smallest_change import smallest_change_page
    from worldwalker_sim.report.pages.balance.tune import tune_page

    scenario = load_with(source, flags, is_panel=source is None)
    written = [form for _, form in sections.entries(scenario, "tune", TuneForm)]
    asked, more = _asked(TuneForm, written, entry, vary=vary, target=target, measure=measure, option=option, for_=for_)
    word = analysis.word_asked(asked)
    if not asked.option and source is None and word != analysis.CLAIMS:
        raise Refusal("Name a scenario file to tune; or, to tune what something is worth, give --option.")
    if save is not None:
        check_yaml_path(save, scenario.files)
        check_new(save)
    with runner_for(flags) as runner:
        if word == analysis.CLAIMS:
            scenario = load(scenario, set=flags.get("set"), needs_sides=False) if source is None else scenario
            page = errata_page(errata(runner, scenario, asked.vary))
        else:
            if not asked.option:
                scenario.require_sides()
            baseline = _baseline(source, scenario, asked.for_, flags)
            scenario = baseline.scenario
            if word:
                page = smallest_change_page(smallest_change(runner, baseline, asked.vary, word))
            else:
                page = tune_page(analysis.tune(runner, baseline, asked))
    return _result(page if save is None else with_change_saved(page, scenario, save, bool(flags.get("set"))), more)


def optimize(
    source: Source = None, *, for_: str | None = None, metagame: bool = False, **flags: Unpack[Flags]
) -> Result:
    """The strongest builds within the scenario's `budget`, against its foes. Without any, against a panel.

    With `metagame`, the builds meet each other, and the answer is the mixture of them that none beats.
    """
    from worldwalker_sim.analysis.balance.builds import metagame as answering
    from worldwalker_sim.analysis.balance.builds import optimize as analysis
    from worldwalker_sim.analysis.balance.builds.budget import usual_subject
    from worldwalker_sim.report.pages.balance.metagame import metagame_page
    from worldwalker_sim.report.pages.balance.optimize import optimize_page

    scenario = load_with(source, flags, is_panel=source is None)
    baseline = _baseline(source, scenario, for_ or usual_subject(scenario), flags)
    with runner_for(flags) as runner:
        if metagame:
            return Result(metagame_page(answering.metagame(runner, baseline.scenario, baseline.character)))
        return Result(optimize_page(analysis.optimize(runner, baseline)))


def check(source: Source, **flags: Unpack[Flags]) -> Result:
    """Test the scenario's `claims`. The result's `verdict` is "pass", "fail" or "undecided"."""
    from worldwalker_sim.analysis.balance import check as analysis
    from worldwalker_sim.report.pages.balance.check import check_page

    scenario = load_with(source, flags)
    with runner_for(flags) as runner:
        return Result(check_page(analysis.check(runner, scenario)))


def diff(before: Saved | Result, after: Saved | Result) -> Result:
    """Which numbers really moved between two results, each a Result or a file saved as JSON."""
    from worldwalker_sim.analysis.balance import diff as analysis
    from worldwalker_sim.report.pages.balance.diff import diff_page

    old, new = (each.to_dict() if isinstance(each, Result) else each for each in (before, after))
    return Result(diff_page(analysis.diff(old, new)))


def section_pages(scenario: Scenario, **flags: Unpack[Flags]) -> list[Page]:
    """A page for each balance question that the scenario asks."""
    pages = [check(scenario, **flags).page] if sections.entries(scenario, "claims", sections.ClaimForm) else []
    for answer in (compare, sweep, tournament, tune):
        count = len(sections.entries(scenario, answer.__name__, sections.FORMS[answer.__name__]))
        pages += [answer(scenario, entry=entry + 1, **flags).page for entry in range(count)]
    return pages


def load_with(source: Source, flags: Flags, is_panel: bool = False) -> Scenario:
    """The scenario as the flags have it. For the panel, `set` waits until its characters are there."""
    if stray := flags.keys() - Flags.__annotations__.keys():
        raise TypeError(f"Unexpected keyword arguments: {', '.join(sorted(stray))}")
    settings = None if is_panel else flags.get("set")
    return load(source, set=settings, with_=flags.get("with_"), ruleset=flags.get("ruleset"), needs_sides=False)


def _baseline(source: Source, scenario: Scenario, character: str | None, flags: Flags) -> Baseline:
    if source is not None and scenario.members:
        return own_fight(scenario, character)
    return on_the_panel(scenario, character, flags.get("set") if source is None else None)


def on_the_panel(scenario: Scenario, character: str | None, settings: Settings) -> Baseline:
    scenario, character = with_panel(scenario, character)
    return panel_fights(load(scenario, set=settings, needs_sides=False), character)


def runner_for(flags: Flags) -> Runner:
    effort = Effort.read(exact=flags.get("exact", False), **{key: flags.get(key) for key in READERS})
    return Runner(effort, flags.get("store"), flags.get("scheduler"))


def _names(names: Names) -> list[str]:
    return [name for text in ([names] if isinstance(names, str) else names or ()) for name in split_list(text)]


def _asked(form: type[F], written: Sequence[F], entry: int | str | None, **given: Any) -> tuple[F, list[str]]:
    """The scenario's question with the flags laid over it, and a note if the scenario has others."""
    number = read_flag("entry", read_whole, 1 if entry is None else entry, low=1, high=max(1, len(written)))
    values = {key: getattr(written[number - 1], key) for key in written[number - 1].model_fields_set} if written else {}
    values |= {key: value for key, value in given.items() if value or (value == 0 and value is not False)}
    problems = Problems()
    asked = problems.read(form, {key.rstrip("_"): value for key, value in values.items()})
    problems.refuse()
    note = f"This is the first of the scenario's {len(written)} such questions. --entry 2 answers the next."
    return asked, [note] * (entry is None and len(written) > 1)


def _result(page: Page, notes: Sequence[str]) -> Result:
    return Result(replace(page, notes=[*page.notes, *notes]))
