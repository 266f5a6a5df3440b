import itertools
import json

import pytest
from balance_cases import GODS, HERE, ONE_LEVEL, TERRA, VETERAN, swordsmen
from program import data, refusal, run, text

import worldwalker_sim as ww
from worldwalker_sim.analysis.balance.builds import strongest
from worldwalker_sim.analysis.balance.builds.survey import covering
from worldwalker_sim.api.files import validate
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.grouping import play_together
from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.loading import load

ROUGH = {**HERE, "fights": 1_000, "engine": "numpy"}
LADDER = ["Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb"]


def bonus(figure, by, condition="", **more):
    return {"rules": [{"modifies": figure, "by": by} | ({"if": condition} if condition else {})], **more}


def fight(budget, **more):
    return swordsmen(Hero="Fair", Foe="Good") | {"budget": budget} | more


def with_sheet(scenario, sheet, name="Hero"):
    return scenario | {"characters": scenario["characters"] | {name: sheet}}


def test_the_best_use_of_one_point_has_the_known_odds():
    scenario = swordsmen(Veteran="Terrible", Recruit="Fair")
    result = ww.optimize(
        scenario | {"budget": {"traits": "melee", "trait_points": 1, "gear": "no"}}, exact=True, **HERE
    )
    [row] = result["rows"]
    assert (row["character"]["melee"], row["win"]) == ("Good", pytest.approx(VETERAN))
    # At Fair it would be a mirror match.
    assert [(each["part"], each["change"]) for each in result.parts] == [("Melee Good", pytest.approx(VETERAN - 0.5))]


@pytest.mark.parametrize("small_space", [strongest.SMALL_SPACE, 0], ids=["trying all", "climbing"])
def test_it_ends_at_the_best_of_all_that_the_budget_allows(small_space, monkeypatch):
    monkeypatch.setattr(strongest, "SMALL_SPACE", small_space)
    scenario = fight({"traits": ["melee", "evasion"], "trait_points": 1, "cap": "Great", "gear": ["Club", "Mace"]})
    sheets = [
        {"melee": LADDER[3 + melee], "evasion": LADDER[4 - melee], "weapon": weapon, "tactics": "plain"}
        for melee, weapon in itertools.product(range(-1, 3), ["Club", "Mace"])
    ]
    odds = [ww.duel(with_sheet(scenario, sheet), exact=True).sides[0]["win"] for sheet in sheets]
    best = ww.optimize(scenario, fights=4_000, **HERE)["rows"][0]
    assert odds[sheets.index(best["character"])] > max(odds) - 0.01


def test_a_figure_is_what_duel_gives_for_the_sheet_after_rehearsal(brief_rehearsals):
    scenario = fight({"abilities": 1, "from": ["Iron Skin"], "gear": "no"}, max_rounds=4)
    scenario["characters"]["Foe"]["tactics"] = "sensible"
    result = ww.optimize(scenario, fights=1_100, seed=3, workers=1)
    for row in result["rows"]:
        assert ww.duel(with_sheet(scenario, row["character"]), fights=1_100, seed=3).sides[0]["win"] == row["win"]
    assert len(result["rows"]) == 2


def test_the_winners_luck_is_not_in_its_figure():
    """Every build is the same mirror match, so on its own dice the best of many would average well over half."""
    abilities = {f"Knack {letter}": bonus("social", 1) for letter in "ABCDEF"}
    scenario = swordsmen(Hero="Fair", Foe="Fair") | {"abilities": abilities}
    scenario |= {"budget": {"abilities": 1, "from": [*abilities], "gear": "no"}}
    [row] = ww.optimize(scenario, **ROUGH)["rows"]
    assert row["abilities"] == []
    assert row["win"] == ww.duel(scenario, fights=1_000).sides[0]["win"]


def test_groups_bring_every_two_together_once():
    for count in (2, 10, 49, 116):
        packages = [(str(number),) for number in range(count)]
        pairs = [frozenset(pair) for group in covering(packages, 1) for pair in itertools.combinations(group, 2)]
        assert len(pairs) == len(set(pairs)) == count * (count - 1) // 2


