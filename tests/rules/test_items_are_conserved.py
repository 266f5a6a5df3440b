"""No item appears or vanishes, in seeded duels, team fights and days that between them have every catalogue entry."""

import random
from collections import Counter

import numpy as np
import pytest
from random_sheets import ENTRIES, character

from worldwalker_sim.engine.batch import Batch
from worldwalker_sim.engine.chance import KeyedDice
from worldwalker_sim.engine.grouping import play_together
from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.rules import items

FIGHTS, SEEDS = 60, 12
SHAPES = (
    {"sides": {"A": ["Ann"], "B": ["Bob"]}},
    {"sides": {"A": ["Ann x2"], "B": ["Bob", "Cy"]}},
    {"sides": {"A": ["Ann x2"]}, "day": [{"foes": ["Bob"]}, {"foes": ["Cy"], "rest": "1 hour"}]},
)
BUYS = (["disarm x4", "disarm x3"], ["disarm x2", "scoot x2"], ["disarm x3", "sunder"], "greedy")


def brittle(name):
    return {"based_on": name, "breakable": {"ddf": 0, "breaks_at": 6}}


def scenario(seed):
    rng, names = random.Random(seed), ("Ann", "Bob", "Cy")[: 2 + (seed % 3 > 0)]
    sheets = {name: character(rng, 0) for name in names}
    for number, entry in enumerate(ENTRIES[seed::SEEDS]):
        sheets[names[number % len(names)]].setdefault(entry.kind, []).append(entry.name)
    for name, sheet in sheets.items():
        sheet |= {"melee": "Superb" if name == "Ann" else "Great", "evasion": "Fair", "ddf": 2}
        sheet["spare_weapons"] = rng.sample([brittle("Club"), "Rifled Pistol", "Throwing Knife", "Great Sword"], 2)
        if rng.random() < 0.4 and "items" not in sheet:
            sheet |= {"weapon": brittle("Mace"), "shield": brittle("Light"), "armor": brittle("Light Rigid")}
        sheet["tactics"] = {"effects": rng.choice(BUYS), "turn": rng.choice([[], [], ["snatch", "switch weapon"]])}
        sheet["tactics"] |= rng.choice([{}, {"flee_at": "Light"}, {"surrender_at": "Light"}]) if name != "Ann" else {}
    return {"characters": sheets, **SHAPES[seed % 3], "distance": 2, "max_rounds": 8}


def brought(sheet):
    """How many items the sheet lists."""
    weapons = sum(not weapon.natural for weapon in sheet.weapons)
    return weapons + len({"wand", "holy symbol", "bag"} & {*sheet.foci}) + bool(sheet.shield) + bool(sheet.armor)


def read(fights, name):
    return fights.columns[name].copy() if name in fights.columns else fights.declared[name].filled(fights.size)


def check_places(game, fights):
    arms = game.context(fights.rows()).arms
    kits, keeper, each_fight = arms.kits, read(fights, "keeper"), np.arange(fights.size)
    designs = [kits.all[number] for number in kits.designs[0]]
    real, names = np.array([bool(design.kind) for design in designs]), np.array([design.name for design in designs])
    assert real.sum() == sum(map(brought, game.sheets.all))
    assert (keeper[~real] == fights.declared["keeper"].start.array[~real, None]).all()
    assert items.GONE <= keeper.min() <= keeper.max() < len(game.members)
    for member in range(len(game.members)):
        wielded, first, second, arm, shield, armor, missing = (
            read(fights, name)[member]
            for name in ("wielded", "held 0", "held 1", "weapon", "shield", "armor", "missing")
        )
        worn = [on * kits.of_kind[kind][member] for kind, on in (("shield", shield), ("armor", armor))]
        assert ((worn[0] > 0) == shield).all() and ((worn[1] > 0) == armor).all()
        for item in (wielded, first, second, *worn):
            assert ((item == 0) | (keeper[item, each_fight] == member)).all()
        assert ((first == 0) | (first != wielded) & (first != second)).all() and (first[second > 0] > 0).all()
        weapons = [arms.all[arms.proper[each]].weapon for each in arm.tolist()]
        assert ["nothing" if weapon.natural else weapon.name for weapon in weapons] == names[wielded].tolist()
        hands = np.array([0 if weapon.natural else 1 + weapon.two_handed for weapon in weapons])
        assert (hands + shield + (first > 0) + (second > 0) <= 2).all()
        assert (missing == (keeper[real & (kits.owner.array == member)] != member).sum(axis=0)).all()
        for power, column in kits.powers.items():
            magic = [power in design.powers for design in designs]
            assert (read(fights, column)[member] == (keeper[magic] == member).sum(axis=0)).all()


def played(seed):
    """Checks every step, and counts the places that items came to."""
    game = load(scenario(seed)).game()
    dice = KeyedDice([member.roller for member in game.members], seed, np.arange(FIGHTS, dtype=np.uint32))
    fights, seen = Batch(game.columns, FIGHTS, dice), Counter()
    game.begin(fights.rows())
    for step in game.steps * 7:
        was, at_first = read(fights, "keeper"), read(fights, "encounter")
        if going := fights.rows().open():
            step(going)
        check_places(game, fights)
        now, rested = read(fights, "keeper"), read(fights, "encounter") != at_first
        assert (now == was)[was <= items.BROKEN].all()
        assert not ((now == items.GONE) & (was != items.GONE) & ~rested).any()
        assert not ((now == items.LYING) & rested).any()
        seen.update(np.minimum(now[now != was], 0).tolist())
    return seen


def test_no_item_appears_or_vanishes():
    seen = sum(map(played, range(SEEDS)), Counter())
    assert min(seen[place] for place in (0, items.LYING, items.BROKEN, items.GONE)) > 10


@pytest.mark.parametrize("team", [["Ann"], ["Ann x2"]])
def test_lineups_with_other_kits_change_no_fight(team):
    kits = (
        {"weapon": "Unarmed"},
        {"weapon": "Anathema", "shield": "Light", "spare_weapons": ["Club", "Rifled Pistol"]},
        {"weapon": "Dagger", "abilities": ["Mystic Missile"], "magic": "Good"},
        {"weapon": "Sword", "tactics": "plain"},
    )
    bob = {"weapon": "Great Axe", "melee": "Good", "tactics": {"effects": ["disarm x3", "disarm x2"]}}
    sides, ann = {"A": team, "B": ["Bob x2"][: len(team) - 1] or ["Bob"]}, {"tactics": {"effects": ["disarm x3"]}}
    games = [load({"characters": {"Ann": ann | kit, "Bob": bob}, "sides": sides, "distance": 1}).game() for kit in kits]
    for game, together in zip(games, play_together(games, 3, 0, 150), strict=True):
        alone = play(game, 3, 0, 150, keep=True).kept
        assert all((vars(alone)[name] == values).all() for name, values in vars(together).items())
