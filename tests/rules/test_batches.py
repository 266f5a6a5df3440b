"""Mixed fights go the same in one batch as one by one, down to the last point spent."""

import pytest
from one_by_one import assert_same_together_as_one_by_one

from worldwalker_sim.rulesets.loading import load

AT_RANDOM = {"target": "random", "effects": "random"}
CAST = {
    "Guard": {
        "weapon": "Sword",
        "shield": "Heavy",
        "spare_weapons": ["Javelin"],
        "teamwork": "Good",
        "tactics": AT_RANDOM,
    },
    "Brawler": {"weapon": "Mace", "experience": "Fair", "start": {"fudge_points": 2}, "tactics": AT_RANDOM},
    "Archer": {"weapon": "Crossbow", "cover": "Mediocre", "tactics": {"based_on": "plain", **AT_RANDOM}},
    "Pikeman": {"weapon": "Long Spear", "tactics": "plain"},
    "Post": {"evasion": "Terrible", "durability": "Tough", "tactics": {"based_on": "plain", "turn": ["wait"]}},
    "Thug": {"weapon": "Club", "tactics": {"based_on": "plain", "target": "random"}},
}


@pytest.mark.parametrize(
    ("ours", "theirs", "distance"),
    [
        (["Guard"], ["Brawler"], 1),
        (["Thug x3"], ["Thug x2"], 1),
        (["Pikeman", "Archer"], ["Post x2"], 3),
        (["Guard", "Archer"], ["Brawler", "Thug"], 4),
    ],
)
def test_a_batch_changes_no_fight(ours, theirs, distance):
    sides = {"Us": ours, "Them": theirs}
    assert_same_together_as_one_by_one(
        load({"characters": CAST, "sides": sides, "distance": distance, "max_rounds": 3}), 8
    )
