import pickle

import pytest
from writing import DUEL, line_up, refusal, written

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets import NAMES
from worldwalker_sim.rulesets.loading import load

KNIGHT = {"melee": "Great", "weapon": "Sword", "tactics": "plain"}


def against(foes, **rest):
    return {"characters": {"Knight": KNIGHT}, "sides": {"Party": ["Knight"], "Foes": foes}, **rest}


@pytest.mark.parametrize(
    "foes",
    [
        ["Bandit x3"],
        ["3 x Bandit"],
        ["bandit ×3"],
        ["Bandit×3"],
        ["3× Bandits"],
        "3 bandits",
        ["Bandit (x3)"],
        "Bandit, Bandit x2",
        {"Bandit": 3},
        [{"Bandit": {"count": "3"}}],
        [{"name": "Bandit", "count": 3}, "Orc x0"],
    ],
)
def test_three_bandits(foes):
    scenario = load(against(foes))
    assert line_up(scenario) == [("Knight", 0), ("Bandit 1", 1), ("Bandit 2", 1), ("Bandit 3", 1)]
    assert scenario.distance == 6


def test_a_name_that_looks_like_a_count():
    scenario = load({"characters": {"Unit X2": {}, "Unit": {}}, "sides": {"A": "Unit X2", "B": "Unit X2 x2"}})
    assert [member.character for member in scenario.members] == ["Unit X2"] * 3


def test_squares():
    scenario = load(against({"Bandit": {"count": 2, "at": [[4, 0], [4, "−1"]]}}) | {"distance": 4})
    assert [member.square for member in scenario.members] == [None, (4, 0), (4, -1)]
    assert "2 of these, but 1 squares" in refusal(against({"Bandit": {"count": 2, "at": [4, 0]}}))
    assert "start on the square [4, 0]" in refusal(against({"Bandit": {"at": [4, 0]}, "Orc": {"at": "4, 0"}}))


def test_who_fights_must_be_clear():
    assert "say who fights whom" in refusal({"characters": {"A": {}, "B": {}, "C": {}}})
    assert "Nobody is on this side" in refusal(against(["Bandit x0"]))
    assert "needs two sides" in refusal({"sides": {"Party": ["Bandit"]}})
    assert load({"characters": {"A": {}, "B": {}, "C": {}}}, needs_sides=False).members == ()


def test_two_built_in_names():
    assert load(["goblin", "GOBLIN"]).sides == ("Goblin", "Goblin 2")
    assert load(["Goblin", "vs", "Orc"]).sides == ("Goblin", "Orc")
    assert "is a character, not a scenario" in refusal("Troll")
    assert "Did you mean 'Goblin'" in refusal(["Gobiln", "Orc"])


def test_based_on_replaces_whole_keys():
    characters = {"B": {"based_on": "a", "Armour": "none"}, "A": {"melee": "Good", "armor": "Light Rigid"}}
    assert load({"characters": characters}).data["characters"]["B"] == {"melee": "Good", "armor": "none"}


def test_a_character_may_take_the_name_of_its_built_in_base():
    scenario = load({"characters": {"Orc": {"based_on": "Orc", "melee": "Epic"}}, "sides": {"A": "Orc", "B": "Wolf"}})
    assert scenario.written("Orc.weapon") == load(["Orc", "Wolf"]).written("Orc.weapon") is not None
    assert scenario.written("Orc.melee") == "Epic"


