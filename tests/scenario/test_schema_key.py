"""`$schema` is for editors, and changes nothing."""

import json

import jsonschema
import pytest
from writing import DUEL, refusal, written

from worldwalker_sim.api.files import schema
from worldwalker_sim.rulesets import NAMES
from worldwalker_sim.rulesets.loading import load

LINE = "$schema: ./worldwalker.schema.json\n"


def test_in_a_scenario_and_its_libraries(tmp_path):
    def loaded(line):
        written(tmp_path, line + "weapons: {Fork: {based_on: Spear}}", "gear.yaml")
        extra = written(tmp_path, line + "max_rounds: 9", "extra.yaml")
        return load(written(tmp_path, line + DUEL + "include: gear.yaml"), with_=[extra]).data

    assert loaded(LINE) == loaded("")


@pytest.mark.parametrize("game", NAMES)
def test_in_json_and_in_the_schema_itself(tmp_path, game):
    document = {"$schema": "worldwalker.schema.json", "ruleset": game, "max_rounds": 9}
    assert load(written(tmp_path, json.dumps(document), "fight.json"), needs_sides=False).max_rounds == 9
    editor = jsonschema.Draft7Validator(schema())
    assert (editor.is_valid(document), editor.is_valid(document | {"$schema": 7})) == (True, False)


def test_only_at_the_top(tmp_path):
    assert "Unknown key '$schema'" in refusal(written(tmp_path, f"{DUEL}    {LINE}"))
