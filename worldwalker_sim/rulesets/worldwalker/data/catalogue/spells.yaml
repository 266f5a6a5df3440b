# Magical abilities. A trait in brackets, as in Smite the Infidel (White Magic), replaces Magic Attack.
abilities:
  Dread Force of the Many-Angled Ones:
    about: A blast down an aisle, of 2d6 or 1d6 with no DDF, that costs a Fudge Point, two pips and 1d4 to the caster.
    needs: staff
    magic: yes
    numbers: {cost: 1, failed: 2d6, evaded: 1d6, backlash: 1d4, length: 20}
    rules:
      - action: standard
        when: first
        range: length
        cost: {fudge: cost, endurance: 1, sanity: 1}
        # The backlash is too dear against one weak foe, and so is putting away a wand for less than a crowd.
        use: >-
          allies_in_aisle(length) == 0 and me.wound < Critical and me.sanity > 1 and me.endurance > 1
          and (me.foes > 1 or me.pace < 350 and foe.pace * 2 > me.pace) and (not me.casts_better or foe.allies_within(1) > 2)
        priority: 3
        do:
          - each:
              who: others
              aisle: length
              do:
                - contest:
                    by: foe
                    roll: evasion
                    against: Superb
                    then: [damage: {dice: evaded, ddf: none, area: yes}]
                    else: [damage: {dice: failed, ddf: none, area: yes}, push: 1 - margin]
          - damage: {dice: backlash, to: me, ddf: none}
          - push: {squares: 1, to: me, from: foe}

  Elemental Missile:
    about: A bolt from a wand, at Good Effect Value and range 10/20/30.
    needs: wand
    magic: yes
    choice: trait
    default: magic
    numbers: {value: Good}
    rules:
      - action: standard
        use: spell_pace >= pace or not in_reach
        do: [attack: {spell: {effect_value: value, range: 10/20/30, trait: choice}}]

  Evil Eye:
    about: A gaze against Willpower costs the foe a Sanity pip and hides the caster from it for a turn or more. Once it has been seen, a foe must be tricked into meeting it.
    caveat: Being invisible counts as Great concealment. Nobody carries a mirror.
    magic: yes
    choice: trait
    default: magic
    numbers: {pips: 1, squares: 10, hidden: Great}
    marks:
      known for the Evil Eye: encounter
      tricked into looking: my turn starts
      blind to the caster:
        lasts: its next turn
        tags: [mind, illusion]
        rules:
          - {modifies: foe_concealment, by: hidden, if: foe.is_other}
    rules:
      - action: move
        range: squares
        quiet: yes
        if: >-
          rules.gaze_avoided and me.has(known for the Evil Eye) and turn.move > 0 and turn.standard > 0
          and not foe.has_my(blind to the caster) and not foe.has_my(tricked into looking) and not foe.helpless
        use: >-
          me.level(choice) - me.penalty > foe.willpower - foe.penalty and not foe.stunned and (foe.sanity <= pips
          or foe.pace > me.pace and (not foe.casts or me.pace < 150)
          or me.foes == 1 and me.pace < 250 and not foe.casts and me.level(choice) > foe.willpower + 1)
        priority: 2
        do:
          - contest: {roll: deception, against: insight, then: [mark: {name: tricked into looking, to: foe}]}
      - action: standard
        range: squares
        if: >-
          not foe.has_my(blind to the caster) and not foe.helpless
          and (not rules.gaze_avoided or not me.has(known for the Evil Eye) or foe.has_my(tricked into looking))
        use: >-
          me.level(choice) - me.penalty > foe.willpower - foe.penalty and not foe.stunned and (foe.sanity <= pips
          or foe.pace > me.pace and (not foe.casts or me.pace < 150)
          or me.foes == 1 and me.pace < 250 and not foe.casts and me.level(choice) > foe.willpower + 1)
        priority: 1
        do:
          - mark: {name: known for the Evil Eye, quiet: yes}
          - contest:
              roll: choice
              against: willpower
              then: [lose: {pool: sanity, amount: pips, to: foe}, mark: {name: blind to the caster, to: foe, turns: 1 + margin}]

  Four Elements Blast:
    about: Once a day, a burst of radius 3 that deals 1d12 and stuns, or 1d8 and dazes those who evade.
    needs: bag
    magic: yes
    numbers: {failed: 1d12, evaded: 1d8, burst: 3, squares: 10}
    rules:
      - action: standard
        when: first
        target: any foe
        range: squares
        limit: day
        use: foe.foes_within(burst) == 0 and (foe.allies_within(burst) > 0 or encounters_left == 0)
        priority: 3
        do:
          - each:
              who: everyone
              around: foe
              within: burst
              do:
                - contest:
                    by: foe
                    roll: evasion
                    against: Superb
                    then: [damage: {dice: evaded, area: yes}, make: {state: dazed, to: foe}]
                    else: [damage: {dice: failed, area: yes}, make: {state: stunned, to: foe}, push: {from: centre}]

  Freeze Ray:
    about: A ray from a wand that deals 1d4 and holds the foe fast, at -1 to attack and Evasion, for a turn.
    deals: cold
    needs: wand
    magic: yes
    choice: trait
    default: magic
    numbers: {dice: 1d4, penalty: 1}
    marks:
      frozen:
        lasts: its next turn
        stacks: no
        rules:
          - {grants: cannot_move}
          - {modifies: attack, by: -penalty}
          - {modifies: evasion, by: -penalty}
    rules:
      - action: standard
        use: spell_pace >= me.pace or distance > foe.reach and (not in_reach and not me.casts_better or distance <= foe.reach + foe.squares and me.allies > 0)
        priority: 1
        do:
          - attack: {spell: {damage: dice, range: 5/10/15, trait: choice}, then: [mark: {name: frozen, to: foe}]}
      # Before walking up to a foe who could otherwise be kept at a distance.
      - action: standard
        when: first
        use: distance > foe.reach and distance <= 10 and not foe.casts and spell_pace > 0 and 2 * spell_pace >= me.pace
        do:
          - attack: {spell: {damage: dice, range: 5/10/15, trait: choice}, then: [mark: {name: frozen, to: foe}]}

  Mind Trick:
    about: Willpower against Willpower dazes a foe within ten squares until the end of the caster's next turn.
    magic: yes
    numbers: {squares: 10}
    marks:
      befuddled:
        lasts: my next turn
        tags: [mind]
        makes: dazed
    rules:
      - action: standard
        range: squares
        use: not in_reach and not me.casts_better and me.willpower >= foe.willpower and not foe.has(befuddled)
        priority: -1
        do:
          - contest: {roll: willpower, against: willpower, then: [mark: {name: befuddled, to: foe}]}

  Mystic Missile:
    about: A bolt from a wand, at Good Effect Value and range 10/20/30.
    needs: wand
    magic: yes
    choice: trait
    default: magic
    numbers: {value: Good}
    rules:
      - action: standard
        use: spell_pace >= pace or not in_reach
        do: [attack: {spell: {effect_value: value, range: 10/20/30, trait: choice}}]

  Mystic Shield:
    about: A barrier of +2 DDF that also stops the damage of Mystic Missiles, kept up with a minor action.
    needs: bracer
    magic: yes
    numbers: {bonus: 2}
    marks:
      behind a Mystic Shield:
        lasts: upkeep
        rules:
          - {modifies: ddf, by: bonus}
          - {on: hit, if: weapon.kind(mystic missile) and not me.spellproof, quiet: yes, do: [alter: no damage]}
    rules:
      - {action: move, if: not me.has(behind a Mystic Shield), use: turn.short_by == 0, priority: 1, do: [mark: behind a Mystic Shield]}

  Prick the Guilty Conscience:
    about: Foes within three squares who fail against its magic cannot harm it for a turn; each use is 1 easier to resist.
    caveat: A guilty foe is kept only from aiming at the caster, who can still be caught in its bursts.
    needs: holy symbol
    magic: yes
    choice: trait
    default: magic
    numbers: {burst: 3, penalty: 1}
    marks:
      sermons: encounter
      guilty:
        lasts: its next turn
        tags: [mind, emotion, guilt]
        rules:
          - {grants: cannot_attack, if: foe.is_other}
          - on: attacked
            if: foe.hostile
            quiet: yes
            do:
              - if: {test: not foe.is_other, then: [mark: {name: uneasy, about: other}]}
              - unmark: guilty
      uneasy:
        lasts: its next turn
        tags: [mind, emotion]
        rules:
          - {modifies: attack, by: -penalty, if: foe.is_other}
          - {on: attacked, if: foe.is_other, quiet: yes, do: [unmark: uneasy]}
    rules:
      - action: standard
        range: burst
        hostile: no
        # Foes who cannot harm it turn on its allies, so it pays only to gain time while they are out of reach.
        use: me.allies > 0 and pace_elsewhere == 0 and me.foes_within(burst) > 1 and me.count(sermons) < 2
        priority: 1
        do:
          - each:
              who: foes
              within: burst
              do:
                - contest: {roll: choice, against: willpower, their_bonus: me.count(sermons), then: [mark: {name: guilty, to: foe}]}
          - count: {name: sermons, quiet: yes}

  Sanctuary:
    about: Wards it or an ally, so that a foe must win a contest of Willpower to attack, and then at -1.
    needs: holy symbol
    magic: yes
    choice: trait
    default: magic
    caveat: A foe who fails the roll turns a weapon, an attack spell or a manoeuvre on another target, but loses any other power. Area attacks need no roll.
    numbers: {penalty: 1}
    marks:
      warded:
        lasts: upkeep
        rules:
          - {on: attacking, quiet: yes, do: [unmark: warded]}
    rules:
      - action: standard
        target: ally
        if: not ally.has_my(warded) and not ally.spellproof
        use: not ally.has(warded) and ally.wound >= Serious and ally.foes_within(1) > 1 and me.pace < 150 and not in_reach
        do: [mark: {name: warded, to: ally}]
      - action: standard
        if: not me.has_my(warded)
        # Foes who are turned away take another target, so it pays only where they have none.
        use: not me.has(warded) and me.allies > 0 and me.wound >= Serious and me.foes_within(1) > 1 and pace_elsewhere == 0
        do: [mark: warded]
      - on: attacked
        of: team
        if: ally.has_my(warded) and foe.hostile and not attack.area and not attack.cancelled and not foe.spellproof and not ally.spellproof
        quiet: yes
        do:
          - contest: {by: foe, roll: willpower, against: choice, then: [bonus: -penalty], else: [turn_away]}
      - {on: attacking, if: me.has_my(warded), quiet: yes, do: [unmark: {name: warded, from: everyone}]}

  Smite the Infidel:
    about: An attack on Willpower within ten squares, at Fair Effect Value, or Great against the undead.
    deals: holy
    needs: holy symbol
    magic: yes
    choice: trait
    default: magic
    numbers: {value: Fair, steps: 2, squares: 10}
    rules:
      - {modifies: effect_value, by: steps, if: weapon.kind(this) and foe.kind(undead)}
      - action: standard
        use: spell_pace >= pace or not in_reach or foe.kind(undead)
        do: [attack: {spell: {effect_value: value, range: squares, trait: choice, against: willpower}}]

  Social Invisibility:
    about: Foes who fail against its Deception forget it until it attacks, for an Endurance pip and a minor action each turn.
    caveat: Foes roll once, when it is cast.
    magic: yes
    numbers: {cost: 1}
    marks:
      unnoticed:
        lasts: upkeep
        rules:
          - {on: turn_start, quiet: yes, do: [lose: {pool: endurance, amount: cost}]}
          - {on: attack_made, quiet: yes, do: [unmark: unnoticed]}
      forgetful:
        lasts: encounter
        tags: [mind, illusion]
        rules:
          - {grants: [unaware, cannot_attack], if: foe.is_other and foe.has(unnoticed) and not held_by_foe and not holding_foe}
    rules:
      - action: standard
        hostile: no
        if: not me.has(unnoticed)
        cost: {endurance: cost}
        use: me.fresh_endurance >= 2 * cost and me.deception - me.penalty >= foe.willpower + 2 and turn.short_by <= me.squares and foe.evasion > me.melee
        do:
          - unmark: {name: forgetful, from: everyone}
          - mark: unnoticed
          - each:
              who: foes
              do:
                - contest: {by: foe, roll: willpower, against: deception, else: [mark: {name: forgetful, to: foe}]}

  Soul Theft:
    about: When a foe that it has chosen dies, its own worst wound eases and it loses a Sanity pip.
    caveat: Foes seldom die in a fight, unless the house rule incapacitated_is_dead is on. Its talisman takes no hand.
    needs: talisman
    magic: yes
    numbers: {cost: 1}
    marks:
      claimed: encounter
    rules:
      - action: minor
        range: 1000
        if: not foe.has_my(claimed)
        use: me.wound >= Light and me.fresh_sanity >= cost
        do: [unmark: {name: claimed, from: everyone}, mark: {name: claimed, to: foe}]
      - on: dying
        of: foe
        if: foe.has_my(claimed)
        priority: -1
        do: [heal, lose: {pool: sanity, amount: cost}, unmark: {name: claimed, from: foe}]
      - on: falling
        of: foe
        if: rules.incapacitated_is_dead and foe.has_my(claimed) and foe.wound >= Incapacitated
        do: [heal, lose: {pool: sanity, amount: cost}, unmark: {name: claimed, from: foe}]

  Turn Undead:
    about: Undead within three squares who fail against its magic take 1d4 past armor and flee; each try makes them 1 harder.
    deals: holy
    needs: holy symbol
    magic: yes
    choice: trait
    default: magic
    numbers: {dice: 1d4, burst: 3}
    marks:
      hardened: day
      turned: {lasts: its next turn, tags: [mind], rules: [grants: fleeing]}
    rules:
      - action: standard
        target: any foe
        range: burst
        if: foe.kind(undead)
        use: not foe.has(turned) and me.foes_within(burst) > 1 and me.level(choice) >= foe.willpower + foe.count(hardened)
        priority: 2
        do:
          - each:
              who: others
              within: burst
              test: foe.kind(undead)
              do:
                - contest:
                    roll: choice
                    against: willpower
                    their_bonus: foe.count(hardened)
                    then: [damage: {dice: dice, ddf: no armor}, mark: {name: turned, to: foe, turns: 1 + margin}]
                - count: {name: hardened, of: foe, quiet: yes}

  Unwholesome Utterance:
    about: Everyone else who fails against its Alien Magic loses a Sanity pip and 1 Willpower; from the second use, something may come for the speaker.
    caveat: A visit takes the speaker out of that fight, as if it had fled, and does it no harm.
    magic: yes
    numbers: {pips: 1, penalty: 1}
    marks:
      secrets: day
      unnerved:
        lasts: my next turn
        rules:
          - {modifies: willpower, by: -penalty}
    rules:
      - action: standard
        aimed: no
        use: >-
          me.allies == 0 and me.level(alien magic) >= foe.willpower
          and (me.count(secrets) == 0 and (not in_reach and not me.casts_better or me.foes > 2) or foe.sanity <= pips and me.pace < 200)
        do:
          - each:
              who: others
              do:
                - contest:
                    roll: alien magic
                    against: willpower
                    then: [lose: {pool: sanity, amount: pips, to: foe}, mark: {name: unnerved, to: foe}]
          - if:
              test: me.count(secrets) > 0
              then: [chance: {level: Poor + me.count(secrets) - 1, then: [make: gone]}]
          - count: {name: secrets, quiet: yes}
