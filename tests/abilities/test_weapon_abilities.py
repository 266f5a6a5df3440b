"""Staged fights for the abilities that make one attack better.

The dice for Mediocre to Superb Effect Value are 1d4, 1d6, 1d8, 1d10 and 1d12. Unscripted, they show 2, 3, 4, 5 and 6.
"""

import pytest
from entries import fires, holds_back
from lineups import dealt, having, lineup, next_encounter, wound

FAR = {"at": (8, 0)}
FISTS = {"weapon": "Unarmed"}


def points(**pools):
    return {"start": {f"{pool}_points": count for pool, count in pools.items()}}


def unaware(fight):
    return fight.set("Bob", unaware=1)


@fires("Assassin")
def test_an_assassin_plans_the_blow():
    fight = unaware(lineup(Ann=having("Assassin", **points(planning=1)))).turn("Ann")
    # Good against the fixed value of Poor is a margin of 3, on a d10.
    assert (dealt(fight), fight.left("Ann", "planning")) == ([5 + 3], 0)


@holds_back("Assassin")
def test_a_plan_is_no_use_against_a_foe_who_is_ready():
    fight = lineup(Ann=having("Assassin", **points(planning=1))).turn("Ann")
    assert (dealt(fight), fight.left("Ann", "planning")) == ([4], 1)


@fires("Attune to Weapon")
def test_an_attuned_mace_rolls_a_d10():
    assert dealt(lineup(Ann=having("Attune to Weapon (Mace)")).turn("Ann", {"damage": 10})) == [10]


@fires("Weapon Specialist")
def test_a_specialist_has_one_more_effect_point_with_any_axe():
    assert dealt(lineup(Ann=having("Weapon Specialist (Ax)", weapon="Great Axe")).turn("Ann")) == [5 + 1]


@holds_back("Attune to Weapon", "Weapon Specialist")
@pytest.mark.parametrize("name", ["Attune to Weapon (Spear)", "Weapon Specialist (Ax)"])
def test_another_kind_of_weapon_gains_nothing(name):
    assert dealt(lineup(Ann=having(name)).turn("Ann")) == [4]


@fires("Backstab")
def test_a_backstab_on_the_unaware():
    # Great against the fixed value of Poor.
    assert dealt(unaware(lineup(Ann=having("Backstab"))).turn("Ann")) == [4 + 4]


@fires("Backstab")
def test_a_teammate_distracts_and_a_hero_point_does_the_most():
    fight = lineup(teamwork=1, Ann=having("Backstab", **points(hero=1)), Cy={"at": (-3, 0)}).turn("Ann")
    assert (dealt(fight), fight.left("Ann", "teamwork"), fight.left("Ann", "hero")) == ([8 + 2], 0, 0)


@holds_back("Backstab")
def test_no_backstab_from_the_front():
    ann = having("Backstab", use="always", tactics={"points": "thrifty"}, **points(hero=1))
    fight = lineup(Ann=ann, Cy={"at": (-3, 0)}).turn("Ann")
    assert (dealt(fight), fight.left("Ann", "hero")) == ([4], 1)


def branding():
    return lineup(Ann=having("Brand the Wicked"), Cy={"at": (3, 0), "weapon": "Staff"})


@fires("Brand the Wicked")
def test_a_brand_helps_only_the_next_attack():
    fight = branding().turn("Ann", {"damage": 1}).turn("Cy", {"damage": 1}).turn("Cy", {"damage": 1})
    assert dealt(fight) == [1, 1 + 1, 1]


@holds_back("Brand the Wicked")
def test_a_miss_leaves_no_brand():
    assert dealt(branding().turn("Ann", {"Ann attack": -1}).turn("Cy")) == [3]


def toppled(**bob):
    ann = having("Break Their Balance", tactics={"effects": "topple"})
    return lineup(Ann=ann, Bob=bob).turn("Ann").get("Bob", "prone")


@fires("Break Their Balance")
def test_an_athlete_cannot_keep_its_feet():
    assert toppled(athletics="Superb", acrobatics="Superb")


@holds_back("Break Their Balance")
def test_fortitude_still_resists():
    assert not toppled(fortitude="Great")


@fires("Brute Force")
def test_brute_force_adds_to_melee_damage():
    assert dealt(lineup(Ann=having("Brute Force")).turn("Ann")) == [4 + 1]


@fires("Brute Force")
@pytest.mark.parametrize(("fortitude", "held"), [("Good", True), ("Great", False)])
def test_brute_force_is_one_level_in_a_grab(fortitude, held):
    fight = lineup(Ann=having("Brute Force", tactics={"effects": "grab"}), Bob={"fortitude": fortitude}).turn("Ann")
    assert bool(fight.get("Bob", "holders")) is held


@holds_back("Brute Force")
def test_brute_force_adds_nothing_to_a_sling():
    assert dealt(lineup(Ann=having("Brute Force", weapon="Sling"), Bob=FAR).turn("Ann")) == [3]


