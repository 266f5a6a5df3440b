# Each melee weapon against a Sword. The report puts both fighters in each armor in turn.
characters:
  Challenger: {melee: Good, evasion: Good, durability: Tough, weapon: Sword, tactics: plain}
  Swordsman: {melee: Good, evasion: Good, durability: Tough, weapon: Sword, tactics: plain}
sweep:
  Challenger.weapon:
    [Battleaxe, Club, Dagger/Knife, Flail, Glaive, Great Axe, Great Sword, Halberd, Hammer, Handaxe, Long Spear, Mace,
     Pick, Short Sword, Spear, Staff, Sword, Unarmed]
compare: {what: shields}
