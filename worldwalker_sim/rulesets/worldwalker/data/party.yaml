# Your party. Keep this file from week to week, and change it as they do. Then ask for a fight:
#   worldwalker build THIS-FILE --rating Hard --foes undead --max-dying 5%
# A scenario of your own can use it too, with:  include: THIS-FILE
# A # starts a comment. Indent with spaces, never tabs.

characters:
  Brannoc:
    # Levels: Terrible, Poor, Mediocre, Fair, Good, Great, Superb, Legendary. A trait left out is Fair.
    melee: Great
    fortitude: Good
    durability: Tough          # Frail, Standard, Tough, Very Tough, Die-Hard or Superhuman
    weapon: Sword              # worldwalker list weapons
    armor: Medium Flexible     # Light, Medium or Heavy, and Flexible or Rigid; or none
    shield: Light              # Light, Heavy or none
    abilities: [Power Attack]  # worldwalker list abilities
    heroism: Poor              # 1 Hero Point. Nobody has points unless you say so.
    # start: {wounds: [Light], hero_points: 0}   # what last week left

  Isolde:
    ranged: Great
    evasion: Good
    weapon: Longbow
    spare_weapons: [Short Sword]
    armor: Light Flexible

  Corvin:
    magic: Great
    evasion: Good
    willpower: Good
    weapon: Unarmed
    abilities: [Mystic Missile, Mystic Shield]

# All the characters above are the party. When someone cannot come, say who is there:
# sides:
#   Party: [Brannoc, Isolde]
