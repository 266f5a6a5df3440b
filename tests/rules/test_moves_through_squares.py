"""Staged fights: foes in the way, free attacks along a path, forced movement and flanking. Fair Speed is 5 squares."""

import pytest
from lineups import having
from staging import DUMMY, Stage, doing

from worldwalker_sim.rulesets.worldwalker.rules import grid

RING = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def staged(us, them, top=None, **sheets):
    """Each side gives a name's square, or a list of them. Everyone has a mace unless its sheet says otherwise."""
    sides = {
        side: {
            name: {"count": len(at), "at": [list(each) for each in at]} if isinstance(at, list) else {"at": list(at)}
            for name, at in team.items()
        }
        for side, team in (("Us", us), ("Them", them))
    }
    people = {name: {"weapon": "Mace", **DUMMY, **sheets.get(name, {})} for name in (*us, *them)}
    return Stage({"sides": sides, **(top or {})}, **people)


def wall(x, half):
    return [(x, y) for y in range(-half, half + 1)]


def does(*actions, target="nearest", **sheet):
    return {"tactics": doing(*actions, target=target), **sheet}


def hunting(based_on="plain", **sheet):
    return {"tactics": {"based_on": based_on, "target": "Bob"}, **sheet}


def guard(effects="damage", **sheet):
    return having("Opportunity Attack", use="always", tactics={"effects": effects}, experience="Great", **sheet)


RUNNER = does("move closer", target="Bob", speed="Transcendent", ddf=20)


@pytest.mark.parametrize(("half", "end"), [(1, (2, 1)), (2, (2, 1)), (3, (2, 3))])
def test_a_mover_goes_round_a_line(half, end):
    """Round the end at (1, half + 1), and back down the far side."""
    fight = staged({"Ann": (0, 0)}, {"Eve": wall(1, half), "Bob": (3, 0)}, Ann=does("move closer", target="Bob"))
    x, y = fight.turn("Ann").square("Ann")
    assert (x, abs(y)) == end


def test_the_house_rule_lets_it_through():
    rules = {"rules": {"pass_through_foes": True}}
    fight = staged({"Ann": (0, 0)}, {"Eve": wall(1, 6), "Bob": (3, 0)}, rules, Ann=hunting())
    assert fight.turn("Ann").square("Ann") == (2, 0)


def test_the_fallen_leave_a_gap():
    fight = staged({"Ann": (0, 0)}, {"Eve": wall(1, 6), "Bob": (3, 0)}, Ann=hunting())
    middle = next(name for name in fight.names if fight.square(name) == (1, 0))
    assert fight.set(middle, out=1).turn("Ann").square("Ann") == (2, 0)


def test_a_diagonal_step_goes_between_two_foes():
    fight = staged({"Ann": (0, 0)}, {"Eve": [at for at in RING if at != (1, 1)], "Bob": (3, 3)}, Ann=hunting())
    assert fight.turn("Ann").square("Ann") == (2, 2)


@pytest.mark.parametrize("action", ["move closer", "move away", "sprint", "run"])
def test_one_who_is_ringed_cannot_leave_and_loses_nothing_by_trying(action):
    fight = staged({"Ann": (0, 0)}, {"Eve": RING, "Bob": (4, 0)}, Ann=does(action, target="Bob")).turn("Ann")
    assert (fight.square("Ann"), fight.get("Ann", "endurance"), fight.get("Ann", "exposed")) == ((0, 0), 0, 0)


COMPELLED = {"abilities": {"Grudge": {"rules": [{"grants": "must_attack", "if": "foe.kind(Bob)"}]}}}


def test_one_who_must_reach_its_foe_rounds_a_long_line_and_leaves_a_pocket():
    """Out of the pocket to (-4, 3), to (1, 21) and back to (2, 1): 4 + 18 + 20 squares, at 10 a turn."""
    pocket = [(x, y) for x in range(-3, 1) for y in (-3, 3)]
    them = {"Eve": wall(1, 20) + pocket, "Bob": (3, 0)}
    fight = staged({"Ann": (0, 0)}, them, COMPELLED, Ann={"abilities": ["Grudge"]})
    for _ in range(4):
        assert "attacks" not in fight.turn("Ann").told
    assert "Ann attacks Bob" in fight.turn("Ann").told


