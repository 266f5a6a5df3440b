# Two equals in the heaviest armor. A mace barely dents it, so one of them spends Effect Points on Tire. Try:
#   worldwalker duel scenarios/wear-them-down.yaml --exact
#   worldwalker compare strategies scenarios/wear-them-down.yaml --for Patient
#   worldwalker solve scenarios/wear-them-down.yaml --for Patient
title: Wear them down

characters:
  Hasty:
    melee: Good
    weapon: Mace
    armor: Heavy Rigid
    tactics: plain
  Patient:
    based_on: Hasty
    tactics: {based_on: plain, effects: tire}

sides:
  Patient: [Patient]
  Hasty: [Hasty]
