"""Staged fights: the attack roll, and everything that Effect Points buy."""

import pytest
from staging import DUMMY, SWORD, Stage, doing


def buying(*effects, **sheet):
    return {"weapon": "Sword", **sheet, "tactics": {"based_on": "plain", "effects": list(effects)}}


@pytest.mark.parametrize(
    ("attack", "evasion", "wounds"), [(0, 0, ["Serious"]), (0, 1, []), (-2, -4, ["Serious"]), (-3, -4, [])]
)
def test_ties_hit_and_poor_is_the_floor(attack, evasion, wounds):
    fight = Stage(Ann=SWORD, Bob=DUMMY).turn("Ann", {"attack": attack, "evasion": evasion})
    assert fight.wounds("Bob") == wounds  # 4 on the die, +1 against the unarmored


def test_example_one():
    fight = Stage({"rules": {"weapon_bonus": False}}, Fred=buying("daze", "topple"), Foe={"fortitude": "Good", **DUMMY})
    fight.turn("Fred", {"attack": 3, "damage": 6})
    assert (fight.wounds("Foe"), fight.get("Foe", "knocked"), fight.get("Foe", "prone")) == (["Critical"], 1, 1)


def test_example_two():
    fight = Stage({"distance": 25}, Fred=buying("scoot", "root x2", weapon="Longbow"), Rogue=DUMMY)
    fight.turn("Fred", {"attack": 2}).turn("Rogue")
    assert (fight.gap("Fred", "Rogue"), fight.wounds("Rogue")) == (26, [])
    assert fight.turn("Rogue").gap("Fred", "Rogue") == 16


def test_example_three():
    fred = {"weapon": "Great Axe", "abilities": ["Berserk Rage!"], "tactics": doing("Berserk Rage!", "attack")}
    fight = Stage(Fred=fred, Foe={"durability": "Tough", **DUMMY}).turn("Fred", {"attack": 4, "damage": 7})
    assert (fight.wounds("Foe"), fight.winner) == (["Near Death"], "Fred")


def test_the_tracks_penalties_add_up():
    ann = {**SWORD, "start": {"wounds": ["Critical"], "endurance_lost": 4}}
    assert Stage(Ann=ann, Bob=DUMMY).turn("Ann", {"attack": 2}).wounds("Bob") == []
    assert Stage(Ann=ann, Bob=DUMMY).turn("Ann", {"attack": 3}).wounds("Bob") == ["Serious"]


def test_armor_and_shield_come_off_damage_but_a_flail_ignores_the_shield():
    bob = {"armor": "Light Rigid", "shield": "Heavy", **DUMMY}
    for weapon, wounds in (("Club", ["Scratch"]), ("Flail", ["Light"])):
        assert Stage(Ann={**DUMMY, "weapon": weapon}, Bob=bob).turn("Ann", {"damage": 5}).wounds("Bob") == wounds


def test_scale_adds_to_ddf():
    assert Stage(Ann=SWORD, Bob={"scale": 3, **DUMMY}).turn("Ann").wounds("Bob") == ["Scratch"]


@pytest.mark.parametrize(("attack", "stunned"), [(2, False), (3, True)])
def test_boosts_overcome_resistance(attack, stunned):
    # Good against Great Fortitude and +1 Resist takes two boosts, besides the two points of the stun.
    bob = {"fortitude": "Great", "armor": "Medium Flexible", **DUMMY}
    assert (
        Stage(Ann=buying("stun"), Bob=bob).turn("Ann", {"attack": attack, "evasion": 0}).get("Bob", "knocked") == 2
    ) is stunned


def test_a_stun_takes_one_turn():
    fight = Stage(Ann=buying("stun"), Bob=SWORD).turn("Ann", {"attack": 1})
    assert (fight.turn("Bob").wounds("Ann"), fight.turn("Bob").wounds("Ann")) == ([], ["Serious"])


def test_without_repeat_stuns_the_second_is_a_daze():
    fight = Stage({"rules": {"repeat_stuns": False}}, Ann=buying("stun"), Bob=SWORD)
    assert fight.turn("Ann", {"attack": 1}).turn("Bob").turn("Ann", {"attack": 1}).get("Bob", "knocked") == 1


def test_the_dazed_have_one_action_and_no_points():
    bob = {"weapon": "Sword", "heroism": "Good", "tactics": {"effects": "damage", "block": "never"}}
    fight = Stage({"distance": 2}, Ann=buying("daze", weapon="Spear"), Bob=bob).turn("Ann").turn("Bob")
    assert (fight.wounds("Ann"), fight.left("Bob", "hero")) == ([], 4)


def test_the_unconscious_have_no_evasion():
    fight = Stage(Ann=buying("unconscious"), Bob={"evasion": "Good", **DUMMY}).turn("Ann", {"attack": 4})
    assert fight.turn("Ann", {"attack": -2}).wounds("Bob") == ["Serious"]


def test_hinder_lasts_a_turn():
    fight = Stage(Ann=buying("hinder x3"), Bob=SWORD).turn("Ann", {"attack": 2})
    assert (fight.turn("Bob", {"attack": 1}).wounds("Ann"), fight.turn("Bob").wounds("Ann")) == ([], ["Serious"])


def test_tire_ends_in_collapse():
    fight = Stage(Ann=buying("tire"), Bob={"start": {"endurance_lost": 4}, **DUMMY})
    assert (fight.turn("Ann", {"attack": -1}).winner, fight.turn("Ann", {"attack": -2}).winner) == (None, "Ann")


def test_prone_hampers_attack_and_evasion_until_it_stands():
    fight = Stage(Ann=SWORD, Bob={**SWORD, "start": {"prone": True}, "durability": "Superhuman"})
    assert fight.turn("Ann", {"attack": -1}).wounds("Bob") == ["Scratch"]
    assert (fight.turn("Bob").get("Bob", "prone"), fight.wounds("Ann")) == (0, ["Serious"])