def from_two_squares(**ann):
    standing_still = having("Candle Punch", tactics={"turn": ["attack", "wait"]}, **ann)
    return dealt(lineup(Ann=standing_still, Bob={"at": (2, 0)}).turn("Ann"))


@fires("Candle Punch")
def test_a_candle_punch_reaches_two_squares():
    assert from_two_squares(**FISTS) == [2]


@holds_back("Candle Punch")
def test_a_mace_reaches_no_further():
    assert from_two_squares() == []


def hunting(species):
    ann = having("Chosen Prey (Orcs)", tactics={"points": "thrifty"}, **points(experience=1))
    return lineup(Ann=ann, Bob={"species": species}).turn("Ann")


@fires("Chosen Prey")
def test_a_hit_on_the_prey_rolls_a_larger_die():
    fight = hunting("orc")
    assert (dealt(fight), fight.left("Ann", "experience")) == ([5], 0)


@holds_back("Chosen Prey")
def test_another_species_is_not_prey():
    fight = hunting("elf")
    assert (dealt(fight), fight.left("Ann", "experience")) == ([4], 1)


@pytest.mark.parametrize(("held", "left"), [(3, 2), (2, 2)])
def test_a_hunter_puts_by_two_of_five_points_for_the_second_fight(held, left):
    ann = having("Chosen Prey (Orcs)", experience="Great", tactics={"points": "thrifty"}, **points(experience=held))
    fight = lineup(rest="1 hour", Ann=ann, Bob={"species": "orc"}).turn("Ann")
    assert fight.left("Ann", "experience") == left


def feint(deception):
    ann = having("Deceptive Strike", use="always", **points(experience=1))
    return lineup(Ann=ann).turn("Ann", {"Ann deception": deception})


@fires("Deceptive Strike")
def test_a_feint_adds_one_and_its_margin():
    fight = feint(2)
    assert (dealt(fight), fight.left("Ann", "experience")) == ([4 + 3], 0)


@holds_back("Deceptive Strike")
def test_a_failed_feint_loses_the_attack_and_the_point():
    fight = feint(-1)
    assert (dealt(fight), fight.left("Ann", "experience")) == ([], 0)


def focusing():
    return lineup(Ann=having("Focused Blow", use="foe.wound == Unhurt and not me.prone")).turn("Ann")


@fires("Focused Blow")
def test_a_focused_blow_comes_next_turn_and_once():
    fight = focusing()
    assert dealt(fight) == []
    assert dealt(fight.turn("Ann").turn("Ann", {"Bob evasion": 1})) == [5 + 1, 4]


@holds_back("Focused Blow")
def test_a_focus_that_is_not_used_is_lost():
    fight = focusing().set("Ann", unaware=1).turn("Ann").set("Ann", unaware=0)
    assert dealt(wound(fight, "Bob", "Scratch").turn("Ann")) == [4]


@fires("Focused Blow")
@pytest.mark.parametrize(("weapon", "uses"), [("Crossbow", 1), ("Longbow", 0)])
def test_only_a_slow_shot_is_worth_a_turn_of_aiming(weapon, uses):
    fight = lineup(Ann=having("Focused Blow", weapon=weapon), Bob={"at": (20, 0), "armor": "Light Rigid"})
    assert fight.turn("Ann").used("Ann", "Focused Blow") == uses


def aimed_at(name, use="always", **bob):
    fight = lineup(Ann=having(name, use=use, **points(experience=1)), Bob=bob)
    return fight.turn("Ann", {"Ann attack": 0, "Bob evasion": 0, "damage": 8})


@fires("Giant Slayer")
def test_half_of_a_scale_of_five_is_two():
    fight = aimed_at("Giant Slayer", use=None, scale=5)
    assert (dealt(fight), fight.left("Ann", "experience")) == ([8 - 3], 0)


@fires("Pierce the Weak Point")
def test_a_weak_point_halves_worn_armor_alone():
    # The shield's +M and the armor's -1 leave -M on dice that are held to 0.
    fight = aimed_at("Pierce the Weak Point", use=None, armor="Medium Rigid", shield="Heavy")
    assert (dealt(fight), fight.left("Ann", "experience")) == ([8 - 2 - 1], 0)


@holds_back("Giant Slayer", "Pierce the Weak Point")
@pytest.mark.parametrize("name", ["Giant Slayer", "Pierce the Weak Point"])
def test_a_tough_hide_is_neither_scale_nor_armor(name):
    fight = aimed_at(name, ddf=4)
    assert (dealt(fight), fight.used("Ann", name)) == ([8 - 4], 0)


@holds_back("Giant Slayer", "Pierce the Weak Point")
@pytest.mark.parametrize(
    ("name", "bob"), [("Giant Slayer", {"scale": 2}), ("Pierce the Weak Point", {"armor": "Light Rigid"})]
)
def test_the_only_point_is_not_spent_on_one_more_damage(name, bob):
    assert aimed_at(name, use=None, **bob).used("Ann", name) == 0


