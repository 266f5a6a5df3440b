"""Exact odds that need no scenario."""

from collections.abc import Mapping
from dataclasses import replace

from worldwalker_sim.api.result import Result
from worldwalker_sim.errors import Refusal
from worldwalker_sim.report.page import Footer
from worldwalker_sim.report.pages.odds import odds_page, table_page
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.rulesets.loading import Libraries, Settings, load
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find
from worldwalker_sim.scenario.scalars import read_text

MOST_ROLLS = 12


def odds(*rolls: str, set: Settings = None, with_: Libraries = None, ruleset: str | None = None) -> Result:
    """The exact odds of one or more rolls, such as "4dF+M", "1d8+1" or "Great vs Good (Poor)".

    The rows have `roll`, `result` (of an opposed roll, the margin), `exactly`, `at_least` and `at_most`.
    """
    scenario = load(set=set, with_=with_, ruleset=ruleset, needs_sides=False)
    if not 1 <= len(rolls) <= MOST_ROLLS:
        raise Refusal(f'Give from 1 to {MOST_ROLLS} rolls, each in quotes, such as "4dF+1" or "Great vs Good".')
    written = [read_text(roll) for roll in rolls]
    if stray := next((roll for roll in written if roll.lower() in ("v", "v.", "vs", "vs.", "versus")), None):
        raise Refusal(f"'{stray}' stands alone. Put the whole roll in quotes: \"{' '.join(written)}\".")
    found = {roll: ruleset_of(scenario).reference.odds(roll, scenario) for roll in written}
    return Result(odds_page(found, _footer(scenario), {**scenario.data, "rolls": list(found)}))


def table(
    name: str,
    *,
    assume: Mapping[str, object] | None = None,
    set: Settings = None,
    with_: Libraries = None,
    ruleset: str | None = None,
) -> Result:
    """The exact odds of one attack: "hits" for every pair of levels, "wounds" for every weapon and armor.

    `assume` changes any of the assumptions that the table prints, as in {"modifier": "+M"}.
    """
    scenario = load(set=set, with_=with_, ruleset=ruleset, needs_sides=False)
    reference = ruleset_of(scenario).reference
    if not reference.tables:
        raise Refusal(f"{scenario.ruleset.title} has no tables. Try `odds`.")
    name = find(name, reference.tables, "table")
    make, defaults = reference.tables[name]
    given: dict[str, str] = {}
    for written, value in (assume or {}).items():
        key = find(written, defaults, f"assumption of `table {name}`")
        if key in given:
            raise Refusal(f"The assumption '{key}' is given twice. Keep one.")
        given[key] = read_text(value)
    found = make({**defaults, **given}, scenario)
    page = table_page(name, found, _footer(scenario), {**scenario.data, "assume": dict(found.assumptions)})
    return Result(replace(page, ladders=ruleset_of(scenario).reference.ladders))


def _footer(scenario: Scenario) -> Footer:
    changed = [line for key in ("rules", "changes") for line in _lines(scenario.data.get(key), ())]
    return Footer("exact", game=scenario.ruleset.title, house_rules=changed)


def _lines(written: object, path: tuple[str, ...]) -> list[str]:
    if isinstance(written, Mapping):
        return [line for key, value in written.items() for line in _lines(value, (*path, key))]
    return [] if written is None else [f"{' '.join(path)}: {written}"]
