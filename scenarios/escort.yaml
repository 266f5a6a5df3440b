# Three guards must get a merchant along a road through the woods, past bandits who want only him.
# Try: worldwalker replay escort --grid
title: The escort
characters:
  Merchant: {npc: yes, evasion: Good, speed: Poor, weapon: Dagger}
  Escort: {based_on: Guard, melee: Great}
map: |
  ..o...~~..o..=2...o...
  .o..o.~~......=2..o...
  111.........2.........
  111..........2.......X
  ..o..~~..o...=2..o....
  o...~~~...o...o....o..
sides:
  Party: [Merchant, Escort x3]
  Bandits: [Bandit x3, Bandit Archer]
objective: {protect: Merchant, escape: yes}
