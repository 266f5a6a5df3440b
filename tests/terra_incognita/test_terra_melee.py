import pytest
from terra_stage import Stage, plain

from worldwalker_sim.engine.batch import OPEN, STALEMATE

SABER = {"weapon": "Saber"}


def mobbed(count, hero=None, **settings):
    cast = {"Hero": {"melee": "Great", **SABER, **(hero or {})}, "Thug": SABER}
    return Stage(cast, sides={"Us": ["Hero"], "Them": [f"Thug x{count}"]}, distance=1, **settings)


@pytest.mark.parametrize(("roll", "harm"), [(-3, "Unhurt"), (-2, "Very Hurt")])
def test_the_winner_needs_poor(roll, harm):
    assert Stage({"A": SABER, "B": {}}).round({"A melee": roll, "B melee": -4}).harm("B") == harm


@pytest.mark.parametrize(("scale", "roll", "lands"), [(3, -3, True), (-3, -2, False), (-6, -1, False), (-6, 0, True)])
def test_size_moves_the_least_result_that_hits(scale, roll, lands):
    fight = Stage({"A": {"weapon": {"odf": 9}}, "B": {"scale": scale}}).round({"A melee": roll, "B melee": -4})
    assert (fight.harm("B") != "Unhurt") == lands


@pytest.mark.parametrize(
    ("rolls", "harms"),
    [
        # Against three, the Great hero is Fair.
        ((-1, -2, -1), ["Unhurt", "Unhurt", "Very Hurt", "Unhurt"]),
        ((0, -1, -2), ["Unhurt", "Unhurt", "Unhurt", "Very Hurt"]),
        ((0, -1, -1), ["Unhurt"] * 4),
        ((1, -3, -3), ["Hurt", "Unhurt", "Unhurt", "Unhurt"]),
        ((1, 1, 1), ["Very Hurt", "Unhurt", "Unhurt", "Unhurt"]),
    ],
    ids=["beats all", "ties one and leads by 2", "ties one and leads by 1", "loses to one", "three Hurts roll up"],
)
def test_one_against_several(rolls, harms):
    fight = mobbed(3).round({f"Thug {number} melee": roll for number, roll in enumerate(rolls, 1)})
    assert fight.harms() == harms
    assert fight.rolled.count("Hero melee") == 1


def test_at_most_six_attack_one():
    fight = mobbed(8).round()
    assert len(fight.rolled) == 7
    assert "outnumbered -5" in fight.text


def test_even_sides_pair_off():
    fight = Stage({"A": SABER, "B": SABER}, sides={"Us": ["A x2"], "Them": ["B x2"]}, distance=1)
    assert fight.round({"A 1 melee": 1, "B 2 melee": 2}).harms() == ["Unhurt", "Very Hurt", "Hurt", "Unhurt"]
    assert "outnumbered" not in fight.text


def test_wounds_past_near_death_kill():
    assert mobbed(2).round({"Hero melee": -4, "Thug 1 melee": 3, "Thug 2 melee": 3}).harm("Hero") == "Dead"


@pytest.mark.parametrize(
    ("tactics", "roll", "harm"),
    [
        # A Superb saber against Fair in a flak vest: the damage is the margin + 1.
        ({}, -1, "Hurt"),
        ({"called": "torso", "payoff": "ignore armor"}, 0, "Very Hurt"),
        ({"called": "torso", "payoff": "raise wound"}, -1, "Hurt"),
        ({"called": "eye", "payoff": "raise wound"}, 1, "Unhurt"),
        ({"called": "head", "payoff": "ignore armor"}, 3, "Near Death"),
        ({"called": "leg", "payoff": "ignore armor", "spare": True}, 2, "Incapacitated"),
    ],
)
def test_called_attacks(tactics, roll, harm):
    fight = Stage({"A": {"melee": "Superb", **SABER, **plain(**tactics)}, "B": {"armor": "Flak Vest"}})
    assert fight.round({"A melee": roll}).harm("B") == harm


def test_raising_leaves_no_damage_as_no_wound():
    fight = Stage({"A": plain(called="torso", payoff="raise wound"), "B": {"vigor": "Great"}})
    assert fight.round({"A melee": 3}).harm("B") == "Unhurt"
    assert fight.round({"A melee": 4}).harm("B") == "Scratch"


def test_taking_zero_rolls_nothing_unless_forbidden():
    cast = {"A": {"melee": "Good", **SABER, **plain(take_zero="always")}, "B": {}}
    fight = Stage(cast).round()
    assert (fight.rolled, fight.harm("B")) == (["B melee"], "Hurt")
    assert Stage(cast, rules={"taking_zero": False}).round().rolled == ["A melee", "B melee"]


