"""Entries of one name, in any files and in any order, make one sheet."""

import itertools
import random

import pytest
import yaml
from party_files import CHANGE, CHANGED, HILDE, SIDES, built_in, sheet_of, writer
from program import data, refusal, run
from random_scenarios import GAMES, sheet

import worldwalker_sim as ww
from worldwalker_sim.rulesets.contract.ruleset import find_ruleset
from worldwalker_sim.rulesets.loading import load


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    return writer(tmp_path, monkeypatch)


def place(name, how, scenario, later):
    if how == "with":
        later.append(name)
    else:
        scenario.setdefault("roster" if how == "own" else "include", []).append(name)


@pytest.mark.parametrize("endings", list(itertools.product(["yaml", "csv"], repeat=2)))
@pytest.mark.parametrize("ways", list(itertools.product(["include", "own", "with"], repeat=2)))
@pytest.mark.parametrize("wounds_first", [False, True])
def test_two_files_make_one_sheet_however_they_are_given(endings, ways, wounds_first):
    scenario, later = {"sides": SIDES}, []
    files = list(zip(("party", "wounds"), endings, ways, strict=True))
    for stem, ending, how in reversed(files) if wounds_first else files:
        if (how, ending) == ("own", "yaml"):
            # The scenario has just one entry of a name.
            own = CHANGED if "characters" in scenario else HILDE if stem == "party" else CHANGE
            scenario["characters"] = {"Hilde": own}
        else:
            place(f"{stem}.{ending}", how, scenario, later)
    loaded = load(scenario, with_=later)
    assert (loaded.members[0].name, sheet_of(loaded, "Hilde"), loaded.warnings) == ("Hilde", CHANGED, [])


@pytest.mark.parametrize(
    "settings",
    [
        ["Hilde.start.wounds=[Light]", "Hilde.tactics.target=random"],
        ["Hilde.start={wounds: [Light]}", "Hilde.tactics={target: random}"],
        ["Hilde={start: {wounds: [Light]}, tactics: {target: random}}"],
        {"characters": {"Hilde": CHANGE}},
    ],
)
def test_set_keeps_the_other_keys(settings):
    assert sheet_of(load({"include": "party.yaml", "sides": SIDES}, set=settings), "Hilde") == CHANGED


def test_a_varied_group_keeps_the_other_keys():
    scenario = {
        "characters": {"A": {"weapon": "Mace", "tactics": "plain"}, "B": {"weapon": "Mace", "tactics": "plain"}}
    }
    rows = ww.sweep(scenario, {"A.tactics": [{"target": "random"}]}, exact=True, store="none").rows
    assert rows["win"][0] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("old", "new", "merged"),
    [
        ({"tactics": "plain"}, {"tactics": {"block": "cheap"}}, {"tactics": {"based_on": "plain", "block": "cheap"}}),
        ({"tactics": {"block": "cheap"}}, {"tactics": "plain"}, {"tactics": "plain"}),
        ({"weapon": "Sling"}, {"weapon": {"attack": "+M"}}, {"weapon": {"based_on": "Sling", "attack": "+M"}}),
        (
            {"weapon": {"based_on": "Mace", "reach": 2}},
            {"weapon": {"based_on": "Club"}},
            {"weapon": {"based_on": "Club"}},
        ),
        ({"abilities": ["Cleave"]}, {"abilities": None}, {"abilities": ["Cleave"]}),
        ({"abilities": ["Cleave"]}, {"abilities": []}, {"abilities": []}),
        (
            {"support": {"Healing": "Good"}},
            {"skills": {"Lore": "Poor"}},
            {"support": {"Healing": "Good", "Lore": "Poor"}},
        ),
    ],
)
@pytest.mark.parametrize("is_included", [False, True])
def test_each_kind_of_value(write, old, new, merged, is_included):
    first = {"characters": {"Hilde": old}, "sides": SIDES}
    if is_included:
        scenario = load({"include": write("first.yaml", first), "characters": {"Hilde": new}})
    else:
        scenario = load(first, with_={"characters": {"Hilde": new}})
    assert yaml.safe_dump(sheet_of(scenario, "Hilde")).replace("'", "") == yaml.safe_dump(merged).replace("'", "")


def test_a_change_reaches_what_is_inherited(write):
    write("heir.yaml", {"include": "party.yaml", "characters": {"Heir": {"based_on": "Hilde"}}})
    scenario = load(
        {"include": "heir.yaml", "sides": {"A": ["Heir"], "B": ["Orc"]}}, with_={"characters": {"Heir": CHANGE}}
    )
    assert sheet_of(scenario, "Heir") == CHANGED


def test_based_on_another_replaces_whole_keys():
    scenario = load({"include": "party.yaml", "characters": {"Twin": {"based_on": "Hilde", **CHANGE}, "Orc": None}})
    assert sheet_of(scenario, "Twin") == HILDE | CHANGE


