# Many weak foes, who surround their targets and run when they are hurt. Try:
#   worldwalker encounter scenarios/mob.yaml
#   worldwalker sweep scenarios/mob.yaml --vary Rioter.count=8,12,16,20
title: The angry mob

characters:
  Rioter:
    melee: Fair
    weapon: Club
    tactics: {based_on: plain, flee_at: Serious}

sides:
  Party: [Armored Fighter, Unstoppable Berserker, Spear-Wielding Monk]
  Mob: [Rioter x14]
