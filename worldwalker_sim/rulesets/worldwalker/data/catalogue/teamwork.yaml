# Abilities that work through allies.
abilities:
  Animal Companion:
    about: Each Fudge Point brings in one animal, which the scenario lists on the same side and names in the brackets.
    caveat: Without this ability, an animal that is listed on the side simply fights from the start.
    choice: character
    default: animal
    numbers: {cost: 1}
    rules:
      - on: fight_start
        if: me.absent(choice) > 0
        cost: {fudge: "cost * max(min(me.absent(choice), me.fudge_points / cost), 1)"}
        limit: day
        do: [summon: {kind: choice, most: "max(paid / cost, 1)"}]

  Bodyguard:
    about: Names an adjacent ally, then may Block for it, take its hits, and strike those who attack it.
    numbers: {cost: 1}
    keep: {teamwork: 1}
    marks:
      guarded: encounter
      on guard: {lasts: encounter, tags: [guarding]}
    rules:
      - action: minor
        target: ally
        if: ally.distance <= 1 and not ally.has_my(guarded)
        use: (not me.has(on guard) or ally.wound > me.wound) and (turn.short_by == 0 or foe.approaches)
        do: [unmark: {name: guarded, from: everyone}, mark: {name: guarded, to: ally}, mark: on guard]
      - on: attacked
        of: ally
        if: ally.has_my(guarded) and ally.distance <= 1 and in_reach and (not me.shoots or distance <= 1) and not attack.answered and not me.shuns_teamwork
        cost: {teamwork: cost}
        paid_by: ally
        priority: 1
        do: [attack]
      - on: attacked
        of: ally
        if: ally.has_my(guarded) and ally.distance <= 1 and in_reach and (not me.shoots or distance <= 1) and not attack.answered
        cost: {experience or hero: cost}
        do: [attack]
      - on: threatened
        of: ally
        if: ally.has_my(guarded) and ally.distance <= 1 and attack.blockable
        cost: {teamwork: cost}
        paid_by: ally
        use: attack.block_chance * attack.stakes >= 500
        priority: 1
        do: [block]
      - on: threatened
        of: ally
        if: ally.has_my(guarded) and ally.distance <= 1 and attack.blockable and attack.can_react
        use: me.shield and attack.block_chance >= 30
        do: [block: {paying: yes}]
      - on: hit
        of: ally
        if: ally.has_my(guarded) and ally.distance <= 1 and not attack.cancelled and not attack.area and not attack.taken
        use: me.ddf > ally.ddf + 1
        do: [take_hit]

  Double-Team:
    about: After its melee attack, a Teamwork Point gives a teammate a free attack on the same foe.
    numbers: {cost: 1}
    keep: {teamwork: 9}
    rules:
      - action: standard
        target: ally
        if: in_reach and weapon.melee and ally.foe_distance <= ally.reach and ally.loaded and ally.may_attack and not ally.shuns_teamwork
        cost: {teamwork: cost}
        do: [attack, if: {test: foe.able and ally.foe_distance <= ally.reach and ally.may_attack, then: [pay: [attack: {by: ally}]]}]

  Encourage Resolve:
    about: One, two or three Teamwork Points let an ally ignore a Light, Serious or Critical wound through its next turn.
    numbers: {cost: 1}
    marks:
      resolute: {lasts: its next turn, rules: [grants: ignore_wounds]}
    rules:
      - action: free
        target: ally
        if: ally.wound >= Light and ally.wound <= Critical and not ally.has_my(resolute) and not ally.shuns_teamwork
        cost: {teamwork: cost * (ally.wound - Scratch)}
        use: not ally.stunned and not ally.has(resolute)
        do: [mark: {name: resolute, to: ally}]

  Esprit de Corps:
    about: The team gains a Teamwork Point for each foe that it fells.
    numbers: {points: 1}
    rules:
      - {on: felling, of: team, do: [gain: {pool: teamwork, amount: points}]}

  Fearless Leader:
    about: +2 Teamwork Points, and allies have +1 against fear while it is conscious.
    numbers: {points: 2, bonus: 1}
    rules:
      - {modifies: teamwork_points, by: points}
      - {modifies: fear, of: ally, by: bonus, even_down: yes, if: me.conscious}

  Formation Fighting:
    about: When an adjacent ally with this ability is attacked, a Teamwork Point lets it strike back or Block for free.
    caveat: It strikes back whenever it can reach the attacker, and Blocks only when it cannot.
    numbers: {cost: 1}
    keep: {teamwork: 9}
    marks:
      met by the line: encounter
    rules:
      # The one attacked calls on one neighbour.
      - on: attacked
        of: ally
        if: ally.distance <= 1 and ally.knows(this) and in_reach and not attack.answered and not foe.has(met by the line) and not me.shuns_teamwork
        cost: {teamwork: cost}
        paid_by: ally
        do: [mark: {name: met by the line, to: foe, quiet: yes}, attack]
      - on: threatened
        of: ally
        if: ally.distance <= 1 and ally.knows(this) and attack.blockable and not foe.has(met by the line)
        cost: {teamwork: cost}
        paid_by: ally
        use: attack.block_chance * attack.stakes >= 500
        do: [block]
      - {on: attack_made, of: foe, if: foe.has_my(met by the line), even_down: yes, quiet: yes, do: [unmark: {name: met by the line, from: foe}]}

  Good Luck Charm:
    about: Its Fudge Points can be spent on allies.
    caveat: For allies it buys only a lighter wound or a +4 attack.
    numbers: {cost: 1}
    rules:
      - {on: wounded, of: ally, cost: {fudge: cost}, use: wound.box >= Incapacitated and ally.fudge_points == 0, do: [soften: rules.fudge_point_steps]}
      - {on: before_roll, of: ally, if: roll.of(attack) and not roll.forced, cost: {fudge: cost}, use: me.fudge_points > 2 and ally.pace > me.pace, do: [dice: 4]}

  Healing Touch:
    about: A touch and an Endurance pip make an ally's wound one degree lighter, if that box is empty. It can raise the fallen.
    caveat: It treats the gravest wound that it can, and each ally once in a rest.
    magic: yes
    numbers: {cost: 1}
    rules:
      - action: standard
        when: first
        target: fallen ally
        range: 1
        if: ally.healable and not ally.spellproof
        cost: {endurance: cost}
        use: me.endurance > cost + 1 and ally.healed_wound < ally.wound and (ally.wound >= Incapacitated or ally.wound == Critical and ally.pace > 2 * me.pace)
        do: [heal: {to: ally, wound: any}]
      - on: rest
        of: ally
        if: ally.wound >= Light and ally.wound < Dead and ally.healable and me.able
        cost: {endurance: cost}
        use: me.fresh_endurance >= cost
        do: [heal: {to: ally, wound: any}]

  Heroic Inspiration:
    about: +1 Teamwork Point, and a Hero Point buys two more.
    numbers: {cost: 1, points: 2, pool: 1}
    rules:
      - {modifies: teamwork_points, by: pool}
      - action: free
        if: me.allies > 0
        cost: {hero: cost}
        use: me.teamwork_points <= 0 and (me.hero_points > 2 or me.pace < 100)
        do: [gain: {pool: teamwork, amount: points}]

  Inspire Bravery:
    about: A minor action and a Teamwork Point free an ally from fear, guilt or a taunt.
    numbers: {cost: 1}
    rules:
      - action: minor
        target: ally
        if: ally.suffers(emotion) and not ally.shuns_teamwork
        cost: {teamwork: cost}
        use: ally.suffers(fear) or ally.suffers(guilt)
        do: [cure: {tag: emotion, from: ally}]

  Inspire Celerity:
    about: A minor action and a Teamwork Point let a nearby ally trade its next move action for a standard one.
    numbers: {cost: 1, squares: 5}
    keep: {teamwork: 9}
    marks:
      quickened:
        lasts: its next turn
        rules:
          - {on: turn_start, quiet: yes, do: [extra_action: move]}
    rules:
      - action: minor
        target: ally
        range: squares
        if: not ally.has_my(quickened) and not ally.shuns_teamwork
        cost: {teamwork: cost}
        use: not ally.stunned and not ally.has(quickened) and (ally.foes_within(1) > 0 or ally.shoots or ally.casts_better)
        do: [mark: {name: quickened, to: ally}]

  Inspire Retaliation:
    about: A Teamwork Point gives maximum damage to an ally's hit on a foe who has wounded it.
    numbers: {cost: 1}
    keep: {teamwork: 3}
    marks:
      resented: encounter
    rules:
      - {on: hurt, if: foe.hostile, quiet: yes, do: [mark: {name: resented, to: foe}]}
      - on: hitting
        of: ally
        if: foe.has_my(resented) and not attack.maximum and not ally.shuns_teamwork
        cost: {teamwork: cost}
        use: attack.stakes < 80
        do: [alter: maximum damage]

  Inspiring Presence:
    about: +2 Teamwork Points, and one comes back after each encounter.
    numbers: {points: 2, regained: 1}
    rules:
      - {modifies: teamwork_points, by: points}
      - {on: fight_end, if: me.wound < Dead, quiet: yes, do: [gain: {pool: teamwork, amount: regained, up_to_full: yes}]}

  Rest for the Weary:
    about: A minor action and a Fudge Point give an ally back all its Endurance.
    numbers: {cost: 1}
    rules:
      - action: minor
        target: fallen ally
        if: ally.endurance_lost > 0
        cost: {fudge: cost}
        use: ally.endurance <= 2 and ally.wound < Near Death
        do: [gain: {pool: endurance, amount: 10, to: ally}]

  Sage Advice:
    about: A Teamwork Point lets an ally reroll a trait that the adviser has too.
    numbers: {cost: 1}
    keep: {teamwork: 1}
    rules:
      - on: after_roll
        of: ally
        if: roll.rerollable and roll.known and not ally.shuns_teamwork
        cost: {teamwork: cost}
        use: (roll.of(attack) or roll.of(defense)) and roll.short > 0 and roll.short + roll.dice <= 2
        do: [reroll]

  Sow Dissent:
    about: Until its next turn, nearby foes must beat its Persuasion with Willpower or waste each Teamwork Point they spend.
    numbers: {squares: 10}
    marks:
      doubting: my turn starts
    rules:
      - action: standard
        range: squares
        use: foe.teamwork_points > 0 and (not in_reach and turn.short_by > me.squares or me.pace < 40)
        do:
          - each: {who: foes, within: squares, do: [mark: {name: doubting, to: foe}]}
      - on: spending
        of: foe
        if: spend.pool(teamwork) and foe.has_my(doubting) and not spend.spoiled
        quiet: yes
        do:
          - contest: {by: foe, roll: willpower, against: persuasion, else: [cancel]}

  Strike!:
    about: Gives up its standard action for an attack by a teammate.
    caveat: The teammate attacks with its weapon or its best attack spell, never with another ability.
    rules:
      - action: standard
        target: ally
        if: ally.may_attack and (ally.foe_distance <= ally.reach and ally.loaded or ally.casts_better and ally.foe_distance <= 10)
        use: ally.pace > me.pace or not in_reach and not me.casts_better
        do: [attack: {by: ally, with: best}]

  Superior Teamwork:
    about: +2 Teamwork Points, and two points give an ally +1 rather than +M.
    numbers: {points: 2, cost: 2, bonus: 1}
    rules:
      - {modifies: teamwork_points, by: points}
      - on: before_roll
        of: ally
        if: roll.active and not roll.helped and not roll.forced and not ally.shuns_teamwork
        cost: {teamwork: cost}
        use: me.teamwork_points >= 6 and roll.of(attack)
        do: [bonus: {by: bonus, teamwork: yes}]
