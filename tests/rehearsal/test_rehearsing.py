"""Rehearsal as users meet it."""

import json
from dataclasses import replace

import pytest

import worldwalker_sim as ww
from worldwalker_sim.analysis import rehearsal
from worldwalker_sim.analysis.balance import compare
from worldwalker_sim.analysis.rehearsal import search
from worldwalker_sim.analysis.rehearsal.changes import known_pairs
from worldwalker_sim.analysis.solve import solving
from worldwalker_sim.engine.exact import TooLarge
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.options import OPTIONS

FIGHTER = {"melee": "Good", "weapon": "Mace", "armor": "Light Rigid"}
#: Its own condition says to use it, and it only does harm.
FLOURISH = {"rules": [{"on": "attacking", "use": "always", "cost": {"endurance": 2}, "do": [{"bonus": -2}]}]}
#: The reverse.
SMITE = {"rules": [{"on": "attacking", "use": "me.wound >= Critical", "do": [{"bonus": 4}]}]}
GRIP = {"rules": [{"on": "affected", "if": "effect.named(disarm) or effect.named(grab)", "do": ["cancel"]}]}
NO_DISARM = {"effects": {"Disarm": {"banned": "yes"}}}


def pair(ann=None, bob=None, **top):
    characters = {"Ann": FIGHTER | (ann or {}), "Bob": FIGHTER | (bob or {})}
    return {"abilities": {"Flourish": FLOURISH, "Smite": SMITE, "Grip": GRIP}, "characters": characters, **top}


def ann_wins(written, **flags):
    return ww.duel(written, fights=20_000, **flags).sides[0]["win"]


def fields(result):
    return json.loads(result.render("json"))


def planned(written, **flags):
    plans = fields(ww.duel(written, fights=10, **flags))["rehearsal"]["plans"]
    return [plan["tactics"] for plan in plans]


def test_an_ability_that_does_harm_is_left_unused_and_the_result_says_so():
    result = ww.duel(written := pair({"abilities": ["Flourish"]}), fights=20_000)
    assert result.sides[0]["win"] == pytest.approx(0.5, abs=0.02)
    assert ann_wins(written, set={"rehearse": "no"}) < 0.25
    assert any("Ann" in line and "never uses Flourish" in line for line in result.findings)
    assert not any("Never fired" in line for line in result.warnings)


def test_an_ability_that_is_held_back_too_long_is_used():
    written = pair({"abilities": ["Smite"]})
    assert ann_wins(written) > ann_wins(written, set={"Ann.tactics.use.Smite": "always"}) - 0.01
    assert ann_wins(written) > ann_wins(written, set={"rehearse": "no"}) + 0.15


def test_nobody_keeps_buying_an_effect_that_the_foe_cancels():
    armored = {"armor": "Heavy Rigid"}
    written = pair(armored | {"abilities": ["Grip"], "tactics": {"rehearse": "no"}}, armored)
    assert ann_wins(written, set={"rehearse": "no"}) > 0.85
    assert ann_wins(written) < ann_wins(written, set={"Bob.tactics.effects": "tire"}) + 0.015 < 0.8


def test_a_slightly_better_spare_is_drawn_and_a_poor_one_stays_on_the_belt():
    keen = {"name": "Keen Mace", "based_on": "Mace", "attack": 2}
    assert ann_wins(pair({"spare_weapons": [keen]})) == pytest.approx(
        ann_wins(pair({"weapon": keen, "spare_weapons": ["Mace"]})), abs=0.025
    )
    assert ann_wins(pair({"spare_weapons": ["Bola"]}, distance=10)) > 0.475


def test_like_sides_get_the_same_plan():
    heavy = {"armor": "Medium Rigid", "shield": "Heavy"}
    ann, bob = planned(pair(heavy, heavy))
    assert ann["Ann"] == bob["Bob"]


def test_the_plans_depend_on_the_scenario_alone(monkeypatch):
    monkeypatch.setenv("WORLDWALKER_STORE", "none")
    written = pair({"abilities": ["Smite"]}, {"tactics": "plain"}, max_rounds=6)
    others = [{"seed": 5, "workers": 1}, {"engine": "numpy"}, {"engine": "compiled", "workers": 3}]
    assert [planned(written, **flags) for flags in others] == [planned(written)] * 3 != [[{}]] * 3


def test_they_are_kept_in_the_store(monkeypatch, brief_rehearsals):
    first = planned(written := pair({"abilities": ["Flourish"]}))
    monkeypatch.setattr(rehearsal, "PlanSearch", None)
    assert planned(written | {"title": "Again"}) == first != [{}, {}]


