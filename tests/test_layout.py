"""What the source keeps to, beyond the import contracts in pyproject.toml."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import worldwalker_sim
from worldwalker_sim.rulesets import NAMES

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
