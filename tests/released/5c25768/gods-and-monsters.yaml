ruleset: gods-and-monsters
characters:
  Brenna: {attack: 3, defense: 4, damage: d8+1, survival: 9, fortitude: 9}
  Orc: {attack: 2, defense: 3, damage: d8, survival: 8}
max_rounds: 60
