import itertools
import json

import pytest
from balance_cases import GODS, HERE, ONE_LEVEL, TERRA, swordsmen
from program import data, refusal

import worldwalker_sim as ww
from worldwalker_sim.analysis.balance import errata
from worldwalker_sim.rulesets.loading import load

LADDER = ["Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb"]
QUICK = {**HERE, "fights": 3_000, "engine": "numpy"}


def tune(scenario, vary, **flags):
    return ww.tune(scenario, vary, target="claims", **(flags or QUICK))


def test_the_mirror_match_is_the_smallest_change_that_is_even(tmp_path):
    file, saved = tmp_path / "duel.json", tmp_path / "errata.yaml"
    file.write_text(json.dumps(swordsmen(Veteran="Great", Recruit="Fair") | {"claims": ["Veteran wins 47-53%"]}))
    flags = ["--target", "claims", "--vary", "Veteran.melee=Fair..Great", "--vary", "Recruit.evasion=Fair,Terrible"]
    result = data("tune", file, *flags, "--workers", 1, "--save", saved)
    assert (result["outcome"], result["changes"]) == ("met", {"Veteran.melee": "Fair"})
    checked = data("check", file, "--with", saved, "--workers", 1)
    assert checked["verdict"] == "pass" and checked["rows"] == result["claims"]
    assert "already exists" in refusal("tune", file, *flags, "--save", saved)


@pytest.mark.parametrize("small_grid", [400, 0], ids=["trying all", "ruling out"])
def test_no_lesser_change_passes(small_grid, monkeypatch):
    monkeypatch.setattr(errata, "_SMALL_QUICK_GRID", small_grid)
    scenario = swordsmen(Knight="Good", Raider="Good") | {"claims": ["Knight wins 38-62%", "mean_rounds is under 6"]}
    scenario["characters"]["Knight"]["armor"] = "Medium Rigid"
    scenario["changes"] = {"armor": {"Medium Rigid": {"evasion": 0, "ddf": 5}}}
    vary = {"Medium Rigid.ddf": range(1, 7), "Raider.melee": LADDER[4:]}
    passing = [
        abs(ddf - 5) + LADDER.index(level) - 4
        for (ddf, level), row in zip(
            itertools.product(*vary.values()), ww.sweep(scenario, vary, **QUICK)["rows"], strict=True
        )
        if row["win_low"] > 0.38 and row["win_high"] < 0.62 and row["mean_rounds_high"] < 6
    ]
    result = tune(scenario, vary)
    [best] = [row for row in result["rows"] if row["nearest"]]
    assert result.outcome == "met" and best["steps"] == min(passing) > 1


@pytest.mark.parametrize(
    ("source", "path", "now"),
    [
        (ONE_LEVEL, "Heavy Rigid.ddf=2..8", 6),
        (ONE_LEVEL, "Sword.effect_value=Poor..Fair", "Good"),
        (ONE_LEVEL, "Sword.attack=all", "0"),
        (ONE_LEVEL, "Iron Skin.bonus", 1),
        (ONE_LEVEL, "Disarm.cost=1..4", 2),
        (TERRA, "Saber.odf", 3),
        (GODS, "Chain.defense=1..3", 5),
    ],
)
def test_steps_count_from_the_rulebooks_figure(source, path, now):
    result = tune(source, path, with_={"claims": ["draw is under 90%"]}, fights=50, **HERE)
    assert result.changes == {} and result["rows"][0][path.partition("=")[0]] == now


def test_claims_that_cannot_both_hold_are_named(tmp_path):
    claims = ["Veteran wins over 60%", "draw is under 50%", "Recruit wins over 45%"]
    result = tune(ONE_LEVEL, "Veteran.melee=Poor..Great", with_={"claims": claims}, save=tmp_path / "no.yaml", **QUICK)
    assert (result.outcome, result.conflicts) == ("out of reach", [[claims[0], claims[2]]])
    assert "conflict" in result.findings[1] and not list(tmp_path.iterdir())


def test_a_claim_about_builds_that_fails_alone_conflicts_with_nothing():
    claims = ["no build wins over 1%", "mean_rounds is over 99"]
    result = tune(
        ONE_LEVEL, "Veteran.weapon=Club", with_={"claims": claims, "budget": {"gear": "no"}}, fights=300, **HERE
    )
    assert result.conflicts == [[claim] for claim in claims]


