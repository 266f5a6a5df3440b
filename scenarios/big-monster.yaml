# One monster, written out in full: size, a thick hide and a natural weapon. Try:
#   worldwalker encounter scenarios/big-monster.yaml
#   worldwalker sweep scenarios/big-monster.yaml --vary Wyrm.scale=0..5
title: The wyrm under the bridge

characters:
  Wyrm:
    species: dragon
    melee: Legendary
    evasion: Good
    fortitude: Epic     # or the party would keep it stunned
    willpower: Superb
    athletics: Legendary
    durability: Superhuman
    endurance: Superhuman
    sanity: Rock Solid
    scale: 4            # adds to DDF
    ddf: 1              # its hide
    weapon: {name: Jaws, effect_value: Superb, bonus_against: rigid, reach: 2, natural: yes}
    abilities: [Cleave, High Pain Tolerance]

sides:
  Party: [Armored Fighter, Unstoppable Berserker, Inspiring Priest, Sly Thief]
  Wyrm: [Wyrm]
