"""How a game is measured, as against its rules. What only the errata say of that holds for the game before them too."""

from contextlib import suppress
from typing import Any

from worldwalker_sim.analysis.balance.baseline import Baseline
from worldwalker_sim.analysis.balance.builds.budget import BUDGET, BudgetForm
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario


def carried_back(before: Baseline, after: Scenario) -> dict[str, Any]:
    """The keys to set in the game before the errata."""
    new = after.stated.keys() - before.scenario.stated.keys()
    carried = {"rehearse": after.stated["rehearse"]} if "rehearse" in new else {}
    if BUDGET in new and (form := after.section(BUDGET, BudgetForm)) and not form.only_bans:
        carried[BUDGET] = _budget(form, before)
    return carried


def _budget(form: BudgetForm, before: Baseline) -> dict[str, Any]:
    """A ban is one of the errata, and so is their homebrew."""
    builder = ruleset_of(before.scenario).builder(before.scenario, before.character)

    def is_known(name: str) -> bool:
        with suppress(Refusal):
            return bool(builder.pieces_named(name) or builder.talents([name]))
        return False

    budget = form.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude={"without"})
    if form.lists_abilities:
        budget["from"] = list(filter(is_known, form.from_))
    if isinstance(form.gear, tuple):
        budget["gear"] = list(filter(is_known, form.gear))
    return budget
