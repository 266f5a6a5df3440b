import pytest
from sheets import duel_of

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.abilities.language import condition
from worldwalker_sim.rulesets.worldwalker.model.abilities import Scope
from worldwalker_sim.rulesets.worldwalker.options import OPTIONS
from worldwalker_sim.rulesets.worldwalker.options.requirements import EVERYONE
from worldwalker_sim.rulesets.worldwalker.reading.battle import read_battle
from worldwalker_sim.rulesets.worldwalker.reading.library import POWERS, Library

KNIGHT = {"melee": "Great", "weapon": "Sword", "shield": "Heavy", "armor": "Light Rigid", "tactics": "plain"}


def tried(kind, name, knight=KNIGHT, **more):
    """The option, and the battles without it and with it."""
    scenario = duel_of(knight, **more)
    (option,) = OPTIONS.of_kind(kind, scenario, "Knight", [name])
    where = option.setting.scenario if option.setting else scenario
    return option, read_battle(where.changed(option.without)), read_battle(where.changed(option.edits))


def names(sheet):
    return [ability.entry.name for ability in sheet.abilities]


@pytest.mark.parametrize("kind", OPTIONS.kinds)
def test_every_option_gives_a_legal_fight_that_differs(kind):
    scenario = duel_of(KNIGHT)
    for option in OPTIONS.of_kind(kind, scenario, "Knight"):
        if option.not_applicable or option.note.endswith(" now"):
            continue
        for setting in (option.setting, *option.also.values()):
            where = setting.scenario if setting else scenario
            assert read_battle(where.changed(option.edits)) != read_battle(where), option.name


def test_the_settings_file_names_only_what_exists():
    file, catalogue = data_file("worldwalker", "settings"), Library(duel_of({})).catalogue
    known = {name for kind in POWERS for name in catalogue.entries(kind)}
    assert set(file["like"]) - known == set()
    lists = [*file["cues"].values(), *(row.get("with", []) for row in file["like"].values())]
    lists += [needs for kind in file["elsewhere"].values() for needs in kind]
    for need in {need for needs in lists for need in needs} - set(file["settings"]):
        condition(need, Scope(EVERYONE))


def test_a_two_handed_weapon_drops_the_shield_and_says_so():
    option, _, after = tried("weapons", "greatsword")
    assert (option.note, after.sheets[0].weapons[0].name, after.sheets[0].shield) == (
        "shield dropped",
        "Great Sword",
        None,
    )
    edits, note = OPTIONS.made_legal(
        duel_of(KNIGHT), {"characters.Knight.weapon": "Spear", "characters.Knight.shield": "Light"}
    )
    assert (note, read_battle(duel_of(KNIGHT).changed(edits)).sheets[0].shield) == ("shield dropped", None)


def test_what_is_in_use_is_no_edit():
    assert [tried(kind, name)[0].edits for kind, name in [("weapons", "Sword"), ("shields", "Heavy Shield")]] == [
        {},
        {},
    ]


def test_armor_is_also_tried_against_foes_who_stun_and_tire():
    option, _, _ = tried("armor", "Heavy Rigid")
    foes = {key: read_battle(setting.scenario).sheets[1].tactics.effects for key, setting in option.also.items()}
    assert foes == {"stun": "stun", "tire": "tire"}


def test_an_ability_is_always_with_against_without():
    _, before, after = tried("abilities", "Iron Skin", KNIGHT | {"abilities": ["iron skin", "Brute Force"]})
    assert (names(before.sheets[0]), names(after.sheets[0])) == (["Brute Force"], ["Iron Skin", "Brute Force"])


def test_an_ability_gets_its_setting_on_both_sides_of_the_comparison():
    option, before, after = tried("abilities", "Archer")
    assert "with a bow" in option.setting.name
    assert before.sheets[0].weapons == after.sheets[0].weapons
    assert (before.sheets[0].weapons[0].name, before.encounters[0].formation.distance) == ("Longbow", 30)


def test_a_fight_that_already_suits_is_left_alone():
    option, _, _ = tried("abilities", "Evil Eye", {"magic": "Great", "deception": "Great"})
    assert option.setting is None


