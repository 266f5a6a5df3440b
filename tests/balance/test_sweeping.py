import pytest
from balance_cases import BASELINE, EXPECTED, GODS, HERE, ONE_LEVEL, QUICK, VETERAN, by

from worldwalker_sim import Refusal
from worldwalker_sim.analysis.balance.axes import read_axis
from worldwalker_sim.api.balance import diff, sweep, tune
from worldwalker_sim.api.fights import duel
from worldwalker_sim.report.chart_specs import Heatmap, Lines, Panels, Ranked
from worldwalker_sim.rulesets.loading import load


@pytest.mark.parametrize(
    ("path", "given", "values", "ordered"),
    [
        ("Knight.melee", "Fair..Superb", ["Fair", "Good", "Great", "Superb"], True),
        ("knight.Melee", "superb .. good", ["Superb", "Great", "Good"], True),
        ("Knight.melee", "Superb, Fair, Good", ["Superb", "Fair", "Good"], False),
        ("distance", "1..10 step 4", [1, 5, 9], True),
        ("distance", "3..1", [3, 2, 1], True),
        ("distance", ["1..2", "6", 6], [1, 2, 6], True),
        ("distance", range(1, 3), [1, 2], True),
        ("Knight.weapon", "[sword, mace]", ["Sword", "Mace"], False),
        ("Knight.armor", "Medium, Flexible, Heavy Rigid", ["Medium Flexible", "Heavy Rigid"], True),
        ("Knight.abilities", "[], [Iron Skin, Rage]", [[], ["Iron Skin", "Rage"]], False),
    ],
)
def test_values_as_people_write_them(path, given, values, ordered):
    axis = read_axis(load(BASELINE), path, given)
    assert (axis.values, axis.ordered) == (values, ordered)


def test_the_exact_grid_has_the_known_odds():
    rows = sweep(ONE_LEVEL, ["Veteran.melee=Fair..Good", "recruit.melee=Fair,Good"], exact=True, **HERE)["rows"]
    assert [(row["Veteran.melee"], row["recruit.melee"]) for row in rows] == [
        ("Fair", "Fair"),
        ("Fair", "Good"),
        ("Good", "Fair"),
        ("Good", "Good"),
    ]
    assert [row["win"] for row in rows] == pytest.approx([0.5, 1 - VETERAN, VETERAN, 0.5])
    assert all(row["win_low"] == row["win"] == row["win_high"] for row in rows)
    assert list(rows[0])[2:10] == "win win_low win_high draw stalemate any_down any_dead all_down".split()  # noqa: SIM905


def test_a_cell_is_that_duel():
    row = sweep(GODS, {"Orc.attack": [5]}, **QUICK)["rows"][0]
    same = duel(GODS, set={"Orc.attack": 5}, fights=2_000, workers=1)
    assert (row["win"], row["draw"], row["any_dead"]) == (same.sides[0]["win"], same.draw, same.any_dead)


def test_draws_are_counted():
    row = sweep(GODS, {"Orc.attack": [2]}, measure="draws", precision=0.3, **HERE)["rows"][0]
    assert row["draw_low"] < EXPECTED["gods-and-monsters"]["draw"] < row["draw_high"] < row["draw_low"] + 0.006


def test_a_two_handed_weapon_drops_the_shield():
    result = sweep(BASELINE, {"Knight.weapon": "Sword, Great Axe"}, set={"Knight.shield": "Light"}, **HERE, fights=50)
    assert ["shield" in row["note"] for row in result["rows"]] == [False, True]
    assert any("Great Axe" in note for note in result.notes)


@pytest.mark.parametrize(
    ("vary", "chart"),
    [
        (["Orc.attack=1..2"], Lines),
        (["Orc.damage=d4,d6"], Ranked),
        (["Orc.damage=d4,d6", "Orc.attack=1..2"], Lines),
        (["Orc.damage=d4,d6", "Warrior.damage=d4,d6"], Heatmap),
        (["Orc.defense=1..2", "Orc.damage=d4,d6", "Orc.attack=1..2"], Panels),
    ],
)
def test_the_chart_suits_the_grid(vary, chart):
    assert type(sweep(GODS, vary, **HERE, fights=10).page.chart) is chart


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        (None, "Say what to vary"),
        ("Knight.melee", "which values"),
        ("Night.melee=Fair", "Knight"),
        ("Knight.melee=Fair..Superbb", "Superb"),
        ("Knight.weapon=Sword,Swrd", "Knight.weapon = 'Swrd'"),
        ("distance=all", "no fixed list"),
        ("distance=1..5 step 0", "more than 0"),
        ("distance=1..999999999", "limit"),
        (["distance=1..1000", "max_rounds=1..1000"], "1,000,000 cells"),
        (["Knight.melee=Fair", "characters.Knight.melee=Good"], "overwrite"),
    ],
)
def test_refusals(vary, words):
    with pytest.raises(Refusal, match=words):
        sweep(BASELINE, vary, **QUICK)


