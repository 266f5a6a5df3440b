# The party must cross open ground under fire from behind a wall. Try:
#   worldwalker encounter scenarios/archers-behind-cover.yaml
#   worldwalker sweep scenarios/archers-behind-cover.yaml --vary distance=10,20,30,40 --vary Archer.cover=none,Fair
title: Archers behind cover

characters:
  Archer:
    based_on: Bandit Archer
    cover: Mediocre     # +2 DDF, and some attacks simply miss, for as long as it stays put

sides:
  Party: [Armored Fighter, Spear-Wielding Monk, Sly Thief, Apprentice Wizard]
  Bandits: [Archer x4, Bandit Chief]

distance: 24
