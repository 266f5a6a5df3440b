"""Staged fights: the limits of the Charge, the rolled manoeuvres, holds, Aid Another and spotting."""

import pytest
from lineups import buying, dealt, hurt, lineup
from roll_worth import M, worth
from staging import doing

TRAITS = ("melee", "acrobatics", "athletics")


def does(*actions, **sheet):
    return {"tactics": doing(*actions), **sheet}


def hold(fight, holder, victim):
    return fight.set(holder, grabbing=fight.names.index(victim) + 1).set(victim, holders=1)


@pytest.mark.parametrize(
    ("sheet", "gap", "charges"),
    [
        ({}, 2, 1),
        ({}, 3, 1),
        ({}, 6, 1),
        ({}, 7, 0),
        ({"weapon": "Spear"}, 3, 1),
        ({"weapon": "Spear"}, 7, 1),
        ({"weapon": "Sling"}, 4, 0),
        ({"speed": "Superb", **hurt(prone=True)}, 4, 0),
    ],
)
def test_a_charge_is_from_two_squares_up_to_full_speed(sheet, gap, charges):
    fight = lineup(Ann=does("charge", **sheet), Bob={"at": (gap, 0)}).turn("Ann")
    assert (fight.used("Ann", "Charge"), fight.told.count("attacks")) == (charges, charges)


def test_a_charge_takes_the_move_and_the_standard_action():
    fight = lineup(Ann=does("charge", "attack", "move away"), Bob={"at": (4, 0), "ddf": 20}).turn("Ann")
    assert (fight.told.count("attacks"), fight.gap("Ann", "Bob")) == (1, 1)
    assert lineup(Ann=does("dodge", "charge"), Bob={"at": (4, 0)}).turn("Ann").used("Ann", "Charge") == 0
    assert lineup(Ann=does("charge"), Bob={"at": (4, 0)}).set("Ann", knocked=1).turn("Ann").gap("Ann", "Bob") == 4


def test_a_charge_adds_one_step_and_costs_one_level():
    """The mace's 1d8 becomes 1d10, whose middle face is 5."""
    fight = lineup(Ann=does("charge"), Bob={"at": (4, 0)}).turn("Ann").turn("Bob")
    assert (dealt(fight)[0], worth(fight, "Ann", "evasion")) == (5, [-1])


MANOEUVRES = {
    "push": ("athletics", ["athletics"]),
    "tackle": ("athletics", ["athletics"]),
    "sweep": ("acrobatics", TRAITS),
    "wrestle": ("athletics", TRAITS),
    "break free": ("athletics", ["melee", "athletics"]),
    "wriggle free": ("acrobatics", ["melee", "athletics"]),
    "drag": ("athletics", ["athletics"]),
}


@pytest.mark.parametrize("action", MANOEUVRES)
@pytest.mark.parametrize("trait", TRAITS)
def test_the_traits_of_each_manoeuvre(action, trait):
    mine, theirs = MANOEUVRES[action]
    fight = lineup(Ann=does(action, **{trait: "Great"}), Bob={trait: "Good"})
    if action in ("break free", "wriggle free", "drag"):
        hold(fight, "Bob", "Ann")
    fight.turn("Ann")
    assert worth(fight, "Ann", mine) + worth(fight, "Bob", theirs[0]) == [2 * (trait == mine), trait in theirs]


@pytest.mark.parametrize("action", ["push", "tackle", "sweep", "wrestle"])
def test_a_manoeuvre_needs_an_adjacent_foe_and_a_standard_action(action):
    for ann, square in ((does(action, weapon="Spear"), 2), (does("dodge", action), 1)):
        assert lineup(Ann=ann, Bob={"at": (square, 0)}).turn("Ann").used("Ann", action.title()) == 0


@pytest.mark.parametrize(("dice", "prone"), [(-2, 1), (-3, 0)])
@pytest.mark.parametrize(
    ("bob", "state"),
    [({}, {"Bob athletics": -4}), ({"knocked": 3}, {"Bob athletics": 4}), ({"unaware": 1}, {"Bob athletics": 4})],
)
def test_a_manoeuvre_needs_poor_even_against_no_resistance(bob, state, dice, prone):
    fight = lineup(Ann=does("tackle")).set("Bob", **bob).turn("Ann", {"Ann athletics": dice, **state})
    assert fight.get("Bob", "prone") == prone


