characters:
  Patient:
    tactics:
      based_on: plain
      effects:
      - stun if me.wound <= Serious
      - tire if me.wound <= Serious
      - tire if me.wound >= Critical
      - stun if me.wound >= Critical
      - damage
