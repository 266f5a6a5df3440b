import csv
import io

import pytest
from program import BASELINE, REFERENCE, data, refusal, text

import worldwalker_sim as ww

QUICK = ("--fights", "2000")


def test_json_has_the_promised_fields():
    result = data("duel", BASELINE, "--fights", "2k", "--seed", "4")
    assert (result["method"], result["seed"], result["fights"]) == ("simulated", 4, 2_000)
    assert [side["name"] for side in result["sides"]] == ["Knight", "Raider"]
    assert sum(side["win"] for side in result["sides"]) + result["draw"] + result["stalemate"] == pytest.approx(1)
    assert all(side["win_low"] < side["win"] < side["win_high"] for side in result["sides"])
    assert result["mean_rounds"] == pytest.approx(sum(row["rounds"] * row["chance"] for row in result["lengths"]))
    assert result["inputs"]["characters"]["Knight"]["weapon"] == "Sword"
    assert (result["schema"], result["version"]) == (2, ww.__version__)
    for character in result["characters"]:
        assert sum(character["wounds"].values()) == pytest.approx(1)
    assert result["characters"][1]["down"] == result["sides"][0]["win"]


def test_the_command_the_api_and_the_csv_agree():
    result = ww.duel(BASELINE, fights=2_000)
    assert data("duel", BASELINE, *QUICK, "--workers", "3") == result.to_dict()
    lines = csv.DictReader(io.StringIO(text("duel", BASELINE, *QUICK, "--format", "csv")))
    assert [float(line["win"]) for line in lines] == list(result.rows["win"])


def test_the_table_names_what_was_used_and_bounds_what_was_never_seen():
    shown = text("duel", BASELINE, *QUICK, "--seed", "9")
    for words in ("Great Axe", "Medium Flexible", "plain", "seed 9", "2,000 fights", "no house rules", "Effect Points"):
        assert words in shown
    # Wilson's bound for none in 2,000 is 0.19%.
    assert next(line for line in shown.splitlines() if line.startswith("Stalemate")).endswith("<0.2%")


def test_precision_plays_until_it_is_reached_and_little_longer():
    result = data("duel", REFERENCE / "tire.yaml", "--precision", "0.4")
    assert all(side["win_high"] - side["win_low"] <= 0.008 for side in result["sides"])
    assert result["fights"] <= 40_000  # 86.5% needs 28,100, where an even fight would need 60,000
    assert data("duel", REFERENCE / "tire.yaml", "--fights", result["fights"]) == result


def test_set_and_with_change_the_fight(tmp_path):
    (tmp_path / "thick.yaml").write_text("changes: {armor: {Medium Flexible: {ddf: 6}}}")
    for flags in (["--set", "Knight.melee=Superb"], ["--with", tmp_path / "thick.yaml"]):
        assert data("duel", BASELINE, *QUICK, *flags)["sides"][0]["win_low"] > 0.55


def test_a_mirror_match_is_even_and_order_changes_nothing():
    sheet = {"melee": "Good", "weapon": "Sword", "tactics": "plain"}
    assert ww.duel({"characters": {"A": sheet, "B": sheet}}, exact=True).sides[0]["win"] == pytest.approx(0.5)
    knight, raider = {**sheet, "armor": "Light Rigid"}, {**sheet, "weapon": "Great Axe"}
    one, other = (
        ww.duel({"characters": dict(pairs)}, fights=2_000).sides
        for pairs in ([("Knight", knight), ("Raider", raider)], [("Raider", raider), ("Knight", knight)])
    )
    assert one == other[::-1]


def test_fighters_who_cannot_hurt_each_other_reach_a_stalemate():
    sheet = {"armor": "Heavy Rigid", "tactics": "plain"}
    walled = {"characters": {"A": sheet, "B": sheet}, "changes": {"armor": {"Heavy Rigid": {"ddf": 20}}}}
    result = ww.duel(walled, fights=500)
    assert (result.stalemate, result.mean_rounds) == (1, 200)
    assert result.findings[0] == "The likeliest result is a stalemate (>99.2%). Nobody wins."
    assert "stalemates" in result.warnings[0]


def test_abilities_are_counted_and_an_idle_one_is_named():
    sheet = {"weapon": "Sword", "abilities": ["Power Attack"], "endurance": "Standard"}
    unwilling = {**sheet, "tactics": {"use": {"Power Attack": "never"}}}
    result = ww.duel({"characters": {"Eager": sheet, "Idle": unwilling}, "rehearse": "no"}, fights=500)
    eager, idle = ({use["ability"]: use for use in each["uses"]}["Power Attack"] for each in result.characters)
    assert eager["times"] > 0 == idle["times"]
    assert result.warnings == ["Never fired in 500 fights: Idle's Power Attack."]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--fights", "0"], "--fights: '0' is out of range"),
        (["--fights", "lots"], "not a whole number"),
        (["--seed", "-1"], "--seed"),
        (["--workers", "0"], "--workers"),
        (["--precision", "0"], "--precision"),
        (["--fights", "10", "--exact"], "only one"),
        (["--format", "jsno"], "Did you mean 'json'"),
        (["--theme", "dark"], "--plot"),
        (["--plot", "chart.gif"], ".png"),
        (["--set", "Knight.melee"], "a path and a value"),
        (["--set", "Knight.weapon=Swrod"], "Sword"),
        (["--set", "Knight.melee=Good", "--set", "Knight.melee=Fair"], "twice"),
    ],
)
def test_a_bad_flag_is_refused_with_its_cause(flags, cause):
    assert cause in refusal("duel", BASELINE, *flags)


def test_the_likeliest_result_leads_even_if_it_is_a_draw():
    """Each hits 16 times in 20 and any hit fells, so 0.64 of every 0.96 decided rounds fell both."""
    sheet = {"attack": 5, "defense": 0, "damage": "d8+60", "survival": 1, "tactics": "plain"}
    result = ww.duel({"ruleset": "gods-and-monsters", "characters": {"A": sheet, "B": sheet}}, exact=True)
    assert result.findings[0] == "The likeliest result is a draw (66.7%). An even fight: 16.7% for A and 16.7% for B."


def test_a_built_in_name_may_be_a_group():
    named = data("duel", "Ogre", "3 x goblin", "--fights", "200")
    listed = ww.duel({"sides": {"One": ["Ogre"], "Many": ["Goblin x3"]}}, fights=200)
    assert [side["name"] for side in named["sides"]] == ["Ogre", "Goblin x3"]
    assert [side["win"] for side in named["sides"]] == [side["win"] for side in listed.sides]


def test_remarks_stand_at_the_foot_and_only_for_abilities_that_were_used():
    def gift(name, condition):
        return {"caveat": f"{name} is a guess.", "rules": [{"on": "hitting", "if": condition, "do": [{"damage": 1}]}]}

    gifts = {"Keen": gift("Keen", "distance < 5"), "Far": gift("Far", "distance > 50")}
    fight = {"abilities": gifts, "characters": {"Ann": {"abilities": list(gifts), "weapon": "Sword"}, "Orc": "Orc"}}
    result = ww.duel(fight | {"rehearse": "no"}, fights=100)
    assert result.notes == ["From this program's own bestiary, not the rulebook: Orc.", "Keen: Keen is a guess."]
    assert result.warnings == ["Never fired in 100 fights: Ann's Far."]
