"""What is built in."""

from collections.abc import Sequence
from dataclasses import replace

from worldwalker_sim.api.result import Result
from worldwalker_sim.errors import Refusal
from worldwalker_sim.report.page import Footer
from worldwalker_sim.report.pages.lookups import list_page, show_page
from worldwalker_sim.rulesets import DEFAULT
from worldwalker_sim.rulesets.contract.reference import BuiltIn
from worldwalker_sim.rulesets.contract.ruleset import find_ruleset, ruleset_of
from worldwalker_sim.rulesets.loading import Libraries, Settings, load
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, listed, match

_OTHER_WORDS = {"house rules": "rules", "monsters": "characters", "magic items": "items", "ability": "abilities"}
_OTHER_WORDS |= {"combat effects": "effects"}


def built_in(
    kind: str,
    *,
    tag: str | Sequence[str] = (),
    set: Settings = None,
    with_: Libraries = None,
    ruleset: str | None = None,
) -> Result:
    """Everything of a kind, such as "weapons", "abilities", "characters" or "rules", a row for each.

    With `tag`, only the characters that have it; of several, all.
    """
    scenario = load(set=set, with_=with_, ruleset=ruleset, needs_sides=False)
    reference = ruleset_of(scenario).reference
    kinds = list(reference.listings)
    others = {known.removesuffix("s"): known for known in kinds} | {f"{known}s": known for known in kinds}
    kind = find(kind, kinds, "list", others | _OTHER_WORDS)
    footer = Footer(game=scenario.ruleset.title)
    page = list_page(kind, _tagged(reference.entries(kind, scenario), kind, tag), footer, scenario.data)
    return Result(replace(page, ladders=reference.ladders))


def _tagged(entries: Sequence[BuiltIn], kind: str, tag: str | Sequence[str]) -> Sequence[BuiltIn]:
    asked = [word.strip() for text in ([tag] if isinstance(tag, str) else tag) for word in text.split(",")]
    known = sorted({each for entry in entries for each in entry.tags})
    if asked and not known:
        raise Refusal(f"Only characters have tags, and {kind} have none. Try: worldwalker list characters --tag undead")
    wanted = [find(word, known, "tag", {f"{each}s": each for each in known}) for word in asked]
    found = [entry for entry in entries if all(match(each, entry.tags) for each in wanted)]
    if wanted and not found:
        raise Refusal(f"No character has all the tags {listed(wanted)}.")
    return found


def show(name: str, *, set: Settings = None, with_: Libraries = None, ruleset: str | None = None) -> Result:
    """A built-in as part of a scenario: `render()` gives the YAML, and `definition` the same as a dict."""
    scenario = load(set=set, with_=with_, ruleset=ruleset, needs_sides=False)
    return Result(show_page(_entries_named(name, scenario), scenario.ruleset.name, scenario.data))


def starter(ruleset: str | None = None, party: bool = False) -> str:
    """The text of a commented scenario that runs as it stands, or of a party to keep."""
    return find_ruleset(ruleset or DEFAULT).starter(party)


def _entries_named(name: str, scenario: Scenario) -> list[BuiltIn]:
    """Every entry of that name, which may be one of each kind. `Heavy Shield` finds `Heavy` among the shields."""
    reference = ruleset_of(scenario).reference
    by_kind = {kind: {entry.name: entry for entry in reference.entries(kind, scenario)} for kind in reference.listings}
    found = []
    for kind, entries in by_kind.items():
        longer = {f"{known} {kind.removesuffix('s')}": known for known in entries}
        if known := match(name, entries, longer | {alias: e.name for e in entries.values() for alias in e.aliases}):
            found.append(entries[known])
    if not found:
        find(name, [known for entries in by_kind.values() for known in entries], "name")
    return found