def test_a_dropped_weapon_is_snatched_up():
    fight = Stage(Ann=buying("disarm"), Bob=SWORD).turn("Ann", {"attack": 1})
    assert fight.turn("Bob", {"damage": 8}).wounds("Ann") == ["Incapacitated"]


def test_a_taken_weapon_is_gone_and_a_spare_is_drawn():
    fight = Stage(Ann=buying("disarm x3"), Bob={**SWORD, "spare_weapons": ["Club"]}).turn("Ann", {"attack": 2})
    assert "with Club" in fight.turn("Bob").told
    assert "with Unarmed" in fight.turn("Ann", {"attack": 2}).turn("Bob").told


def test_four_points_knock_a_shield_away():
    fight = Stage(Ann=buying("disarm x4"), Bob={**SWORD, "shield": "Heavy"}).turn("Ann", {"attack": 3, "evasion": 0})
    assert fight.turn("Ann").wounds("Bob") == ["Serious"]


def test_a_grab_costs_the_victim_a_level_and_the_holder_nothing():
    fight = Stage(Ann={**buying(), "tactics": {"based_on": "plain", "effects": "grab"}}, Bob=SWORD).turn("Ann")
    assert fight.turn("Bob").wounds("Ann") == []
    assert fight.turn("Ann", {"attack": -1}).wounds("Bob") == ["Serious"]


def test_escape_and_a_stun_each_end_a_grab():
    for answer, attack in (("escape", 1), ("stun", 2)):
        fight = Stage(Ann=buying("grab"), Bob=buying(answer)).turn("Ann").turn("Bob", {"attack": attack})
        assert fight.get("Bob", "holders") == 0


@pytest.mark.parametrize(("points", "squares"), [(1, 1), (2, 2), (3, 4), (4, 8)])
def test_scoot_doubles(points, squares):
    fight = Stage(Ann=buying(f"scoot x{points}"), Bob=DUMMY).turn("Ann", {"attack": points - 1})
    assert fight.gap("Ann", "Bob") == 1 + squares


def test_root_halves_speed_rounding_down():
    fight = Stage({"distance": 15}, Ann=buying("root", weapon="Longbow"), Bob=DUMMY).turn("Ann").turn("Bob")
    assert fight.gap("Ann", "Bob") == 15 - 2 - 2


def test_sunder_breaks_what_has_figures():
    bob = {**DUMMY, "shield": {"based_on": "Heavy", "breakable": {"ddf": 2, "breaks_at": 6}}}
    fight = Stage(Ann=buying("sunder"), Bob=bob)
    assert fight.turn("Ann", {"sunder": 7, "evasion": 0}).get("Bob", "shield") == 1
    assert (fight.turn("Ann", {"sunder": 3, "evasion": 0}).get("Bob", "shield"), fight.wounds("Bob")) == (0, [])


@pytest.mark.parametrize(("dice", "lands"), [(-1, 1), (-2, 0)])
def test_effects_can_be_rolled(dice, lands):
    fight = Stage({"rules": {"rolled_effects": True}}, Ann=buying("topple"), Bob=DUMMY)
    assert fight.turn("Ann", {"effect": dice}).get("Bob", "prone") == lands


def blocker(block, **sheet):
    return {"weapon": "Sword", "durability": "Superhuman", **sheet, "tactics": {"based_on": "plain", "block": block}}


@pytest.mark.parametrize(("block", "wounds"), [(0, []), (-1, ["Scratch"])])
def test_the_blocker_wins_ties(block, wounds):
    fight = Stage(Ann=SWORD, Bob=blocker("cheap", shield="Heavy")).turn("Ann", {"attack": 1, "block": block})
    assert fight.wounds("Bob") == wounds


def test_a_shield_blocks_once_with_the_move_and_leaves_the_attack():
    fight = (
        Stage(Ann=SWORD, Bob=blocker("cheap", shield="Light")).turn("Ann", {"evasion": 0}).turn("Ann", {"evasion": 0})
    )
    assert (fight.used("Bob", "Block"), fight.turn("Bob").wounds("Ann")) == (1, ["Serious"])


def test_a_block_without_a_shield_costs_the_next_attack():
    fight = Stage(Ann=SWORD, Bob=blocker("always")).turn("Ann")
    assert (fight.wounds("Bob"), fight.turn("Bob").wounds("Ann")) == ([], [])


@pytest.mark.parametrize("weapon", ["Flail", "Shortbow"])
def test_no_cheap_block_of_a_flail_or_an_arrow(weapon):
    assert (
        Stage(Ann={**DUMMY, "weapon": weapon}, Bob=blocker("cheap", shield="Heavy"))
        .turn("Ann", {"attack": 2})
        .used("Bob", "Block")
        == 0
    )


def test_saved_reactions_need_an_action_left_over():
    fight = Stage({"rules": {"reactions": "saved"}}, Ann=SWORD, Bob=blocker("cheap", shield="Light"))
    assert fight.turn("Ann", {"evasion": 0}).used("Bob", "Block") == 0
    assert fight.turn("Bob", {"attack": -4}).turn("Ann", {"evasion": 0}).used("Bob", "Block") == 1


@pytest.mark.parametrize(("dice", "wounds"), [(1, []), (0, ["Serious"])])
def test_a_shaken_mind_may_lose_its_turn(dice, wounds):
    fight = Stage(Ann={**SWORD, "start": {"sanity_lost": 3}}, Bob=DUMMY).turn("Ann", {"sanity": dice})
    assert fight.wounds("Bob") == wounds