@pytest.mark.parametrize("tactics", ["plain", "sensible"])
@pytest.mark.parametrize("start", [(0, 0), (-2, 0)])
def test_a_foe_in_reach_is_attacked_when_the_way_round_is_too_long(tactics, start):
    fight = staged({"Ann": start}, {"Eve": wall(1, 5), "Bob": (2, 0)}, Ann=hunting(tactics)).turn("Ann")
    assert "Ann attacks Eve" in fight.told
    assert start != (0, 0) or fight.square("Ann") == start


def test_a_competent_fighter_runs_when_that_gets_it_round():
    fight = staged({"Ann": (0, 0)}, {"Eve": wall(1, 3), "Bob": (3, 0)}, Ann=hunting("sensible")).turn("Ann")
    assert ("Ann runs 7 squares" in fight.told, "Ann attacks Bob" in fight.told) == (True, True)


def test_no_charge_goes_through_a_line():
    fight = staged({"Ann": (-1, 0)}, {"Eve": wall(2, 5), "Bob": (3, 0)}, Ann=does("charge", target="Bob"))
    assert fight.turn("Ann").used("Ann", "Charge") == 0


@pytest.mark.parametrize(("gap", "rooted", "charges"), [(1, 0, 1), (2, 0, 1), (2, 1, 0)])
def test_a_charge_from_close_by_still_needs_two_squares(gap, rooted, charges):
    fight = staged({"Ann": (0, 0)}, {"Bob": (gap, 0)}, Ann=does("charge", speed="Poor")).set("Ann", rooted=rooted)
    fight.turn("Ann")
    assert (fight.used("Ann", "Charge"), grid.apart(fight.square("Ann"), (0, 0))) == (charges, 2 * charges)


def test_each_guard_along_the_path_strikes_once_where_it_is_entered():
    them = {"Eve": (3, 1), "Fay": (7, -1), "Bob": (11, 0)}
    fight = staged({"Ann": (0, 0)}, them, Ann=RUNNER, Eve=guard(), Fay=guard()).turn("Ann")
    lines = [line.strip() for line in fight.told.splitlines() if "square" in line or "Opportunity" in line]
    assert lines == [
        *("Ann moves 2 squares, to (2, 0)", "Eve: Opportunity Attack"),
        *("Ann goes on 4 squares, to (6, 0)", "Fay: Opportunity Attack", "Ann goes on 4 squares, to (10, 0)"),
    ]


def test_two_guards_of_one_square_both_strike():
    them = {"Eve": (3, 1), "Fay": (3, -1), "Bob": (11, 0)}
    fight = staged({"Ann": (0, 0)}, them, Ann=RUNNER, Eve=guard(), Fay=guard()).turn("Ann")
    assert [fight.used(name, "Opportunity Attack") for name in ("Eve", "Fay")] == [1, 1]


@pytest.mark.parametrize(
    ("effect", "end"),
    [
        ("stun", (2, 0)),
        ("root x2", (2, 0)),
        ("grab", (2, 0)),
        ("topple", (2, 0)),
        ("scoot", (1, -1)),
        ("tire", (10, 0)),
    ],
)
def test_a_free_attack_can_end_the_move_where_it_lands(effect, end):
    fight = staged({"Ann": (0, 0)}, {"Eve": (3, 1), "Bob": (11, 0)}, Ann=RUNNER, Eve=guard([effect]))
    assert fight.turn("Ann", {"Eve attack": 1}).square("Ann") == end


def test_one_who_is_stopped_on_a_friend_steps_aside():
    fight = staged({"Ann": (0, 0), "Cy": (2, 0)}, {"Eve": (3, 1), "Bob": (11, 0)}, Ann=RUNNER, Eve=guard(["stun"]))
    assert fight.turn("Ann", {"Eve attack": 1}).gap("Ann", "Cy") == 1


