# Abilities of position and speed.
abilities:
  Cat's Blood:
    about: Takes half damage from falls, and sees in dim light.
    caveat: Only a map's pits give it a fall to take. Dim light is not played.
    rules:
      - {grants: lands_lightly}

  Close the Gap:
    about: Steps into a foe's square, where short weapons gain +M, long ones take -M, and the foe's turning away draws a free attack.
    numbers: {edge: +M}
    marks:
      crowded: encounter
    rules:
      - action: move
        range: 2
        if: distance > 0 and weapon.melee and me.squares > 0
        use: (weapon.short or not foe.wields_short) and distance <= me.reach
        do:
          - contest: {roll: melee, against: melee, fixed: Fair, then: [move: {how: into, squares: 2}, mark: {name: crowded, to: foe}]}
      - {modifies: attack, by: edge, if: weapon.short and foe.has_my(crowded) and distance == 0}
      - {modifies: attacks_on_me, by: -edge, if: not weapon.short and foe.has_my(crowded) and distance == 0}
      - {on: moving, of: foe, if: foe.has_my(crowded) and distance == 0 and not move.safe, do: [attack]}
      - {on: moving, of: foe, if: foe.has_my(crowded) and distance > 0, quiet: yes, priority: 1, do: [unmark: {name: crowded, from: foe}]}
      - {on: moving, quiet: yes, do: [unmark: {name: crowded, from: everyone}]}
      - {on: attacking, of: foe, if: foe.has_my(crowded) and distance == 0 and not attack.at_me and attack.first and not attack.answered, do: [attack]}

  Flying Leap:
    about: An Endurance pip flies it as far as its unhampered speed, over foes and pits. Falls do not hurt it.
    caveat: It goes toward its foe. Only a shooter or a caster uses it to get away, from a foe who could reach it.
    numbers: {cost: 1}
    rules:
      - action: move
        if: turn.short_by > 0
        cost: {endurance: cost}
        use: >-
          me.endurance > cost + 2 and (turn.cut_off
          or (me.rooted == 1 or me.prone) and turn.short_by > me.squares and turn.short_by <= 2 * me.squares + 1)
        do: [move: {how: closer, flying: yes}]
      - action: move
        when: last
        if: turn.wanted_range > 6 and turn.short_by == 0 and displacement == 0 and not foe.shoots and distance <= foe.reach + foe.squares + 2
        cost: {endurance: cost}
        use: me.fresh_endurance >= cost and me.foes_within(1) > 0 and turn.retreat == 0
        do: [move: {how: away, flying: yes}]
      - {grants: lands_safely, if: me.in_a_pit}

  Hit and Run:
    about: For an Endurance pip, a melee attack and then a full move away that draws no free attack from that foe.
    caveat: The foe may still answer the blow itself, as with Damaging Block.
    numbers: {cost: 1}
    rules:
      - action: standard
        range: weapon
        if: weapon.melee and turn.retreat > 0
        cost: {endurance: cost}
        # It pays if even a Sprint cannot follow. Making the foe Sprint is worth only the first pip.
        use: >-
          me.fresh_endurance >= cost and not foe.shoots and not foe.stunned
          and distance + me.squares > foe.reach + foe.squares + 2
          and (distance + me.squares > foe.reach + 2 * foe.squares or me.endurance_lost == 0 and encounters_left == 0)
        do:
          - attack
          - if: {test: me.foes > 0, then: [move: {how: away, safe_from: foe}]}

  Lizard's Tread:
    about: Runs along walls and ceilings.
    caveat: On a map it crosses pits and hard going, and runs out of a pit with no roll. Foes still bar its way.
    rules:
      - {grants: climbs}

  Opportunity Attack:
    about: An Experience or Hero Point buys a free attack, once in a move, on a foe whose path enters or leaves its reach.
    numbers: {cost: 1}
    keep: {experience: 1}
    rules:
      - {on: moving, of: foe, if: move.leaves and move.open_to_attack, cost: {experience or hero: cost}, do: [attack]}
      - {on: moved, of: foe, if: move.enters and move.open_to_attack, cost: {experience or hero: cost}, do: [attack]}

  Skirmisher:
    about: Moving two squares or more gives +M to its attacks until the end of its next turn.
    numbers: {bonus: +M, squares: 2}
    marks:
      skirmishing:
        lasts: its next turn
        rules:
          - {modifies: attack, by: bonus}
    rules:
      - {on: moved, if: me.its_turn and move.squares >= squares and displacement > 0, do: [mark: skirmishing]}
      - action: move
        range: weapon
        quiet: yes
        if: weapon.melee and me.squares >= squares
        use: not me.has(skirmishing) and not me.covered
        do: [move: around]

  Slippery Tread:
    about: May step one square after each melee attack on it.
    rules:
      - on: attack_over
        if: weapon.melee and me.squares > 0
        # A foe simply follows on its next turn, so the step is worth taking only to deny a second attack in this one.
        use: foe.its_turn and (foe.knows(flurry of blows) or foe.knows(storm of blows) or foe.hero_points > 0)
        do: [move: {how: away, squares: 1}]

  Sneaky:
    about: A minor action and a Stealth roll slip it through an adjacent foe, to another square beside it.
    caveat: On open ground foes simply follow, so this seldom changes a fight.
    rules:
      - action: minor
        range: 1
        if: me.squares > 0
        use: me.foes_within(1) > 1 or me.knows(skirmisher)
        do:
          - contest: {roll: stealth, against: perception, fixed: Great, then: [move: {how: around, squares: 2, through: yes}]}

  Stick and Move:
    about: Attacks, then changes places with an adjacent ally.
    rules:
      - action: standard
        target: ally
        if: in_reach and ally.distance == 1 and me.squares > 0 and ally.squares > 0 and not ally.stunned
        use: me.wound > ally.wound and distance <= 1 and ally.foe_distance > 1 and not ally.shoots and ally.pace <= me.pace
        do: [attack, move: {how: swap, of: ally}]

  Surge of Movement:
    about: An Endurance pip buys a full move as a minor action.
    caveat: It goes toward its foe. Only a shooter or a caster uses it to get away, from a foe who could reach it.
    numbers: {cost: 1}
    rules:
      - action: minor
        if: turn.short_by > 0
        cost: {endurance: cost}
        # A Run, which is two squares longer than a move, can follow it.
        use: me.fresh_endurance >= cost and turn.short_by > me.squares and turn.short_by <= 2 * me.squares + 2
        do: [move: closer]
      - action: minor
        when: last
        if: turn.wanted_range > 6 and turn.short_by == 0 and displacement == 0 and not foe.shoots and distance <= foe.reach + foe.squares + 2
        cost: {endurance: cost}
        # Together with its move, to get out of a runner's reach.
        use: >-
          me.fresh_endurance >= cost and turn.move > 0 and me.loaded and not foe.stunned
          and distance + me.squares <= foe.reach + foe.squares + 2 and distance + 2 * me.squares > foe.reach + foe.squares + 2
        do: [move: away]

  Tread the Many-Angled Path:
    about: A Sanity pip teleports it ten squares, even out of a Root or a hold.
    magic: yes
    numbers: {cost: 1, squares: 10}
    rules:
      - action: move
        if: turn.short_by > 0
        cost: {sanity: cost}
        use: >-
          me.fresh_sanity >= cost and turn.short_by <= squares
          and (turn.short_by > me.squares + 2 or me.squares == 0 or turn.cut_off)
        do: [move: {how: closer, squares: squares, teleport: yes}]
      - action: move
        when: last
        if: displacement == 0
        cost: {sanity: cost}
        use: >-
          me.fresh_sanity >= cost and turn.wanted_range >= squares and not foe.shoots and not foe.stunned
          and distance + me.squares <= foe.reach + foe.squares + 2 and distance + squares > foe.reach + foe.squares + 2
        do: [move: {how: away, squares: squares, teleport: yes}]

  Vanish into Mist:
    about: Ending up three squares from where its turn began gives Fair concealment until the end of its next turn.
    needs: talisman
    magic: yes
    numbers: {level: Fair, squares: 3}
    marks:
      misty:
        lasts: its next turn
        rules:
          - {modifies: concealment, by: level}
    rules:
      - {on: moved, if: displacement >= squares, do: [mark: misty]}
      - action: move
        when: last
        quiet: yes
        if: me.squares >= squares
        use: me.count(misty) < 2 and not me.covered and not foe.stunned
        do: [move: {how: away, squares: squares}]
