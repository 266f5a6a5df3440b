"""Building characters, refusing mistakes, and the reference and options."""

import pytest
import yaml
from gods_stage import block, scenario, sheet

from worldwalker_sim.engine.play import play
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.gods_and_monsters import RULESET
from worldwalker_sim.rulesets.gods_and_monsters.model import tables
from worldwalker_sim.rulesets.loading import load

REFERENCE, OPTIONS = RULESET.reference, RULESET.options


def test_ability_modifiers():
    scores = range(1, 21)
    assert [*map(tables.major, scores)] == [-5, -4, -3, -2, -2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 6]
    assert [*map(tables.minor, scores)] == [-3, -2, -2, -1, -1, *[0] * 9, 1, 1, 2, 2, 2, 3]


def test_levels_add_fighting_art_and_average_dice():
    assert [sheet(archetype=name, level=6).close.attack for name in tables.ARCHETYPES] == [6, 3, 3, 3, 2]
    warrior = sheet(archetype="Warrior", level=5, endurance=12, strength=15)
    assert (str(warrior.survival), warrior.verve) == ("19", 19)  # 6, and two dice of 6.5
    assert sheet(archetype="Thief", level=5).verve == 0


@pytest.mark.parametrize(
    ("keys", "attack", "damage"),
    [
        ({"weapon": "Long Sword"}, 2, "d8+4"),
        ({"weapon": "Javelin"}, 1, "d4+2"),
        ({"weapon": "Bow"}, 1, "d6"),
        ({"weapon": "Battleaxe", "size": "small"}, 2, "d8+4"),
        ({"weapon": "Long Sword", "size": "huge"}, 2, "d12+4"),
        ({"size": "small"}, 2, "d2+4"),
        ({"helmet": "Full Helmet"}, 1, "d3+4"),
    ],
)
def test_weapons(keys, attack, damage):
    arm = sheet(strength=18, agility=15, **keys).first_arm
    assert (arm.attack, str(arm.damage)) == (attack, damage)


def test_a_creature():
    yeti = sheet(based_on="Yeti")
    assert (yeti.close.attack, yeti.defense, str(yeti.survival), yeti.endurance) == (4, 3, "4d8", 14)


def test_changes_and_homebrew():
    keys = {
        "weapons": {"Flail": {"based_on": "Mace", "damage": "2d4"}},
        "changes": {"armor": {"chain": {"defense": 3}}},
    }
    made = scenario({"A": {"weapon": "flail", "armour": "Chain Mail"}, "B": {}}, **keys).game().setup.sheets[0]
    assert (str(made.close.damage), made.defense) == ("2d4", 3)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"weapon": "Longswrd"}, "Did you mean 'Long Sword'"),
        ({"weapon": "Great Sword", "shield": "Shield"}, "two hands"),
        ({"weapon": "Dagger", "damage": "d8+4"}, "rolls d4"),
        ({"defense": 4, "armor": "Chain"}, "natural_defense"),
        ({"durability": "Tough"}, "Worldwalker"),
        ({"vigor": "Good"}, "Terra Incognita"),
        ({"attack": 500}, "out of range"),
        ({"damage": "100d100"}, "at most|999"),
        ({"damage": "4dF"}, "ordinary dice"),
        ({"survival": 5, "start": {"survival": 6}}, "more than its full survival"),
        ({"shots": 3}, "shot or thrown"),
        ({"tactics": {"target": "Nobody"}}, "Unknown target"),
        ({"tactics": {"combat_points": {"damage": 1}}}, "Warrior"),
        ({"archetype": "Warrior", "attack": 9, "tactics": {"combat_points": {"damage": 3}}}, "may give up 2"),
    ],
)
def test_refusals(keys, words):
    with pytest.raises(Refusal, match=words):
        scenario({"A": keys, "B": {}})


def test_all_that_is_shown_loads_back():
    start = load(yaml.safe_load(RULESET.starter()))
    for kind in REFERENCE.listings:
        for entry in REFERENCE.entries(kind, start):
            shown = load({"ruleset": RULESET.name, **entry.fragment}, needs_sides=False)
            assert entry in REFERENCE.entries(kind, shown)


def test_odds_and_tables():
    start = scenario({"A": {}, "B": {}})
    assert REFERENCE.odds("Fortitude 11 −2", start).chances == {"Success": 0.45}
    assert REFERENCE.odds("+4 vs 3, full cover, warrior", start).chances == {"Hit": 0.45}
    assert REFERENCE.odds("d8+4", start).results.mean == 8.5
    wounds, assumptions = REFERENCE.tables["wounds"]
    rows = wounds(assumptions, start).rows
    assert {"weapon": "Long Sword", "armor": "Chain", "hit": 0.4, "damage": 1.8} in rows
    with pytest.raises(Refusal, match="attack"):
        REFERENCE.odds("Great vs Good", start)


@pytest.mark.parametrize(
    "hero",
    [
        block(defense=4, damage="d8+4"),
        block(range=9, shots=2),
        *({"based_on": n} for n in ("Sellsword", "Poacher", "Yeti")),
    ],
)
def test_every_option_compiles(hero):
    start = scenario({"Hero": hero, "Foe": {}})
    for kind in OPTIONS.kinds:
        for option in OPTIONS.of_kind(kind, start, "Hero"):
            where = option.setting.scenario if option.setting else start
            assert option.not_applicable or where.changed(option.edits).game().steps


def test_an_ability_is_priced_in_mojo_up_to_its_next_modifier():
    start = scenario({"Hero": {"archetype": "Warrior", "strength": 13, "agility": 11}, "Foe": {}})
    options = {option.name: option for option in OPTIONS.of_kind("abilities", start, "Hero")}
    assert (options["Strength"].cost, options["Agility"].cost) == (2 * 13 + 2 * 14, 3 * 11)
    assert options["Charisma"].not_applicable


def test_a_sweep_keeps_a_stat_block_s_bonus_and_drops_the_shield():
    start = scenario({"Hero": block(damage="d8+4", shield="Shield"), "Foe": {}})
    edits, note = OPTIONS.made_legal(start, {"characters.Hero.weapon": "Great Sword"})
    made = start.changed(edits).game().setup.sheets[0]
    assert (str(made.close.damage), made.defense) == ("2d6+4", 0)
    assert "shield dropped" in note


@pytest.mark.parametrize("opponent", OPTIONS.panel.opponents)
def test_the_panel_is_a_fair_test(opponent):
    panel = OPTIONS.panel
    game = scenario(dict(panel.characters), sides={"Subject": [panel.subject], "Panel": [opponent]}).game()
    assert 250 < play(game, 0, 0, 1_000).wins[0] < 750