def test_a_replay_tells_the_fights_that_were_counted():
    written = pair({"abilities": ["Flourish"]})
    winners = [fields(ww.replay(written, fight=number))["winner"] for number in range(12)]
    assert winners.count("Ann") / 12 == ww.duel(written, fights=12).sides[0]["win"]


@pytest.mark.parametrize(
    ("tactics", "fixed"),
    [
        ({"block": "sensible"}, {"block"}),
        ({"effects": "greedy"}, {"effects", "damage_first", "buy.tire"}),
        ({"use": {"Flourish": "always"}}, {"use.Flourish"}),
        ({"abilities": "no", "manoeuvres": "no"}, {"use.Flourish", "manoeuvres", "weapon"}),
    ],
)
def test_a_key_that_was_written_is_fixed(tactics, fixed):
    def keys(tactics):
        written = pair({"abilities": ["Flourish"], "spare_weapons": ["Club"], "tactics": tactics})
        return {knob.key for knob in load(written).knobs if knob.character == "Ann"}

    assert keys("sensible") >= fixed and keys(tactics).isdisjoint(fixed) and "points" in keys(tactics)


@pytest.mark.parametrize(
    "tactics", ["plain", "mindless", "animal", {"rehearse": "no"}, {"effects": ["stun", "tire"]}, {"turn": ["dodge"]}]
)
def test_these_do_not_rehearse(tactics):
    assert {knob.character for knob in load(pair({"tactics": tactics})).knobs} == {"Bob"}


def test_a_characters_own_key_outranks_the_scenarios():
    scenario = load(pair({"tactics": {"rehearse": "yes"}}, rehearse="no"))
    assert {knob.character for knob in scenario.knobs} == {"Ann"}


def test_a_mindless_creature_stays_so_when_given_a_target():
    written = {"characters": {"Zombie": {"tactics": {"target": "Guard"}}}, "sides": {"A": ["Guard"], "B": ["Zombie"]}}
    assert {knob.character for knob in load(written).knobs} == {"Guard"}


def test_too_large_a_crowd_does_not_rehearse_and_the_result_says_so():
    assert load({"sides": {"A": ["Orc x20"], "B": ["Guard x20"]}}).knobs
    result = ww.duel("Orc x21", "Guard x20", fights=1)
    assert not fields(result)["rehearsal"]["plans"] and any("more than 40" in note for note in result.notes)


def test_a_search_that_runs_out_of_time_says_so(monkeypatch, tmp_path):
    monkeypatch.setenv("WORLDWALKER_STORE", str(tmp_path))
    monkeypatch.setattr(search, "_MOST_STEPS", 1)
    result = ww.duel(written := pair({"abilities": ["Flourish"]}), fights=10)
    assert not fields(result)["rehearsal"]["settled"]
    for each in (result, ww.sweep(written, {"Bob.melee": "Good"}, fights=10, workers=1)):
        assert any("had not settled" in warning for warning in each.warnings)


def test_foes_gang_up_and_a_what_if_has_them_not():
    frail = {"weapon": "Sword", "melee": "Superb", "evasion": "Poor", "durability": "Frail", "tactics": "plain"}
    cast = {"Wall": {"weapon": "Club", "melee": "Poor", "evasion": "Superb", "tactics": "plain"}, "Reed": frail}
    written = {"characters": cast, "sides": {"Party": ["Wall", "Reed"], "Foes": ["Goblin x2"]}, "distance": 3}
    result = ww.encounter(written, fights=4000)
    assert any(line.startswith("Foes, after rehearsal: they all") for line in result.findings)
    [what_if] = [row for row in fields(result)["what_ifs"] if "rehearse" in row["what_if"]]
    unrehearsed = ww.duel(written, fights=4000, set={"Goblin.tactics.rehearse": "no"})
    assert what_if["win"] == unrehearsed.sides[0]["win"] > result.sides[0]["win"] + 0.03


def test_a_row_is_the_scenario_run_alone():
    rows = fields(ww.sweep(pair(), {"Ann.abilities": "Flourish,Smite"}, fights=20_000, workers=1, store="none"))["rows"]
    alone = [ann_wins(pair({"abilities": [name]})) for name in ("Flourish", "Smite")]
    assert [row["win"] for row in rows] == pytest.approx(alone, abs=0.012)


