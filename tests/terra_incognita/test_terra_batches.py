"""Mixed fights go the same in one batch as one by one, down to the last point and bullet."""

import pytest
from one_by_one import assert_same_together_as_one_by_one
from terra_stage import plain, scenario

CAST = {
    "Shot": {
        "ranged": "Fair",
        "weapon": "Luger",
        "fudge_points": 3,
        **plain(target="random", spend=["sure hit", "criticals"]),
    },
    "Sniper": {"ranged": "Fair", "weapon": "K98k", "start": {"loaded": 1}, "ammo": 1, **plain(target="random", aim=1)},
    "Gunner": {"ranged": "Mediocre", "weapon": "MP40", **plain(target="random", fire="spray")},
    "Bomber": {"throwing": "Good", "weapon": "Hand Grenade", "grenades": 1, **plain(target="random")},
    "Brute": {
        "weapon": "Saber",
        "vigor": "Superb",
        "fudge_points": 3,
        **plain(target="random", spend=["dodges", "wounds"]),
    },
    "Hidden": {"cover": 4, **plain()},
    "Runner": {"armor": "Flak Vest", "start": {"unaware": True}, **plain(target="random")},
}


@pytest.mark.parametrize("pacing", ["simultaneous", "alternating"])
@pytest.mark.parametrize(
    ("ours", "theirs", "distance"),
    [
        (["Shot", "Brute"], ["Runner", "Brute"], 12),
        (["Shot x2"], ["Hidden", "Sniper", "Brute"], 20),
        (["Sniper", "Runner"], ["Gunner", "Brute"], 22),
        (["Bomber", "Brute"], ["Runner x2"], 12),
    ],
)
def test_a_batch_changes_no_fight(ours, theirs, distance, pacing):
    rules = {"melee_pacing": pacing, "catastrophic_miss": "lose action"}
    sides = {"Us": ours, "Them": theirs}
    assert_same_together_as_one_by_one(scenario(CAST, sides=sides, distance=distance, rules=rules, max_rounds=4), 10)
