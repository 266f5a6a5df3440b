# A Gods & Monsters fight. Run it with: worldwalker duel THIS-FILE
ruleset: gods-and-monsters

characters:
  Hero:                      # worked out from archetype, level, abilities and gear
    archetype: Warrior       # or Thief, Prophet, Monk, Sorceror
    level: 2
    strength: 16             # an unstated ability is 10
    endurance: 13
    weapon: Long Sword       # worldwalker list weapons --ruleset gods-and-monsters
    armor: Leather
    shield: Shield
    mojo: 3                  # left to spend on failed rolls
    tactics: sensible        # or plain
  Cave Bear:                 # a finished stat block
    attack: 3
    defense: 2
    damage: d8+1
    survival: 4d8            # a number, or dice to roll for each fight
    fortitude: 8
    endurance: 15
    surprise: none           # or roll, aware, asleep, surprised, unaware

# With more than two characters, say who fights whom:
# sides:
#   Party: [Hero]
#   Foes: [Cave Bear, Goblin x2]

# House rules: worldwalker list rules --ruleset gods-and-monsters
# rules: {injury_rolls: once a hit}
