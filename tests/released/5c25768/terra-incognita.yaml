ruleset: terra-incognita
characters:
  Explorer: {ranged: Good, weapon: Webley, backup: Saber, armor: Leather, start: {wounds: [Scratch]}}
  Thug: {melee: Good, weapon: {size: large, sharp: yes}}
distance: 30
rules: {taking_zero: no, wound_track: 3/1/2/2/1}
