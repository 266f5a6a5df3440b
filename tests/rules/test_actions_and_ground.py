"""Staged fights: the book's other actions, range, cover, flanking, surprise and initiative."""

import pytest
from staging import DUMMY, SWORD, Stage, doing

BOW = {"weapon": "Shortbow", **DUMMY}


def who_does(*actions, **sheet):
    return {"weapon": "Sword", **sheet, "tactics": doing(*actions)}


@pytest.mark.parametrize(
    ("action", "sheet", "squares"),
    [
        ("move closer", {}, 5),
        ("move closer", {"speed": "Terrible"}, 2),
        ("move closer", {"armor": "Heavy Rigid", "shield": "Heavy"}, 2),
        ("move closer", {"start": {"wounds": ["Critical"]}}, 3),
        ("move closer", {"start": {"prone": True}}, 2),
        ("run", {}, 7),
        ("sprint", {}, 10),
        ("move away", {}, -5),
    ],
)
def test_how_far_a_move_goes(action, sheet, squares):
    fight = Stage({"distance": 20}, Ann=who_does(action, **sheet), Bob=DUMMY).turn("Ann")
    assert (20 - fight.gap("Ann", "Bob"), fight.left("Ann", "endurance")) == (squares, 6 - (action == "sprint"))


def test_a_wide_field_works_like_a_small_one():
    assert Stage({"distance": 900}, Ann=SWORD, Bob=DUMMY).turn("Ann").turn("Bob").gap("Ann", "Bob") == 880


def test_the_field_has_an_edge():
    fight = Stage({"rules": {"room": 3}}, Ann=who_does("move away"), Bob=DUMMY).turn("Ann")
    assert fight.square("Ann")[0] == -3


def test_running_costs_a_level_of_evasion_until_its_next_turn():
    fight = Stage({"distance": 8}, Ann=who_does("run"), Bob=SWORD).turn("Ann")
    assert fight.turn("Bob", {"attack": -1}).wounds("Ann") == ["Serious"]
    assert fight.turn("Ann").get("Ann", "exposed") == 0


def test_a_charge_raises_the_effect_value_and_must_end_in_reach():
    fight = Stage({"distance": 4}, Ann=who_does("charge"), Bob=DUMMY).turn("Ann", {"damage": 10})
    assert (fight.wounds("Bob"), fight.get("Ann", "exposed")) == (["Near Death"], 1)
    assert Stage({"distance": 7}, Ann=who_does("charge"), Bob=DUMMY).turn("Ann").wounds("Bob") == []


@pytest.mark.parametrize(("attack", "wounds"), [(1, []), (2, ["Serious"])])
def test_dodge_adds_two(attack, wounds):
    assert Stage(Ann=who_does("dodge"), Bob=SWORD).turn("Ann").turn("Bob", {"attack": attack}).wounds("Ann") == wounds


def test_coup_de_grace_is_the_maximum_and_one_step_more():
    ann, bob = who_does("coup de grace", weapon="Dagger"), {"durability": "Tough", **DUMMY}
    assert Stage(Ann=ann, Bob=bob).set("Bob", knocked=3).turn("Ann").wounds("Bob") == ["Serious"]
    assert Stage(Ann=ann, Bob=bob).set("Bob", knocked=2).turn("Ann").wounds("Bob") == []


def test_the_ruthless_finish_the_fallen():
    sides = {"sides": {"A": ["Ann"], "B": {"Bob": {"at": [1, 0]}, "Cy": {"at": [15, 0]}}}}
    fight = Stage(sides, Ann={"weapon": "Sword", "tactics": "ruthless"}, Bob=DUMMY, Cy=DUMMY)
    fight.turn("Ann", {"attack": 0, "damage": 8}).turn("Ann")
    assert fight.wounds("Bob") == ["Incapacitated", "Near Death"]
    assert fight.turn("Ann").get("Bob", "dead") == 1


@pytest.mark.parametrize(("dice", "gap"), [(2, 4), (0, 2), (-1, 1)])
def test_push(dice, gap):
    assert Stage(Ann=who_does("push"), Bob=DUMMY).turn("Ann", {"Ann athletics": dice}).gap("Ann", "Bob") == gap


@pytest.mark.parametrize(
    ("action", "roll", "dice", "prone"),
    [
        ("sweep", "acrobatics", 0, (0, 1)),
        ("sweep", "acrobatics", -1, (0, 0)),
        ("tackle", "athletics", 0, (1, 1)),
        ("tackle", "athletics", -1, (1, 0)),
    ],
)
def test_sweep_and_tackle(action, roll, dice, prone):
    fight = Stage(Ann=who_does(action), Bob=DUMMY).turn("Ann", {f"Ann {roll}": dice})
    assert (fight.get("Ann", "prone"), fight.get("Bob", "prone")) == prone


