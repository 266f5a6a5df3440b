# Abilities that make an attack better, or make more of them. docs/homebrew.md explains the format.
abilities:
  Archer:
    about: A bow is loaded as part of shooting it.
    rules:
      - {modifies: reload, by: -1, if: weapon.kind(bow)}

  Assassin:
    about: A Planning Point gives +1 to hit and to Effect Value against an unaware foe.
    numbers: {cost: 1, bonus: 1}
    rules:
      - on: attacking
        if: foe.unaware
        cost: {planning: cost}
        do: [bonus: bonus, effect_value: bonus]

  Attune to Weapon:
    about: One weapon, the first carried of the chosen kind, has +1 Effect Value.
    choice: weapon
    numbers: {bonus: 1}
    rules:
      - {modifies: weapon_effect_value, by: bonus, if: weapon.kind(choice)}
      - {modifies: attunement, by: 1, if: weapon.kind(choice)}

  Backstab:
    about: +2 to hit a foe who is unaware, or distracted with a Teamwork Point; a Hero Point then does maximum damage.
    numbers: {bonus: 2, cost: 1}
    keep: {teamwork: 2}
    marks:
      striking from behind: its turn starts
    rules:
      - on: attacking
        if: foe.unaware
        do: [bonus: bonus, mark: striking from behind]
      - on: attacking
        if: not foe.unaware and me.allies > 0 and not me.shuns_teamwork
        cost: {teamwork: cost}
        paid_by: teammate
        do: [bonus: {by: bonus, teamwork: yes}, mark: striking from behind]
      - on: hitting
        if: me.has(striking from behind) and not attack.maximum
        cost: {hero: 1}
        use: attack.stakes_at_maximum > attack.stakes + 20
        do: [alter: maximum damage]
      - {on: attack_made, if: me.has(striking from behind), quiet: yes, do: [unmark: striking from behind]}

  Brand the Wicked:
    about: A hit with a sanctified weapon gives +1 to the next attack on that foe, by anyone.
    needs: sanctified weapon
    magic: yes
    numbers: {bonus: 1}
    marks:
      branded:
        lasts: encounter
        rules:
          - {on: attacked, if: foe.hostile and not me.spellproof, quiet: yes, do: [bonus: bonus, unmark: branded]}
    rules:
      - action: standard
        range: weapon
        if: weapon.melee
        do:
          - attack: {then: [mark: {name: branded, to: foe}]}

  Break Their Balance:
    about: Foes cannot resist its effects with Athletics or Acrobatics.
    rules:
      - {grants: break_balance}

  Brute Force:
    about: +1 melee damage, and +1 Athletics in grabs and escapes.
    numbers: {damage: 1, grappling: 1}
    rules:
      - {modifies: damage, by: damage, if: weapon.melee}
      - {modifies: grappling, by: grappling}

  Candle Punch:
    about: Unarmed strikes reach two squares.
    numbers: {bonus: 1}
    rules:
      - {modifies: reach, by: bonus, if: weapon.unarmed}

  Chosen Prey:
    about: An Experience Point gives +1 Effect Value on a hit against one species.
    choice: species
    caveat: With no species in brackets, every foe counts as prey.
    numbers: {cost: 1, bonus: 1}
    rules:
      - on: hitting
        if: foe.kind(choice) and (attack.earns_points or not weapon.spell)
        cost: {experience: cost}
        use: me.spare_experience >= cost or encounters_left == 0
        do: [effect_value: bonus]

  Cleave:
    about: A melee hit carries on, at -1, to a second foe beside the first.
    numbers: {penalty: 1}
    rules:
      - action: standard
        range: weapon
        if: weapon.melee and foe.allies_within(1) > 0
        use: me.foes_within(3) > 1
        do:
          - attack:
              then:
                - each: {who: other foes, around: foe, within: 1, most: 1, test: in_reach, do: [attack: {bonus: -penalty}]}

  Crossbowman:
    about: A crossbow reloads with a move action.
    rules:
      - {modifies: reload, by: -1, if: weapon.kind(crossbow)}

  Deceptive Strike:
    about: For an Experience Point, a feint that adds 1 plus its margin to the attack, or wastes the action.
    numbers: {cost: 1}
    rules:
      - action: standard
        range: weapon
        if: weapon.melee
        cost: {experience: cost}
        use: me.deception - foe.insight >= 1 and pace_with(2, 0) > pace * 3 / 2
        do:
          - contest: {roll: deception, against: insight, then: [attack: {bonus: 1 + margin}]}

  Flurry of Blows:
    about: Two melee attacks with different weapons, both at -1, the second at -1 Effect Value.
    numbers: {penalty: 1, weaker: 1}
    rules:
      - action: standard
        range: weapon
        if: weapon.melee
        # Against armor it is the number of hits that counts, since each can buy a hold or an Endurance pip.
        use: >-
          off_hand_pace_with(0, 0) > 0
          and (pace_with(-penalty, 0) + off_hand_pace_with(-penalty, -weaker) > pace * 21 / 20
          or foe.armor_ddf >= 2 and me.melee - penalty >= foe.evasion and pace < 250)
        do:
          - attack: {bonus: -penalty}
          - if:
              test: off_hand_in_reach
              then: [attack: {with: off hand, bonus: -penalty, effect_value: -weaker}]
              else:
                - each: {who: foes, most: 1, test: off_hand_in_reach, do: [attack: {with: off hand, bonus: -penalty, effect_value: -weaker}]}

  Focused Blow:
    about: A turn spent gathering strength gives the next turn's first attack on that foe +1 to hit and to Effect Value.
    numbers: {bonus: 1}
    marks:
      focused:
        lasts: its next turn
        rules:
          - on: attacking
            if: foe.is_other and me.its_turn and me.count(focused) == 1
            quiet: yes
            do: [bonus: bonus, effect_value: bonus, unmark: focused]
    rules:
      - action: standard
        if: not me.has(focused) and me.may_attack and (in_reach or me.casts_better and distance <= 30)
        # It pays against a foe who can hardly be hit, or before a shot that takes a turn or two to load again.
        use: >-
          pace_with(bonus, bonus) > pace * 5 / 2 and foe.evasion >= max(me.melee, me.ranged) + 3
          or pace_with(bonus, bonus) > pace * 3 / 2 and me.slow_to_load
          and (foe.slow_to_load or distance > 2 * foe.squares + foe.reach)
        do: [mark: {name: focused, about: foe}]

  Giant Slayer:
    about: An Experience Point before the roll ignores half of the foe's scale.
    numbers: {cost: 1}
    rules:
      - on: attacking
        if: foe.scale >= 2 and not attack.ignores_ddf
        cost: {experience: cost}
        # Against a small or outclassed foe the point does more as +M, so there it takes only a spare one.
        use: me.spare_experience > cost + 1 or foe.scale >= 4 and foe.melee + 1 >= me.melee
        do: [alter: halve scale]

  Heroic Blow:
    about: A Hero Point makes a hit do maximum damage.
    numbers: {cost: 1}
    rules:
      - on: hitting
        if: not attack.maximum
        cost: {hero: cost}
        use: attack.stakes_at_maximum > attack.stakes + 20
        do: [alter: maximum damage]

  Iron Fists:
    about: Unarmed attacks have Fair Effect Value, and +1 damage against flexible armor.
    numbers: {value: Fair, bonus: 1}
    rules:
      - {modifies: weapon_effect_value, by: "max(0, value - weapon.effect_value)", if: weapon.unarmed}
      - {modifies: damage, by: bonus, if: weapon.unarmed and foe.flexible}

  Limit Break:
    about: Wounds, victories and felled peers store energy; ten units buy one attack of +4 dice, +2 Effect Value and maximum damage.
    caveat: A peer is a foe whose best attack level, plus its scale, is at most 1 below its own. The energy is released only with a weapon or an attack spell, not in a gaze or a blast.
    numbers: {units: 10, start: 0, bonus: 2, below: 1}
    marks:
      energy: {lasts: always, start: start}
    rules:
      - {on: hurt, if: wound.box >= Light, quiet: yes, do: [count: energy]}
      - {on: hurt, if: wound.box >= Near Death, quiet: yes, priority: -1, do: [count: {name: energy, to: 0}]}
      - {on: felling, if: foe.prowess + below >= me.prowess, quiet: yes, do: [count: energy]}
      - {on: fight_end, quiet: yes, do: [count: energy]}
      - {on: rest, if: rest.hours >= 8, quiet: yes, do: [count: {name: energy, by: -2}]}
      - on: attacking
        if: me.count(energy) >= units
        use: always
        priority: 5
        do: [dice: 4, effect_value: bonus, alter: maximum damage, count: {name: energy, to: 0}]

  Marksman:
    about: Cover and concealment count one level less against its shots, and an Experience Point ignores concealment.
    numbers: {cost: 1, levels: 1}
    rules:
      - {modifies: foe_cover, by: -levels, if: attack.ranged or me.shoots or me.casts and distance > me.reach}
      - on: attacking
        if: weapon.ranged and weapon.aimed and foe.concealed
        cost: {experience: cost}
        use: foe.concealment >= Good
        do: [alter: ignore concealment]

  Musketeer:
    about: A musket reloads with a move action, and a rifle with one standard action.
    rules:
      - {modifies: reload, by: -1, if: weapon.kind(musket) or weapon.kind(rifle)}

  Pierce the Weak Point:
    about: An Experience Point before the roll halves the DDF of the foe's armor.
    numbers: {cost: 1}
    rules:
      - on: attacking
        if: foe.armor_ddf >= 2 and not attack.ignores_ddf
        cost: {experience: cost}
        use: foe.armor_ddf >= 4 or me.spare_experience > cost + 1
        do: [alter: halve armor]

  Power Attack:
    about: An Endurance pip gives +1 Effect Value on a hit with a melee weapon.
    numbers: {cost: 1, bonus: 1}
    rules:
      - on: hitting
        if: weapon.melee and not weapon.unarmed
        cost: {endurance: cost}
        # Pips are also what stands against Tire, so all but the first are kept for a telling hit.
        use: >-
          me.fresh_endurance >= cost and attack.stakes < 95
          and (attack.stakes > 50 or me.endurance_lost == 0 and encounters_left == 0)
        do: [effect_value: bonus]

  Rampage!:
    about: Felling a foe gives another standard action; each after the first in a round costs an Endurance pip.
    caveat: A foe felled by a free attack, outside its own turn, gives no action.
    numbers: {cost: 1}
    marks:
      rampaging: its turn starts
    rules:
      - on: felling
        if: me.its_turn and not foe.unconscious and me.foes > 0 and me.has(rampaging)
        cost: {endurance: cost}
        use: me.endurance > cost + 1
        priority: 1
        do: [extra_action]
      - on: felling
        if: me.its_turn and not foe.unconscious and me.foes > 0 and not me.has(rampaging)
        use: always
        do: [extra_action, mark: rampaging]

  Spiritual Strike:
    about: A Sanity pip makes a hit with an attuned weapon ignore all DDF.
    numbers: {cost: 1}
    rules:
      - on: hitting
        if: weapon.attuned
        cost: {sanity: cost}
        use: >-
          me.sanity > cost and attack.stakes_without_ddf > attack.stakes + 5
          and (me.fresh_sanity >= cost or attack.stakes_without_ddf > attack.stakes + 45)
        do: [alter: ignore ddf]

  Storm of Blows:
    about: An Endurance pip buys two melee attacks with different weapons.
    numbers: {cost: 1}
    rules:
      - action: standard
        range: weapon
        if: weapon.melee
        cost: {endurance: cost}
        # A foe who is no match can still win by Tire, so only the first pip is spent on one.
        use: >-
          me.fresh_endurance >= cost and off_hand_pace_with(0, 0) > 10
          and (me.endurance_lost == 0 or encounters_left == 0 and foe.pace * 2 > pace)
        priority: 1
        do:
          - attack
          - if:
              test: off_hand_in_reach
              then: [attack: off hand]
              else: [each: {who: foes, most: 1, test: off_hand_in_reach, do: [attack: off hand]}]

  Trickster's Throw:
    about: A feint at a nearby foe shifts it, and may give +2 to a throw at a foe behind or beside it; each use is 1 harder.
    numbers: {bonus: 2}
    marks:
      tricks: encounter
      feinting: {lasts: its turn starts, tags: [feint]}
    rules:
      # It counts as used only when there proves to be a decoy.
      - {on: marked, if: mark.tagged(feint), do: [count: tricks]}
      - action: standard
        range: weapon
        quiet: yes
        hostile: no
        if: weapon.thrown and me.foes_within(2) > (distance <= 2)
        do:
          # The decoy stands in the way of the throw or, failing that, next to the real target.
          - each:
              who: other foes
              aisle: 2
              most: 1
              do: [mark: feinting, contest: {roll: deception, against: insight, bonus: 1 - me.count(tricks), then: [push]}]
          - each:
              who: other foes
              around: foe
              within: 1
              most: 1
              test: distance <= 2 and not me.has(feinting)
              do: [mark: feinting, contest: {roll: deception, against: insight, bonus: 1 - me.count(tricks), then: [push]}]
          - if:
              test: me.has(feinting)
              then:
                - contest: {roll: deception, against: insight, bonus: 1 - me.count(tricks), then: [attack: {bonus: bonus}], else: [attack]}
                - unmark: feinting
              else: [attack]

  Weapon Specialist:
    about: One more Effect Point on every hit with one kind of weapon.
    choice: weapon
    numbers: {bonus: 1}
    rules:
      - {modifies: effect_points, by: bonus, if: weapon.kind(choice)}
