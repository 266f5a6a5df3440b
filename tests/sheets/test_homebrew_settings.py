"""An entry's setting follows from its rules, whatever it is called."""

import pytest
import yaml
from sheets import duel_of

from worldwalker_sim.analysis.balance.baseline import own_fight
from worldwalker_sim.analysis.balance.compare import candidates
from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import KINDS, Catalogue
from worldwalker_sim.rulesets.worldwalker.options import OPTIONS
from worldwalker_sim.rulesets.worldwalker.reading.battle import read_battle

KNIGHT = {"melee": "Great", "weapon": "Sword", "shield": "Light", "armor": "Light Rigid"}
RAIDER = {"melee": "Great", "weapon": "Mace", "armor": "Light Flexible"}


def battles(what, name, **more):
    """Those without the option and with it, once it has been seen to fire."""
    (row,) = candidates(own_fight(duel_of(KNIGHT, raider=RAIDER, **more), "Knight"), what, [name])
    assert row.trial, row.note
    return [read_battle(cells[0].scenario) for cells in (row.trial.before, row.trial.after)]


def foe(battle):
    return battle.sheets[-1]


def sizes(battle):
    return [sum(member.side == side for member in battle.members) for side in (0, 1)]


@pytest.mark.parametrize("kind", KINDS)
def test_a_renamed_copy_of_a_built_in_gets_the_same_fight(kind):
    entries = {name: entry for name, entry in Catalogue().entries(kind).items() if entry.form.status == "simulated"}
    entries = {name: entry for name, entry in entries.items() if not entry.form.monstrous}
    copies = {f"Copy {number}": entry.written for number, entry in enumerate(entries.values())}
    options = {each.name: each for each in OPTIONS.of_kind(kind, duel_of(KNIGHT, **{kind: copies}), "Knight")}
    for name, copy in zip(entries, copies, strict=True):
        own, copied = (repr(each.setting and each.setting.scenario.data) for each in (options[name], options[copy]))
        assert own.replace(repr(name), repr(copy)) == copied.replace(repr(name), repr(copy)), name


@pytest.mark.parametrize(
    ("rule", "suits"),
    [
        ("{modifies: attack, by: 1, if: weapon.ranged}", lambda b: b.sheets[0].weapons[0].name == "Longbow"),
        ("{modifies: attack, by: 1, if: not weapon.melee}", lambda b: b.sheets[0].level("ranged") == 2),
        ("{modifies: damage, by: 1, if: weapon.kind(axe)}", lambda b: "Axe" in b.sheets[0].weapons[0].kinds),
        (
            "{modifies: attack, by: 1, if: weapon.ranged and not weapon.two_handed and not weapon.thrown}",
            lambda b: b.sheets[0].weapons[0].name == "Pistol" and b.sheets[0].shield,
        ),
        (
            "{modifies: attacks_on_me, by: -1, if: weapon.thrown}",
            lambda b: foe(b).weapons[0].thrown and b.sheets[0].weapons[0].name == "Sword",
        ),
        ("{modifies: attack, by: 1, if: distance > 15}", lambda b: b.encounters[0].formation.distance > 15),
        ("{modifies: damage, by: 2, if: foe.kind(wyvern)}", lambda b: foe(b).kinds == ("wyvern",)),
        ("{on: hitting, do: [if: {test: foe.kind(imp), then: [extra_damage: 2]}]}", lambda b: "imp" in foe(b).kinds),
        ("{modifies: damage, by: 2, if: foe.scale >= 5}", lambda b: foe(b).scale == 5),
        (
            "{modifies: damage, by: 2, if: foe.rigid and foe.armor_ddf > 4}",
            lambda b: foe(b).armor.name == "Heavy Rigid",
        ),
        ("{modifies: evasion, by: 1, if: not (me.shield or me.armor_ddf)}", lambda b: not b.sheets[0].armor),
        ("{modifies: attack, by: 1, if: foe.melee > me.melee}", lambda b: foe(b).level("melee") == 3),
        ("{modifies: attack, by: 1, if: me.allies >= 2}", lambda b: sizes(b) == [3, 3]),
        ("{modifies: attack, by: me.allies}", lambda b: sizes(b) == [2, 2]),
        ("{modifies: attack, by: 1, if: me.foes > me.allies + 1}", lambda b: sizes(b) == [1, 2]),
        ("{modifies: attack, of: ally, by: 1, if: weapon.ranged}", lambda b: b.sheets[1].weapons[0].range),
        ("{modifies: damage, by: 2, if: foe.prone}", lambda b: b.sheets[1].tactics.effects == "topple"),
        ("{modifies: damage, by: 2, if: foe.unaware}", lambda b: b.encounters[0].formation.surprised == {1}),
        ("{modifies: attack, by: 1, if: me.covered}", lambda b: b.sheets[0].cover is not None),
        ("{on: attacked, if: weapon.spell, do: [cancel]}", lambda b: foe(b).abilities[0].entry.form.magic),
        ("{on: affected, if: effect.named(disarm), do: [cancel]}", lambda b: foe(b).tactics.effects == "disarm"),
        ("{on: attacking, cost: {fudge: 2}, do: [dice: 4]}", lambda b: b.sheets[0].start.fudge_points == 2),
        ("{on: rest, if: rest.hours >= 12, do: [heal]}", lambda b: b.encounters[1].rest_minutes == 24 * 60),
    ],
)
def test_homebrew_is_tried_where_its_rule_applies(rule, suits):
    before, after = battles("abilities", "Knack", abilities={"Knack": {"rules": [yaml.load(rule, yaml.BaseLoader)]}})
    assert suits(before) and suits(after)


