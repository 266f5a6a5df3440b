import pytest
from balance_cases import BASELINE, EXPECTED, GODS, HERE, ONE_LEVEL, QUICK, TERRA, VETERAN, by, swordsmen

from worldwalker_sim import Refusal
from worldwalker_sim.analysis.balance.pricing import Trial, price
from worldwalker_sim.analysis.balance.runner import Runner
from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.api.balance import compare, section_pages
from worldwalker_sim.api.fights import duel
from worldwalker_sim.rulesets.loading import load


def test_an_option_against_itself_differs_by_exactly_nothing():
    row = by(compare("weapons", BASELINE, only="sword", **QUICK))["Sword"]
    assert [row[key] for key in ("change", "change_low", "change_high", "steps")] == [0, 0, 0, 0]
    assert row["verdict"] == "no change"


def test_a_row_is_the_duel_with_that_option():
    row = by(compare("weapons", BASELINE, for_="Raider", only="Mace", **QUICK))["Mace"]
    before, after = (duel(BASELINE, fights=2_000, workers=1, set=edits) for edits in ({}, {"Raider.weapon": "Mace"}))
    assert row["win"] == after.sides[1]["win"]
    assert row["change"] == pytest.approx(after.sides[1]["win"] - before.sides[1]["win"])


def test_rows_are_ranked_and_judged():
    rows = compare("weapons", BASELINE, only="Unarmed, Great Sword, Sword", **QUICK)["rows"]
    assert [(row["option"], row["verdict"]) for row in rows] == [
        ("Great Sword", "better"),
        ("Sword", "no change"),
        ("Unarmed", "worse"),
    ]
    assert rows[0]["steps_low"] > 0 > rows[2]["steps_high"]


@pytest.mark.parametrize("effort", [Effort(fights=2_000, workers=1), Effort(exact=True, workers=1)])
def test_levels_of_skill_are_worth_just_that_many_steps(effort):
    fight = load(ONE_LEVEL)
    trials = [Trial.of("Veteran", [(fight, fight.changed({"Veteran.melee": level}))]) for level in ("Superb", "Fair")]
    with Runner(effort, "none") as runner:
        up, down = price(runner, trials)
    assert (up.steps.value, down.steps.value) == pytest.approx((2, -1))
    assert down.change().low - 1e-8 <= 0.5 - VETERAN <= down.change().high + 1e-8


def test_a_price_past_the_end_of_the_ladder_is_only_a_bound():
    top = load(ONE_LEVEL).ruleset.options.scale(load(ONE_LEVEL), ("characters", "Veteran", "melee")).values[-1]
    result = compare("armor", swordsmen(Ann=top, Bob=top), only="Heavy Flexible", **QUICK)
    row = result["rows"][0]
    assert row["change_low"] > 0
    assert (row["steps"], row["steps_low"], row["steps_high"]) == (None, 0, None)
    assert "over +0.0" in result.render()


@pytest.mark.parametrize(("what", "option"), [("weapons", "Short Sword"), ("armor", "Medium Rigid")])
def test_pairing_needs_at_most_half_the_fights(what, option):
    row = compare(what, BASELINE, only=option, **HERE, fights=10_000)["rows"][0]
    apart = 1.96**2 * (row["win"] * (1 - row["win"]) + row["before"] * (1 - row["before"])) / 10_000
    assert ((row["change_high"] - row["change_low"]) / 2) ** 2 < apart / 2


def test_precision_is_of_the_change_and_effort_goes_where_it_is_open():
    rows = by(compare("weapons", ONE_LEVEL, only="Sword, Unarmed", precision=0.5, **HERE))
    assert rows["Unarmed"]["change_high"] - rows["Unarmed"]["change_low"] <= 0.01
    assert rows["Sword"]["fights"] < rows["Unarmed"]["fights"]


def test_a_two_handed_weapon_drops_the_shield_and_says_so():
    row = compare("weapons", BASELINE, only="Great Axe", set={"Knight.shield": "Light"}, **QUICK)["rows"][0]
    assert "shield" in row["note"]


def test_an_ability_is_with_against_without_even_for_one_who_has_it():
    lacking, having = (
        compare("abilities", BASELINE, only="Iron Skin", set=edits, **QUICK)["rows"][0]
        for edits in ({}, {"Knight.abilities": ["Iron Skin"]})
    )
    assert having["change"] == lacking["change"] > 0


def test_what_does_not_apply_has_no_numbers():
    row = by(compare("armor", TERRA, only="Gas Mask, Flak Vest", **QUICK))["Gas Mask"]
    assert row["verdict"] == "not applicable"
    assert {row[key] for key in ("win", "win_low", "change", "change_high", "steps")} == {None}


def test_the_panel_is_the_mean_of_its_fights():
    game = {"ruleset": "gods-and-monsters", **HERE, "fights": 300, "set": {"rehearse": "no"}}
    result = compare("weapons", only="Battleaxe", **game)
    panel = load(GODS).ruleset.options.panel
    wins = []
    for opponent in panel.opponents:
        fight = {"characters": dict(panel.characters), "sides": {"Us": [panel.subject], "Them": [opponent]}}
        wins.append(compare("weapons", fight, only="Battleaxe", **game)["rows"][0]["win"])
    assert result["rows"][0]["win"] == pytest.approx(sum(wins) / len(wins))
    assert result.panel == list(panel.opponents)


