# Where `compare` tries an option that the fight at hand would not show.
#
# A setting is applied, with the option and without it, unless the fight already has one of the facts in `unless`
# (options/facts.py names them). `me` and `foes` are laid over those sheets; `lend` gives abilities; `ally` adds a
# comrade and doubles the foes; `hunted` makes the foes go for an ally; `equal` raises one trait to another; `scenario`
# sets top-level keys; `day` makes it so many fights, with a `rest` between them and foes `weaker` by so many levels;
# `surprised` catches `me` or the `foes` unaware, or lets them roll if it is `rolled`.
settings:
  sensible: {says: with sensible tactics, unless: [uses abilities], me: {tactics: sensible}}
  seasoned: {says: with Great Experience, unless: [skilled in experience], me: {experience: Great, start.experience_points: null}}
  heroic: {says: with Great Heroism, unless: [skilled in heroism], me: {heroism: Great, start.hero_points: null}}
  lucky: {says: with three Fudge Points, unless: [much fudge], me: {start.fudge_points: 3}}
  experience: {says: with an Experience Point, unless: [experience], me: {experience: Poor, start.experience_points: null}}
  hero: {says: with a Hero Point, unless: [hero], me: {heroism: Poor, start.hero_points: null}}
  fudge: {says: with a Fudge Point, unless: [fudge], me: {start.fudge_points: 1}}
  planning: {says: with a Planning Point, unless: [planning], me: {start.planning_points: 1}}
  champion: {says: beside a Superb fighter, unless: [ally skilled in melee], ally: {melee: Superb}}
  archer ally: {says: with an archer behind, unless: [ally ranged weapon], ally: {weapon: Longbow, shield: none}}
  slow ally: {says: ahead of a slow ally, unless: [], ally: {speed: Terrible}}
  frail ally: {says: beside an unarmored ally, unless: [ally unarmored], ally: {armor: none}}
  spear ally: {says: with a spearman behind, unless: [ally wields Spear], ally: {weapon: Spear, shield: none}}
  # These effects are over before the next turn of whoever bought them, so it takes two to use one.
  toppling ally:
    says: beside an ally who topples
    unless: [ally buys topple]
    ally: {tactics: {effects: topple, target: focus fire}}
    me: {tactics.target: focus fire}
  dazing ally:
    says: beside an ally who dazes
    unless: [ally buys daze]
    ally: {tactics: {effects: daze, target: focus fire}}
    me: {tactics.target: focus fire}
  stunning ally:
    says: beside an ally who stuns
    unless: [ally buys stun]
    ally: {tactics: {effects: stun, target: focus fire}}
    me: {tactics.target: focus fire}
  knocking out ally:
    says: beside a Superb fighter who knocks out
    unless: [ally buys knock out]
    ally: {melee: Superb, tactics: {effects: knock out, target: focus fire}}
    me: {tactics.target: focus fire}
  hindering ally:
    says: beside an ally who hinders
    unless: [ally buys hinder]
    ally: {tactics: {effects: hinder, target: focus fire}}
    me: {tactics.target: focus fire}
  rooting ally:
    says: beside an ally who roots
    unless: [ally buys root]
    ally: {tactics: {effects: root, target: focus fire}}
    me: {tactics.target: focus fire}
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
  bridge:
    says: on a bridge, against a foe who pushes
    unless: [map]
    scenario: {map: "..___..\n1.....2\n1.....2\n1.....2\n..___..", distance: null}
    foes: {tactics: sensible, athletics: Good}
  chasm:
    says: across a chasm from an archer
    unless: [map]
    scenario: {map: "1.__.2\n1.__.2\n1.__.2\n..__..\n..__..\n..__..\n..__..\n......", distance: null}
    foes: {weapon: Longbow, ranged: Great, shield: none}
  ambush: {says: with the foe surprised, unless: [foe surprised], surprised: foes}
  ambushed: {says: when surprised, unless: [surprised], surprised: me}
  stalking: {says: stealing up on the foe, unless: [surprise rolled], surprised: foes, rolled: yes}
  stalked: {says: with the foe stealing up, unless: [surprise rolled], surprised: me, rolled: yes}

  shooting: {says: as skilled at range as in melee, unless: [shoots as well], equal: {ranged: melee}}
  swinging: {says: as skilled in melee as at range, unless: [swings as well], equal: {melee: ranged}}
  one hand: {says: with a sword, unless: [one-handed], me: {weapon: Sword}}
  free hand: {says: without a shield, unless: [no shield], me: {shield: none}}
  two weapons: {says: with a second weapon, unless: [two weapons], me: {spare_weapons: [Battleaxe], shield: none}}
  shield: {says: with a shield, unless: [shield], me: {shield: Light}}
  armor: {says: in Medium Rigid armor, unless: [armor], me: {armor: Medium Rigid}}
  staff: {says: carrying a staff, unless: [carries Staff], me: {spare_weapons: [Staff]}}
  wand: {says: with a wand, unless: [has Mystic Missile, has Elemental Missile], me: {focus: [wand]}}
  concealed: {says: in Mediocre concealment, unless: [concealed], me: {concealment: Mediocre}}
  covered: {says: in Fair cover with a bow, unless: [covered], me: {cover: Fair, weapon: Longbow}}
  attuned: {says: with an attuned weapon, unless: [has Attune to Weapon], lend: [Attune to Weapon]}
  spellcaster: {says: with Mystic Missile, unless: [casts], lend: [Mystic Missile], me: {focus: null}}
  persuading: {says: with Demand Surrender, unless: [has Demand Surrender, has Shoot Me!], lend: [Demand Surrender]}
  swift: {says: with Superb Speed, unless: [skilled in speed], me: {speed: Superb}}
  battered: {says: already badly wounded, unless: [], me: {start.wounds: [Light, Serious, Critical]}}
  shaken:
    says: as a Shaken spellcaster
    unless: []
    me: {sanity: Standard, start.sanity_lost: 3, magic: Superb, weapon: Unarmed, spare_weapons: null}
    lend: [Mystic Missile]

  prey: {says: against the chosen species, unless: [foe species], foes: {species: [orc]}}
  giant: {says: against a foe of scale 4, unless: [foe scale], foes: {scale: 4, armor: none}}
  armored foe: {says: against armor, unless: [foe armor], foes: {armor: Medium Rigid}}
  heroic foe: {says: against a foe with Hero Points, unless: [foe hero], foes: {heroism: Fair, tactics: sensible}}
  shielded foe: {says: against a shield, unless: [foe shield], foes: {weapon: Sword, shield: Heavy}}
  deadly foe: {says: against a Great Axe, unless: [foe wields Great Axe], foes: {weapon: Great Axe, shield: none}}
  flexible foe: {says: against flexible armor, unless: [foe flexible], foes: {armor: Light Flexible}}
  covered foe: {says: against a foe in Great cover, unless: [foe concealed], foes: {cover: Great, weapon: Longbow}}
  concealed foe: {says: against a foe in Good concealment, unless: [foe concealed], foes: {concealment: Good}}
  crossbow foe: {says: against a crossbow, unless: [foe wields Crossbow], foes: {weapon: Crossbow, shield: none}}
  slowing foe:
    says: against an archer who slows
    unless: [foe buys root]
    foes: {weapon: Longbow, ranged: Great, shield: none, tactics.effects: [root x1]}
  archer foe: {says: against a bow, unless: [foe ranged weapon], foes: {weapon: Longbow, ranged: Great}}
  lucky foe: {says: against a foe with Fudge Points, unless: [foe fudge], foes: {start.fudge_points: 2, tactics: sensible}}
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
  blasting foe:
    says: against a Four Elements Blast
    unless: [foe has Four Elements Blast]
    foes: {abilities: [Four Elements Blast], shield: none, focus: null, tactics: sensible}
  thundering foe: {says: against The Thunderer, unless: [foe has The Thunderer], foes: {items: [The Thunderer]}}
  feinting foe:
    says: against Deceptive Strike
    unless: [foe has Deceptive Strike]
    foes: {abilities: [Deceptive Strike], deception: Great, experience: Fair, weapon: Sword, tactics: sensible}
  breaking free: {says: breaking free, unless: [], me: {tactics.turn: [break free if me.grabbed]}}
  wriggling free: {says: wriggling free, unless: [], me: {tactics.turn: [wriggle free if me.grabbed]}}
  fiery foe: {says: against a breath of fire, unless: [foe has Breath], foes: {abilities: [Breath], tactics: sensible}}
  bare foe: {says: against no armor, unless: [foe unarmored], foes: {armor: none}}
  finishing: {says: finishing off the fallen, unless: [finishes], me: {tactics.finish_off: yes}}
  dodging: {says: dodging when hurt, unless: [], me: {tactics.turn: [dodge if me.wound >= Serious and not me.dodging]}}
  disarming: {says: buying Disarm, unless: [buys disarm], me: {tactics.effects: disarm}}
  grabbing: {says: buying Grab, unless: [buys grab], me: {tactics.effects: grab}}
  tiring: {says: buying Tire, unless: [buys tire], me: {tactics.effects: tire}}
  toppling: {says: buying Topple, unless: [buys topple], me: {tactics.effects: topple}}
  topple: {says: against a foe who topples, unless: [foe buys topple], foes: {tactics.effects: topple}}
  stun: {says: against a foe who stuns, unless: [foe buys stun], foes: {tactics.effects: stun}}
  tire: {says: against a foe who tires, unless: [foe buys tire], foes: {tactics.effects: tire}}
  grab: {says: against a foe who grabs, unless: [foe buys grab], foes: {tactics.effects: grab}}
  daze: {says: against a foe who dazes, unless: [foe buys daze], foes: {tactics.effects: daze}}
  disarm: {says: against a foe who disarms, unless: [foe buys disarm], foes: {tactics.effects: disarm}}
  hinder: {says: against a foe who hinders, unless: [foe buys hinder], foes: {tactics.effects: hinder}}
  root: {says: against a foe who roots, unless: [foe buys root], foes: {tactics.effects: root}}
  scoot: {says: against a foe who scoots, unless: [foe buys scoot], foes: {tactics.effects: scoot}}

