"""Who is listed first does not matter, and the start follows one rule in every game."""

import random

import pytest
from program import text
from random_scenarios import GAMES, scenario, sheet

import worldwalker_sim as ww
from worldwalker_sim.engine.exact import exact
from worldwalker_sim.engine.exact.branching import Branching
from worldwalker_sim.engine.play import narrate, play
from worldwalker_sim.rulesets.loading import load


def counts(written, fights=60):
    game = load(written).game()
    tally = play(game, 0, 0, fights)
    ends = {member.name: (tally.harm[n].tolist(), tally.fates[n].tolist()) for n, member in enumerate(game.members)}
    return dict(zip(game.sides, tally.wins.tolist(), strict=True)), ends


def shuffled(rng, group):
    keys = list(group)
    while len(keys) > 1 and keys == list(group):
        rng.shuffle(keys)
    return {key: group[key] for key in keys}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("seed", "sides"), [(0, 2), (1, 2), (2, 3)])
def test_shuffling_members_and_sides_changes_no_fight(game, seed, sides):
    rng = random.Random(seed)
    written = scenario(rng, game, sides) | {"max_rounds": 4}
    mixed = shuffled(rng, {side: shuffled(rng, team) for side, team in written["sides"].items()})
    assert counts(written | {"sides": mixed}) == counts(written)


EQUALS = [
    ("worldwalker", {"weapon": "Sword"}, {}),
    ("worldwalker", {"weapon": "Sling", "tactics": "plain"}, {"distance": 9}),
    ("terra-incognita", {"weapon": "Saber"}, {"rules": {"melee_pacing": "alternating"}}),
    ("terra-incognita", {"weapon": "Luger", "fudge_points": 2}, {"distance": 40, "rules": {"taking_zero": False}}),
    ("gods-and-monsters", {"attack": 3, "damage": "d8", "survival": 8}, {"distance": 35}),
    ("gods-and-monsters", {"attack": 3, "weapon": "Bow", "survival": 8}, {}),
]


@pytest.mark.parametrize(("game", "own", "top"), EQUALS)
@pytest.mark.parametrize(("sides", "size"), [(2, 1), (3, 1), (3, 2), (6, 1)])
def test_equal_sides_win_equally(game, own, top, sides, size):
    teams = {f"Side {number}": {"Twin": size} for number in range(sides)}
    wins = list(counts({"ruleset": game, "characters": {"Twin": own}, "sides": teams, **top}, 6000)[0].values())
    mean = sum(wins) / sides
    assert mean > 200
    assert max(abs(each - mean) for each in wins) < 4 * mean**0.5


@pytest.mark.parametrize("game", GAMES)
def test_neither_a_name_nor_a_number_makes_someone_the_first_target(game):
    own = sheet(random.Random(1), game, plain=True)
    written = {"ruleset": game, "characters": dict.fromkeys(["Abe", "Zed", "Foe"], own)}
    down = play(load(written | {"sides": {"A": ["Abe", "Zed x2"], "B": ["Foe x2"]}}).game(), 0, 0, 8000).down[:3]
    assert down.min() > 300
    assert down.max() - down.min() < 5 * down.mean() ** 0.5


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_a_copy_of_a_foe_never_helps(game, seed):
    rng = random.Random(seed)
    written = scenario(rng, game, plain=True)
    before = counts(written, 2000)[0]["A"]
    written["sides"]["B"][rng.choice(list(written["sides"]["B"]))] += 1
    after = counts(written, 2000)[0]["A"]
    assert after <= before + 3 * (after + before) ** 0.5


@pytest.mark.parametrize("game", GAMES[1:])
def test_exact_odds_draw_the_formation_too(game):
    rng = random.Random(3)
    cast = {
        name: sheet(rng, game, plain=True) | {"tactics": {"based_on": "plain", "target": "focus fire"}}
        for name in "ABC"
    }
    cast = {name: own | ({"survival": 2} if "survival" in own else {}) for name, own in cast.items()}
    fight = load(
        {"ruleset": game, "characters": cast, "sides": {"One": ["A"], "Two": ["B", "C"]}, "max_rounds": 2}
    ).game()
    worked_out, played = exact(fight), play(fight, 0, 0, 40_000)
    assert played.down / 40_000 == pytest.approx(worked_out.down, abs=0.01)


