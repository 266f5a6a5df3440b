"""Staged fights: how far a move goes, where it stops, and the edges of the field."""

import pytest
from lineups import buying, hurt, lineup
from staging import DUMMY, Stage, doing

LADDER = (
    "Terrible",
    "Poor",
    "Mediocre",
    "Fair",
    "Good",
    "Great",
    "Superb",
    "Legendary",
    "Epic",
    "Mythical",
    "Transcendent",
)
FAR = {"at": (40, 0)}


def does(*actions, **sheet):
    return {"tactics": doing(*actions), **sheet}


@pytest.mark.parametrize(("speed", "squares"), [(level, squares) for squares, level in enumerate(LADDER, 2)])
def test_the_speed_table(speed, squares):
    assert lineup(Ann=does("move closer", speed=speed), Bob=FAR).turn("Ann").square("Ann") == (squares, 0)


@pytest.mark.parametrize(
    ("action", "sheet", "state", "squares"),
    [
        ("move closer", {"armor": "Light Rigid", "shield": "Light"}, {}, 5),
        ("move closer", {"armor": "Medium Flexible"}, {}, 4),
        ("move closer", {"armor": "Heavy Flexible"}, {}, 3),
        ("move closer", {"shield": "Heavy"}, {}, 4),
        ("move closer", {"shield": "Heavy"}, {"shield": 0}, 5),
        ("move closer", hurt("Light"), {}, 5),
        ("move closer", hurt("Serious"), {}, 4),
        ("move closer", {"speed": "Superb"}, {"rooted": 1}, 4),
        ("move closer", {"speed": "Superb"}, {"prone": 1}, 4),
        ("move closer", {"speed": "Superb"}, {"prone": 1, "rooted": 1}, 2),
        ("move closer", {}, {"rooted": 2}, 0),
        ("run", {}, {"prone": 1}, 0),
        ("sprint", {}, {"prone": 1}, 0),
        ("sprint", {"speed": "Transcendent"}, {}, 24),
    ],
)
def test_what_slows_a_move(action, sheet, state, squares):
    assert lineup(Ann=does(action, **sheet), Bob=FAR).set("Ann", **state).turn("Ann").square("Ann") == (squares, 0)


def test_the_standard_action_can_be_a_second_move_but_the_minor_no_third():
    assert lineup(Ann=does(*["move closer"] * 3), Bob=FAR).turn("Ann").square("Ann") == (10, 0)


def test_the_last_pip_can_be_spent_on_a_sprint():
    fight = lineup(Ann=does("sprint", speed="Great", **hurt(endurance_lost=5)), Bob=FAR).turn("Ann")
    assert (fight.square("Ann"), fight.winner) == ((10, 0), "Them")


def test_one_who_is_in_reach_does_not_run():
    fight = lineup(Ann=does("sprint")).turn("Ann")
    assert (fight.get("Ann", "exposed"), fight.left("Ann", "endurance")) == (0, 6)


@pytest.mark.parametrize("others", [{}, {"Cy": {"at": (0, 15)}}], ids=["a duel", "a team"])
@pytest.mark.parametrize(
    ("foe", "weapon", "stop"),
    [
        ((9, 9), "Mace", (5, 5)),
        ((-9, -3), "Mace", (-5, -2)),
        ((4, 0), "Mace", (3, 0)),
        ((0, -4), "Mace", (0, -3)),
        ((-4, 4), "Mace", (-3, 3)),
        ((5, 0), "Long Spear", (2, 0)),
    ],
)
def test_diagonals_cost_one_and_a_move_stops_at_reach(foe, weapon, stop, others):
    assert lineup(Ann=does("move closer", weapon=weapon), Bob={"at": foe}, **others).turn("Ann").square("Ann") == stop


@pytest.mark.parametrize(("out", "stops"), [(0, {(3, -1), (3, 1)}), (1, {(3, 0)})])
def test_only_the_able_hold_a_square(out, stops):
    fight = lineup(Ann=does("move closer"), Cy={"at": (3, 0)}, Bob={"at": (4, 0)}).set("Cy", out=out)
    assert fight.turn("Ann").square("Ann") in stops


def test_a_move_that_would_end_on_a_friend_ends_beside_it():
    fight = lineup(Ann=does("move closer"), Cy={"at": (5, 0)}, Bob=FAR).turn("Ann")
    assert (fight.gap("Ann", "Cy"), fight.square("Ann")[0] <= 5) == (1, True)


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1)])
def test_a_retreat_and_a_scoot_go_straight_away_and_stop_at_the_edge(way):
    x, y = way
    assert lineup(Ann=does("move away"), Bob={"at": way}).turn("Ann").square("Ann") == (-5 * x, -5 * y)
    for room, squares in ((20, 5), (2, 3)):
        fight = lineup(Ann=buying(["scoot x3"]), Bob={"at": way}, rules={"room": room})
        assert fight.turn("Ann", {"attack": 2}).square("Bob") == (squares * x, squares * y)


