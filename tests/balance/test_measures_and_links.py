import pandas
import pytest
from balance_cases import EXPECTED, GODS, HERE, ONE_LEVEL, QUICK, TERRA, VETERAN, swordsmen

import worldwalker_sim as ww
from worldwalker_sim.analysis import intervals

ROUNDS = EXPECTED["one-level"]["mean_rounds"]


def verdicts(claims, source=ONE_LEVEL, **flags):
    return [row["verdict"] for row in ww.check(source, with_={"claims": list(claims)}, **(flags or QUICK))["rows"]]


def test_a_quantile_is_the_least_value_that_holds_the_share():
    counts = {1: 400, 2: 100, 3: 395, 9: 105}
    assert intervals.quantile(counts, 0.5, 0) == (2, 2, 2)
    # 1,000 fights put a half within 47% to 53%, and nine tenths within 88% to 92%.
    assert (intervals.quantile(counts, 0.5), intervals.quantile(counts, 0.9)) == ((2, 2, 3), (9, 3, 9))


def test_claims_about_length_against_the_known_mean():
    claims = {
        f"mean_rounds is under {ROUNDS + 0.01:.2f}": "pass",
        f"Mean rounds is over {ROUNDS + 0.01:.2f} rounds": "fail",
        f"length is {ROUNDS - 0.01:.2f}-{ROUNDS + 0.01:.2f}": "pass",
        "ends_by_wounds is at least 100%": "pass",
        "ended by surrender is over 0%": "fail",
    }
    assert verdicts(claims, exact=True, **HERE) == [*claims.values()]


@pytest.mark.parametrize("source", ["duel", TERRA, GODS])
def test_a_cell_has_the_lengths_and_endings_of_the_same_duel(source):
    flags = {"fights": 500, "set": {"rehearse": "no", "everyone.tactics": "sensible", "max_rounds": 8}, "workers": 1}
    duel = ww.duel(source, **flags)
    # Two cells are played together, and counted fight by fight.
    for vary in ("max_rounds=8", "everyone.tags=a,b"):
        row = ww.sweep(source, vary, store="none", **flags)["rows"][0]
        assert {each["ending"]: row[f"ends_by_{each['ending']}"] for each in duel.endings} == {
            each["ending"]: each["chance"] for each in duel.endings
        }
        assert [row[key] for key in ("mean_rounds", "median_rounds", "rounds_90th")] == pytest.approx(
            [duel.mean_rounds, duel.median_rounds, duel.rounds_90th]
        )


def test_the_precision_of_a_length_is_a_share_of_it():
    result = ww.sweep(ONE_LEVEL, "Veteran.melee=Good", measure="mean_rounds", precision=0.5, **HERE)
    [row] = result["rows"]
    assert row["mean_rounds_low"] < ROUNDS < row["mean_rounds_high"] <= 1.005 * row["mean_rounds"]
    assert "rounds" in result.findings[0]


def test_a_length_that_peaks_between_the_ends_is_reached():
    vary = "Veteran.scale=-10..10"
    longest = max(ww.sweep(ONE_LEVEL, vary, **QUICK)["rows"], key=lambda row: row["mean_rounds"])
    result = ww.tune(ONE_LEVEL, vary, target=f"{longest['mean_rounds']} rounds", **QUICK)
    assert (result.outcome, result.value) == ("met", longest["Veteran.scale"])


def test_a_length_can_be_tuned():
    result = ww.tune(ONE_LEVEL, "Veteran.melee=Fair..Great", target=f"{ROUNDS:.9f} rounds", exact=True, **HERE)
    assert (result.measure, result.value) == ("mean_rounds", "Good")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: verdicts(["mean_rounds is under 12%"]), "counted in rounds"),
        (lambda: verdicts(["any_dead is under 2 rounds"]), "counted in %"),
        (lambda: verdicts(["ends by madness is under 5%"], GODS), "ends_by_unconsciousness and ends_by_death"),
        (lambda: verdicts(["no build wins over 70%"]), "no `budget:` section"),
        (lambda: verdicts(["Sword is worth more than Mase"]), "Did you mean 'Mace'"),
        (lambda: verdicts(["Longbow is worth 5 points more than Mace"]), "different settings"),
        (lambda: ww.tune(ONE_LEVEL, "Veteran.melee", measure="mean_rounds"), '--target "8 rounds"'),
        (lambda: ww.sweep(ONE_LEVEL, "Veteran.melee+Recruit.melee=Fair,Good & Fair"), "as many values each"),
        (lambda: ww.sweep(ONE_LEVEL, "Veteran.melee+veteran.Melee=all"), "to itself"),
        (lambda: ww.sweep(ONE_LEVEL, ["Veteran.melee+Recruit.melee=all", "Recruit.melee=all"]), "would overwrite"),
        (lambda: ww.sweep(ONE_LEVEL, "Veteran.melee+Recrut.melee=all"), "Did you mean 'Recruit'"),
    ],
)
def test_what_cannot_be_meant_is_refused(call, words):
    with pytest.raises(ww.Refusal, match=words):
        call()


