"""Seeded crowds, with a plain breadth-first search to say where a move could end."""

import random
from itertools import product

import numpy as np
import pytest

from worldwalker_sim.engine.batch import Batch
from worldwalker_sim.engine.chance import KeyedDice
from worldwalker_sim.engine.play import play, play_round
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.rules import movement, paths, routes

FIGHTS = 250
STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


def apart(first, second):
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))


def distances(starts, barred, far):
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for x, y in queue:
        for dx, dy in STEPS:
            at = x + dx, y + dy
            if at not in found and at not in barred and 0 <= at[0] <= far[0] and 0 <= at[1] <= far[1]:
                found[at] = found[x, y] + 1
                queue.append(at)
    return found


class Crowds:
    """The first of Us is the mover, and the last of Them its target. Many of Them stand in a wall."""

    def __init__(self, seed, us, them, fights=FIGHTS):
        sides = {"Us": {"Ann": us}, "Them": {"Bob": them}}
        written = {"characters": {"Ann": {}, "Bob": {}}, "sides": sides, "distance": 6, "rules": {"room": 2}}
        self.game, self.us, rng = load(written).game(), us, random.Random(seed)
        self.far, size = self.game.terms.field.far, us + them
        self.fights = Batch(self.game.columns, fights, KeyedDice(list(range(size)), 0, np.arange(fights, dtype="u4")))
        self.squares = [self._scatter(rng, size) for _ in range(fights)]
        self.fallen = [{n for n in range(1, size - 1) if rng.random() < 0.07} for _ in range(fights)]
        self.allowance = np.array([rng.randint(0, 8) for _ in range(fights)], np.int8)
        self.reach = np.array([rng.choice((1, 1, 2, 3)) for _ in range(fights)], np.int8)
        self.fights.column("x")[:], self.fights.column("y")[:] = np.array(self.squares).transpose(2, 1, 0)
        self.fights.column("out")[:] = [[n in fallen for fallen in self.fallen] for n in range(size)]
        self.fights.column("facing")[:] = [rng.randint(0, 1) for _ in range(fights)]
        self.s = self.game.context(self.fights.rows())
        self.me, self.foe = self.s.who(0), self.s.who(size - 1)

    def _scatter(self, rng, size):
        width, height = (rng.randint(min(6, each), each) + 1 for each in self.far)
        x, top = rng.randrange(width), rng.randrange(3)
        wall = [(x, y) for y in range(top, height)][: rng.choice((0, size - self.us))]
        others = rng.sample([at for at in product(range(width), range(height)) if at not in wall], size - len(wall))
        return [*others[: self.us], *rng.sample(wall + others[self.us :], size - self.us)]

    def each(self, route):
        """For each fight: the squares, the foes', the taken ones, the steps to each square, and the route."""
        ends = np.array([np.broadcast_to(values, len(self.squares)) for values in route]).T.tolist()
        for n, (squares, fallen) in enumerate(zip(self.squares, self.fallen, strict=True)):
            taken = {at for who, at in enumerate(squares) if who and who not in fallen}
            foes = taken & set(squares[self.us :])
            x, y, length, left = ends[n]
            yield n, squares, foes, taken, distances([squares[0]], foes, self.far), (x, y), length, left


SIZES = [(1, 1), (2, 3), (4, 12), (12, 14)]


@pytest.mark.parametrize(("us", "them"), SIZES)
def test_a_mover_gets_in_reach_if_any_path_does_and_otherwise_gets_on(us, them):
    c, detours = Crowds(us, us, them), 0
    route = routes.closer(c.s, c.me, c.foe, c.allowance, c.reach)
    for n, squares, foes, taken, steps, end, length, left in c.each(route):
        assert end not in taken
        assert steps[end] == length <= c.allowance[n]
        goals = [at for at in steps if at not in taken and apart(at, squares[-1]) <= c.reach[n]]
        can_arrive = any(steps[at] <= c.allowance[n] for at in goals)
        assert (end in goals) == can_arrive
        assert them == 1 or (left == 0) == can_arrive
        to_go = distances(goals, foes, c.far)
        stops = [at for at in steps if at not in taken and steps[at] <= c.allowance[n]]
        if goals and c.allowance[n] > 2 and min(to_go[at] for at in stops) < to_go[squares[0]] - 2:
            assert to_go[end] < to_go[squares[0]]
        detours += length > apart(squares[0], end)
    assert detours or them < 12


@pytest.mark.parametrize(("us", "them"), SIZES)
def test_no_other_move_ends_where_no_path_leads(us, them):
    c = Crowds(them, us, them)
    there = c.foe.get("x"), c.foe.get("y")
    for route in (routes.away(c.s, c.me, there, c.allowance), routes.around(c.s, c.me, c.foe, c.allowance)):
        assert np.count_nonzero(route.length) > FIGHTS / 3
        for n, _, _, taken, steps, end, length, _ in c.each(route):
            assert end not in taken
            assert steps[end] == length <= c.allowance[n]


