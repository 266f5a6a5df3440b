# Partisans with grenades and an anti-tank rifle wait for an armored car.
#   worldwalker encounter terra-incognita-armored-car
ruleset: terra-incognita
title: The roadblock

characters:
  Partisan:
    ranged: Fair
    throwing: Fair
    weapon: Lee-Enfield
    grenades: 2
    cover: 1
  Tank Hunter:
    ranged: Good
    weapon: Boys Mk.I
    cover: 1
  Scout Car:
    based_on: Armored Car
    vehicle: {quality: Fair, size: Good, motion: fast}
    armor: {weight: heavy, metal: yes, rigid: yes}

sides:
  Partisans: [Tank Hunter, Partisan x2]
  Patrol: [Scout Car]

distance: 80
shot_difficulty: 1           # dusk
rules:
  taking_zero: no
