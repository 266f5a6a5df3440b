# The party breaks into a lair to kill its chief. More goblins come out of the tunnels in rounds 3 and 5.
# Try: worldwalker tune lair --vary Goblin.count --target 80%
title: The lair
characters:
  Chief: {based_on: Bandit Chief}
map: |
  ###################
  #111#....o....=.22#
  #111+.........=222#
  #111#..__..~~...22#
  #####..__..~~.o...#
  #####.....=.......#
  ###########.###.###
sides:
  Party: [Armored Fighter, Sly Thief, Apprentice Wizard]
  Goblins:
    - Chief
    - Goblin Archer x2
    - Goblin x2
    - Goblin: {count: 3, arrives: 3}
    - Wolf: {count: 2, arrives: 5, at: [[11, 6], [15, 6]]}
objective: {defeat: Chief}