@pytest.mark.parametrize(("us", "them"), SIZES)
def test_a_run_up_is_found_wherever_there_is_one(us, them):
    c = Crowds(7, us, them)
    route = routes.with_a_run_up(c.s, c.me, c.foe, c.allowance, c.reach)
    for n, squares, _, taken, steps, end, _, _ in c.each(route):
        free = (at for at in steps if at not in taken and steps[at] <= c.allowance[n])
        goals = [at for at in free if apart(at, squares[-1]) <= c.reach[n] and apart(at, squares[0]) >= 2]
        assert end in (goals or [squares[0]])


@pytest.mark.parametrize(("us", "them"), SIZES)
def test_each_step_is_on_a_shortest_path(us, them):
    c = Crowds(11, us, them)
    route = routes.around(c.s, c.me, c.foe, c.allowance)
    xs, ys = paths.next_square(c.s, c.me, route.end)
    for n, squares, foes, _, _, end, length, _ in c.each(route):
        step = int(xs[n]), int(ys[n])
        assert apart(step, squares[0]) == min(length, 1)
        assert distances([end], foes, c.far)[step] == max(length - 1, 0)


@pytest.mark.parametrize(("us", "them"), [(1, 14), (4, 12), (5, 30)])
def test_move_after_move_gets_there_in_the_end(us, them):
    c = Crowds(0, us, them)
    for _ in range(40):
        route = routes.closer(c.s, c.me, c.foe, np.maximum(c.allowance, 2), c.reach)
        movement.go(c.s, c.me, route)
    for n, squares, _, taken, steps, end, _, _ in c.each(route):
        goals = [at for at in steps if at not in taken and apart(at, squares[-1]) <= c.reach[n]]
        assert end in goals or not goals


def test_a_guard_who_never_strikes_changes_no_fight():
    """It makes every move go square by square."""

    def harm(*abilities):
        ann = {"weapon": "Sword", "abilities": ["Skirmisher", *abilities], "tactics": {"target": "random"}}
        game = load({"characters": {"Ann": ann}, "sides": {"A": {"Ann": 3}, "B": {"Orc": 5}}, "max_rounds": 3}).game()
        return play(game, 0, 0, 300).harm.tolist()

    assert harm("Opportunity Attack") == harm()


def test_a_route_is_the_same_alone_and_in_the_mirror():
    c = Crowds(3, 4, 12)
    x, y, length, left = routes.closer(c.s, c.me, c.foe, c.allowance, c.reach)
    for n in range(0, FIGHTS, 3):
        s = c.s.only(np.arange(FIGHTS) == n)
        alone = routes.closer(s, s.cut(c.me), s.cut(c.foe), s.cut(c.allowance), s.cut(c.reach))
        assert [int(np.ravel(each)[0]) for each in alone] == [x[n], y[n], length[n], left[n]]
    c.fights.column("x")[:] = c.far[0] - c.fights.column("x")
    c.fights.column("facing")[:] ^= 1
    mirrored = routes.closer(c.s, c.me, c.foe, c.allowance, c.reach)
    assert ((c.far[0] - mirrored.x).tolist(), mirrored.y.tolist()) == (x.tolist(), y.tolist())


MOVERS = ["Opportunity Attack", "Skirmisher", "Sneaky", "Hit and Run", "Stick and Move", "Slippery Tread"]
MOVERS += ["Flying Leap", "Tread the Many-Angled Path", "Surge of Movement"]


def brawler(rng, scoot):
    abilities = ["Opportunity Attack", *rng.sample(MOVERS[1:], 3)]
    tactics = {"effects": "random", "target": "random", "scoot": scoot, "use": dict.fromkeys(abilities, "always")}
    tactics["turn"] = ["drag", "charge if me.wound > Unhurt"]
    return {"weapon": rng.choice(["Spear", "Sword"]), "experience": "Great", "abilities": abilities, "tactics": tactics}


@pytest.mark.parametrize("seed", range(2))
def test_in_a_melee_nobody_shares_a_square_and_no_hold_is_stretched(seed):
    rng = random.Random(seed)
    characters = {"Ann": brawler(rng, "aside"), "Bob": brawler(rng, "closer")}
    game = load({"characters": characters, "sides": {"A": {"Ann": 4}, "B": {"Bob": 4}}, "rules": {"room": 2}}).game()
    fights = Batch(game.columns, 200, KeyedDice([each.roller for each in game.members], 0, np.arange(200, dtype="u4")))
    game.begin(fights.rows())
    for round_ in range(1, 4):
        play_round(game, fights, round_)
        x, y, able, held = *map(fights.column, "xy"), fights.column("out") == 0, fights.column("grabbing")
        assert ((x[:, None] == x) & (y[:, None] == y) & able[:, None] & able).sum() == able.sum()
        who, fight = held.nonzero()
        assert len(who)
        assert max(abs(at[who, fight] - at[held[who, fight] - 1, fight]).max() for at in (x, y)) == 1


def test_equal_crowds_that_must_go_round_each_other_win_equally():
    twin = {"weapon": "Sword", "tactics": {"based_on": "plain", "target": "random", "effects": ["scoot"]}}
    game = load({"characters": {"Twin": twin}, "sides": {"A": {"Twin": 6}, "B": {"Twin": 6}}}).game()
    wins = play(game, 0, 0, 4000).wins
    assert abs(wins[0] - wins[1]) < 3.5 * wins.sum() ** 0.5
    assert wins.sum() > 3900
