# The rulebook's six sample characters. The report also replays some pairings under every alternative ruling.
title: The six sample characters
rehearse: no
characters:
  Apprentice Wizard: {based_on: Apprentice Wizard}
  Armored Fighter: {based_on: Armored Fighter}
  Inspiring Priest: {based_on: Inspiring Priest}
  Sly Thief: {based_on: Sly Thief}
  Spear-Wielding Monk: {based_on: Spear-Wielding Monk}
  Unstoppable Berserker: {based_on: Unstoppable Berserker}
distance: 6
tournament: [Apprentice Wizard, Armored Fighter, Inspiring Priest, Sly Thief, Spear-Wielding Monk, Unstoppable Berserker]
