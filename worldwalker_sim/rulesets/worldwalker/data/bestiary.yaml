# A bestiary of our own invention, weakest first. The rulebook has no monsters.
# Each states a weapon and an attack skill, so that a copy of it is a whole sheet.

Giant Rat:
  species: animal
  melee: Mediocre
  evasion: Good
  fortitude: Poor
  willpower: Poor
  athletics: Poor
  speed: Good
  durability: Frail
  endurance: Feeble
  weapon: {name: Bite, effect_value: Mediocre, bonus_against: unarmored, natural: yes}
  tactics: animal

Goblin:
  species: goblin
  melee: Fair
  evasion: Good
  fortitude: Mediocre
  willpower: Mediocre
  athletics: Mediocre
  initiative: Good
  durability: Frail
  support: {Stealth: Good}
  weapon: Short Sword

Goblin Archer:
  species: goblin
  melee: Mediocre
  ranged: Good
  evasion: Good
  fortitude: Mediocre
  willpower: Mediocre
  athletics: Mediocre
  initiative: Good
  durability: Frail
  support: {Stealth: Good}
  weapon: Shortbow
  spare_weapons: [Dagger/Knife]

Bandit:
  species: human
  melee: Fair
  weapon: Sword
  armor: Light Flexible

Bandit Archer:
  species: human
  ranged: Good
  weapon: Longbow
  spare_weapons: [Short Sword]
  armor: Light Flexible

Wolf:
  species: animal
  melee: Good
  evasion: Good
  willpower: Mediocre
  athletics: Good
  speed: Superb
  initiative: Good
  perception: Great
  endurance: Fit
  weapon: {name: Bite, effect_value: Fair, bonus_against: unarmored, natural: yes}
  tactics: animal

Skeleton:
  species: undead
  melee: Fair
  evasion: Mediocre
  fortitude: Great
  initiative: Mediocre
  endurance: Superhuman
  sanity: Superhuman
  ddf: 1
  weapon: Sword
  shield: Light
  tactics: mindless

Zombie:
  species: undead
  melee: Fair
  evasion: Poor
  fortitude: Superb
  willpower: Mediocre
  acrobatics: Poor
  athletics: Good
  speed: Poor
  initiative: Terrible
  durability: Very Tough
  endurance: Superhuman
  sanity: Superhuman
  abilities: [High Pain Tolerance]
  weapon: {name: Fists, effect_value: Fair, bonus_against: flexible, natural: yes}
  tactics: mindless

Guard:
  species: human
  melee: Good
  fortitude: Good
  perception: Good
  weapon: Mace
  armor: Light Rigid
  shield: Light

Orc:
  species: orc
  melee: Good
  fortitude: Good
  athletics: Good
  intimidation: Good
  durability: Tough
  endurance: Fit
  weapon: Battleaxe
  armor: Light Rigid

Cultist:
  species: human
  melee: Mediocre
  magic: Good
  willpower: Good
  abilities: [Mystic Missile]
  weapon: Unarmed
  spare_weapons: [Dagger/Knife]

Bandit Chief:
  species: human
  melee: Great
  evasion: Good
  fortitude: Good
  willpower: Good
  athletics: Good
  initiative: Good
  durability: Tough
  endurance: Fit
  abilities: [Power Attack]
  weapon: Sword
  armor: Medium Flexible
  shield: Light

Bear:
  species: animal
  melee: Good
  fortitude: Superb
  athletics: Superb
  speed: Good
  durability: Very Tough
  endurance: Very Fit
  scale: 1
  ddf: 1
  weapon: {name: Claws, effect_value: Great, bonus_against: unarmored, natural: yes}
  tactics: animal

Ogre:
  species: giant
  melee: Good
  evasion: Mediocre
  fortitude: Superb
  acrobatics: Poor
  athletics: Superb
  initiative: Mediocre
  insight: Mediocre
  intimidation: Great
  durability: Die-Hard
  endurance: Very Fit
  scale: 2
  abilities: [Brute Force]
  weapon: {name: Great Club, effect_value: Superb, bonus_against: flexible, two_handed: yes, reach: 2}

Troll:
  species: giant
  melee: Great
  fortitude: Legendary
  willpower: Good
  athletics: Superb
  insight: Mediocre
  durability: Superhuman
  endurance: Iron Man
  scale: 2
  ddf: 1
  abilities: [Cleave, High Pain Tolerance]
  weapon: {name: Claws, effect_value: Superb, bonus_against: unarmored, reach: 2, natural: yes}

Dragon:
  species: dragon
  melee: Superb
  evasion: Good
  fortitude: Epic
  willpower: Superb
  athletics: Epic
  speed: Great
  initiative: Great
  perception: Superb
  insight: Great
  intimidation: Superb
  durability: Superhuman
  endurance: Superhuman
  sanity: Rock Solid
  scale: 4
  ddf: 1
  abilities: [Cleave, Fearsome Blow, High Pain Tolerance]
  weapon: {name: Jaws, effect_value: Legendary, bonus_against: rigid, reach: 3, natural: yes}