def test_a_day():
    day = [{"foes": "Goblin x2"}, {"name": "Lair", "foes": ["Goblin", "Ogre"], "distance": 2, "rest": "1 hour"}]
    scenario = load({"characters": {"Knight": KNIGHT}, "day": day}, set="day.Lair.foes.Ogre.count=2")
    assert scenario.sides == ("Party", "Foes")
    assert [member.encounter for member in scenario.members if member.side] == [0, 0, 1, 1, 1]
    assert [fight.name for fight in scenario.day] == ["Encounter 1", "Lair"]
    assert [each.distance for each in scenario.formations] == [6, 2]
    with pytest.raises(Refusal, match=r"day\.1\.foes\.Goblin\.count or day\.2\.foes\.Goblin\.count"):
        scenario.path("Goblin.count")


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("knight.Melee Attack", ("characters", "Knight", "melee")),
        ("Characters.Knight.armour", ("characters", "Knight", "armor")),
        ("Bandit.count", ("sides", "Foes", "Bandit", "count")),
        ("Foes.Bandit.count", ("sides", "Foes", "Bandit", "count")),
        ("heavy rigid.ddf", ("changes", "armor", "Heavy Rigid", "ddf")),
        ("armor.Heavy Rigid.ddf", ("changes", "armor", "Heavy Rigid", "ddf")),
        ("Max Rounds", ("max_rounds",)),
        ("Dr. Who.melee", ("characters", "Dr. Who", "melee")),
        ("Armor.melee", ("characters", "Armor", "melee")),
    ],
)
def test_short_paths(short, full):
    scenario = against(["Bandit"])
    scenario["characters"] |= {"Dr. Who": {}, "Armor": {}}
    assert load(scenario).path(short) == full


@pytest.mark.parametrize(
    ("setting", "cure"),
    [
        ("Knigth.melee=Good", "Did you mean 'Knight'"),
        ("Knight.mele=Good", "Did you mean 'melee'"),
        ("Knight.melee=Grate", "--set Knight.melee=Grate: "),
        ("Knight.weapon=Swrod", "Did you mean 'Sword'"),
        ("melee=Good", "as in Knight.melee"),
        ("Knight.wounds=Light", "Its path is start.wounds"),
        ("Knight.melee", "a path, = and a value"),
        ("sides.Fos.Bandit.count=2", "Did you mean 'Foes'"),
        ("ruleset=terra-incognita", "only be changed in the file"),
    ],
)
def test_a_bad_setting(setting, cure):
    assert cure in refusal(against(["Bandit"]), set=[setting])


def test_a_path_set_twice():
    assert "set twice" in refusal(against(["Bandit"]), set=["Knight.melee=Good", "Knight.melee=Poor"])


def test_a_path_through_a_name_keeps_it_as_the_base():
    scenario = load(against(["Bandit"]), set={"Knight.tactics.block": "cheap"})
    assert scenario.written("Knight.tactics") == {"based_on": "plain", "block": "cheap"}


def test_adding_to_a_list_and_taking_from_it():
    settings = ["Knight.species=elf, undead", "Knight.species+=giant", "Knight.species-=ELF"]
    assert load(against(["Bandit"]), set=settings).characters["Knight"].species == ("undead", "giant")
    assert "Unknown item 'elf'" in refusal(against(["Bandit"]), set="Knight.species-=elf")


def test_changing_leaves_the_original():
    scenario = load(against(["Bandit"]))
    crowd = scenario.changed({"Bandit.count": 4, "Knight.weapon": None})
    assert (len(crowd.members), crowd.distance, crowd.written("Knight.weapon")) == (5, 6, None)
    assert (len(scenario.members), scenario.written("Knight.weapon")) == (2, "Sword")


def test_a_change_is_not_handed_to_an_opponent_based_on_the_character():
    mirror = load({"characters": {"Knight": KNIGHT, "Twin": {"based_on": "Knight"}}})
    assert mirror.changed({"Knight.melee": "Poor"}).written("Twin.melee") == "Great"


def test_a_change_to_a_mere_template_is_handed_down():
    characters = {"Base": KNIGHT, "A": {"based_on": "Base"}, "B": {"based_on": "Base", "melee": "Fair"}}
    scenario = load({"characters": characters, "sides": {"A": "A", "B": "B"}}, set="Base.melee=Poor")
    assert (scenario.written("A.melee"), scenario.written("B.melee")) == ("Poor", "Fair")


