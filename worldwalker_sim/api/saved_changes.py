"""`tune --save`: the change that was found, as a file for `--with`."""

import os
from dataclasses import replace

from worldwalker_sim.analysis.balance.tune import MET, OUT_OF_REACH
from worldwalker_sim.report.files import write_whole
from worldwalker_sim.report.page import Page
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.scenario.everyone import EVERYONE
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import listed
from worldwalker_sim.scenario.overlay import overlay
from worldwalker_sim.scenario.writing import as_yaml, with_numbers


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
    write_whole(path, as_yaml(with_numbers(overlay(scenario, tuned, edits))))
    said = f'It is saved as {path}. To play by it, add --with "{path}"{", and your --set again" * has_set}.'
    paths = (each for given in edits if given[0] != EVERYONE for each in tuned.for_each(given))
    lost = dict.fromkeys(
        str(each[2]) for each in paths if each[0] == "characters" and each[2] in (scenario.draft.everyone or ())
    )
    outranked = (
        f"The file's `everyone` sets {listed(lost)}, and outranks {path}. Move that to the sheets before you use it."
    )
    fields = {**page.fields, "saved": os.fspath(path)}
    return replace(
        page, findings=[*page.findings, said], warnings=[*page.warnings, *[outranked] * bool(lost)], fields=fields
    )
