"""What holds for every entry of the catalogue, in small seeded team fights."""

from collections import Counter

import numpy as np
import pytest
from random_sheets import ENTRIES

from worldwalker_sim.engine.batch import Batch
from worldwalker_sim.engine.chance import KeyedDice
from worldwalker_sim.engine.play import play_round
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.abilities.hooks import AbilityHooks
from worldwalker_sim.rulesets.worldwalker.game import WorldwalkerGame
from worldwalker_sim.rulesets.worldwalker.reading.battle import read_battle

FIGHTS = 40
#: Where the ally has already Blocked the attack, set the dice or given back the pips, nothing is left to do.
DONE_ONCE = {"block", "dice", "gain"}
ACTING = [entry for entry in ENTRIES if any(rule.deeds for rule in entry.take().rules)]
SQUARES = {"Di": [0, 0], "Ann": [0, 1], "Cy": [0, -1], "Bob": [1, 0], "Eve": [2, 0]}
TOUGH = {"durability": "Superhuman", "endurance": "Superhuman", "sanity": "Superhuman", "teamwork": "Transcendent"}
RICH = {"experience": "Superb", "heroism": "Superb", "start": {"fudge_points": 9, "wounds": ["Light"]}}


def owner(entry, **more):
    """It has all that an entry may ask for, and spends its points on nothing else."""
    tactics = {"effects": "damage", "block": "cheap", "points": "thrifty", "manoeuvres": "no", "target": "Bob"}
    if any(rule.is_optional for rule in entry.take().rules):
        tactics["use"] = {entry.name: "always"}
    sheet = {**TOUGH, **RICH, "support": {"Alien Magic": "Fair"}, "tactics": tactics, **more}
    sheet |= {entry.kind: [entry.name]} | ({} if entry.form.weapon else {"weapon": "Mace"})
    return sheet


def played(characters, rounds, hooks=AbilityHooks, **more):
    squares = {name: {"at": SQUARES[name]} for name in characters}
    sides = {
        side: {name: squares[name] for name in names}
        for side, names in (("Us", ("Di", "Ann", "Cy")), ("Them", ("Bob", "Eve")))
    }
    game = WorldwalkerGame(read_battle(load({"characters": characters, "sides": sides, **more})), hooks=hooks)
    dice = KeyedDice([member.roller for member in game.members], 0, np.arange(FIGHTS, dtype=np.uint32))
    fights = Batch(game.columns, FIGHTS, dice)
    game.begin(fights.rows())
    for round_ in range(1, rounds + 1):
        play_round(game, fights, round_)
    return game, fights


def firings(entry, owners, miser=None):
    """How often each owner's own rules take effect. Ann acts before Cy, and both before their foes.

    The `miser` has the entry too, but spends no points.
    """
    counted = Counter()

    class Counting(AbilityHooks):
        def fired(self, label, rule, who, amount=True):
            if label == entry.name and not rule.mark and who.rows.size:
                for index, times in enumerate(np.bincount(np.broadcast_to(who.index, who.rows.size))):
                    counted[index, rule.form.model_dump_json(), bool(rule.verbs & DONE_ONCE), bool(rule.costs)] += int(
                        times
                    )

    bystander = {**TOUGH, "weapon": "Mace", "tactics": {"based_on": "plain", "target": "Bob"}}
    foe = {
        **TOUGH,
        "species": "undead",
        "ddf": 3,
        "start": {"wounds": ["Serious"], "fudge_points": 9},
        "initiative": "Terrible",
    }
    characters = {
        "Di": bystander | {"start": {"wounds": ["Serious"], "endurance_lost": 2}, "initiative": "Terrible"},
        **{
            name: (owner(entry) if name in owners else bystander) | {"initiative": initiative}
            for name, initiative in (("Ann", "Transcendent"), ("Cy", "Great"))
        },
        "Bob": foe | {"weapon": "Mace", "tactics": {"based_on": "plain", "target": "random"}},
        "Eve": foe | {"weapon": "Spear", "tactics": {"based_on": "plain", "target": "random"}},
    }
    if miser:
        characters[miser] = owner(entry, initiative=characters[miser]["initiative"])
        characters[miser]["tactics"]["points"] = "never"
    game, _ = played(characters, 2, Counting)
    names = [member.name for member in game.members]
    return Counter({(names[index], *rule): n for (index, *rule), n in counted.items() if names[index] in owners})


@pytest.mark.parametrize("entry", ACTING, ids=lambda entry: entry.name)
def test_an_ally_with_the_same_entry_never_takes_away_its_use(entry):
    together = firings(entry, ("Ann", "Cy"))
    for name, other in (("Ann", "Cy"), ("Cy", "Ann")):
        beside_a_miser = firings(entry, (name,), miser=other)
        for key, times in firings(entry, (name,)).items():
            is_done_once, costs = key[-2:]
            least = times / 4 if times >= FIGHTS // 2 else 0
            assert is_done_once or together[key] >= least, key
            assert (is_done_once and not costs) or beside_a_miser[key] >= least, key


WARD = {"rules": [{"on": "attacked", "priority": 99, "do": ["cancel"]}]}
HARM = ("wounds", "endurance", "sanity", "fudge", "knocked", "kept knocked", "prone", "holders", "out", "x", "y")


def harms(attacker, warded):
    """Whether anything befalls foes who only ever swing and miss."""
    foe = {
        "melee": "Terrible",
        "willpower": "Terrible",
        "species": "undead",
        "weapon": "Long Spear",
        "initiative": "Terrible",
    }
    foe |= {"start": {"fudge_points": 2}, "tactics": {"based_on": "plain", "target": "Ann", "turn": ["attack", "wait"]}}
    foe |= {"abilities": ["Ward"] * warded}
    friend = {"teamwork": "Transcendent", "weapon": "Mace", "tactics": {"based_on": "plain", "turn": ["wait"]}}
    characters = {"Ann": attacker | {"evasion": "Transcendent"}, "Di": friend, "Cy": friend, "Bob": foe, "Eve": foe}
    game, fights = played(characters, 3, abilities={"Ward": WARD})
    foes = [index for index, member in enumerate(game.members) if member.side]
    fresh = {name: game.columns[name].filled(FIGHTS) for name in HARM}
    return any((fights.column(name)[foes] != fresh[name][foes]).any() for name in HARM)


@pytest.mark.parametrize("entry", ACTING, ids=lambda entry: entry.name)
def test_no_entry_harms_a_foe_who_stops_every_attack(entry):
    assert not harms(owner(entry), warded=True)


@pytest.mark.parametrize("action", ["attack", "push", "sweep", "tackle", "wrestle"])
def test_nor_does_any_action(action):
    attacker = {"tactics": {"based_on": "plain", "turn": [action, "wait"]}}
    assert (harms(attacker, warded=False), harms(attacker, warded=True)) == (True, False)


@pytest.mark.parametrize(
    "name", ["Evil Eye", "Four Elements Blast", "Luck Bottle", "Hellish Conflagration", "Three Strikes"]
)
def test_those_foes_are_harmed_without_their_ward(name):
    entry = next(entry for entry in ACTING if entry.name == name)
    sheet = owner(entry)
    sheet["tactics"]["turn"] = [name] * any(rule.form.action for rule in entry.take().rules) + ["wait"]
    sheet["start"] = {}
    assert harms(sheet, warded=False)
