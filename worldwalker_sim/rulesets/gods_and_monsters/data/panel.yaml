# The cast of a comparison without a file. The subject tries the options; each opponent fights it alone.
subject: Adventurer
opponents: [Veteran, Ogre, Yeti, Orc x2, Goblin x5]
characters:
  Adventurer: {archetype: Warrior, level: 3, strength: 14, agility: 11, endurance: 14, intelligence: 14, wisdom: 11,
               charisma: 10, weapon: Long Sword, armor: Banded Leather, mojo: 0}
  Veteran: {based_on: Sellsword, level: 2, armor: Leather, mojo: 0}
  Ogre: {creature: fantastic, level: 4, size: large, natural_defense: 2, damage: d10}