def test_one_option_against_another():
    """The Hero has a Sword already, and is in a mirror match."""
    abilities = {
        "Edge": {"rules": [{"modifies": "attack", "by": 1}]},
        "Flaw": {"rules": [{"modifies": "attack", "by": -1}]},
    }
    scenario = swordsmen(Hero="Fair", Foe="Fair") | {"abilities": abilities}
    gain = 100 * (ww.duel(scenario, set="Hero.abilities=Edge", exact=True).sides[0]["win"] - 0.5)
    claims = {
        "Edge is worth more than Flaw": "pass",
        "Edge is worse than Flaw": "fail",
        "Flaw is worth no more than Edge for Foe": "pass",
        "Flaw is worth at least as much as Edge": "fail",
        f"Edge is worth at least {gain - 0.1:.1f} points more than Sword": "pass",
        f"Sword is worth {gain + 0.1:.1f} points less than Edge": "fail",
        f"Edge is worth within {gain + 0.1:.1f} points of Sword": "pass",
        "Edge is worth 1.9 to 2.1 steps more than Flaw": "pass",
        "Edge is worth more than half a step": "pass",
    }
    assert dict(zip(claims, verdicts(claims, scenario, exact=True, **HERE), strict=True)) == claims


def test_claims_about_the_builds_within_a_budget():
    scenario = swordsmen(Hero="Poor", Foe="Fair") | {"budget": {"traits": "melee", "trait_points": 1, "gear": "no"}}
    claims = {"no build within the budget wins over 70%": "pass", "No build wins more than 60% for Hero": "fail"}
    claims |= {"the best build wins 64-65%": "pass"}
    assert verdicts(claims, scenario, exact=True, **HERE) == [*claims.values()]


@pytest.mark.parametrize("link", ["+", " + ", " & ", ",", " and "])
def test_linked_paths_move_together(link):
    name = link.join(["Veteran.melee", "Recruit.melee"])
    rows = ww.sweep(ONE_LEVEL, {name: "Fair..Good"}, exact=True, **HERE)["rows"]
    assert [(row[name], row["Veteran.melee"], row["Recruit.melee"]) for row in rows] == [("Fair",) * 3, ("Good",) * 3]
    assert [row["win"] for row in rows] == pytest.approx([0.5, 0.5])


def test_linked_paths_may_each_have_their_own_values():
    vary = "Veteran.melee+Recruit.melee=Good,Fair & Fair..Good"
    assert [row["win"] for row in ww.sweep(ONE_LEVEL, vary, exact=True, **HERE)["rows"]] == pytest.approx(
        [VETERAN, 1 - VETERAN]
    )
    assert ww.tune(ONE_LEVEL, vary, target="30%", **QUICK).changes == {"Veteran.melee": "Fair", "Recruit.melee": "Good"}


def test_a_sign_in_a_name_links_nothing():
    scenario = swordsmen(**{"Tom": "Good", "Tom and Jerry": "Fair"}) | {"weapons": {"Sword +1": {"based_on": "Sword"}}}
    result = ww.sweep(scenario, ["Tom and Jerry.melee+Tom.melee=Fair", "Sword +1.attack=1"], fights=10, **HERE)
    assert list(result["rows"][0])[:4] == [
        "Tom and Jerry.melee+Tom.melee",
        "Sword +1.attack",
        "Tom and Jerry.melee",
        "Tom.melee",
    ]


ROSTER = pandas.DataFrame(
    {
        "Name": ["Veteran", "Recruit"],
        "Melee": pandas.Categorical(["Good", None]),
        "Scale": [0, None],
        "npc": [False, False],
        "Weapon": [["Sword"], {"based_on": "Sword"}],
        "Tactics": "plain",
    }
)


@pytest.mark.parametrize(
    "source",
    [
        ROSTER,
        ROSTER.set_index("Name"),
        ROSTER.set_index("Name").rename_axis(None),
        ROSTER.set_index("Name", drop=False),
        {"roster": ROSTER},
        {"Rosters": [ROSTER[:1], ROSTER[1:]]},
    ],
    ids=["column", "index", "bare index", "both", "key", "several"],
)
def test_a_data_frame_is_a_roster(source):
    assert ww.duel(source, exact=True).sides[0]["win"] == pytest.approx(VETERAN)


def test_a_data_frame_is_a_library_and_its_mistakes_have_rows():
    assert ww.duel("Recruit", "Veteran", with_=ROSTER, exact=True).sides[1]["win"] == pytest.approx(VETERAN)
    with pytest.raises(ww.Refusal, match=r"DataFrame, row 2: .*Did you mean 'Great'"):
        ww.tournament(ROSTER.assign(Melee=["Good", "Grate"]))


def test_levels_sort_as_the_ladder_has_them():
    rows = ww.sweep(ONE_LEVEL, ["Veteran.melee=Superb,Poor,Good", "Recruit.weapon=Sword,Club"], fights=50, **HERE).rows
    assert rows.sort_values("Veteran.melee")["Veteran.melee"].unique().tolist() == ["Poor", "Good", "Superb"]
    assert (rows["Veteran.melee"] >= "Good").sum() == 4 and (rows.rating >= "Trivial").all()
    assert rows["Recruit.weapon"].dtype != "category"
    assert ww.table("hits").rows.attack.max() == "Transcendent"
    assert ww.table("hits", ruleset="terra-incognita").rows.evasion.min() == "Terrible"
