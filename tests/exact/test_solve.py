"""`solve`, from the solver's promises down to the command."""

import json
from pathlib import Path

import numpy as np
import pytest
import yaml
from typer.testing import CliRunner

from worldwalker_sim import duel, solve
from worldwalker_sim.engine.exact import Limits
from worldwalker_sim.engine.exact.chain import explore
from worldwalker_sim.engine.exact.policy import Solver
from worldwalker_sim.engine.exact.states import fingerprints
from worldwalker_sim.engine.play import play
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.best_play.search import HitDecisions
from worldwalker_sim.rulesets.worldwalker.reading.battle import read_battle

REFERENCE = Path(__file__).parent.parent / "reference"
# One Scratch box keeps the states few.
KNIGHT = {"melee": "Good", "weapon": "Mace", "armor": "Heavy Rigid", "endurance": "Feeble", "tactics": "plain"}
SMALL = {"characters": {"Ann": KNIGHT, "Bob": KNIGHT}, "rules": {"wound_boxes": [1, 1, 1, 1, 1, 1]}}


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    card = tmp_path_factory.mktemp("solve") / "card.yaml"
    return solve(SMALL, "bob", save=card, fights=500, workers=1), card


def test_the_solved_policy_wins_as_often_as_promised_when_simulated():
    scenario = load(REFERENCE / "tire.yaml")

    def moment(hit):
        return fingerprints(hit.rows.fights)[slice(None) if hit.rows.at is None else hit.rows.at] + hit.points

    class SeeingEverything(HitDecisions):
        def facts(self, hit):
            return {"moment": moment(hit)}

    model = SeeingEverything(read_battle(scenario), [0], ["knock out", "tire"])
    chain = explore(model.game, Limits(), results_only=True)
    best = Solver(chain, [0]).best()
    policy = {}
    for stage, choice in zip(chain.stages, best.choices, strict=True):
        policy |= zip(stage.decisions.facts["moment"].tolist(), stage.decisions.label[choice].tolist(), strict=True)
    tally = play(model.played_by(lambda hit: np.array([policy[key] for key in moment(hit).tolist()])), 0, 0, 60_000)

    # An independent prototype of the rules and the solver gave 89.4%.
    assert best.wins[0, 0] == pytest.approx(0.894, abs=0.0005)
    assert tally.wins[0] / tally.fights == pytest.approx(best.wins[0, 0], abs=0.004)


def test_no_strategy_within_the_menu_beats_best_play(solved):
    result, _ = solved
    rows = {row["strategy"]: row for row in result["rows"]}
    assert (result.method, result["for"], result.menu) == ("exact", "Bob", ["Damage", "Knock Out", "Tire"])
    assert {name for name, row in rows.items() if row["in_menu"]} >= {"damage", "stun", "daze", "knock out", "tire"}
    assert all(row["win"] <= result.win + 1e-9 for row in rows.values() if row["in_menu"])
    for name in ("stun", "knock out", "tire"):
        played = duel(SMALL, set={"Bob.tactics.effects": name}, exact=True)
        assert rows[name]["win"] == pytest.approx(played.sides[1]["win"]), name
    assert rows["damage"]["win"] == pytest.approx(0.5)
    assert rows["damage"]["gives_away"] == pytest.approx(result.win - 0.5)


def test_the_saved_card_wins_what_was_printed(solved):
    result, card = solved
    assert result.win - 0.01 < result.card_win <= result.win + 1e-9
    assert 1 <= len(result.card) <= 10
    assert duel(SMALL, with_=card, exact=True).sides[1]["win"] == pytest.approx(result.card_win)


def test_a_ban_costs_what_leaving_the_effect_off_the_menu_does(solved):
    bans = {ban["effect"]: ban for ban in solved[0].effects}
    narrowed = solve(SMALL, "Bob", effects="stun", fights=100, workers=1)
    assert narrowed.menu == ["Damage", "Knock Out"]
    assert bans["Tire"]["win"] == pytest.approx(narrowed.win, abs=1e-6)
    assert bans["Tire"]["verdict"] == "compulsory"