# What each cue calls for (options/cues.py makes them): settings by name, and conditions as homebrew writes them.
# A condition on a sheet or on the numbers, such as `weapon.kind(axe)` or `foe.scale >= 6`, needs no line here:
# options/remedies.py alters the fight until it holds. Magic that an entry rolls is made Great.
cues:
  a choice: [sensible]
  a spell: [far]
  an ally: [ally]
  teamwork: [ally, teamwork]
  needs wand: [free hand]
  needs holy symbol: [free hand]
  needs bag: [free hand]
  needs staff: [staff, free hand]
  rolls deception: [me.deception >= Great]
  rolls infuriation: [me.infuriation >= Great]
  rolls intimidation: [me.intimidation >= Great]
  rolls persuasion: [me.persuasion >= Great]
  rolls willpower: [me.willpower >= Great]
  rolls stealth: [me.stealth >= Superb]

  # Pools
  pays experience: [experience]
  pays hero: [hero]
  pays fudge: [fudge]
  pays planning: [planning]
  refills experience: [experience]
  refills hero: [hero]
  gains experience of me: [sensible]
  gains hero of me: [sensible]
  gains fudge of me: [sensible]
  gains endurance of me: [tire]
  gains sanity of me: [gazing foe]
  gains endurance of ally: [hunted ally, tire]
  loses experience of foe: [foe.experience_points > 0]
  loses hero of foe: [heroic foe]
  loses fudge of foe: [lucky foe]
  loses teamwork of foe: [ally, team foe]
  modifies experience: [sensible]
  modifies heroism: [sensible]
  modifies experience_points: [sensible]
  modifies hero_points: [sensible]
  modifies fudge_points: [sensible]
  me.teamwork_points: [ally, teamwork]
  foe.hero_points: [heroic foe]
  foe.fudge_points: [lucky foe]
  foe.teamwork_points: [ally, team foe]
  on spending: [fudge, sensible]
  on spending of foe: [lucky foe]
  spend.pool(teamwork): [ally, teamwork, team foe]
  grants no_experience of foe: [foe.experience_points > 0]
  grants no_hero of foe: [heroic foe]
  grants no_teamwork of foe: [ally, team foe]

  # Between fights, and before them
  on fight_end: [day]
  on rest: [day]
  encounters_left: [day]
  rest of 8 hours: [days]
  rest of 24 hours: [days]
  rest of 168 hours: [weeks]
  on surprised: [ambushed]
  on surprised of ally: [ambushed]
  on surprised of foe: [ambush]
  me.unaware: [ambushed]
  foe.unaware: [ambush]

  # Falling and dying, which end a duel
  on felling: [ally]
  on falling of foe: [ally]
  on dying: &out_of_reach [archer ally, very far, deadly foe, ruthless foe]
  does revive: *out_of_reach
  grants deathless: [deadly foe]
  on dying of ally: [hunted ally, deadly foe, ruthless foe]
  on dying of foe: [ally, finishing]

  # Allies
  does each other foes: [ally]
  heals ally: &hunted [ally, hunted ally]
  ally.wound: *hunted
  on attacked of ally: *hunted
  on threatened of ally: *hunted
  on hit of ally: *hunted
  on damaged of ally: *hunted
  on wounded of ally: *hunted
  on hurt of ally: *hunted
  on attack_over of ally: *hunted
  on falling of ally: *hunted
  modifies evasion of ally: *hunted
  modifies defense of ally: *hunted
  modifies attacks_on_me of ally: *hunted
  modifies block of ally: [ally, hunted ally, ally.shield and ally.blocks]
  on affected of ally: [hunted ally, stun]
  ally.endurance_lost: [hunted ally, tire]
  ally.prone: [hunted ally, topple]
  ally.stunned: [hunted ally, stun]
  ally.dazed: [hunted ally, daze]
  ally.grabbed: [hunted ally, grab]
  ally.hindered: [hunted ally, hinder]
  ally.rooted: [hunted ally, root]
  ally.helpless: *hunted

  # Ground to cover
  on moving: [far]
  on moved: [far]
  on moving of foe: [far]
  on moved of foe: [far]
  does move closer: [far]
  modifies squares: [far]
  modifies squares of foe: [far]
  modifies reach: [far]
  move.leaves: [archer foe]
  turn.short_by: [far]
  displacement: [far]
  not in_reach: [far]
  at range: [far]
  me at range: [far, weapon.ranged]
  foe at range: [archer foe, far]
  grants lands_lightly: [bridge]
  grants lands_safely: [bridge]
  grants climbs: [chasm]
  me.in_a_pit: [bridge]
  does scorch: [very far, weapon.ranged]

  # Weapons, armor and cover
  modifies reload: [weapon.ranged and not weapon.thrown]
  not me.loaded: [me.slow_to_load]
  not foe.loaded: [crossbow foe]
  does attack off hand: [two weapons, weapon.melee]
  me.weapon.attuned: [attuned]
  me.attuned: [attuned]
  foe.weapon.ranged: &shot_at [archer foe, far]
  not foe.weapon.melee: *shot_at
  foe.shoots: *shot_at
  grants block_missiles: [archer foe, shield, far]
  grants block_as_move: [free hand]
  modifies block: &blocking [shield, sensible]
  on blocked: *blocking
  foe.shield: [shielded foe]
  attack.of(fire): [fiery foe]
  modifies armor_ease: [armor]
  foe.armor_ddf: [armored foe]
  foe.flexible: [flexible foe]
  does alter halve armor: [armored foe]
  does alter ignore ddf: [armored foe]
  does alter halve scale: [giant]
  modifies foe_cover: [concealed foe, far, weapon.ranged]
  does alter ignore concealment: [concealed foe]
  foe.covered: [covered foe, far, weapon.ranged]
  foe.concealed: [concealed foe]
  foe.concealment: [concealed foe]
  me.covered: [covered, archer foe, far]
  me.concealed: [concealed]
  me.concealment: [concealed]
  modifies concealment_degree: [concealed]

  # Magic
  me.weapon.spell: &casting [sensible, spellcaster, free hand, far, me.magic >= Great]
  me.casts: *casting
  foe.weapon.spell: [wizard foe]
  foe.weapon.kind(mystic missile): [wizard foe]
  foe.casts: [wizard foe]
  on bewitched: [wizard foe]
  grants spellproof: [wizard foe]
  does mimic: [wizard foe, free hand, wand, me.magic >= Great]
  grants dive_as_move: [blasting foe, near]
  on dived: [blasting foe, near, me.knows(acrobatic fighting style)]

  # Rolls that no plain fight makes
  modifies social: &social [sensible, persuading, me.persuasion >= Great]
  modifies persuasion: *social
  modifies deception: [experience, sensible, me.knows(deceptive strike) and me.deception >= Great]
  modifies infuriation: [shielded foe, sensible, me.knows(add insult to injury)]
  modifies intimidation: &frightening [ally, sensible, me.knows(fearsome blow) and me.intimidation >= Great]
  modifies insight: [feinting foe]
  modifies teamwork: [ally, teamwork]
  modifies willpower: [gazing foe]
  modifies fortitude: [thundering foe]
  modifies perception: [stalked]
  modifies stealth: [stalking]
  modifies athletics: [grab, breaking free]
  modifies acrobatics: [grab, wriggling free]
  modifies grappling: [grab]
  modifies resist: [stun]
  modifies fear: &frightened [fearsome foe]
  modifies fear of ally: *frightened
  grants fearless: *frightened
  me.suffers(fear): *frightened
  me.suffers(emotion): *frightened
  ally.suffers(fear): *frightened
  ally.suffers(emotion): *frightened
  mark.tagged(fear): *frightened
  me.suffers(mind): [gazing foe]
  me.suffers(illusion): [gazing foe]
  mark.tagged(mind): [gazing foe]
  foe.suffers(fear): *frightening

  # Combat effects
  on affected: [stun]
  grants break_balance: [nimble foe, toppling]
  grants ignore_prone: [topple]
  grants ignore_endurance: [tire]
  grants ignore_sanity: [shaken]
  me.sanity_lost: [gazing foe]
  me.endurance_lost: [tire]
  not me.fresh_endurance: [tire]
  me.prone: [topple]
  me.dazed: [daze]
  me.stunned: [stun]
  me.hindered: [hinder]
  me.rooted: [root]
  me.grabbed: [grab]
  me.grabbing: [grabbing]
  me.dodging: [dodging]
  not me.armed: [disarm]
  effect.named(knock out): [stun]
  effect.named(disarm): [disarm]
  effect.named(grab): [grab]
  effect.named(hinder): [hinder]
  effect.named(root): [root]
  effect.named(scoot): [scoot]
  effect.named(tire): [tire]
  effect.named(topple): [topple]
  foe.prone: [toppling ally]
  foe.dazed: [dazing ally]
  foe.stunned: [stunning ally]
  foe.helpless: [knocking out ally]
  foe.hindered: [hindering ally]
  foe.rooted: [rooting ally]
  foe.grabbed: [grabbing]
  foe.endurance_lost: [tiring]
  not foe.armed: [disarming]

