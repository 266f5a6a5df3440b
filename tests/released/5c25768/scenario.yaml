format: 1
title: The toll bridge
include: [homebrew.yaml]
roster: party.csv
characters:
  Guard: {melee: Great, weapon: Great Axe}
  Sergeant: {based_on: Fencer, start: {wounds: [Scratch]}, tactics: {target: Isolde, flee_at: Serious}}
sides:
  Party: [Brannoc, Isolde]
  Tollmen: [Sergeant, Guard, Goblin x2]
distance: 5
rules: {repeat_stuns: no}
claims: [Party wins at least 5%]
