"""`everyone`, and a side's name as a path."""

import pytest
from program import BASELINE, REFERENCE, data

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.loading import load

FIGHT = {"sides": {"Party": ["Guard", "Orc"], "Foes": ["Orc x2", "Bandit"]}, "rehearse": False}


def armors(written=None, **paths):
    scenario = load(FIGHT | (written or {}), set={path.replace("_", "."): value for path, value in paths.items()})
    return [scenario.written(("characters", member.character, "armor")) for member in scenario.members]


def test_everyone_is_laid_over_every_combatant():
    assert armors({"everyone": {"armor": "Heavy Rigid"}}) == armors(everyone_armor="Heavy Rigid") == ["Heavy Rigid"] * 5


def test_a_side_is_changed_alone_though_it_shares_a_character():
    assert armors(Foes_armor="none") == ["Light Rigid", "Light Rigid", "none", "none", "none"]


def test_a_character_outranks_its_side_and_that_everyone():
    found = armors(Bandit_armor="Heavy Rigid", Foes_armor="Medium Rigid", everyone_armor="none")
    assert found == ["none", "none", "Medium Rigid", "Medium Rigid", "Heavy Rigid"]


def test_a_shared_character_outranks_its_side_too():
    assert armors(Orc_armor="none", Foes_armor="Heavy Rigid")[1:] == ["none", "none", "none", "Heavy Rigid"]


def test_an_unknown_key_is_refused():
    with pytest.raises(Refusal, match="armor"):
        armors({"everyone": {"armr": "none"}})


@pytest.mark.parametrize(
    ("example", "key", "values"),
    [
        (BASELINE, "armor", ["none", "Heavy Rigid"]),
        (REFERENCE / "shield-block.yaml", "weapon", ["Great Axe", "Club"]),
        ("terra-incognita-gunfight", "weapon", ["Knife", "MP40"]),
        ("gods-and-monsters-warriors", "armor", ["none", "Chain Mail"]),
    ],
)
def test_a_row_of_a_sweep_is_the_fight_with_that_setting(example, key, values):
    quick = ("--set", "rehearse=no", "--fights", 100, "--engine", "numpy")
    rows = data("sweep", example, "--vary", f"everyone.{key}={','.join(values)}", *quick)["rows"]
    alone = data("duel", example, "--set", f"everyone.{key}={values[0]}", *quick)
    assert rows[0]["win"] == alone["sides"][0]["win"]
    assert rows[0]["mean_rounds"] != rows[1]["mean_rounds"]