def test_a_far_value_is_many_steps_though_none_between_is_offered():
    vary = ["Recruit.count=1,9", "Recruit.melee=Fair..Superb"]
    assert tune(ONE_LEVEL, vary, with_={"claims": ["Veteran wins under 45%"]}, **QUICK).changes == {
        "Recruit.melee": "Great"
    }


def test_a_broken_build_is_mended():
    """A bonus of 1 is about a level, with which the Veteran of the reference wins 64%."""
    edge = {"numbers": {"bonus": 3}, "rules": [{"modifies": "attack", "by": "bonus"}]}
    scenario = swordsmen(Hero="Fair", Foe="Fair") | {"abilities": {"Edge": edge}}
    scenario |= {"budget": {"from": "Edge", "gear": "no"}, "claims": ["no build within the budget wins over 70%"]}
    assert tune(scenario, "Edge.bonus=0..3").changes == {"Edge.bonus": 1}
    assert tune(scenario, "budget.abilities=0..1").changes == {"budget.abilities": 0}


@pytest.mark.parametrize(
    "vary",
    [
        "everyone.armor=Heavy Rigid",
        "Foes.armor=Heavy Rigid",
        "Guard.count=1",
        "Hero.weapon=Great Axe",
        "Hero.weapon.effect_value=Epic",
        "Hero.armor+Guard.armor=Light Rigid & Heavy Rigid",
        "Edge.bonus=3",
        "Light.evasion=+2",
        "distance=9",
    ],
)
def test_a_saved_change_gives_the_very_same_fights(vary, tmp_path):
    edge = {"numbers": {"bonus": 1}, "rules": [{"modifies": "attack", "by": "bonus"}]}
    hero = {"weapon": "Sword", "shield": "Light", "abilities": ["Edge"]}
    scenario = {"characters": {"Hero": hero}, "abilities": {"Edge": edge}, "everyone": {"tactics": "plain"}}
    scenario |= {"sides": {"Party": ["Hero", "Guard"], "Foes": ["Guard x2"]}, "max_rounds": 3}
    flags = {"fights": 60, "engine": "numpy", **HERE}
    vary = vary.replace("Guard.count", "Foes.Guard.count")
    [swept] = ww.sweep(scenario, vary, **flags)["rows"]
    ww.tune(scenario, vary, target=f"{swept['mean_rounds']} rounds", save=tmp_path / "change.yaml", **flags)
    saved = ww.duel(load(scenario, with_=tmp_path / "change.yaml"), fights=60, engine="numpy")
    assert (saved.any_down, saved.mean_rounds) == (swept["any_down"], pytest.approx(swept["mean_rounds"]))
    assert saved.inputs != ww.duel(scenario, fights=1, engine="numpy").inputs


def test_a_saved_change_that_everyone_would_outrank_is_warned_of(tmp_path):
    written = {"claims": ["Veteran wins over 55%"], "everyone": {"melee": "Good"}}
    result = tune(ONE_LEVEL, "Veteran.melee", with_=written, save=tmp_path / "errata.yaml", **QUICK)
    assert result.changes == {"Veteran.melee": "Great"} and "`everyone` sets melee" in result.warnings[0]


def test_a_cluster_and_the_store_find_the_same_change(tmp_path, local_cluster):
    flags = {"with_": {"claims": ["win is 35-65%"]}, "fights": 500, "store": tmp_path}
    there = tune(GODS, "Orc.attack_bonus=-2..2", scheduler=local_cluster.scheduler_address, **flags)
    assert there.render("json") == tune(GODS, "Orc.attack_bonus=-2..2", workers=1, **flags).render("json")


def test_it_says_what_is_missing():
    assert "no claims" in refusal("tune", ONE_LEVEL, "--target", "claims", "--vary", "Veteran.melee")
    assert "Say what may change" in refusal("tune", ONE_LEVEL, "--target", "claims", "--set", "claims=[win is over 1%]")


def test_claims_need_no_sides():
    """Against the panel, a Dagger that does a Long Sword's damage is worth what that is: nothing more."""
    rules = {"ruleset": "gods-and-monsters", "rehearse": "no", "claims": ["Dagger is worth -3 to 3 points"]}
    found = ww.tune(rules, {"changes.weapons.Dagger.damage": "d4,d8"}, target="claims", fights=300, workers=1)
    assert (found.outcome, found.changes) == ("met", {"changes.weapons.Dagger.damage": "d8"})
