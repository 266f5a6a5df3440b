"""The enumerator, on games whose odds can be worked out by hand."""

import itertools

import numpy as np
import pytest
from toy_games import Toy, hurt

from worldwalker_sim.dice.die import fudge, plain
from worldwalker_sim.engine.batch import DRAW, STALEMATE, Throw
from worldwalker_sim.engine.exact import Limits, TooLarge, exact
from worldwalker_sim.engine.exact.states import Numbering
from worldwalker_sim.engine.play import play


def shot(shooter, needs, life=1):
    def step(rows):
        hurt(rows.only(rows.chance.roll(rows.who(shooter), "shot", plain(6)) >= needs), 1 - shooter, life)

    return step


def test_taking_turns_to_roll_a_six_favours_the_first_six_to_five():
    tally = exact(Toy(shot(0, 6), shot(1, 6), max_rounds=1000))
    assert tally.exact and tally.fights == 1
    assert tally.wins == pytest.approx([6 / 11, 5 / 11], abs=1e-13)
    assert tally.mean_rounds == pytest.approx(36 / 11)
    assert tally.rounds[1:3] == pytest.approx([11 / 36, 25 / 36 * 11 / 36])
    assert tally.harm[0][:2] == pytest.approx([6 / 11, 5 / 11])
    assert tally.out_by_round[1][1] == pytest.approx(1 / 6)


def test_a_fight_open_after_the_last_round_is_a_stalemate():
    tally = exact(Toy(shot(0, 6), shot(1, 6), max_rounds=2))
    assert tally.measure("stalemate") == pytest.approx((25 / 36) ** 2)
    assert tally.wins[0] == pytest.approx(1 / 6 + 25 / 36 / 6)
    assert tally.mean_rounds == pytest.approx(11 / 36 + 2 * 25 / 36)


def test_a_fight_that_never_changes_is_a_stalemate():
    tally = exact(Toy(shot(0, 7), shot(1, 7), max_rounds=100_000))
    assert (tally.measure("stalemate"), tally.mean_rounds) == pytest.approx((1, 100_000))


def test_fights_may_end_before_the_first_round():
    def begin(rows):
        pick = rows.chance.pick(rows.who(0), "fate", 4)
        rows.only(pick == 0).end(STALEMATE)
        rows.only(pick == 1).end(DRAW)

    tally = exact(Toy(shot(0, 1), begin=begin, max_rounds=9))
    assert (tally.measure("stalemate"), tally.measure("draw"), tally.wins[0]) == pytest.approx((0.25, 0.25, 0.5))
    assert tally.rounds[[0, 1, 9]] == pytest.approx([0.25, 0.5, 0.25])


def test_every_fight_may_end_before_the_first_round():
    tally = exact(Toy(shot(0, 1), shot(1, 1), begin=lambda rows: rows.end(STALEMATE)))
    assert tally.measure("stalemate") == 1


@pytest.mark.parametrize("scale", [1, 1000])
def test_the_hint_gives_the_same_odds_as_every_face(scale):
    def step(rows):
        me, foe = rows.who(0), rows.who(1)
        variant = rows.chance.pick(me, "variant", 3)
        needed = rows.chance.pick(me, "needed", variant + 1)
        throws = [Throw(me, "attack", fudge(), variant), Throw(foe, "dodge", fudge(), 1)]
        attack, dodge = rows.chance.roll_together(throws, lambda a, d: (a - d >= needed) * scale)
        hurt(rows.only(attack - dodge >= needed), 1)

    faces = fudge().faces
    expected = sum(
        np.mean([a - d >= needed for a, d in itertools.product(faces[variant], faces[1])]) / 3 / (variant + 1)
        for variant in range(3)
        for needed in range(variant + 1)
    )
    assert exact(Toy(step, max_rounds=1)).wins[0] == pytest.approx(expected, abs=1e-13)


def test_rolls_that_only_some_rows_make():
    def step(rows):
        again = rows
        for _ in range(3):
            if again:
                again = again.only(again.chance.roll(again.who(0), "explode", plain(4)) >= 3)
        hurt(again, 1)

    assert exact(Toy(step, max_rounds=1)).wins[0] == pytest.approx(1 / 8)


def test_every_figure_of_a_team_fight_agrees_with_simulation():
    def stray(rows):
        struck = rows.only(rows.chance.pick(rows.who(2), "stray", 5) == 0)
        struck.who(2).set("hits", 2)

    game = Toy(shot(0, 4, 2), stray, shot(1, 5, 2), life=2, members=3, max_rounds=6)
    worked, played = exact(game), play(game, 1, 0, 100_000)
    for name in (
        "wins",
        "happened",
        "rounds",
        "harm",
        "down",
        "fates",
        "out_ended",
        "out_open",
        "endings",
        "encounters",
    ):
        assert getattr(worked, name) == pytest.approx(getattr(played, name) / played.fights, abs=0.006), name


def scatter(names, sides):
    def step(rows):
        for name in names:
            rows.who(0).set(name, rows.chance.pick(rows.who(0), name, sides))

    return step


def test_a_quarter_of_a_million_states_fit():
    def finish(rows):
        me = rows.who(0)
        hurt(rows.only((me.get("a") < 10) & (me.get("b") < 20) & (me.get("c") < 5)), 1)

    steps = scatter("a", 100), scatter("b", 100), scatter("c", 25), finish
    assert exact(Toy(*steps, columns="abc", max_rounds=1)).wins[0] == pytest.approx(0.1 * 0.2 * 0.2)


def test_too_many_states_are_refused():
    steps = scatter("a", 100), scatter("b", 100), scatter("c", 26), shot(0, 1)
    with pytest.raises(TooLarge, match=r"more than 250,000 states.*Simulate"):
        exact(Toy(*steps, columns="abc"))


def test_one_state_with_enormous_branching_is_refused():
    with pytest.raises(TooLarge, match="a single turn"):
        exact(Toy(scatter("a" * 30, 20), columns="a"))


@pytest.mark.parametrize(("limits", "cause"), [(Limits(paths=5000), "ways in all"), (Limits(cells=2000), "MB")])
def test_time_and_memory_are_bounded(limits, cause):
    with pytest.raises(TooLarge, match=cause):
        exact(Toy(scatter("a", 100), scatter("a", 100), columns="a"), limits)


def test_keys_keep_their_numbers_as_the_table_grows():
    random, numbering, seen = np.random.default_rng(0), Numbering(), {}
    pool = random.integers(-(2**63), 2**63, 40_000)
    for size in (10, 3000, 20_000, 60_000):
        keys = random.choice(pool, size)
        numbers, new = numbering.number(keys)
        seen |= {key: number for number, key in enumerate(keys[new].tolist(), len(seen))}
        assert numbers.tolist() == [seen[key] for key in keys.tolist()]
    assert numbering.count == len(seen)


def test_a_rule_that_lets_fights_affect_each_other_is_caught():
    def step(rows):
        if rows.size == 1:
            rows.chance.pick(rows.who(0), "only when alone", 2)
        rows.chance.pick(rows.who(0), "always", 3)

    with pytest.raises(TooLarge, match="cannot be listed"):
        exact(Toy(step))
