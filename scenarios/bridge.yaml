# Two must keep a bridge for six rounds. Whoever is pushed off it falls into the ravine, and has to climb out.
# Try: worldwalker sweep bridge --vary objective.survive=2..10
title: The bridge
map: bridge
sides:
  Party: [Armored Fighter, Unstoppable Berserker]
  Raiders: [Ogre, Orc x3, Goblin Archer x2]
objective: {survive: 6}
