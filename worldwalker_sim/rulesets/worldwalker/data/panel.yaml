# The cast of a comparison without a file. The subject tries the options; each opponent fights it alone.
subject: Hero
opponents: [Fencer, Brute, Man-at-Arms]
characters:
  Hero:
    melee: Good
    ranged: Good
    evasion: Good
    fortitude: Good
    durability: Tough
    endurance: Fit
    weapon: Sword
    armor: Light Rigid
  Fencer:
    melee: Good
    evasion: Great
    acrobatics: Great
    initiative: Good
    weapon: Sword
  Brute:
    melee: Good
    fortitude: Great
    athletics: Great
    durability: Tough
    weapon: Great Axe
    armor: Light Flexible
  Man-at-Arms:
    willpower: Good
    weapon: Mace
    armor: Medium Rigid
    shield: Light