def test_a_condition_that_the_fight_meets_in_one_way_alters_nothing():
    knack = {"rules": [{"modifies": "attack", "by": 1, "if": "foe.kind(giant) or weapon.ranged or me.shield"}]}
    assert (
        OPTIONS.of_kind("abilities", duel_of(KNIGHT, abilities={"Knack": knack}), "Knight", ["Knack"])[0].setting
        is None
    )


def test_a_choice_in_brackets_is_part_of_the_rules():
    assert battles("abilities", "Weapon Specialist (Crossbow)")[0].sheets[0].weapons[0].name == "Crossbow"
    assert "troll" in foe(battles("abilities", "Chosen Prey (troll)")[0]).kinds


def test_an_entry_that_is_based_on_another_or_changed_follows_its_own_rules():
    assert "undead" in foe(battles("abilities", "Banish", abilities={"Banish": {"based_on": "Turn Undead"}})[0]).kinds
    rewritten = {"Brute Force": {"rules": [{"modifies": "damage", "by": 1, "if": "weapon.thrown"}]}}
    assert battles("abilities", "Brute Force", changes={"abilities": rewritten})[0].sheets[0].weapons[0].thrown


def test_a_cure_is_tried_against_the_homebrew_that_it_cures():
    brews = {
        "Venom": {
            "marks": {"sick": {"lasts": "encounter", "tags": ["poison"], "rules": [{"modifies": "attack", "by": -1}]}},
            "rules": [{"on": "wounding", "do": [{"mark": {"name": "sick", "to": "foe"}}]}],
        },
        "Antidote": {"rules": [{"action": "minor", "if": "me.suffers(poison)", "do": [{"cure": "poison"}]}]},
    }
    assert [own.label for own in foe(battles("abilities", "Antidote", abilities=brews)[0]).abilities] == ["Venom"]


def test_one_that_waits_long_is_moved_to_a_long_day():
    rules = [
        {"on": "felling", "do": [{"count": "souls"}]},
        {"modifies": "attack", "by": 2, "if": "me.count(souls) >= 3"},
    ]
    before, _ = battles("abilities", "Reaper", abilities={"Reaper": {"marks": {"souls": "day"}, "rules": rules}})
    assert len(before.encounters) > 1


@pytest.mark.parametrize(
    ("what", "name", "distance"),
    [("abilities", "Animal Companion", 1), ("abilities", "Cleave", 1), ("abilities", "Mystic Missile", 12)],
)
def test_both_fights_of_a_row_start_at_one_distance(what, name, distance):
    assert [battle.encounters[0].formation.distance for battle in battles(what, name)] == [distance, distance]
