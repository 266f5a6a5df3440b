# Rituals, taken as fully cast on the character before the fight.
rituals:
  Access Collective Unconsciousness:
    about: +4 to Social rolls, for a Sanity pip each hour.
    caveat: One hour is taken to have passed before the first fight. No Sanity comes back in a rest that begins while it lasts.
    duration_hours: max(8 - hours, 1)
    numbers: {bonus: 4, hours: 1}
    rules:
      - {modifies: social, by: bonus}
      - {grants: no_peace}
      - {on: fight_start, limit: day, do: [lose: {pool: sanity, amount: hours}]}
      - on: rest
        if: rest.hours_after > rest.hours_before
        quiet: yes
        do: [lose: {pool: sanity, amount: "min(rest.hours_after, 8 - hours) - rest.hours_before"}]

  Bubble of Protection:
    about: The first hit that is not Blocked does nothing.
    duration_hours: 4
    marks:
      without a bubble: always
    rules:
      - {on: hit, if: not me.has(without a bubble) and not attack.cancelled and not me.spellproof, even_down: yes, priority: 9, do: [cancel, mark: without a bubble]}

  Buff!:
    about: One Fudge Point.
    duration_hours: 4
    numbers: {points: 1}
    rules:
      - {modifies: fudge_points, by: points}

  Hellish Conflagration:
    about: Each round, everyone within twenty squares of the spot fills its lowest empty wound box.
    deals: fire
    caveat: It is centred where the first foe starts, and burns friends who are near as well. Nobody tries to leave it, and it burns in every encounter of its hour.
    duration_hours: 1
    numbers: {burst: 20}
    rules:
      - {on: round_end, do: [scorch: burst]}

  Hero's Light:
    about: Heroism becomes Great.
    duration_hours: 1
    numbers: {level: Great}
    rules:
      - {modifies: heroism, by: "max(0, level - me.heroism)"}

  Resurrection via Reduction to Essential Salts:
    about: A week's rest brings the dead back.
    numbers: {hours: 168}
    rules:
      - {on: rest, if: me.wound == Dead and rest.hours >= hours, do: [revive]}

  Save Point:
    about: A Fudge Point and a Sanity pip send the mind back to when the ritual was cast.
    status: not simulated
    reason: It replays the fight with hindsight, whose worth the book does not put in numbers.

  Spontaneous Revivification:
    about: On death, an unhurt clone with no gear appears nearby.
    caveat: The clone appears at its corpse, where its gear lies, however unsafe that is.
    duration_hours: 24
    marks:
      cloned: always
    rules:
      - {on: dying, if: not me.has(cloned) and not me.spellproof, do: [mark: cloned, revive: no]}

  Three Strikes:
    about: The first foe to miss it three times running takes 2d6 with no DDF and is stunned.
    duration_hours: 8
    numbers: {misses: 3, dice: 2d6}
    marks:
      misses: encounter
      discharged: always
    rules:
      - {on: attack_over, if: (attack.hit or attack.cancelled) and not attack.missed and foe.has_my(misses), quiet: yes, do: [count: {name: misses, to: 0, of: foe}]}
      - {on: attack_over, if: attack.missed and not me.has(discharged), quiet: yes, priority: 1, do: [count: {name: misses, of: foe}]}
      - on: attack_over
        if: foe.count(misses) >= misses and not me.has(discharged)
        do: [mark: discharged, count: {name: misses, to: 0, of: foe}, damage: {dice: dice, ddf: none}, make: {state: stunned, to: foe}]

  Voice of Experience:
    about: Experience becomes Great.
    duration_hours: 1
    numbers: {level: Great}
    rules:
      - {modifies: experience, by: "max(0, level - me.experience)"}