def test_a_pair_that_is_harmless_apart_is_found_among_many():
    abilities = {f"Knack {number}": bonus("social", 1) for number in range(36)}
    abilities |= {"Knack 7": bonus("attack", 5, "me.knows('Knack 22')"), "Knack 30": bonus("attack", 1)}
    result = ww.optimize(fight({"abilities": 2, "from": [*abilities], "gear": "no"}, abilities=abilities), **ROUGH)
    assert not result.tried_all
    assert [row["abilities"] for row in result["rows"]][:2] == [["Knack 22", "Knack 7"], ["Knack 30"]]
    [pair] = result.together
    assert {pair["first"], pair["second"]} == {"Knack 7", "Knack 22"}
    assert (pair["first_change"], pair["second_change"]) == (0, 0)
    assert "work only together" in result.render()


@pytest.mark.parametrize(("room", "best"), [(1, ["Edge"]), (2, ["Basics", "Mastery"])])
def test_an_ability_comes_with_what_it_requires(room, best):
    abilities = {
        "Basics": bonus("social", 1),
        "Mastery": bonus("attack", 4, requires="Basics"),
        "Edge": bonus("attack", 1),
    }
    result = ww.optimize(fight({"abilities": room, "from": [*abilities], "gear": "no"}, abilities=abilities), **ROUGH)
    assert result["rows"][0]["abilities"] == best
    assert all("Basics" in row["abilities"] for row in result["rows"] if "Mastery" in row["abilities"])
    assert any("Mastery" in warning for warning in result.warnings) == (room == 1)


@pytest.mark.parametrize(
    ("source", "budget"),
    [
        (ONE_LEVEL, {"trait_points": 0, "traits": "melee, evasion", "cap": "Good", "gear": "Great Axe, Mace, Heavy"}),
        (TERRA, {"trait_points": 1, "traits": "melee, vigor", "cap": "Good", "gear": "Saber, Knife, large shield"}),
        (GODS, {"trait_points": 15, "traits": "strength, agility", "gear": "Great Sword, Mace, Shield"}),
    ],
    ids=["worldwalker", "terra incognita", "gods and monsters"],
)
def test_every_build_loads_and_keeps_to_its_budget(source, budget):
    result = ww.optimize(source, with_={"budget": budget}, **ROUGH)
    wins = [row["win"] for row in result["rows"]]
    assert len(wins) > 1 and wins == sorted(wins, reverse=True)
    for row in result["rows"]:
        built = with_sheet(result.inputs, row["character"], result["for"])
        validate(built)
        assert ww.duel(built, fights=1_000).sides[0]["win"] == row["win"]


@pytest.mark.parametrize("small_space", [strongest.SMALL_SPACE, 0], ids=["trying all", "climbing"])
def test_foes_too_weak_to_tell_builds_apart_are_made_tougher(small_space, monkeypatch):
    monkeypatch.setattr(strongest, "SMALL_SPACE", small_space)
    abilities = {"Much": bonus("attack", 2), "Little": bonus("attack", "+M")}
    scenario = fight({"abilities": 1, "from": [*abilities], "gear": "no"}, abilities=abilities)
    scenario["characters"]["Hero"] |= {"melee": "Superb", "evasion": "Superb"}
    scenario["characters"]["Foe"] |= {"melee": "Poor", "evasion": "Poor"}
    result = ww.optimize(scenario, **ROUGH)
    best = max(result["rows"], key=lambda row: row["win_if_tougher"])
    foe = {"Foe.melee": LADDER[1 + result.tougher_by] if result.tougher_by < 6 else result.tougher_by - 2}
    assert best["abilities"] == ["Much"]
    assert (
        best["win_if_tougher"]
        == ww.duel(with_sheet(scenario, best["character"]), set=foe, fights=1_000).sides[0]["win"]
    )


def test_the_store_and_a_cluster_change_nothing(tmp_path, local_cluster):
    scenario, seen = fight({"traits": "melee, evasion", "trait_points": 0, "cap": "Good", "gear": "no"}), []
    with progress.watching(lambda *how_far: seen.append(how_far)):
        there = ww.optimize(scenario, fights=500, store=tmp_path, scheduler=local_cluster.scheduler_address)
        reports = len(seen)
        again = ww.optimize(scenario, fights=500, store=tmp_path, workers=1)
    assert 0 < reports == len(seen)
    assert there.render("json") == again.render("json") == ww.optimize(scenario, fights=500, **HERE).render("json")