@pytest.mark.parametrize(("foe", "axis"), [((1, 0), 0), ((-1, 0), 0), ((0, 1), 1), ((0, -1), 1)])
def test_a_retreat_follows_the_edge_that_it_meets(foe, axis):
    for room, aside in ((5, 0), (4, 4)):
        square = lineup(Ann=does("move away"), Bob={"at": foe}, rules={"room": room}).turn("Ann").square("Ann")
        assert (square[axis], abs(square[1 - axis])) == (-room * foe[axis], aside)


@pytest.mark.parametrize(("points", "squares"), [(5, 16), (6, 32)])
def test_scoot_goes_on_doubling(points, squares):
    fight = lineup(Ann=buying([f"scoot x{points}"]) | {"melee": "Epic"}, rules={"room": 60})
    assert fight.turn("Ann", {"attack": points - 6}).gap("Ann", "Bob") == 1 + squares


@pytest.mark.parametrize(("friend", "end"), [((3, 10), (-2, 5)), ((3, -10), (-2, -5))])
def test_a_cornered_retreat_turns_toward_the_wider_ground(friend, end):
    fight = lineup(Ann=does("move away"), Cy={"at": friend}, rules={"room": 2})
    assert fight.turn("Ann").square("Ann") == end


@pytest.mark.parametrize(("corner", "edge"), [((9, 7), (12, 10)), ((-9, -7), (-12, -10))])
def test_the_field_has_room_around_every_starting_square(corner, edge):
    fight = lineup(Ann=buying(["scoot x4"]) | {"weapon": "Sling"}, Bob={"at": corner}, rules={"room": 3})
    assert fight.turn("Ann", {"attack": 3}).square("Bob") == edge


@pytest.mark.parametrize("foe", [(40, 9), (40, -9)])
def test_a_move_toward_a_far_foe_takes_the_full_diagonal_in_a_team_too(foe):
    fight = lineup(Ann=does("move closer"), Cy={"at": (-9, 0)}, Bob={"at": foe})
    assert fight.turn("Ann").square("Ann") == (5, 5 if foe[1] > 0 else -5)


@pytest.mark.parametrize("way", [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y])
def test_in_a_team_the_nearest_square_beside_the_foe_is_taken_from_every_side(way):
    x, y = way
    fight = lineup(Ann=does("move closer", at=(4 * x, 4 * y)), Cy={"at": (0, 15)}, Bob={"at": (0, 0)})
    assert fight.turn("Ann").square("Ann") == way


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("start", [4, 6])
def test_the_one_free_square_beside_a_foe_on_the_near_side_is_found(side, start):
    fight = lineup(Ann=does("move closer", at=(start, 0)), Cy={"at": (1, 0)}, Di={"at": (1, -side)}, Bob={"at": (0, 0)})
    assert fight.turn("Ann").square("Ann") == (1, side)


def test_one_who_shares_a_foes_square_retreats_toward_its_own_side():
    fight = lineup(Ann=does("move away"))
    assert fight.set("Bob", x=fight.get("Ann", "x")).turn("Ann").square("Ann") == (-5, 0)


def test_a_shooter_stops_as_far_off_however_long_and_narrow_the_field():
    def stops_at(friend):
        ann = does("move closer", "move closer", weapon="Sling", speed="Transcendent")
        fight = lineup(Ann=ann, Cy={"at": (friend, 0)}, Bob={"at": (65, 0)}, rules={"room": 2})
        return fight.turn("Ann").turn("Ann").turn("Ann").gap("Ann", "Bob")

    assert stops_at(-100) == stops_at(-5) < 65


def test_a_move_that_would_end_in_a_crowd_stops_beside_it():
    crowd = {"count": 6, "at": [[x, y] for x in (4, 5) for y in (-1, 0, 1)]}
    sides = {"Us": {"Ann": {"at": [0, 0]}, "Cy": crowd}, "Them": {"Bob": {"at": [30, 0]}}}
    x, y = Stage({"sides": sides}, Ann=does("move closer"), Cy=DUMMY, Bob=DUMMY).turn("Ann").square("Ann")
    assert (x, abs(y)) == (5, 2)
