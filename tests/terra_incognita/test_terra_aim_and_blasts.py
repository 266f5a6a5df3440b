"""Staged shots: rounds of aiming, the limits of difficulty, who a spray reaches and who a blast catches."""

import re

import pytest
from terra_stage import Stage, plain

from worldwalker_sim.rulesets.terra_incognita.rules.attacks import AIM, MOVE, PLUS_FOUR, SHOOT, THROW, WAIT, Declaration
from worldwalker_sim.rulesets.terra_incognita.tactics.presets import Presets

GUN = {"odf": 2, "range": 20, "shots": 9}
GUNMAN = {"ranged": "Fair", "weapon": GUN}
GRENADIER = {"throwing": "Fair", "weapon": "Hand Grenade"}


def margins(fight):
    return [int(margin) for margin in re.findall(r"\(margin (\d+)", fight.text)]


def advanced(fight, name, metres):
    fight.fights.rows().who(fight.names.index(name)).set("advanced", metres)
    return fight


def following(*actions, targets=(), **how):
    """The first combatant takes these actions, one a round, at these targets. The others wait."""
    coming, aimed_at = list(actions), list(targets)

    class Follows(Presets):
        def targets(self, orders):
            return [aimed_at.pop(0), *[0] * len(orders[1:])] if aimed_at else super().targets(orders)

        def declarations(self, orders, means):
            fighter, action = self.setup.fighters[0], coming.pop(0)
            weapon = {WAIT: fighter.hand_weapon, MOVE: fighter.hand_weapon, THROW: fighter.missile}.get(
                action, fighter.gun
            )
            asked = self.setup.numbered(Declaration(action, fighter, weapon, **how))
            return {index: self.setup.waiting[index] if index else asked for index in means}

    return Follows


@pytest.mark.parametrize(("rounds", "bonus"), [(0, 0), (1, 1), (2, 1), (6, 1), (7, 2), (9, 2)])
def test_aim_is_worth_one_at_double_time_and_two_at_eight_times(rounds, bonus):
    fight = Stage({"A": GUNMAN, "B": {}}, policy=following(*[AIM] * rounds, SHOOT, SHOOT), distance=20)
    assert margins(fight.round(times=rounds + 2)) == [bonus, 0]


@pytest.mark.parametrize(
    ("actions", "targets", "bonus"),
    [
        ((AIM, SHOOT), (2, 2), 1),
        ((AIM, SHOOT), (2, 1), 0),
        ((AIM, SHOOT), (1, 2), 0),
        ((AIM, WAIT, SHOOT), (1, 1, 1), 0),
    ],
)
def test_aim_is_lost_by_a_new_target_or_a_pause(actions, targets, bonus):
    policy = following(*actions, targets=targets)
    fight = Stage({"A": GUNMAN, "B": {}}, policy=policy, sides={"Us": ["A"], "Them": ["B x2"]}, distance=20)
    assert margins(fight.round(times=len(actions))) == [bonus]


def test_aiming_a_gun_does_not_help_a_grenade():
    cast = {"A": GUNMAN | {"throwing": "Fair", "grenades": 1}, "B": {}}
    assert margins(Stage(cast, policy=following(AIM, THROW), distance=10).round(times=2)) == [0]


def test_only_so_many_grenades_are_thrown():
    fight = Stage({"A": GRENADIER | {"grenades": 2}, "B": {"scale": 8}}, policy=following(*[THROW] * 3), distance=10)
    assert [len(fight.round().rolled) for _ in range(3)] == [1, 1, 0]


@pytest.mark.parametrize(
    ("metres", "light", "margin"),
    [(5, 0, [5]), (5, -2, [5]), (10, -1, [5]), (20, 1, [2]), (120, 0, [0]), (120, 1, []), (121, -2, [])],
)
def test_difficulty_runs_from_easy_to_extreme(metres, light, margin):
    cast = {"A": GUNMAN | {"ranged": "Superb"}, "B": {}}
    assert margins(Stage(cast, policy=following(SHOOT), distance=metres, shot_difficulty=light).round()) == margin


@pytest.mark.parametrize(("metres", "throws"), [(5, False), (6, True)])
def test_a_grenade_is_thrown_from_just_outside_its_radius(metres, throws):
    assert bool(Stage({"A": GRENADIER, "B": {}}, policy=following(THROW), distance=metres).round().rolled) == throws