def test_armor_hampers_a_sweep():
    fight = Stage(Ann=who_does("sweep", armor="Medium Flexible"), Bob=DUMMY).turn("Ann", {"Ann acrobatics": 1})
    assert fight.get("Bob", "prone") == 0


@pytest.mark.parametrize(("action", "trait"), [("break free", "athletics"), ("wriggle free", "acrobatics")])
def test_wrestling_and_getting_free(action, trait):
    fight = Stage(Ann=who_does("wrestle"), Bob=who_does("move away", action)).turn("Ann")
    assert (fight.turn("Bob", {f"Bob {trait}": -1}).get("Bob", "holders"), fight.gap("Ann", "Bob")) == (1, 1)
    assert fight.turn("Bob").get("Bob", "holders") == 0


def test_dragging_moves_both_at_half_speed():
    fight = Stage(Ann=who_does("drag", "wrestle"), Bob=DUMMY).turn("Ann").turn("Ann")
    assert (fight.square("Ann"), fight.gap("Ann", "Bob"), fight.get("Bob", "holders")) == ((-2, 0), 1, 1)


@pytest.mark.parametrize(("dice", "helped"), [(0, True), (-1, False)])
def test_aid_another(dice, helped):
    fight = Stage({"sides": {"A": ["Ann", "Cy"], "B": ["Bob"]}}, Ann=who_does("aid another"), Cy=BOW, Bob=DUMMY)
    assert ("+M aided" in fight.turn("Ann", {"aid": dice}).turn("Cy").told) is helped


def test_switching_comes_round_again_however_much_the_foe_carries():
    bob = {**DUMMY, "weapon": "Sword", "spare_weapons": ["Club", "Mace"]}
    fight = Stage(Ann=who_does("switch weapon", weapon="Dagger/Knife"), Bob=bob).turn("Ann").turn("Ann")
    assert "changes to Dagger/Knife" in fight.told.partition("changes to Unarmed")[2]


def test_shields_and_weapons_take_actions_to_change():
    ann = who_does("put away shield", "switch weapon", shield="Heavy", spare_weapons=["Great Axe"])
    fight = Stage(Ann=ann, Bob=DUMMY).turn("Ann")
    assert "changes to Great Axe" in fight.told
    assert (
        Stage(Ann=who_does("ready shield", shield="Light"), Bob=DUMMY)
        .set("Ann", shield=0)
        .turn("Ann")
        .get("Ann", "shield")
        == 1
    )
    assert Stage(Ann=who_does("drop prone"), Bob=DUMMY).turn("Ann").get("Ann", "prone") == 1


def test_reach():
    fight = Stage({"distance": 8}, Ann={**DUMMY, "weapon": "Long Spear"}, Bob=DUMMY).turn("Ann")
    assert (fight.gap("Ann", "Bob"), fight.wounds("Bob")) == (3, ["Serious"])


@pytest.mark.parametrize(("distance", "floor", "most"), [(1, -2, 6), (15, -1, 6), (16, 0, 6), (45, 1, 4), (90, 2, 2)])
def test_range_bands(distance, floor, most):
    def shot(attack, **dice):
        bob = {"evasion": "Terrible", "armor": "Light Flexible", "durability": "Frail", **DUMMY}
        ann = {"weapon": "Shortbow", "tactics": doing("attack")}
        return Stage({"distance": distance}, Ann=ann, Bob=bob).turn("Ann", {"attack": attack, **dice})

    assert shot(floor - 1).wounds("Bob") == []
    assert shot(floor, damage=most).wounds("Bob") == [{6: "Serious", 4: "Light", 2: "Scratch"}[most]]
    with pytest.raises(ValueError, match="cannot roll"):
        shot(floor, damage=most + 1)


@pytest.mark.parametrize(("weapon", "shots"), [("Shortbow", 6), ("Javelin", 6), ("Crossbow", 3), ("Rifle", 2)])
def test_reloading_sets_the_rate_of_fire(weapon, shots):
    fight = Stage({"distance": 10}, Ann={**DUMMY, "weapon": weapon}, Bob={"evasion": "Epic", **DUMMY})
    for _ in range(6):
        fight.turn("Ann")
    assert fight.told.count("attacks") == shots


def test_the_bola_is_hard_to_land_and_holds_until_untangled():
    def thrown(attack):
        ann = {"weapon": "Bola", "tactics": {"based_on": "plain", "effects": ["root x2"]}}
        return Stage({"distance": 5}, Ann=ann, Bob={"fortitude": "Great", **DUMMY}).turn("Ann", {"attack": attack})

    assert thrown(0).get("Bob", "rooted") == 0
    fight = thrown(2)
    assert (fight.get("Bob", "rooted"), fight.turn("Bob").used("Bob", "Untangle"), fight.wounds("Ann")) == (2, 1, [])


