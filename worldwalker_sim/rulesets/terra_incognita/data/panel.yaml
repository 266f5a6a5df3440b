# The cast of a comparison without a file. The subject tries the options; each opponent fights it alone.
subject: Adventurer
opponents: [Brute, Fencer, Sentry, Giant, Thug x2]
characters:
  Adventurer: {melee: Good, ranged: Good, throwing: Good, weapon: Saber, armor: Leather}
  Brute: {melee: Good, strength: Good, vigor: Good, weapon: Club}
  Fencer: {melee: Great, strength: Mediocre, vigor: Mediocre, weapon: Knife}
  Sentry: {weapon: Spear, armor: [Flak Vest, Steel Helmet]}
  Giant: {scale: 2, weapon: Club, shield: small}
