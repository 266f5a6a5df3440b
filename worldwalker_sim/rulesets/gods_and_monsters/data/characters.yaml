# Toromeen's scores are the author's creation example, and the three creatures come from the 2007 encounter guide.
# The other four, and the weapons and armor of the goblin and the orc, are this project's inventions.
Toromeen:
  tags: [adventurer, leader]
  archetype: Warrior
  level: 1
  size: small
  strength: 18
  agility: 10
  endurance: 15
  intelligence: 12
  wisdom: 15
  charisma: 8
  weapon: Battleaxe
  armor: Banded Leather
Sellsword:
  tags: [adventurer, soldier]
  archetype: Warrior
  level: 3
  strength: 15
  agility: 12
  endurance: 13
  weapon: Long Sword
  armor: Scale
  shield: Shield
Poacher:
  tags: [adventurer, outlaw]
  archetype: Thief
  level: 3
  agility: 16
  endurance: 12
  wisdom: 12
  weapon: Bow
  sidearm: Short Sword
  armor: Leather
Pilgrim:
  tags: [adventurer]
  archetype: Prophet
  level: 3
  strength: 12
  endurance: 14
  wisdom: 16
  weapon: Mace
  armor: Banded Leather
  shield: Shield
Hermit:
  tags: [adventurer]
  archetype: Monk
  level: 3
  agility: 14
  endurance: 15
  charisma: 15
  weapon: Quarterstaff
Goblin:
  tags: [goblin]
  creature: faerie
  level: 1
  size: small
  survival: d6
  natural_defense: 1
  weapon: Short Sword
Orc:
  tags: [orc, soldier]
  creature: fantastic
  level: 2
  survival: 2d8+2
  natural_defense: 1
  weapon: Scimitar
  armor: Leather
Yeti:
  tags: [beast]
  creature: fantastic
  level: 4
  natural_defense: 3
  damage: d6
  attacks: 2
  tactics: animal
