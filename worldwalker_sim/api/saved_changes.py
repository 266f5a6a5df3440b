"""`tune --save`: the change that was found, as a file for `--with`."""

import os
from dataclasses import replace

from worldwalker_sim.analysis.balance.tune import MET, OUT_OF_REACH
from worldwalker_sim.report.files import write_whole
from worldwalker_sim.report.page import Page
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.overlay import overlay
from worldwalker_sim.scenario.writing import as_yaml


def with_change_saved(page: Page, scenario: Scenario, path: str | os.PathLike[str], has_set: bool) -> Page:
    """A change that misses its target is not saved, unless the target is an amount that lies between two values."""
    outcome, is_amount = page.fields["outcome"], not isinstance(page.fields["target"], str)
    if outcome == OUT_OF_REACH or not (outcome == MET or is_amount):
        return replace(
            page,
            warnings=[*page.warnings, f"{path} was not written, as no change meets the target."],
            fields={**page.fields, "saved": None},
        )
    changes = page.fields["changes"]
    edits, _ = ruleset_of(scenario).options.made_legal(
        scenario, {scenario.path(each): changes[each] for each in changes}
    )
    tuned = load(scenario, set=edits, needs_sides=False)
    write_whole(path, as_yaml(overlay(scenario, tuned, edits)))
    said = f'It is saved as {path}. To play by it, add --with "{path}"{", and your --set again" * has_set}.'
    return replace(page, findings=[*page.findings, said], fields={**page.fields, "saved": os.fspath(path)})