def test_an_unaware_target_is_unopposed_for_one_round():
    fight = Stage({"A": SABER, "B": {"melee": "Superb", "start": {"unaware": True}}}).round({"A melee": -2})
    assert (fight.rolled, fight.harm("B")) == (["A melee"], "Hurt")
    assert "B melee" in fight.round().rolled


@pytest.mark.parametrize(("odf", "harm"), [(4, "Scratch"), (5, "Hurt")])
def test_the_grazing_cap(odf, harm):
    fight = Stage({"A": {"weapon": {"odf": odf}}, "B": {}}, rules={"grazing": True})
    assert fight.round({"A melee": 1}).harm("B") == harm


@pytest.mark.parametrize(("effect", "harm"), [("no effect", "Very Hurt"), ("lose action", "Unhurt")])
def test_a_catastrophic_miss(effect, harm):
    fight = Stage({"A": {}, "B": {**SABER, "vigor": "Superb+1"}}, rules={"catastrophic_miss": effect})
    assert fight.round({"B melee": -4}).round({"B melee": 2}).harm("A") == harm


def test_fighters_close_first_and_encumbrance_slows_them():
    fight = Stage({"A": {"armor": ["Flak Vest", "Gas Mask"]}, "B": {}}, distance=34).round()
    assert (fight.state("A", "advanced"), fight.state("B", "advanced")) == (6, 10)
    assert not fight.round().rolled
    assert fight.round().rolled == ["A melee", "B melee"]


def test_alternating_turns():
    cast = {"A": {**SABER, "gifts": ["Combat Reflexes"]}, "B": {**SABER, "dodge": "Great", "armor": "Flak Vest"}}
    fight = Stage(cast, rules={"melee_pacing": "alternating"})
    # B dodges at Good for the vest, and a tie is the defender's.
    fight.round({"A melee": 1})
    assert fight.rolled == ["A melee", "B defense", "B melee", "A defense"]
    assert fight.harms() == ["Unhurt", "Unhurt"]
    # The Hurt counts at once, so B's +1 only ties.
    assert fight.round({"A melee": 3, "B melee": 1}).harms() == ["Unhurt", "Hurt"]


def test_the_better_initiative_goes_first():
    fight = Stage({"A": {}, "B": SABER}, {"B initiative": 1}, rules={"melee_pacing": "alternating"})
    assert (fight.round({"B melee": 4}).result, fight.rolled) == (1, ["B melee", "A defense"])


def test_those_who_cannot_hurt_each_other_stop_at_once():
    tank = {"vehicle": {"quality": "Superb"}, "scale": 20, "ranged": "Fair"}
    assert Stage({"A": tank | {"weapon": "Luger"}, "B": tank | {"weapon": "Luger"}}).result == STALEMATE
    assert Stage({"A": tank | {"weapon": "Luger"}, "B": tank | {"weapon": {"odf": 25, "range": 90}}}).result == OPEN


class TestFudgePoints:
    @staticmethod
    def duel(spender, use, points):
        cast = {"A": dict(SABER), "B": dict(SABER)}
        cast[spender] |= {"fudge_points": points, **plain(spend=use)}
        return Stage(cast)

    @pytest.mark.parametrize(("points", "harm", "left"), [(1, "Very Hurt", 1), (2, "Near Death", 0)])
    def test_a_critical_costs_a_point_a_level(self, points, harm, left):
        fight = self.duel("A", "criticals", points).round({"A melee": 2})
        assert (fight.harm("B"), fight.state("A", "points")) == (harm, left)

    @pytest.mark.parametrize(("points", "harm", "left"), [(1, "Near Death", 1), (3, "Very Hurt", 1)])
    def test_a_wound_is_lowered_a_level_a_point(self, points, harm, left):
        fight = self.duel("B", "wounds", points).round({"A melee": 4})
        assert (fight.harm("B"), fight.state("B", "points")) == (harm, left)

    def test_a_roll_is_moved_to_a_miss(self):
        fight = Stage({"A": {"weapon": {"odf": 9}}, "B": {"fudge_points": 3, **plain(spend="dodges")}})
        assert (fight.round({"A melee": 2}).harm("B"), fight.state("B", "points")) == ("Unhurt", 1)

    def test_plus_four_replaces_the_dice(self):
        fight = self.duel("A", "plus four", 1).round()
        assert (fight.rolled, fight.harm("B"), fight.state("A", "points")) == (["B melee"], "Near Death", 0)

    def test_plain_spends_none(self):
        fight = Stage({"A": SABER, "B": {"fudge_points": 9}}).round({"A melee": 4})
        assert (fight.harm("B"), fight.state("B", "points")) == ("Near Death", 9)
