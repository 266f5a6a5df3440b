# What we would like to hold, after the audit of the book's rules, and what `tune` may change to get it.
claims:
  - no shield is worth more than 30 points
  - Longbow is worth at most 15 points
  - Javelin is worth at most 15 points
tune:
  target: claims
  vary:
    changes.shields.Light.block: [+M, 0]
    changes.shields.Heavy.block: [+1, 0, -M]
    changes.weapons.Longbow.effect_value: [Fair, Good]
    changes.weapons.Javelin.effect_value: [Mediocre, Fair]
