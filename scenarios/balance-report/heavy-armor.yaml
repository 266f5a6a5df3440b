# Whether armor pays depends on how the foe spends Effect Points. The wearer always buys damage.
rehearse: no
characters:
  Wearer: {melee: Good, evasion: Good, fortitude: Good, durability: Tough, weapon: Sword, tactics: plain}
  Foe:
    melee: Good
    evasion: Good
    fortitude: Good
    durability: Tough
    weapon: Sword
    armor: Medium Flexible
    tactics: {based_on: plain, effects: damage}
sweep:
  Foe.weapon: [Sword, Great Axe]
  Foe.tactics.effects: [damage, stun, tire]
  Wearer.armor: all
