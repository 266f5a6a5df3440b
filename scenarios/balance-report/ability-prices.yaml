# The Hero tries each ability against an equal. Without the Rival it would face the built-in panel, which takes longer.
rehearse: no
characters:
  Hero:
    melee: Good
    ranged: Good
    evasion: Good
    fortitude: Good
    durability: Tough
    endurance: Fit
    weapon: Sword
    armor: Light Rigid
  Rival:
    melee: Good
    ranged: Good
    evasion: Good
    fortitude: Good
    durability: Tough
    endurance: Fit
    weapon: Sword
    armor: Light Rigid
compare: abilities
