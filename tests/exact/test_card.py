"""Shortening a policy to a card, and wording it."""

import itertools

import numpy as np
import pytest

from worldwalker_sim.analysis.solve.card import MOST_LINES, covers, shortened
from worldwalker_sim.rulesets.contract.best_play import CardLine
from worldwalker_sim.rulesets.worldwalker.best_play import wording

POINTS, WOUND = np.array(list(itertools.product(range(1, 9), range(5)))).T
FACTS = {"attack.points": POINTS, "foe.wound": WOUND}
PLANS = [(), ("stun",)]


def losses(stun_is_best, each):
    return each * np.stack([stun_is_best, ~stun_is_best], axis=1)


def test_a_rule_that_needs_two_questions_is_found():
    stun = (POINTS >= 3) & (POINTS <= 4) & (WOUND == 0)
    card = shortened(FACTS, losses(stun, 0.01), PLANS)
    assert [line for line in card if line.plan] == [
        CardLine({"attack.points": (3, 4), "foe.wound": (None, 0)}, ("stun",))
    ]


def test_a_card_stays_short_and_covers_every_hit_once():
    card = shortened(FACTS, losses(np.random.default_rng(0).random(len(POINTS)) < 0.5, 0.01), PLANS)
    assert 1 < len(card) <= MOST_LINES
    assert (sum(covers(line, FACTS) for line in card) == 1).all()


def test_a_trifle_earns_no_line():
    assert shortened(FACTS, losses(POINTS == 8, 1e-5), PLANS) == [CardLine({}, ())]


@pytest.mark.parametrize(
    ("bounds", "said", "written"),
    [
        ({}, "With any hit", "tire"),
        (
            {"attack.points": (3, 3), "foe.wound": (None, 0)},
            "With 3 points against an unhurt foe",
            "tire if attack.points == 3 and foe.wound <= Unhurt",
        ),
        (
            {"attack.points": (None, 2), "foe.wound": (3, None), "foe.prone": (None, 0)},
            "With 1 or 2 points against a foe at Serious or worse and who is standing",
            "tire if attack.points <= 2 and foe.wound >= Serious and not foe.prone",
        ),
        (
            {"me.wound": (1, 2), "me.endurance": (2, 4)},
            "With any hit while you are at Scratch to Light and have 2 to 4 Endurance pips left",
            "tire if me.wound >= Scratch and me.wound <= Light and me.endurance >= 2 and me.endurance <= 4",
        ),
    ],
)
def test_a_line_is_said_and_written(bounds, said, written):
    assert wording.situation(bounds) == said
    assert wording.tactic("tire", bounds) == written
