"""Generated fights for `rehearsal.py`, and the one-line changes of tactics that a user could try in them."""

import random

from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import Catalogue
from worldwalker_sim.rulesets.worldwalker.model.tactics import BLOCKING, SCOOTING, SPENDING, STRATEGIES, TARGETING

ENTRIES = Catalogue().entries("abilities")
ABILITIES = sorted(name for name, entry in ENTRIES.items() if entry.form.status == "simulated")
OPTIONAL = [
    name
    for name in ABILITIES
    if (rules := [rule for rule in ENTRIES[name].take().rules if not rule.mark])
    and all(rule.is_optional for rule in rules)
]
ONE_HANDED = ["Sword", "Short Sword", "Mace", "Battleaxe", "Flail", "Dagger", "Javelin", "Bola"]
WEAPONS = [*ONE_HANDED, "Sword", "Spear", "Great Axe", "Longbow", "Shortbow", "Crossbow"]
ARMOR = ["none", "Light Flexible", "Light Rigid", "Medium Flexible", "Medium Rigid", "Heavy Rigid"]
LEVELS = ["Mediocre", "Fair", "Fair", "Good", "Good", "Great"]
TRAITS = ["melee", "ranged", "magic", "evasion", "fortitude", "willpower", "athletics", "deception", "intimidation"]
TERRA = ["Thug", "Cultist", "Swashbuckler", "Strongman", "Gunslinger", "Rifleman", "Stormtrooper", "Big Game Hunter"]
GODS = ["Toromeen", "Sellsword", "Poacher", "Pilgrim", "Hermit", "Goblin", "Orc"]


def _worldwalker(rng, abilities):
    sheet = {trait: rng.choice(LEVELS) for trait in TRAITS}
    sheet |= {"weapon": rng.choice(WEAPONS), "armor": rng.choice(ARMOR), "abilities": rng.sample(ABILITIES, abilities)}
    sheet |= {"durability": rng.choice(["Standard", "Tough"]), "endurance": rng.choice(["Standard", "Fit"])}
    sheet |= {trait: rng.choice(["Poor", "Fair"]) for trait in ("experience", "heroism") if rng.random() < 0.5}
    if sheet["weapon"] in ONE_HANDED and rng.random() < 0.4:
        sheet["shield"] = rng.choice(["Light", "Heavy"])
    return sheet | ({"spare_weapons": [rng.choice(ONE_HANDED)]} if rng.random() < 0.3 else {})


def _character(rng, ruleset, abilities):
    if ruleset == "terra-incognita":
        return {"based_on": rng.choice(TERRA), "fudge_points": rng.choice([0, 0, 2]), "vigor": rng.choice(LEVELS)}
    return {"based_on": rng.choice(GODS)} if ruleset == "gods-and-monsters" else _worldwalker(rng, abilities)


def generated(number, is_team, ruleset="worldwalker"):
    """One that either side may win by the rules of thumb: in a lopsided fight no tactic shows."""
    rng = random.Random(f"{ruleset} {is_team} {number}")
    while True:
        counts = {"Ann": 1, "Bob": 1, "Yan": rng.choice([1, 2]), "Zed": 1} if is_team else {"Ann": 1, "Zed": 1}
        fighters = [f"{name} x{count}" for name, count in counts.items()]
        written = {
            "ruleset": ruleset,
            "characters": {name: _character(rng, ruleset, 2 if is_team else 3) for name in counts},
            "sides": {"Left": fighters[: len(counts) // 2], "Right": fighters[len(counts) // 2 :]},
            "distance": rng.choice([1, 1, 4, 10]) * (1 if ruleset == "worldwalker" else 3),
        }
        scenario = load(written)
        if min(play(scenario.game(), 0, 0, 200).wins) >= 30:
            return scenario


def one_line_changes(scenario, name):
    """As docs list the keys, whether or not rehearsal tries them."""
    foes = sorted({each.character for each in scenario.members if each.side != side_of(scenario, name)})
    is_team, keys = len(scenario.members) > 2, {"based_on": ["plain"], "rehearse": ["no"]}
    if scenario.ruleset.name == "terra-incognita":
        keys |= {"fire": ["basic", "panic", "burst"], "aim": [0, 1, 7], "called": ["never", "torso", "head"]}
        keys |= {"payoff": ["ignore armor", "raise wound"], "take_zero": ["never", "always"]}
        keys |= {"spend": ["never", "plus four", "wounds", "dodges"], "target": TARGETING * is_team}
    elif scenario.ruleset.name == "gods-and-monsters":
        keys |= {"maneuver": ["attack", "knockout", "immobilize"], "target": [*TARGETING, *foes] * is_team}
        keys |= {key: ["yes", "no"] for key in ("quickdraw", "switch_weapons", "fire_into_melee", "rouse")}
        keys |= {key: [0, 2, 50] for key in ("bid_attack", "bid_unconsciousness", "bid_death")}
        keys |= {f"combat_points.{kind}": [1, 2, 3] for kind in ("damage", "defense")}
    else:
        keys |= {"effects": STRATEGIES, "block": BLOCKING, "points": SPENDING, "target": [*TARGETING, *foes] * is_team}
        keys |= {"abilities": ["no"], "manoeuvres": ["no"], "damage_first": ["yes"], "scoot": SCOOTING[1:]}
        sheet = scenario.stated["characters"][name]
        keys |= {f"use.{each}": ["never", "always"] for each in sheet["abilities"]}
        keys |= {f"buy.{each}": ["never", "sparingly"] for each in ("Tire", "Disarm", "Grab", "Knock Out")}
        keys |= {"weapon": [sheet["weapon"], *sheet.get("spare_weapons", ()), "Unarmed"]}
    return [(f"{name}.tactics.{key}", value) for key, values in keys.items() for value in values]


def gifts(scenario, name, number):
    """Optional abilities and spare weapons that it lacks."""
    rng, sheet = random.Random(number), scenario.stated["characters"][name]
    abilities = rng.sample([each for each in OPTIONAL if each not in sheet["abilities"]], 4)
    found = [(f"{name}.abilities", [*sheet["abilities"], each]) for each in abilities]
    return found + [
        (f"{name}.spare_weapons", [*sheet.get("spare_weapons", ()), each]) for each in rng.sample(WEAPONS, 2)
    ]


def side_of(scenario, name):
    return next(member.side for member in scenario.members if member.character == name)
