"""What there is to choose from in a scenario: its game's fields and lists, with its own homebrew and libraries."""

from functools import cache
from pathlib import Path
from typing import Any

from worldwalker_sim.analysis.balance.compare import kinds
from worldwalker_sim.analysis.balance.measures import LENGTHS, endings_of
from worldwalker_sim.analysis.deadliness import RATINGS
from worldwalker_sim.api.editor.fields import homebrew_kinds
from worldwalker_sim.api.editor.opened import OpenScenario
from worldwalker_sim.engine.tally import MEASURES
from worldwalker_sim.report.measures import name_of
from worldwalker_sim.rulesets import NAMES as GAMES
from worldwalker_sim.rulesets.contract.reference import BuiltIn
from worldwalker_sim.rulesets.contract.ruleset import Ruleset, find_ruleset
from worldwalker_sim.rulesets.loading import examples, load
from worldwalker_sim.scenario.documents import stated_ruleset
from worldwalker_sim.scenario.form_fields import field_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.problems import Mistakes, Problems
from worldwalker_sim.scenario.rewriting import as_written, data_of
from worldwalker_sim.scenario.sides import Group
from worldwalker_sim.scenario.tree import follow, plain, without

#: To leave out a piece of homebrew makes a mistake of each sheet that has it, and of those based on them.
_TRIES = 4


def catalogue(path: Path) -> dict[str, Any]:
    scenario = OpenScenario(path)
    game, listed = scenario.game, for_looking_up(scenario)
    reference = game.reference
    return {
        "fields": scenario.fields.as_json(),
        "row_fields": field_of("", Group).as_json(),
        "lists": {
            kind: [_entry(scenario, kind, entry) for entry in reference.entries(kind, listed)]
            for kind in reference.listings
        },
        "homebrew": homebrew_kinds(game),
        "vocabulary": reference.vocabulary(),
        "map_signs": list(game.gm_aids.map_signs.items()),
        "comparisons": list(kinds(listed)),
        "measures": {measure: name_of(measure) for measure in (*MEASURES, *LENGTHS, *_endings(game))},
        "ratings": RATINGS,
        "tables": {name: dict(assumptions) for name, (_, assumptions) in reference.tables.items()},
        "rolls": reference.sample_rolls,
        "reads_stat_blocks": game.importer is not None,
    }


@cache
def _endings(game: Ruleset) -> list[str]:
    """Those of any fight, such as the starter's. The open file may have no fight yet."""
    return endings_of([load(data_of(game.starter()), ruleset=game.name)])


def choices_in(scenario: OpenScenario) -> dict[str, Any]:
    """All of a scenario that its catalogue depends on."""
    draft, keys = scenario.draft, [*homebrew_kinds(scenario.game), "changes", "rules", "rehearse"]
    resolver = draft.resolver(Problems())
    for name in draft.library:
        resolver.lookup(name, must=False)
    sheets = {name: sheet for name, sheet in resolver.sheets.items() if not draft.is_built_in(name)}
    found = {"ruleset": scenario.game.name, "characters": sheets}
    return dict(plain(found | {key: draft.written[key] for key in keys if key in draft.written}))


def starting_points() -> list[dict[str, Any]]:
    """For each game, the examples that a new file can start from."""
    found = sorted(examples().items())
    # The folders among the examples hold the chapters of reports.
    depth = min(len(file.parts) for _, file in found)
    files = {name: data_of(file.read_text(encoding="utf-8")) for name, file in found if len(file.parts) == depth}
    return [
        {
            "name": game,
            "title": find_ruleset(game).title,
            "examples": [
                {"name": name, "title": data.get("title", name)}
                for name, data in files.items()
                if find_ruleset(stated_ruleset(data)[0] or GAMES[0]).name == game
            ],
        }
        for game in GAMES
    ]


def example_text(name: str) -> str:
    return examples()[name].read_text(encoding="utf-8")


def for_looking_up(scenario: OpenScenario) -> Scenario:
    """Its house rules, homebrew and characters. Any that has a mistake is left out, so that the rest can be used."""
    choices = choices_in(scenario)
    for _ in range(_TRIES):
        try:
            return load(choices, needs_sides=False)
        except Mistakes as mistakes:
            for path in {problem.path[: 2 + (problem.path[:1] == ("changes",))] for problem in mistakes.problems}:
                choices = plain(without(choices, found)) if (found := follow(choices, path)[0]) else choices
    return load(ruleset=choices["ruleset"], needs_sides=False)


def _entry(scenario: OpenScenario, kind: str, entry: BuiltIn) -> dict[str, Any]:
    holder = entry.fragment.get("changes", entry.fragment)
    written = as_written(plain(holder.get(kind, {}).get(entry.name) if kind != "maps" else holder["map"]))
    field = (
        scenario.fields.inner(kind)
        if scenario.fields.inner(kind).item
        else scenario.fields.inner("changes").inner(kind)
    )
    return {
        "name": entry.name,
        "facts": dict(entry.facts),
        "tags": entry.tags,
        "written": field.inner("").in_full(written),
    }