def test_tune_by_default_finds_the_foes_skill_for_an_even_fight():
    result = tune(ONE_LEVEL, **QUICK)
    assert (result.path, result.value, result.outcome) == ("Recruit.melee", "Good", "met")


def test_tune_finds_a_count_and_shows_its_neighbours():
    fight = {"set": {"Orc.survival": 1, "Orc.attack": -6}, **HERE, "fights": 300}
    found = tune(GODS, "Orc.count", target="40%", measure="any_down", **fight)
    every = by(sweep(GODS, "Orc.count=1..12", **fight), "Orc.count")
    nearest = min(every, key=lambda count: abs(every[count]["any_down"] - 0.4))
    assert found.value == nearest
    assert {nearest - 1, nearest, nearest + 1} <= set(by(found, "value"))
    assert len(found["rows"]) < 15


def test_tune_says_when_the_target_is_out_of_reach():
    result = tune(ONE_LEVEL, "Veteran.melee=Fair..Good", target="90%", **QUICK)
    assert (result.outcome, result.value) == ("out of reach", "Good")
    assert "out of reach" in result.findings[0]


def test_tune_finds_the_number_that_makes_an_option_worth_a_target():
    # Against flexible armor a Pick has no bonus, nor has the Sword in hand, whose Effect Value is Good.
    result = tune(BASELINE, "Pick.effect_value=Fair..Great", option="pick", target="0 steps", **QUICK)
    assert (result.value, result.outcome, result.measure) == ("Good", "met", "steps")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"target": "20"}, "unit"),
        ({"target": "120%"}, "not a chance"),
        ({"target": "half a step"}, "--option"),
        ({"vary": ["distance", "Knight.melee"]}, "one path"),
        ({"option": "Swrd", "target": "1 step"}, "Sword"),
    ],
)
def test_tune_refusals(arguments, words):
    with pytest.raises(Refusal, match=words):
        tune(BASELINE, **arguments, **QUICK)


def test_diff_tells_a_real_move_from_noise(tmp_path):
    def saved(name, **flags):
        sweep(GODS, "Warrior.attack=0,4", **QUICK, **flags).save(tmp_path / name)
        return tmp_path / name

    first = saved("first.json")
    assert diff(first, saved("reseeded.json", seed=1)).moved == 0
    changed = diff(first, saved("changed.json", set={"Orc.attack": 8}))
    assert {row["verdict"] for row in changed["rows"] if row["field"] == "win"} == {"down"}
    assert list(changed.inputs) == ["characters.Orc.attack"]
    with pytest.raises(Refusal, match="different commands"):
        diff(first, duel(GODS, fights=10, workers=1))
    with pytest.raises(Refusal, match="not a saved result"):
        diff(first, GODS)


def test_a_path_is_named_in_words():
    homebrew = {"abilities": {"Big Swing": {"numbers": {"bonus": 2}, "rules": [{"modifies": "damage", "by": "bonus"}]}}}
    scenario = load(BASELINE, with_=homebrew)
    paths = ("Big Swing.bonus", "Heavy Rigid.ddf", "Raider.count", "Knight.tactics.block", "distance")
    titles = ["Big Swing's bonus", "Heavy Rigid's ddf", "Raider count", "Knight's tactics block", "distance"]
    assert [read_axis(scenario, path, "1").title for path in paths] == titles


def test_a_note_says_which_cells_it_is_about():
    result = sweep(GODS, {"Warrior.weapon": ["Mace"], "Orc.survival": [14, 15]}, **HERE, fights=50)
    assert result.notes[0] == "In every cell: Warrior's +4 to damage is kept."


def test_a_chance_that_never_moves_from_a_bound():
    helpless = {"Orc.attack": -20, "Orc.defense": -20}
    result = sweep(GODS, {"Orc.survival": [1, 2]}, set=helpless, **HERE, fights=400)
    assert result.findings == ["Nothing here clearly moves the chance: it is over 99.0% throughout."]


def test_tuning_a_stat_block_names_the_figure_to_write_in_it():
    result = tune(GODS, **QUICK)
    same = duel(GODS, set={"Orc.attack": result.value}, fights=2_000, workers=1)
    assert result.path == "Orc.attack"
    assert by(result, "value")[result.value]["win"] == same.sides[0]["win"]
