# Three adventurers meet the dead in a pillared hall. The page that `worldwalker serve` opens starts with this fight.
title: The old hall

characters:
  Brannoc:
    melee: Great
    fortitude: Good
    durability: Tough
    weapon: Sword
    armor: Medium Flexible
    shield: Light
    abilities: [Power Attack]
  Isolde:
    ranged: Great
    evasion: Good
    weapon: Longbow
    spare_weapons: [Short Sword]
    armor: Light Flexible
  Corvin:
    melee: Good
    evasion: Good
    weapon: Mace
    armor: Light Rigid

sides:
  Party: [Brannoc, Isolde, Corvin]
  Foes: [Skeleton x5, Zombie]

map: hall
