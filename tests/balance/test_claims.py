import math

import pytest
from balance_cases import HERE, ONE_LEVEL, VETERAN, swordsmen
from typer.testing import CliRunner

from worldwalker_sim import Refusal
from worldwalker_sim.analysis.balance.amounts import read_range
from worldwalker_sim.api.balance import check
from worldwalker_sim.cli.app import app


@pytest.mark.parametrize(
    ("text", "low", "high", "unit"),
    [
        ("45-55%", 0.45, 0.55, "%"),
        ("45% – 55% of the time", 0.45, 0.55, "%"),
        ("between 45 and 55 percent", 0.45, 0.55, "%"),
        ("60% or more", 0.6, math.inf, "%"),
        ("under 5 points", -math.inf, 0.05, "points"),
        ("more than one step", 1, math.inf, "steps"),
        ("at most half a step", -math.inf, 0.5, "steps"),
        ("-0.5 to 1 steps", -0.5, 1, "steps"),
    ],
)
def test_ranges(text, low, high, unit):
    read = read_range(text)
    assert (read.low, read.high, read.unit) == (pytest.approx(low, abs=1e-8), pytest.approx(high, abs=1e-8), unit)


def test_claims_against_the_known_odds():
    verdicts = {
        "Veteran beats Recruit 64-65%": "pass",
        "Recruit beats Veteran": "fail",
        "recruit wins at most 36%": "pass",
        "any_down is more than 36%": "fail",
        "Sword is worth at most 0 steps": "pass",
        "Sword is worth more than 0 steps": "fail",
        "Unarmed is worth -3 to -0.1 steps for Recruit": "pass",
    }
    even = {"claim": "Veteran beats Recruit at least 50%", "set": {"Recruit.melee": "Good"}}
    result = check(ONE_LEVEL, with_={"claims": [*verdicts, even]}, exact=True, **HERE)
    assert [row["verdict"] for row in result["rows"]] == [*verdicts.values(), "pass"]
    assert [row["figure"] for row in result["rows"]][:2] == pytest.approx([VETERAN, 1 - VETERAN])


def test_a_claim_about_every_option_names_those_that_break_it():
    claims = ["no armor is worth more than 5 points", "every armor is worth at most 50 points"]
    broken, held = check(ONE_LEVEL, with_={"claims": claims}, **HERE, fights=2_000)["rows"]
    assert (broken["verdict"], held["verdict"]) == ("fail", "pass")
    assert "Medium Flexible" in broken["failing"]


def test_a_claim_makes_its_own_pairing_from_a_roster():
    roster = swordsmen(Ann="Good", Bob="Fair", Cat="Superb") | {"claims": ["Ann beats Bob", "Ann beats Bob x3"]}
    assert [row["verdict"] for row in check(roster, **HERE, fights=500)["rows"]] == ["pass", "fail"]


def test_only_an_open_claim_gets_more_fights():
    claims = ["Veteran wins at least 50%", f"Veteran wins at least {100 * VETERAN:.3f}%"]
    clear, close = check(ONE_LEVEL, with_={"claims": claims}, **HERE)["rows"]
    assert (clear["verdict"], close["verdict"]) == ("pass", "undecided")
    assert close["fights"] > 10 * clear["fights"]


@pytest.mark.parametrize(
    ("ranges", "status"), [(["50-80%"], 0), (["64.4-80%", "10-20%"], 1), (["50-80%", "64.4-80%"], 3), (["80-50%"], 2)]
)
def test_exit_status(ranges, status, tmp_path):
    file = tmp_path / "claims.yaml"
    file.write_text(ONE_LEVEL.read_text() + "claims:\n" + "".join(f"  - Veteran wins {each}\n" for each in ranges))
    arguments = ["check", str(file), "--fights", "2000", "--workers", "1", "--store", "none"]
    assert CliRunner().invoke(app, arguments).exit_code == status


def test_every_unreadable_claim_is_refused_with_its_line(tmp_path):
    file = tmp_path / "claims.yaml"
    file.write_text("claims:\n  - Vetran beats Recruit\n  - Veteran is nice\n" + ONE_LEVEL.read_text())
    with pytest.raises(Refusal, match=r"(?s)claims.yaml\D+2.*Veteran.*claims.yaml\D+3.*Cannot read"):
        check(file, **HERE)
