import pytest
from program import brawl, text

import worldwalker_sim as ww

RUN = {"fights": 300, "workers": 1, "engine": "numpy"}
TERRA = {"set": {"rehearse": "no"}, **RUN}
PLAIN = {"tactics": "plain", "weapon": "Sword"}


def assert_fits(shown):
    lines = shown.splitlines()
    assert len(lines) <= 30 and max(map(len, lines)) <= 80


def test_the_default_answer_has_the_rating_why_and_who_is_in_danger():
    arguments = ("encounter", "terra-incognita-temple", "--fights", 300, "--set", "rehearse=no")
    assert_fits(shown := text(*arguments))
    assert all(part in shown for part in (" for Expedition: ", "In danger", "High Priest", "is absent", "--full"))
    whole = text(*arguments, "--full")
    assert "Final wounds" not in shown and all(part in whole for part in ("Final wounds", "Who fought", "Ratings:"))
    assert whole.count("is absent") == 3


@pytest.mark.parametrize("letters", [10, 190])
def test_a_crowd_with_long_names_and_many_house_rules_still_fits(letters):
    names = [f"{'Sir Long Name ' * 14}"[:letters] + letter for letter in "ABCDEFGHIJKL"]
    fight = {
        "ruleset": "terra-incognita",
        "title": "A title " * 30,
        "characters": {name: {"tactics": "plain"} for name in names},
        "sides": {"Party": names[:9], "Foes": names[9:]},
        "rules": {"criticals": "no", "grazing": "yes", "damage_die": "yes", "pace": 5, "wound_penalties": "no"},
    }
    found = ww.encounter(fight, **RUN | {"fights": 20})
    assert_fits(shown := found.render(width=200))
    assert found.rating in shown and "In danger" in shown


@pytest.mark.parametrize(
    ("ruleset", "deadly", "harmless"),
    [
        ("worldwalker", PLAIN | {"melee": "Superb"}, {"melee": "Terrible", "tactics": "plain"}),
        ("terra-incognita", {"melee": "Superb", "weapon": "Saber"}, {"melee": "Terrible", "strength": "Terrible"}),
        (
            "gods-and-monsters",
            {"attack": 6, "damage": "d10", "survival": 30},
            {"attack": -8, "damage": 1, "survival": 9},
        ),
    ],
)
def test_the_foe_who_does_the_harm_is_named(ruleset, deadly, harmless):
    fight = {"ruleset": ruleset, "characters": {"Ann": harmless, "Brute": deadly, "Mouse": harmless}, "rehearse": "no"}
    fight["sides"] = {"Party": ["Ann"], "Foes": ["Mouse x2", "Brute"]}
    [ann] = ww.encounter(fight, what_ifs=False, **RUN | {"fights": 40}).in_danger
    assert (ann["name"], ann["by"], ann["how"]) == ("Ann", "Brute", "wounds")


def party_of(ruleset, first, second, foes):
    characters = {"Ann": first, "Bob": second}
    return {
        "ruleset": ruleset,
        "characters": characters,
        "sides": {"Party": [*characters], "Foes": foes},
        "rehearse": "no",
    }


WORLDWALKER = party_of("worldwalker", {"melee": "Superb", "weapon": "Sword", "heroism": "Fair"}, PLAIN, ["Zombie x2"])
TERRA_PARTY = party_of("terra-incognita", {"melee": "Great", "weapon": "Saber", "fudge_points": 2}, {}, ["Thug x3"])
GODS = party_of(
    "gods-and-monsters", {"based_on": "Sellsword", "mojo": 5}, {"based_on": "Goblin", "survival": 6}, ["Orc x3"]
)


@pytest.mark.parametrize(
    ("fight", "hurt", "no_points"),
    [
        (WORLDWALKER, {"Party.start.wounds": ["Light"]}, {"Ann.start.hero_points": 0}),
        (TERRA_PARTY, {"Party.start.wounds": ["Hurt"]}, {"Ann.fudge_points": 0}),
        (GODS, {"Ann.start.survival": 6, "Ann.start.verve": 6, "Bob.start.survival": 3}, {"Ann.mojo": 0}),
    ],
)
def test_each_what_if_for_the_party_is_the_fight_that_a_gm_would_write(fight, hurt, no_points):
    run = RUN | {"fights": 100}
    what_ifs = {row["what_if"].partition(":")[0]: row for row in ww.encounter(fight, **run).what_ifs}
    written = {
        "Party comes in hurt": hurt,
        "Party has no points left": no_points,
        "Party plays carelessly": {"Ann.tactics": "animal", "Bob.tactics": "plain"},
        "Ann is absent": {"Ann.count": 0},
    }
    for label, changes in written.items():
        alone = ww.encounter(fight, set=changes, what_ifs=False, **run)
        assert (what_ifs[label]["win"], what_ifs[label]["any_down"]) == (alone.sides[0]["win"], alone.any_down)


def test_nobody_is_absent_from_a_party_of_one_or_whom_the_objective_protects():
    fight = TERRA_PARTY | {"objective": {"protect": "Ann"}}
    for written, absent in ((fight, ["Bob is absent"]), (TERRA_PARTY | {"sides": {"P": ["Ann"], "F": ["Thug"]}}, [])):
        labels = [row["what_if"] for row in ww.encounter(written, full=True, **RUN | {"fights": 10}).what_ifs]
        assert [label for label in labels if "absent" in label] == absent


@pytest.mark.parametrize("source", [brawl(3, 8), "terra-incognita-temple", "gods-and-monsters-ambush"])
def test_a_short_replay_has_a_line_or_two_a_round_and_tells_who_dropped(source):
    found = ww.replay(source, fight=1, short=True, set={"rehearse": "no"})
    rows = found.to_dict()["rows"]
    assert [row["round"] for row in rows] == list(range(1, found.rounds + 1))
    told = found.render(width=80).partition("\nRound")[2].partition("\n\n")[0]
    assert all(each.count("\n") <= 1 for each in told.split("\nRound"))
    falls = [each for row in rows for each in row["text"].split(".") if " drop" in each]
    fallen = " ".join(each.partition(" drops ")[2] or each for each in falls)
    assert all((each["name"] in fallen) == each["down"] for each in found.characters)


@pytest.mark.parametrize(("had", "after"), [("Light", "Light, Serious"), ("Critical", "Light, Critical")])
def test_one_more_wound_on_the_wounded_rolls_up(had, after):
    run = RUN | {"fights": 40, "set": {"everyone.tactics": "plain", "Ann.start.wounds": had}}
    [hurt] = [row for row in ww.encounter(WORLDWALKER, **run).what_ifs if "hurt" in row["what_if"]]
    run["set"] |= {"Ann.start.wounds": after, "Bob.start.wounds": "Light"}
    assert hurt["any_down"] == ww.encounter(WORLDWALKER, what_ifs=False, **run).any_down


def test_a_short_replay_tells_of_an_escape():
    away = {"sides": {"Party": ["Guard"], "Foes": ["Zombie"]}, "map": "X1........2\n", "objective": "escape"}
    assert "Guard escapes." in ww.replay(away | {"rehearse": "no"}, short=True).render()
