"""Staged fights for the abilities of position and speed. Fair Speed is five squares."""

import pytest
from entries import fires, holds_back
from lineups import AT_CY, dealt, having, hurt, lineup
from on_maps import staged
from staging import doing

WATCHFUL = having("Opportunity Attack", use="always", start={"experience_points": 1})
ROOTED, SLOWED = 2, 1


def away(squares):
    return {"at": (squares, 0)}


def crowding(melee=0, bob=None, **more):
    """Ann steps in with a club, which is 1d6, and does nothing else."""
    ann = having("Close the Gap", weapon="Club", tactics={"turn": ["Close the Gap", "wait"]})
    return lineup(Ann=ann, Bob=bob or {}, **more).turn("Ann", {"Ann melee": melee})


@fires("Close the Gap")
def test_inside_the_guard_a_short_weapon_gains_and_a_long_one_loses():
    fight = lineup(Ann=having("Close the Gap", weapon="Club")).turn("Ann").turn("Bob", {"Bob attack": 2})
    assert (fight.gap("Ann", "Bob"), dealt(fight)[0]) == (0, 3 + 1)
    assert "-M Close the Gap" in fight.told


@fires("Close the Gap")
def test_a_crowded_foe_with_a_short_weapon_loses_nothing():
    assert dealt(crowding(bob={"weapon": "Club"}).turn("Bob")) == [3]


@fires("Close the Gap")
@pytest.mark.parametrize("bob", [AT_CY, {"tactics": doing("move away")}], ids=["attacks another", "moves off"])
def test_turning_away_draws_a_free_attack(bob):
    fight = crowding(bob=bob, Cy={}).turn("Bob", {"Ann attack": 1, "Bob evasion": 0})
    assert fight.wounds("Bob") == ["Light"]


@holds_back("Close the Gap")
@pytest.mark.parametrize(("melee", "bob"), [(-1, {}), (-1, {"melee": "Terrible"})], ids=["beaten", "short of Fair"])
def test_a_failed_roll_leaves_the_gap(melee, bob):
    assert crowding(melee, bob).gap("Ann", "Bob") == 1


@holds_back("Close the Gap")
def test_three_squares_are_too_many_to_close():
    ann = having("Close the Gap", tactics={"turn": ["Close the Gap", "wait"]})
    assert lineup(Ann=ann, Bob=away(3)).turn("Ann").gap("Ann", "Bob") == 3


def leaping(squares, rooted):
    return lineup(Ann=having("Flying Leap"), Bob=away(squares)).set("Ann", rooted=rooted).turn("Ann")


@fires("Flying Leap")
def test_a_leap_is_full_speed_even_when_slowed():
    fight = leaping(6, SLOWED)
    assert (dealt(fight), fight.get("Ann", "endurance")) == ([4], 1)


@holds_back("Flying Leap")
@pytest.mark.parametrize(("rooted", "gap"), [(0, 1), (ROOTED, 6)], ids=["a walk will do", "it cannot move"])
def test_no_pip_is_spent_on_a_useless_leap(rooted, gap):
    fight = leaping(6, rooted)
    assert (fight.gap("Ann", "Bob"), fight.get("Ann", "endurance")) == (gap, 0)


@fires("Hit and Run")
def test_a_hit_and_then_a_full_move_that_draws_no_attack():
    fight = lineup(Ann=having("Hit and Run", use="always"), Bob=WATCHFUL).turn("Ann")
    assert (dealt(fight), fight.gap("Ann", "Bob"), fight.get("Ann", "endurance")) == ([4], 6, 1)


@fires("Hit and Run")
def test_it_is_chosen_against_a_foe_who_cannot_follow():
    assert lineup(Ann=having("Hit and Run", speed="Superb"), Bob={"speed": "Poor"}).turn("Ann").gap("Ann", "Bob") == 9


@holds_back("Hit and Run")
def test_nobody_runs_from_a_foe_who_is_as_quick():
    fight = lineup(Ann=having("Hit and Run")).turn("Ann")
    assert (dealt(fight), fight.gap("Ann", "Bob"), fight.get("Ann", "endurance")) == ([4], 1, 0)


def skirmishing(squares):
    ann = having("Skirmisher", use="never")
    return lineup(Ann=ann, Bob=away(1 + squares) | {"durability": "Superhuman"}).turn("Ann")


@fires("Skirmisher")
def test_two_squares_give_a_bonus_for_this_turn_and_the_next():
    assert dealt(skirmishing(2).turn("Ann").turn("Ann")) == [4 + 1, 4 + 1, 4]


@fires("Skirmisher")
def test_a_skirmisher_circles_its_foe():
    fight = lineup(Ann=having("Skirmisher")).turn("Ann")
    assert (dealt(fight), fight.square("Ann")) == ([4 + 1], (2, 0))


@holds_back("Skirmisher")
def test_one_square_is_no_skirmish():
    assert dealt(skirmishing(1)) == [4]


