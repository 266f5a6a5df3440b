# Two must keep a bridge for six rounds. Whoever is pushed off it falls into the ravine, and has to climb out.
# Try: worldwalker sweep bridge --vary objective.survive=2..10
title: The bridge
characters:
  Warden: {based_on: Watch Captain}
map: bridge
sides:
  Party: [Warden x2]
  Raiders: [Ogre, Orc x4]
objective: {survive: 6}