@pytest.mark.parametrize(
    ("rule", "stops_at"),
    [
        ({"on": "moved", "if": "move.enters and not move.safe and move.squares >= 10"}, (2, 0)),
        ({"on": "moving", "if": "move.leaves"}, (4, 0)),
        ({"on": "moving"}, None),
        ({"on": "moved"}, None),
    ],
)
def test_homebrew_sees_a_pass_if_it_asks_and_is_otherwise_asked_once(rule, stops_at):
    brew = {"abilities": {"Watch": {"rules": [{**rule, "of": "foe", "do": ["attack"]}]}}}
    them = {"Eve": (3, 1), "Fay": (0, 9), "Bob": (11, 0)}
    eve = having("Watch", tactics={"effects": ["stun"]}, melee="Great")
    fight = staged({"Ann": (0, 0)}, them, brew, Ann=RUNNER, Eve=eve, Fay=guard()).turn("Ann")
    assert (fight.used("Eve", "Watch"), fight.square("Ann")) == (1, stops_at or (10, 0))


def test_a_rule_on_ones_own_move_fires_once_with_the_length_of_the_path():
    rule = {"on": "moved", "if": "move.squares == 3", "do": [{"count": "laps"}]}
    circle = {"action": "move", "do": [{"move": "around"}]}
    brew = {"abilities": {"Laps": {"marks": {"laps": "encounter"}, "rules": [rule, circle]}}}
    fight = staged({"Ann": (0, 0)}, {"Bob": (1, 1)}, brew, Ann=does("Laps", abilities=["Laps"]), Bob=guard())
    assert (fight.turn("Ann").square("Ann"), fight.used("Ann", "Laps"), "attacks" in fight.told) == ((2, 2), 2, False)


def test_close_the_gap_and_opportunity_attack_give_one_attack_between_them():
    bob = does("Close the Gap", abilities=["Close the Gap", "Opportunity Attack"], experience="Great")
    bob["tactics"] |= {"abilities": True, "points": "thrifty"}
    fight = staged({"Ann": (0, 0)}, {"Bob": (1, 0)}, Ann=does("move away", ddf=20), Bob=bob)
    assert fight.turn("Bob").turn("Ann").told.count("Bob attacks") == 1


def test_hit_and_run_is_safe_from_the_opponent_alone():
    ann = does("Hit and Run", target="Bob", abilities=["Hit and Run"], ddf=20)
    ann["tactics"]["points"] = "freely"
    fight = staged({"Ann": (0, 0)}, {"Bob": (1, 0), "Eve": (0, 1)}, Ann=ann, Bob=guard(), Eve=guard()).turn("Ann")
    assert [fight.used(name, "Opportunity Attack") for name in ("Bob", "Eve")] == [0, 1]


def ordered(name, kind="abilities"):
    return having(name, kind, tactics={"turn": [name, "wait"], "target": "Bob"})


TREAD = "Tread the Many-Angled Path"


@pytest.mark.parametrize("name", ["Flying Leap", TREAD])
def test_a_leap_or_a_teleport_is_chosen_to_cross_a_line(name):
    ann = having(name, tactics={"target": "Bob"})
    fight = staged({"Ann": (0, 0)}, {"Eve": wall(1, 6), "Bob": (4, 0)}, Ann=ann).turn("Ann")
    assert (fight.square("Ann"), "Ann attacks Bob" in fight.told) == ((3, 0), True)


def test_the_peacock_flies_out_of_a_ring():
    ann = having("The Peacock Blade", "items", use="always", weapon="The Peacock Blade")
    ann["tactics"] |= {"use": {"The Peacock Blade": "distance > 5"}}
    ann["abilities"] = ["Grudge"]
    fight = staged({"Ann": (0, 0)}, {"Eve": RING, "Bob": (9, 0)}, COMPELLED, Ann=ann)
    assert fight.turn("Ann").square("Ann") == (8, 0)


def test_a_teleport_leaves_a_root_and_a_hold_and_draws_nothing():
    eve = guard() | {"athletics": "Great"}
    eve["tactics"]["turn"] = ["wrestle", "wait"]
    ann = ordered(TREAD) | {"abilities": [TREAD, "Grudge"]}
    fight = staged({"Ann": (0, 0)}, {"Eve": (1, 0), "Bob": (9, 0)}, COMPELLED, Ann=ann, Eve=eve).turn("Eve")
    assert fight.get("Ann", "holders") == 1
    fight.set("Ann", rooted=2).turn("Ann")
    assert (fight.gap("Ann", "Bob"), fight.get("Eve", "grabbing"), "Opportunity" in fight.told) == (1, 0, False)


