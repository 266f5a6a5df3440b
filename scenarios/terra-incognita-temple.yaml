# An expedition is rushed by cultists.
#   worldwalker encounter terra-incognita-temple
#   worldwalker tune terra-incognita-temple --vary Cultist.count=1..12 --target 20% --measure any_dead
ruleset: terra-incognita
title: The temple steps

weapons:
  Ceremonial Axe: {size: two-handed, sharp: yes}
  Coach Gun: {gun: shotgun, load: buckshot, shots: 2, loading: loose}

characters:
  Professor:
    melee: Mediocre
    ranged: Fair
    weapon: Webley
    fudge_points: 2
  Captain:
    melee: Great
    weapon: Saber
    armor: Leather
    fudge_points: 1
  Guide:
    ranged: Good
    vigor: Good
    weapon: Coach Gun
    backup: Knife
    start: {wounds: [Hurt]}
  High Priest:
    melee: Good
    strength: Good
    weapon: Ceremonial Axe
    fudge_points: 1

sides:
  Expedition: [Professor, Captain, Guide]
  Cult: [High Priest, Cultist x5]

distance: 20
