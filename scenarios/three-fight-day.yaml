# Wounds, Endurance and points carry over from each fight to the next. Try:
#   worldwalker encounter scenarios/three-fight-day.yaml
#   worldwalker encounter scenarios/three-fight-day.yaml --set "day.3.rest=8 hours"
title: The road to the barrow

sides:
  Party: [Armored Fighter, Inspiring Priest, Sly Thief, Spear-Wielding Monk]

day:
  - name: Wolves on the moor
    foes: [Wolf x4]
    distance: 10
  - name: The barrow door
    rest: 1 hour        # before this fight
    foes: [Skeleton x5]
  - name: The ogre's den
    rest: 10 minutes
    foes: [Ogre, Orc x2]
    distance: 4
