import re

import pytest

import worldwalker_sim as ww
from worldwalker_sim.rulesets.loading import load

RUN = {"fights": 1_500, "workers": 1}
GODS = {"set": {"rehearse": "no"}, "engine": "numpy", **RUN}


def block(sheet, ruleset="worldwalker", **keys):
    scenario = load(
        {
            "ruleset": ruleset,
            "characters": {"Ann": {"based_on": "Goblin" if "gods" in ruleset else "none"}, "Foe": sheet},
            **keys,
        }
    )
    return scenario.ruleset.gm_aids.stat_blocks(scenario)["Foe"]


def track(found):
    return [tuple(each) for each in found.track]


def test_a_worldwalker_block_has_gear_training_and_lasting_abilities_worked_in():
    sheet = {"melee": "Good+M", "weapon": "Sword", "armor": "Light Rigid", "scale": 1, "evasion": "Great"}
    found = block(sheet | {"abilities": ["Brute Force", "Iron Skin", "Resistance (melee)"], "stealth": "Good"})
    # A sword is Good, or 1d8. Light Rigid armor is DDF 2, -M to Evasion and -1 to bodily rolls. Iron Skin is DDF 1.
    assert found.lines[0] == "Sword: Good +M; 1d8+1 damage, +1 against unarmored; Effect Value Good"
    assert found.lines[1] == "Defense: Evasion Great -M; DDF 4 (Light Rigid); Block Good +M"
    assert "Athletics Mediocre" in found.lines[2] and "Stealth Fair" in found.lines[2]
    assert [line.endswith("Counted above.") for line in found.lines[3:]] == [True, True, False]


def test_a_worldwalker_track_follows_durability_pain_and_the_wounds_it_starts_with():
    start = {"wounds": ["Light", "Serious", "Scratch"], "endurance_lost": 2}
    found = block({"durability": "Tough", "abilities": ["High Pain Tolerance"], "start": start})
    assert track(found) == [
        ("Scratch", "1-3", 3, 1),
        ("Light", "4-5", 1, 1),
        ("Serious", "6-7, -M", 1, 1),
        ("Critical", "8-9, -1", 1, 0),
        ("Incapacitated", "10-11", 1, 0),
        ("Near Death", "12+", 1, 0),
        ("Endurance lost", "-M at 3, -1 at 4, -2 at 5, Spent at 6", 6, 2),
    ]


def test_house_rules_reach_the_block():
    rules = {"action_penalty": "attacks too", "weapon_bonus": "no", "wound_boxes": {"Scratch": 5}}
    found = block({"melee": "Great", "weapon": "Sword", "armor": "Light Rigid"}, rules=rules)
    assert (found.lines[0], found.track[0].total) == ("Sword: Good; 1d8 damage; Effect Value Good", 5)


def test_a_terra_incognita_block():
    sheet = {"melee": "Great", "strength": "Good", "vigor": "Good", "weapon": "Saber", "armor": "Leather"}
    found = block(sheet | {"bad_footing": 1, "start": {"wounds": ["Hurt"]}}, "terra-incognita")
    assert found.lines[:2] == ["Saber: Good, ODF 4", "Defense: DDF 2, of which 1 is armor"]
    assert track(found)[:3] == [("Scratch", "2", 3, 0), ("Hurt", "3-4, -1", 2, 1), ("Very Hurt", "5-6, -2", 2, 0)]


def test_a_gods_and_monsters_block():
    sheet = {"attack": 3, "defense": 2, "damage": "d8+1", "survival": 12, "attacks": 2, "start": {"survival": 9}}
    found = block(sheet, "gods-and-monsters")
    assert "hits on 14 or less, less the target's defense; d8+1 damage; 2 attacks" in found.lines[0]
    assert (found.lines[1], track(found)[0]) == ("Defense: 2", ("Survival", "9", 12, 3))


@pytest.fixture(scope="module")
def handout():
    return ww.handout("gods-and-monsters-ambush", **GODS)


def test_each_figure_is_what_encounter_gives_for_that_fight(handout):
    def figures(found):
        return [found[name] for name in ("rating", "any_down", "any_dead", "defeat")]

    easier, harder = handout.dials
    for shown, changes in ((handout, {}), (easier, easier["changes"]), (harder, harder["changes"])):
        flags = GODS | {"set": GODS["set"] | changes}
        assert figures(shown) == figures(ww.encounter("gods-and-monsters-ambush", what_ifs=False, **flags))
    assert (easier["rating"], handout.rating, harder["rating"]) == ("Hard", "Deadly", "Overwhelming")


def test_every_foe_has_a_track_in_every_format(handout):
    for format in ("markdown", "html", "bbcode", "table"):
        page = handout.render(format)
        assert all(name in page for name in ("Orc 4", "Slinger 3", "Extra 1", "If it goes badly", "closest to falling"))
    assert handout.render("markdown").count("☐") == handout.render("html").count('class="box"') > 7 * 10


def test_the_map_has_everyone_on_their_squares_and_names_stay_text():
    name = "<b>Rat {0}</b>"
    scene = {
        "characters": {name: {"weapon": "Club"}, "Ann": {"melee": "Superb", "weapon": "Sword"}},
        "sides": {"Party": {"Ann": {"at": [0, 1]}}, "Foes": {name: {"at": [3, 0]}}},
        "map": "..o.\n._.2\n",
        "everyone": {"tactics": "plain"},
    }
    found = ww.handout(scene, fights=50, engine="numpy")
    assert "  . . o a\n  A _ . .\n" in found.render("markdown")
    page = found.render("html")
    assert name not in page and "&lt;b&gt;Rat {0}&lt;/b&gt;" in page
    assert re.findall(r'<text x="([\d.]+)" y="([\d.]+)">([aA])<', page) == [("3.5", "0.75", "a"), ("0.5", "1.75", "A")]
