# Characters from archetype, level and abilities.
# Try: worldwalker compare abilities gods-and-monsters-warriors --for Duelist
ruleset: gods-and-monsters
title: Two warriors of the fifth level
characters:
  Duelist:
    archetype: Warrior
    level: 5
    strength: 14
    agility: 16
    endurance: 11
    intelligence: 14
    weapon: Long Sword
    armor: Banded Leather
    shield: Shield
    mojo: 3
  Reaver:
    archetype: Warrior
    level: 5
    strength: 17
    endurance: 14
    weapon: Battleaxe
    armor: Leather
    mojo: 3
