from dataclasses import fields

import pytest
from sheets import duel_of, sheet_of

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.model.gear import UNARMED
from worldwalker_sim.rulesets.worldwalker.model.house_rules import HouseRules
from worldwalker_sim.rulesets.worldwalker.model.sheet import Start
from worldwalker_sim.rulesets.worldwalker.model.tactics import PLAIN, Buy, Step, Tactics
from worldwalker_sim.rulesets.worldwalker.reading.battle import read_battle
from worldwalker_sim.rulesets.worldwalker.reading.house_rules import RULES


def test_an_empty_sheet_has_the_stated_defaults():
    sheet = sheet_of({})
    assert [sheet.level(trait) for trait in ("melee", "experience", "heroism", "stealth")] == [0, -3, -3, -2]
    assert (sheet.durability, sheet.endurance, sheet.sanity) == (1, 1, 1)
    assert (sheet.weapons, sheet.armor, sheet.shield) == ((UNARMED,), None, None)
    assert (sheet.start, sheet.tactics) == (Start(), Tactics())


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ({"melee": "Great"}, {"Melee Attack": "+2"}),
        ({"melee": "Great"}, {"MELEE": "great (+2)"}),
        ({"melee": "Poor"}, {"melee": "−2"}),
        ({"melee": "Good-M"}, {"melee": "Good – m"}),
        ({"armor": "Medium Flexible"}, {"armour": "Medium, Flexible"}),
        ({"armor": "Medium Flexible"}, {"armor": "flexible medium"}),
        ({"armor": "Heavy Rigid"}, {"armor": "Heavy Rigid Armour"}),
        ({}, {"armor": "None", "shield": "no", "weapon": "none"}),
        ({"weapon": "Dagger/Knife"}, {"weapon": "Knife"}),
        ({"weapon": "Great Axe"}, {"weapon": "greataxe"}),
        ({"weapon": "Sword", "spare_weapons": ["Sling"]}, {"weapons": "Sword, Sling"}),
        ({"shield": "Light"}, {"shield": "Light Shield"}),
        ({"durability": "Die-Hard"}, {"durability": "die hard"}),
        ({"abilities": ["'Tis but a Scratch"]}, {"Special Abilities": "Tis but a Scratch!"}),
        ({"abilities": ["Fortune's Favorite", "Berserk Rage!"]}, {"abilities": "fortune’s favorite, Berserk Rage"}),
        ({"start": {"wounds": ["Light", "Scratch", "Scratch"]}}, {"start": {"Wounds": "Light Wound, 2 scratches"}}),
        ({"stealth": "Good"}, {"support": {"Stealth": "Good"}}),
    ],
)
def test_an_ordinary_variation_gives_the_same_sheet(clean, typed):
    assert sheet_of(typed) == sheet_of(clean)


def test_a_lasting_minor_bonus_stays_apart_from_the_level():
    sheet = sheet_of({"melee": "Good+M", "attacks": {"knives": "Great-M"}})
    assert (sheet.traits, sheet.weapon_skills) == ({"melee": 1}, {"Knife": 2})
    assert sheet.nudges == {"melee": 1, "knife": -1}


