# The rulebook's six sample characters. The book gives them no gear: the weapons and armor are our own choice,
# and each has the foci that its abilities need.

Apprentice Wizard:
  melee: Mediocre
  ranged: Mediocre
  magic: Great
  evasion: Fair
  fortitude: Mediocre
  willpower: Great
  experience: Poor
  heroism: Poor
  acrobatics: Mediocre
  athletics: Mediocre
  speed: Fair
  swimming: Mediocre
  initiative: Fair
  perception: Good
  deception: Fair
  infuriation: Fair
  insight: Good
  intimidation: Fair
  persuasion: Mediocre
  teamwork: Mediocre
  durability: Standard
  endurance: Standard
  sanity: Very Stable
  support:
    Alchemy: Fair
    Alien Magic: Good
    Arcane Lore: Great
    Enchantment: Mediocre
    Gray Magic: Great
    High Magic: Good
    Inscription: Fair
    Mind Magic: Good
  abilities: [Cantrip, Dread Force of the Many-Angled Ones, Evil Eye, Mystic Missile, Mystic Shield, Tread the Many-Angled Path]
  weapon: Unarmed
  spare_weapons: [Staff]

Armored Fighter:
  melee: Great
  ranged: Good
  evasion: Good
  fortitude: Great
  willpower: Fair
  experience: Poor
  heroism: Poor
  acrobatics: Good
  athletics: Great
  speed: Fair
  swimming: Fair
  initiative: Good
  perception: Good
  deception: Fair
  infuriation: Fair
  insight: Fair
  intimidation: Good
  persuasion: Fair
  teamwork: Great
  durability: Very Tough
  endurance: Very Fit
  sanity: Standard
  support: {First Aid: Good, Survival: Good}
  abilities: [Armor Expert, Cleave, Close the Gap, Power Attack, Shield Expert, "'Tis but a Scratch"]
  weapon: Sword
  armor: Medium Rigid
  shield: Heavy

Inspiring Priest:
  melee: Fair
  ranged: Fair
  evasion: Fair
  fortitude: Fair
  willpower: Good
  experience: Poor
  heroism: Poor
  acrobatics: Fair
  athletics: Fair
  speed: Fair
  swimming: Fair
  initiative: Fair
  perception: Good
  deception: Fair
  infuriation: Mediocre
  insight: Great
  intimidation: Fair
  persuasion: Great
  teamwork: Great
  durability: Standard
  endurance: Standard
  sanity: Stable
  attacks: {Sanctified Weapon: Good}
  support: {Alchemy: Good, Spirit Magic: Good, Healing: Great, White Magic: Great, Religion: Great}
  abilities:
    - Healing Touch
    - Inspire Bravery
    - Inspire Celerity
    - Inspiring Presence
    - Prick the Guilty Conscience (White Magic)
    - Smite the Infidel (White Magic)
  weapon: Mace
  armor: Light Rigid

Sly Thief:
  melee: Fair
  ranged: Good
  evasion: Great
  fortitude: Fair
  willpower: Fair
  experience: Poor
  heroism: Poor
  acrobatics: Great
  athletics: Fair
  speed: Great
  swimming: Good
  initiative: Great
  perception: Great
  deception: Great
  infuriation: Good
  insight: Fair
  intimidation: Good
  persuasion: Good
  teamwork: Fair
  durability: Standard
  endurance: Fit
  sanity: Standard
  attacks: {Knife: Great}
  support: {Pick Locks & Crack Safes: Great, Stealth: Great, Sleight of Hand: Great, Trap-Handling: Good}
  abilities: [Backstab, Deceptive Strike, Fortune's Favorite, Roll with the Blow, Stick and Move, Trickster's Throw]
  weapon: Dagger/Knife
  spare_weapons: [Throwing Knife]
  armor: Light Flexible

Spear-Wielding Monk:
  melee: Good
  ranged: Good
  evasion: Great
  fortitude: Good
  willpower: Great
  experience: Poor
  heroism: Poor
  acrobatics: Great
  athletics: Good
  speed: Good
  swimming: Fair
  initiative: Good
  perception: Great
  deception: Mediocre
  infuriation: Mediocre
  insight: Good
  intimidation: Fair
  persuasion: Fair
  teamwork: Good
  durability: Tough
  endurance: Very Fit
  sanity: Standard
  attacks: {Spear: Great}
  support: {Divination: Fair, Religion: Good, Mind Magic: Good, Philosophy: Good}
  abilities: [Arrow Cutting Shield, Attune to Weapon (Spear), Flying Leap, Lizard's Tread, Skirmisher, Spiritual Strike]
  weapon: Spear

Unstoppable Berserker:
  melee: Great
  ranged: Fair
  evasion: Good
  fortitude: Great
  willpower: Good
  experience: Poor
  heroism: Poor
  acrobatics: Fair
  athletics: Great
  speed: Good
  swimming: Fair
  initiative: Good
  perception: Fair
  deception: Poor
  infuriation: Poor
  insight: Mediocre
  intimidation: Great
  persuasion: Mediocre
  teamwork: Mediocre
  durability: Very Tough
  endurance: Very Fit
  sanity: Unstable
  support: {Bear Cult Lore: Fair, Survival: Great, Sailing: Good, Woodwork/Carpentry: Fair}
  abilities: [Amazing Recovery, Berserk Rage!, Brute Force, Limit Break, Rampage!, Weapon Specialist (Ax)]
  weapon: Great Axe
  armor: Light Flexible
