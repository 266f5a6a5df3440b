# With no opponent of its own, this character tries each ability against the built-in panel.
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
compare: abilities
