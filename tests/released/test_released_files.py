"""The two promises: what users stored with a release still opens, and programs that follow its docs still work.

Each folder here holds files that the release of that name wrote or read. They are never edited.
"""

import json
import shutil
from pathlib import Path

import pytest
from interface import interface
from program import data, refusal, run

RELEASE = Path(__file__).with_name("5c25768")
#: Each saved result, with the command that made it.
SAVED = {
    "encounter": ("encounter", "scenario.yaml", "--fights", 500, "--workers", 1),
    "duel": ("duel", "duel.yaml", "--with", "card.yaml", "--exact"),
    "terra-incognita": ("duel", "terra-incognita.yaml", "--exact"),
    "gods-and-monsters": ("duel", "gods-and-monsters.yaml", "--exact"),
    "sweep": ("sweep", "duel.yaml", "--vary", "Patient.melee=Good,Great", "--exact"),
}
INTERFACE = json.loads((RELEASE / "interface.json").read_text())


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "stored"))


def saved(name):
    return json.loads((RELEASE / f"{name}.json").read_text())


def fields(value, path=""):
    """The path of every field, but for those that are named after something in the fight."""
    if isinstance(value, list):
        return {field for item in value for field in fields(item, path)}
    if not isinstance(value, dict) or path.endswith(("inputs", "effects", "spent", "dealt", "cost")):
        return {path}
    return {field for key, item in value.items() for field in fields(item, f"{path}.{key}")}


def test_a_scenario_with_its_roster_and_homebrew_opens_whole(brief_rehearsals):
    then, now = saved("encounter"), data(*SAVED["encounter"], "--no-what-ifs")
    for key in ("name", "side", "count", "traits", "gear", "tactics", "start", "abilities"):
        assert [each[key] for each in now["characters"]] == [each[key] for each in then["characters"]]
    # Built-in characters are the program's own, and may be written otherwise.
    for result in (then, now):
        del result["inputs"]["characters"]["Goblin"]
    assert (now["inputs"], now["house_rules"]) == (then["inputs"], then["house_rules"])


@pytest.mark.parametrize("name", ["duel", "terra-incognita", "gods-and-monsters"])
def test_a_duel_and_a_tactics_card_give_the_odds_that_they_gave(name):
    then, now = saved(name), data(*SAVED[name], "--set", "rehearse=no")
    assert [side["win"] for side in now["sides"]] == pytest.approx([side["win"] for side in then["sides"]])
    assert now["any_down_at_end"] == pytest.approx(then["any_down"])


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_result_loses_no_field_and_is_compared_with_a_new_one(name, brief_rehearsals):
    assert run(*SAVED[name], "--out", "now.json").exit_code == 0
    assert fields(saved(name)) <= fields(json.loads(Path("now.json").read_text()))
    compared = {row["field"]: row for row in data("diff", f"{name}.json", "now.json")["rows"]}
    # The old `any_down` is set against the figure that still means the same.
    assert {"win", "any_dead", "any_down_at_end"} <= set(compared)
    assert not {"any_down", "all_down"} & set(compared)
    assert "any_down" in {row["field"] for row in data("diff", f"{name}.json", f"{name}.json")["rows"]}


def test_a_result_of_a_later_version_is_refused():
    Path("later.json").write_text(json.dumps(saved("duel") | {"schema": 99}))
    assert "newer version" in refusal("diff", "duel.json", "later.json")


@pytest.mark.parametrize(("command", "flags"), INTERFACE["commands"].items())
def test_every_command_keeps_its_flags(command, flags):
    assert set(flags) <= set(interface()["commands"][command])


@pytest.mark.parametrize("part", ["functions", "keys"])
def test_the_python_api_and_the_keys_of_scenarios_keep_their_names(part):
    now = interface()[part]
    assert {name: set(own) - set(now[name]) for name, own in INTERFACE[part].items()} == {
        name: set() for name in INTERFACE[part]
    }
