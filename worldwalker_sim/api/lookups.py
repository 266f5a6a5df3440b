"""What is built in."""

from worldwalker_sim.analysis.lookups import entries_named, kind_named
from worldwalker_sim.api.result import Result
from worldwalker_sim.report.page import Footer
from worldwalker_sim.report.pages.lookups import list_page, show_page
from worldwalker_sim.rulesets import DEFAULT
from worldwalker_sim.rulesets.contract.ruleset import find_ruleset, ruleset_of
from worldwalker_sim.rulesets.loading import Libraries, Settings, load


def built_in(kind: str, *, set: Settings = None, with_: Libraries = None, ruleset: str | None = None) -> Result:
    """Everything of a kind, such as "weapons", "abilities", "characters" or "rules", a row for each."""
    scenario = load(set=set, with_=with_, ruleset=ruleset, needs_sides=False)
    kind = kind_named(kind, scenario)
    entries = ruleset_of(scenario).reference.entries(kind, scenario)
    return Result(list_page(kind, entries, Footer(game=scenario.ruleset.title), scenario.data))


def show(name: str, *, set: Settings = None, with_: Libraries = None, ruleset: str | None = None) -> Result:
    """A built-in as part of a scenario: `render()` gives the YAML, and `definition` the same as a dict."""
    scenario = load(set=set, with_=with_, ruleset=ruleset, needs_sides=False)
    return Result(show_page(entries_named(name, scenario), scenario.ruleset.name, scenario.data))


def starter(ruleset: str | None = None) -> str:
    """The text of a commented scenario that runs as it stands."""
    return find_ruleset(ruleset or DEFAULT).reference.starter()
