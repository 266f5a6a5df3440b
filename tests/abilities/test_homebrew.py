"""Abilities, items and spells that a designer writes or changes. The staged fights are those of `lineups`."""

import numpy as np
import pytest
from lineups import having, hurt
from program import data, text
from staging import DUMMY, Stage
from writing import refusal, written

from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.loading import load

LAST_STAND = {"numbers": {"bonus": 1}, "rules": [{"modifies": "attack", "by": "bonus", "if": "me.wound >= Serious"}]}
RIPOSTE = {"rules": [{"on": "attack_over", "if": "attack.missed", "cost": {"endurance": 1}, "do": ["attack"]}]}
QUICK = ("--fights", 2000, "--workers", 1, "--set", "rehearse=no")
VETERAN = """\
abilities:
  Last Stand:
    numbers: {bonus: 1}
    rules:
      - modifies: attack
        by: bonus
        if: me.wound >= Serious
      - on: turn_start
        if: me.prone
        do:
          - make: standing
characters:
  Veteran: {weapon: Sword, abilities: [Last Stand]}
  Rival: {weapon: Sword}
"""


def staged(scenario, ann, bob=DUMMY):
    return Stage(scenario, Ann={"weapon": "Mace", **ann}, Bob={"weapon": "Mace", **bob})


def test_a_new_ability_applies_only_under_its_condition():
    """The +1 makes up for a Serious wound, so Fair hits Fair by 0."""
    homebrew = {"abilities": {"Last Stand": LAST_STAND}}
    wounded = staged(homebrew, having("Last Stand", **hurt("Serious"))).turn("Ann")
    assert (wounded.wounds("Bob"), "+1 Last Stand" in wounded.told) == (["Light"], True)
    assert staged(homebrew, having("Last Stand")).turn("Ann", {"attack": -1}).wounds("Bob") == []


def test_a_new_trigger_pays_its_cost_and_is_counted():
    fight = staged({"abilities": {"Riposte": RIPOSTE}}, having("Riposte")).turn("Bob", {"Bob attack": -1})
    assert (fight.wounds("Bob"), fight.get("Ann", "endurance"), fight.used("Ann", "Riposte")) == (["Light"], 1, 1)


@pytest.mark.parametrize(("own", "users", "uses"), [("never", None, 0), ("never", "always", 1), ("always", "never", 0)])
def test_it_has_its_own_condition_for_use_which_a_character_can_replace(own, users, uses):
    homebrew = {"abilities": {"Riposte": {"rules": [RIPOSTE["rules"][0] | {"use": own}]}}}
    assert staged(homebrew, having("Riposte", use=users)).turn("Bob", {"Bob attack": -1}).used("Ann", "Riposte") == uses


def test_a_new_magic_weapon_is_in_hand_with_its_figures_and_its_rule():
    """A dagger's 1d4, +1 against the unarmored, and 2 more."""
    fang = {"weapon": "Dagger", "rules": [{"modifies": "damage", "by": 2, "if": "weapon.kind(this)"}]}
    fight = Stage({"items": {"Fang": fang}}, Ann=having("Fang", "items"), Bob=DUMMY).turn("Ann", {"damage": 4})
    assert (fight.wounds("Bob"), "with Fang" in fight.told) == (["Critical"], True)


def splashed(bob):
    spell = {"spell": {"effect_value": "Fair", "range": "5/10/15"}, "then": [{"mark": {"name": "wet", "to": "foe"}}]}
    splash = {
        "magic": "yes",
        "needs": "wand",
        "marks": {"wet": {"lasts": "encounter", "rules": [{"modifies": "ddf", "by": -2}]}},
        "rules": [{"action": "standard", "do": [{"attack": spell}]}],
    }
    return staged({"abilities": {"Splash": splash}, "distance": 4}, having("Splash", weapon="Unarmed"), bob)


def test_a_new_spell_strikes_from_afar_and_its_mark_tells_on_the_next_hit():
    fight = splashed(DUMMY).turn("Ann", {"damage": 1})
    assert (fight.wounds("Bob"), fight.gap("Ann", "Bob")) == (["Scratch"], 4)
    assert fight.turn("Ann", {"damage": 6}).wounds("Bob") == ["Scratch", "Critical"]


def test_anti_magic_stops_a_new_spell():
    assert splashed(having("Anti-magic", heroism="Poor")).turn("Ann").wounds("Bob") == []


def test_a_copy_has_its_own_number_and_leaves_the_original_alone():
    homebrew = {"abilities": {"Steel Skin": {"based_on": "Iron Skin", "bonus": 3}}}
    fight = staged(homebrew, having("Steel Skin"), having("Iron Skin"))
    fight.turn("Ann", {"damage": 4}).turn("Bob", {"attack": 0, "damage": 4})
    assert (fight.wounds("Ann"), fight.wounds("Bob")) == (["Scratch"], ["Light"])