# What the cues miss, for a built-in entry and any other whose rules are much the same (options/similar.py). `with`
# adds needs, mostly a fight in which its `use` finds it worthwhile. `without` leaves out cues or needs of a side effect.
like:
  Acrobatic Fighting Style: {without: [grants dive_as_move, on dived, me.prone, not me.shield]}
  Add Insult to Injury: {with: [shielded foe]}
  Amazing Recovery: {without: [tire]}
  Anti-magic: {without: [fudge, me.fudge_points]}
  Archer: {with: [very far]}
  Arrow Cutting Shield: {with: [heroic], without: [far]}
  Backstab: {with: [hardy foe]}
  Berserk Rage!: {without: [modifies willpower, modifies athletics, grants fearless, grants ignore_endurance, mark.tagged(infuriation), an ally, me.suffers(fear)]}
  Bodyguard: {with: [frail ally], without: [me.shield, me.ddf]}
  Brute Force: {without: [modifies grappling]}
  Chosen Prey: {with: [prey, seasoned]}
  Clear the Mind: {with: [gazing foe, heroic]}
  Close the Gap: {with: [weapon.short], without: [far]}
  Curse: {with: [lucky], without: [lucky foe]}
  Danger Sense: {without: [on surprised]}
  Dread Force of the Many-Angled Ones: {with: [far]}
  Fearless Leader: {without: [modifies fear of ally]}
  Flying Leap: {with: [slowing foe, very far], without: [not foe.shoots, not distance, me.foes_within, grants lands_safely, me.in_a_pit]}
  Focused Blow: {with: [crossbow foe, far, weapon.kind(crossbow)], without: [foe.evasion]}
  Formation Fighting: {without: [hunted ally]}
  Four Elements Blast: {with: [near]}
  Giant Slayer: {with: [seasoned]}
  Good Luck Charm: {without: [me.fudge_points]}
  Ground Fighter: {with: [shield]}
  Hit and Run: {with: [swift, shielded foe]}
  Inspiring Presence: {without: [on fight_end]}
  Iron Fists: {without: [foe.flexible]}
  Limit Break: {with: [long day], without: [on felling]}
  Mystic Shield: {without: [foe.weapon.kind(mystic missile)]}
  Nemesis: {with: [frail ally]}
  Nine Lives: {with: [battered], note: &survival "changes who survives, not who wins"}
  Opportunity Attack: {without: [move.leaves]}
  Pierce the Weak Point: {with: [seasoned]}
  Play Possum: {with: [archer ally, seasoned, far], without: [on falling of ally]}
  Prick the Guilty Conscience: {with: [slow ally, very far]}
  Sacrificial Offering: {with: [hard day], without: [on felling]}
  Sanctuary: {without: [hunted ally]}
  Shield Expert: {with: [ally]}
  Shoot Me!: {with: [frail ally, hunted ally]}
  Skirmisher: {without: [far]}
  Slippery Tread: {with: [heroic foe]}
  Smite the Infidel: {without: [foe.kind(undead)]}
  Solipsism: {with: [deadly foe]}
  Soul Theft: {without: [finishing]}
  Sow Dissent: {with: [far], without: [teamwork, lucky foe]}
  Stick and Move: {with: [spear ally, far]}
  Strike!: {with: [champion]}
  Tread the Many-Angled Path: {with: [weapon.ranged], without: [distance]}
  Unwholesome Utterance: {with: [far]}

  Heart Box: {without: [on dying], note: *survival}
  Luck Bottle: {without: [on spending, spend.pool(fudge)]}
  Rebuke: {with: [free hand], without: [me.allies]}
  Ring of Deflection: {without: [on rest]}
  Sympathy: {without: [modifies social]}
  The Peacock Blade: {without: [modifies block, far, distance, foe.shoots, foe.allies_within, ally]}

  Access Collective Unconsciousness: {without: [day]}

# Further needs, tried in turn when an entry never fires in its own setting, or a change to gear alters no fight.
elsewhere:
  gear: [[far], [sensible], [stun], [shielded foe], [bare foe], [flexible foe], [armored foe]]
  effects: [[ally], [toppling ally], [stunning ally], [armored foe], [shielded foe], [bare foe], [far, shooting]]
  powers: [[deadly foe], [ally], [far, sensible], [hardy foe], [ally, hunted ally], [archer ally, far], [armor, armored foe], [long day]]