def test_noting_a_wound_leaves_the_whole_included_party_in_a_day(write):
    write("two.yaml", {"characters": {"Hilde": HILDE, "Otto": {"weapon": "Club"}}})
    scenario = load({"include": "two.yaml", "characters": {"Hilde": CHANGE}, "day": [{"foes": "Orc"}]})
    assert [member.name for member in scenario.members] == ["Hilde", "Otto", "Orc"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_an_empty_or_unrelated_change_changes_nothing(write, game, seed):
    rng = random.Random(seed)
    foe = rng.choice(list(find_ruleset(game).built_in_characters()))
    write("library.yaml", {"characters": {"Ann": sheet(rng, game)}})
    written = {"ruleset": game, "include": "library.yaml", "characters": {"Bob": sheet(rng, game)}}
    written["sides"] = {"A": ["Ann", "Bob"], "B": [foe]}
    nothing = [None, {}, {"start": {}}, {"start": None}, {"notes": "owes us"}]
    expected = load(written).characters
    for name, change in itertools.product(["Ann", "Bob", foe, foe.upper(), "Zebulon"], nothing):
        laid_over = [load(written, with_={"characters": {name: change}})]
        if name != "Bob":
            laid_over.append(load(written | {"characters": written["characters"] | {name: change}}))
        if name != "Zebulon" and change is not None:
            laid_over.append(load(written, set={f"characters.{name}": change}))
        for scenario in laid_over:
            assert {each.character: scenario.characters[each.character] for each in scenario.members} == expected


class TestBuiltInNames:
    @pytest.mark.parametrize(
        ("game", "name", "change"),
        [
            ("worldwalker", "Troll", {"start": {"wounds": ["Serious"]}}),
            ("worldwalker", "Bandit", {"melee": "Superb"}),
            ("worldwalker", "Orc", {"weapon": "Club"}),
            ("terra-incognita", "Rifleman", {"cover": 2}),
            ("gods-and-monsters", "Yeti", {"start": {"injuries": 1}}),
        ],
    )
    def test_less_than_a_whole_sheet_changes_the_built_in(self, game, name, change):
        scenario = load({"ruleset": game, "characters": {"Hero": {}, name: change}})
        assert sheet_of(scenario, name) == built_in(name, game) | change

    @pytest.mark.parametrize(
        ("game", "name", "own"),
        [
            ("worldwalker", "Troll", {"melee": "Poor", "weapon": "Club"}),
            ("terra-incognita", "Rifleman", {"ranged": "Good", "weapon": "Luger"}),
            ("gods-and-monsters", "Orc", {"attack": 1, "damage": "d6"}),
        ],
    )
    def test_a_whole_sheet_stands_alone(self, game, name, own):
        assert sheet_of(load({"ruleset": game, "characters": {"Hero": {}, name: own}}), name) == own

    def test_two_halves_do_not_make_a_whole_sheet(self):
        scenario = load(
            {"characters": {"Hero": {}, "Troll": {"melee": "Poor"}}},
            with_={"characters": {"Troll": {"weapon": "Club"}}},
        )
        assert sheet_of(scenario, "Troll") == built_in("Troll") | {"melee": "Poor", "weapon": "Club"}

    def test_a_later_sheet_keeps_what_a_changed_built_in_had(self):
        later = {"weapon": "Club", "melee": "Good"}
        scenario = load(
            {"characters": {"Hero": {}, "Troll": {"melee": "Poor"}}}, with_={"characters": {"Troll": later}}
        )
        assert sheet_of(scenario, "Troll") == built_in("Troll") | later

    def test_a_plural_is_the_built_in(self):
        scenario = load({"characters": {"Trolls": {"melee": "Poor"}}, "sides": {"A": ["Trolls x2"], "B": ["Orc"]}})
        assert sheet_of(scenario, "Trolls") == built_in("Troll") | {"melee": "Poor"}

    def test_based_on_none_starts_from_nothing(self):
        scenario = load({"characters": {"Hero": {}, "Troll": {"based_on": "none", "scale": 1}}})
        assert sheet_of(scenario, "Troll") == {"scale": 1}

    @pytest.mark.parametrize(
        ("game", "name", "change", "gone"),
        [
            ("worldwalker", "Guard", {"weapon": "Great Axe"}, {"shield"}),
            ("gods-and-monsters", "Orc", {"defense": 6}, {"armor", "natural_defense"}),
            ("gods-and-monsters", "Yeti", {"weapon": "Club"}, {"damage"}),
            ("gods-and-monsters", "Poacher", {"weapon": "Mace"}, {"sidearm"}),
        ],
    )
    def test_what_cannot_stay_beside_the_change_gives_way(self, game, name, change, gone):
        scenario = load({"ruleset": game, "characters": {"Hero": {}, name: change}})
        assert set(built_in(name, game)) - set(sheet_of(scenario, name)) == gone

    def test_the_inputs_of_a_result_load_back(self):
        scenario = load({"characters": {"Hero": {"scale": 1}, "Guard": "Hero"}})
        assert sheet_of(load(scenario.data), "Guard") == {"scale": 1}

    @pytest.mark.parametrize("game", GAMES)
    def test_every_built_in_is_a_whole_sheet_so_that_a_copy_can_lose_a_line(self, game):
        ruleset = find_ruleset(game)
        assert all(map(ruleset.is_whole, ruleset.built_in_characters().values()))


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("Hidle", CHANGE, "Did you mean 'Hilde'?"),
        ("Hilda", {"armor": "none"}, "Did you mean 'Hilde'?"),
        ("Gilde", {"armor": "none"}, "Did you mean 'Hilde'?"),
        ("ilde", CHANGE, "Did you mean 'Hilde'?"),
        ("Hilde the Bold", CHANGE, "Did you mean 'Hilde'?"),
        ("Hidle", {"weapon": "Club", **CHANGE}, "Did you mean 'Hilde'?"),
        ("Orcs", {"melee": "Poor"}, "Did you mean 'Orc'?"),
        ("Orc 2", CHANGE, "one copy cannot be changed"),
    ],
)
def test_a_change_that_would_be_lost_is_refused(write, name, change, words):
    write("fight.yaml", {"include": "party.yaml", "sides": {"Party": ["Hilde"], "Foes": ["Orc x2"]}})
    assert words in refusal("encounter", "fight.yaml", "--with", write("typo.yaml", {"characters": {name: change}}))


