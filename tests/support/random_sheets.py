"""Characters drawn at random."""

from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import Catalogue
from worldwalker_sim.rulesets.worldwalker.model.ladder import LADDER
from worldwalker_sim.rulesets.worldwalker.model.tactics import ACTIONS, STRATEGIES, TARGETING

ENTRIES = [entry for entry in Catalogue().entries(None).values() if entry.form.status == "simulated"]
WEAPONS = ["Sword", "Dagger", "Spear", "Great Axe", "Flail", "Longbow", "Crossbow", "Bola", "Javelin", "Unarmed"]
TRAITS = ["melee", "ranged", "magic", "evasion", "willpower", "speed", "deception", "experience", "heroism", "teamwork"]


def character(rng, abilities, entries=ENTRIES):
    sheet = {trait: rng.choice(LADDER[2:7]) for trait in rng.sample(TRAITS, 6)}
    sheet |= {"weapon": rng.choice(WEAPONS), "armor": rng.choice(["none", "Light Rigid", "Medium Flexible"])}
    sheet |= rng.choice([{}, {"cover": "Fair"}, {"spare_weapons": ["Club"]}, {"start": {"fudge_points": 3}}])
    turn = [f"{action} if me.wound = Light" for action in rng.sample(ACTIONS, 2)]
    sheet["tactics"] = {"effects": rng.choice(STRATEGIES), "target": rng.choice(TARGETING), "turn": turn}
    for entry in rng.sample([entry for entry in entries if not entry.form.weapon], abilities):
        sheet.setdefault(entry.kind, []).append(entry.name)
    return sheet
