"""Whether `optimize` finds the best build, and how long it takes against `compare abilities` in a release.

`python optimizing.py small` runs one part: small, rehearsed, planted or time. The last needs the git history.
"""

import itertools
import os
import random
import statistics
import sys
import time
from unittest import mock

from whole_program import Program

import worldwalker_sim as ww
from worldwalker_sim.analysis.balance.builds import strongest

RELEASE = "5c25768"
#: The search was tuned on none of these cases.
FIRST_SEED = 7_000
LADDER = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb")
PASSIVE = ("Iron Skin", "Weapon Specialist", "High Pain Tolerance", "Armor Expert", "Attune to Weapon", "Brute Force")
ACTIVE = ("Power Attack", "Storm of Blows", "Berserk Rage!", "Roll with the Blow", "Flurry of Blows", "Expert Parry")
ARMOR = ("Light Flexible", "Light Rigid", "Medium Flexible", "Medium Rigid")
#: For each game: its weapons and armor, a sheet, and the free traits with how each level is written.
GAMES = {
    "worldwalker": (("Sword", "Mace", "Great Axe", "Pick", "Great Sword"), ARMOR, {}, ("melee", "evasion")),
    "terra-incognita": (("Knife", "Saber", "Spear"), ("Leather", "Flak Vest"), {}, ("melee", "strength", "vigor")),
    "gods-and-monsters": (
        ("Long Sword", "Battleaxe", "Mace", "Great Sword"),
        ("Leather", "Scale", "Cloth"),
        {"archetype": "Thief", "level": 1, "survival": 8, "mojo": 0},
        ("strength", "agility"),
    ),
}