@fires("Slippery Tread")
def test_a_step_after_the_first_blow_denies_the_second():
    fight = lineup(Ann=having("Slippery Tread"), Bob=having("Storm of Blows", use="always")).turn("Bob")
    assert (dealt(fight), fight.gap("Ann", "Bob")) == ([4], 2)


@fires("Slippery Tread")
def test_a_miss_allows_the_step_too():
    assert lineup(Ann=having("Slippery Tread", use="always")).turn("Bob", {"Bob attack": -1}).gap("Ann", "Bob") == 2


@holds_back("Slippery Tread")
def test_a_shot_allows_no_step():
    fight = lineup(Ann=having("Slippery Tread", use="always"), Bob={"weapon": "Sling"}).turn("Bob")
    assert (dealt(fight), fight.square("Ann")) == ([3], (0, 0))


def sneaking(stealth):
    return lineup(Ann=having("Sneaky", use="always", stealth=stealth)).turn("Ann")


@fires("Sneaky")
def test_great_stealth_slips_round_and_still_attacks():
    fight = sneaking("Great")
    assert (fight.square("Ann"), dealt(fight)) == ((2, 0), [4])


@holds_back("Sneaky")
def test_beating_perception_is_not_enough_without_reaching_great():
    assert sneaking("Good").square("Ann") == (0, 0)


@fires("Stick and Move")
def test_the_wounded_attacks_and_changes_places_with_the_fresh():
    fight = lineup(Ann=having("Stick and Move", **hurt("Serious")), Di={}).turn("Ann", {"Ann attack": 1})
    assert (dealt(fight), fight.square("Ann"), fight.square("Di")) == ([4], (-1, 0), (0, 0))


@holds_back("Stick and Move")
def test_the_ally_must_be_adjacent():
    fight = lineup(Ann=having("Stick and Move", use="always"), Di=away(-2)).turn("Ann")
    assert (dealt(fight), fight.square("Ann")) == ([4], (0, 0))


@fires("Surge of Movement")
def test_a_surge_comes_on_top_of_the_move():
    fight = lineup(Ann=having("Surge of Movement"), Bob=away(11)).turn("Ann")
    assert (dealt(fight), fight.get("Ann", "endurance")) == ([4], 1)


@fires("Tread the Many-Angled Path")
def test_a_teleport_of_ten_squares_draws_no_attack():
    fight = lineup(Ann=having("Tread the Many-Angled Path"), Bob=WATCHFUL | away(11)).turn("Ann")
    assert (fight.gap("Ann", "Bob"), fight.wounds("Ann"), fight.get("Ann", "sanity")) == (1, [], 1)
    assert "Ann attacks" in fight.told


@holds_back("Surge of Movement", "Tread the Many-Angled Path")
@pytest.mark.parametrize("name", ["Surge of Movement", "Tread the Many-Angled Path"])
def test_no_pip_is_spent_where_a_walk_will_do(name):
    fight = lineup(Ann=having(name), Bob=away(6)).turn("Ann")
    assert (dealt(fight), fight.get("Ann", "endurance"), fight.get("Ann", "sanity")) == ([4], 0, 0)


def misty(squares):
    return lineup(Ann=having("Vanish into Mist", use="never"), Bob=away(1 + squares)).turn("Ann", {"Ann attack": -1})


@fires("Vanish into Mist")
def test_three_squares_give_fair_concealment_until_the_next_turn_ends():
    fight = misty(3).turn("Bob", {"concealment": -1}).turn("Bob", {"concealment": 0, "damage": 1})
    assert dealt(fight) == [1]
    assert "Bob concealment" not in fight.turn("Ann").turn("Bob").dice.rolled


@holds_back("Vanish into Mist")
def test_two_squares_give_no_concealment():
    assert "Bob concealment" not in misty(2).turn("Bob").dice.rolled


def pushed(drawing, ability, **dice):
    ann, bob = {"tactics": doing("push")}, {"abilities": [ability]}
    return staged(drawing, Ann=ann, Bob=bob).turn("Ann", {"Ann athletics": 1, **dice})


@fires("Cat's Blood")
def test_cats_blood_halves_a_fall():
    fight = pushed("AB__", "Cat's Blood", **{"fall damage": 7})
    assert (fight.wounds("Bob"), fight.get("Bob", "prone")) == (["Light"], 0)


@holds_back("Cat's Blood")
def test_it_does_not_halve_a_blow():
    assert dealt(lineup(Ann=having("Cat's Blood")).turn("Bob")) == [4]


@fires("Lizard's Tread")
def test_lizards_tread_crosses_a_pit():
    assert staged("A___.B", Ann={"abilities": ["Lizard's Tread"]}).turn("Ann").square("Ann") == (4, 0)
    assert staged("A___.B").turn("Ann").square("Ann") == (0, 0)


@holds_back("Lizard's Tread")
def test_it_does_not_pass_through_a_wall():
    assert staged("A.#.B", Ann={"abilities": ["Lizard's Tread"]}).turn("Ann").square("Ann") == (0, 0)
