# Goblins spring from the bushes. Each traveller rolls Perception against their Stealth. Try:
#   worldwalker encounter scenarios/ambush.yaml
#   worldwalker encounter scenarios/ambush.yaml --set surprise_roll=no      (nobody sees it coming)
#   worldwalker sweep scenarios/ambush.yaml --vary Goblin.count=2..8
title: Ambush on the forest road

sides:
  Party: [Armored Fighter, Sly Thief, Inspiring Priest, Apprentice Wizard]
  Goblins: [Goblin x5, Goblin Archer x2]

distance: 1      # surprise gives one action, so only ambushers who start within reach get to strike
surprised: Party
surprise_roll: yes
