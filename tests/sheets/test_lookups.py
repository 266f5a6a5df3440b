import pytest
import yaml
from typer.testing import CliRunner

import worldwalker_sim as ww
from worldwalker_sim.api.lookups import built_in, show
from worldwalker_sim.cli.app import app
from worldwalker_sim.errors import Refusal
from worldwalker_sim.report.pages.lookups import show_page
from worldwalker_sim.rulesets import NAMES
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker import RULESET


@pytest.mark.parametrize(
    ("kind", "count"),
    [("abilities", 130), ("items", 17), ("rituals", 20), ("weapon", 31), ("armour", 6), ("shields", 2), ("cover", 6)],
)
def test_a_list_has_all_that_the_book_has(kind, count):
    assert sum("not in the rulebook" not in row.get("remark", "") for row in built_in(kind)["rows"]) == count


def test_the_bestiary_is_labelled_as_ours():
    sources = {row["name"]: row["source"] for row in built_in("characters")["rows"]}
    assert (sources["Sly Thief"], sources["Ogre"]) == ("rulebook", "our own invention")


def test_lists_and_shows_follow_the_users_changes():
    homebrew = {"weapons": {"Rapier": {"based_on": "Sword", "attack": "+M"}}}
    assert built_in("weapons", with_=homebrew)["rows"][-1]["name"] == "Rapier"
    assert show("Heavy Shield", set={"changes.shields.Heavy.ddf": 2}).definition["shields"]["Heavy"]["ddf"] == 2


@pytest.mark.parametrize("kind", RULESET.reference.listings)
def test_all_that_is_shown_loads_back_unchanged(kind, tmp_path):
    entries = RULESET.reference.entries(kind, load(needs_sides=False))
    file = tmp_path / "shown.yaml"
    file.write_text("\n".join(show_page(entries, "worldwalker", {}).listings[0].lines), encoding="utf-8")
    again = RULESET.reference.entries(kind, load(file, needs_sides=False))
    assert [entry.facts | {"source": ""} for entry in again] == [entry.facts | {"source": ""} for entry in entries]


def test_show_prints_yaml_and_nothing_else():
    printed = CliRunner().invoke(app, ["show", "knife"]).stdout
    assert yaml.safe_load(printed)["weapons"]["Dagger/Knife"]["effect_value"] == "Mediocre"


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(Refusal, match="Did you mean 'Power Attack'"):
        show("Powr Attack")


@pytest.mark.parametrize("game", NAMES)
def test_new_writes_a_scenario_that_runs_and_never_overwrites(game, tmp_path):
    file = str(tmp_path / "mine.yaml")
    assert CliRunner().invoke(app, ["new", file, "--ruleset", game]).exit_code == 0
    assert load(file).ruleset.name == game
    assert len(load(file).game().members) >= 2
    assert CliRunner().invoke(app, ["new", file]).exit_code == 2


@pytest.mark.parametrize(
    ("game", "rule", "default", "other"),
    [
        ("worldwalker", "penalties", "pair", "add"),
        ("terra-incognita", "range_band", "harder", "easier"),
        ("gods-and-monsters", "level_on_death_roll", "no", "yes"),
    ],
)
def test_house_rules_are_listed_in_one_shape_in_every_game(game, rule, default, other):
    listing = ww.built_in("rules", ruleset=game, set={f"rules.{rule}": other})
    row = next(row for row in listing.to_dict()["rows"] if row["name"] == rule)
    assert row.pop("description")
    assert row == {"name": rule, "value": other, "alternatives": default}
