"""The names that users' programs rely on. At a release, save this script's output as its interface.json."""

import inspect
import json
from functools import cache

from typer.main import get_command

import worldwalker_sim as ww
from worldwalker_sim.cli.app import app
from worldwalker_sim.rulesets import NAMES
from worldwalker_sim.rulesets.contract.ruleset import find_ruleset
from worldwalker_sim.scenario.outline import Frame
from worldwalker_sim.scenario.shapes import forms_of, step


def _keys(form, path="", depth=3):
    for key in form.valid_keys():
        yield path + key
        for inner in forms_of(step(form, key)[1]) if depth else ():
            yield from _keys(inner, f"{path}{key}.", depth - 1)


@cache
def interface():
    commands = get_command(app).commands
    functions = {name: getattr(ww, name) for name in ww.__all__ if name.islower()}
    forms = {"scenario": Frame}
    for game in map(find_ruleset, NAMES):
        forms |= {game.name: game.settings_form, f"{game.name} character": game.character_form}
    return {
        "commands": {
            name: [flag for param in command.params for flag in (*param.opts, *param.secondary_opts) if flag[0] == "-"]
            for name, command in commands.items()
        },
        "functions": {name: list(inspect.signature(function).parameters) for name, function in functions.items()},
        "keys": {name: list(_keys(form)) for name, form in forms.items()},
    }


if __name__ == "__main__":
    print(json.dumps(interface()))