@pytest.mark.parametrize(
    ("speed", "squares"), [("Terrible", 1), ("Poor", 1), ("Mediocre", 2), ("Fair", 2), ("Good", 3)]
)
@pytest.mark.parametrize("holder", ["Ann", "Bob"])
def test_either_end_of_a_hold_can_drag_at_half_speed(holder, speed, squares):
    fight = hold(lineup(Ann=does("drag", speed=speed)), holder, "Ann" if holder == "Bob" else "Bob").turn("Ann")
    assert (fight.square("Ann"), fight.square("Bob")) == ((-squares, 0), (1 - squares, 0))


def test_a_drag_needs_a_hold_and_a_won_roll():
    assert lineup(Ann=does("drag")).turn("Ann").used("Ann", "Drag") == 0
    assert hold(lineup(Ann=does("drag")), "Ann", "Bob").turn("Ann", {"Ann athletics": -1}).square("Ann") == (0, 0)


@pytest.mark.parametrize(("name", "gap", "holders"), [("Ann", 6, 0), ("Bob", 1, 1)])
def test_the_held_cannot_walk_and_a_holder_lets_go_to_walk(name, gap, holders):
    fight = hold(lineup(Ann=does("move away"), Bob=does("move away")), "Ann", "Bob").turn(name)
    assert (fight.gap("Ann", "Bob"), fight.get("Bob", "holders")) == (gap, holders)


@pytest.mark.parametrize(("knocked", "still"), [(0, True), (1, False), (2, False)])
def test_a_hold_takes_a_minor_action_each_turn(knocked, still):
    """The dazed keep their one action for the attack."""
    fight = hold(lineup(Ann={}, Bob={"ddf": 20}), "Ann", "Bob").set("Ann", knocked=knocked).turn("Ann")
    assert (fight.get("Ann", "grabbing") > 0, fight.get("Bob", "holders") > 0) == (still, still)


@pytest.mark.parametrize(("effect", "still"), [("daze", True), ("stun", False), ("scoot", False), ("topple", True)])
def test_what_breaks_a_hold_at_once(effect, still):
    fight = hold(lineup(Ann={"ddf": 20}, Bob=buying([effect])), "Ann", "Bob")
    assert (fight.turn("Bob", {"attack": 2}).get("Bob", "holders") > 0) == still


@pytest.mark.parametrize(("holder", "victim"), [("Bob", "Cy"), ("Cy", "Bob")])
def test_a_hold_ends_when_either_falls(holder, victim):
    fight = hold(lineup(Ann={}, Cy={}), holder, victim).turn("Ann", {"attack": 3, "damage": 8})
    assert (fight.get("Cy", "grabbing"), fight.get("Cy", "holders")) == (0, 0)


def test_a_new_hold_ends_the_grabbers_older_one_and_two_can_hold_one_victim():
    ann = {"tactics": doing("wrestle", target="Bob")}
    fight = hold(hold(lineup(Ann=ann, Cy={}, Eve={}), "Ann", "Eve"), "Cy", "Bob").turn("Ann", {"Ann athletics": 1})
    assert (fight.get("Eve", "holders"), fight.get("Bob", "holders")) == (0, 2)


@pytest.mark.parametrize(("weapon", "square", "held"), [("Spear", 1, True), ("Spear", 2, False), ("Sling", 1, False)])
def test_a_grab_is_bought_only_in_melee_against_someone_adjacent(weapon, square, held):
    fight = lineup(Ann={"weapon": weapon, "tactics": doing("attack", effects=["grab"])}, Bob={"at": (square, 0)})
    assert (fight.turn("Ann").get("Bob", "holders") > 0, bool(fight.wounds("Bob"))) == (held, not held)


@pytest.mark.parametrize(
    ("weapon", "holder", "free"), [("Mace", "Bob", True), ("Sling", "Bob", False), ("Mace", "Eve", False)]
)
def test_escape_is_bought_only_in_melee_against_the_holder(weapon, holder, free):
    ann = {"weapon": weapon, "tactics": doing("attack", effects=["escape"], target="Bob")}
    fight = hold(lineup(Ann=ann, Eve={}), holder, "Ann").turn("Ann", {"attack": 1})
    assert (fight.get("Ann", "holders") == 0, bool(fight.wounds("Bob"))) == (free, not free)


def aided():
    return lineup(
        Ann=does("aid another"), Cy={"heroism": "Poor", **does("heroic action", "attack", "attack")}, Bob={"ddf": 20}
    )


def test_aid_is_a_minor_bonus_to_one_roll_that_the_ally_starts():
    fight = aided().turn("Ann").turn("Bob", {"attack": -4}).turn("Cy")
    assert worth(fight, "Cy", "attack") == [M, 0]
    assert worth(fight, "(?:Ann|Cy)", "evasion") == [0]


