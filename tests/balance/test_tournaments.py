import math

import numpy as np
import pytest
from balance_cases import HERE, QUICK, VETERAN, by, swordsmen

from worldwalker_sim import Refusal
from worldwalker_sim.analysis.balance import runner as runner
from worldwalker_sim.analysis.balance.cells import Record
from worldwalker_sim.analysis.balance.ratings import rate
from worldwalker_sim.api.balance import tournament


def test_ratings_that_made_the_scores_are_found_again():
    true = np.array([-900.0, -100, 250, 750])
    scores = 1 / (1 + 10 ** ((true[None, :] - true[:, None]) / 400))
    ratings, errors = rate(scores, np.zeros((4, 4)))
    assert ratings == pytest.approx(true, abs=2)
    assert not errors.any()


def test_one_who_never_loses_has_a_finite_rating():
    ratings, _ = rate(np.triu(np.ones((6, 6)), 1), np.zeros((6, 6)))
    assert np.isfinite(ratings).all() and (np.diff(ratings) < 0).all()


def test_rating_intervals_cover_even_where_no_ratings_fit():
    true = np.array([[0, 0.8, 0.3], [0.2, 0, 0.9], [0.7, 0.1, 0]])
    aim, random, covered = rate(true, np.zeros((3, 3)))[0], np.random.default_rng(0), []
    for _ in range(300):
        upper = np.triu(random.binomial(1_000, true) / 1_000, 1)
        scores = upper + np.tril(1 - upper.T, -1)
        ratings, errors = rate(scores, scores * (1 - scores) / 1_000)
        covered += list(abs(ratings - aim) < 1.96 * errors)
    assert 0.925 < np.mean(covered) < 0.975


def test_two_builds_are_as_far_apart_as_their_known_odds():
    rows = by(tournament(swordsmen(Recruit="Fair", Veteran="Good"), exact=True, **HERE), "name")
    gap = 400 * math.log10(VETERAN / (1 - VETERAN))
    assert rows["Veteran"]["rating"] - rows["Recruit"]["rating"] == pytest.approx(gap, abs=0.1)
    assert rows["Veteran"]["rank"] == 1


def test_a_worse_copy_is_dominated_and_a_twin_is_not():
    rows = by(tournament(swordsmen(Ann="Great", Twin="Great", Bob="Fair"), **QUICK), "name")
    assert set(rows["Bob"]["dominated_by"].split(", ")) == {"Ann", "Twin"}
    assert rows["Ann"]["dominated_by"] == rows["Twin"]["dominated_by"] == ""


def test_rock_paper_scissors_is_all_counters(monkeypatch):
    beats = {("Rock", "Scissors"), ("Scissors", "Paper"), ("Paper", "Rock")}

    def scripted(job):
        wins = 1_600 if job.cell.scenario.sides in beats else 400
        return Record(2_000, {"win": wins, "loss": 2_000 - wins})

    monkeypatch.setattr(runner, "work", lambda jobs: list(map(scripted, jobs)))
    result = tournament(swordsmen(Rock="Fair", Paper="Fair", Scissors="Fair"), **QUICK)
    assert {(row["first"], row["second"]) for row in result.counters} == beats
    assert [row["rating"] for row in result["rows"]] == pytest.approx([0, 0, 0], abs=1e-6)
    assert not any(row["dominated_by"] for row in result["rows"])


def test_an_entrant_may_be_a_group():
    result = tournament(swordsmen(Ann="Fair", Bob="Fair", Cat="Fair"), only="ann, Bob x3", **HERE, fights=200)
    assert [row["name"] for row in result["rows"]] == ["Bob x3", "Ann"]


def test_one_character_is_no_tournament():
    with pytest.raises(Refusal, match="from 2"):
        tournament(swordsmen(Ann="Fair"), **QUICK)