@pytest.mark.parametrize(
    ("game", "first", "foes"),
    [
        ("terra-incognita", "Thug x2", "Cultist x2"),
        ("terra-incognita", "Thug x2", "Rifleman"),
        ("gods-and-monsters", "Orc x2", "Yeti"),
    ],
)
def test_exact_odds_of_copies_are_those_of_every_draw(monkeypatch, game, first, foes):
    fight = load({"ruleset": game, "sides": {"One": [first], "Two": [foes]}, "max_rounds": 1}).game()
    short = exact(fight)
    monkeypatch.delattr(Branching, "line_up")
    fight.copies = ()
    full = exact(fight)
    assert (short.happened, short.harm) == (pytest.approx(full.happened), pytest.approx(full.harm))


def starts(written, fights=12):
    game = load(written).game()
    return [narrate(game, 0, number).boards[1] for number in range(fights)]


def apart(first, second):
    return max(abs(a - b) for a, b in zip(first, second, strict=True))


def test_each_fight_draws_its_formation_with_melee_in_front():
    party = ["Apprentice Wizard", "Bandit Archer", "Guard", "Bandit"]
    boards = starts({"sides": {"Party": party, "Foes": ["Orc"]}, "max_rounds": 1})
    assert {tuple(apart(board[name], board["Orc"]) for name in party) for board in boards} == {(7, 7, 6, 6)}
    assert len({tuple(board[name] for name in party) for board in boards}) == 4


def test_given_squares_are_kept():
    sides = {"A": {"Guard": {"at": [0, 0]}, "Bandit": {"at": [2, 5]}}, "B": {"Orc": {"at": [-4, 1]}}}
    assert starts({"sides": sides, "max_rounds": 1}, 3) == [{"Guard": (0, 0), "Bandit": (2, 5), "Orc": (-4, 1)}] * 3


@pytest.mark.parametrize(
    ("placed", "more", "gap"),
    [([0, 0], {}, 6), ([9, 0], {}, 9), ([20, 7], {"distance": 4}, 4), ([-3, 0], {"distance": 4}, 4)],
)
@pytest.mark.parametrize("order", ["AB", "BA"])
def test_a_side_with_no_squares_stands_as_far_whichever_is_first(placed, more, gap, order):
    sides = {"A": {"Bandit Archer": {"at": placed}}, "B": ["Orc"]}
    (board,) = starts({"sides": {side: sides[side] for side in order}, "max_rounds": 1, **more}, 1)
    assert apart(*board.values()) == gap


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_those_with_no_square_stand_on_the_side_of_their_allies(order):
    sides = {"A": {"Bandit Archer": {"at": [-5, 0]}, "Guard": 1}, "B": ["Orc"]}
    (board,) = starts({"sides": {side: sides[side] for side in order}, "max_rounds": 1}, 1)
    assert board == {"Bandit Archer": (-5, 0), "Guard": (0, 0), "Orc": (6, 0)}


@pytest.mark.parametrize("weapon", ["Sword", "Longbow"])
def test_a_companion_that_never_comes_changes_nothing(weapon):
    ranger = {"weapon": weapon, "melee": "Good", "abilities": ["Animal Companion (Wolf)"], "start": {"fudge_points": 0}}
    alone = {"characters": {"Ranger": ranger}, "sides": {"A": ["Ranger"], "B": ["Orc"]}, "max_rounds": 1}
    (with_wolf,) = starts(alone | {"sides": {"A": ["Wolf", "Ranger"], "B": ["Orc"]}}, 1)
    assert {name: with_wolf[name] for name in ("Ranger", "Orc")} == starts(alone, 1)[0]


