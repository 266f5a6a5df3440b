"""Published Fudge examples (T1 to T6), and cases worked by hand from the rules (T7 to T11)."""

import pytest
from terra_stage import Stage, odds, plain, scenario

from worldwalker_sim.engine.exact import exact


def test_t1_four_fudge_dice():
    results = odds("Fair").results
    assert results.ways == dict(zip(range(-4, 5), [1, 4, 10, 16, 19, 16, 10, 4, 1], strict=True))
    at_least = [round(100 * results.at_least(result), 1) for result in range(4, -4, -1)]
    assert at_least == [1.2, 6.2, 18.5, 38.3, 61.7, 81.5, 93.8, 98.8]


VIKINGS = {
    "Snorri": {"melee": "Great", "weapon": {"odf": 5}, "armor": {"ddf": 3}},
    "Brynhild": {"melee": "Good", "weapon": {"odf": 5}, "armor": {"ddf": 2}, "shield": "medium"},
}


@pytest.mark.parametrize("track", ["alternative", "standard"])
def test_t2_snorri_against_brynhild(track):
    fight = Stage(VIKINGS, rules={"wound_track": track}).round({"Snorri melee": 1, "Brynhild melee": -1})
    assert fight.harms() == ["Unhurt", "Very Hurt"]
    assert "Great (with -1 for the foe) to Fair, won by 2" in fight.text
    assert "Damage 5" in fight.text


def test_t2_with_the_damage_die():
    fight = Stage(VIKINGS, rules={"damage_die": True})
    fight.round({"Snorri melee": 1, "Brynhild melee": -1, "Snorri damage": -2})
    assert fight.harm("Brynhild") == "Hurt"
    assert "Brynhild is now at -1" in fight.text


@pytest.mark.parametrize(
    ("own", "other", "degree"), [("Good", "Mediocre", 2), ("Great", "Great", 0), ("Great", "Superb", -1)]
)
def test_t3_relative_degree(own, other, degree):
    assert odds(f"{own} taking 0 vs {other} taking 0").results.ways == {degree: 1}
    fight = Stage({"A": {"melee": own}, "B": {"melee": other}}).round()
    assert (f"won by {abs(degree)}" if degree else "a tie") in fight.text


def test_t4_strength_adds_to_a_hand_weapon():
    # Fudge's "large" is +2, which is this chart's "medium".
    fight = Stage({"A": {"strength": "Good", "weapon": {"size": "medium", "sharp": True}}, "B": {}})
    assert "ODF 4" in fight.round({"A melee": 1}).text


def test_t5_both_gunmen_miss():
    gunman = {"ranged": "Fair", "weapon": "Luger"}
    fight = Stage({"A": gunman, "B": gunman}, distance=20).round({"A shot": -2, "B shot": -1})
    assert fight.harms() == ["Unhurt", "Unhurt"]
    assert fight.text.count("Average, needing Fair") == fight.text.count("A miss") == 2


@pytest.mark.parametrize(("weapon_size", "outcome"), [(True, "a tie"), (False, "won by 1")])
def test_t6_the_smaller_weapon_takes_a_penalty(weapon_size, outcome):
    cast = {"Sword": {"weapon": {"odf": 4}}, "Knife": {"weapon": {"odf": 1}, "shield": "small"}}
    assert outcome in Stage(cast, rules={"weapon_size": weapon_size}).round().text


def test_t7_opposed_dice():
    ways = odds("Fair vs Fair").results.ways
    for sign in (1, -1):
        assert [ways[sign * margin] for margin in range(9)] == [1107, 1016, 784, 504, 266, 112, 36, 8, 1]


@pytest.mark.parametrize(
    ("own", "other", "hits", "criticals", "stand_offs", "is_hit"),
    [
        ("Poor", "Poor", 2433, 423, 1695, 2433),
        ("Fair", "Fair", 2723, 423, 1115, 2723),
        ("Good", "Fair", 3833, 927, 1017, 1711),
        ("Great", "Fair", 4850, 1711, 784, 927),
        ("Superb", "Fair", 5634, 2727, 504, 423),
    ],
)
def test_t8_one_melee_round(own, other, hits, criticals, stand_offs, is_hit):
    def one_round(armor):
        gear = {"weapon": {"odf": 10}, "armor": {"ddf": armor}}
        return exact(scenario({"A": {"melee": own, **gear}, "B": {"melee": other, **gear}}, max_rounds=1).game())

    any_hit_decides, only_criticals_decide = one_round(0), one_round(30)
    assert any_hit_decides.wins * 6561 == pytest.approx([hits, is_hit])
    assert any_hit_decides.measure("stalemate") * 6561 == pytest.approx(stand_offs)
    assert only_criticals_decide.wins[0] * 6561 == pytest.approx(criticals)


@pytest.mark.parametrize(
    ("skill", "weapon", "fire", "metres", "ways"),
    [
        ("Fair", "Luger", "single", 20, [31, 35, 14, 0, 1]),
        ("Fair", "Luger", "panic", 20, [50, 0, 26, 4, 1]),
        ("Good", "K98k", "single", 170, [31, 0, 19, 16, 15]),
        ("Fair", "MP40", "saturation", 35, [5, 0, 10, 16, 50]),
    ],
)
def test_t9_one_shot(skill, weapon, fire, metres, ways):
    cast = {"Shooter": {"ranged": skill, "weapon": weapon, **plain(fire=fire)}, "Target": {}}
    game = scenario(cast, distance=metres, max_rounds=1).game()
    harm = dict(zip(game.harm_levels, exact(game).harm[1] * 81, strict=True))
    assert [harm[level] for level in ("Unhurt", "Hurt", "Very Hurt", "Incapacitated", "Near Death")] == pytest.approx(
        ways
    )


def pecked(damage, **rules):
    """A shooter who does the same damage every round to a target that cannot get away or close in."""
    gun = {"odf": damage, "range": 1000, "shots": 100}
    return Stage({"Shooter": {"ranged": "Fair", "weapon": gun}, "Target": {}}, distance=1000, rules=rules)


@pytest.mark.parametrize(
    ("track", "hits"), [("alternative", (4, 6, 8)), ("standard", (4, 5, 6)), ("3/1/2/2/1", (4, 5, 7))]
)
def test_t10_scratches_roll_up(track, hits):
    fight = pecked(2, wound_track=track)
    after = [fight.round().harm("Target") for _ in range(hits[-1])]
    assert tuple(after.index(level) + 1 for level in ("Hurt", "Very Hurt", "Incapacitated")) == hits


def test_t10_grazes_mark_nothing():
    fight = pecked(1).round(times=12)
    assert fight.text.count("Graze") == 12
    assert fight.harm("Target") == "Unhurt"


def test_t10_only_the_worst_wound_counts():
    fight = Stage({"A": {"start": {"wounds": ["Hurt", "Very Hurt"]}}, "B": {}}).round({"A melee": 2})
    assert "a tie" in fight.text


@pytest.mark.parametrize(
    ("armor", "ddf"), [(["Flak Vest", "Steel Helmet"], 3), ("Flak Vest + Leather", 2), ("Gas Mask", 0)]
)
def test_t11_armor_stacks_only_where_marked(armor, ddf):
    assert f"DDF {ddf}" in Stage({"A": {}, "B": {"armor": armor}}).round({"A melee": 1}).text


@pytest.mark.parametrize(("armor", "wound"), [("Flak Vest", "Very Hurt"), ("none", "Incapacitated")])
def test_t11_critical_hits(armor, wound):
    assert Stage({"A": {"weapon": "Knife"}, "B": {"armor": armor}}).round({"A melee": 4}).harm("B") == wound
