"""Best choices, on games whose best play can be worked out by hand."""

import numpy as np
import pytest
from toy_games import Toy, hurt

from worldwalker_sim.dice.die import plain
from worldwalker_sim.engine.exact import Limits
from worldwalker_sim.engine.exact.chain import explore
from worldwalker_sim.engine.exact.odds import tally_of
from worldwalker_sim.engine.exact.policy import Solver


def choose(who, count=2):
    return who.rows.chance.decide(who, lambda: np.ones((who.rows.size, count), bool), dict)


def shoot_or_aim(shooter):
    """A shot hits on a 6. A round spent aiming makes the next shot certain."""

    def step(rows):
        me = rows.who(shooter)
        hurt(rows.only(me.get("aimed")), 1 - shooter)
        if rows := rows.open():
            aims = choose(rows.who(shooter))
            rows.who(shooter).set("aimed", aims)
            if shots := rows.only(aims == 0):
                hurt(shots.only(shots.chance.roll(shots.who(shooter), "shot", plain(6)) == 6), 1 - shooter)

    return step


def shoots(rows):
    hurt(rows.only(rows.chance.roll(rows.who(1), "shot", plain(6)) >= 4), 0)


def solver(*steps, sides=(0,), **more):
    return Solver(explore(Toy(*steps, columns=["aimed"], **more), Limits()), sides)


def test_aiming_beats_shooting_at_once():
    found = solver(shoot_or_aim(0), shoots)
    play = found.best()
    assert play.wins[0, 0] == pytest.approx(1 / 2)
    assert tally_of(found.following(play.choices)).wins == pytest.approx([1 / 2, 1 / 2])
    assert found.visits(play)[0] == pytest.approx([1])
    assert found.regrets(play)[0] == pytest.approx([1 / 2 - (1 / 6 + 5 / 6 * 1 / 2 * 1 / 2), 0])


def test_a_banned_option_is_not_taken():
    found = solver(shoot_or_aim(0), shoots)
    never_aim = [found.chain.stages[0].decisions.label == 0, None]
    assert found.best(never_aim, like=found.best()).wins[0, 0] == pytest.approx((1 / 6) / (1 - 5 / 12))


def test_nobody_aims_in_the_last_round():
    play = solver(shoot_or_aim(0), shoots, max_rounds=1).best()
    assert play.timed
    assert play.wins[0, 0] == pytest.approx(1 / 6)


def test_a_certain_win_is_not_put_off_for_ever():
    def wait_or_strike(rows):
        hurt(rows.only(choose(rows.who(0)) == 1), 1)

    found = solver(wait_or_strike)
    assert tally_of(found.following(found.best().choices)).wins[0] == 1


def test_each_side_chooses_for_itself():
    # The first aims, so the second has one shot, and takes it.
    play = solver(shoot_or_aim(0), shoot_or_aim(1), sides=(0, 1)).best()
    assert play.wins[:, 0] == pytest.approx([5 / 6, 1 / 6])


def test_a_second_decision_in_a_step_knows_the_roll_before_it_but_not_the_one_after():
    def step(rows):
        me = rows.who(0)
        early = choose(me)
        first = rows.chance.pick(me, "first", 3)
        late = choose(me, 3)
        second = rows.chance.pick(me, "second", 4)
        hurt(rows.only((late == first) & (early == (second > 0))), 1)
        rows.open().end(1)

    found = solver(step)
    play = found.best()
    assert play.wins[0, 0] == pytest.approx(3 / 4)
    assert tally_of(found.following(play.choices)).wins[0] == pytest.approx(3 / 4)
    assert found.visits(play)[0].sum() == pytest.approx(2)
