# Two fighters and an archer hold a doorway against six orcs, who run once half of them are down.
# Try: worldwalker sweep doorway --vary Party.tactics.stance=hold,advance
title: The doorway
characters:
  Sergeant: {based_on: Bandit Chief, armor: Medium Rigid, shield: Heavy}
map: |
  ###############
  #...#.........#
  #11.#.....222.#
  #1........222.X
  #11.#.....222.#
  #...#.........#
  ###############
sides:
  Party: [Armored Fighter, Sergeant, Bandit Archer]
  Orcs: [Orc x6]
morale: {Orcs: half down}
