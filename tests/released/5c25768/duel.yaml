characters:
  Hasty: {melee: Good, weapon: Mace, armor: Medium Rigid, tactics: plain}
  Patient: {based_on: Hasty}
max_rounds: 60
