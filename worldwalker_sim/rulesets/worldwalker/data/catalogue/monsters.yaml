# What monsters can do. The rulebook has no monsters, so all of these are our own.
abilities:
  Breath:
    about: Breathes an aisle of fire, or of what is in the brackets, and must then wait before it can again.
    monstrous: yes
    choice: harm
    default: fire
    deals: choice
    numbers: {dice: 2d6, length: 6, difficulty: Great, recovery: 3}
    marks:
      out of breath: its next turn
    rules:
      - action: standard
        range: length
        if: not me.has(out_of_breath)
        use: allies_in_aisle(length) == 0 and (foes_in_aisle(length) > 1 or not in_reach or pace < 100)
        do:
          - mark: {name: out of breath, turns: recovery}
          - each:
              who: others
              aisle: length
              do:
                - contest: {by: foe, roll: evasion, against: difficulty, else: [damage: {dice: dice, area: yes}]}

  Flight:
    about: Flies over foes and pits. Melee cannot reach it, except from when it strikes hand to hand until its next turn.
    monstrous: yes
    caveat: It needs no room overhead, and ends each move over floor. Being stunned, toppled or held grounds it.
    marks:
      within reach: its turn starts
    rules:
      - {grants: flies, if: not (me.stunned or me.prone or me.grabbed)}
      - grants: untargetable
        if: not (foe.shoots or foe.casts or me.has(within_reach) or me.stunned or me.prone or me.grabbed or me.grabbing)
      - {on: attacking, if: not attack.ranged, quiet: yes, do: [mark: {name: within reach, quiet: yes}]}

  Immunity:
    about: Is unharmed by the kind of attack, combat effect or mark in the brackets.
    monstrous: yes
    choice: harm
    default: fire
    rules:
      - {on: damaged, if: attack.of(choice), do: [alter: no damage]}
      - {on: affected, if: effect.named(choice), do: [cancel]}
      - {on: marked, if: mark.tagged(choice), do: [cure: choice]}

  Poison:
    about: Whoever it wounds must resist with Fortitude, or is hindered and loses an Endurance pip on each of three turns.
    monstrous: yes
    choice: level
    default: Good
    numbers: {turns: 3}
    marks:
      poisoned:
        lasts: its next turn
        tags: [poison]
        makes: hindered
        stacks: no
        rules:
          - {on: turn_start, quiet: yes, do: [lose: endurance]}
    rules:
      - on: wounding
        if: wound.by_attack and foe.able and not attack.of(area)
        do:
          - contest: {roll: choice, against: fortitude, then: [mark: {name: poisoned, to: foe, turns: turns}]}

  Regeneration:
    about: One wound is a degree lighter as each of its turns begins, unless fire, or what is in the brackets, has just wounded it.
    monstrous: yes
    caveat: It does not get up again once it has dropped.
    choice: harm
    default: fire
    marks:
      unable to regenerate: its next turn
    rules:
      - {on: turn_start, if: me.healable and not me.has(unable_to_regenerate), do: [heal: {wound: any}]}
      - {on: hurt, if: attack.of(choice), quiet: yes, do: [mark: unable to regenerate]}

  Resistance:
    about: +3 DDF against the kind of attack in the brackets.
    monstrous: yes
    choice: harm
    default: fire
    numbers: {ddf: 3}
    rules:
      - {modifies: ddf, by: ddf, if: attack.of(choice)}

  Several Attacks:
    about: Attacks twice a turn, or as often as the brackets say. Each may be at another foe.
    monstrous: yes
    choice: number
    default: 2
    marks:
      attacks: encounter
    rules:
      - {on: turn_start, quiet: yes, do: [count: {name: attacks, to: 1, quiet: yes}]}
      - on: attack_made
        if: me.its_turn and attack.basic and me.count(attacks) < choice and not me.dazed and (in_reach or me.foes_within(1) > 0)
        do: [count: {name: attacks, quiet: yes}, extra_action]

  Swarm:
    about: A mass of small things. Blows do little to it and blasts much, no effect but Tire takes hold, and it gets under armor.
    monstrous: yes
    caveat: It fills one square, as anyone does.
    numbers: {ddf: 2}
    rules:
      - {modifies: ddf, by: ddf, if: not attack.of(area)}
      - {modifies: ddf, by: -ddf, if: attack.of(area)}
      - {modifies: foe_ddf, by: -(foe.armor_ddf / 2)}
      - {modifies: effect_value, by: -1, if: me.wound >= Serious}
      - {on: affected, if: not effect.named(tire), quiet: yes, do: [cancel]}

  Weakness:
    about: -3 DDF against the kind of attack in the brackets.
    monstrous: yes
    choice: harm
    default: fire
    numbers: {ddf: 3}
    rules:
      - {modifies: ddf, by: -ddf, if: attack.of(choice)}