def test_changing_based_on_keeps_what_the_character_states():
    scenario = load({"characters": {"Knight": KNIGHT, "Foe": {"based_on": "Knight", "melee": "Epic"}}})
    changed = scenario.changed({"Foe.evasion": "Poor", "Foe.based_on": "Orc"})
    orc = load(["Orc", "Wolf"]).data["characters"]["Orc"]
    assert changed.data["characters"]["Foe"] == orc | {"melee": "Epic", "evasion": "Poor"}


def test_the_data_loads_back_and_the_scenario_pickles():
    scenario = load(against(["Bandit x2"], changes={"armor": {"Heavy Rigid": {"ddf": 5}}}))
    for twin in (load(scenario.data), pickle.loads(pickle.dumps(scenario))):
        assert (twin.data, twin.members, twin.settings) == (scenario.data, scenario.members, scenario.settings)


def test_set_beats_with_which_beats_the_file_which_beats_its_includes(tmp_path):
    ddf = "changes: {{armour: {{Heavy Rigid: {{{}}}}}}}\n".format
    written(tmp_path, ddf("ddf: 1, resist: 1, speed: 1, action: 1") + "characters: {Imp: {}}", "house/base.yaml")
    fight = written(tmp_path, DUEL + ddf("ddf: 2, resist: 2, speed: 2") + "include: house\\base.yaml")
    extra = written(tmp_path, ddf("ddf: 3, resist: 3") + "characters: {knight: {melee: Poor}, Elf: {}}", "extra.yaml")
    scenario = load(fight, with_=[extra], set="Heavy Rigid.ddf=4")
    assert scenario.written("changes.armor.Heavy Rigid") == {"ddf": "4", "resist": "3", "speed": "2", "action": "1"}
    assert (scenario.written("Knight.melee"), scenario.written("Knight.weapon")) == ("Poor", "Sword")
    assert list(scenario.characters) == ["Knight", "Raider"]
    assert line_up(scenario.changed({"sides.Raider": ["Imp", "Elf"]}))[1:] == [("Imp", 1), ("Elf", 1)]


def test_a_mistake_in_a_library_is_placed_there(tmp_path):
    library = written(tmp_path, "characters:\n  Imp:\n    melee: Grate\n", "beasts.yaml")
    assert "beasts.yaml, line 3: " in refusal(against(["Imp"]), with_=library)


def test_a_library_of_another_game(tmp_path):
    library = written(tmp_path, "ruleset: terra-incognita\n", "guns.yaml")
    assert "guns.yaml, line 1: " in refusal(written(tmp_path, DUEL), with_=library)


@pytest.mark.parametrize(
    ("path", "in_full"),
    [
        ("Last Stand.bonus", "changes.abilities.Last Stand.bonus"),
        ("abilities.Last Stand.numbers.bonus", "changes.abilities.Last Stand.bonus"),
        ("Rapier.effect_value", "changes.weapons.Rapier.effect_value"),
        ("Rapier.reach", "weapons.Rapier.reach"),
    ],
)
def test_a_path_names_the_figure_that_is_in_force(path, in_full):
    own = {
        "abilities": {"Last Stand": {"numbers": {"bonus": 1}, "rules": [{"modifies": "attack", "by": "bonus"}]}},
        "weapons": {"Rapier": {"effect_value": "Fair"}},
        "changes": {"abilities": {"Last Stand": {"bonus": 3}}, "weapons": {"Rapier": {"effect_value": "Good"}}},
    }
    assert ".".join(load(against(["Orc"], **own)).path(path)) == in_full


@pytest.mark.parametrize(("weapon", "where"), [("Swrod", "Knight.weapon: "), (["Swrod"], "Knight.weapon.1: ")])
def test_a_mistake_is_numbered_only_in_a_list(weapon, where):
    assert where in refusal({"characters": {"Knight": {"weapon": weapon}, "Orc": "Orc"}})


@pytest.mark.parametrize("game", NAMES)
def test_a_scenario_of_any_game_pickles(game):
    scenario = load(ruleset=game, needs_sides=False)
    assert pickle.loads(pickle.dumps(scenario)).settings == scenario.settings
