# Abilities of fear, rage, persuasion and luck.
abilities:
  Add Insult to Injury:
    about: After dealing a Light wound or worse, a taunt may enrage the foe, who gains +1 to hit but loses 1 from its defenses, cannot Block and buys only Damage.
    numbers: {fixed: Good, bonus: 1, penalty: 1}
    marks:
      enraged:
        lasts: its next turn
        tags: [emotion, mind, infuriation, reckless]
        stacks: no
        rules:
          - {modifies: attack, by: bonus}
          - {modifies: defense, by: -penalty}
          - {grants: [no_defense, damage_only]}
          - {grants: must_attack, if: foe.is_other}
    rules:
      - on: wounding
        if: wound.box >= Light and foe.able
        use: foe.pace < me.pace / 2 or foe.shield or me.allies > 0
        do:
          - contest:
              roll: infuriation
              against: willpower
              fixed: fixed
              then:
                - unless_foe_pays: {pool: hero, then: [mark: {name: enraged, to: foe, turns: 1 + margin}]}

  Attractive:
    about: +M to Persuasion, which serves Demand Surrender and Shoot Me!
    choice: species
    caveat: With nothing in brackets, every foe is taken to be of the opposite sex.
    numbers: {bonus: +M}
    rules:
      - {modifies: persuasion, by: bonus, if: foe.kind(choice)}

  Berserk Rage!:
    about: A frenzy of +1 to hit and to Effect Value that ignores wounds and fatigue, at -1 Evasion and an Endurance pip a turn.
    caveat: A rage that a foe has provoked can be ended once that foe is out, dead or not.
    numbers: {bonus: 1, value: 1, penalty: 1, cost: 1}
    marks:
      raging:
        lasts: encounter
        tags: [rage]
        rules:
          - {modifies: attack, by: bonus}
          - {modifies: effect_value, by: value, if: weapon.melee}
          - {modifies: willpower, by: bonus}
          - {modifies: athletics, by: bonus}
          - {modifies: evasion, by: -penalty}
          - grants: [ignore_wounds, ignore_endurance, fight_on, fearless, damage_only, melee_only, no_defense, no_experience, no_teamwork]
          - {on: falling, quiet: yes, do: [unmark: raging]}
          - {on: turn_end, quiet: yes, do: [lose: {pool: endurance, amount: cost}]}
          - action: standard
            when: first
            quiet: yes
            if: not me.has(provoked)
            use: me.endurance <= cost and me.fudge_points < cost and me.wound < Incapacitated and (me.allies > 0 or foe.wound < Serious)
            do: [unmark: raging]
      provoked:
        lasts: encounter
        rules:
          - {grants: must_attack, if: foe.is_other and me.has(raging)}
          - {on: turn_start, if: not other.able or not me.has(raging), quiet: yes, do: [unmark: provoked]}
    rules:
      - action: move
        if: not me.has(raging)
        # Unhurt, it does better to keep its pips, its Evasion and its choice of effects.
        use: weapon.melee and turn.short_by == 0 and me.endurance > 2 * cost and (me.wound >= Serious or me.wound >= Light and me.foes > 1)
        do: [mark: raging]
      - on: marked
        if: mark.tagged(infuriation) and not me.has(raging)
        do:
          - chance: {level: Fair, then: [mark: raging, mark: {name: provoked, about: foe}, cure: fear]}
      # With a friend beside it and no foe, the blow goes to the friend.
      - on: losing_control
        do:
          - if: {test: not me.has(raging), then: [mark: raging, cure: fear]}
          - if:
              test: me.foes_within(1) == 0 and me.allies_within(1) > 0
              then: [each: {who: allies, within: 1, most: 1, do: [attack]}]
              else: [cancel]

  Clear the Mind:
    about: A move action and a Hero Point end the powers that hold its mind.
    numbers: {cost: 1}
    rules:
      - {action: move, if: me.suffers(mind), cost: {hero: cost}, use: me.suffers(fear) or me.suffers(guilt) or me.suffers(illusion), do: [cure: mind]}

  Curse:
    about: Curses a foe; then a Fudge Point sets one of its rolls to -4, or undoes a Fudge Point of its own.
    magic: yes
    numbers: {cost: 1}
    marks:
      cursed: encounter
    rules:
      - {action: minor, range: 1000, hostile: yes, aimed: no, if: not foe.has_my(cursed), use: me.fudge_points > 0, do: [mark: {name: cursed, to: foe}]}
      - on: before_roll
        of: foe
        if: foe.has_my(cursed) and not roll.forced and not foe.spellproof
        cost: {fudge: cost}
        # A foe with a shield would Block the hit that the curse had bought. The last two points do more against wounds.
        use: >-
          roll.of(evasion) and me.its_turn and not foe.shield
          and (me.fudge_points > cost + 1 or foe.evasion > me.melee)
        do: [dice: -4]
      - {on: spending, of: foe, if: spend.pool(fudge) and foe.has_my(cursed) and not foe.spellproof and not spend.spoiled, cost: {fudge: cost}, do: [cancel]}

  Demand Surrender:
    about: Once for each foe with a Serious wound or worse, Persuasion may make it give up.
    numbers: {fixed: Good}
    marks:
      defiant: encounter
    rules:
      - action: standard
        hostile: no
        if: foe.wound >= Serious and not foe.has_my(defiant) and not foe.helpless and foe.yields
        use: foe.hero_points + foe.fudge_points == 0 and (me.persuasion - me.penalty >= max(fixed, foe.willpower - foe.penalty) + (me.pace > 200) or not in_reach)
        priority: 2
        do:
          - mark: {name: defiant, to: foe, quiet: yes}
          - contest:
              roll: persuasion
              against: willpower
              fixed: fixed
              then:
                - unless_foe_pays: {pool: hero, then: [make: {state: surrendered, to: foe}]}

  Divine Favor:
    about: +1 to one roll in each encounter.
    numbers: {bonus: 1}
    rules:
      - {on: before_roll, limit: encounter, use: roll.of(attack), do: [bonus: bonus]}

  Expert:
    about: An Experience Point rerolls one trait, which is its attack unless the brackets name another.
    choice: trait
    default: attack
    numbers: {cost: 1}
    keep: {experience: 2}
    rules:
      - on: after_roll
        if: roll.of(choice) and roll.rerollable
        cost: {experience: cost}
        use: roll.short > 0 and roll.short + roll.dice <= 1
        do: [reroll]

  Fearsome Blow:
    about: After dealing a Serious wound or worse, Intimidation may put the foe to flight for some rounds.
    numbers: {fixed: Good}
    marks:
      terrified: {lasts: its next turn, tags: [fear, emotion, mind], rules: [grants: fleeing]}
    rules:
      - on: wounding
        if: wound.box >= Serious and foe.able
        use: me.foes > 1 or me.shoots or me.squares > foe.squares or me.wound > foe.wound
        do:
          - contest:
              roll: intimidation
              against: willpower
              fixed: fixed
              fear: yes
              then:
                - unless_foe_pays: {pool: hero, then: [mark: {name: terrified, to: foe, turns: 1 + margin}]}

  Fortune's Favorite:
    about: A Hero Point rerolls any of its trait rolls.
    numbers: {cost: 1}
    rules:
      - on: after_roll
        if: roll.rerollable
        cost: {hero: cost}
        use: roll.of(evasion) and roll.short > 2 and roll.dice <= -2
        do: [reroll]

  Mimic:
    about: A Fudge Point repeats an ability that it saw used within the last round.
    caveat: It copies only abilities that are standard actions.
    numbers: {cost: 1}
    rules:
      - action: standard
        cost: {fudge: cost}
        # Hurt, and the better fighter, it does more by keeping its last point for a grave wound.
        use: me.fudge_points > cost or encounters_left == 0 and (me.wound == Unhurt or foe.melee >= me.melee)
        do: [mimic]

  Nemesis:
    about: A Fudge Point binds it to one foe, who takes -1 and loses Sanity whenever it attacks anyone else. Neither flees, and if maddened the foe attacks it blindly.
    numbers: {cost: 1, penalty: 1, squares: 5}
    marks:
      fated:
        lasts: encounter
        rules:
          - {grants: [cannot_yield, fight_crazed], if: other.able}
          - {modifies: attack, by: -penalty, if: other.able and not attack.at_other}
          - {on: attacking, if: other.able and not attack.at_other and attack.first, quiet: yes, do: [lose: sanity]}
          - {on: losing_control, if: other.able, quiet: yes, do: [mark: {name: maddened, about: other}, cancel]}
          - {on: turn_start, if: other.able and me.sanity == 0 and not me.has(maddened), quiet: yes, do: [mark: {name: maddened, about: other}]}
          - {on: turn_start, if: not other.able, quiet: yes, do: [unmark: maddened, unmark: fated]}
      maddened:
        lasts: encounter
        rules:
          - {grants: must_attack, if: foe.is_other}
          - grants: [melee_only, damage_only, no_defense]
      set on an ally: its next turn
      sworn:
        lasts: encounter
        rules:
          - {grants: must_attack, if: foe.is_other}
          - {grants: cannot_yield, if: other.able}
          - {on: turn_start, if: not other.able, quiet: yes, do: [unmark: sworn]}
    rules:
      - {on: attacked, of: ally, if: me.fudge_points > 0 and not me.has(sworn), quiet: yes, do: [mark: {name: set on an ally, to: foe}]}
      - action: minor
        range: squares
        hostile: yes
        aimed: no
        if: not me.has(sworn)
        cost: {fudge: cost}
        # For a foe at a frailer ally. Points to spare do more as Critical Hits.
        use: foe.has(set on an ally) and me.wound == Unhurt and pace_elsewhere > foe.pace and me.fudge_points == cost
        do: [mark: {name: fated, to: foe}, mark: {name: sworn, about: foe}]

  Shoot Me!:
    about: From the open, a minor action of Persuasion may make a foe attack only it for a turn.
    caveat: A goaded foe aims its area attacks at the speaker too.
    marks:
      goaded: {lasts: its next turn, tags: [mind], rules: [{grants: must_attack, if: foe.is_other}]}
    rules:
      - action: minor
        target: any foe
        hostile: no
        if: not me.covered and not me.concealed and not foe.has_my(goaded) and not foe.helpless
        use: foe.pace < pace_elsewhere and not foe.has(goaded)
        do:
          - contest: {roll: persuasion, against: willpower, then: [mark: {name: goaded, to: foe}]}

  Thrill of Victory:
    about: Four plus faces on any roll give a Hero Point.
    numbers: {points: 1}
    rules:
      - {on: after_roll, if: roll.natural, priority: -1, do: [gain: {pool: hero, amount: points}]}