def test_aid_that_is_not_used_lapses():
    fight = aided().turn("Ann").set("Cy", knocked=2).turn("Cy").turn("Cy")
    assert worth(fight, "Cy", "attack") == [0, 0]


@pytest.mark.parametrize("state", [{"out": 1}, {"aided": 1}])
def test_no_aid_for_the_fallen_or_the_already_aided(state):
    assert aided().set("Cy", **state).turn("Ann").used("Ann", "Aid Another") == 0


@pytest.mark.parametrize(
    ("stealth", "dice", "spotted"),
    [(None, 0, True), (None, -1, False), ("Good", 0, False), ("Good", 1, True), ("Poor", -1, False)],
)
def test_spotting_is_against_the_concealment_and_any_stealth(stealth, dice, spotted):
    bob = {"concealment": "Fair", "stealth": stealth, "at": (3, 0)}
    fight = lineup(Ann=does("spot", "attack", weapon="Sling"), Bob=bob)
    fight.turn("Ann", {"perception": dice} | ({} if stealth else {"stealth": 4}))
    assert ("Ann concealment" not in fight.dice.rolled) == spotted


def test_there_is_nothing_to_spot_in_the_open_and_no_need_to_spot_twice():
    assert lineup(Ann=does("spot")).turn("Ann").used("Ann", "Spot") == 0
    assert lineup(Ann=does("spot", "spot"), Bob={"concealment": "Fair"}).turn("Ann").used("Ann", "Spot") == 1


@pytest.mark.parametrize(
    ("action", "state", "winner", "gap"),
    [
        ("flee", {}, "Them", 8),
        ("flee", {"rooted": 2}, None, 1),
        ("surrender", {"rooted": 2}, "Them", 1),
        ("surrender", {}, "Them", 1),
    ],
)
def test_one_who_cannot_move_can_surrender_but_not_flee(action, state, winner, gap):
    fight = lineup(Ann=does(action)).set("Ann", **state).turn("Ann")
    assert (fight.winner, fight.gap("Ann", "Bob")) == (winner, gap)


@pytest.mark.parametrize(
    ("action", "bonus"), [("wrestle", 1), ("break free", 1), ("drag", 1), ("wriggle free", 0), ("push", 0)]
)
def test_brute_force_adds_to_athletics_in_a_grapple(action, bonus):
    strong = {
        "abilities": ["Brute Force"],
        "melee": "Poor",
        "acrobatics": "Fair" if action == "wriggle free" else "Poor",
    }
    fight = lineup(Ann=does(action, **strong), Bob=strong)
    if action not in ("wrestle", "push"):
        hold(fight, "Bob", "Ann")
    mine, theirs = MANOEUVRES[action]
    assert worth(fight.turn("Ann"), "Ann", mine) + worth(fight, "Bob", theirs[0]) == [bonus, action != "push"]


def test_the_minor_action_of_a_hold_is_not_there_for_anything_else():
    """Changing weapons then takes the move and the standard action."""
    fight = hold(lineup(Ann=does("switch weapon", "attack", spare_weapons=["Club"])), "Ann", "Bob").turn("Ann")
    assert ("changes to Club" in fight.told, "attacks" in fight.told) == (True, False)


def test_the_first_on_the_list_can_be_dragged_too():
    assert hold(lineup(Ann={}, Bob=does("drag")), "Bob", "Ann").turn("Bob").square("Ann") == (2, 0)


def test_training_counts_on_a_manoeuvre():
    assert worth(lineup(Ann=does("push", athletics="Good +M")).turn("Ann"), "Ann", "athletics") == [1 + M]


def test_a_hampered_trait_that_is_still_the_better_is_chosen():
    bob = {"melee": "Good", "athletics": "Great", "armor": "Light Flexible"}
    assert worth(lineup(Ann=does("wrestle"), Bob=bob).turn("Ann"), "Bob", "melee") == [2 - M]


def test_the_minor_action_alone_keeps_up_a_hold():
    assert hold(lineup(Ann={}), "Ann", "Bob").set("Ann", owed=3).turn("Ann").get("Ann", "grabbing") > 0


def test_a_charge_with_a_rifle_is_passed_over():
    rifleman = {"weapon": "Rifle (Muzzle Loaded)", "tactics": doing("move closer", "move away", "charge")}
    assert lineup(Ann=rifleman).turn("Ann").used("Ann", "Charge") == 0