def test_spells_summons_and_mimics_play_in_a_batch_as_they_do_alone():
    kept = ["Mimic", "Mystic Missile", "Turn Undead"]
    foe = {"weapon": "Sword", "abilities": ["Elemental Missile"], "species": "undead"}
    heroes = [{"abilities": [*kept, other], "start": {"fudge_points": 2}} for other in ("Freeze Ray", "Iron Skin")]
    games = [load({"characters": {"Hero": hero, "Foe": foe}, "distance": 4, "max_rounds": 4}).game() for hero in heroes]
    assert games[0].batch_key() == games[1].batch_key()
    for game, together in zip(games, play_together(games, 0, 0, 100), strict=True):
        assert [line.tolist() for line in together.lines] == [
            line.tolist() for line in play(game, 0, 0, 100, keep=True).kept.lines
        ]


def test_a_mimic_copies_the_version_that_is_in_its_own_fight():
    smite = {
        "numbers": {"bonus": 1},
        "rules": [{"action": "standard", "range": "weapon", "do": [{"attack": {"bonus": "bonus"}}]}],
    }
    sheets = {"Hero": {"start": {"fudge_points": 3}, "abilities": "Mimic"}, "Foe": {"abilities": "Smite"}}
    scenario = {"characters": sheets, "abilities": {"Smite": smite}, "rehearse": "no", "max_rounds": 4}
    flags = {"fights": 300, "engine": "numpy"}
    rows = ww.sweep(scenario, "Smite.bonus=0,4", **flags, **HERE)["rows"]
    assert [row["win"] for row in rows] == [
        ww.duel(scenario, set={"Smite.bonus": n}, **flags).sides[0]["win"] for n in (0, 4)
    ]


@pytest.mark.parametrize("small_space", [strongest.SMALL_SPACE, 0], ids=["trying all", "climbing"])
def test_points_are_left_unspent_if_that_pays(small_space, monkeypatch):
    monkeypatch.setattr(strongest, "SMALL_SPACE", small_space)
    budget = {
        "from": "Reckless",
        "traits": "melee, evasion",
        "trait_points": 2,
        "cap": "Good",
        "floor": "Fair",
        "gear": "no",
    }
    scenario = fight(budget, abilities={"Reckless": bonus("attack", 4, "me.evasion <= Fair")})
    best = ww.optimize(scenario, fights=1_100, engine="numpy", **HERE)["rows"][0]
    assert (best["abilities"], best["melee"], best["evasion"]) == (["Reckless"], "Good", "Fair")


def test_what_everyone_has_is_not_free():
    budget = {"traits": "melee, evasion", "trait_points": 2, "gear": "Heavy Rigid", "from": "Iron Skin"}
    result = ww.optimize(
        fight(budget, everyone={"armor": "Light Rigid", "evasion": "Good", "abilities": "Cleave"}), **ROUGH
    )
    assert [row["build"] for row in result["rows"]] == ["Melee Good"]
    assert "`everyone` sets evasion, armor and abilities" in result.warnings[0]


def test_no_build_keeps_what_is_banned():
    scenario = fight({"gear": "Club", "without": "Great Axe"})
    scenario["characters"]["Hero"]["weapon"] = ["Club", "Great Axe"]
    assert ww.optimize(scenario, **ROUGH)["rows"][0]["character"]["weapon"] == "Club"
    with pytest.raises(ww.Refusal, match="'Great Axe' may not be chosen"):
        validate(scenario)
    for budget, words in (
        ({"gear": "yes", "without": "Cleave"}, "Hero has Cleave"),
        ({"gear": "no", "without": "Sword"}, "no weapon"),
    ):
        with pytest.raises(ww.Refusal, match=f"No build fits this budget: .*{words}"):
            ww.optimize(fight(budget), set="Hero.abilities=Cleave")


