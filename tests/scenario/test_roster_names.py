"""Whom the rows of a roster stand for, and which sides they join."""

import pytest
from party_files import HILDE, SIDES, built_in, sheet_of, writer

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.loading import load


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    return writer(tmp_path, monkeypatch)


def foes_of(write, rows, headings="Name,Side,Count", game="worldwalker"):
    scenario = load(write("fight.csv", f"{headings}\nCultist,Party\n{rows}\n"), ruleset=game)
    return scenario, scenario.written("sides.Foes")


@pytest.mark.parametrize(
    ("row", "name", "count"),
    [
        ("Wolves,Foes,4", "Wolf", 4),
        ("giant rats,Foes,5", "Giant Rat", 5),
        ("Zombies,Foes,2", "Zombie", 2),
        ("Skeleton x3,Foes", "Skeleton", 3),
        ("2 Bandit Archers,Foes,", "Bandit Archer", 2),
        ("Orcs (3),Foes,3", "Orc", 3),
        ("Orc 2x,Foes", "Orc", 2),
        ("Orcs 2,Foes", "Orc", 2),
        ("Orc,Foes\nOrcs,Foes,2", "Orc", 3),
    ],
)
def test_plurals_and_counts(write, row, name, count):
    scenario, foes = foes_of(write, row)
    assert (foes, sheet_of(scenario, name)) == ({name: {"count": count}}, built_in(name))


def test_a_plural_in_another_game(write):
    assert foes_of(write, "Riflemen,Foes,2", game="terra-incognita")[1] == {"Rifleman": {"count": 2}}


def test_numbered_rows_are_each_the_built_in(write):
    scenario, _ = foes_of(write, "Orc 1,Foes,Light\nOrc 2,Foes", "Name,Side,Wounds")
    assert sheet_of(scenario, "Orc 1") == built_in("Orc") | {"start": {"wounds": "Light"}}
    assert sheet_of(scenario, "Orc 2") == built_in("Orc")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Trol,Foes,2", "Did you mean 'Troll'?"),
        ("Skeletins,Foes,2", "Did you mean 'Skeleton'?"),
        ("Gobiln x2,Foes", "Did you mean 'Goblin'?"),
        ("Trolls,Foes", "How many 'Trolls'?"),
        ("Troll x2,Foes,3", "Give the number once"),
    ],
)
def test_what_is_unclear_is_refused(write, row, words):
    with pytest.raises(Refusal, match=r"fight\.csv, line 3") as refused:
        foes_of(write, row)
    assert words in str(refused.value)


@pytest.mark.parametrize(
    "row", ["Rolf,Foes,Good", "Trol,Foes,Good,Club", "Ogres,Foes,Good,Club", "3 Fingers,Foes,Good"]
)
def test_a_character_of_ones_own_keeps_its_name(write, row):
    assert list(foes_of(write, row, "Name,Side,Melee,Weapon")[1]) == [row.split(",")[0]]


def test_a_row_with_no_sheet_is_pointed_out(write):
    assert "'Dire Badger' has no sheet" in foes_of(write, "Dire Badger,Foes")[0].warnings[0]


def test_the_party_comes_first_however_the_rows_are_sorted(write):
    assert load(write("sorted.csv", "Name,Side\nOrc,Foes\nGuard,Party\n")).sides == ("Party", "Foes")


def test_the_first_roster_has_the_first_side(write):
    rosters = [write("a.csv", "Name,Side\nGuard,Watch\n"), write("b.csv", "Name,Side\nOrc,Raid\n")]
    assert load({"roster": rosters}).sides == ("Watch", "Raid")


def test_a_list_of_wounds_with_sides_takes_nobody_out(write):
    fight = {"include": "party.yaml", "sides": {"Party": ["Hilde", "Guard x2"], "Foes": ["Orc x3", "Ogre"]}}
    hurt = load(fight, with_=write("hurt.csv", "Name,Side,Wounds\nHilde,Party,Light\nOrc,Foes,Scratch\n"))
    assert hurt.members == load(fight).members


@pytest.mark.parametrize("side", ["PCs", "Company"])
@pytest.mark.parametrize("is_own", [False, True])
def test_another_name_for_a_side_makes_no_second_one(write, side, is_own):
    fight = {"include": "party.yaml", "sides": {"Party": ["Hilde", "Guard"], "Foes": ["Orc"]}}
    rows = write("hurt.csv", f"Name,Side,Wounds\nHilde,{side},Light\n")
    hurt = load(fight | {"roster": rows}) if is_own else load(fight, with_=rows)
    assert (hurt.members, hurt.written("Hilde.start.wounds")) == (load(fight).members, "Light")


def test_a_newcomer_joins_a_side(write):
    fight = {"include": "party.yaml", "sides": {"Party": ["Hilde", "Guard"], "Foes": ["Orc"]}}
    more = load(fight, with_=write("more.csv", "Name,Side,Wounds\nHilde,Party,Light\nWolf,Party,\n"))
    assert [member.name for member in more.members] == ["Hilde", "Guard", "Wolf", "Orc"]


def test_two_rosters_may_set_one_kind_against_itself(write):
    rosters = [write("a.csv", "Name,Side\nOrc,Red\n"), write("b.csv", "Name,Side\nOrc,Blue\n")]
    assert load({"roster": rosters}).sides == ("Red", "Blue")


@pytest.mark.parametrize("label", ["Orc 2", "Orc II", "Orc B", "The Orc", "Orc (fresh)"])
def test_a_labelled_row_is_the_built_in_and_not_its_neighbour(write, label):
    scenario, _ = foes_of(write, f"Orc,Foes,Light,Club\n{label},Foes", "Name,Side,Wounds,Weapon")
    assert (sheet_of(scenario, label), scenario.warnings) == (built_in("Orc"), [])


def test_an_empty_list_of_wounds_may_come_first(write):
    rosters = [write("none.csv", "Name,Wounds\nHilde,\n"), "party.csv"]
    scenario = load({"roster": rosters, "sides": SIDES})
    assert (sheet_of(scenario, "Hilde"), scenario.warnings) == (HILDE, [])


@pytest.mark.parametrize("name", ["Hilde the Bold", "Gilde"])
def test_a_misnamed_wound_with_a_side_is_no_newcomer(write, name):
    with pytest.raises(Refusal, match="Did you mean 'Hilde'"):
        load({"include": "party.yaml", "sides": SIDES}, with_=write("a.csv", f"Name,Side,Wounds\n{name},Party,Light"))
