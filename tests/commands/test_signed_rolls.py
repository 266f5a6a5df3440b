"""Rolls that start with a minus sign, and terms that have a sign of their own."""

import icepool
import pytest
from program import data, refusal

from worldwalker_sim.rulesets import NAMES

FUDGE = 4 @ icepool.Die([-1, 0, 1])


def chances(*words):
    return {row["result"]: row["exactly"] for row in data("odds", *words)["rows"]}


def expected(die):
    return pytest.approx({result: float(die.probability(result)) for result in die})


@pytest.mark.parametrize("game", NAMES)
@pytest.mark.parametrize(
    ("roll", "die"),
    [
        ("1d8 + -2", icepool.d8 - 2),
        ("1d8 - -2", icepool.d8 + 2),
        ("1d8+−2", icepool.d8 - 2),
        ("1d8 − (−2)", icepool.d8 + 2),
        ("4dF + +1", FUDGE + 1),
        ("d8 + -d4", icepool.d8 - icepool.d4),
        ("-2 + 4dF", FUDGE - 2),
        ("-d4", -icepool.d4),
    ],
    ids=range(8),
)
def test_dice(game, roll, die):
    assert chances(roll, "--ruleset", game) == chances("--ruleset", game, roll) == expected(die)


@pytest.mark.parametrize("roll", ["-2 vs +1", "−2 vs 1", "-2vs+1", "- 2 versus +1", "-1 + -1 vs 0 - -1"])
@pytest.mark.parametrize(
    ("game", "die"),
    [
        ("worldwalker", FUDGE - FUDGE - 3),
        ("terra-incognita", FUDGE - FUDGE - 3),
        ("gods-and-monsters", 8 - icepool.d20),
    ],
    ids=range(3),
)
def test_opposed_rolls(game, roll, die):
    assert chances(roll, "--ruleset", game) == expected(die)


def test_modifiers_in_a_games_words():
    assert chances("Great + -1") == chances("Great + -1", "--ruleset", "terra-incognita") == expected(FUDGE + 1)
    assert chances("Fortitude 10 + -2", "--ruleset", "gods-and-monsters") == expected(8 - icepool.d20)


def test_a_flags_value_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "-1.yaml").write_text("rules: {fudge_dice: 1}")
    assert list(chances("-1", "--with", "-1.yaml")) == [-2, -1, 0]


@pytest.mark.parametrize("flag", ["--fromat", "-x", "-format"])
def test_a_mistyped_flag_is_no_roll(flag):
    assert "No such option" in refusal("odds", "-1 vs +1", flag, "json")


@pytest.mark.parametrize("roll", ["1d6 + -", "1d6 -- 1", "-1 vs"])
def test_a_doubtful_roll(roll):
    assert "Cannot read the roll" in refusal("odds", roll)