def test_the_quick_rehearsals_of_a_long_comparison_give_much_the_same_prices(monkeypatch):
    mild = {"rules": [SMITE["rules"][0] | {"do": [{"bonus": 1}]}]}
    # Each opponent costs a full rehearsal for every row and every step of the ladder.
    monkeypatch.setattr(OPTIONS, "panel", replace(OPTIONS.panel, opponents=["Fencer", "Brute"]))

    def prices():
        flags = {"only": ["Flourish", "Smite"], "fights": 3000, "workers": 1}
        written = {"abilities": {"Flourish": FLOURISH, "Smite": mild}, "changes": NO_DISARM}
        result = ww.compare("abilities", written, **flags)
        return fields(result)["rows"], any("quick" in note for note in result.notes)

    full, was_quick = prices()
    monkeypatch.setattr(compare, "MOST_FULL_REHEARSALS", 1)
    quick, is_quick = prices()
    assert is_quick and not was_quick
    assert full[0]["change"] > 0.05 and abs(full[1]["change"]) < 0.01
    for own, alone in zip(quick, full, strict=True):
        for key in ("change", "win", "before", "steps"):
            assert own[f"{key}_low"] <= alone[key] <= own[f"{key}_high"]
    # 3,000 fights and the 1,000 that a quick rehearsal is like: the root of 1 + 3.
    margins = [rows[0]["change_high"] - rows[0]["change"] for rows in (quick, full)]
    assert margins[0] == pytest.approx(2 * margins[1], rel=0.2)


def test_a_card_whose_own_fight_is_too_large_for_exact_odds_says_which_foe_its_figure_is_against(monkeypatch):
    def too_large(*_):
        raise TooLarge("it has too many states")

    written = pair({"tactics": {"effects": "damage"}}, max_rounds=3, changes=NO_DISARM)
    assert "has rehearsed against it" in ww.solve(written, exact=True, workers=1).findings[1]
    monkeypatch.setattr(solving, "exact", too_large)
    finding = ww.solve(written, exact=True, workers=1).findings[1]
    assert "while the foe keeps to its plan" in finding and "rehearsed against" not in finding


def test_two_changes_that_each_lose_are_found_if_they_gain_together(monkeypatch):
    def seldom(*deeds, **rule):
        return {"on": "attacking", "use": "me.wound >= Critical", "do": list(deeds), **rule}

    wind_up = {"rules": [seldom({"bonus": -2}, cost={"endurance": 1})]}
    release = {"rules": [seldom({"bonus": -2}), seldom({"bonus": 8}, **{"if": "me.endurance_lost > 0"})]}
    # The third makes it a loss to use them all, and the pair is to be found by the last look alone.
    abilities = {"Wind Up": wind_up, "Release": release, "Blunder": {"rules": [seldom({"bonus": -9})]}}
    written = pair(
        {"abilities": list(abilities), "endurance": "Superhuman"}, {"tactics": "plain"}, changes=NO_DISARM
    ) | {"abilities": abilities}
    monkeypatch.setattr(search, "pairs", lambda *_: [])
    [found] = rehearsal.rehearse([rehearsal.RehearsalRequest(load(written))], [0])
    assert {("Ann", "use.Wind Up", "always"), ("Ann", "use.Release", "always")} <= found.mixtures[0][0][0]


@pytest.mark.parametrize("keeps_a_point", [False, True])
def test_each_strategy_is_tried_with_the_other_way_of_keeping_a_point_for_damage(keeps_a_point):
    keeping = {("Ann", "damage_first", True)}
    plan = frozenset({("Ann", "effects", "topple"), *(keeping if keeps_a_point else ())})
    tried = known_pairs(plan, [knob for knob in load(pair()).knobs if knob.character == "Ann"])
    assert {("Ann", "effects", "grab"), *(() if keeps_a_point else keeping)} in list(tried)


@pytest.mark.parametrize("searches", [False, True])
def test_solve_reports_no_less_than_the_default_and_its_card_wins_what_it_says(searches, tmp_path):
    written = pair(
        {"abilities": ["Smite"]}, {"tactics": {"effects": "damage"}}, max_rounds=5 if searches else 3, changes=NO_DISARM
    )
    effort = {"fights": 4000} if searches else {"exact": True}
    found = fields(ww.solve(written, search=searches, save=tmp_path / "card.yaml", workers=1, **effort))
    default, with_card = (
        ww.duel(written, with_=files, **effort).sides[0]["win"] for files in ([], [tmp_path / "card.yaml"])
    )
    assert (found["stated_win"], found["card_win"]) == pytest.approx((default, with_card))
    assert min(found["win"], with_card) >= default - 1e-6
