"""Where everyone stands as a fight begins, as docs/scenarios.md has it. Scripted dice line a side up as listed."""

from itertools import combinations

import pytest
from staging import DUMMY, Stage

CAST = {"Ann": {"weapon": "Sword"}, "Cy": {"weapon": "Sling"}, "Bob": {"weapon": "Sword"}, "Eve": {"weapon": "Sling"}}


def squares(sides, **top):
    fight = Stage({"sides": sides, **top}, **{name: sheet | DUMMY for name, sheet in CAST.items()})
    return {name: fight.square(name) for name in fight.names}


def gap(first, second):
    return max(abs(a - b) for a, b in zip(first, second, strict=True))


def at(**given):
    return {name: {"at": list(square)} if square else {} for name, square in given.items()}


def test_shooters_stand_one_square_behind_the_front_rank():
    found = squares({"Us": ["Cy", "Ann"], "Them": ["Eve", "Bob"]})
    assert found == {"Ann": (0, 0), "Cy": (-1, 0), "Bob": (6, 0), "Eve": (7, 0)}


def test_shooters_alone_are_the_front_rank():
    assert squares({"Us": ["Cy"], "Them": ["Eve"]}, distance=9) == {"Cy": (0, 0), "Eve": (9, 0)}


@pytest.mark.parametrize(("count", "line"), [(2, [0, 1]), (3, [-1, 0, 1]), (4, [-1, 0, 1, 2]), (5, [-2, -1, 0, 1, 2])])
def test_a_rank_is_centred_on_the_foe(count, line):
    found = squares({"Us": ["Ann"], "Them": [f"Bob x{count}", f"Eve x{count}"]})
    assert list(found.values()) == [(0, 0), *((x, y) for x in (6, 7) for y in line)]


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        (at(Ann=(3, 4), Cy=(1, 8)), at(Bob=None), {"Bob": (8, 6)}),
        (at(Ann=None), at(Bob=(13, 4), Eve=(15, 8)), {"Ann": (8, 6)}),
        (at(Ann=(1, 3), Cy=None), at(Bob=None), {"Cy": (0, 0), "Bob": (5, 0)}),
        (at(Ann=(4, 3), Cy=None), at(Bob=None), {"Cy": (5, 0), "Bob": (0, 0)}),
        (at(Ann=(0, 0), Cy=None), at(Bob=(9, 9)), {"Cy": (0, 1)}),
    ],
    ids=["from our foremost", "from their foremost", "on the left", "on the right", "a taken square"],
)
def test_those_with_no_square_go_by_those_with_one(ours, theirs, expected):
    found = squares({"Us": ours, "Them": theirs}, distance=5)
    assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize("sizes", [(1, 1, 1, 1), (3, 3, 3, 3), (1, 4, 1, 2)])
@pytest.mark.parametrize("count", [3, 4])
def test_three_or_four_sides_all_start_the_distance_apart(count, sizes):
    sides = {
        f"Side {number}": [f"{name} x{sizes[number]}"]
        for number, name in enumerate(["Ann", "Bob", "Guard", "Orc"][:count])
    }
    found = list(squares(sides, distance=7).values())
    teams = [found[sum(sizes[:side]) :][: sizes[side]] for side in range(count)]
    assert {min(gap(a, b) for a in ours for b in theirs) for ours, theirs in combinations(teams, 2)} == {7}


def test_shooters_of_three_sides_are_behind_their_own_ranks():
    found = squares({"A": ["Ann", "Cy"], "B": ["Bob", "Eve"], "C": ["Orc"]}, distance=7)
    assert (gap(found["Cy"], found["Bob"]), gap(found["Eve"], found["Ann"])) == (8, 8)


def test_ambushers_fill_the_ring_from_their_own_side_and_then_the_next():
    found = squares({"Us": ["Ann"], "Them": ["Bob x24", "Eve"]}, surprised=["Us"])
    bobs = [found[f"Bob {number}"] for number in range(1, 25)]
    assert (found["Ann"], found["Eve"], bobs[0], bobs[8]) == ((0, 0), (6, 0), (1, 0), (2, 0))
    assert set(bobs[:3]) == {(1, -1), (1, 0), (1, 1)}
    assert {gap(square, (0, 0)) for square in bobs[:8]} == {1}
    assert len(set(bobs)) == 24


def test_a_shooter_stands_behind_ambushers_who_start_at_distance_one():
    found = squares({"Us": ["Ann"], "Them": ["Bob", "Eve"]}, surprised=["Us"], distance=1)
    assert found == {"Ann": (0, 0), "Bob": (1, 0), "Eve": (2, 0)}


def test_each_encounter_of_a_day_has_its_own_squares():
    day = {"sides": {"Us": ["Ann"]}, "day": [{"foes": ["Bob"], "distance": 4}, {"foes": ["Eve"], "distance": 9}]}
    fight = Stage(day, **{name: CAST[name] | DUMMY for name in ("Ann", "Bob", "Eve")})
    fight.turn("Ann", {"attack": 3, "damage": 8}).end_round()
    assert (fight.square("Ann"), fight.square("Eve")) == ((0, 0), (9, 0))


@pytest.mark.parametrize("sides", [{"Us": ["Ann"], "Them": ["Bob"]}, {"Us": at(Ann=(0, 0)), "Them": at(Bob=(6, 0))}])
def test_the_side_on_the_right_faces_left(sides):
    fight = Stage({"sides": sides}, Ann=DUMMY, Bob=DUMMY)
    assert (fight.get("Ann", "facing"), fight.get("Bob", "facing")) == (0, 1)


def test_a_long_rank_brings_no_side_of_five_nearer_than_the_distance():
    names = ("Ann", "Bob", "Guard", "Orc", "Wolf")
    for long in names:
        found = squares({name: [f"{name} x{4 if name == long else 1}"] for name in names}, distance=7)
        pairs = combinations(found.items(), 2)
        assert min(gap(a, b) for (first, a), (second, b) in pairs if first[:3] != second[:3]) == 7


@pytest.mark.parametrize("order", range(6))
def test_of_three_sides_the_one_drawn_to_the_right_faces_left(order):
    fight = Stage(
        {"sides": {name: [name] for name in ("Ann", "Bob", "Cy")}}, {"order of the sides": order}, Ann={}, Bob={}, Cy={}
    )
    assert [fight.get(name, "facing") for name in fight.names] == [fight.square(name)[0] > 0 for name in fight.names]