def small_space(game, seed, is_rehearsed=False):
    """A scenario with a budget, and every sheet that the budget allows, listed without the program's help."""
    dice = random.Random(seed)
    weapons, armors, base, traits = GAMES[game]
    words = (
        {n: 10 + n for n in range(-1, 7)} if game == "gods-and-monsters" else {n: LADDER[n + 3] for n in range(-1, 4)}
    )
    points = dice.randint(max(words) - 1, max(words) + 1)
    base = base | ({} if is_rehearsed else {"tactics": "plain"})
    foe = base | {"weapon": dice.choice(weapons), "armor": dice.choice(armors)}
    foe |= {trait: words[dice.randint(max(words) // 2 + 1, max(words))] for trait in traits}
    weapons, armors = dice.sample(weapons, 1 if is_rehearsed else 2), dice.sample(armors, 1 if is_rehearsed else 2)
    abilities = dice.sample(PASSIVE, 2) + dice.sample(ACTIVE if is_rehearsed else PASSIVE, 2)
    abilities = list(dict.fromkeys(abilities)) * (game == "worldwalker")
    budget = {"trait_points": points, "traits": traits, "floor": words[-1], "cap": words[max(words)]}
    budget |= {"gear": False if is_rehearsed else [*weapons, *armors], "abilities": 2} | {"from": abilities}
    hero = base | {"weapon": weapons[0], "armor": armors[0]}
    levels = [each for each in itertools.product(words, repeat=len(traits)) if sum(each) == points]
    sets = [list(each) for count in range(3) for each in itertools.combinations(abilities, count)]
    sheets = [
        hero | dict(zip(traits, map(words.get, each), strict=True)) | {"weapon": weapon, "armor": armor} | chosen
        for each, weapon, armor in itertools.product(levels, weapons, armors + ["none"] * (not is_rehearsed))
        for chosen in ({"abilities": names} if names else {} for names in sets)
    ]
    return {"ruleset": game, "characters": {"Hero": hero, "Foe": foe}, "budget": budget}, sheets


def win(scenario, sheet, **effort):
    return ww.duel(scenario | {"characters": scenario["characters"] | {"Hero": sheet}}, **effort).sides[0]["win"]


def small():
    """Against exact odds. The search is also made to climb, as it does where it cannot try every build."""
    gaps = {"trying all": [], "climbing": []}
    for number, game in enumerate([*GAMES] * 3):
        scenario, sheets = small_space(game, FIRST_SEED + number)
        best = max(win(scenario, sheet, exact=True) for sheet in sheets)
        for way, most in zip(gaps, (strongest.SMALL_SPACE, 0), strict=True):
            with mock.patch.object(strongest, "SMALL_SPACE", most):
                found = ww.optimize(scenario, seed=number)["rows"][0]
            gaps[way].append(100 * (best - win(scenario, found["character"], exact=True)))
        said = ", ".join(f"{way} {each[-1]:.2f}" for way, each in gaps.items())
        print(f"  {game}, {len(sheets)} builds, the best {best:.1%}; points short of it: {said}", flush=True)
    for way, each in gaps.items():
        print(f"{way}: mean {statistics.mean(each):.2f} points short, worst {max(each):.2f} (target 1)")


def rehearsed():
    """Exact odds are out of reach with sensible tactics, so each build is rehearsed and plays 100,000 fights."""
    for number in range(2):
        scenario, sheets = small_space("worldwalker", FIRST_SEED + 100 + number, is_rehearsed=True)
        best = max(win(scenario, sheet, seed=99) for sheet in sheets)
        found = win(scenario, ww.optimize(scenario)["rows"][0]["character"], seed=99)
        print(f"  {len(sheets)} builds, the best {best:.1%}: {100 * (best - found):.2f} points short", flush=True)


def planted_pairs(first, second):
    """Homebrew in which two things do next to nothing apart, and far too much together."""
    idle = {"rules": [{"modifies": "social", "by": 1}]}
    marks = {"calm": {"lasts": "encounter", "tags": ["calm"]}}
    calms = {"rules": [{"on": "fight_start", "do": [{"mark": {"name": "calm", "to": "me"}}]}], "marks": marks}
    exposed = {"rules": [{"on": "attack_made", "do": [{"mark": {"name": "calm", "to": "foe"}}]}], "marks": marks}

    def mastery(condition):
        return {"rules": [{"modifies": figure, "by": 4, "if": condition} for figure in ("attack", "evasion")]}

    return {
        "one names the other": {"abilities": {first: idle, second: mastery(f"me.knows('{first}')")}},
        "a mark on oneself": {"abilities": {first: calms, second: mastery("me.suffers(calm)")}},
        "a mark on the foe": {"abilities": {first: exposed, second: mastery("foe.suffers(calm)")}},
        "a weapon": {
            "weapons": {first: {"effect_value": "Fair"}},
            "abilities": {second: mastery(f"me.wields('{first}')")},
        },
    }


def planted():
    """Among every ability of the catalogue, under names that sort anywhere in it."""
    found = []
    for number in range(4):
        dice = random.Random(FIRST_SEED + 200 + number)
        names = [f"{dice.choice('BFKQTZ')}{dice.choice('aeou')}l {kind}" for kind in ("Rite", "Oath")]
        kind, homebrew = list(planted_pairs(*names).items())[number]
        foe = {"melee": dice.choice(["Great", "Superb"]), "evasion": "Great", "durability": "Very Tough"}
        foe |= {"weapon": dice.choice(["Great Axe", "Mace"]), "armor": dice.choice(ARMOR)}
        budget = {"abilities": 2, "gear": False}
        budget |= {"abilities": 3, "gear": True, "trait_points": 3, "cap": "Great"} if number % 2 else {}
        hero = {"melee": "Great", "evasion": "Good", "weapon": "Sword", "armor": "Light Rigid"}
        began = time.perf_counter()
        result = ww.optimize({"characters": {"Hero": hero, "Foe": foe}, "budget": budget, "distance": 1, **homebrew})
        best, seconds = result["rows"][0], time.perf_counter() - began
        is_told = any({each["first"], each["second"]} == set(names) for each in result["together"])
        found.append(all(name in best["build"] for name in names) and is_told)
        print(
            f"  {kind}: {best['win']:.1%} in {seconds:.0f} s, {best['build']}{'; said to go together' * is_told}",
            flush=True,
        )
    print(f"{sum(found)} of {len(found)} pairs were in the best build, and said to work only together")


def timed():
    before = Program(RELEASE).seconds("compare", "abilities")
    for arguments in (["optimize"], ["optimize", "duel"]):
        seconds = Program().seconds(*arguments)
        print(
            f"{' '.join(arguments)}: {seconds:.0f} s, {seconds / before:.2f}x the release's `compare abilities`",
            flush=True,
        )


if __name__ == "__main__":
    os.environ["WORLDWALKER_STORE"] = "none"
    parts = {"small": small, "rehearsed": rehearsed, "planted": planted, "time": timed}
    for name in sys.argv[1:] or parts:
        parts[name]()