def test_with_damage_alone_the_wound_chart_is_the_exact_odds_of_those_starts():
    result = solve(SMALL, effects="damage", both=True)
    chart = {(cell["own"], cell["foe"]): cell["win"] for cell in result.by_wounds}
    wounds = {"Ann.start.wounds": ["Serious"], "Bob.start.wounds": ["Light"]}
    assert len(chart) == 25
    assert chart["Serious", "Light"] == pytest.approx(duel(SMALL, set=wounds, exact=True).sides[0]["win"], abs=1e-7)


def test_a_mirror_match_is_even_when_both_play_best():
    result = solve(SMALL, both=True, effects="tire")
    assert (result.win, result.foe_win) == pytest.approx((0.5, 0.5), abs=1e-7)
    assert max(row["win"] for row in result["rows"][1:]) <= 0.5 + 1e-7


def test_a_mirror_match_that_may_run_out_of_rounds_is_still_even():
    result = solve(SMALL | {"max_rounds": 3}, both=True, effects="stun")
    assert result.win == pytest.approx(result.foe_win)
    assert 0 < result.win < 0.4
    assert "max_rounds" in " ".join(result.page.warnings)


def test_tire_breaks_a_stalemate_that_damage_cannot():
    walls = SMALL | {"changes": {"armor": {"Heavy Rigid": {"ddf": 20}}}}
    result = solve(walls, effects="tire", exact=True)
    assert (result.stated_win, result.win, result.card_win) == pytest.approx((0, 1, 1))


def test_only_one_copy_of_a_character_changes_its_play():
    twins = SMALL | {"characters": {"Ann": KNIGHT}, "sides": {"Left": ["Ann"], "Right": ["Ann"]}}
    with pytest.raises(Refusal, match="more than one side"):
        solve(twins, "Ann")
    result = solve(twins, "Right", effects="tire", fights=100, workers=1)
    assert result.card_win > 0.8
    assert "also reach Ann 1" in result.page.notes[-1]


def test_a_card_for_a_built_in_character_keeps_the_rest_of_its_sheet(tmp_path, brief_rehearsals):
    pair, short = ("Armored Fighter", "Unstoppable Berserker"), {"max_rounds": 3}
    result = solve(pair, search=True, effects="disarm", set=short, fights=400, workers=1, save=tmp_path / "card.yaml")
    assert duel(pair, with_=tmp_path / "card.yaml", set=short, fights=400, workers=1).sides[0]["win"] == result.win > 0
    assert len(result.by_wounds) == 25


def test_a_search_finds_tire_and_reports_fresh_fights(tmp_path):
    team = SMALL | {"sides": {"Us": ["Ann x2"], "Them": ["Bob x2"]}, "distance": 1, "max_rounds": 12}
    result = solve(team, "Us", effects="tire", fights=1000, seed=3, workers=1, save=tmp_path / "card.yaml")
    assert result.method == "search"
    assert result.tactics["Ann"]["effects"] == "tire"
    assert result.win_low > result.stated_win
    assert "a search, not a proof" in " ".join(result.findings)
    assert duel(team, with_=tmp_path / "card.yaml", fights=1000, seed=3, workers=1).sides[0]["win"] == result.win


def test_a_sure_win_is_not_searched():
    rout = {"characters": {"Ann": KNIGHT | {"melee": "Epic"}, "Bob": {}}, "sides": {"Us": ["Ann x2"], "Them": ["Bob"]}}
    result = solve(rout, fights=300, workers=1)
    assert "nothing to search for" in result.findings[0]
    assert result.card == []


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--for", "Anne"], "Ann"),
        (["--effects", "tyre"], "tire"),
        (["--effects", ","], "names of some effects"),
        (["--search", "--exact"], "only one"),
        (["--effects", "all", "--exact"], "too large to solve"),
        (["--save", "card.txt"], "YAML"),
        (["--save", "fight.yaml"], "reads that file"),
    ],
)
def test_bad_flags_are_refused(flags, message, tmp_path, monkeypatch):
    from worldwalker_sim.cli.app import app

    monkeypatch.chdir(tmp_path)
    Path("fight.yaml").write_text(json.dumps(SMALL))
    run = CliRunner().invoke(app, ["solve", "fight.yaml", *flags])
    assert run.exit_code == 2
    assert message in " ".join(run.stderr.split())
    assert yaml.safe_load(Path("fight.yaml").read_text()) == SMALL


def test_a_game_without_effect_points_is_refused():
    with pytest.raises(Refusal, match="compare strategies"):
        solve(REFERENCE / "terra-incognita.yaml")