def test_a_change_is_for_everyone_and_for_that_scenario_only():
    def traded(scenario):
        fight = staged(scenario, having("Iron Skin"), having("Iron Skin"))
        fight.turn("Ann", {"damage": 4}).turn("Bob", {"attack": 0, "damage": 4})
        return fight.wounds("Ann") + fight.wounds("Bob")

    assert traded({"changes": {"abilities": {"iron skin": {"bonus": 3}}}}) == ["Scratch", "Scratch"]
    assert traded({}) == ["Light", "Light"]


def test_a_cost_and_a_die_can_be_changed():
    changes = {"Freeze Ray": {"dice": "2d6"}, "Uncanny Dodge": {"cost": 2}}
    ann = having("Freeze Ray", use="always")
    fight = staged({"changes": {"abilities": changes}}, ann, having("Uncanny Dodge", use="always", experience="Fair"))
    assert fight.turn("Ann", {"damage": 11}).wounds("Bob") == ["Near Death"]
    fight = staged({"changes": {"abilities": changes}}, {}, having("Uncanny Dodge", use="always", experience="Fair"))
    assert (fight.turn("Ann").wounds("Bob"), fight.left("Bob", "experience")) == ([], 1)


def chance(*arguments):
    return data("duel", *arguments, *QUICK)["sides"][0]["win"]


def test_a_library_serves_by_include_and_by_flag(tmp_path):
    library, characters = VETERAN.split("characters:")
    shared = written(tmp_path, library, "shared.yaml")
    including = written(tmp_path, f"include: [shared.yaml]\ncharacters:{characters}", "including.yaml")
    bare = written(tmp_path, f"characters:{characters}", "bare.yaml")
    assert chance(including) == chance(bare, "--with", shared) == chance(written(tmp_path, VETERAN)) > 0.53
    assert "'Last Stand'" in refusal(bare)


@pytest.mark.parametrize("name", ["Last Stand", "Iron Skin"])
def test_changes_set_and_vary_reach_the_same_number(tmp_path, name):
    """With a bonus of 0, the fights are the very ones of a Veteran without the ability."""
    scenario = VETERAN.replace("[Last Stand]", f"[{name}]")
    file = written(tmp_path, scenario)
    changed = written(tmp_path, f"{scenario}changes:\n  abilities:\n    {name}: {{bonus: 3}}\n", "changed.yaml")
    lacking = written(tmp_path, VETERAN.replace("[Last Stand]", "[]"), "lacking.yaml")
    swept = [row["win"] for row in data("sweep", file, "--vary", f"{name}.bonus=0,1,3", *QUICK)["rows"]]
    assert swept == [chance(lacking), chance(file), chance(changed)] == sorted(set(swept))
    assert chance(file, "--set", f"{name}.bonus=3") == swept[2]


def test_the_command_line_overrides_a_change_to_a_new_ability(tmp_path):
    changed = written(tmp_path, f"{VETERAN}changes:\n  abilities:\n    Last Stand: {{bonus: 3}}\n", "changed.yaml")
    assert chance(changed) > chance(changed, "--set", "Last Stand.bonus=1") == chance(written(tmp_path, VETERAN))


def test_the_command_line_reaches_a_librarys_number(tmp_path):
    library, characters = VETERAN.split("characters:")
    written(tmp_path, library.replace("bonus: 1", "bonus: 3"), "shared.yaml")
    including = written(tmp_path, f"include: [shared.yaml]\ncharacters:{characters}", "including.yaml")
    assert chance(including) > chance(including, "--set", "Last Stand.bonus=1") == chance(written(tmp_path, VETERAN))


@pytest.mark.parametrize(
    ("right", "wrong", "line", "nearest"),
    [
        ("turn_start", "turn_strat", 8, "turn_start"),
        ("me.wound", "me.wuond", 7, "me.wound"),
        ("me.prone", "me.porne", 9, "me.prone"),
        ("make:", "mkae:", 11, "make"),
        ("standing", "standng", 11, "standing"),
        ("modifies: attack", "modifies: atack", 5, "attack"),
        ("by: bonus", "by: bonsu", 6, "bonus"),
    ],
)
def test_an_unknown_word_is_refused_with_its_line_and_the_nearest(tmp_path, right, wrong, line, nearest):
    message = refusal(written(tmp_path, VETERAN.replace(right, wrong)))
    assert f"fight.yaml, line {line}" in message
    assert f"Did you mean '{nearest}'" in message


