"""Checking a scenario, describing the format to editors, and importing stat blocks."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from worldwalker_sim.analysis.balance.axes import read_axis
from worldwalker_sim.analysis.balance.builds.budget import BudgetForm, check_sheets
from worldwalker_sim.analysis.balance.claims import read_claims
from worldwalker_sim.analysis.balance.measures import find_measure
from worldwalker_sim.analysis.balance.sections import FORMS, SweepForm, TuneForm, entries
from worldwalker_sim.analysis.deadliness import Deadliness
from worldwalker_sim.api.reports import ReportForm
from worldwalker_sim.rulesets import NAMES
from worldwalker_sim.rulesets.contract.importer import Unread
from worldwalker_sim.rulesets.contract.ruleset import find_ruleset
from worldwalker_sim.rulesets.importing import changes_to_libraries, import_posts
from worldwalker_sim.rulesets.loading import Check, File, Settings, Source, load, locate
from worldwalker_sim.scenario.forms import Listed
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import listed, quoted
from worldwalker_sim.scenario.schema import json_schema
from worldwalker_sim.scenario.writing import as_yaml

#: The sections that hold one group of keys. Those of the balance commands may hold a list of them.
_SINGLE_SECTIONS: dict[str, Any] = {"budget": BudgetForm, "deadliness": Deadliness, "report": ReportForm}
_SECTION_CHECKS: list[Check] = [
    *(partial(Scenario.section, key=key, form=form) for key, form in _SINGLE_SECTIONS.items()),
    *(partial(entries, key=key, form=form) for key, form in FORMS.items()),
]


class Validated(NamedTuple):
    """A scenario without mistakes."""

    summary: list[str]
    warnings: list[str]


class Written(NamedTuple):
    """The scenario that `import` made."""

    text: str
    names: list[str]
    #: One line for each thing that was left out.
    unread: list[str]
    notes: list[str]


def validate(
    source: Source, *, set: Settings = None, with_: Sequence[File] | None = None, ruleset: str | None = None
) -> Validated:
    """Check all of a scenario without playing it, or raise a `Refusal` that lists its mistakes."""
    scenario = load(source, set=set, with_=with_, ruleset=ruleset, needs_sides=False, checks=_SECTION_CHECKS)
    _check_questions(scenario)
    check_sheets(scenario)
    if scenario.members:
        scenario.game()
    return Validated(_summary(scenario), scenario.warnings)


def check_sections(scenario: Scenario) -> None:
    """What `validate` adds for a scenario that has been loaded, and whose game has been built.

    A sheet that breaks the budget can still fight, so here that is only a warning.
    """
    problems = scenario.problems()
    for check in _SECTION_CHECKS:
        with problems.at():
            check(scenario)
    problems.refuse()
    _check_questions(scenario)
    check_sheets(scenario, only_warns=True)


def schema(ruleset: str | None = None) -> dict[str, Any]:
    """The JSON Schema of scenario files, for one game or for all."""
    several: dict[str, Any] = {key: Annotated[tuple[form, ...], Listed] for key, form in FORMS.items()}  # type: ignore[valid-type]
    # A sweep may give its paths without the word `vary`.
    several["sweep"] |= dict[str, Any]
    return json_schema([find_ruleset(name) for name in ([ruleset] if ruleset else NAMES)], _SINGLE_SECTIONS | several)


def import_stat_blocks(
    posts: Mapping[str, str],
    *,
    rosters: Sequence[File] = (),
    against: Sequence[str] = (),
    with_: Sequence[File] | None = None,
    ruleset: str | None = None,
    folder: Path | None = None,
) -> Written:
    """A scenario from pasted posts, given by name, and rosters. `folder` is where it will be kept, for `include`."""
    homebrew = [locate(file).resolve() for file in with_ or ()]
    included = {"include": [str(file) for file in homebrew]}
    read = partial(load, ruleset=ruleset, needs_sides=False)
    base = read(included).changed({"characters": {}, "sides": None, "day": None})
    roster = read({**included, "roster": [str(file) for file in rosters]}) if rosters else None
    result = import_posts(posts, base, against, roster)
    document = {
        "ruleset": ruleset and base.ruleset.name,
        "include": [_seen_from(folder or Path(), file) for file in homebrew],
        "characters": result.characters | (changes_to_libraries(roster) if roster else {}),
        "sides": result.sides,
    }
    document = {key: value for key, value in document.items() if value}
    load(document | included)
    unread = [unread_line(*entry) for entry in result.unread]
    comments = [*result.notes, *(["Not understood, and left out:"] if unread else []), *(f"  {u}" for u in unread)]
    text = as_yaml(document)
    text += "".join(["\n" if comments else "", *(f"# {_printable(comment)}\n" for comment in comments)])
    return Written(text, list(result.characters), unread, [_printable(note) for note in result.notes])


def _check_questions(scenario: Scenario) -> None:
    """The paths and sentences in the balance sections, which mean something only once the rest is sound."""
    problems = scenario.problems()
    with problems.at("claims"):
        if entries(scenario, "claims", FORMS["claims"]):
            read_claims(scenario)
    for path, sweep in entries(scenario, "sweep", SweepForm):
        for name, values in sweep.vary.items():
            with problems.at(*path, "vary", name):
                read_axis(scenario, name, values)
    measures = {path: asked.measure for path, asked in entries(scenario, "sweep", SweepForm)}
    measures |= {path: asked.measure for path, asked in entries(scenario, "tune", TuneForm)}
    for path, measure in measures.items():
        with problems.at(*path, "measure"):
            find_measure(measure, [scenario] * bool(scenario.members))
    problems.refuse()


def _seen_from(folder: Path, file: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder.resolve())).as_posix()
    except ValueError:  # on another of Windows' drives
        return file.as_posix()


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def unread_line(source: str, unread: Unread) -> str:
    return _printable(f"{source}, line {unread.line}: {quoted(unread.text)} {unread.reason}".strip())


def _summary(scenario: Scenario) -> list[str]:
    lines = [f"Game: {scenario.ruleset.title}"]
    groups = [(name, side, 0) for side, name in enumerate(scenario.sides[: 1 if scenario.day else None])]
    for name, side, fight in [*groups, *((fight.name, 1, number) for number, fight in enumerate(scenario.day))]:
        counts = Counter(m.character for m in scenario.members if (m.side, m.encounter) == (side, fight))
        lines.append(f"{name}: {', '.join(who if n == 1 else f'{who} x{n}' for who, n in counts.items())}")
    fighting = {member.character for member in scenario.members}
    if idle := [name for name in scenario.characters if name not in fighting]:
        more = [f"{len(idle) - 20} more"] if idle[20:] else []
        lines.append(f"{'On no side' if fighting else 'Characters'}: {listed([*idle[:20], *more])}")
    if fighting:
        lines.append(f"Distance {scenario.distance}, at most {scenario.max_rounds:,} rounds.")
    else:
        lines.append("It has no sides, so it is for `tournament`, `include:` or --with, and not for a single fight.")
    return lines
