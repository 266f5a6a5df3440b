import json

import pytest
import yaml
from program import data, refusal, run, text

import worldwalker_sim as ww
from worldwalker_sim.analysis.building.creatures import creatures
from worldwalker_sim.analysis.building.limits import BuildLimits
from worldwalker_sim.analysis.building.party import Party
from worldwalker_sim.api.lookups import starter
from worldwalker_sim.engine import progress
from worldwalker_sim.rulesets.loading import load

GODS, TERRA = "gods-and-monsters", "terra-incognita"
QUICKLY = {"set": {"rehearse": "no"}, "workers": 1}
FIGHTER = {"melee": "Great", "weapon": "Sword", "armor": "Light Rigid", "tactics": "plain"}
PAIR = {"characters": {"Ann": FIGHTER, "Bob": FIGHTER}, "rehearse": "no"}


def party(game):
    return yaml.safe_load(starter(game, party=True))


def kinds(row):
    return frozenset(foe.partition(" x")[0] for foe in row["foes"])


def pool(written, *asked, **flags):
    return [each.name for each in creatures(Party(load(written, with_a_foe=True, **flags)), asked)[0]]


@pytest.mark.parametrize(("written", "rating"), [(PAIR, "Hard"), (party(TERRA), "Deadly"), (party(GODS), "Hard")])
def test_three_unlike_lineups_get_the_rating_from_encounter_on_other_dice(written, rating):
    seen = []
    with progress.watching(lambda *report: seen.append(report[2])):
        built = ww.build(written, rating, **QUICKLY).to_dict()
    assert built["outcome"] == "met" and len(set(map(kinds, built["rows"]))) == len(built["rows"]) >= 3
    assert set(seen) == {"line-ups played"}
    for row in built["rows"]:
        fight = written | {"sides": {"Party": [*written["characters"]], "Foes": row["foes"]}}
        again = ww.encounter(fight, what_ifs=False, seed=9, **QUICKLY)
        assert (row["rating"], again.rating) == (rating, rating)
        assert [again[name] for name in ("any_down", "any_dead", "defeat")] == pytest.approx(
            [row[name] for name in ("any_down", "any_dead", "defeat")], abs=0.03
        )


def test_limits_are_kept_and_a_saved_lineup_is_the_very_fight_that_was_played(tmp_path, brief_rehearsals):
    (file := tmp_path / "party.yaml").write_text(starter(GODS, party=True))
    limits = ("--rating", "hard", "--foes", "goblin, Orcs", "--count", "2..7", "--max-dying", "14%", "--workers", 1)
    built = data("build", file, *limits, "--fights", 3_000, "--save", saved := tmp_path / "fight.yaml", "--pick", 2)
    for row in built["rows"]:
        assert kinds(row) <= {"Goblin", "Orc"} and 2 <= row["count"] <= 7 and row["any_dead"] < 0.14
    again = data("encounter", saved, "--fights", 3_000, "--no-what-ifs")
    assert {name: again[name] for name in ("rating", "any_down", "defeat")}.items() <= built["rows"][1].items()
    assert "already exists" in refusal("build", file, "--save", saved)


def test_the_answer_is_the_same_on_any_number_of_workers(monkeypatch):
    monkeypatch.setattr("worldwalker_sim.engine.pool.WORTH_STARTING", 0)
    flags = {"count": (1, 3), "set": {"rehearse": "no"}, "engine": "numpy"}
    one, two = (ww.build(party(GODS), "Easy", workers=n, **flags) for n in (1, 2))
    assert one.to_dict() == two.to_dict()


def test_where_nothing_fits_it_says_so_and_gives_the_nearest():
    built = ww.build(party(GODS), "Overwhelming", foes="Goblin", count="at most 3", **QUICKLY)
    [row] = built.to_dict()["rows"]
    assert (built.outcome, row["foes"], row["fits"]) == ("out of reach", ["Goblin x3"], False)
    assert built.findings[0].startswith("Nothing fits") and "more or stronger foes" in built.findings[1]
    assert "add --save tonight.yaml." in str(built) and "--pick" not in str(built)


def test_the_files_own_thresholds_decide():
    strict = party(GODS) | {"deadliness": {"hard": {"any_down": "2%"}, "moderate": {"any_down": "1%"}}}
    rows = ww.build(strict, "Hard", foes="Goblin", count="1..3", **QUICKLY).to_dict()["rows"]
    assert rows[0]["fits"] and 0.02 < rows[0]["any_down"] < 0.5 and rows[0]["defeat"] < 0.05


SCENE = {
    "characters": {"Ann": FIGHTER | {"start": {"wounds": ["Light"]}}, "Cart": {"npc": "yes"}, "Chief": FIGHTER},
    "sides": {"Heroes": ["Ann", "Cart"], "Raiders": {"Chief": {"at": [5, 1]}, "Wolf": 2}},
    "map": "#######\n#11.2.#\n#..o22#\n#######\n",
    "objective": {"protect": "Cart", "defeat": "Chief"},
    "morale": {"Raiders": "half down"},
    "everyone": {"willpower": "Great"},
    "sweep": {"Wolf.count": "1..2"},
}


