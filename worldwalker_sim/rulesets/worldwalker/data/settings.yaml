# Where `compare` tries an option that the fight at hand would not show.
#
# A setting is applied, with the option and without it, unless the fight already has one of the facts in `unless`
# (workshop/facts.py names them). `me` and `foes` are laid over those sheets; `lend` gives abilities; `ally` adds a
# comrade and doubles the foes; `hunted` makes the foes go for an ally; `equal` raises one trait to another; `scenario`
# sets top-level keys; `day` makes it so many fights, with a `rest` between them and foes `weaker` by so many levels.
# Points, and tactics that use them, need no line in `needs`: they follow from what an entry spends.
settings:
  sensible: {says: with sensible tactics, unless: [uses abilities], me: {tactics: sensible}}
  seasoned: {says: with Great Experience, unless: [skilled in experience], me: {experience: Great, start.experience_points: null}}
  heroic: {says: with Great Heroism, unless: [skilled in heroism], me: {heroism: Great, start.hero_points: null}}
  lucky: {says: with three Fudge Points, unless: [much fudge], me: {start.fudge_points: 3}}
  experience: {says: with an Experience Point, unless: [experience], me: {experience: Poor, start.experience_points: null}}
  hero: {says: with a Hero Point, unless: [hero], me: {heroism: Poor, start.hero_points: null}}
  fudge: {says: with a Fudge Point, unless: [fudge], me: {start.fudge_points: 1}}
  planning: {says: with a Planning Point, unless: [planning], me: {start.planning_points: 1}}
  formation:
    says: beside an ally with Formation Fighting
    unless: [ally has Formation Fighting]
    ally: {abilities: [Formation Fighting]}
  champion: {says: beside a Superb fighter, unless: [ally skilled in melee], ally: {melee: Superb}}
  archer ally: {says: with an archer behind, unless: [ally ranged weapon], ally: {weapon: Longbow, shield: none}}
  slow ally: {says: ahead of a slow ally, unless: [], ally: {speed: Terrible}}
  frail ally: {says: beside an unarmored ally, unless: [ally unarmored], ally: {armor: none}}
  spear ally: {says: with a spearman behind, unless: [ally wields Spear], ally: {weapon: Spear, shield: none}}
  ally: {says: with an ally, unless: [ally], ally: {}}
  teamwork: {says: with Superb Teamwork, unless: [teamwork], me: {teamwork: Superb}}
  hunted ally: {says: against foes who go for the ally, unless: [], hunted: ally}
  hard day: {says: over a day of two even fights, unless: [day], day: {fights: 2, rest: 1 hour, weaker: 0}}
  days: {says: over three fights a day apart, unless: [day], day: {fights: 3, rest: 24 hours, weaker: 1}}
  weeks: {says: over three fights a week apart, unless: [day], day: {fights: 3, rest: 7 days, weaker: 1}}
  long day: {says: over a day of six easy fights, unless: [day], day: {fights: 6, rest: 1 hour, weaker: 3}}
  # Three even fights on one set of wounds would be lost whatever the option.
  day: {says: over a three-fight day, unless: [day], day: {fights: 3, rest: 1 hour, weaker: 2}}
  very far: {says: from 30 squares apart, unless: [very far], scenario: {distance: 30}}
  far: {says: from 12 squares apart, unless: [far], scenario: {distance: 12}}
  near: {says: from 4 squares apart, unless: [apart], scenario: {distance: 4}}
  ambush: {says: with the foe surprised, unless: [foe surprised], surprised: foes}
  ambushed: {says: when surprised, unless: [surprised], surprised: me}

  shooting: {says: as skilled at range as in melee, unless: [shoots as well], equal: {ranged: melee}}
  swinging: {says: as skilled in melee as at range, unless: [swings as well], equal: {melee: ranged}}
  melee: {says: with a sword, unless: [melee weapon], me: {weapon: Sword}}
  one hand: {says: with a sword, unless: [one-handed], me: {weapon: Sword}}
  free hand: {says: without a shield, unless: [no shield], me: {shield: none}}
  short: {says: with a short sword, unless: [short weapon], me: {weapon: Short Sword}}
  unarmed: {says: unarmed, unless: [wields Unarmed], me: {weapon: Unarmed}}
  two weapons: {says: with a second weapon, unless: [two weapons], me: {spare_weapons: [Battleaxe], shield: none}}
  bow: {says: with a bow, unless: [wields Bow], me: {weapon: Longbow}}
  shooter: {says: with a bow, unless: [ranged weapon], me: {weapon: Longbow}}
  crossbow: {says: with a crossbow, unless: [wields Crossbow], me: {weapon: Crossbow}}
  musket: {says: with a musket, unless: [wields Musket, wields Rifle], me: {weapon: Musket}}
  thrown: {says: with javelins, unless: [thrown weapon], me: {weapon: Javelin}}
  shield: {says: with a shield, unless: [shield], me: {shield: Light}}
  armor: {says: in Medium Rigid armor, unless: [armor], me: {armor: Medium Rigid}}
  staff: {says: carrying a staff, unless: [carries Staff], me: {spare_weapons: [Staff]}}
  wand: {says: with a wand, unless: [has Mystic Missile, has Elemental Missile], me: {focus: [wand]}}
  concealed: {says: in Mediocre concealment, unless: [concealed], me: {concealment: Mediocre}}
  attuned: {says: with an attuned weapon, unless: [has Attune to Weapon], lend: [Attune to Weapon]}
  persuading: {says: with Demand Surrender, unless: [has Demand Surrender, has Shoot Me!], lend: [Demand Surrender]}
  caster: {says: with Great magic, unless: [skilled in magic], me: {magic: Great}}
  alien: {says: with Great Alien Magic, unless: [skilled in alien magic], me: {support.Alien Magic: Great}}
  liar: {says: with Great Deception, unless: [skilled in deception], me: {deception: Great}}
  taunter: {says: with Great Infuriation, unless: [skilled in infuriation], me: {infuriation: Great}}
  bully: {says: with Great Intimidation, unless: [skilled in intimidation], me: {intimidation: Great}}
  talker: {says: with Great Persuasion, unless: [skilled in persuasion], me: {persuasion: Great}}
  willful: {says: with Great Willpower, unless: [skilled in willpower], me: {willpower: Great}}
  sneak: {says: with Superb Stealth, unless: [skilled in stealth], me: {stealth: Superb}}
  swift: {says: with Superb Speed, unless: [skilled in speed], me: {speed: Superb}}
  battered: {says: already badly wounded, unless: [], me: {start.wounds: [Light, Serious, Critical]}}
  shaken:
    says: as a Shaken spellcaster
    unless: []
    me: {sanity: Standard, start.sanity_lost: 3, magic: Superb, weapon: Unarmed, spare_weapons: null}
    lend: [Mystic Missile]

  undead: {says: against undead, unless: [foe undead], foes: {species: [undead]}}
  prey: {says: against the chosen species, unless: [foe species], foes: {species: [orc]}}
  giant: {says: against a foe of scale 4, unless: [foe scale], foes: {scale: 4, armor: none}}
  armored foe: {says: against armor, unless: [foe armor], foes: {armor: Medium Rigid}}
  heroic foe: {says: against a foe with Hero Points, unless: [foe hero], foes: {heroism: Fair, tactics: sensible}}
  shielded foe: {says: against a shield, unless: [foe shield], foes: {weapon: Sword, shield: Heavy}}
  deadly foe: {says: against a Great Axe, unless: [foe wields Great Axe], foes: {weapon: Great Axe, shield: none}}
  flexible foe: {says: against flexible armor, unless: [foe flexible], foes: {armor: Light Flexible}}
  covered foe: {says: against a foe in Great cover, unless: [foe concealed], foes: {cover: Great, weapon: Longbow}}
  crossbow foe: {says: against a crossbow, unless: [foe wields Crossbow], foes: {weapon: Crossbow, shield: none}}
  slowing foe:
    says: against an archer who slows
    unless: [foe buys root]
    foes: {weapon: Longbow, ranged: Great, shield: none, tactics.effects: [root x1]}
  archer foe: {says: against a bow, unless: [foe ranged weapon], foes: {weapon: Longbow, ranged: Great}}
  lucky foe: {says: against a foe with Fudge Points, unless: [foe fudge], foes: {start.fudge_points: 2, tactics: sensible}}
  elusive foe: {says: against Great Evasion, unless: [foe skilled in evasion], foes: {evasion: Great}}
  hardy foe: {says: against a Superb and hardy fighter, unless: [], foes: {melee: Superb, fortitude: Superb, durability: Very Tough}}
  nimble foe: {says: against an athlete, unless: [foe athlete], foes: {athletics: Superb, acrobatics: Superb}}
  wizard foe:
    says: against Mystic Missiles
    unless: [foe has Mystic Missile, foe has Elemental Missile]
    foes: {abilities: [Mystic Missile], magic: Great, weapon: Unarmed, shield: none, focus: null, tactics: sensible}
  fearsome foe:
    says: against Fearsome Blow
    unless: [foe has Fearsome Blow]
    foes: {abilities: [Fearsome Blow], intimidation: Superb, tactics: sensible}
  gazing foe:
    says: against an Evil Eye
    unless: [foe has Evil Eye]
    foes: {abilities: [Evil Eye], magic: Great, tactics: {based_on: sensible, use: {Evil Eye: always}}}
  team foe:
    says: against foes with Teamwork Points
    unless: [foe teamwork]
    foes: {teamwork: Superb, tactics: sensible}
  ruthless foe: {says: against foes who finish off the fallen, unless: [foe finishes], foes: {tactics: ruthless}}
  toppling: {says: buying Topple, unless: [buys topple], me: {tactics.effects: topple}}
  topple: {says: against a foe who topples, unless: [foe buys topple], foes: {tactics.effects: topple}}
  stun: {says: against a foe who stuns, unless: [foe buys stun], foes: {tactics.effects: stun}}
  tire: {says: against a foe who tires, unless: [foe buys tire], foes: {tactics.effects: tire}}
  grab: {says: against a foe who grabs, unless: [foe buys grab], foes: {tactics.effects: grab}}