def test_a_weapon_that_frees_a_hand_is_named_and_priced_with_the_shield():
    scenario = fight({"gear": "Sword, Heavy"})
    scenario["characters"]["Hero"]["weapon"] = "Great Axe"
    result = ww.optimize(scenario, **ROUGH)
    assert (result["rows"][0]["build"], result.together) == ("Sword, Heavy shield", [])
    assert "Great Axe, and losing Heavy shield" in [each["instead_of"] for each in result.parts]


def test_a_sheet_takes_the_place_of_a_rosters_row(tmp_path):
    (tmp_path / "party.csv").write_text("Name,Melee,Weapon,Abilities,Tactics\nHero,Good,Sword,Iron Skin,plain\n")
    file, scenario = tmp_path / "fight.json", swordsmen(Foe="Good") | {"roster": "party.csv"}
    file.write_text(json.dumps(scenario | {"budget": {"abilities": 0, "gear": "no"}}))
    [row] = ww.optimize(file, for_="Hero", exact=True, **HERE)["rows"]
    file.write_text(json.dumps(with_sheet(scenario, row["character"])))
    assert row["win"] == pytest.approx(0.5) == ww.duel(file, exact=True).sides[0]["win"]


def test_a_magic_weapon_that_is_chosen_keeps_to_the_budget():
    scenario = fight({"from": "The Peacock Blade", "gear": "Club"})
    assert not validate(
        with_sheet(scenario, {"weapon": "Club", "items": ["The Peacock Blade"]}), set="budget.for=Hero"
    ).warnings


def rock_paper_scissors(**more):
    beats = {"Rock": "Scissors", "Scissors": "Paper", "Paper": "Rock"}
    abilities = {name: bonus("attack", 3, f"foe.knows({other})") for name, other in beats.items()}
    abilities |= {"Fumble": bonus("attack", -1), "Charm School": bonus("social", 1), **more}
    return fight({"abilities": 1, "from": [*abilities], "gear": "no"}, abilities=abilities, surprised="Foe")


def test_three_builds_that_beat_each_other_in_a_ring_are_mixed_evenly():
    scenario = rock_paper_scissors()
    # Each must also beat a build with nothing, or that would do as well as the mixture.
    for name in ("Rock", "Scissors", "Paper"):
        scenario["abilities"][name]["rules"] += bonus("attack", 1)["rules"]
    result = ww.optimize(scenario, metagame=True, exact=True, **HERE)
    names = {row["number"]: "".join(row["abilities"]) for row in result["rows"]}
    mixed = {names[row["number"]]: row["share"] for row in result["rows"] if row["share"]}
    assert mixed == pytest.approx(dict.fromkeys(["Rock", "Scissors", "Paper"], 1 / 3), abs=1e-4)
    assert (result.settled, result.one_rules) == (True, False)
    counters = {(names[each["number"]], names[each["against"]]) for each in result.counters}
    assert {each for each in counters if set(each) <= set(mixed)} == {
        ("Rock", "Scissors"),
        ("Scissors", "Paper"),
        ("Paper", "Rock"),
    }
    uses = {each["name"]: each["use"] for each in result.options}
    assert uses == dict.fromkeys(mixed, "in the mixture") | {
        "Fumble": "in no good build",
        "Charm School": "changes nothing here",
    }


def test_the_metagame_rehearses_its_duels(brief_rehearsals):
    scenario = fight({"from": "Iron Skin", "gear": "no"}, max_rounds=4)
    scenario["characters"]["Hero"]["tactics"] = "sensible"
    result = ww.optimize(scenario, metagame=True, fights=1_100, workers=1)
    strong, bare = (row["character"] for row in result["rows"])
    duel = ww.duel({"characters": {"Hero": bare, "Hero's rival": strong}, "max_rounds": 4}, fights=1_100)
    assert result.one_rules and strong["abilities"] == ["Iron Skin"]
    assert result["rows"][1]["win"] == pytest.approx((1 + duel.sides[0]["win"] - duel.sides[1]["win"]) / 2)


def test_an_option_that_is_not_the_best_may_still_be_in_a_good_build():
    """Against no armor, a Club and a Hammer differ only in reach."""
    scenario = fight({"gear": "Club, Hammer, Unarmed, Mace"}, changes={"weapons": {"Mace": {"effect_value": "Fair"}}})
    result = ww.optimize(scenario, metagame=True, fights=2_000, **HERE)
    assert [each["name"] for each in result.options if each["use"] == "in no good build"] == ["Unarmed"]


