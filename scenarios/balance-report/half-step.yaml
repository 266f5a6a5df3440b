# What +M is worth: two equal fighters, one of whom gains +M or a whole level.
characters:
  Student: {melee: Good, evasion: Good, weapon: Sword, armor: Light Flexible, tactics: plain}
  Rival: {melee: Good, evasion: Good, weapon: Sword, armor: Light Flexible, tactics: plain}
sweep:
  - vary:
      rules.minor_modifier: [blank a die, reroll a die, half a level]
      Student.melee: [Good, Good +M, Great]
  - vary:
      rules.minor_modifier: [blank a die, reroll a die, half a level]
      Student.evasion: [Good, Good +M, Great]
