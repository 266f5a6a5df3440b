# The rules print no characters. These are this project's own inventions.
Thug: {melee: Fair, weapon: Club}
Cultist: {melee: Good, weapon: Knife}
Swashbuckler: {melee: Great, dodge: Good, weapon: Saber, armor: Leather}
Strongman: {melee: Fair, strength: Great, vigor: Great, weapon: Brass Knuckles}
Gunslinger: {ranged: Great, weapon: Webley No.2 Mk.I, backup: Knife}
Rifleman: {ranged: Fair, weapon: Lee-Enfield No.4, backup: Spear, armor: Steel Helmet}
Stormtrooper: {ranged: Fair, weapon: MP40, backup: Knife, armor: [Flak Vest, Steel Helmet], grenades: 1, throwing: Fair}
Big Game Hunter: {ranged: Great, vigor: Good, weapon: Mauser K98k, backup: Rifle Butt}
Armored Car:
  vehicle: {quality: Good, size: Great}
  scale: 3
  ranged: Fair
  weapon: Vickers Mk.I
  armor: {weight: medium, metal: true, rigid: true}
