# Two finished stat blocks. Try: worldwalker duel gods-and-monsters-duel --exact
ruleset: gods-and-monsters
title: A town guard against a bugbear
characters:
  Guard:
    attack: 3
    defense: 5
    damage: d8+2
    survival: 8
    verve: 9
    fortitude: 9
    endurance: 14
  Bugbear:
    attack: 3
    defense: 3
    damage: d10+1
    survival: 16
    fortitude: 7
    endurance: 14
claims:
  - Guard beats Bugbear 45-65%