needs:
  Add Insult to Injury: [taunter, shielded foe]
  Amazing Recovery: [days]
  Anti-magic: [wizard foe]
  Archer: [bow, shooting, very far]
  Armor Expert: [armor]
  Arrow Cutting Shield: [attuned, heroic, archer foe]
  Assassin: [ambush]
  Attractive: [persuading, talker]
  Backstab: [ambush, hardy foe]
  Berserk Rage!: [melee]
  Bodyguard: [frail ally, hunted ally]
  Boundless Experience: [day, experience]
  Boundless Heroism: [day, hero]
  Brand the Wicked: [melee]
  Break Their Balance: [nimble foe, toppling]
  Brute Force: [melee]
  Candle Punch: [unarmed, far]
  Chosen Prey: [prey, seasoned]
  Clear the Mind: [gazing foe, heroic]
  Cleave: [melee, ally]
  Close the Gap: [short]
  Crazy like a Fox: [shaken]
  Crossbowman: [crossbow, shooting, far]
  Curse: [lucky]
  Damaging Block: [melee, shield]
  Deceptive Strike: [melee, liar]
  Deflection: [archer foe, shield, far]
  Demand Surrender: [talker]
  Double-Team: [melee]
  Dread Force of the Many-Angled Ones: [staff, free hand, far]
  Elemental Missile: [caster, free hand, far]
  Encourage Resolve: [ally, hunted ally]
  Esprit de Corps: [ally]
  Evil Eye: [caster]
  Expert Parry: [melee, free hand]
  Fearless Leader: [ally]
  Fearsome Blow: [bully]
  Flurry of Blows: [melee, two weapons]
  Flying Leap: [slowing foe, very far]
  Focused Blow: [crossbow, shooting, crossbow foe, far]
  Formation Fighting: [formation]
  Four Elements Blast: [free hand, near]
  Freeze Ray: [caster, free hand, far]
  Giant Slayer: [giant, seasoned]
  Good Luck Charm: [ally, hunted ally, fudge]
  Ground Fighter: [topple, shield]
  Healing Touch: [ally, hunted ally]
  Heroic Inspiration: [ally]
  Heroic Recovery: [stun]
  Hit and Run: [melee, swift, shielded foe]
  Inspire Bravery: [fearsome foe]
  Inspiring Presence: [ally]
  Iron Fists: [unarmed]
  Limit Break: [long day]
  Marksman: [shooter, shooting, covered foe, far]
  Master of Concealment: [concealed]
  Mimic: [wizard foe, caster, free hand, wand]
  Mind Trick: [willful, far]
  Musketeer: [musket, shooting, far]
  Mystic Missile: [caster, free hand, far]
  Nemesis: [frail ally, hunted ally]
  Nine Lives: [archer ally, very far, battered, deadly foe, ruthless foe]
  Opportunity Attack: [melee, far]
  Pierce the Weak Point: [armored foe, seasoned]
  Play Possum: [archer ally, seasoned, far]
  Power Attack: [melee]
  Prick the Guilty Conscience: [caster, free hand, slow ally, very far]
  Rampage!: [ally]
  Rest for the Weary: [ally, hunted ally, tire]
  Sacrificial Offering: [hard day]
  Sanctuary: [caster, free hand, ally]
  Shield Expert: [shield, ally]
  Shoot Me!: [talker, frail ally, hunted ally]
  Slippery Tread: [heroic foe]
  Smite the Infidel: [caster, free hand, far]
  Sneaky: [sneak, ally]
  Social Invisibility: [liar, elusive foe]
  Solipsism: [deadly foe]
  Soul Theft: [ally]
  Sow Dissent: [talker, ally, team foe, far]
  Spiritual Strike: [attuned, armored foe]
  Stick and Move: [melee, spear ally, far]
  Storm of Blows: [melee, two weapons]
  Strike!: [champion]
  Superior Teamwork: [ally]
  Surge of Movement: [far]
  Tread the Many-Angled Path: [shooter, shooting, far]
  Trickster's Throw: [thrown, shooting, liar, ally]
  Turn Undead: [caster, free hand, undead, ally]
  Unwholesome Utterance: [alien, far]
  Vanish into Mist: [far]

  Chrysostomos: [persuading, talker]
  Frog's Tongue: [far]
  Heart Box: [deadly foe]
  Luck Bottle: [lucky foe]
  Rebuke: [free hand]
  Rifleman's Cornucopia: [shooting, far]

  Access Collective Unconsciousness: [persuading, talker]
  Hellish Conflagration: [shooter, shooting, very far]
  Resurrection via Reduction to Essential Salts: [archer ally, very far, deadly foe, ruthless foe, weeks]
  Spontaneous Revivification: [archer ally, very far, deadly foe, ruthless foe]

# What a win chance leaves out.
notes:
  Heart Box: changes who survives, not who wins
  Nine Lives: changes who survives, not who wins