def test_a_mistake_in_a_library_is_placed_there(tmp_path):
    library, characters = VETERAN.replace("turn_start", "turn_strat").split("characters:")
    written(tmp_path, library, "shared.yaml")
    assert "shared.yaml, line 8" in refusal(written(tmp_path, f"include: [shared.yaml]\ncharacters:{characters}"))


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"abilities": {"Iron Skin": LAST_STAND}}, "There is already"),
        ({"abilities": {"Nothing": {"about": "Nothing."}}}, "has no rules"),
        ({"abilities": {"Copy": {"based_on": "Iron Skn"}}}, "Did you mean 'Iron Skin'"),
        ({"changes": {"abilities": {"Iron Skin": {"bonsu": 2}}}}, "Did you mean 'bonus'"),
        ({"changes": {"abilities": {"Iron Skin": {"bonus": 500}}}}, "out of range"),
        ({"abilities": {"Early": {"rules": [{"on": "turn_start", "do": ["reroll"]}]}}}, "cannot be used here"),
    ],
)
def test_other_mistakes_are_refused_before_any_fight(more, said):
    assert said in refusal({"characters": {"Ann": {}, "Bob": {}}, **more})


@pytest.mark.parametrize(
    "code",
    [
        "\"__import__('pathlib').Path('ran').touch()\"",
        "\"open('ran', 'w')\"",
        '"me.wound.__class__"',
        "\"[open('ran', 'w') for x in 'a']\"",
        "\"(lambda: open('ran', 'w'))()\"",
        "!!python/object/apply:builtins.open [ran, w]",
    ],
)
@pytest.mark.parametrize("place", ["me.wound >= Serious", "1"])
def test_a_scenario_cannot_run_code(tmp_path, monkeypatch, code, place):
    monkeypatch.chdir(tmp_path)
    assert "fight.yaml, line" in refusal(written(tmp_path, VETERAN.replace(place, code)))
    assert not (tmp_path / "ran").exists()


def test_a_free_attack_draws_no_other():
    always = {"rules": [{"on": "attack_over", "do": ["attack"]}]}
    fight = staged({"abilities": {"Answer": always}}, having("Answer"), having("Answer")).turn("Ann", {"damage": 1})
    assert fight.told.count(" attacks ") == 2


ENDLESS = {
    "wounds answer wounds": [{"on": "hurt", "do": [{"damage": "1d2"}]}],
    "wounds hurt their bearer": [{"on": "wounded", "do": [{"damage": {"dice": "1d4", "to": "me"}}]}],
    "rolls answer rolls": [{"on": "before_roll", "do": [{"contest": {"roll": "willpower", "against": "willpower"}}]}],
    "moves answer moves": [{"on": on, "do": [{"move": {"how": "away", "of": "me"}}]} for on in ("moved", "turn_start")],
    "steps answer steps": [{"on": "moved", "of": "foe", "do": [{"move": {"how": "away", "squares": 1}}]}],
    "marks answer marks": [{"on": event, "do": [{"mark": "lit"}]} for event in ("marked", "turn_start")],
    "attacks answer themselves": [{"on": "attacking", "do": ["attack"]}],
    "attacks give actions": [{"on": "attack_made", "do": ["extra_action"]}],
    "falls are undone": [{"on": "falling", "do": ["heal", {"damage": {"dice": "20", "to": "me"}}]}],
}


@pytest.mark.parametrize("rules", ENDLESS.values(), ids=ENDLESS)
def test_rules_that_feed_themselves_stop(rules):
    loop = {"rules": rules, "marks": {"lit": {"lasts": "encounter", "tags": ["fire"]}}}
    sheet = {"weapon": "Mace", "abilities": ["Loop"]}
    scenario = {"abilities": {"Loop": loop}, "characters": {"Ann": sheet, "Bob": sheet}, "distance": 3, "max_rounds": 3}
    tally = play(load(scenario).game(), 0, 0, 20)
    assert tally.rounds.sum() == 20
    assert tally.counts["used", "Loop"].sum() > 0


def test_an_ability_that_nobody_has_changes_nothing():
    fight = {"characters": {"Ann": {"weapon": "Sword", "abilities": ["Power Attack"]}, "Bob": {"weapon": "Mace"}}}
    unused = {"abilities": {"Riposte": RIPOSTE}, "changes": {"abilities": {"Berserk Rage!": {"bonus": 3}}}}
    games = [load(scenario).game() for scenario in (fight, fight | unused)]
    first, second = (play(game, 0, 0, 500, keep=True).kept for game in games)
    assert games[0].columns.keys() == games[1].columns.keys()
    assert np.array_equal(first.result, second.result) and np.array_equal(first.rounds, second.rounds)


def test_a_result_warns_of_a_new_ability_that_never_fired(tmp_path):
    idle = "abilities:\n  Idle:\n    rules: [{on: turn_start, if: me.prone, do: [make: standing]}]\n"
    file = written(tmp_path, idle + "characters:\n  Ann: {abilities: [Idle]}\n  Bob: {tactics: plain}\n")
    assert "Idle" in next(line for line in text("duel", file, *QUICK).splitlines() if "Never fired" in line)


def test_but_not_of_one_that_works_without_firing():
    shown = text("duel", "Guard", "Bandit", "--set", "Bandit.abilities=Expert Parry", *QUICK)
    assert "Never fired" not in shown