@pytest.mark.parametrize(
    ("knight", "cause"),
    [
        ({"melee": "Grate"}, "Did you mean 'Great'"),
        ({"melee": 8}, "off the ladder"),
        ({"melee": "Great (+1)"}, r"Great is \+2"),
        ({"melee": "Good+1"}, "another level or a modifier"),
        ({"heroism": "Good+M"}, "never rolled"),
        ({"durability": "Great"}, "Unknown Durability level"),
        ({"armor": "Medium"}, "'Medium Flexible' or 'Medium Rigid'"),
        ({"armor": {"ddf": 3}}, "needs a `type`"),
        ({"weapon": "Sord"}, "Did you mean 'Sword'"),
        ({"weapon": "Spear", "shield": "Light"}, "two hands"),
        ({"items": ["Frog's Tongue"], "shield": "Light"}, "two hands"),
        ({"weapon": {"name": "Bite"}}, "needs an `effect_value`"),
        ({"weapon": {"based_on": "Sword", "reload": "move"}}, "with a `range`"),
        ({"weapon": {"based_on": "Sling", "range": "30/20/10"}}, "rising order"),
        ({"weapon": {"based_on": "Sword", "attack": 99}}, "goes up to 8"),
        ({"ddf": 200}, "from -10 to 20"),
        ({"attacks": {"Speer": "Good"}}, "Did you mean 'Spear'"),
        ({"abilities": ["Iron Skin", "iron skin"]}, "twice"),
        ({"cover": "Epic"}, "Poor to Superb"),
        ({"start": {"wounds": ["Serious", "Serious"]}}, "room for 1"),
        ({"start": {"endurance_lost": 7}}, "at most 6 pips"),
        ({"start": {"sanity_lost": 6}}, "at most 5 pips"),
        ({"start": {"fudge_points": 128}}, "from 0 to 30"),
        ({"tactics": "clever"}, "sensible, plain"),
        ({"tactics": {"effects": ["tire x2"]}}, "bought once"),
        ({"tactics": {"effects": ["knock out x3"]}}, "1, 2 or 4"),
        ({"tactics": {"effects": ["stun if moon > 1"]}}, "moon"),
        ({"tactics": {"turn": ["dodg"]}}, "Did you mean 'dodge'"),
        ({"tactics": {"target": "Raidr"}}, "Did you mean 'Raider'"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(knight, cause):
    with pytest.raises(Refusal, match=cause):
        duel_of(knight)


def test_mistakes_of_form_and_of_meaning_are_reported_together_with_their_lines(tmp_path):
    file = tmp_path / "fight.yaml"
    file.write_text("characters:\n  A:\n    melee: Grate\n    armor: Plate\n  B:\n    shield: Tower\n")
    with pytest.raises(Refusal, match=r"(?s)line 3.*Grate.*line 4.*Plate.*line 6.*Tower"):
        load(file)


def test_own_gear_follows_a_change_to_what_it_is_based_on():
    battle = read_battle(
        duel_of(
            {"weapon": "Long Rapier", "armor": "Heavy Rigid"},
            weapons={
                "Long Rapier": {"based_on": "Rapier", "reach": 2},
                "Rapier": {"based_on": "Sword", "attack": "+M"},
            },
            changes={"weapons": {"sword": {"effect value": "Great"}}, "armor": {"Heavy, Rigid": {"ddf": 5}}},
        )
    )
    weapon = battle.sheets[0].weapons[0]
    assert (weapon.name, weapon.effect_value, weapon.attack, weapon.reach) == ("Long Rapier", 2, 1, 2)
    assert "Sword" in weapon.kinds
    assert battle.sheets[0].armor.ddf == battle.armors[-1].ddf == 5
    assert battle.house_rules == {"Sword effect_value": "Great", "Heavy Rigid ddf": "5"}


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"weapons": {"A": "B", "B": "A"}}, "circle"),
        ({"changes": {"weapons": {"Swrd": {"reach": 2}}}}, "Did you mean 'Sword'"),
        ({"changes": {"weapons": {"Sword": "Mace"}}}, "new figures"),
        ({"rules": {"wound_thresholds": {"Standard": [3, 3, 7, 9, 11]}}}, "rising"),
        ({"rules": {"wound_boxes": {"Light": 0}}}, "1 to 4"),
        ({"rules": {"wound_penalties": [1, 2, 3]}}, "from 0 to -4"),
        ({"rules": {"damage_dice": {"Good": "1d100"}}}, "more than 40"),
        ({"rules": {"damage_dice": {"Good": "10d3"}}}, "too many outcomes"),
        ({"rules": {"repeat stun": "no"}}, "repeat_stuns"),
        ({"surprised": "Knave"}, "Unknown side or character"),
        ({"surprise_roll": True}, "who may be caught"),
    ],
)
def test_a_mistake_outside_the_characters_is_refused(more, cause):
    with pytest.raises(Refusal, match=cause):
        duel_of({}, **more)


def test_a_natural_weapon_is_written_inline():
    (bite,) = sheet_of({"natural_weapon": {"name": "Bite", "effect_value": "Good"}}).weapons
    assert (bite.name, bite.effect_value, bite.natural) == ("Bite", 1, True)


@pytest.mark.parametrize("knight", [{"items": ["Anathema"]}, {"weapon": "anathema"}])
def test_a_magic_weapon_is_both_in_hand_and_among_the_items(knight):
    sheet = sheet_of(knight)
    assert [(weapon.name, weapon.effect_value) for weapon in sheet.weapons] == [("Anathema", 1)]
    assert [ability.entry.name for ability in sheet.abilities] == ["Anathema"]


def test_a_caster_has_its_foci_unless_the_sheet_says_otherwise():
    assert sheet_of({"abilities": ["Mystic Missile"]}).foci == ("wand",)
    assert "without a wand" in duel_of({"abilities": ["Mystic Missile"], "focus": "none"}).warnings[0]


def test_tactics_change_a_preset_and_say_how():
    assert sheet_of({"tactics": "Plain"}).tactics == PLAIN
    tactics = sheet_of({"tactics": {"based_on": "plain", "effects": "stun", "flee at": "Serious Wound"}}).tactics
    assert (tactics.effects, tactics.flee_at, tactics.block) == ("stun", 3, "never")
    assert tactics.label == "plain, effects: stun, flee at: Serious"


