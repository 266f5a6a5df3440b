# A mirror match for `solve`. The report solves it unarmored and in Heavy Rigid armor.
characters:
  Thinker: {melee: Good, weapon: Mace, tactics: plain}
  Basher: {melee: Good, weapon: Mace, tactics: plain}
