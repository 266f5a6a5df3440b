"""Objectives, waves and morale, in all three games."""

import icepool_duel
import pytest
from both_engines import agree
from on_maps import played, staged, written
from program import BASELINE, brawl
from staging import doing

import worldwalker_sim as ww
from worldwalker_sim.engine.exact import exact
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.loading import load

INCAPACITATED = 5
IDLE = {"tactics": doing()}
#: Every blow lands and fells.
SLAYER = {"melee": "Transcendent", "initiative": "Legendary", "weapon": {"name": "Axe", "effect_value": "Legendary"}}
STRAW = {"durability": "Frail", "ddf": -10, "evasion": "Terrible", **IDLE}
#: By game: someone who wins, someone who loses, and the key for the game.
CASTS = {
    "worldwalker": ("Guard", "Goblin"),
    "terra-incognita": ("Swashbuckler", "Thug"),
    "gods-and-monsters": ("Sellsword", "Goblin"),
}


def answer(scenario, fights=200):
    return ww.encounter({"rehearse": False, **scenario}, fights=fights).to_dict()


def duel(scenario, fights=200):
    return ww.duel({"rehearse": False, **scenario}, fights=fights).to_dict()


@pytest.mark.parametrize("rounds", [1, 3])
def test_surviving_matches_the_exact_odds(rounds):
    expected = sum(p for (knight, _), p in icepool_duel.worst_wounds(2 * rounds).items() if knight < INCAPACITATED)
    game = load(BASELINE, set={"objective.survive": rounds}).game()
    assert exact(game).wins == pytest.approx([expected, 1 - expected], abs=1e-12)
    assert agree(game, fights=20_000).wins[0] / 20_000 == pytest.approx(expected, abs=0.012)


def test_defeating_the_named_foe_ends_the_fight():
    people = {"Ann": SLAYER | {"tactics": "sensible"}, "Bob": STRAW, "Eve": STRAW}
    assert duel(written("BA..E", {"objective": {"defeat": "Eve"}}, **people))["mean_rounds"] == 1
    people["Ann"] = SLAYER
    assert duel(written("BA..E", {"objective": {"defeat": "Eve"}}, **people))["mean_rounds"] == 2


def test_foes_go_for_the_one_who_is_protected_and_an_npc_is_no_danger_of_the_partys():
    people = {"Ann": {"ddf": 20, **IDLE}, "Cy": STRAW | {"npc": True}, "Bob": SLAYER | {"tactics": "sensible"}}
    result = answer(written("AB..C .....", {"objective": {"protect": "Cy"}}, **people))
    assert (result["sides"][0]["win"], result["any_down"], result["rating"]) == (0, 0, "Overwhelming")


def test_to_escape_everyone_must_reach_an_exit():
    """Ann walks five squares twice, or runs ten, in a turn."""
    top, runner = {"objective": {"escape": True}, "max_rounds": 4}, {"tactics": "sensible"}
    result = duel(written("X........A#B", top, Ann=runner))
    assert (result["sides"][0]["win"], result["mean_rounds"]) == (1, 1)
    assert duel(written("X........A#B", top))["sides"][0]["win"] == 0


@pytest.mark.parametrize(
    ("drawing", "is_out"),
    [("CA.X....B .........", True), ("CA.X..B.. .........", True), ("CA.XB.... .........", False)],
)
def test_a_ward_runs_for_the_exit_only_when_no_foe_is_nearer_to_it(drawing, is_out):
    top = {"objective": {"protect": "Cy", "escape": True}}
    fight = staged(drawing, top, Cy={"npc": True, "tactics": "sensible"}).turn("Cy")
    assert fight.used("Cy", "Escape by an exit") == is_out


def test_all_that_is_given_must_be_met():
    top = {"objective": {"escape": True, "survive": 3}}
    assert duel(written("XA#B", top, Ann={"tactics": "sensible"}))["mean_rounds"] >= 3


def test_a_wave_is_waited_for_and_acts_in_the_round_of_its_arrival():
    scenario = written("AB.", Ann=SLAYER, Bob=STRAW, Eve=STRAW)
    scenario["characters"]["Eve"] = STRAW
    scenario["sides"]["Them"]["Eve"] = {"arrives": 4, "at": [2, 0]}
    assert duel(scenario)["mean_rounds"] == 4


@pytest.mark.parametrize(("morale", "rounds"), [("never", 3), ("half down", 2), ("leader down", 1)])
def test_morale_breaks_a_side(morale, rounds):
    ann = SLAYER | {"tactics": {"based_on": "plain", "target": "Eve"}}
    people = {"Ann": ann, "Bob": STRAW, "Eve": STRAW | {"leader": True}, "Fay": STRAW}
    result = duel(written("BAE .F.", {"morale": {"Them": morale}}, **people))
    assert (result["sides"][0]["win"], result["mean_rounds"]) == (1, rounds)


def test_the_leader_is_the_one_tagged_so_unless_a_sheet_says():
    sides = {"Us": ["Guard"], "Them": ["Wolf", "Bandit x2", "Bandit Chief"]}

    def leader(**characters):
        scenario = load({"sides": sides, "characters": characters, "morale": "leader down"})
        return [scenario.members[at].name for at in scenario.objectives[0].morale[0].among]

    assert (leader(), leader(Wolf={"leader": True})) == (["Bandit Chief"], ["Wolf"])