def test_rulings_are_ranked_by_how_much_they_matter_either_way():
    rows = compare("rules", GODS, **QUICK)["rows"]
    sizes = [abs(row["change"]) for row in rows if row["method"]]
    assert sizes == sorted(sizes, reverse=True)
    assert rows[0]["change"] < 0


def test_changes_are_shown_before_and_after_together_and_alone():
    changes = {"armor": {"Medium Flexible": {"ddf": 5}, "Heavy Rigid": {"ddf": 1}}}
    rows = by(compare("changes", BASELINE, with_={"changes": changes}, exact=True, **HERE))
    assert rows["All changes"]["before"] == pytest.approx(EXPECTED["baseline"]["win"]["Knight"])
    assert rows["All changes"]["change"] == pytest.approx(rows["Medium Flexible"]["change"])
    assert rows["Medium Flexible"]["verdict"] == "better"
    assert (rows["Heavy Rigid"]["verdict"], rows["Heavy Rigid"]["setting"]) == ("worse", "lent to Knight")


def test_a_pair_is_set_against_the_odds_that_its_parts_predict():
    def odds(*abilities):
        win = duel(BASELINE, fights=2_000, workers=1, set={"Knight.abilities": list(abilities)}).sides[0]["win"]
        return win / (1 - win)

    row = compare("abilities", BASELINE, only="Iron Skin, Armor Expert", pairs=True, **QUICK)["rows"][0]
    both, parts = odds("Iron Skin", "Armor Expert"), odds("Iron Skin") * odds("Armor Expert") / odds()
    assert row["synergy"] == pytest.approx(both / (1 + both) - parts / (1 + parts))


def test_exact_falls_back_row_by_row_and_says_so(monkeypatch):
    from worldwalker_sim.engine import exact

    real = exact.exact

    def picky(game):
        if "Mace" in game.summary(0).gear:
            raise exact.TooLarge("Too large.")
        return real(game)

    monkeypatch.setattr(exact, "exact", picky)
    result = compare("weapons", ONE_LEVEL, only="Mace, Unarmed", exact=True, **HERE)
    assert {name: row["method"] for name, row in by(result).items()} == {"Mace": "simulated", "Unarmed": "exact"}
    assert any("1 of 2" in warning for warning in result.warnings)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"what": "wepons"}, "weapons"),
        ({"what": "weapons", "for_": "Night"}, "Knight"),
        ({"what": "weapons", "only": "Swrd"}, "Sword"),
        ({"what": "weapons", "pairs": True}, "at once"),
        ({"what": "changes"}, "no `changes`"),
        ({"what": None}, "Say what to compare"),
        ({"what": "weapons", "set": {"sides": {"A": ["Knight"], "B": ["Knight"]}}}, "both sides"),
    ],
)
def test_refusals(arguments, words):
    with pytest.raises(Refusal, match=words):
        compare(source=BASELINE, **arguments, **QUICK)


@pytest.mark.parametrize(("file", "name"), [(BASELINE, "Knight"), (TERRA, "Explorer"), (GODS, "Warrior")])
def test_every_section_of_a_scenario_is_answered_and_drawn_in_each_game(file, name):
    from worldwalker_sim.api.result import Result
    from worldwalker_sim.report.alt_text import alt_text

    sections = {
        "claims": [f"{name} wins at least 1%"],
        "compare": ["strategies", {"what": "armor", "only": "none"}],
        "sweep": {f"{name}.count": "1..2"},
        "tournament": "all",
        "tune": {"vary": f"{name}.count=1..2", "target": "99%"},
    }
    pages = section_pages(load(file, with_=sections), **HERE, fights=50)
    assert [page.command.split()[0] for page in pages] == ["check", "compare", "compare", "sweep", "tournament", "tune"]
    for page in pages:
        assert page.findings and alt_text(page.chart)
        assert all(Result(page).render(format) for format in ("table", "json", "csv", "markdown", "bbcode"))


def test_missiles_are_tried_from_afar_unless_the_fight_already_starts_there():
    near, far = (compare("weapons", GODS, only="Bow, Mace", set={"distance": at}, **HERE, fights=50) for at in (1, 40))
    assert [by(near)[name]["setting"] for name in ("Bow", "Mace")] == ["from 25 yards", ""]
    assert by(far)["Bow"]["setting"] == ""


def test_each_setting_has_its_own_table_and_finding():
    result = compare("weapons", BASELINE, only="Sword, Mace, Club, Pick, Flail, Sling, Bola", **HERE, fights=2000)
    near, far = result.page.tables
    assert (near.title, len(near.rows)) == ("In the fight as it stands", 5)
    assert (far.title.lower(), [row["option"] for row in far.rows]) == (
        by(result)["Sling"]["setting"].lower(),
        ["Sling", "Bola"],
    )
    assert not any(row["remark"] for row in far.rows)
    first, second = result.findings[:2]
    assert first.startswith(near.title) and "Sling" not in first and "Bola" not in first
    assert second.startswith(far.title) and "Sling" in second


def test_a_row_says_how_many_allies_it_was_tried_with():
    fighters = {"characters": {"Ann": {"weapon": "Sword"}, "Bob": {"weapon": "Sword"}}, "rehearse": "no"}
    flags = {"set": {"max_rounds": 3}, "fights": 20, "engine": "numpy", **HERE}
    rows = compare("abilities", fighters, only="Iron Skin, Strike!, Animal Companion", **flags)["rows"]
    assert {row["option"]: row["allies"] for row in rows} == {"Iron Skin": 0, "Strike!": 1, "Animal Companion": 0}
