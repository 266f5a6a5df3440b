"""What the source keeps to, beyond the import contracts in pyproject.toml."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import worldwalker_sim
from worldwalker_sim.rulesets import NAMES
from worldwalker_sim.rulesets.worldwalker.model.hook_points import EVENTS, LEVELS, SUMS, SWITCHES

SOURCE = Path(worldwalker_sim.__file__).parent


def game_of(file):
    return next((name for name in NAMES if file.is_relative_to(Path("rulesets", name.replace("-", "_")))), None)


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("worldwalker_sim", cache_dir=None)
    TopologicalSorter({module: graph.find_modules_directly_imported_by(module) for module in graph.modules}).prepare()


def test_a_class_name_is_used_once_or_once_in_each_game():
    homes = defaultdict(list)
    for file in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(file.relative_to(SOURCE))
    clashes = [
        f"{name}: {', '.join(map(str, files))}"
        for name, files in sorted(homes.items())
        if len(files) > 1 and len(set(map(game_of, files)) - {None}) < len(files)
    ]
    assert not clashes, "\n".join(clashes)


def test_the_games_are_found_in_their_released_order():
    released = ["worldwalker", "terra-incognita", "gods-and-monsters"]
    assert [name for name in NAMES if name in released] == released


def calls_in(pattern):
    for file in SOURCE.glob(pattern):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                yield f"{file.relative_to(SOURCE)}:{node.lineno}", node.func.attr, node.args


def test_tactics_change_no_column_and_pay_for_nothing_themselves():
    calls = list(calls_in("rulesets/*/tactics/*.py"))
    assert len(calls) > 100
    assert [place for place, name, _ in calls if name in ("set", "reset", "pay", "gain", "spend", "react")] == []


def test_rules_read_nobodys_tactics():
    files = list(SOURCE.glob("rulesets/*/rules/*.py"))
    assert len(files) > 30
    for file in files:
        read = {node.attr for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Attribute)}
        assert "tactics" not in read, file


def test_the_hooks_that_are_asked_are_those_that_an_ability_can_name():
    """A misspelt one would just never answer."""
    known = {"fire": EVENTS, "grants": SWITCHES, "total": SUMS, "highest": LEVELS}
    asked = defaultdict(set)
    for _, name, (first, *_) in (call for call in calls_in("rulesets/worldwalker/**/*.py") if call[2]):
        if name in known and isinstance(first, ast.Constant):
            asked[name].add(first.value)
    # These are asked by a name that is put together.
    asked["grants"] |= {"ignore_endurance", "ignore_sanity", "no_experience", "no_hero", "must_attack"}
    asked["fire"] |= {"attacking", "attack_over", "attack_made"}
    assert asked == {name: set(points) for name, points in known.items()}