def test_a_build_that_beats_all_the_others_rules(tmp_path):
    file = tmp_path / "ring.json"
    file.write_text(json.dumps(rock_paper_scissors(Dynamite=bonus("attack", 4))))
    result = data("optimize", file, "--metagame", "--fights", 500, "--workers", 1, "--plot", tmp_path / "ring.svg")
    assert result["one_rules"] and (result["rows"][0]["abilities"], result["rows"][0]["share"]) == (["Dynamite"], 1)


@pytest.mark.parametrize(
    ("budget", "words"),
    [
        ({"trait_points": -7, "traits": "melee, evasion"}, "No build fits this budget: the least .* is -6"),
        ({"trait_points": 1, "floor": "Good"}, "No build fits this budget: the least .* is 5"),
        ({"cap": "Poor", "floor": "Fair"}, "No build fits this budget: no level of melee"),
        ({"abilities": -1}, "budget.abilities: '-1' is out of range"),
        ({"from": "Iron Skinn"}, "budget.from.*Did you mean 'Iron Skin'"),
        ({"traits": ["mele"]}, "Did you mean 'melee'"),
        ({"gear": "Swrod"}, "Did you mean 'Sword'"),
        ({"cap": "Grate"}, "budget.cap.*Did you mean 'Great'"),
        ({"abilitys": 3}, "Did you mean 'abilities'"),
    ],
)
def test_a_budget_with_a_mistake_is_refused(budget, words):
    for command in (ww.optimize, validate):
        with pytest.raises(ww.Refusal, match=words):
            command(fight(budget))


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"melee": "Superb", "evasion": "Poor"}, "its melee is above Great"),
        ({"melee": "Great+M", "evasion": "Poor"}, "its melee is above Great"),
        ({"attacks": {"Sword": "Superb"}, "evasion": "Poor"}, "its melee is above Great"),
        ({"melee": "Great", "willpower": "Good"}, "come to 3, where the budget is 2"),
        ({"abilities": ["Iron Skin", "Cleave"]}, "of abilities it has 2, where the most is 1"),
        ({"abilities": ["Power Attack"]}, "'Power Attack' may not be chosen"),
        ({"armor": "Heavy Rigid"}, "'Heavy Rigid' may not be chosen"),
    ],
)
def test_validate_refuses_a_sheet_that_breaks_the_budget(sheet, words):
    budget = {"abilities": 1, "trait_points": 2, "cap": "Great", "from": "Iron Skin, Cleave", "without": "Heavy Rigid"}
    scenario = fight(budget)
    assert not validate(scenario).warnings
    with pytest.raises(ww.Refusal, match=f"Hero does not keep to the budget.*{words}"):
        validate(scenario, set={"Hero": sheet})
    # A foe need not keep to it, unless the budget says so.
    [warning] = validate(scenario, set={"Foe": sheet}).warnings
    assert words in warning
    assert not validate(scenario, set={"Foe": sheet, "budget.for": "Hero"}).warnings
    with pytest.raises(ww.Refusal, match="Foe does not keep"):
        validate(scenario, set={"Foe": sheet, "budget.for": "Hero, Foe"})


def test_every_format_and_diff_take_the_result(tmp_path):
    flags = [ONE_LEVEL, "--set", "budget={gear: [Sword, Club]}", "--fights", 300, "--workers", 1]
    for format in ("table", "csv", "markdown", "bbcode", "html"):
        assert "Club" in text("optimize", *flags, "--format", format)
    for name, level in (("before", "Fair"), ("after", "Superb")):
        assert not run(
            "optimize", *flags, "--set", f"Recruit.melee={level}", "--out", tmp_path / f"{name}.json"
        ).exit_code
    moved = data("diff", tmp_path / "before.json", tmp_path / "after.json")["rows"]
    assert {row["row"] for row in moved if row["verdict"] == "down"} >= {"Sword", "Club"}
    assert "Unknown character 'Nobody'" in refusal("optimize", *flags, "--for", "Nobody")
