# Abilities that tell over a day of several encounters, or in who survives.
abilities:
  Amazing Recovery:
    about: A Fudge Point and a full day's sleep heal every wound and all fatigue.
    numbers: {cost: 1, hours: 24}
    rules:
      - on: rest
        if: rest.hours >= hours and me.wound < Dead
        cost: {fudge: cost}
        use: me.wound >= Serious
        do: [heal: {fully: yes}, gain: {pool: endurance, amount: 10}]

  Boundless Experience:
    about: One Experience Point comes back after each encounter.
    numbers: {points: 1}
    rules:
      - {on: fight_end, do: [gain: {pool: experience, amount: points, up_to_full: yes}]}

  Boundless Heroism:
    about: One Hero Point comes back after each encounter.
    numbers: {points: 1}
    rules:
      - {on: fight_end, do: [gain: {pool: hero, amount: points, up_to_full: yes}]}

  Nine Lives:
    about: A Fudge Point spares it from a death, though it stays out of the fight.
    numbers: {cost: 1}
    marks:
      spared: {lasts: always, rules: [grants: deathless]}
    rules:
      - {on: dying, cost: {fudge: cost}, do: [cancel, mark: spared]}
      - {on: dying, if: me.has(spared), quiet: yes, priority: 1, do: [unmark: spared]}
      - {on: falling, if: me.has(spared), quiet: yes, do: [unmark: spared]}

  Sacrificial Offering:
    about: Beating a chosen equal, unaided, gives a Hero Point.
    caveat: The chosen foe is the first that it attacks who is unhurt, and whose best attack level plus scale is at least its own. Only another's attack on that foe counts as assistance, and a surrender is not a victory for this. It always takes the Hero Point.
    numbers: {points: 1}
    marks:
      sworn: encounter
      offered:
        lasts: encounter
        rules:
          - {on: attacked, if: not foe.is_other, quiet: yes, do: [unmark: offered]}
          - {on: wounded, if: foe.hostile and not foe.is_other, quiet: yes, do: [unmark: offered]}
    rules:
      - on: attacking
        if: not me.has(sworn) and foe.wound == Unhurt and foe.prowess >= me.prowess
        quiet: yes
        do: [mark: sworn, mark: {name: offered, to: foe}]
      - {on: felling, if: foe.has_my(offered), do: [gain: {pool: hero, amount: points}]}