def heroic(attack):
    ann = having("Heroic Blow", use="always", tactics={"points": "thrifty"}, **points(hero=1))
    return lineup(Ann=ann, Bob={"ddf": 2}).turn("Ann", {"Ann attack": attack})


@fires("Heroic Blow")
def test_a_heroic_blow_is_the_top_face_with_boosts_less_ddf():
    fight = heroic(1)
    assert (dealt(fight), fight.left("Ann", "hero")) == ([8 + 1 - 2], 0)


@holds_back("Heroic Blow")
def test_a_miss_costs_no_hero_point():
    assert heroic(-1).left("Ann", "hero") == 1


@fires("Iron Fists")
@pytest.mark.parametrize(("armor", "damage"), [(None, 6), ("Light Flexible", 6 + 1 - 1), ("Light Rigid", 6 - 2)])
def test_iron_fists_roll_a_d6_and_beat_flexible_armor(armor, damage):
    fight = lineup(Ann=having("Iron Fists", **FISTS), Bob={"armor": armor})
    assert dealt(fight.turn("Ann", {"Bob evasion": 0, "damage": 6})) == [damage]


@holds_back("Iron Fists")
def test_iron_fists_do_nothing_for_a_dagger():
    fight = lineup(Ann=having("Iron Fists", weapon="Dagger"), Bob={"armor": "Light Flexible"})
    assert dealt(fight.turn("Ann")) == [2 - 1]


ENERGY = "Limit Break/energy"


def charged(units, rest=None):
    return lineup(rest=rest, Ann=having("Limit Break")).set("Ann", **{ENERGY: units})


@fires("Limit Break")
def test_the_tenth_unit_breaks_the_limit():
    fight = charged(9).turn("Bob").turn("Ann", {"Bob evasion": 4})
    # A d12's top face, and no margin over an Evasion of +4. Felling Bob starts the store again.
    assert (dealt(fight), fight.get("Ann", ENERGY)) == ([4, 12], 1)


@fires("Limit Break")
@pytest.mark.parametrize(("rest", "units"), [("1 hour", 5 + 2), ("8 hours", 5 + 2 - 2)])
def test_a_felled_foe_and_a_victory_store_energy_which_a_long_rest_drains(rest, units):
    assert next_encounter(charged(5, rest)).get("Ann", ENERGY) == units


@holds_back("Limit Break")
def test_a_scratch_stores_nothing_and_nine_units_are_too_few():
    assert dealt(charged(9).turn("Bob", {"damage": 2}).turn("Ann")) == [2, 4]


@holds_back("Limit Break")
def test_near_death_empties_the_store():
    assert wound(charged(9), "Ann", "Near Death").get("Ann", ENERGY) == 0


@fires("Marksman")
def test_cover_is_a_level_less_to_a_marksman():
    fight = lineup(Ann=having("Marksman", weapon="Sling"), Bob=FAR | {"cover": "Fair"})
    # Mediocre cover has 2 DDF, and its concealment lets -1 through.
    assert dealt(fight.turn("Ann", {"concealment": -1, "damage": 6})) == [6 - 2]


@fires("Marksman")
def test_an_experience_point_ignores_concealment():
    ann = having("Marksman", weapon="Sling", **points(experience=1))
    fight = lineup(Ann=ann, Bob=FAR | {"concealment": "Superb"}).turn("Ann")
    assert (dealt(fight), fight.left("Ann", "experience")) == ([3], 0)


@holds_back("Marksman")
def test_a_marksman_sees_no_better_in_melee():
    fight = lineup(Ann=having("Marksman"), Bob={"concealment": "Fair"})
    assert dealt(fight.turn("Ann", {"concealment": -1})) == []


@fires("Power Attack")
def test_a_pip_buys_one_step_of_effect_value():
    fight = lineup(Ann=having("Power Attack", use="always")).turn("Ann")
    assert (dealt(fight), fight.get("Ann", "endurance")) == ([5], 1)


@holds_back("Power Attack")
@pytest.mark.parametrize(("weapon", "damage"), [("Unarmed", 2), ("Sling", 3)])
def test_a_power_attack_needs_a_melee_weapon(weapon, damage):
    fight = lineup(Ann=having("Power Attack", use="always", weapon=weapon)).turn("Ann")
    assert (dealt(fight), fight.get("Ann", "endurance")) == ([damage], 0)


def spiritual(attuned_to):
    ann = having("Spiritual Strike") | {"abilities": ["Spiritual Strike", f"Attune to Weapon ({attuned_to})"]}
    return lineup(Ann=ann, Bob={"ddf": 2, "scale": 1}).turn("Ann", {"damage": 7})


@fires("Spiritual Strike")
def test_a_sanity_pip_ignores_all_ddf():
    fight = spiritual("Mace")
    assert (dealt(fight), fight.get("Ann", "sanity")) == ([7], 1)


@holds_back("Spiritual Strike")
def test_the_weapon_must_be_the_attuned_one():
    fight = spiritual("Spear")
    assert (dealt(fight), fight.get("Ann", "sanity")) == ([7 - 3], 0)
