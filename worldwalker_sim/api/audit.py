"""`audit`: what some rules do to the whole game."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Unpack

from worldwalker_sim.analysis.balance import audit as analysis
from worldwalker_sim.analysis.balance.audit.chapters import AuditedRules
from worldwalker_sim.analysis.balance.builds.budget import BUDGET, read_budget, usual_subject
from worldwalker_sim.api.balance import Flags, load_with, on_the_panel, runner_for
from worldwalker_sim.api.result import Result
from worldwalker_sim.errors import Refusal
from worldwalker_sim.report.pages.audit import audit_page
from worldwalker_sim.report.pages.audit.commands import Reproduction
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.rulesets.loading import Settings, Source, libraries, load, typed_settings
from worldwalker_sim.scenario.model import Scenario

#: These keys say how a game is measured. Where only the errata have one, it holds for the game before them too.
_MEASURING = ("rehearse", BUDGET)


def audit(source: Source = None, *, for_: str | None = None, **flags: Unpack[Flags]) -> Result:
    """Gear, abilities, combat effects, builds, the pace of fights and rulings, led by what to act on.

    `source` has the rules as they stand. With `with_`, they are played without those files too, to see what moved.
    """
    standing: list[Any] = [] if source is None else [source.stated if isinstance(source, Scenario) else source]
    errata = libraries(flags.get("with_"))
    scenario = load_with(None, {**flags, "with_": [*standing, *errata]}, is_panel=True)
    subject = for_ or usual_subject(scenario) or ruleset_of(scenario).options.panel.subject
    with runner_for(flags) as runner:
        how = Reproduction(scenario.ruleset.name, [*standing, *errata], subject, runner.effort)
        rules, how = _rules(how, flags.get("set"), drops_settings=False)
        earlier, how_before, warnings = None, None, []
        if errata:
            try:
                earlier, how_before = _before(replace(how, files=standing), rules.baseline.scenario)
            except Refusal as refusal:
                warnings.append(
                    f"Nothing is said of what moved, as the game cannot be played without --with: {refusal}"
                )
        found = analysis.audit(runner, rules, earlier)
    names = [os.fspath(each) for each in errata if isinstance(each, str | os.PathLike)]
    return Result(audit_page(found, how, how_before, names, warnings))


def _rules(how: Reproduction, settings: Settings, drops_settings: bool) -> tuple[AuditedRules, Reproduction]:
    """As the commands of `how` would load them. It `drops_settings` that are about what these files lack."""
    scenario = load(with_=how.files, ruleset=how.game, needs_sides=False)
    typed = typed_settings(settings)
    if drops_settings:
        typed = _accepted(typed, lambda each: on_the_panel(scenario, how.subject, each))
    baseline = on_the_panel(scenario, how.subject, typed)
    how = replace(how, subject=baseline.character, settings=typed)
    if not scenario.stated.get("claims"):
        return AuditedRules(baseline), how

    def as_checked(each: Settings) -> Scenario:
        return load(how.files[0], set=each, with_=how.files[1:], ruleset=how.game, needs_sides=False)

    of_claims = _accepted(typed, as_checked)
    return AuditedRules(baseline, as_checked(of_claims)), replace(how, claims_settings=of_claims)


def _before(how: Reproduction, after: Scenario) -> tuple[AuditedRules, Reproduction]:
    stated = _rules(how, how.settings, drops_settings=True)[0].baseline.scenario.stated
    carried: Mapping[str, Any] = {key: after.stated[key] for key in _MEASURING if key in after.stated.keys() - stated}
    rules, how = _rules(how, [*how.settings, *typed_settings(carried)], drops_settings=True)
    read_budget(rules.baseline.scenario, rules.baseline.character)
    return rules, how


def _accepted(settings: Sequence[str], loaded: Callable[[Sequence[str]], object]) -> list[str]:
    with suppress(Refusal):
        loaded(settings)
        return list(settings)
    kept: list[str] = []
    for setting in settings:
        with suppress(Refusal):
            loaded([*kept, setting])
            kept.append(setting)
    return kept
