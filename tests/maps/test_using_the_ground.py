"""What sensible tactics make of a map, and `plain` does not."""

import pytest
from on_maps import played, staged, written

from worldwalker_sim.engine.game import USED
from worldwalker_sim.rulesets.loading import load


def at_the_doorway(stance):
    characters = {"Warden": {"based_on": "Guard", "melee": "Great", "tactics": {"stance": stance}}}
    return {"characters": characters, "sides": {"Us": ["Warden"], "Them": ["Wolf x3"]}, "map": "doorway"}


def test_one_who_is_outnumbered_holds_the_doorway_and_gains_by_it():
    sensible, hold, advance = (played(at_the_doorway(way), 1000).wins[0] for way in ("sensible", "hold", "advance"))
    assert min(sensible, hold) > advance + 50


@pytest.mark.parametrize(("tactics", "square"), [("sensible", (1, 1)), ("plain", (0, 0))])
def test_a_shooter_takes_cover_from_a_shooter(tactics, square):
    bow = {"weapon": "Crossbow"}
    fight = staged("A.#.......... ..=.........B", Ann={**bow, "tactics": tactics}, Bob=bow).turn("Ann")
    assert ("takes cover" in fight.told) == (tactics == "sensible")
    assert tactics == "plain" or fight.square("Ann")[0] <= 2


def test_a_strong_fighter_pushes_an_armored_foe_into_a_pit():
    def falls(tactics):
        ann = {"athletics": "Superb", "weapon": "Dagger", "tactics": tactics}
        tally = played(written("AB_", {"max_rounds": 1}, Ann=ann, Bob={"armor": "Heavy Rigid", "initiative": "Poor"}))
        return sum(tally.counts.get((USED, "Falls into a pit"), [0]))

    assert falls("sensible") > 200
    assert falls("plain") == 0


def test_it_does_not_push_where_another_is_in_the_way():
    ann = {"athletics": "Superb", "weapon": "Dagger", "tactics": "sensible"}
    pushes = [
        staged(row, Ann=ann, Bob={"armor": "Heavy Rigid"}).turn("Ann").used("Ann", "Push") for row in ("AB._", "ABE_")
    ]
    assert pushes == [1, 0]


@pytest.mark.parametrize("drawing", ["CA+B", "CA+......B"])
def test_one_who_might_run_opens_the_door_before_it(drawing):
    assert "Open Door" in staged(drawing, Ann={"tactics": {"stance": "advance"}}).turn("Ann").told


def test_nobody_stands_under_fire_for_ever():
    staying = {"ddf": 20, "tactics": {"stance": "stay"}}
    assert played(written("A.........B", {"max_rounds": 30}, Ann={"weapon": "Sling"}, Bob=staying), 50).wins[1] == 50


def test_rehearsal_is_offered_the_ways_to_use_the_ground_only_where_there_is_any():
    def keys(ground):
        scenario = load({"sides": {"Us": ["Bandit Archer", "Guard"], "Them": ["Orc Hunter", "Orc"]}, "map": ground})
        return {knob.key for knob in scenario.knobs}

    assert keys("bridge") - keys("open") == {"stance", "take_cover", "pits"}
