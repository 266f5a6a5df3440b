"""Finding what a game has built in."""

from collections.abc import Sequence

from worldwalker_sim.rulesets.contract.reference import BuiltIn
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, match

_OTHER_WORDS = {"house rules": "rules", "monsters": "characters", "magic items": "items", "ability": "abilities"}


def kind_named(kind: str, scenario: Scenario) -> str:
    kinds = ruleset_of(scenario).reference.kinds
    others = {known.removesuffix("s"): known for known in kinds} | {f"{known}s": known for known in kinds}
    return find(kind, kinds, "list", others | _OTHER_WORDS)


def entries_named(name: str, scenario: Scenario) -> Sequence[BuiltIn]:
    """Every entry of that name, which may be one of each kind. `Heavy Shield` finds `Heavy` among the shields."""
    reference = ruleset_of(scenario).reference
    by_kind = {kind: {entry.name: entry for entry in reference.entries(kind, scenario)} for kind in reference.kinds}
    found = []
    for kind, entries in by_kind.items():
        longer = {f"{known} {kind.removesuffix('s')}": known for known in entries}
        if known := match(name, entries, longer | {alias: e.name for e in entries.values() for alias in e.aliases}):
            found.append(entries[known])
    if not found:
        find(name, [known for entries in by_kind.values() for known in entries], "name")
    return found