def test_a_lineup_keeps_the_map_the_objective_and_the_wounds():
    built = Party(load(SCENE, with_a_foe=True))
    fight = built.against({"Zombie": 3})
    assert [each.name for each in fight.members] == ["Ann", "Cart", "Chief", "Zombie 1", "Zombie 2", "Zombie 3"]
    [objective] = fight.objectives
    assert (objective.protect, objective.defeat, objective.morale[0].losses) == ((1,), (2,), 2)
    assert (fight.members[2].square, fight.formations[0].map) == ((5, 1), "a map of 7 by 4 squares")
    assert fight.game().summary(0).start == "Light wound" and fight.written("Zombie.willpower") == "Great"
    assert "sweep" not in fight.stated and built.room_for("Zombie", 30) == 3


def test_on_a_map_with_no_starting_squares_the_new_foes_take_those_of_the_old():
    placed = {"Heroes": {"Guard": {"at": [0, 0]}}, "Foes": {"Wolf": {"count": 2, "at": [[3, 0], [3, 1]]}}}
    built = Party(load({"sides": placed, "map": "....\n....\n"}, with_a_foe=True))
    assert built.room_for("Orc", 30) == 2
    assert [each.square for each in built.against({"Orc": 1, "Goblin": 1}).members[1:]] == [(3, 0), (3, 1)]


@pytest.mark.parametrize(
    "written",
    [PAIR, PAIR | {"sides": {"Us": ["Ann", "Bob"]}}, PAIR | {"day": [{"foes": "Wolf"}]}, PAIR | {"surprised": "Party"}],
)
def test_the_party_is_the_first_side_or_all_the_characters(written):
    fight = Party(load(written, with_a_foe=True)).against({"Orc": 1})
    assert [(each.name, each.side) for each in fight.members] == [("Ann", 0), ("Bob", 0), ("Orc", 1)]


def test_foes_come_from_the_bestiary_and_the_gms_libraries_but_never_from_the_players(tmp_path):
    files = {
        "party.yaml": {"characters": {"Ann": FIGHTER, "Bob": FIGHTER}},
        "monsters.yaml": {"characters": {"Bog Thing": FIGHTER, "Pale Lady": FIGHTER | {"tags": ["Undead", "caster"]}}},
        "tonight.yaml": {"include": "party.yaml", "sides": {"Party": ["Ann"]}},
        "all.yaml": {"include": "party.yaml"},
    }
    for name, written in files.items():
        (tmp_path / name).write_text(json.dumps(written))
    tonight, more = tmp_path / "tonight.yaml", {"with_": tmp_path / "monsters.yaml"}
    everyone = set(pool(tonight, **more))
    assert {"Bog Thing", "Pale Lady", "Ogre"} <= everyone and not {"Ann", "Bob", "Armored Fighter"} & everyone
    assert pool(tonight, "undead+caster", **more) == ["Lich King", "Pale Lady"]
    assert pool(tonight, "Goblin, ogres", "Bob") == ["Bob", "Goblin", "Ogre"]
    assert pool(tonight, "goblins") == ["Goblin", "Goblin Archer", "Goblin Boss", "Goblin Hexer"]
    assert [each.name for each in Party(load(tmp_path / "all.yaml", with_a_foe=True, **more)).members] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("typed", "counts"),
    [("4", (4, 4)), ("2..6", (2, 6)), ("2 - 6", (2, 6)), ("At most 5", (1, 5)), ("3+", (3, None)), ((1, 2), (1, 2))],
)
def test_a_count_as_people_type_it(typed, counts):
    limits = BuildLimits.read("deadly", typed, 0.05)
    assert (limits.rating, limits.least, limits.most, limits.max_dying) == ("Deadly", *counts, 0.05)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--foes undaed", "undead"),
        ("--foes undead+goblin", "nobody has all the tags"),
        ("--rating Nasty", "Overwhelming"),
        ("--count 6..2", "at least 6 and at most 2"),
        ("--count 0", "--count"),
        ("--count lots", "not a number of foes"),
        ("--count 5", "starting squares for only 4 foes"),
        ("--max-dying 150%", "from 0% to 100%"),
        ("--max-dying 5", "5%"),
        ("--pick 2", "Add --save"),
        ("--save fight.txt", ".yaml"),
    ],
)
def test_impossible_limits_and_unknown_tags_are_refused(tmp_path, flags, said):
    (file := tmp_path / "scene.yaml").write_text(json.dumps(SCENE))
    assert said in refusal("build", file, *flags.split())


@pytest.mark.parametrize("game", ["worldwalker", TERRA, GODS])
def test_new_writes_a_party_that_other_files_can_use(tmp_path, game):
    assert "build" in run("new", file := tmp_path / "party.yaml", "--party", "--ruleset", game).stderr
    assert "no sides" in text("validate", file) and "worldwalker build" in refusal("encounter", file)
    assert len(Party(load(file, with_a_foe=True)).members) == 3
