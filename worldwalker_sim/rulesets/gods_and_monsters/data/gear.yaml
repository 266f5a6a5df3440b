# Gear from the 2007 rulebook. `range` is in yards and `actions` is the actions that a shot takes in close combat.
# `use` is close (hand to hand only), either (hand to hand, or thrown), thrown or shot.
weapons:
  Fists: {damage: d3}
  Brass Knuckles: {damage: d3}
  Knife: {damage: d3, use: either, range: 3}
  Dart: {damage: d3, use: thrown, range: 4}
  Club: {damage: d4}
  Metal Glove: {damage: d4}
  Dagger: {damage: d4, use: either, range: 3}
  Javelin: {damage: d4, use: thrown, range: 5}
  Sling: {damage: d4, use: shot, range: 10, hands: 2}
  Short Sword: {damage: d6}
  Rapier: {damage: d6}
  Mace: {damage: d6}
  Quarterstaff: {damage: d6, hands: 2}
  Hand Axe: {damage: d6, use: either, range: 3}
  Spear: {damage: d6, use: either, range: 6}
  Bow: {damage: d6, use: shot, range: 20, hands: 2}
  Longbow: {damage: d6, use: shot, range: 25, hands: 2}
  Crossbow: {damage: d6, use: shot, range: 15, actions: 2, hands: 2}
  Hand Gun: {damage: d6, use: shot, range: 8, actions: 4, hands: 2}
  Matchlock Pistol: {damage: d6, use: shot, range: 5, actions: 3, hands: 2}
  Wheel Lock Pistol: {damage: d6, use: shot, range: 5, actions: 2, hands: 2}
  Long Sword: {damage: d8}
  Scimitar: {damage: d8}
  War Hammer: {damage: d8}
  Heavy Crossbow: {damage: d8, use: shot, range: 25, actions: 3, hands: 2}
  Arquebus: {damage: d8, use: shot, range: 10, actions: 3, hands: 2}
  Wheel Lock: {damage: d8, use: shot, range: 10, actions: 2, hands: 2}
  Battleaxe: {damage: d10, hands: 2}
  Great Sword: {damage: 2d6, hands: 2}
armor:
  Cloth: {defense: 1}
  Leather: {defense: 2}
  Banded Leather: {defense: 3}
  Scale: {defense: 4}
  Chain: {defense: 5}
  Splint: {defense: 6}
  Plate: {defense: 7}
  Full Plate: {defense: 8}
  Ceremonial Plate: {defense: 9}
shields:
  Small Shield: {defense: 1, one_foe: true}
  Shield: {defense: 1}
  Large Shield: {defense: 2}
helmets:
  Helmet: {defense: 0}
  Full Helmet: {defense: 1, penalty: 1}
