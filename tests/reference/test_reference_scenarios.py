"""The figures in expected.json come from a separate exact solver, written from the rulebooks."""

import json
import math

import pytest
from program import REFERENCE

import worldwalker_sim as ww

EXPECTED = json.loads((REFERENCE / "expected.json").read_text())
FIGHTS = 100_000


def chances(result):
    return {side["name"]: side["win"] for side in result.sides} | {"draw": result.draw, "stalemate": result.stalemate}


def expected_chances(name):
    return EXPECTED[name]["win"] | {"draw": EXPECTED[name].get("draw", 0), "stalemate": 0}


def test_every_scenario_has_its_figures():
    assert {path.stem for path in REFERENCE.glob("*.yaml")} == set(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_exact_odds(name):
    result = ww.duel(REFERENCE / f"{name}.yaml", exact=True)
    assert result.method == "exact"
    assert chances(result) == pytest.approx(expected_chances(name), abs=1e-6)
    assert all(side["win_low"] == side["win"] == side["win_high"] for side in result.sides)
    if "mean_rounds" in EXPECTED[name]:
        assert result.mean_rounds == pytest.approx(EXPECTED[name]["mean_rounds"], abs=1e-5)


@pytest.mark.parametrize("name", EXPECTED)
def test_simulated_odds_are_within_four_standard_errors(name):
    result = ww.duel(REFERENCE / f"{name}.yaml", fights=FIGHTS, workers=1)
    for outcome, chance in expected_chances(name).items():
        assert abs(chances(result)[outcome] - chance) <= 4 * math.sqrt(chance * (1 - chance) / FIGHTS), outcome
    if "mean_rounds" in EXPECTED[name]:
        error = (result.mean_rounds_high - result.mean_rounds) / 1.96
        assert error < 0.03
        assert result.mean_rounds == pytest.approx(EXPECTED[name]["mean_rounds"], abs=4 * error)
