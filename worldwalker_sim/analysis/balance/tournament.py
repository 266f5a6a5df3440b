"""A roster, all against all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np

from worldwalker_sim.analysis.balance import ratings
from worldwalker_sim.analysis.balance.baseline import lined_up
from worldwalker_sim.analysis.balance.cells import Cell
from worldwalker_sim.analysis.balance.estimates import ROUNDING
from worldwalker_sim.analysis.balance.runner import Method, Runner, chances
from worldwalker_sim.analysis.intervals import Interval, Z, around, z_for
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import fold, match

MOST_ENTRANTS = 200
#: A counter beats a higher-rated build; or a lower-rated one, by this much more than the ratings predict.
SURPRISE = 0.10
#: A build that dominates may still do this much worse against a third.
SLACK = 0.01


@dataclass(frozen=True)
class Matchup:
    first: str
    second: str
    win: Interval
    loss: float
    #: Wins, and half of the fights that nobody won.
    score: float
    #: The score that the ratings predict.
    predicted: float
    fights: int


@dataclass(frozen=True)
class Standing:
    name: str
    rating: Interval
    #: Its mean win chance against the rest.
    win: Interval
    dominated_by: Sequence[str]


@dataclass(frozen=True)
class Tournament:
    scenario: Scenario
    #: The best first.
    standings: Sequence[Standing]
    #: Each pairing from both sides.
    matchups: Sequence[Matchup]
    counters: Sequence[Matchup]
    #: Enough of the fights to have everyone in one.
    fights: Sequence[Scenario]
    #: A fight for each distance at which some start.
    starts: Sequence[Scenario]
    method: Method


def tournament(runner: Runner, scenario: Scenario, only: Sequence[str] = ()) -> Tournament:
    names = _entrants(scenario, only)
    size, cells = len(names), {}
    for first, second in combinations(range(size), 2):
        # Each pairing has luck of its own, as the errors of the ratings assume.
        fight = lined_up(scenario, names[first], names[second])
        cells[first, second] = Cell(fight, luck=" v ".join(sorted(fight.sides)))
    samples = runner.settle([chances(cell, ("win", "loss")) for cell in cells.values()])

    wins: dict[tuple[int, int], Interval] = {}
    scores, variances, fights = np.zeros((size, size)), np.zeros((size, size)), np.zeros((size, size), int)
    for ((first, second), cell), sample in zip(cells.items(), samples, strict=True):
        win, loss = wins[first, second], wins[second, first] = sample.chance(cell), sample.chance(cell, "loss")
        lead = win.value - loss.value
        scores[first, second], scores[second, first] = (1 + lead) / 2, (1 - lead) / 2
        fights[first, second] = fights[second, first] = sample.fights
        if not sample.exact:
            variance = (win.value + loss.value - lead * lead + 2 / sample.fights) / (4 * sample.fights)
            variances[first, second] = variances[second, first] = variance
    rating, error = ratings.rate(scores, variances)
    predicted = ratings.expected(rating)

    order = sorted(range(size), key=lambda at: -rating[at])
    z = z_for(len(cells))
    least = scores - z * np.sqrt(variances) - ROUNDING
    matchups, counters = [], []
    for a, b in permutations(order, 2):
        matchup = Matchup(
            names[a], names[b], wins[a, b], wins[b, a].value, scores[a, b], predicted[a, b], int(fights[a, b])
        )
        matchups.append(matchup)
        if least[a, b] > 0.5 and (least[a, b] > predicted[a, b] + SURPRISE or rating[a] < rating[b]):
            counters.append(matchup)
    standings = [
        Standing(
            names[at],
            around(rating[at], Z * error[at]),
            _mean([wins[at, other] for other in order if other != at]),
            [names[by] for by in order if by != at and least[by, at] > 0.5 and _dominates(scores, variances, by, at)],
        )
        for at in order
    ]
    counters.sort(key=lambda matchup: matchup.predicted - matchup.score)
    some = [cells[0, other].scenario for other in range(1, size)]
    starts = list({cell.scenario.distance: cell.scenario for cell in cells.values()}.values())
    return Tournament(scenario, standings, matchups, counters, some, starts, runner.method(samples))


def _entrants(scenario: Scenario, only: Sequence[str]) -> list[str]:
    built_in = scenario.ruleset.built_in_characters()
    everyone = list(scenario.characters or built_in)
    if [fold(name) for name in only] in (["all"], ["yes"]):
        only = ()
    known = [*everyone, *scenario.draft.library, *built_in]
    names = list(dict.fromkeys(match(name, known) or name for name in only)) or everyone
    if not 2 <= len(names) <= MOST_ENTRANTS:
        raise Refusal(f"A tournament takes from 2 to {MOST_ENTRANTS} characters, not {len(names):,}.")
    return names


def _dominates(scores: ratings.Matrix, variances: ratings.Matrix, strong: int, weak: int) -> bool:
    """Whether one clearly does about as well as the other, or better, against every third."""
    thirds = [at for at in range(len(scores)) if at not in (strong, weak)]
    lead = scores[strong, thirds] - scores[weak, thirds]
    error = np.sqrt(variances[strong, thirds] + variances[weak, thirds])
    return bool(thirds) and all(lead - Z * error > -SLACK)


def _mean(wins: Sequence[Interval]) -> Interval:
    value = math.fsum(chance.value for chance in wins) / len(wins)
    below = math.hypot(*(chance.value - chance.low for chance in wins)) / len(wins)
    above = math.hypot(*(chance.high - chance.value for chance in wins)) / len(wins)
    return Interval(value, value - below, value + above)