@pytest.mark.parametrize("count", [3, 4])
def test_every_side_starts_the_distance_from_every_other(count):
    for board in starts({"sides": {side: ["Bandit"] for side in "ABCD"[:count]}, "distance": 9, "max_rounds": 1}):
        assert {apart(first, second) for first in board.values() for second in board.values()} == {0, 9}


def test_ambushers_who_fight_in_melee_start_adjacent_however_many():
    written = {
        "sides": {"Party": ["Guard"], "Foes": ["Wolf x8", "Goblin Archer"]},
        "surprised": "Party",
        "max_rounds": 1,
    }
    for board in starts(written, 3):
        gaps = {name: apart(square, board["Guard"]) for name, square in board.items()}
        assert gaps == {"Guard": 0, "Goblin Archer": 6} | {f"Wolf {number}": 1 for number in range(1, 9)}


CAUGHT = {"terra-incognita": {"start": {"unaware": True}}, "gods-and-monsters": {"surprise": "surprised"}}


@pytest.mark.parametrize(
    ("game", "first", "foes", "distance"),
    [
        ("worldwalker", "Guard", "Orc", 1),
        ("worldwalker", "Sly Thief", "Ogre", 1),
        ("worldwalker", "Guard", "Orc x2", 6),
        ("worldwalker", "Guard", "Bandit Archer", 6),
        ("worldwalker", "Guard", "Apprentice Wizard", 6),
        ("worldwalker", "Inspiring Priest", "Orc", 6),
        ("terra-incognita", "Thug", "Cultist", 1),
        ("terra-incognita", "Thug", "Gunslinger", 6),
        ("terra-incognita", "Thug x2", "Gunslinger", 6),
        ("gods-and-monsters", "Orc", "Yeti", 1),
        ("gods-and-monsters", "Orc", "Poacher", 6),
    ],
)
def test_the_default_distance(game, first, foes, distance):
    result = ww.duel(first, foes, ruleset=game, fights=10, workers=1, set={"rehearse": "no"})
    assert (result.distance, result.inputs["distance"]) == (distance, distance)
    assert f"The sides start {distance} " in result.findings[-1]


@pytest.mark.parametrize(
    ("game", "victim", "foe"), [("terra-incognita", "Gunslinger", "Thug"), ("gods-and-monsters", "Poacher", "Orc")]
)
@pytest.mark.parametrize("count", [1, 3])
def test_ambushers_start_adjacent_in_the_other_games(game, victim, foe, count):
    written = {"ruleset": game, "characters": {victim: CAUGHT[game]}, "sides": {"A": [victim], "B": {foe: count}}}
    story = narrate(load(written).game(), 0, 0)
    assert load(written).distance == 1
    assert not [line for round_, line in story.lines if round_ == 1 and " moves " in line]


def test_a_cell_of_a_sweep_is_the_fight_that_set_gives(brief_rehearsals):
    written = {"sides": {"Party": ["Guard"], "Foes": ["Goblin"]}}
    rows = ww.sweep(written, {"Goblin.count": [1, 2]}, fights=500, workers=1, store="none").rows
    alone = [ww.duel(written, set={"Goblin.count": count}, fights=500, workers=1) for count in (1, 2)]
    assert list(rows["win"]) == [result.sides[0]["win"] for result in alone]
    assert list(rows["note"]) == ["", "the default distance is 6"]


@pytest.mark.parametrize(
    "command",
    [
        ("duel",),
        ("encounter", "--no-what-ifs"),
        ("sweep", "--vary", "Knight.melee=Good"),
        ("compare", "shields"),
        ("tournament",),
    ],
)
def test_a_result_shows_who_fought_and_how_they_started(command):
    name, *flags = command
    arguments = [*flags, "duel"] if name == "compare" else ["duel", *flags]
    shown = " ".join(text(name, *arguments, "--fights", 200, "--workers", 1).split())
    assert "The sides start 1 square apart." in shown
    assert "Raider: Melee Great" in shown.partition("Who fought")[2]