@pytest.mark.parametrize(("ahead", "throws"), [(15, False), (14, True)])
def test_a_friend_near_the_target_stops_a_grenade(ahead, throws):
    cast, sides = {"A": GRENADIER, "C": {}, "B": {}}, {"Us": ["A", "C"], "Them": ["B"]}
    fight = Stage(cast, policy=following(THROW), sides=sides, distance=20)
    assert bool(advanced(fight, "C", ahead).round().rolled) == throws


@pytest.mark.parametrize(("ahead", "dice", "hits"), [(5, 0, [0, 0]), (6, 0, [0]), (0, 2, [2, 2]), (0, -1, [])])
def test_a_blast_that_lands_catches_those_within_five_metres(ahead, dice, hits):
    cast, sides = {"A": GRENADIER | {"throwing": "Good"}, "B": {}}, {"Us": ["A"], "Them": ["B x2"]}
    fight = Stage(cast, policy=following(THROW, targets=[1]), sides=sides, distance=20, spacing=5)
    assert margins(advanced(fight, "B 2", ahead).round({"A shot": dice})) == hits


def spraying(foes, **sheet):
    a = {"ranged": "Fair", "weapon": "MP40", **plain(fire="spray"), **sheet}
    return Stage(
        {"A": a, "C": {}, "B": {}, "Hidden": {"cover": 4}}, sides={"Us": ["A", "C"], "Them": foes}, distance=35
    )


@pytest.mark.parametrize(
    ("foes", "shots"), [(["B x2"], 2), (["B x3"], 3), (["B x2", "Hidden"], 2), (["B", "Hidden", "B x3"], 3)]
)
def test_a_spray_passes_over_friends_and_those_it_cannot_hit(foes, shots):
    fight = spraying(foes).round()
    assert (len(fight.rolled), fight.harms().count("Hurt"), fight.harm("C")) == (shots, shots, "Unhurt")


def test_wounds_count_against_every_target_of_a_spray_but_aim_and_a_bought_roll_only_the_first():
    assert margins(spraying(["B x3"], ranged="Great", start={"wounds": ["Hurt"]}).round()) == [1, 1, 1]
    assert margins(spraying(["B x3"], **plain(fire="spray", aim=1)).round(times=2)) == [1, 0, 0]
    assert margins(spraying(["B x3"], fudge_points=1, **plain(fire="spray", spend="plus four")).round()) == [4, 0, 0]


def test_a_bought_roll_costs_one_point_each_time():
    cast = {"A": GUNMAN | {"fudge_points": 2}, "B": {"scale": 7}}
    fight = Stage(cast, policy=following(*[SHOOT] * 3, dice=PLUS_FOUR), distance=20)
    assert margins(fight.round(times=3)) == [4, 4]


@pytest.mark.parametrize("names", ["AB", "BA"])
def test_a_hurt_spoils_the_aim_of_whoever_is_listed_first_or_last(names):
    cast = {"A": GUNMAN | plain(aim=1), "B": {"ranged": "Fair", "weapon": {"odf": 3, "range": 20}}}
    assert Stage({name: cast[name] for name in names}, distance=20).round().state("A", "aimed") == 0


def test_the_last_spare_round_is_loaded():
    fight = Stage({"A": GUNMAN | {"ammo": 1, "start": {"loaded": 0}}, "B": {"vehicle": {}}}, distance=20)
    assert (fight.round().state("A", "loaded"), fight.state("A", "ammo")) == (1, 0)


def test_nobody_moves_backward():
    fight = advanced(Stage({"A": {}, "B": {}}, policy=following(MOVE), distance=9), "A", 9)
    assert fight.round().state("A", "advanced") == 9


def test_a_blast_spares_the_fallen():
    cast, sides = {"A": GRENADIER, "B": {}}, {"Us": ["A"], "Them": ["B x3"]}
    fight = Stage(cast, policy=following(THROW, THROW, targets=[1, 3]), sides=sides, distance=10, spacing=4)
    assert fight.round(times=2).harms() == ["Unhurt", *["Incapacitated"] * 3]
    assert len(margins(fight)) == 3