@pytest.mark.parametrize(("attack", "luck", "wounds"), [(0, None, []), (1, 0, []), (1, 1, ["Light"])])
def test_concealment_is_a_floor_and_a_chance_to_miss(attack, luck, wounds):
    dice = {"attack": attack} | ({} if luck is None else {"concealment": luck})
    assert (
        Stage({"distance": 5}, Ann=BOW, Bob={"concealment": "Good", **DUMMY}).turn("Ann", dice).wounds("Bob") == wounds
    )


def test_spotting_removes_only_the_chance_to_miss():
    fight = Stage(
        {"distance": 5}, Ann=who_does("spot", "attack", weapon="Shortbow"), Bob={"concealment": "Good", **DUMMY}
    )
    assert fight.turn("Ann", {"perception": 1, "attack": 1}).wounds("Bob") == ["Light"]
    assert "Ann concealment" not in fight.dice.rolled


def test_cover_adds_ddf_until_it_is_left():
    fight = Stage({"distance": 15}, Ann=BOW, Bob={"cover": "Fair", **DUMMY})
    assert fight.turn("Ann").wounds("Bob") == ["Scratch"]
    assert fight.turn("Bob").turn("Ann").wounds("Bob") == ["Scratch", "Light"]


RING = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]]


@pytest.mark.parametrize(("foes", "word"), [(1, "Fair, dice"), (2, "-M"), (3, "-M"), (4, "-1"), (7, "-1"), (8, "-2")])
def test_flanking(foes, word):
    sides = {"sides": {"A": {"Ann": {"at": [0, 0]}}, "B": {"Orc": {"count": foes, "at": RING[:foes]}}}}
    fight = Stage(sides, Ann=DUMMY, Orc=DUMMY).turn("Orc 1" if foes > 1 else "Orc")
    assert word in next(line for line in fight.told.splitlines() if "rolls evasion" in line)


def test_the_surprised_neither_act_nor_evade_and_ambushers_have_one_action():
    fight = Stage({"surprised": ["Bob"]}, Ann=SWORD, Bob={**SWORD, "evasion": "Superb", "durability": "Superhuman"})
    assert (fight.turn("Ann", {"attack": -2}).wounds("Bob"), fight.turn("Bob").wounds("Ann")) == (["Scratch"], [])
    assert fight.end_round().turn("Bob").wounds("Ann") == ["Serious"]
    assert Stage({"surprised": ["Bob"], "distance": 3}, Ann=SWORD, Bob=DUMMY).turn("Ann").wounds("Bob") == []


@pytest.mark.parametrize(("perception", "unaware"), [(0, 1), (1, 0)])
def test_surprise_can_be_rolled(perception, unaware):
    top = {"surprised": ["Bob"], "surprise_roll": True}
    assert Stage(top, {"perception": perception}, Ann={"stealth": "Fair"}, Bob={}).get("Bob", "unaware") == unaware


@pytest.mark.parametrize(
    ("ann", "dice", "first"),
    [
        ({}, {"Ann initiative": 1}, "Ann"),
        ({"initiative": "Good"}, {"Bob initiative": 1, "tie": 1}, "Ann"),
        ({"initiative": "Good"}, {"Bob initiative": 2}, "Bob"),
        ({"experience": "Poor"}, {"tie": 1}, "Ann"),
        ({}, {"tie": 0}, "Ann"),
        ({}, {"tie": 1}, "Bob"),
    ],
)
def test_initiative_and_its_ties(ann, dice, first):
    assert Stage({}, dice, Ann=ann, Bob={}).order[0] == first


@pytest.mark.parametrize(("athletics", "held"), [("Superb", False), ("Terrible", True)])
def test_an_armored_wrestler_resists_with_whichever_trait_is_better(athletics, held):
    bob = {"melee": "Poor", "acrobatics": "Terrible", "athletics": athletics, "armor": "Light Flexible", **DUMMY}
    fight = Stage(Ann=who_does("wrestle"), Bob=bob).turn("Ann")
    assert (bool(fight.get("Bob", "holders")), "(-M armor)" in fight.told) == (held, not held)


def test_cover_is_no_help_against_a_spear_that_reaches():
    fight = Stage({"distance": 2}, Ann={"weapon": "Spear", **DUMMY}, Bob={"cover": "Great", **BOW})
    assert fight.turn("Ann", {"damage": 3}).wounds("Bob") == ["Light"]
