import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from pydantic import create_model
from typer.testing import CliRunner
from writing import DUEL, written

from worldwalker_sim.api.files import schema
from worldwalker_sim.cli.app import app
from worldwalker_sim.rulesets import NAMES
from worldwalker_sim.rulesets.contract.ruleset import find_ruleset
from worldwalker_sim.rulesets.loading import examples, load
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.forms import Form
from worldwalker_sim.scenario.schema import json_schema

DOCS = Path(__file__).parents[2] / "docs"


def run(*words, **options):
    return CliRunner().invoke(app, [str(word) for word in words], **options)


@pytest.fixture(scope="module")
def editor():
    described = json.loads(json.dumps(schema()))
    jsonschema.Draft7Validator.check_schema(described)
    return jsonschema.Draft7Validator(described)


def test_validate_says_what_it_read(tmp_path):
    result = run("validate", written(tmp_path, DUEL + "sides: {Us: Knight, Them: Goblin x3}"))
    assert result.exit_code == 0
    assert "Them: Goblin x3\n  On no side: Raider" in result.stdout


def test_validate_reads_the_sections_of_every_command(tmp_path):
    result = run("validate", written(tmp_path, DUEL + "distance: 0\ntune: {targt: 20%}\nreport: {titel: x}\n"))
    assert result.exit_code == 2
    assert re.findall(r"line (\d+)", result.stderr) == ["9", "10", "11"]


def test_validate_reads_claims_and_sweeps(tmp_path):
    text = DUEL + "claims:\n  - Knigt beats Raider 45-55%\nsweep:\n  vary: {Knight.melee: Fair..Suberb}\n"
    result = run("validate", written(tmp_path, text))
    assert (result.exit_code, re.findall(r"line (\d+)", result.stderr)) == (2, ["10", "12"])


@pytest.mark.parametrize("name", examples())
def test_the_schema_accepts_every_example(editor, name):
    errors = editor.iter_errors(yaml.safe_load(examples()[name].read_text(encoding="utf-8")))
    assert [error.json_path for error in errors] == []


@pytest.mark.parametrize(
    ("scenario", "is_valid"),
    [
        ({"characters": {"A": {"Melee Attack": 2, "armour": "Light Rigid", "abilities": "Cleave"}}}, True),
        ({"characters": {"A": {"mele": "Good"}}}, False),
        ({"characters": {"A": {"verve": 3}}}, False),
        ({"ruleset": "gods-and-monsters", "characters": {"A": {"verve": 3}}}, True),
        ({"max_rounds": 0}, False),
    ],
)
def test_the_schema_knows_each_games_keys(editor, scenario, is_valid):
    assert editor.is_valid(scenario) == is_valid


@pytest.mark.parametrize("name", ["warlords", "terra", "terra-incognita-2", "gods-and-men"])
def test_the_schema_tells_apart_games_with_the_same_first_letter(name):
    fourth = type(find_ruleset("terra-incognita"))()
    fourth.name, fourth.built_in_characters, fourth.changeable = name, dict, {}
    fourth.character_form = create_model("Sheet", __base__=Form, luck=(int, 0))
    editor = jsonschema.Draft7Validator(json_schema([*map(find_ruleset, NAMES), fourth], {}))

    def accepts(ruleset, key):
        return editor.is_valid({"ruleset": ruleset, "characters": {"A": {key: 3}}})

    assert accepts(name, "luck") and accepts(name.replace("-", " ").title(), "luck")
    assert not any(accepts(other, "luck") for other in NAMES)
    assert accepts("Gods & Monsters", "verve") and accepts("Worldwalker Fudge", "melee")


def test_the_schema_offers_names():
    offered = run("schema", "--ruleset", "worldwalker").stdout
    assert all(f'"{name}"' in offered for name in ("Great Axe", "Cleave", "Superb", "Goblin"))


def test_import_from_standard_input_as_the_manual_shows(tmp_path):
    post = re.search(r"```text\n(.*?)```", (DOCS / "importing.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    result = run("import", "-", "--against", "Goblin x3", "--out", tmp_path / "out.yaml", input=post.encode("utf-16"))
    assert result.exit_code == 0
    assert re.findall(r"line \d+: (.*)", result.stderr) == ["'a lucky eel'"]
    start = load(tmp_path / "out.yaml").written("Maren of the Marsh.start")
    assert start == {"wounds": ["Light", "Scratch", "Scratch"], "endurance_lost": "2", "fudge_points": "2"}


def test_import_never_overwrites_its_input(tmp_path):
    post = written(tmp_path, "Maren\nMelee: Good", "post.txt")
    assert run("import", post, "--out", post).exit_code == 2
    assert post.read_text() == "Maren\nMelee: Good"


def test_the_manuals_scenarios_load_and_its_limits_are_the_real_ones(tmp_path):
    manual = (DOCS / "scenarios.md").read_text(encoding="utf-8")
    shown = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    written(tmp_path, "characters: {Borin: {melee: Good, weapon: Mace}}", "party.yaml")
    assert [len(load(written(tmp_path, text)).game().members) for text in shown] == [4, 2, 3, 6]
    for name, limit in vars(limits).items():
        if name.isupper():
            assert (f"{limit // 10**6} MB" if "BYTES" in name else f"| {limit:,}") in manual, name


def test_import_takes_spreadsheets_beside_posts(tmp_path):
    roster = written(tmp_path, "Name;Melee Attack;Player\n007;Great;Kim\n", "party.csv")
    post = written(tmp_path, "Maren\nMelee: Good\n", "post.txt")
    result = run("import", roster, post, "--against", "Orc x2", "--out", tmp_path / "out.yaml")
    assert "'Player'" in result.stderr
    made = load(tmp_path / "out.yaml")
    assert [member.name for member in made.members] == ["007", "Maren", "Orc 1", "Orc 2"]
    assert made.written("007.melee") == "Great"


def test_an_imported_roster_keeps_its_sides(tmp_path):
    roster = written(tmp_path, "Name,Side,Count,Melee\nAda,Us,,Good\nRat,Them,11,Poor\n", "all.csv")
    assert yaml.safe_load(run("import", roster).stdout)["sides"] == {"Us": ["Ada"], "Them": ["Rat x11"]}
