# Magic items. One with a `weapon` has that weapon's figures, and is in hand when the fight begins.
items:
  Anathema:
    about: A sword whose hits face 1 less DDF, and which can buy only Damage.
    weapon: Sword
    numbers: {bonus: 1}
    rules:
      - {modifies: foe_ddf, by: -bonus, if: weapon.kind(this) and not foe.spellproof}
      - {grants: damage_only, if: weapon.kind(this)}

  Charm:
    about: A minor action has a Fair chance of giving the next attack +M, one level less with each try that day.
    caveat: It is taken to be a charm for attacks.
    numbers: {level: Fair, bonus: +M}
    marks:
      tries: day
      charmed:
        lasts: encounter
        rules:
          - {on: attacking, quiet: yes, do: [bonus: bonus, unmark: charmed]}
    rules:
      - action: minor
        if: not me.has(charmed)
        use: level - me.count(tries) >= -4
        priority: -2
        do:
          - chance: {level: level - me.count(tries), then: [mark: charmed]}
          - count: tries

  Chrysostomos:
    about: A swallowed coin that sets the dice of one Social roll a day to +4.
    caveat: It is swallowed before the day's first fight. In a team, that is the roll for Teamwork Points.
    rules:
      - {on: before_roll, if: roll.of(social) and not roll.forced, limit: day, do: [dice: 4]}

  The Emperor's Clothes:
    about: Absorb one hit entirely, once.
    marks:
      unclothed: always
    rules:
      - {on: hit, if: not me.has(unclothed) and not attack.cancelled and not me.spellproof, use: attack.stakes >= 35, do: [cancel, mark: unclothed]}

  Frog's Tongue:
    about: A spear with a reach of six squares.
    weapon: Spear
    numbers: {more: 4}
    rules:
      - {modifies: reach, by: more, if: weapon.kind(this)}

  Heart Box:
    about: Its owner can be beaten but cannot die.
    caveat: Its wounds heal no sooner than anyone's, so once Incapacitated it needs a healer.
    rules:
      - {grants: deathless}
      - {on: dying, quiet: yes, priority: 5, do: [cancel]}

  Helmet of Heroes:
    about: +2 Hero Points and +2 Experience Points.
    numbers: {hero: 2, experience: 2}
    rules:
      - {modifies: hero_points, by: hero}
      - {modifies: experience_points, by: experience}

  Luck Bottle:
    about: Steals Fudge Points from a foe within ten squares who fails a Superb test of Willpower.
    magic: yes
    numbers: {squares: 10}
    marks:
      bottled luck: always
    rules:
      - action: standard
        target: any foe
        range: squares
        if: foe.fudge_points > 0 and (me.count(bottled luck) == 0 or me.fudge_points == 0)
        use: foe.willpower < Superb
        do:
          - contest:
              by: foe
              roll: willpower
              against: Superb
              else:
                - count: {name: bottled luck, to: "min(foe.fudge_points, -margin)"}
                - gain: {pool: fudge, amount: me.count(bottled luck)}
                - lose: {pool: fudge, amount: me.count(bottled luck), to: foe}
      - {on: spending, if: spend.pool(fudge) and me.has(bottled luck), quiet: yes, do: [count: {name: bottled luck, by: -1, quiet: yes}]}

  Manikin Me:
    about: A Frail doll takes its owner's wounds until it is Incapacitated.
    marks:
      doll's wounds: always
      doll's death: always
    rules:
      - on: wounded
        if: not me.has(doll's death) and wound.severity > 0 and not me.spellproof
        even_down: yes
        priority: 9
        do: [doll_takes_wound: {track: doll's wounds, dead: doll's death}]

  The Peacock Blade:
    about: A sword of +1 to hit and +2 to Block, which can also lash four squares, wheel from foe to foe, or fly its bearer ten.
    caveat: The Wheel is always preferred to the Whip, and goes on each time to the nearest foe that it has not struck.
    weapon: Sword
    numbers: {bonus: 1, block: 2, whip: 4, wheel: 5, flight: 10}
    marks:
      whipping: its turn starts
    rules:
      - {modifies: attack, by: bonus, if: weapon.kind(this) and not me.has(whipping) and not foe.spellproof}
      - {modifies: block, by: block, if: weapon.kind(this)}
      - action: standard
        range: wheel
        if: weapon.kind(this)
        priority: 1
        use: not in_reach or foe.allies_within(wheel) > 0
        do:
          - attack: {reach: wheel}
          - each: {who: other foes, around: last, within: wheel, test: me.wields(this), do: [attack: {reach: 40, skill: -1 - nth}]}
      - action: standard
        range: whip
        if: weapon.kind(this)
        use: not in_reach
        do: [mark: whipping, attack: {reach: whip}, unmark: whipping]
      - action: standard
        if: weapon.kind(this)
        use: distance > wheel and flight > me.squares and foe.shoots
        priority: -1
        do: [move: {how: closer, squares: flight, flying: yes}]

  Rebuke:
    about: A floating heavy shield that Blocks once a round at Great, and taunts attackers into keeping at its owner.
    numbers: {ddf: 1, evasion: +M, block: Great}
    marks:
      mocked: {lasts: its next turn, tags: [mind, emotion, infuriation], rules: [{grants: must_attack, if: foe.is_other}]}
    rules:
      - {modifies: ddf, by: ddf, if: not attack.ignores_shields}
      - {modifies: evasion, by: evasion, if: not attack.ignores_shields}
      - {on: threatened, if: attack.open_to_block and not attack.ignores_shields, limit: round, priority: 1, do: [block: block]}
      - on: attack_over
        if: attack.missed and foe.able and (me.allies > 0 or foe.knows(berserk rage))
        quiet: yes
        hostile: no
        do:
          - contest: {roll: Great, against: insight, fixed: foe.willpower, then: [mark: {name: mocked, to: foe, turns: 1 + margin}]}
      - on: attack_over
        if: attack.hit and foe.able and (me.allies > 0 or foe.knows(berserk rage))
        quiet: yes
        hostile: no
        do:
          - contest: {roll: Superb, against: insight, fixed: foe.willpower, then: [mark: {name: mocked, to: foe, turns: 1 + margin}]}

  Rifleman's Cornucopia:
    about: A rifle that never needs loading, but whose smoke hides shooter and target from each other more with each shot.
    weapon: Rifle (Muzzle Loaded)
    caveat: The flash sets nothing alight. A fight keeps its last 24 clouds.
    numbers: {smoke: Fair}
    marks:
      smoke: encounter
    rules:
      - {modifies: reload, by: -3, if: weapon.kind(this)}
      - {on: attack_made, if: weapon.kind(this), do: [smoke: smoke, mark: {name: smoke, quiet: yes}]}
      - {on: moved, if: move.squares > 1 and me.has(smoke), quiet: yes, do: [unmark: smoke]}
      - {action: move, quiet: yes, if: me.has(smoke) and me.squares > 1, use: weapon.kind(this), do: [move: {how: aside, squares: 3}]}

  Ring of Deflection:
    about: Attacks on its wearer's Evasion must reach Great; it can cancel one hit, and then takes four hours to recover.
    numbers: {level: Great}
    marks:
      hours drained: always
      minutes regained: always
    rules:
      - {modifies: fixed_value, by: level - me.count(hours drained), if: me.count(hours drained) < 4}
      - on: hit
        if: weapon.aimed and not attack.area and not me.has(hours drained) and not attack.cancelled and not me.spellproof
        use: attack.stakes >= 60
        do: [cancel, alter: miss, count: {name: hours drained, to: 4}, count: {name: minutes regained, quiet: yes, to: 0}]
      - on: rest
        if: me.has(hours drained)
        quiet: yes
        do:
          - count: {name: hours drained, by: -((me.count(minutes regained) + rest.minutes) / 60)}
          - count: {name: minutes regained, quiet: yes, to: me.count(minutes regained) + rest.minutes - (me.count(minutes regained) + rest.minutes) / 60 * 60}

  Sympathy:
    about: A sword that gives +1 to hit for each Sanity pip spent, and +M to Social rolls.
    caveat: It spends all the pips that cost no penalty, and at least `pips`.
    weapon: Sword
    numbers: {cost: 1, pips: 1, social: +M}
    rules:
      - {modifies: social, by: social, if: weapon.kind(this)}
      - on: attacking
        if: weapon.kind(this) and not foe.spellproof
        cost: {sanity: "cost * max(me.fresh_sanity / cost, pips)"}
        use: me.fresh_sanity >= cost
        do: [bonus: paid / cost]

  The Thunderer:
    about: A mace whose hits push the foe a square and daze all within five who fail a Superb test of Fortitude, its wielder too.
    weapon: Mace
    magic: yes
    caveat: The deafness that it causes has no effect.
    numbers: {burst: 5}
    rules:
      - on: after_hit
        if: weapon.kind(this) and attack.earns_points
        do:
          - push
          - each:
              who: everyone
              around: foe
              within: burst
              do:
                - contest: {by: foe, roll: fortitude, against: Superb, else: [make: {state: dazed, to: foe}]}