DASH = {"action": "minor", "cost": {"endurance": 1}, "do": [{"move": "closer"}]}
LUNGE = DASH | {"do": [{"move": "closer"}, "attack"]}


@pytest.mark.parametrize("name", ["Surge of Movement", "Flying Leap", "Hit and Run", "Dash", "Lunge"])
@pytest.mark.parametrize("hindrance", ["none", "rooted", "ringed"])
def test_nothing_is_paid_for_a_move_that_cannot_be_made(name, hindrance):
    brew = {"abilities": {"Dash": {"rules": [DASH]}, "Lunge": {"rules": [LUNGE]}}}
    bob = (1, 0) if name == "Hit and Run" else (4, 0)
    others = [at for at in RING if at != bob] if hindrance == "ringed" else [(9, 9)]
    fight = staged({"Ann": (0, 0)}, {"Bob": bob, "Eve": others}, brew, Ann=ordered(name))
    fight.set("Ann", rooted=2 * (hindrance == "rooted")).turn("Ann")
    moves = hindrance == "none" or (hindrance, name) == ("ringed", "Flying Leap")
    assert (fight.get("Ann", "endurance"), fight.square("Ann") != (0, 0)) == (moves, moves)


def test_sneaky_slips_through_a_line_that_a_skirmisher_cannot_circle():
    them = {"Bob": (1, 0), "Eve": [at for at in RING if at != (1, 0)]}
    sneak = staged({"Ann": (0, 0)}, them, Ann=ordered("Sneaky") | {"stealth": "Great"}).turn("Ann")
    skirmisher = staged({"Ann": (0, 0)}, them, Ann=having("Skirmisher")).turn("Ann")
    assert (sneak.square("Ann"), skirmisher.square("Ann"), "Skirmisher" in skirmisher.told) == ((2, 0), (0, 0), False)


def test_a_skirmisher_whose_foe_is_in_a_line_circles_on_its_own_side():
    them = {"Bob": (1, 1), "Eve": [at for at in wall(1, 9) if at != (1, 1)]}
    fight = staged({"Ann": (0, 0)}, them, Ann=having("Skirmisher", tactics={"target": "Bob"})).turn("Ann")
    assert (fight.square("Ann"), "+M Skirmisher" in fight.told) == ((0, 2), True)


@pytest.mark.parametrize(("between", "gap"), [(wall(1, 1), 2), (wall(1, 0), 0)])
def test_close_the_gap_needs_a_way_in(between, gap):
    fight = staged({"Ann": (0, 0)}, {"Eve": between, "Bob": (2, 0)}, Ann=ordered("Close the Gap"))
    assert fight.turn("Ann").gap("Ann", "Bob") == gap


def test_changing_places_draws_a_free_attack():
    ann = ordered("Stick and Move") | {"ddf": 20}
    fight = staged({"Ann": (0, 0), "Cy": (-1, 0)}, {"Bob": (1, 0)}, Ann=ann, Cy={"ddf": 20}, Bob=guard(["stun"]))
    fight.turn("Ann", {"Ann attack": -4, "Bob attack": 1})
    assert (fight.square("Ann"), fight.square("Cy")) == ((0, 0), (-1, 0))


def scooter(way="away"):
    return {"tactics": {"based_on": "plain", "effects": ["scoot x2"], "scoot": way}, "weapon": "Sling"}


@pytest.mark.parametrize(("way", "ends"), [("away", {(6, 0)}), ("closer", {(2, 0)}), ("aside", {(4, 2), (4, -2)})])
def test_a_scoot_goes_the_way_that_is_asked(way, ends):
    assert staged({"Ann": (0, 0)}, {"Bob": (4, 0)}, Ann=scooter(way)).turn("Ann", {"attack": 1}).square("Bob") in ends


def test_a_scoot_goes_away_from_a_friend_and_round_what_blocks_it():
    fight = staged({"Ann": (0, 0), "Cy": (9, 0)}, {"Bob": (8, 0)}, Ann=scooter())
    assert fight.turn("Ann", {"attack": 2}).square("Bob")[0] == 6
    fight = staged({"Ann": (0, 0)}, {"Bob": (4, 0), "Eve": [(5, 0), (5, 1)]}, Ann=scooter())
    assert fight.turn("Ann", {"attack": 1}).square("Bob") == (6, -2)