def test_a_change_that_may_be_lost_is_pointed_out():
    scenario = load({"include": "party.yaml", "sides": SIDES}, with_={"characters": {"Hulda": {"armor": "none"}}})
    assert "Did you mean 'Hilde'?" in scenario.warnings[0]


@pytest.mark.parametrize("name", ["Ogre Chief", "Orge"])
def test_an_unarmed_near_namesake_is_pointed_out(name):
    assert "`based_on: Ogre`" in load({"characters": {name: {"melee": "Good"}, "Orc": None}}).warnings[0]


@pytest.mark.parametrize("wounds", ["wounds.yaml", "wounds.csv"])
@pytest.mark.parametrize("is_included", [False, True])
def test_nobody_inherits_the_wounds_of_another_who_fights(write, wounds, is_included):
    party = {"characters": {"Hilde": HILDE, "Squire": {"based_on": "Hilde"}}}
    fight = {"include": write("both.yaml", party)} if is_included else party
    scenario = load(fight | {"sides": {"Party": ["Hilde", "Squire"], "Foes": ["Orc"]}}, with_=wounds)
    assert (sheet_of(scenario, "Hilde"), sheet_of(scenario, "Squire")["start"]) == (CHANGED, HILDE["start"])


def test_a_change_to_one_who_does_not_fight_is_inherited():
    scenario = load({"characters": {"Orc": CHANGE, "Boss": "Orc"}, "sides": {"A": ["Boss"], "B": ["Wolf"]}})
    assert sheet_of(scenario, "Boss")["start"] == CHANGE["start"]


def test_both_in_a_mirror_duel_are_hurt():
    scenario = load(["Hilde", "Hilde"], with_=["party.yaml", "wounds.yaml"])
    assert sheet_of(scenario, "Hilde") == sheet_of(scenario, "Hilde 2") == CHANGED


def test_an_import_follows_later_edits_of_the_wounds(write):
    assert run("import", "party.csv", "--with", "wounds.csv", "--against", "Orc", "--out", "a.yaml").exit_code == 0
    assert sheet_of(load("a.yaml"), "Hilde") == CHANGED
    write("wounds.csv", "Name,Wounds\nHilde,\n")
    assert sheet_of(load("a.yaml"), "Hilde") == HILDE


def test_an_imported_party_with_last_weeks_wounds_in_any_order(write, brief_rehearsals):
    rows = ["Hilde,Great,,Mace,Light Rigid", "Otto,Good,,Spear,", "Pia,,Great,Longbow,"]
    hurt = {"Hilde": {"start": {"wounds": ["Serious"]}}, "Pia": {"start": {"wounds": ["Light"]}}}
    write("hurt.yaml", {"characters": hurt})
    by_hand = {
        "Hilde": {"melee": "Great", "weapon": "Mace", "armor": "Light Rigid", **hurt["Hilde"]},
        "Otto": {"melee": "Good", "weapon": "Spear"},
        "Pia": {"ranged": "Great", "weapon": "Longbow", **hurt["Pia"]},
    }

    def answer(*arguments):
        result = data("encounter", *arguments, "--fights", 300, "--no-what-ifs", "--workers", 1)
        return result["rating"], result["rows"], {each["name"]: each for each in result["characters"]}

    expected = answer(write("all.yaml", {"characters": by_hand, "sides": {"Party": [*by_hand], "Foes": ["Orc x2"]}}))
    for number, order in enumerate((rows, rows[::-1])):
        write("sheet.csv", "\n".join(["Name,Melee,Ranged,Weapon,Armor", *order]))
        assert run("import", "sheet.csv", "--against", "Orc x2", "--out", f"{number}.yaml").exit_code == 0
        assert answer(f"{number}.yaml", "--with", "hurt.yaml") == expected
        assert answer("hurt.yaml", "--with", f"{number}.yaml") == expected
    assert expected[2]["Hilde"]["start"].startswith("Serious")
