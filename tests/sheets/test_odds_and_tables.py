import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worldwalker_sim.api.odds import odds, table
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.worldwalker.model.house_rules import HouseRules
from worldwalker_sim.rulesets.worldwalker.reference.odds import read_odds

DIE = icepool.Die([-1, 0, 1])
EVEN = 4 @ DIE
MINUS_M = icepool.map(lambda *faces: sum(faces) - (1 in faces), DIE, DIE, DIE, DIE)


def ways(roll):
    return dict(read_odds(roll, HouseRules()).results.ways)


def row_of(result, /, **keys):
    (row,) = (row for row in result["rows"] if keys.items() <= row.items())
    return row


def test_a_minor_modifier_blanks_one_die():
    assert ways("4dF+M") == dict(zip(range(-3, 5), [1, 4, 10, 17, 22, 18, 8, 1], strict=True))
    assert ways("4df − m") == dict(MINUS_M.items())
    assert odds("4dF+M").rolls[0]["mean"] == pytest.approx(65 / 81)


@pytest.mark.parametrize(
    ("stack", "same"),
    [
        ("Fair +M +M", "Good"),
        ("Fair +1 +1", "Great"),
        ("Fair +2 +2", "Superb"),
        ("Fair +3 +3", "Legendary"),
        ("Fair +2 +1", "Great"),
        ("Fair +2 +1 +1", "Superb"),
        ("Fair +M +1 +2", "Great"),
        ("Fair +2 -1", "Good"),
        ("Fair +1 -M", "4dF+M"),
        ("Fair +2 -M", "4dF+1+M"),
        ("4dF+2+1", "Superb"),
    ],
)
def test_modifiers_stack_as_the_book_shows(stack, same):
    assert ways(stack) == ways(same)


@pytest.mark.parametrize(
    ("roll", "of_6561"),
    [
        ("Fair vs Fair (Poor)", 3813),
        ("Fair +M v. Fair (Poor)", 4761),
        ("Fair+1 VS Fair (poor)", 4845),
        ("Fair vs Fair +2 (Poor)", 1711),
        ("Great vs Great (Poor)", 3834),
        ("Great vs Good (Poor)", 4850),
        ("Great vs Fair (Poor)", 5634),
        ("Great vs Fair (Great)", 3939),
        ("Fair vs (Good)", 31 * 81),
    ],
)
def test_opposed_rolls(roll, of_6561):
    assert row_of(odds(roll), result=0)["at_least"] == pytest.approx(of_6561 / 6561)


def test_an_opposed_roll_without_a_fixed_value_says_so_and_gives_effect_points():
    result = odds("Great vs Good")
    assert {row["result"]: row["exactly"] for row in result["rows"]} == pytest.approx(
        {margin: count / 6561 for margin, count in (EVEN + 1 - EVEN).items()}
    )
    assert [row_of(result, result=margin)["effect_points"] for margin in (-1, 0, 2)] == [0, 1, 3]
    assert "no fixed value" in result.render()


def test_several_rolls_stand_side_by_side_with_ladder_words():
    result = odds("4dF", "Good")
    row = row_of(result, roll="Good", result=2)
    assert (row["level"], row["exactly"], row["at_least"], row["at_most"]) == ("Great", 16 / 81, 31 / 81, 66 / 81)
    assert [column.heading for column in result.page.tables[0].columns] == ["Result", "Level", "4dF", "Good"]


def test_house_rules_reach_the_odds():
    result = odds("Fair", set={"rules.fudge_dice": 1})
    assert [row["exactly"] for row in result["rows"]] == [1 / 3] * 3
    assert "fudge_dice: 1" in result.render()


@pytest.mark.parametrize(
    ("rolls", "cause"),
    [
        (["Grate vs Good"], "Did you mean 'Great'"),
        (["Great", "vs", "Good"], "in quotes"),
        (["Great vs"], "Cannot read"),
        (["Good vs Fair vs Poor"], "Cannot read"),
        (["1d8+M"], "Fudge dice"),
        (["4dF-4dF+M"], "Fudge dice"),
        (["Good +99"], "up to 8"),
    ],
)
def test_a_bad_roll_is_refused(rolls, cause):
    with pytest.raises(Refusal, match=cause):
        odds(*rolls)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(["Good", " vs ", "+M", "-", "+8", "(", ")", "(Poor)", "4dF", "d6", "9", " "]), max_size=6)
)
def test_any_roll_ends_in_odds_or_a_refusal(parts):
    try:
        assert sum(ways("".join(parts)).values()) > 0
    except Refusal as refusal:
        assert str(refusal)


def test_the_hit_table_has_every_pair_of_levels():
    result = table("hits")
    assert len(result["rows"]) == 121
    assert row_of(result, attack="Great", evasion="Good")["hit"] == 4850 / 6561
    nudged = row_of(table("hits", assume={"modifier": "+m"}), attack="Fair", evasion="Fair")
    assert (nudged["modifier"], nudged["hit"]) == ("+M", 4761 / 6561)
    open_ended = row_of(table("hits", assume={"floor": "none"}), attack="Terrible", evasion="Terrible")
    assert open_ended["hit"] == 3834 / 6561


@pytest.mark.parametrize(("per", "points"), [("attack", "damage"), ("hit", "unspent")])
def test_the_wound_table_agrees_with_icepool(per, points):
    """A Good mace against a Tough target in Medium Flexible armor: 1d8+1, less 3, and Evasion at -M."""
    margin = EVEN + 1 - icepool.highest(MINUS_M, -2)
    counted = margin if per == "attack" else margin.reroll(lambda m: m < 0, depth="inf")
    damage = icepool.map(lambda m, die: (m >= 0) * max(0, die - 2 + m * (points == "damage")), counted, icepool.d8)
    result = table("wounds", assume={"attack": "Good", "durability": "tough", "per": per, "points": points})
    row = row_of(result, weapon="Mace", armor="Medium Flexible")
    assert len(result["rows"]) == 31 * 7
    assert row["hit"] == pytest.approx(float(margin.probability(">=", 0)))
    assert row["light_or_worse"] == pytest.approx(float(damage.probability(">=", 4)))
    assert row["serious"] == pytest.approx(float(damage.probability(6) + damage.probability(7)))
    assert row["mean_damage"] == pytest.approx(float(damage.mean()))
    assert "durability: Tough" in result.findings[0]


def test_a_flail_ignores_a_shield_and_a_bola_is_hard_to_throw():
    bare, shielded = (table("wounds", assume={"shield": shield}) for shield in ("none", "Heavy Shield"))
    assert row_of(shielded, weapon="Flail", armor="none") == row_of(bare, weapon="Flail", armor="none")
    assert row_of(shielded, weapon="Club", armor="none")["hit"] < row_of(bare, weapon="Club", armor="none")["hit"]
    at_fair = (icepool.highest(EVEN, 0) <= EVEN).probability(True)
    assert row_of(bare, weapon="Bola", armor="none")["hit"] == pytest.approx(float(at_fair))


@pytest.mark.parametrize(
    ("name", "assume", "cause"),
    [
        ("hit", {}, "Did you mean 'hits'"),
        ("hits", {"durability": "Tough"}, "Unknown assumption"),
        ("wounds", {"per": "round"}, "per: .*attack, hit"),
        ("wounds", {"per": "hit", "floor": "Epic"}, "never hit"),
    ],
)
def test_a_bad_table_is_refused(name, assume, cause):
    with pytest.raises(Refusal, match=cause):
        table(name, assume=assume)