def shoving(*deeds):
    return {"abilities": {"Shove": {"rules": [{"action": "standard", "do": list(deeds)}]}}}


@pytest.mark.parametrize(
    ("bob", "eve", "out", "end"),
    [
        ((1, 0), (4, 0), 0, (3, 0)),
        ((1, 0), (4, 0), 1, (7, 0)),
        ((1, 0), (2, 0), 0, (1, 0)),
        ((3, 1), (0, 9), 0, (9, 3)),
    ],
)
def test_a_push_goes_straight_and_stops_before_anyone_able(bob, eve, out, end):
    fight = staged({"Ann": (0, 0)}, {"Bob": bob, "Eve": eve}, shoving({"push": 6}), Ann=ordered("Shove"), Eve=guard())
    assert (fight.set("Eve", out=out).turn("Ann").square("Bob"), "attacks" in fight.told) == (end, False)


def test_a_push_stops_at_the_edge_and_does_not_slide_along_it():
    top = shoving({"push": 9}) | {"rules": {"room": 2}}
    fight = staged({"Ann": (0, 0)}, {"Bob": (1, 1), "Eve": (20, 0)}, top, Ann=ordered("Shove"))
    assert fight.turn("Ann").square("Bob") == (3, 3)


def test_a_blast_pushes_along_its_aisle_and_no_further_than_its_length():
    top = shoving({"each": {"who": "foes", "aisle": 3, "do": [{"push": 2}]}})
    fight = staged({"Ann": (0, 0)}, {"Bob": (5, 0), "Eve": (1, 1)}, top, Ann=ordered("Shove")).turn("Ann")
    assert (fight.square("Eve"), fight.square("Bob")) == ((3, 1), (5, 0))


def test_a_drag_keeps_its_hold_and_ends_another_that_it_stretches():
    holder = does("drag", "wrestle", athletics="Great")
    fight = staged({"Ann": (0, 0), "Cy": (2, 0)}, {"Bob": (1, 0)}, Ann=holder, Cy=holder).turn("Ann").turn("Cy")
    assert fight.get("Bob", "holders") == 2
    fight.turn("Ann")
    assert (fight.square("Ann"), fight.square("Bob")) == ((-2, 0), (-1, 0))
    assert (fight.get("Ann", "grabbing") > 0, fight.get("Cy", "grabbing")) == (True, 0)


@pytest.mark.parametrize(
    ("foes", "at_the_edge", "penalty"),
    [
        (3, False, "-M flanked"),
        (7, False, "-1 hemmed in"),
        (8, False, "-2 surrounded"),
        (4, True, "-1 hemmed in"),
        (5, True, "-2 surrounded"),
    ],
)
def test_only_foes_and_the_edge_surround(foes, at_the_edge, penalty):
    ring = RING[::-1][: 5 if at_the_edge else 8]
    friends = {"Cy": ring[foes:]} if ring[foes:] else {}
    fight = staged({"Ann": (0, 0), **friends}, {"Bob": ring[0], "Eve": ring[1:foes]}, Bob=does("attack", target="Ann"))
    for name in fight.names if at_the_edge else ():
        fight.set(name, x=fight.square(name)[0])
    assert f"({penalty})" in fight.turn("Bob").told


def test_three_foes_in_a_corner_only_flank():
    fight = staged({"Ann": (0, 0)}, {"Bob": (1, 1), "Eve": [(0, 1), (1, 0)]})
    for name in fight.names:
        fight.set(name, **dict(zip("xy", fight.square(name), strict=True)))
    assert "(-M flanked)" in fight.turn("Bob").told


@pytest.mark.parametrize(
    ("start", "end", "radius", "touches"),
    [
        ((-5, 1), (5, 1), 1, True),
        ((-5, 2), (5, 2), 1, False),
        ((1, 1), (9, 9), 1, True),
        ((2, 0), (9, 0), 1, False),
        ((0, 3), (3, 0), 1, False),
        ((0, 2), (3, 0), 1, True),
        ((1, 1), (1, 1), 1, True),
        ((-60, -60), (60, 60), 0, True),
    ],
)
def test_whether_a_line_touches_a_burst(start, end, radius, touches):
    assert (grid.crosses(start, end, (0, 0), radius), grid.crosses(end, start, (0, 0), radius)) == (touches, touches)