def of_game(game, foes, **more):
    return {"ruleset": game, "sides": {"Us": [f"{CASTS[game][0]} x2"], "Them": foes}, **more}


@pytest.mark.parametrize("game", CASTS)
def test_a_wave_that_comes_too_late_changes_nothing_of_a_fight_to_survive(game):
    foe = CASTS[game][1]
    alone, late = (
        played(of_game(game, {foe: group}, objective={"survive": 2}, distance=1), 2000)
        for group in ({"count": 4}, {"count": 6, "arrives": [1, 1, 1, 1, 3]})
    )
    assert len(late.rounds.nonzero()[0]) <= 2
    assert late.harm[:2, 0] / 2000 == pytest.approx(alone.harm[:2, 0] / 2000, abs=0.06)
    assert (late.harm[-2:, 0] == 2000).all()


@pytest.mark.parametrize("game", CASTS)
def test_morale_and_a_named_foe_shorten_a_fight(game):
    foe = CASTS[game][1]
    ways = ({}, {"morale": "half down"}, {"objective": {"defeat": f"{foe} 3"}})
    whole, *shorter = (duel(of_game(game, [f"{foe} x4"], **way), 1000) for way in ways)
    assert max(each["mean_rounds"] for each in shorter) < 0.85 * whole["mean_rounds"]
    assert shorter[0]["sides"][0]["win"] >= whole["sides"][0]["win"]


@pytest.mark.parametrize("game", CASTS)
def test_the_engines_agree(game):
    hero, foe = CASTS[game]
    objective = {"survive": 4, "protect": f"{hero} 2", "defeat": f"{foe} 4"}
    foes = {foe: {"count": 4, "arrives": [1, 1, 2, 3]}}
    agree(load(of_game(game, foes, objective=objective, morale={"Them": "half down", "Us": "leader down"})).game())


@pytest.mark.parametrize("game", list(CASTS)[1:])
@pytest.mark.parametrize("key", [{"map": "hall"}, {"objective": "escape"}])
def test_the_games_without_squares_refuse_maps(game, key):
    with pytest.raises(Refusal, match=r"map|exit"):
        duel(of_game(game, [CASTS[game][1]], **key))


DAY = {
    "sides": {"Party": ["Armored Fighter", "Guard"]},
    "day": [
        {"foes": ["Goblin x3"], "map": "doorway", "morale": "half down"},
        {"foes": {"Wolf": {"count": 2, "arrives": [1, 3]}}},
        {"foes": ["Ogre", "Orc"], "map": "bridge", "objective": {"survive": 3}},
    ],
}


def test_a_day_has_a_map_and_an_objective_for_each_encounter():
    agree(load(DAY).game(), fights=150)
    told = ww.replay(DAY | {"rehearse": False}, grid=True).render()
    assert all(words in told for words in ("The morale of Foes breaks,", "Wolf 2 arrives", "_ _ _ _"))


def test_sweep_and_tune_take_the_new_keys():
    fight = brawl(1, 2) | {"map": "doorway", "objective": {"survive": 6}, "rehearse": False}
    few = {"fights": 300, "engine": "numpy"}
    short, long = (result := ww.sweep(fight, ["objective.survive=2,9"], **few)).rows.win
    assert short > long + 0.2
    assert "must survive" not in result.render()
    in_the_open, in_single_file = ww.sweep(fight, ["map=open,corridor"], **few).rows.win
    assert in_single_file > in_the_open
    assert "Bandit's round of arrival" in ww.tune(fight, "Bandit.arrives=1..5", target="80%", **few).render()


def test_a_fight_can_start_in_the_middle():
    down = {"start": {"wounds": ["Incapacitated"]}}
    fight = staged("CAB", Cy=down, Ann={"start": {"stunned": True}}).turn("Cy").turn("Ann")
    assert not fight.wounds("Bob")
    assert fight.turn("Ann").wounds("Bob")


def test_a_spent_ability_is_not_used_again():
    def blasts(**start):
        ann = {"abilities": ["Four Elements Blast"], "tactics": doing("Four Elements Blast"), "start": start}
        return staged("A......B", Ann=ann).turn("Ann").used("Ann", "Four Elements Blast")

    assert (blasts(), blasts(used=["Four Elements Blast"])) == (1, 0)


def test_a_wave_arrives_as_its_start_has_it():
    scenario = written("AB.", {"max_rounds": 2}, Ann=STRAW, Bob=SLAYER | {"start": {"stunned": True}})
    scenario["sides"]["Them"]["Bob"]["arrives"] = 2
    assert (duel(scenario)["stalemate"], duel(scenario | {"max_rounds": 3})["stalemate"]) == (1, 0)


def test_losing_the_ward_with_the_last_foe_is_no_draw():
    """Blows in Gods & Monsters land together."""
    frail = {"attack": 20, "survival": 1, "damage": "d8+20", "tactics": "plain"}
    cast = {"Ward": frail, "Foe": frail | {"tactics": {"based_on": "plain", "target": "Ward"}}}
    sides = {"Us": ["Ward", "Sellsword"], "Them": ["Foe"]}
    fight = {"ruleset": "gods-and-monsters", "characters": cast, "sides": sides, "distance": 1}
    result = duel(fight | {"objective": "protect Ward and survive 9 rounds"})
    assert result["draw"] == 0
    assert result["sides"][1]["win"] > 0.5
