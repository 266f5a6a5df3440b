# Your party. Keep this file from week to week, and change it as they do. Then ask for a fight:
#   worldwalker build THIS-FILE --rating Hard --foes orc,goblin
# A scenario of your own can use it too, with:  include: THIS-FILE
ruleset: gods-and-monsters

characters:
  Brenna:
    archetype: Warrior       # or Thief, Prophet, Monk, Sorceror
    level: 3
    strength: 16             # an unstated ability is 10
    endurance: 13
    weapon: Long Sword       # worldwalker list weapons --ruleset gods-and-monsters
    armor: Scale
    shield: Shield
    mojo: 4                  # left to spend on failed rolls
    # start: {survival: 6, verve: 0, injuries: 1}   # what last week left

  Wick:
    archetype: Thief
    level: 3
    agility: 16
    weapon: Bow
    sidearm: Short Sword
    armor: Leather
    mojo: 2

  Odo:
    archetype: Prophet
    level: 3
    wisdom: 15
    endurance: 14
    weapon: Mace
    armor: Banded Leather
    shield: Shield
    mojo: 2

# All the characters above are the party. When someone cannot come, say who is there:
# sides:
#   Party: [Brenna, Wick]