def test_own_lists_are_read_line_by_line():
    lists = {
        "effects": ["unconscious", "Hinder ×2", {"buy": "tire", "if": "foe.wound < Serious"}],
        "turn": ["Dodge if me.wound >= Critical"],
    }
    tactics = sheet_of({"tactics": lists}, rules={"unconscious_cost": 3}).tactics
    assert tactics.effects == (Buy("knock out", 3), Buy("hinder", 2), Buy("tire", 0, "foe.wound < Serious"))
    assert tactics.turn == (Step("dodge", "me.wound >= Critical"),)


def test_every_house_rule_can_be_written():
    assert list(RULES.rules) == [field.name for field in fields(HouseRules)]


def test_a_table_changes_only_in_the_rows_named():
    battle = read_battle(duel_of({}, rules={"wound_boxes": {"scratch": 2}, "damage dice": {"Good": "2d4+1"}}))
    assert battle.rules.wound_boxes == (2, 1, 1, 1, 1, 1)
    assert battle.rules.damage_dice[3:6] == ((1, 6, 0), (2, 4, 1), (1, 10, 0))
    assert battle.house_rules == {"wound_boxes": "Scratch 2", "damage_dice": "Good 2d4+1"}


def test_a_day_has_its_rests_and_its_own_surprises():
    day = [{"foes": "Wolf x2", "surprised": "Foes"}, {"foes": "Wolf", "rest": "1 hour 30 min"}]
    battle = read_battle(load({"sides": {"Party": ["Guard"]}, "day": day, "surprised": "Party"}))
    assert [(each.formation.surprised, each.rest_minutes) for each in battle.encounters] == [({1, 2}, 0), ({0}, 90)]


def test_the_what_ifs_change_the_foes_and_the_surprise():
    scenario = load({"sides": {"Party": ["Guard x2"], "Orcs": ["Orc"]}})
    dumb, ruthless, ambush = (read_battle(scenario.changed(w.changes)) for w in read_battle(scenario).what_ifs)
    assert [sheet.tactics.label for sheet in dumb.sheets] == ["sensible", "sensible", "plain"]
    assert ruthless.sheets[2].tactics.finish_off
    assert ambush.encounters[0].formation.surprised == {0, 1}


@pytest.mark.parametrize(
    ("name", "weapons", "armor", "foci"),
    [
        ("Apprentice Wizard", ["Unarmed", "Staff"], None, {"wand", "staff", "bracer"}),
        ("Armored Fighter", ["Sword"], "Medium Rigid", set()),
        ("Inspiring Priest", ["Mace"], "Light Rigid", {"holy symbol", "sanctified weapon"}),
        ("Sly Thief", ["Dagger/Knife", "Throwing Knife"], "Light Flexible", set()),
        ("Spear-Wielding Monk", ["Spear"], None, set()),
        ("Unstoppable Berserker", ["Great Axe"], "Light Flexible", set()),
    ],
)
def test_a_sample_character_has_six_abilities_a_point_of_each_kind_and_its_kit(name, weapons, armor, foci):
    battle = read_battle(load([name, "Bandit"]))
    sheet = battle.sheets[0]
    assert (len(sheet.abilities), sheet.level("experience"), sheet.level("heroism")) == (6, -2, -2)
    assert ([w.name for w in sheet.weapons], sheet.armor and sheet.armor.name, set(sheet.foci)) == (
        weapons,
        armor,
        foci,
    )
    assert "house rule" in battle.footnotes[0]
    assert "not the rulebook: Bandit" in battle.footnotes[1]


def test_no_monster_has_points():
    bestiary = list(data_file("worldwalker", "bestiary"))
    for sheet in read_battle(load({"sides": {"A": bestiary[:1], "B": bestiary[1:]}})).sheets:
        assert not {"experience", "heroism", "teamwork"} & set(sheet.traits)
        assert sheet.start == Start()


@pytest.mark.parametrize(
    ("foes", "label", "distance"),
    [
        (["Orc x2", "Goblin Archer"], "Foes get surprise, up close", 1),
        (["Orc", "Goblin Archer x2"], "Foes get surprise", 6),
        ({"Orc": {"at": [5, 0]}}, "Foes get surprise, from their squares", 6),
    ],
)
def test_surprise_is_tried_where_most_foes_can_strike(foes, label, distance):
    scenario = load({"sides": {"Party": {"Guard": {"count": 1}}, "Foes": foes}, "distance": 6})
    ambush = read_battle(scenario).what_ifs[-1]
    assert (ambush.label, scenario.changed(ambush.changes).distance) == (label, distance)


def test_each_fight_of_a_day_has_its_own_ambush():
    scenario = load({"sides": {"Party": ["Guard"]}, "day": [{"foes": "Goblin Archer"}, {"foes": "Wolf"}]})
    ambushed = scenario.changed(read_battle(scenario).what_ifs[-1].changes)
    assert [each.gap for each in ambushed.formations] == [6, 1]
