# A Worldwalker scenario. Change anything, then run:  worldwalker duel THIS-FILE
# A # starts a comment. Indent with spaces, never tabs.
# To see what is built in:  worldwalker list weapons  (or armor, shields, abilities, items, characters, rules)

characters:
  Knight:
    # Levels: Terrible, Poor, Mediocre, Fair, Good, Great, Superb, Legendary. A trait left out is Fair.
    melee: Great
    evasion: Good
    fortitude: Good
    durability: Very Tough     # Frail, Standard, Tough, Very Tough, Die-Hard or Superhuman
    weapon: Sword
    armor: Medium Flexible     # Light, Medium or Heavy, and Flexible or Rigid; or none
    shield: Light              # Light, Heavy or none
    abilities: [Power Attack]
    # heroism: Poor            # 1 Hero Point. Nobody has points unless you say so.
    # tactics: plain           # just attacks for damage. The default, sensible, plays to win.
    # start: {wounds: [Light], endurance_lost: 1, fudge_points: 1}

  Raider:
    based_on: Orc              # a built-in character, or another in this file
    melee: Great
    weapon: Great Axe

# Two characters simply fight each other. For more, say who fights whom, and try:  worldwalker encounter THIS-FILE
# sides:
#   Party: [Knight, Inspiring Priest]
#   Raiders: [Raider, Goblin x3]

# distance: 6                  # squares apart at the start
# map: doorway                 # in place of a distance: a preset, or one that you draw. Try:  worldwalker show doorway
# objective: {survive: 6}      # the first side's. Also protect: NAME, defeat: NAME, escape: yes

# House rules, and new figures for anything built in:
# rules: {repeat_stuns: no}
# changes:
#   armor: {Medium Flexible: {ddf: 2}}