def test_a_team_ability_gets_an_ally_and_twice_the_foes():
    _, before, _ = tried("abilities", "Double-Team")
    assert [member.name for member in before.members] == ["Knight", "Comrade", "Raider 1", "Raider 2"]


def test_an_ability_that_spends_gets_its_point_and_a_day():
    option, before, _ = tried("abilities", "Heroic Blow")
    assert (before.sheets[0].level("heroism"), before.sheets[0].tactics.label) == (-2, "sensible")
    assert len(read_battle(option.also["day"].scenario).encounters) == 3


def test_what_no_fight_can_price_is_not_applicable():
    assert tried("abilities", "Junk Dealer")[0].not_applicable.startswith("no combat effect")
    assert "breakable" in tried("strategies", "sunder")[0].not_applicable


def test_advancement_has_the_books_eight_steps():
    options = OPTIONS.of_kind("advancement", duel_of({"melee": "Good"}), "Knight")[:8]
    assert [option.cost for option in options] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert [options[n].name for n in (0, 3, 6, 7)] == [
        "Melee Good, 1 specific XP",
        "Melee Good+M",
        "Melee Good+M, 3 specific XP",
        "Melee Great",
    ]


def test_a_changed_ruling_is_compared_with_the_default():
    _, before, after = tried("rules", "penalties", rules={"penalties": "add"})
    assert (before.rules.penalties, after.rules.penalties) == ("add", "pair")


def test_a_ladder_step_moves_every_attack_trait_until_the_main_one_runs_out():
    scenario = duel_of({"melee": "Good+M", "attacks": {"Knife": "Superb"}, "weapon": "Knife"})
    sheet = read_battle(scenario.changed(OPTIONS.stepped(scenario, "Knight", 2))).sheets[0]
    assert (sheet.traits, sheet.nudges, sheet.weapon_skills) == ({"melee": 3, "ranged": 2}, {"melee": 1}, {"Knife": 5})
    assert OPTIONS.stepped(scenario, "Knight", 5) is None


@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("Knight.melee", 11),
        ("Knight.weapon", 18),
        ("Knight.armor", 7),
        ("Knight.tactics.block", 4),
        ("rules.filled_box", 3),
    ],
)
def test_every_value_of_a_scale_can_be_set(path, count):
    scenario = duel_of({})
    values = OPTIONS.scale(scenario, scenario.path(path)).values
    assert len({repr(read_battle(scenario.changed({path: value}))) for value in values}) == count


def test_an_unknown_option_gets_the_nearest():
    with pytest.raises(Refusal, match="Did you mean 'Mace'"):
        tried("weapons", "Mase")


@pytest.mark.parametrize("opponent", OPTIONS.panel.opponents)
def test_the_panel_is_a_fair_match_for_its_hero(opponent):
    from worldwalker_sim.api.fights import duel

    fight = load({"characters": OPTIONS.panel.characters, "sides": {"Us": ["Hero"], "Them": [opponent]}})
    assert 0.3 < duel(fight, fights=2000, workers=1).sides[0]["win"] < 0.7


def test_a_companion_is_there_only_with_the_ability():
    _, before, after = tried("abilities", "Animal Companion")
    assert [[member.name for member in battle.members] for battle in (before, after)] == [
        ["Knight", "Raider"],
        ["Knight", "Companion", "Raider"],
    ]
    _, before, after = tried("abilities", "Animal Companion", sides={"Us": ["Knight", "Wolf"], "Them": ["Raider"]})
    assert [len(battle.members) for battle in (before, after)] == [2, 3]


def test_foes_can_be_set_on_the_ally():
    assert tried("abilities", "Healing Touch")[1].sheets[-1].tactics.target == "Comrade"


def test_a_species_is_chosen_only_if_the_foe_has_one():
    labels = [
        tried("abilities", "Attractive", raider=foe)[2].sheets[0].abilities[-1].label
        for foe in ({}, {"species": "elf"})
    ]
    assert labels == ["Attractive", "Attractive (elf)"]
