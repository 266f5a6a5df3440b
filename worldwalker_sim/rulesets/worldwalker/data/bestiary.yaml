# A bestiary of our own invention. The rulebook has no monsters.
# Each states a weapon and an attack skill, so that a copy of it is a whole sheet. An entry under one of these names
# changes the creature, so they avoid the bare words, such as Knight, that people give to sheets of their own.

# Vermin

Giant Rat:
  tags: [vermin, beast]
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

Cave Bat:
  tags: [vermin, beast, flying]
  species: animal
  melee: Mediocre
  evasion: Great
  fortitude: Poor
  willpower: Poor
  athletics: Terrible
  speed: Great
  perception: Superb
  durability: Frail
  endurance: Feeble
  scale: -1
  abilities: [Flight]
  weapon: {name: Bite, effect_value: Poor, bonus_against: unarmored, natural: yes}
  tactics: animal

Giant Centipede:
  tags: [vermin]
  species: animal
  melee: Fair
  willpower: Poor
  athletics: Poor
  durability: Frail
  abilities: [Poison (Fair), Lizard's Tread]
  weapon: {name: Fangs, effect_value: Poor, bonus_against: unarmored, natural: yes}
  tactics: animal

Marsh Viper:
  tags: [vermin, beast]
  species: animal
  melee: Good
  evasion: Good
  fortitude: Mediocre
  athletics: Terrible
  speed: Mediocre
  initiative: Great
  durability: Frail
  scale: -1
  abilities: [Poison (Great)]
  weapon: {name: Fangs, effect_value: Poor, bonus_against: unarmored, natural: yes}
  tactics: animal

Rat Swarm:
  tags: [vermin, swarm]
  species: animal
  melee: Good
  evasion: Mediocre
  willpower: Poor
  abilities: [Swarm]
  weapon: {name: Bites, effect_value: Mediocre, bonus_against: unarmored, natural: yes}
  tactics: animal

Wasp Swarm:
  tags: [vermin, swarm, flying]
  species: animal
  melee: Good
  willpower: Poor
  speed: Good
  durability: Frail
  abilities: [Swarm, Flight, Poison (Fair), Weakness (fire)]
  weapon: {name: Stings, effect_value: Poor, bonus_against: unarmored, natural: yes}
  tactics: animal

Tunnel Beetle:
  tags: [vermin]
  species: animal
  melee: Fair
  evasion: Poor
  fortitude: Great
  athletics: Good
  speed: Mediocre
  initiative: Poor
  ddf: 3
  weapon: {name: Mandibles, effect_value: Good, bonus_against: rigid, natural: yes}
  tactics: animal

Giant Spider:
  tags: [vermin]
  species: animal
  melee: Good
  evasion: Good
  acrobatics: Great
  speed: Good
  initiative: Good
  support: {Stealth: Great}
  abilities: [Poison, Lizard's Tread]
  weapon: {name: Fangs, effect_value: Fair, bonus_against: unarmored, natural: yes}
  tactics: animal

Giant Scorpion:
  tags: [vermin]
  species: animal
  melee: Good
  evasion: Mediocre
  fortitude: Great
  athletics: Great
  durability: Tough
  endurance: Fit
  ddf: 2
  abilities: [Several Attacks, Poison]
  weapon: {name: Claws and Sting, effect_value: Fair, bonus_against: flexible, natural: yes}
  tactics: animal

# Beasts

War Dog:
  tags: [beast, soldier]
  species: animal
  melee: Fair
  evasion: Good
  speed: Great
  perception: Great
  endurance: Fit
  weapon: {name: Bite, effect_value: Fair, bonus_against: unarmored, natural: yes}
  tactics: animal

Wolf:
  tags: [beast]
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

Wild Boar:
  tags: [beast]
  species: animal
  melee: Fair
  evasion: Mediocre
  fortitude: Great
  athletics: Great
  speed: Good
  durability: Tough
  endurance: Fit
  ddf: 1
  abilities: [High Pain Tolerance]
  weapon: {name: Tusks, effect_value: Good, bonus_against: unarmored, natural: yes}
  tactics: animal

Giant Eagle:
  tags: [beast, flying]
  species: animal
  melee: Good
  evasion: Good
  speed: Superb
  initiative: Good
  perception: Legendary
  abilities: [Flight]
  weapon: {name: Talons, effect_value: Good, bonus_against: unarmored, natural: yes}
  tactics: animal

Mountain Lion:
  tags: [beast]
  species: animal
  melee: Good
  evasion: Great
  acrobatics: Superb
  athletics: Good
  speed: Superb
  initiative: Great
  support: {Stealth: Great}
  abilities: [Several Attacks, Cat's Blood]
  weapon: {name: Claws, effect_value: Fair, bonus_against: unarmored, natural: yes}
  tactics: animal

River Crocodile:
  tags: [beast]
  species: animal
  melee: Good
  evasion: Poor
  fortitude: Great
  athletics: Superb
  speed: Poor
  durability: Very Tough
  scale: 1
  ddf: 2
  weapon: {name: Jaws, effect_value: Superb, bonus_against: flexible, natural: yes}
  tactics: {based_on: animal, effects: grab}

Dire Wolf:
  tags: [beast, leader]
  species: animal
  melee: Great
  evasion: Good
  fortitude: Great
  athletics: Great
  speed: Superb
  initiative: Good
  perception: Great
  durability: Tough
  endurance: Very Fit
  scale: 1
  weapon: {name: Bite, effect_value: Good, bonus_against: unarmored, natural: yes}
  tactics: animal

Bear:
  tags: [beast]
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

Woolly Mammoth:
  tags: [beast]
  species: animal
  melee: Fair
  evasion: Poor
  fortitude: Legendary
  athletics: Epic
  initiative: Poor
  durability: Die-Hard
  endurance: Very Fit
  scale: 4
  abilities: [Resistance (cold)]
  weapon: {name: Tusks, effect_value: Superb, bonus_against: flexible, reach: 2, natural: yes}
  tactics: animal

# Goblins and orcs

Goblin:
  tags: [goblin]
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
  tags: [goblin, shooter]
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

Goblin Hexer:
  tags: [goblin, caster]
  species: goblin
  melee: Poor
  magic: Good
  evasion: Good
  fortitude: Mediocre
  willpower: Good
  athletics: Poor
  durability: Frail
  abilities: [Elemental Missile]
  weapon: Unarmed
  spare_weapons: [Dagger/Knife]

Goblin Boss:
  tags: [goblin, leader]
  species: goblin
  melee: Good
  evasion: Great
  initiative: Great
  support: {Stealth: Good}
  abilities: [Poison (Fair)]
  weapon: Short Sword
  armor: Light Flexible
  shield: Light

Orc:
  tags: [orc, soldier]
  species: orc
  melee: Good
  fortitude: Good
  athletics: Good
  intimidation: Good
  durability: Tough
  endurance: Fit
  weapon: Battleaxe
  armor: Light Rigid

Orc Hunter:
  tags: [orc, shooter]
  species: orc
  melee: Fair
  ranged: Good
  fortitude: Good
  athletics: Good
  perception: Good
  durability: Tough
  weapon: Longbow
  spare_weapons: [Handaxe]
  armor: Light Flexible

Orc Ravager:
  tags: [orc]
  species: orc
  melee: Great
  evasion: Mediocre
  fortitude: Great
  athletics: Great
  durability: Very Tough
  endurance: Very Fit
  abilities: [Power Attack, High Pain Tolerance]
  weapon: Great Axe

Orc Warlord:
  tags: [orc, soldier, leader]
  species: orc
  melee: Superb
  evasion: Good
  fortitude: Great
  willpower: Good
  athletics: Great
  intimidation: Great
  durability: Very Tough
  endurance: Very Fit
  abilities: [Power Attack, Cleave]
  weapon: Battleaxe
  armor: Medium Rigid
  shield: Light
  tactics: ruthless

# People

Angry Villager:
  tags: [human]
  species: human
  melee: Mediocre
  evasion: Mediocre
  willpower: Mediocre
  weapon: Club
  tactics: {based_on: plain, flee_at: Serious}

Street Cutpurse:
  tags: [human, outlaw]
  species: human
  melee: Fair
  evasion: Good
  acrobatics: Good
  speed: Good
  initiative: Good
  support: {Stealth: Good}
  weapon: Dagger/Knife
  tactics: {flee_at: Serious}

Bandit:
  tags: [human, outlaw]
  species: human
  melee: Fair
  weapon: Sword
  armor: Light Flexible

Bandit Archer:
  tags: [human, outlaw, shooter]
  species: human
  ranged: Good
  weapon: Longbow
  spare_weapons: [Short Sword]
  armor: Light Flexible

Bandit Chief:
  tags: [human, outlaw, leader]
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

Guild Poisoner:
  tags: [human, outlaw]
  species: human
  melee: Great
  evasion: Great
  acrobatics: Great
  initiative: Great
  support: {Stealth: Superb}
  abilities: [Poison (Great)]
  weapon: Short Sword
  armor: Light Flexible
  tactics: ruthless

Levy Spearman:
  tags: [human, soldier]
  species: human
  melee: Fair
  weapon: Spear
  armor: Light Flexible

Garrison Crossbowman:
  tags: [human, soldier, shooter]
  species: human
  melee: Fair
  ranged: Good
  weapon: Crossbow
  spare_weapons: [Short Sword]
  armor: Light Rigid

Guard:
  tags: [human, soldier]
  species: human
  melee: Good
  fortitude: Good
  perception: Good
  weapon: Mace
  armor: Light Rigid
  shield: Light

Veteran Halberdier:
  tags: [human, soldier]
  species: human
  melee: Great
  fortitude: Good
  willpower: Good
  athletics: Good
  durability: Tough
  endurance: Fit
  weapon: Halberd
  armor: Medium Flexible

Watch Captain:
  tags: [human, soldier, leader]
  species: human
  melee: Great
  evasion: Good
  fortitude: Good
  willpower: Great
  perception: Good
  durability: Tough
  endurance: Fit
  abilities: [Shield Expert]
  weapon: Sword
  armor: Medium Rigid
  shield: Heavy

Robber Knight:
  tags: [human, soldier, outlaw, leader]
  species: human
  melee: Superb
  fortitude: Great
  willpower: Good
  athletics: Great
  durability: Very Tough
  endurance: Very Fit
  abilities: [Armor Expert, Power Attack]
  weapon: Great Sword
  armor: Heavy Rigid

Cultist:
  tags: [human, cult, caster]
  species: human
  melee: Mediocre
  magic: Good
  willpower: Good
  abilities: [Mystic Missile]
  weapon: Unarmed
  spare_weapons: [Dagger/Knife]

Cult Zealot:
  tags: [human, cult]
  species: human
  melee: Good
  evasion: Mediocre
  fortitude: Good
  willpower: Great
  abilities: [High Pain Tolerance]
  weapon: Flail
  tactics: ruthless

Cult Hierophant:
  tags: [human, cult, caster, leader]
  species: human
  melee: Fair
  magic: Superb
  evasion: Good
  willpower: Superb
  durability: Tough
  sanity: Rock Solid
  abilities: [Mystic Missile, Evil Eye]
  weapon: Unarmed
  spare_weapons: [Dagger/Knife]

# The undead

Skeleton:
  tags: [undead]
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

Skeleton Archer:
  tags: [undead, shooter]
  species: undead
  melee: Mediocre
  ranged: Fair
  evasion: Mediocre
  fortitude: Great
  initiative: Mediocre
  endurance: Superhuman
  sanity: Superhuman
  ddf: 1
  abilities: [Immunity (poison)]
  weapon: Shortbow
  spare_weapons: [Dagger/Knife]
  tactics: mindless

Zombie:
  tags: [undead]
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

Graveyard Ghoul:
  tags: [undead]
  species: undead
  melee: Good
  fortitude: Great
  speed: Good
  endurance: Superhuman
  sanity: Superhuman
  abilities: [Poison (Fair), Immunity (poison)]
  weapon: {name: Claws, effect_value: Fair, bonus_against: unarmored, natural: yes}
  tactics: {based_on: animal, finish_off: yes}

Barrow Wight:
  tags: [undead, soldier, leader]
  species: undead
  melee: Great
  fortitude: Superb
  willpower: Great
  intimidation: Great
  durability: Tough
  endurance: Superhuman
  sanity: Superhuman
  abilities: [Fearsome Blow, Immunity (poison), Weakness (holy)]
  weapon: Sword
  armor: Medium Flexible

Tomb Mummy:
  tags: [undead]
  species: undead
  melee: Good
  evasion: Poor
  fortitude: Legendary
  athletics: Superb
  speed: Poor
  initiative: Poor
  durability: Die-Hard
  endurance: Superhuman
  sanity: Superhuman
  ddf: 2
  abilities: [High Pain Tolerance, Immunity (poison), Weakness (fire)]
  weapon: {name: Fists, effect_value: Great, bonus_against: flexible, natural: yes}
  tactics: mindless

Pale Wraith:
  tags: [undead, flying]
  species: undead
  melee: Great
  evasion: Great
  fortitude: Great
  willpower: Great
  speed: Great
  endurance: Superhuman
  sanity: Superhuman
  abilities: [Flight, Resistance (mundane), Immunity (poison), Weakness (holy)]
  weapon: {name: Touch, effect_value: Good, bonus_against: rigid, kind: cold, natural: yes}
  tactics: mindless

Vampire Lord:
  tags: [undead, leader]
  species: undead
  melee: Superb
  evasion: Superb
  fortitude: Superb
  willpower: Superb
  athletics: Superb
  speed: Superb
  initiative: Superb
  durability: Very Tough
  endurance: Superhuman
  sanity: Superhuman
  abilities: [Several Attacks, Regeneration (holy), Immunity (poison), Weakness (holy)]
  weapon: {name: Fangs, effect_value: Good, bonus_against: unarmored, natural: yes}
  tactics: ruthless

Lich King:
  tags: [undead, caster, leader]
  species: undead
  melee: Fair
  magic: Legendary
  evasion: Good
  fortitude: Superb
  willpower: Legendary
  initiative: Great
  durability: Die-Hard
  endurance: Superhuman
  sanity: Superhuman
  ddf: 2
  abilities: [Elemental Missile, Evil Eye, Immunity (poison), Resistance (cold)]
  weapon: Unarmed

# Things made, grown or summoned

Sulphur Imp:
  tags: [fiend, flying]
  species: fiend
  melee: Fair
  evasion: Great
  athletics: Poor
  speed: Great
  initiative: Great
  durability: Frail
  scale: -1
  abilities: [Flight, Poison (Fair), Immunity (fire), Weakness (holy)]
  weapon: {name: Sting, effect_value: Mediocre, bonus_against: unarmored, natural: yes}

Cellar Ooze:
  tags: [ooze]
  species: ooze
  melee: Fair
  evasion: Terrible
  fortitude: Superb
  speed: Terrible
  initiative: Terrible
  durability: Die-Hard
  endurance: Superhuman
  sanity: Superhuman
  abilities: [High Pain Tolerance, Immunity (acid), Immunity (topple), Weakness (cold)]
  weapon: {name: Lash, effect_value: Good, bonus_against: rigid, kind: acid, natural: yes}
  tactics: mindless

Strangling Vine:
  tags: [plant]
  species: plant
  melee: Good
  evasion: Poor
  fortitude: Great
  athletics: Great
  speed: Terrible
  durability: Very Tough
  endurance: Superhuman
  sanity: Superhuman
  abilities: [Immunity (topple), Weakness (fire)]
  weapon: {name: Tendrils, effect_value: Fair, reach: 3, natural: yes}
  tactics: {based_on: mindless, effects: grab}

Ash Hound:
  tags: [fiend, beast]
  species: fiend
  melee: Good
  evasion: Good
  fortitude: Good
  speed: Superb
  durability: Tough
  endurance: Fit
  abilities: [Breath, Immunity (fire), Weakness (cold)]
  weapon: {name: Bite, effect_value: Good, bonus_against: unarmored, natural: yes}
  tactics: animal

Walking Armor:
  tags: [construct, soldier]
  species: construct
  melee: Good
  evasion: Mediocre
  fortitude: Superb
  initiative: Poor
  durability: Tough
  endurance: Superhuman
  sanity: Superhuman
  abilities: [High Pain Tolerance, Immunity (poison)]
  weapon: Sword
  armor: Medium Rigid
  tactics: mindless

Belfry Gargoyle:
  tags: [construct, flying]
  species: construct
  melee: Good
  fortitude: Superb
  athletics: Good
  durability: Tough
  endurance: Superhuman
  sanity: Superhuman
  ddf: 3
  abilities: [Flight, Immunity (poison)]
  weapon: {name: Claws, effect_value: Good, bonus_against: flexible, natural: yes}
  tactics: mindless

Fire Elemental:
  tags: [elemental]
  species: elemental
  melee: Great
  evasion: Good
  fortitude: Great
  speed: Great
  durability: Very Tough
  endurance: Superhuman
  sanity: Superhuman
  scale: 1
  abilities: [Immunity (fire), Immunity (poison), Immunity (grab), Weakness (cold)]
  weapon: {name: Flames, effect_value: Great, bonus_against: flexible, kind: fire, natural: yes}
  tactics: mindless

Stone Golem:
  tags: [construct]
  species: construct
  melee: Good
  evasion: Terrible
  fortitude: Epic
  athletics: Legendary
  speed: Poor
  initiative: Terrible
  durability: Superhuman
  endurance: Superhuman
  sanity: Superhuman
  scale: 2
  ddf: 3
  abilities: [High Pain Tolerance, Immunity (poison), Resistance (magic)]
  weapon: {name: Fists, effect_value: Superb, bonus_against: rigid, natural: yes}
  tactics: mindless

Horned Fiend:
  tags: [fiend, flying, leader]
  species: fiend
  melee: Superb
  evasion: Good
  fortitude: Superb
  willpower: Superb
  athletics: Superb
  intimidation: Superb
  durability: Die-Hard
  endurance: Iron Man
  scale: 1
  ddf: 1
  abilities: [Flight, Fearsome Blow, Immunity (fire), Weakness (holy)]
  weapon: Glaive
  tactics: ruthless

# Giants and monsters

Cliff Harpy:
  tags: [monster, flying, shooter]
  species: harpy
  melee: Fair
  ranged: Fair
  evasion: Good
  speed: Great
  abilities: [Flight]
  weapon: Javelin
  natural_weapon: {name: Talons, effect_value: Fair}

Moor Werewolf:
  tags: [monster, beast]
  species: werewolf
  melee: Great
  evasion: Good
  fortitude: Great
  athletics: Great
  speed: Superb
  initiative: Good
  durability: Tough
  endurance: Very Fit
  abilities: [Regeneration (silver), Weakness (silver)]
  weapon: {name: Bite, effect_value: Good, bonus_against: unarmored, natural: yes}
  tactics: animal

Ogre:
  tags: [giant]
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

Maze Minotaur:
  tags: [monster, giant]
  species: giant
  melee: Great
  fortitude: Superb
  athletics: Superb
  speed: Good
  durability: Very Tough
  endurance: Very Fit
  scale: 1
  ddf: 1
  abilities: [Power Attack, Brute Force]
  weapon: Great Axe

Troll:
  tags: [giant]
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
  abilities: [Cleave, High Pain Tolerance, Regeneration]
  weapon: {name: Claws, effect_value: Superb, bonus_against: unarmored, reach: 2, natural: yes}

Frost Giant:
  tags: [giant, leader]
  species: giant
  melee: Great
  evasion: Mediocre
  fortitude: Legendary
  athletics: Legendary
  speed: Good
  durability: Superhuman
  endurance: Iron Man
  scale: 3
  abilities: [Cleave, Immunity (cold), Weakness (fire)]
  weapon: {name: Giant Axe, effect_value: Legendary, bonus_against: rigid, two_handed: yes, reach: 2}
  armor: Light Flexible

Fen Hydra:
  tags: [monster]
  species: hydra
  melee: Good
  evasion: Poor
  fortitude: Legendary
  athletics: Superb
  speed: Mediocre
  durability: Superhuman
  endurance: Iron Man
  scale: 3
  abilities: [Several Attacks (3), Regeneration]
  weapon: {name: Heads, effect_value: Great, bonus_against: unarmored, reach: 2, natural: yes}
  tactics: animal

# Dragons

Dragon Hatchling:
  tags: [dragon, flying]
  species: dragon
  melee: Good
  evasion: Good
  fortitude: Good
  speed: Great
  durability: Tough
  ddf: 1
  abilities: [Breath, Flight, Immunity (fire)]
  weapon: {name: Jaws, effect_value: Good, bonus_against: unarmored, natural: yes}
  tactics: animal

Crag Wyvern:
  tags: [dragon, beast, flying]
  species: dragon
  melee: Great
  fortitude: Superb
  athletics: Superb
  speed: Superb
  durability: Die-Hard
  endurance: Very Fit
  scale: 2
  ddf: 1
  abilities: [Flight, Poison (Great)]
  weapon: {name: Sting, effect_value: Great, bonus_against: rigid, reach: 2, natural: yes}
  tactics: animal

Dragon:
  tags: [dragon, flying]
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
  abilities: [Cleave, Fearsome Blow, High Pain Tolerance, Breath, Flight, Immunity (fire)]
  weapon: {name: Jaws, effect_value: Legendary, bonus_against: rigid, reach: 3, natural: yes}

Elder Frost Dragon:
  tags: [dragon, flying, leader]
  species: dragon
  melee: Legendary
  evasion: Good
  fortitude: Epic
  willpower: Legendary
  athletics: Epic
  speed: Great
  initiative: Great
  perception: Superb
  intimidation: Legendary
  durability: Superhuman
  endurance: Superhuman
  sanity: Rock Solid
  scale: 5
  ddf: 1
  abilities: [Several Attacks, Fearsome Blow, High Pain Tolerance, Breath (cold), Flight, Immunity (cold)]
  weapon: {name: Jaws, effect_value: Legendary, bonus_against: rigid, reach: 3, natural: yes}
