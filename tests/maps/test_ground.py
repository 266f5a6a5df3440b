"""Sight, cover, paths, pushes and falls on a map. Fair Speed is five squares, and `plain` may move twice."""

import re

import pytest
from both_engines import agree
from lineups import dealt, having
from on_maps import played, staged, written
from staging import doing

import worldwalker_sim as ww
from worldwalker_sim.rulesets.loading import load

STILL = {"tactics": doing()}
ARCHER = {"weapon": "Sling"}
UNHURT = 0


def shots(drawing):
    return len(dealt(staged(drawing, Ann={**ARCHER, "tactics": doing("attack")}).turn("Ann")))


def test_nobody_passes_a_defender_in_a_corridor_one_square_wide():
    wall = {"ddf": 20, "scale": 10, "tactics": doing()}
    hunter = {"melee": "Superb", "tactics": {"based_on": "sensible", "target": "Cy", "effects": "damage"}}
    people = {"Ann": wall, "Cy": STILL, "Bob": hunter, "Eve": hunter}
    top = {"max_rounds": 8}
    assert played(written("C..A...BE", top, **people)).harm[0, UNHURT] == 300
    assert played(written("C..A...BE .........", top, **people)).harm[0, UNHURT] < 30


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [("A.#.B", 0), ("A.+.B", 0), ("A.o.B", 0), ("A._.B", 1), ("A.=.B", 1), ("A.~.B", 1), ("A# #B", 0), ("A. #B", 0)],
)
def test_no_arrow_passes_a_wall_though_one_crosses_a_pit(drawing, expected):
    assert shots(drawing) == expected


def test_archers_on_two_sides_of_a_pit_fight_it_out():
    tally = played(written("A___B", Ann=ARCHER, Bob=ARCHER))
    assert tally.wins.sum() == 300


@pytest.mark.parametrize("tactics", ["plain", "sensible"])
@pytest.mark.parametrize("drawing", ["A..#..B", "A.___.B ..___.."])
def test_foes_who_can_never_reach_each_other_end_promptly_as_a_stalemate(drawing, tactics):
    sheet = {"tactics": tactics}
    scenario = written(drawing, {"max_rounds": 300}, Ann=sheet, Bob=sheet)
    assert ww.duel(scenario, fights=50).to_dict()["stalemate"] == 1
    assert re.search("A stalemate: nobody has won after [67] rounds", ww.replay(scenario).render())


def test_low_cover_beside_the_target_stops_two_points():
    """A Sling is 1d6, whose middle is 3. Mediocre cover has DDF 2, and conceals."""
    open_, covered = (staged(drawing, Ann=ARCHER).turn("Ann", {"attack": 2}) for drawing in ("A=...B", "A...=B"))
    assert (dealt(open_), dealt(covered)) == ([5], [3])


def test_a_spear_does_not_reach_through_a_wall():
    spear = {"weapon": "Spear", "tactics": doing("attack")}
    assert [len(dealt(staged(drawing, Ann=spear).turn("Ann"))) for drawing in ("A#B", "A.B", "A_B")] == [0, 1, 1]


def test_a_burst_stops_at_a_wall():
    blaster = having("Four Elements Blast", use="always", weapon="Unarmed")
    fight = staged("A.......B#E", Ann=blaster).turn("Ann")
    assert (bool(fight.wounds("Bob")), fight.wounds("Eve")) == (True, [])
    assert staged("A.......B.E", Ann=blaster).turn("Ann").wounds("Eve")


def test_plain_finds_the_way_round_a_wall():
    """Down two, along two and up one: no step cuts a wall's corner."""
    fight = staged("A#B .#. ...").turn("Ann")
    assert (fight.square("Ann"), len(dealt(fight))) == ((2, 1), 1)


def test_plain_goes_round_another_foe_to_its_target():
    fight = staged("A.E.B .###. .....", Ann={"tactics": {"based_on": "plain", "target": "Bob"}}).turn("Ann")
    assert fight.square("Ann") == (4, 1)


@pytest.mark.parametrize(("row", "x"), [("A.......B", 5), ("A~~.....B", 3), ("A=......B", 4)])
def test_hard_going_and_low_cover_take_two_squares(row, x):
    assert staged(row, Ann={"tactics": doing("move closer")}).turn("Ann").square("Ann") == (x, 0)


def test_a_door_is_opened_and_stays_open():
    fight = staged("A.+.B", Bob={**ARCHER, "tactics": doing("attack")}).turn("Bob")
    assert not dealt(fight)
    assert "Open Door" in fight.turn("Ann").told
    assert fight.gap("Ann", "Bob") == 1


def pushed(drawing, bob=None, **dice):
    """Ann wins the push by 1, which is two squares."""
    return staged(drawing, Ann={"tactics": doing("push")}, Bob=bob or {}).turn("Ann", {"Ann athletics": 1, **dice})


def test_a_push_stops_at_a_wall():
    assert (pushed("AB.#").square("Bob"), pushed("AB...").square("Bob")) == ((2, 0), (3, 0))


FALL = {"fall damage": 7}


def test_a_fall_ignores_armor_and_leaves_one_prone():
    fight = pushed("AB__", {"armor": "Light Flexible"}, **FALL)
    assert (fight.square("Bob"), fight.wounds("Bob"), fight.get("Bob", "prone")) == ((2, 0), ["Critical"], 1)


@pytest.mark.parametrize(("roll", "x"), [([-1, -2], 2), ([-1, -1], 1), (0, 1)])
def test_climbing_out_takes_a_fair_roll_of_athletics_and_less_after_a_failure(roll, x):
    fight = pushed("AB__", {"abilities": ["Cat's Blood"]}, **{"fall damage": 2})
    fight.turn("Bob", {"Bob athletics": roll})
    assert fight.square("Bob") == (x, 0)


def test_a_large_map_is_played_alike_by_both_engines():
    rows = [["o" if x % 7 == y % 5 == 3 else "." for x in range(60)] for y in range(60)]
    rows[58][57:60], rows[40][45:48] = "1+1", "2_2"
    sides = {"Us": ["Guard", "Bandit Archer"], "Them": ["Orc", "Goblin Archer"]}
    assert agree(load({"sides": sides, "map": list(map("".join, rows))}).game(), fights=60).wins.sum() == 60
