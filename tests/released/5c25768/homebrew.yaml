weapons:
  Rapier: {based_on: Short Sword, attack: +M}
abilities:
  Counterblow:
    about: Once a round, an Endurance pip answers a melee miss with an attack.
    numbers: {pips: 1}
    rules:
      - on: attack_over
        if: attack.missed and weapon.melee and in_reach
        cost: {endurance: pips}
        limit: round
        use: me.fresh_endurance >= pips
        do: [attack]
changes:
  armor: {Light Flexible: {ddf: 2}}
characters:
  Fencer: {melee: Good, weapon: Rapier, abilities: [Counterblow]}
