"""`audit`: what some rules do to the whole game."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Unpack

from worldwalker_sim.analysis.balance import audit as analysis
from worldwalker_sim.analysis.balance.audit.chapters import AuditedRules
from worldwalker_sim.analysis.balance.audit.measuring import carried_back
from worldwalker_sim.analysis.balance.baseline import Baseline
from worldwalker_sim.analysis.balance.builds.budget import read_budget, usual_subject
from worldwalker_sim.api.balance import Flags, load_with, on_the_panel, runner_for
from worldwalker_sim.api.result import Result
from worldwalker_sim.errors import Refusal
from worldwalker_sim.report.pages.audit import audit_page
from worldwalker_sim.report.pages.audit.commands import Reproduction
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.rulesets.loading import Settings, Source, libraries, load, typed_settings
from worldwalker_sim.scenario.model import Scenario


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
        rules, how = _rules(how, _unset(how), typed_settings(flags.get("set")))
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


def _unset(how: Reproduction) -> Scenario:
    return load(with_=how.files, ruleset=how.game, needs_sides=False)


def _rules(how: Reproduction, scenario: Scenario, typed: Sequence[str]) -> tuple[AuditedRules, Reproduction]:
    """As the commands of `how` would load them."""
    baseline = on_the_panel(scenario, how.subject, typed)
    how = replace(how, subject=baseline.character, settings=typed)
    if not scenario.stated.get("claims"):
        return AuditedRules(baseline), how

    def as_checked(each: Settings) -> Scenario:
        return load(how.files[0], set=each, with_=how.files[1:], ruleset=how.game, needs_sides=False)

    of_claims = _accepted(typed, as_checked)
    return AuditedRules(baseline, as_checked(of_claims)), replace(how, claims_settings=of_claims)


def _before(how: Reproduction, after: Scenario) -> tuple[AuditedRules, Reproduction]:
    """Without the settings that are about what only the errata have."""
    scenario = _unset(how)

    def with_settings(each: Settings) -> Baseline:
        return on_the_panel(scenario, how.subject, each)

    typed = _accepted(how.settings, with_settings)
    rules, how = _rules(how, scenario, [*typed, *typed_settings(carried_back(with_settings(typed), after))])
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
