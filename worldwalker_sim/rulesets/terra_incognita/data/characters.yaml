# The rules print no characters. These are this project's own inventions.
Thug: {melee: Fair, weapon: Club, tags: [outlaw]}
Cultist: {melee: Good, weapon: Knife, tags: [cult]}
Swashbuckler: {melee: Great, dodge: Good, weapon: Saber, armor: Leather, tags: [adventurer]}
Strongman: {melee: Fair, strength: Great, vigor: Great, weapon: Brass Knuckles, tags: [adventurer]}
Gunslinger: {ranged: Great, weapon: Webley No.2 Mk.I, backup: Knife, tags: [outlaw, shooter]}
Rifleman: {ranged: Fair, weapon: Lee-Enfield No.4, backup: Spear, armor: Steel Helmet, tags: [soldier, shooter]}
Stormtrooper: {ranged: Fair, weapon: MP40, backup: Knife, armor: [Flak Vest, Steel Helmet], grenades: 1, throwing: Fair, tags: [soldier, shooter]}
Big Game Hunter: {ranged: Great, vigor: Good, weapon: Mauser K98k, backup: Rifle Butt, tags: [adventurer, shooter]}
Armored Car:
  tags: [soldier, vehicle]
  vehicle: {quality: Good, size: Great}
  scale: 3
  ranged: Fair
  weapon: Vickers Mk.I
  armor: {weight: medium, metal: true, rigid: true}
