# Abilities that avoid a blow, soften it or answer it.
abilities:
  Acrobatic Fighting Style:
    about: Dodges or dives with a move action, at -1 to its own attacks, and stands up for free.
    numbers: {penalty: 1}
    marks:
      off balance:
        lasts: its next turn
        rules:
          - {modifies: attack, by: -penalty}
    rules:
      - {grants: dive_as_move}
      - {on: dived, quiet: yes, do: [mark: off balance]}
      - {on: turn_start, if: me.prone and not me.helpless, do: [make: standing]}
      - action: move
        when: last
        defensive: yes
        if: not me.dodging
        use: (distance <= foe.reach + foe.squares) and not foe.stunned and not me.shield and pace_with(-penalty, 0) > pace / 3
        do: [make: dodging, mark: off balance]

  Anti-magic:
    about: A Hero Point shuts out magic until the end of its next turn, and a Fudge Point for the encounter.
    numbers: {cost: 1}
    marks:
      closed to magic: {lasts: its next turn, rules: [grants: spellproof]}
      sealed against magic: {lasts: encounter, rules: [grants: spellproof]}
    rules:
      - {on: bewitched, if: not me.spellproof, cost: {fudge: cost}, defensive: yes, priority: 1, do: [mark: sealed against magic]}
      - {on: bewitched, if: not me.spellproof, cost: {hero: cost}, defensive: yes, do: [mark: closed to magic]}

  Armor Expert:
    about: Armor has the penalties of the row above it in the table.
    numbers: {rows: 1}
    rules:
      - {modifies: armor_ease, by: rows}

  Arrow Cutting Shield:
    about: With an attuned weapon, a move action and a Hero Point stop all projectiles for a round, for allies close behind too.
    numbers: {cost: 1}
    marks:
      cutting arrows:
        lasts: its turn starts
        rules:
          - on: attacked
            of: team
            if: >-
              me.attuned and weapon.ranged and weapon.aimed and not attack.area and (not weapon.spell or rules.spells_are_projectiles)
              and ally.distance <= 2 and (attack.at_me or ally.foe_distance > distance) and not me.stunned
            quiet: yes
            do: [cancel]
    rules:
      - action: move
        when: last
        defensive: yes
        if: me.attuned
        cost: {hero: cost}
        use: foe.shoots and not foe.stunned
        do: [mark: cutting arrows]

  Crazy like a Fox:
    about: Lost Sanity penalises only its Social traits.
    rules:
      - {grants: ignore_sanity}

  Damaging Block:
    about: An Experience Point adds a free attack to a Block.
    numbers: {cost: 1}
    marks:
      met with a Block: encounter
    rules:
      # The answer waits until the attack is over, since a blocker whom it fells or stuns makes none.
      - {on: blocked, quiet: yes, do: [mark: {name: met with a Block, to: foe}]}
      - {on: attack_over, of: team, if: foe.has_my(met with a Block) and in_reach and not attack.answered, cost: {experience: cost}, priority: 1, do: [attack]}
      - {on: attack_over, of: team, if: foe.has_my(met with a Block), quiet: yes, do: [unmark: {name: met with a Block, from: foe}]}
      - {on: falling, quiet: yes, do: [unmark: {name: met with a Block, from: everyone}]}

  Danger Sense:
    about: Rerolls a poor Initiative, and a Hero Point spares it from surprise.
    numbers: {cost: 1}
    rules:
      - {on: after_roll, if: roll.of(initiative) and roll.rerollable, use: roll.dice < 0, do: [reroll]}
      - {on: surprised, cost: {hero: cost}, do: [cancel]}

  Defensive Strike:
    about: An Experience Point with an attack gives +2 Evasion against that foe until the end of its next turn.
    numbers: {cost: 1, bonus: 2}
    keep: {experience: 2}
    marks:
      kept at bay: its next turn
    rules:
      - {modifies: evasion, by: bonus, if: foe.has_my(kept at bay)}
      - on: attacking
        if: not foe.has_my(kept at bay) and attack.first
        defensive: yes
        cost: {experience: cost}
        use: not foe.stunned
        do: [mark: {name: kept at bay, to: foe}]

  Deflection:
    about: Can Block ranged attacks, and for an Experience or Hero Point does so for free.
    numbers: {cost: 1}
    rules:
      - {grants: block_missiles}
      - on: threatened
        if: weapon.ranged and attack.blockable
        cost: {experience or hero: cost}
        use: attack.block_chance * attack.stakes >= 500
        do: [block]

  Expert Parry:
    about: With one kind of weapon, Blocks as a move action, or for free with an Experience or Hero Point.
    choice: weapon
    numbers: {cost: 1}
    rules:
      - {grants: block_as_move, if: weapon.kind(choice)}
      - on: threatened
        if: attack.blockable and me.wields(choice)
        cost: {experience or hero: cost}
        use: attack.block_chance * attack.stakes >= 700
        do: [block]

  Ground Fighter:
    about: No penalty for being prone, and crawls at full speed.
    rules:
      - {grants: ignore_prone}

  Heroic Recovery:
    about: A Hero Point cancels one combat effect other than Damage.
    numbers: {cost: 1}
    rules:
      - on: affected
        if: not effect.cancelled
        defensive: yes
        cost: {hero: cost}
        use: >-
          effect.named(knock out) and effect.tier >= 2 or effect.named(disarm) and effect.tier >= 2
          or effect.named(tire) and me.endurance <= 1
        do: [cancel]

  Heroic Survival:
    about: A Hero Point makes a wound one degree lighter.
    numbers: {cost: 1, steps: 1}
    rules:
      - on: wounded
        if: wound.severity > 0
        defensive: yes
        cost: {hero: cost}
        use: wound.box >= Serious and wound.box_after(steps) < min(wound.box, Incapacitated)
        do: [soften: steps]

  High Pain Tolerance:
    about: Each wound's penalty is that of the next lighter wound.
    numbers: {levels: 1}
    rules:
      - {modifies: pain_tolerance, by: levels}

  Iron Skin:
    about: +1 DDF.
    numbers: {bonus: 1}
    rules:
      - {modifies: ddf, by: bonus}

  Master of Concealment:
    about: The concealment or cover that it takes hides it one level better.
    numbers: {levels: 1}
    rules:
      - {modifies: concealment_degree, by: levels}

  Play Possum:
    about: When wounded, an Experience Point makes foes take it for dead until its next turn.
    caveat: It always gets up again on its next turn, and feigns death only while an ally stands.
    numbers: {cost: 1}
    marks:
      feigning death:
        lasts: its turn starts
        rules:
          - {grants: untargetable}
          - {on: attacking, quiet: yes, do: [unmark: feigning death]}
          - {on: falling, of: ally, if: me.allies_standing == 0, quiet: yes, do: [unmark: feigning death]}
    rules:
      - on: hurt
        if: me.able and me.allies_standing > 0 and not me.has(feigning death)
        cost: {experience: cost}
        # A foe who can turn on an ally loses nothing by it.
        use: pace_elsewhere == 0
        do: [mark: feigning death]

  Roll with the Blow:
    about: Each Endurance pip makes an attack's wound one degree lighter.
    numbers: {cost: 1}
    rules:
      # First as many pips as keep it standing, then any that cost no penalty.
      - on: wounded
        if: wound.by_attack and wound.box >= Incapacitated and not me.helpless
        defensive: yes
        cost: {endurance: cost * wound.steps_to_stand}
        use: me.endurance > cost * wound.steps_to_stand
        priority: 1
        do: [soften: wound.steps_to_stand]
      - on: wounded
        if: wound.by_attack and wound.severity > 0 and wound.box >= Light and not me.helpless
        defensive: yes
        cost: {endurance: "cost * max(min(wound.severity - 1, me.fresh_endurance / cost), 1)"}
        use: wound.box >= Serious and (me.fresh_endurance >= cost or wound.box >= Critical and me.endurance > cost + 2)
        do: [soften: "max(paid / cost, 1)"]

  Shield Expert:
    about: One free Block a round with a shield, and more for an Experience or Hero Point each.
    numbers: {cost: 1}
    rules:
      - on: threatened
        if: me.shield and me.blocks and not attack.ignores_shields and attack.blockable
        limit: round
        do: [block]
      - on: threatened
        if: me.shield and not attack.ignores_shields and attack.blockable
        cost: {experience or hero: cost}
        use: attack.block_chance * attack.stakes >= 700
        do: [block]

  Solipsism:
    about: A Fudge Point makes one foe's weapon, or every missile of its kind, unable to touch it until the end of its next turn.
    caveat: It disbelieves only in weapons and missiles, one sort at a time.
    numbers: {cost: 1}
    marks:
      disbelieved: encounter
      disbelieving:
        lasts: its next turn
        rules:
          - on: attacked
            if: attack.weapon_sort == me.count(disbelieved) and (weapon.ranged or foe.is_other)
            quiet: yes
            do: [cancel]
    rules:
      - action: free
        when: last
        defensive: yes
        if: foe.weapon_sort > 0 and me.count(disbelieving) <= 1
        cost: {fudge: cost}
        use: foe.pace > 150 and not foe.stunned and distance <= foe.reach + foe.squares
        do: [unmark: disbelieving, mark: {name: disbelieving, about: foe}, count: {name: disbelieved, to: foe.weapon_sort, quiet: yes}]

  Timely Intervention:
    about: A Hero Point interrupts an attack on it or an ally with an attack of its own.
    numbers: {cost: 1}
    keep: {hero: 1}
    rules:
      - {on: attacked, of: team, if: in_reach and not attack.cancelled and not attack.answered and attack.first, cost: {hero: cost}, do: [attack]}

  "'Tis but a Scratch":
    about: A Fudge Point turns an attack's wound into a Scratch.
    numbers: {cost: 1}
    rules:
      - on: wounded
        if: wound.by_attack and wound.severity > Scratch
        defensive: yes
        cost: {fudge: cost}
        use: wound.box >= Critical or wound.box >= Serious and me.fudge_points > cost
        priority: 2
        do: [soften: wound.severity - Scratch]

  Uncanny Dodge:
    about: An Experience or Hero Point turns a hit's Damage into a push of one square.
    numbers: {cost: 1}
    keep: {experience: 9, hero: 9}
    rules:
      - on: damaged
        if: attack.earns_points
        defensive: yes
        cost: {experience or hero: cost}
        use: attack.stakes >= 20
        do: [alter: damage becomes scoot]
