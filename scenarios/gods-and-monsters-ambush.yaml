# Orcs and goblin slingers fall on a party by the road. Try: worldwalker encounter gods-and-monsters-ambush
ruleset: gods-and-monsters
title: Ambush at the ford
characters:
  Brenna: {based_on: Sellsword, mojo: 4, surprise: roll}
  Wick: {based_on: Poacher, mojo: 2, surprise: aware}
  Odo: {based_on: Pilgrim, mojo: 2, surprise: roll, drawn: no}
  Slinger: {based_on: Goblin, weapon: Sling, sidearm: Knife, cover: strong, high_ground: attack}
sides:
  Party: [Brenna, Wick, Odo]
  Ambushers: [Orc x4, Slinger x3]
distance: 25   # yards
