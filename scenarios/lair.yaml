# The party breaks into a lair to kill its boss. More goblins come in round 3, and wolves out of the tunnels in round 5.
# Try: worldwalker replay lair --grid
title: The lair
characters:
  Warden: {based_on: Guard, melee: Great}
map: |
  ###################
  #111#....o....=.22#
  #111+.........=222#
  #111+..__..~~...22#
  #####..__..~~.o...#
  #####.....=.......#
  ###########.###.###
sides:
  Party: [Warden x3, Bandit Archer]
  Goblins:
    - Goblin Boss
    - Goblin: {count: 6, arrives: [1, 1, 1, 3]}
    - Wolf: {count: 2, arrives: 5, at: [[11, 6], [15, 6]]}
objective: {defeat: Goblin Boss}
